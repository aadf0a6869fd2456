import errno
import json
import os
from contextlib import suppress
from dataclasses import fields, replace
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import numpy as np
import pytest
from hypothesis import HealthCheck, Phase, given, reject, settings
from hypothesis import strategies as st
from msgspec import inspect

from engine.data import editing, limits
from engine.data.column import Column
from engine.data.formula import Formula
from engine.data.recipe import Recipe
from engine.data.splits import Split
from engine.data.table import Table
from engine.document.document import Document, Scene, Sweep, ViewState
from engine.document.examples import examples, open_example
from engine.document.settings.descent import DescentSettings
from engine.document.settings.tabs import TabSettings
from engine.errors import DataError
from engine.fitting.model import Model
from engine.progress import Cancelled, watching
from engine.project.file import ProjectContents, open_project, read_document, save_project
from tests.awkward import AWKWARD


def assert_same(first, second):
    """Field by field, so that a field which the file leaves out is noticed."""
    if isinstance(first, ProjectContents | Scene | Document | Table | Column):
        for each in fields(first):
            assert_same(getattr(first, each.name), getattr(second, each.name))
    elif isinstance(first, np.ndarray):
        assert (first.dtype, first.tobytes()) == (second.dtype, second.tobytes())
    elif isinstance(first, tuple):
        assert isinstance(second, tuple)
        for pair in zip(first, second, strict=True):
            assert_same(*pair)
    else:
        assert first == second


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work.reglab"


FINITE = st.floats(allow_nan=False, allow_infinity=False)
WORDS = st.text(max_size=6)


def any_value(kind):
    """Every field is filled, whatever fields a tab comes to have."""
    match kind:
        case inspect.DataclassType():
            values = st.fixed_dictionaries({field.name: any_value(field.type) for field in kind.fields})
            return values.map(lambda chosen: built(kind.cls, chosen))
        case inspect.UnionType():
            return st.one_of([any_value(each) for each in kind.types])
        case inspect.LiteralType():
            return st.sampled_from(kind.values)
        case inspect.VarTupleType() | inspect.ListType():
            return st.lists(any_value(kind.item_type), max_size=2).map(tuple)
        case inspect.TupleType():
            return st.tuples(*map(any_value, kind.item_types))
    simple = {
        "BoolType": st.booleans(),
        "NoneType": st.none(),
        "StrType": WORDS,
        "IntType": st.integers(2, 20),
    }
    return (simple | {"FloatType": st.floats(0.001, 0.999)})[type(kind).__name__]


def built(cls, chosen):
    try:
        return cls(**chosen)
    except DataError:
        reject()


def any_of(cls):
    return any_value(inspect.type_info(cls))


@st.composite
def tables(draw):
    count = draw(st.integers(0, 6))
    columns = []
    for name in draw(st.lists(st.text(min_size=1, max_size=6), min_size=1, max_size=4, unique=True)):
        kind = draw(st.sampled_from(["number", "date", "text"]))
        cells = draw(
            st.lists(WORDS if kind == "text" else FINITE | st.just(np.nan), min_size=count, max_size=count)
        )
        column = Column.of(name, cells)
        bad = {row + 1: "3O" for row in np.flatnonzero(np.isnan(column.values))[:1]}
        columns.append(column if kind == "text" else replace(column, kind=kind, bad_cells=bad))
    table = replace(
        Table.of(columns, draw(WORDS)), credit=draw(WORDS), recipe=draw(st.none() | any_of(Recipe))
    )
    for _ in range(draw(st.integers(0, 5))):
        name, row = draw(st.sampled_from(table.names)), draw(st.integers(0, len(table)))
        edits = [
            (editing.insert_rows, row),
            (editing.delete_rows, [row]),
            (editing.delete_columns, [name] if table.names[1:] else []),
            (editing.rename_columns, {name: "renamed"}),
            (Table.with_excluded, [row]),
            (lambda edited, formula: edited.with_computed(formula)[0], Formula("log", (name,))),
        ]
        edit, argument = draw(st.sampled_from(edits))
        with suppress(DataError):
            table = edit(table, argument)
    return table


@st.composite
def documents(draw):
    table = draw(tables())
    names = st.sampled_from(table.names)
    columns = {
        "target": draw(names),
        "features": draw(st.lists(names)),
        "row_weights": draw(st.none() | names),
    }
    columns["estimated_weights"] = not columns["row_weights"] and draw(st.booleans())
    model = replace(draw(any_of(Model)), alpha=abs(draw(FINITE)), **columns)
    return Document(table, model, draw(st.none() | any_of(Split)), draw(any_of(TabSettings)))


