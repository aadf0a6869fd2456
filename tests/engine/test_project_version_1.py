"""A project as the first release saved it. Every later release must open it, so it is never written again."""

import json
from dataclasses import fields
from pathlib import Path
from zipfile import ZipFile

import msgspec
import numpy as np
import pytest

from engine.data.formula import Formula
from engine.data.splits import Split
from engine.document.document import ViewState
from engine.fitting.model import Model
from engine.project.file import open_project
from engine.tabs.least_squares.inputs import as_row
from engine.tabs.least_squares.predict import predict_page

PATH = Path(__file__).parents[1] / "fixtures" / "version-1.reglab"


def test_its_table_is_whole():
    table = open_project(PATH).document.table
    hours, group, day, _, score, root = table.columns
    assert (table.title, score.name, score.values[-1]) == ("Marks, week 3", "score =1+1", 90.5)
    assert table.row_numbers.tolist() == [1, 2, 3, 4, 5, 6, 14, 7, 8, 9, 10, 12]
    assert table.row_numbers[table.excluded].tolist() == [5]
    assert (np.isnan(hours.values[2]), hours.bad_cells) == (True, {3: "3O"})
    assert "".join(group.levels[int(code)] for code in group.values) == "abababbaabab"
    assert (day.kind, np.datetime64(int(day.values[0]), "D")) == ("date", np.datetime64("2024-03-01"))
    assert (root.formula, root.values[3]) == (Formula("power", ("hours",), 0.5), 2)


def test_its_model_view_and_lesson_are_whole():
    contents = open_project(PATH)
    penalty = {"penalty": "lasso", "alpha": 0.25, "convention": "sklearn", "standardize": True}
    rest = {"row_weights": "trust", "robust_errors": True, "baselines": (("group", "b"),)}
    assert contents.document.model == Model("score =1+1", ["hours", "group"], 2, **penalty, **rest)
    assert contents.document.split == Split(0.2, 7)
    assert contents.state == ViewState("least_squares", "metrics", 3, (4, 14))
    line, wave, *marks = contents.scenes
    assert (line.question, line.answer, line.last_step) == ("Rising or falling?", "Falling.", 5)
    assert round(line.document.fit().weights[0], 3) == -15.526
    assert wave.document.table.recipe.pattern == "sine"
    assert [scene.document.table for scene in marks] == [contents.document.table] * 4


def holds(opened, stored):
    if isinstance(stored, dict):
        return all(key in opened and holds(opened[key], value) for key, value in stored.items())
    if isinstance(stored, list):
        return all(holds(*pair) for pair in zip(opened, stored, strict=True))
    return opened == stored


def test_no_setting_of_any_tab_is_lost():
    settings = open_project(PATH).document.settings
    with ZipFile(PATH) as archive:
        stored = json.loads(archive.read("project.json"))["document"]["settings"]
    for tab, values in stored.items():
        assert holds(msgspec.to_builtins(getattr(settings, tab)), values), tab
    assert all(getattr(settings, tab.name) != tab.type() for tab in fields(settings) if tab.name in stored)
    assert (settings.descent.learning_rate, settings.practice.answers[0].text) == (0.05, "0.225")


def test_estimated_row_weights_move_from_their_column_into_the_model():
    document = open_project(PATH.with_name("version-1-estimated-weights.reglab")).document
    assert document.table.names == ["experience", "income"]
    assert document.model == Model("income", ["experience"], estimated_weights=True)
    assert document.problem().row_weights.std() > 0.05


def test_what_version_1_showed_is_carried_over(tmp_path):
    with ZipFile(PATH) as source, ZipFile(tmp_path / "old.reglab", "w") as copy:
        index = json.loads(source.read("project.json"))
        settings, root = index["document"]["settings"], open_project(PATH).document.table.names[-1]
        settings["regularization"]["kept"] = [{"degree": 1, "features": ["hours", "group"]}]
        settings["least_squares"]["values"] = [[root, 3.0]]
        index["document"]["model"]["features"] = [root, "group"]
        for name in source.namelist():
            copy.writestr(name, json.dumps(index) if name == "project.json" else source.read(name))
    document = open_project(tmp_path / "old.reglab").document
    assert document.shows_test_scores  # it was saved on Metrics, which showed them
    assert dict(document.settings.least_squares.values)["hours"] == 9
    crossed = document.with_model(interactions=[(root, "group")]).model
    assert document.settings.regularization.kept[0].applied_to(crossed).interactions == ()


def test_values_typed_for_computed_columns_give_the_prediction_that_they_gave():
    document = open_project(PATH.with_name("version-1-typed-values.reglab")).document
    a, b, c, d, y = (document.table.column(name).values for name in "abcdy")
    used = ~document.table.excluded
    design = np.c_[np.ones(len(y)), (a - a.mean()) / a.std(), b * c, d**3]
    expected = np.linalg.lstsq(design[used], y[used])[0] @ [1, 1.5, 20, -8]
    found = predict_page(document, "handout").found
    assert document.fit().predict(as_row(found.inputs)) == pytest.approx([expected])


def test_a_run_that_was_not_standardized_stays_raw():
    from engine.project.file.migration import index_from_version_1

    document = {"table": 0, "split": None, "settings": {}}
    index = {"columns": [], "tables": [{"columns": []}], "document": document, "state": {}, "scenes": []}
    index_from_version_1(index)
    assert document["settings"]["descent"]["standardize"] is False


def test_a_project_that_showed_the_statistics_in_metrics_opens_on_weights(tmp_path):
    with ZipFile(PATH) as source, ZipFile(tmp_path / "old.reglab", "w") as copy:
        index = json.loads(source.read("project.json"))
        index["document"]["settings"]["least_squares"] |= {"statistics": True, "confidence": 90}
        for name in source.namelist():
            copy.writestr(name, json.dumps(index) if name == "project.json" else source.read(name))
    project = open_project(tmp_path / "old.reglab")
    assert (project.state.tab, project.state.view, project.state.step) == ("inference", "weights", 0)
    assert project.document.settings.least_squares.confidence == 90
    assert open_project(PATH).state.view == "metrics"
