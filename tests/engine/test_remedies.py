"""Each remedy cures its fault, can be taken back, and learns nothing from the test rows."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from engine import Table
from engine.assessment.remedies import Remedy
from engine.assessment.verdicts import ASSUMPTIONS
from engine.data.column import Column
from engine.data.editing import delete_columns
from engine.data.splits import Split
from engine.document.document import Document
from engine.document.editing import edited, with_point_added
from engine.document.examples import open_example
from engine.document.generating import regenerated
from engine.fitting.problem import Problem
from engine.tabs.residuals import remedies
from engine.tabs.residuals.assumptions import assumptions_page, breaking_example
from engine.tabs.residuals.inspect import inspect_page
from engine.tabs.residuals.remedies import without_remedy


def with_remedy(document, kind):
    """Those that need a feature or an α are taken from what is offered."""
    offers = [each for step in assumptions_page(document, "handout").pages for each in step.offers]
    return remedies.with_remedy(document, next((each for each in offers if each.kind == kind), Remedy(kind)))


def page(document, assumption):
    return next(p for p in assumptions_page(document, "handout").pages if p.check.assumption == assumption)


def growth():
    random = np.random.RandomState(0)
    x = random.uniform(0, 10, 200)
    return Document.of(Table.from_columns({"x": x, "y": np.exp(0.3 * x + random.normal(0, 0.3, 200))}), "y")


@pytest.mark.parametrize(
    ("document", "assumption", "remedy"),
    [
        (lambda: open_example("auto"), "linearity", "power"),
        (lambda: open_example("exercise-5"), "equal variance", "weights"),
        (growth, "linearity", "log"),
        (lambda: open_example("exercise-5"), "equal variance", "log"),
    ],
)
def test_a_remedy_cures_its_fault_and_shows_the_before(document, assumption, remedy):
    before = document()
    cured = with_remedy(before, remedy)
    after = page(cured, assumption)
    assert (after.earlier, after.check.verdict) == ("violated", "none found")
    assert_allclose(after.before.picture.y, page(before, assumption).main.y)
    assert without_remedy(cured).model == before.model


def test_a_square_is_not_multicollinearity():
    cured = with_remedy(open_example("auto").with_model(features=["horsepower", "year"]), "power")
    assert page(cured, "multicollinearity").check.verdict == "none found"


@pytest.mark.parametrize(
    "change",
    [
        lambda d: replace(d, split=Split()),
        lambda d: d.with_model(degree=2),
        lambda d: d.with_target("experience"),
        lambda d: d.with_table(d.table.with_excluded([118, 119])),
        lambda d: with_point_added(d, {"experience": 12, "income": 90}),
        lambda d: regenerated(d, replace(d.table.recipe, strength=0.5))[0],
    ],
)
def test_weights_are_the_same_whether_asked_for_before_or_after_a_change(change):
    plain = open_example("exercise-5")
    early, late = change(with_remedy(plain, "weights")), with_remedy(change(plain), "weights")
    assert early.problem().n == change(plain).problem().n
    assert early.problem().row_weights.std() > 0.05
    assert_allclose(early.problem().row_weights, late.problem().row_weights, rtol=1e-8)


def test_estimated_weights_belong_to_the_model_and_leave_the_table_alone():
    plain = open_example("auto")
    weighted = with_remedy(plain, "weights")
    assert weighted.with_model(robust_errors=True).table is weighted.table
    assert without_remedy(weighted).table.names == plain.table.names
    assert edited(weighted, delete_columns(weighted.table, ["mpg"])).model.weighted is False
    assert weighted.table is plain.table


def test_making_a_document_fits_nothing(monkeypatch):
    weighted = with_remedy(open_example("auto"), "weights")
    monkeypatch.setattr(Problem, "__init__", None)
    assert weighted.with_model(degree=13).model.estimated_weights
    with pytest.raises(TypeError):
        weighted.with_model(degree=13).fit()


def test_the_fit_before_an_exclusion_has_the_weights_that_it_had():
    weighted = with_remedy(open_example("exercise-5"), "weights")
    shown = inspect_page(weighted.with_table(weighted.table.with_excluded([1, 2, 103])), "wb")
    assert_allclose(shown.exclusion.table.columns[1].cells[-1], weighted.fit().weights[0])


def test_a_ceiling_on_the_target_is_named():
    document = growth()
    assert inspect_page(document, "wb").inspection.note == ""
    y = document.table.column("y").values
    capped = document.with_table(document.table.with_columns(Column("y", np.minimum(y, 9))))
    assert f"{np.sum(y >= 9)} rows whose y is 9." in inspect_page(capped, "wb").inspection.note


@pytest.mark.parametrize("assumption", ASSUMPTIONS)
def test_data_that_break_an_assumption_break_no_other(assumption):
    pages = assumptions_page(breaking_example(assumption), "handout").pages
    verdicts = {each.check.assumption: each.check.verdict for each in pages}
    assert verdicts == dict.fromkeys(ASSUMPTIONS, "none found") | {assumption: "violated"}


@pytest.mark.parametrize(("name", "remedy"), [("exercise-5", "weights"), ("indicators", "ridge")])
def test_test_rows_teach_a_remedy_nothing(name, remedy):
    document = replace(open_example(name), split=Split())
    test_rows, table = document.problem().test_rows, document.table
    factors = np.ones(len(table))
    factors[test_rows] = -50
    spoiled = [Column(column.name, column.values * factors) for column in table.columns]
    honest = with_remedy(document, remedy).fit()
    other = with_remedy(document.with_table(table.with_columns(*spoiled)), remedy).fit()
    assert_allclose(other.weights, honest.weights, rtol=1e-12)
    assert len(other.problem.test_rows) == len(test_rows)


def test_a_log_is_not_offered_if_even_a_test_row_has_none():
    document = replace(growth(), split=Split())
    assert "log" in [remedy.kind for remedy in page(document, "linearity").offers]
    y = document.table.column("y").values.copy()
    y[document.problem().test_rows[0]] = 0
    spoiled = document.with_table(document.table.with_columns(Column("y", y)))
    assert [remedy.kind for remedy in page(spoiled, "linearity").offers] == ["power"]


@pytest.mark.parametrize(
    "remedy",
    [
        Remedy("power", ("weight",), (2, 3)),
        Remedy("log_feature", ("weight",)),
        Remedy("logs", ("horsepower", "weight")),
        Remedy("interaction", ("weight", "year")),
    ],
    ids=lambda remedy: remedy.kind,
)
def test_a_remedy_aimed_at_some_features_is_taken_back_exactly(remedy):
    before = open_example("auto").with_model(
        features=["horsepower", "weight", "year"], interactions=[("horsepower", "weight")]
    )
    cured = remedies.with_remedy(before, remedy)
    assert cured.model != before.model == without_remedy(cured).model


def test_robust_errors_change_only_the_standard_errors():
    document = breaking_example("equal variance")
    cured = with_remedy(document, "robust")
    after = page(cured, "equal variance")
    assert cured.fit().weights == document.fit().weights
    assert after.check.verdict == "violated"
    assert "robust standard errors allow for this" in after.check.reading
    assert after.before.picture.columns[1].cells != after.before.picture.columns[2].cells


def test_a_remedy_that_the_model_has_lost_shows_no_before():
    assert page(with_remedy(open_example("auto"), "power").with_model(degree=1), "linearity").before is None


def test_the_fit_before_and_after_an_exclusion():
    document = open_example("anscombe").with_model(target="y3", features=["x3"])
    shown = inspect_page(document.with_table(document.table.with_excluded(3)), "wb")
    names, before, after = (column.cells for column in shown.exclusion.table.columns)
    x, y = (np.delete(document.table.column(name).values, 2) for name in ("x3", "y3"))
    assert (shown.excluded, names[-1], before[0], after[0]) == ("row 3", "slope w", 11, 10)
    assert_allclose(after[:-3:-1], np.polyfit(x, y, 1))