SCENES = st.builds(
    Scene,
    WORDS,
    documents(),
    any_of(ViewState),
    WORDS,
    WORDS,
    WORDS,
    st.none() | st.integers(-1, 9),
    lesson=WORDS,
    card=st.sampled_from(["", "title", "text"]),
    picture=st.binary(max_size=4),
    panel=WORDS,
    play=st.booleans(),
    sweep=st.none() | st.just(Sweep("degree", 3)),
    then=st.none() | documents(),
    keep=st.just(("labels",)),
)


@settings(max_examples=40, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
@given(
    st.builds(ProjectContents, documents(), any_of(ViewState), st.lists(SCENES, max_size=1).map(tuple), WORDS)
)
def test_any_project_opens_as_it_was_saved_and_saves_the_same_again(path, contents):
    save_project(path, contents)
    saved = path.read_bytes()
    assert_same(contents, opened := open_project(path))
    save_project(path, opened)
    assert path.read_bytes() == saved


def test_every_example_and_awkward_table_opens_as_it_was_saved(path):
    for document in [*map(open_example, examples()), *(make() for make in AWKWARD.values())]:
        save_project(path, ProjectContents(document))
        assert_same(document, open_project(path).document)


def test_numbers_from_drags_and_sliders_are_saved(path):
    chosen = DescentSettings(np.float64(0.5), (np.float32(2),), steps=3.0, seed=np.int64(4), surface=np.True_)
    save_project(path, ProjectContents(open_example("h-and-t").with_settings(chosen)))
    opened = open_project(path).document.settings.descent
    assert opened == chosen
    assert type(opened.steps) is int


def test_a_setting_that_cannot_be_stored_does_not_cost_the_rest(path):
    document = open_example("one-step")
    save_project(path, ProjectContents(document.with_settings(DescentSettings(start_intercept=np.inf))))
    assert_same(document.with_settings(DescentSettings()), open_project(path).document)


def test_what_scenes_share_is_stored_once_and_shared_again(path):
    table = Table.from_columns(
        dict(zip("abc", np.random.default_rng(0).normal(size=(3, 300_000)), strict=True))
    )
    first = Document.of(table)
    edited = first.with_table(table.with_values(1, {"a": 0.0}))
    scenes = tuple(Scene("s", each, ViewState()) for each in [first.with_model(degree=2), edited] * 10)
    save_project(path, contents := ProjectContents(first, scenes=scenes))
    assert path.stat().st_size < 300_000 * (4 * 8 + 8 + 1) + 10_000
    assert_same(contents, opened := open_project(path))
    assert opened.scenes[0].document.table is opened.document.table
    assert opened.scenes[1].document.table.columns[1] is opened.document.table.columns[1]


def test_the_command_line_can_choose_other_columns_of_a_project(path):
    save_project(path, ProjectContents(open_example("auto").with_model(degree=2)))
    model = read_document(path, features=["weight"]).model
    assert (model.target, model.features, model.degree) == ("mpg", ("weight",), 2)
    with pytest.raises(DataError, match="no column called “nope”"):
        read_document(path, "nope")


def altered(path, change, method=ZIP_DEFLATED):
    """A saved project, after `change` has had its index and its other members."""
    table = Table.from_columns({"x": [1, 2, 3], "kind": list("aba"), "y": [2, 4, 7]})
    document = Document(table.with_computed(Formula("log", ("x",)))[0], Model("y", ["x"]))
    save_project(path, ProjectContents(document, scenes=(Scene("s", document, ViewState()),)))
    with ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    index = json.loads(members.pop("project.json"))
    change(index, members)
    with ZipFile(path, "w", method) as archive:
        for name, content in ({"project.json": json.dumps(index)} | members).items():
            archive.writestr(name, content)
    return path


def array(place, *values, dtype="<f8"):
    return lambda _, members: members.update({f"arrays/{place}": np.array(values, dtype).tobytes()})


def entry(*keys, **changes):
    def change(index, _):
        for key in keys:
            index = index[key]
        index.update(changes)

    return change


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (entry(version=3, tables="of another shape"), "newer Regression Lab, in format 3"),
        (entry(format="something else"), "index cannot be read"),
        (lambda _, members: members.update({"project.json": "{"}), "index cannot be read"),
        (lambda _, members: members.pop("arrays/2"), "part of its data is missing"),
        (array(2, 1, 2), "columns differ in length"),
        (array(2, 1, np.inf, 3), "“x” holds an infinite value"),
        (array(3, 0, 1, 2), "text of “kind” is missing"),
        (array(3, 0, 0.5, 1), "text of “kind” is missing"),
        (array(0, 1, 2, 2, dtype="<i8"), "two rows have the same number"),
        (array(0, 0, 1, 2, dtype="<i8"), "impossible number"),
        (entry("columns", 0, values=0), "columns are mixed up"),
        (entry("columns", 1, name="x"), "two columns have the same name"),
        (entry("columns", 0, kind="code"), "index cannot be read.*kind"),
        (entry("columns", 0, bad_cells={"-1": "?"}), "bad cell is in no row"),
        (entry("columns", 3, "formula", sources=["gone"]), "a source of “log.x.” is missing"),
        (entry("tables", 0, columns=[0, 9]), "a column is missing"),
        (entry("tables", 0, row_count=20_000_000), "limit is 50,000,000 cells"),
        (entry("tables", 0, columns=[0] * 5001), "limit of 5,000"),
        (entry("document", table=1), "a table is missing"),
        (entry("document", table=-1), "index cannot be read"),
        (entry("document", "model", target="gone"), "its model uses “gone”"),
        (entry("document", "model", degree=99), "degree must be"),
        (entry("document", split={"test_size": 2}), "test size"),
        (entry("document", "settings", "descent", learning_rate="fast"), "learning_rate"),
        (entry("document", "settings", "descent", learning_rate="inf"), "learning_rate"),
        (entry("scenes", 0, "script", title=None), "title"),
        (entry("state", selection=[10**19]), "selected row"),
    ],
)
def test_an_inconsistent_project_is_refused_with_the_cause(path, change, cause):
    with pytest.raises(DataError, match=f"“work.reglab” could not be opened.*{cause}"):
        open_project(altered(path, change))


