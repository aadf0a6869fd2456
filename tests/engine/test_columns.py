from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import engine
import resources
from engine.data.cells import cell_texts
from engine.data.correlations import correlation, correlations
from engine.data.formula import Formula
from engine.data.splits import Split
from engine.data.summaries import rows_to_explore, summarize_column
from engine.document.document import Document
from engine.document.editing import with_baseline, with_computed, with_kind
from engine.document.examples import open_example
from engine.errors import DataError
from engine.tabs.data.columns import column_detail
from engine.tabs.data.correlations import correlation_picture
from engine.tabs.data.table import table_picture

PENGUINS = pd.read_csv(resources.FOLDER / "datasets" / "penguins.csv")


def detail(document, name):
    return column_detail(document.table, document.model, document.split, name)


def document_of(**columns):
    return Document.of(engine.Table.from_columns(columns))


def test_summaries_match_pandas_on_the_training_rows():
    table = open_example("penguins").table
    summary = summarize_column(table.column("body_mass_g"), rows_to_explore(table, Split(0.25, 1)))
    mass = PENGUINS["body_mass_g"].iloc[np.random.RandomState(1).permutation(344)[86:]]
    assert (summary.count, summary.missing) == (mass.count(), mass.isna().sum())
    found = (summary.mean, summary.deviation, summary.low, summary.high)
    assert found == pytest.approx((mass.mean(), mass.std(ddof=0), mass.min(), mass.max()))


@pytest.mark.parametrize(
    ("values", "mean", "deviation"),
    [([1e15 + 1, 1e15 + 3], 1e15 + 2, 1), ([-1e300, 1e300], 0, 1e300), ([0.1] * 3, 0.1, 0)],
)
def test_summaries_of_extreme_columns(values, mean, deviation):
    table = engine.Table.from_columns({"x": values})
    summary = summarize_column(table.column("x"), ~table.excluded)
    assert (summary.mean, summary.deviation) == (mean, deviation)


def test_correlations_match_pandas_pair_by_pair():
    random = np.random.default_rng(0)
    columns = random.normal(size=(5, 60_000)).cumsum(axis=0)
    columns[:3, :30_000][random.random((3, 30_000)) < 0.2] = np.nan
    found = correlations("abcde", list(columns))
    assert found.matrix == pytest.approx(pd.DataFrame(columns.T).corr().to_numpy(), abs=1e-12)
    assert correlation(columns[0], columns[4]) == pytest.approx(found.between("a", "e"))


def test_correlations_survive_offsets_constants_and_far_rows():
    columns = np.array([[1e9 + 1, 1e9 + 2, 1e9 + 3, 0], [1, 3, 2, np.nan], [0.1, 0.1, 0.1, 5], [np.nan] * 4])
    found = correlations("abcd", list(columns))
    assert found.between("a", "b") == pytest.approx(Fraction(1, 2), abs=1e-14)
    assert np.isnan([found.between("b", "c"), found.between("a", "d")]).all()


def test_a_wide_table_keeps_the_columns_closest_to_the_target():
    document = open_example("genes")
    picture = correlation_picture(document.table, document.model, None, ("gone", "y"), False, 6)
    frame = pd.DataFrame({column.name: column.values for column in document.table.columns})
    closest = frame.corrwith(frame["y"]).abs().nlargest(6).index
    assert set(picture.correlations.names) == set(closest)
    assert picture.pair == tuple(closest[:2])
    assert "5 of 500" in picture.sentence


def test_a_baseline_is_named_and_weights_are_differences_from_it():
    document = with_baseline(open_example("penguins").with_model(features=["species"]), "species", "Gentoo")
    means = PENGUINS.groupby("species")["body_mass_g"].mean()
    assert document.fit().weights == pytest.approx((means - means["Gentoo"]).iloc[:2].tolist())
    assert detail(document, "species").labels == ("Adelie: 152", "Gentoo (baseline): 124", "Chinstrap: 68")


def test_a_column_of_names_is_explained():
    found = detail(open_example("auto"), "name")
    assert found.doubtful
    assert "a name or an ID" in found.sentence
    assert found.counts.sum() == 397


def test_numbers_as_categories_and_back():
    document = with_kind(open_example("auto").with_model(features=["origin"]), "origin", "text")
    assert document.fit().term_names == ["origin[2]", "origin[3]"]
    back = with_kind(document, "origin", "number").table.column("origin")
    assert back.values.tolist() == open_example("auto").table.column("origin").values.tolist()


def test_changing_kind_keeps_unreadable_cells():
    document = with_kind(document_of(x=["1", "two", "", "3,5"], y=[1, 2, 3, 4]), "x", "number")
    assert document.table.column("x").bad_cells == {2: "two"}
    table = with_kind(document, "x", "text").table
    assert cell_texts(table, table.column("x"), slice(None)) == ["1", "two", "", "3.5"]


def test_text_as_dates_is_read_one_way_for_the_whole_column():
    table = with_kind(document_of(day=["03/04/2024", "25/04/2024"], y=[1, 2]), "day", "date").table
    assert cell_texts(table, table.column("day"), slice(None)) == ["2024-04-03", "2024-04-25"]


def test_changes_of_kind_that_make_no_sense_are_refused():
    document = with_computed(document_of(g=["a", "b"], x=[1, 2], y=[1, 2]), Formula("log", ("x",)))
    for name, kind, cause in [
        ("g", "number", "None of"),
        ("x", "text", "computed from"),
        ("log(x)", "text", "is computed"),
    ]:
        with pytest.raises(DataError, match=cause):
            with_kind(document, name, kind)


def test_a_computed_column_says_where_it_has_no_value():
    document = with_computed(document_of(x=[0, -1, np.nan, 1], y=[1, 2, 3, 4]), Formula("log", ("x",)))
    assert "missing in 2 rows, because the log needs" in detail(document, "log(x)").sentence


@pytest.mark.parametrize(
    ("values", "counts"),
    [
        ([3, 4, 4, 6], [1, 2, 0, 1]),
        ([0, 0.1, 0.5, 0.55, 1], [2, 0, 2, 0, 1]),
        ([0.1] * 3, [3]),
        (range(25), [5] * 5),
    ],
)
def test_histograms(values, counts):
    assert detail(document_of(y=values), "y").counts.tolist() == counts


def test_against_one_of_several_features_each_group_has_the_line_of_its_own_points():
    document = open_example("penguins").with_model(features=["flipper_length_mm", "species", "bill_depth_mm"])
    lines = table_picture(document.table, document.model, None, "flipper_length_mm").lines.groups
    assert [line.name for line in lines] == ["Adelie", "Chinstrap", "Gentoo"]
    for line in lines:
        x, y = PENGUINS[PENGUINS["species"] == line.name][["flipper_length_mm", "body_mass_g"]].mean()
        assert np.interp(x, line.x, line.y) == pytest.approx(y)