def test_unknown_settings_are_passed_over_and_absent_ones_take_their_defaults(path):
    change = entry("document", settings={"descent": {"learning_rate": 0.5, "momentum": 0.9}, "a new tab": {}})
    assert open_project(altered(path, change)).document.settings == TabSettings(descent=DescentSettings(0.5))


def test_what_is_no_project_is_refused_with_the_cause(path):
    with pytest.raises(DataError, match="no such file"):
        open_project(path)
    for content, cause in [(b"", "It is empty"), (b"x,y\n1,2\n", "not a Regression Lab project")]:
        path.write_bytes(content)
        with pytest.raises(DataError, match=cause):
            open_project(path)
    with ZipFile(path, "w") as archive:
        archive.writestr("xl/workbook.xml", "")
    with pytest.raises(DataError, match="not a Regression Lab project"):
        open_project(path)
    with pytest.raises(DataError, match="packed in an unknown way"):
        open_project(altered(path, entry(), ZIP_BZIP2))


def test_no_cut_or_changed_byte_gives_other_data(path):
    save_project(path, contents := ProjectContents(open_example("h-and-t")))
    whole = path.read_bytes()
    for length in range(2, len(whole), 7):
        path.write_bytes(whole[:length])
        with pytest.raises(DataError, match="cut short"):
            open_project(path)
    for place in range(0, len(whole), 2):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0xFF]) + whole[place + 1 :])
        with suppress(DataError):  # some bytes, such as a member's date, mean nothing
            assert_same(contents, open_project(path))


def test_size_is_limited_as_stored_and_as_unpacked(path, monkeypatch):
    altered(path, lambda _, members: members.update(padding=bytes(3_000_000)))
    monkeypatch.setattr(limits, "MAX_BYTES", 2_000_000)
    with pytest.raises(DataError, match="4 MB when unpacked, and the limit is 2 MB"):
        open_project(path)
    os.truncate(path, 2_000_001)
    with pytest.raises(DataError, match="3 MB, and the limit is 2 MB"):
        open_project(path)
    with pytest.raises(DataError, match=r"was not saved.*limit is 2 MB"):
        save_project(path, ProjectContents(Document.of(Table.from_columns({"y": np.zeros(200_000)}))))


def test_a_failed_or_cancelled_save_leaves_the_old_file_whole(path, monkeypatch):
    def fail(error):
        def raising(_):
            raise error

        return raising

    save_project(path, ProjectContents(open_example("h-and-t")))
    old, contents = path.read_bytes(), ProjectContents(open_example("auto"))
    with pytest.raises(Cancelled), watching(fail(Cancelled())):
        save_project(path, contents)
    full = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    with pytest.raises(DataError, match="no space left"), watching(fail(full)):
        save_project(path, contents)
    monkeypatch.setattr(os, "access", lambda *_: False)
    with pytest.raises(DataError, match="read-only"):
        save_project(path, contents)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (old, [path])


def test_the_readers_cautions_are_saved(tmp_path):
    document = open_example("h-and-t")
    document = replace(document, table=replace(document.table, cautions=("A line was left out.",)))
    save_project(tmp_path / "work.reglab", ProjectContents(document))
    assert open_project(tmp_path / "work.reglab").table.cautions == ("A line was left out.",)
