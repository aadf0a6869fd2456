"""The report's steps, tables, sentences and figures."""

from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from sklearn.linear_model import LinearRegression, Ridge
from sklearn.metrics import r2_score
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from engine.assessment.remedies import Remedy
from engine.document.settings.regularization import KeptModel
from engine.document.settings.report import ReportSettings
from engine.export.report import report_pages
from engine.tabs.residuals.remedies import with_remedy
from engine.working.blocks import Heading, Paragraph
from engine.working.steps import Step, WorkedTable
from tests.shown import screen
from tests.shown.calculator import check_step
from tests.shown.truth import AUTO, DIABETES, H_AND_T, PENGUINS, with_settings


def of_kind(pages, kind):
    return [block for block in pages.blocks if isinstance(block, kind)]


def words(pages):
    return "\n".join(f"{block.lead} {block.text}" for block in of_kind(pages, Paragraph))


def table_with(pages, heading):
    return next(each for each in map(screen.columns_of, of_kind(pages, WorkedTable)) if heading in each)


def marks(figure, kind):
    return [each for each in figure.marks if each.kind == kind]


def test_the_working_and_the_words_of_a_line():
    pages, ols = report_pages(H_AND_T.document()), H_AND_T.ols
    steps = [step for step in of_kind(pages, Step) if step.key != "line"]
    assert len(steps) == 16
    for step in steps:
        check_step(step.tex, H_AND_T.letters)
    assert pages.title == "Regression of T on H"
    screen.assert_says(words(pages), "T = {} − {}·H", ols.params[0], -ols.params[1])
    screen.assert_says(words(pages), "has {} rows and {} columns", 7, 2)
    screen.assert_says(words(pages), "Cook's distance {}", ols.get_influence().cooks_distance[0].max())
    screen.assert_cells(table_with(pages, "estimate")["std. error"], ols.bse)
    screen.assert_cells(table_with(pages, "Mean")["Mean"], [H_AND_T.x.mean(), H_AND_T.y.mean()])
    (stems,) = marks(pages.figures[0], "stems")
    assert screen.same([stems.x, stems.y, stems.base], [H_AND_T.x, H_AND_T.y, ols.fittedvalues])


@pytest.mark.parametrize("case", [AUTO.using(split=True), PENGUINS], ids=["auto", "penguins"])
def test_the_figures(case):
    pages, ols, n = report_pages(case.document()), case.ols, len(case.y)
    fit, against, order, histogram, quantiles = pages.figures
    (*training, test), (line,) = marks(fit, "points"), marks(fit, "line")
    held = case.design(case.test_rows)
    one = len(case.features) == 1
    groups = np.full(n, "train") if one else case.rows["species"].to_numpy()
    assert [each.meaning for each in training] == sorted(set(groups))
    for each in training:
        points = np.array([case.x if one else ols.fittedvalues, case.y])
        assert screen.same([each.x, each.y], points[:, groups == each.meaning])
    assert screen.same(
        [test.x, test.y],
        [held[:, 0] if one else ols.predict(sm.add_constant(held)), case.test_rows[case.target]],
    )
    assert (test.meaning, fit.y_name) == ("test", case.target)
    assert screen.same(line.y, case.line(line.x) if one else line.x)
    expected = {
        against: (ols.fittedvalues, ols.resid),
        order: (case.rows.index + 1, ols.resid),
        quantiles: (stats.norm.ppf((np.arange(1, n + 1) - 0.375) / (n + 0.25)), np.sort(ols.resid)),
    }
    for figure, (x, y) in expected.items():
        shown = np.argsort(ols.resid) if figure is quantiles else slice(None)
        for points, name in zip(marks(figure, "points"), sorted(set(groups)), strict=True):
            assert screen.same([points.x, points.y], np.array([x, y])[:, groups[shown] == name])
        assert figure.y_name == "residual, y − ŷ"
    (bars,) = marks(histogram, "bars")
    assert bars.y.tolist() == np.histogram(ols.resid, len(bars.y))[0].tolist()
    screen.assert_says(words(pages), "the first {} of {} rows", 12, n)
    assert len(table_with(pages, "y − ŷ")["y"]) == 12


def test_a_penalized_model():
    pages, scaler = report_pages(DIABETES.document(penalty="ridge", alpha=50.0)), StandardScaler()
    z = scaler.fit_transform(DIABETES.design())
    fit = Ridge(50).fit(z, DIABETES.y)
    letters = {"w": fit.coef_, r"\alpha": 50, "{SSE}": np.sum((fit.predict(z) - DIABETES.y) ** 2)}
    for step in of_kind(pages, Step)[:3]:
        check_step(step.tex, letters)
    table = table_with(pages, "standardized")
    screen.assert_cells(table["standardized"], fit.coef_)
    screen.assert_cells(table["weight"][1:], fit.coef_ / scaler.scale_)
    screen.assert_says(words(pages), "exactly zero: {} of {}", 0, 6)


def headings(pages):
    return [block.text for block in of_kind(pages, Heading)]


def test_the_result_comes_first_and_the_counts_agree():
    case = AUTO.using(split=True)
    document = case.document()
    pages = report_pages(
        document.with_settings(ReportSettings("Cars", "A student", "One.\n\nTwo.", ("working",)))
    )
    assert headings(pages)[:5] == ["Cars", "The result", "Comments", "The data", "How good is the fit?"]
    first = replace(pages, blocks=pages.blocks[: pages.blocks.index(Heading("Comments"))])
    screen.assert_cells(table_with(first, "estimate")["estimate"], case.ols.params)
    held = case.test_rows
    predicted = case.ols.predict(sm.add_constant(case.design(held)))
    scores = table_with(first, "scored on")
    screen.assert_cells(scores["R²"], [case.ols.rsquared, r2_score(held[case.target], predicted)])
    screen.assert_cells(scores["MAE"][1:], [np.abs(held[case.target] - predicted).mean()])
    assert scores["rows"] == [str(len(case.y)), str(len(held))]
    assert len(first.figures) == 1
    assert f"with seed {document.split.seed}" in words(first)
    assert f"over the {len(case.y)} rows fitted" in words(pages)
    summary = table_with(pages, "Mean")
    screen.assert_cells(summary["Mean"], [case.x.mean(), case.y.mean()])
    assert "Missing" not in summary


def cross_validated(estimator, x, y):
    folds = KFold(10, shuffle=True, random_state=0)
    return -cross_val_score(estimator, x, y, cv=folds, scoring="neg_mean_squared_error").mean()


def test_the_degree_is_checked():
    pages = report_pages(AUTO.document(degree=3))
    assert "validation MSE is 2. This model uses 3, which this comparison does not" in words(pages)
    errors = [cross_validated(LinearRegression(), np.vander(AUTO.x / 100, n), AUTO.y) for n in (2, 3, 4)]
    screen.assert_cells(table_with(pages, "validation MSE")["validation MSE"][:3], errors)


def test_alpha_is_checked_and_kept_models_are_compared():
    case = DIABETES.using(split=True)
    document = case.document(penalty="ridge", alpha=50.0)
    pages = report_pages(with_settings(document, "regularization", kept=(KeptModel(),)))
    error = cross_validated(make_pipeline(StandardScaler(), Ridge(50)), case.design(), case.y)
    screen.assert_says(words(pages), "has α = {}, and a validation MSE of {}", 50, error)
    _, point = marks(pages.figures[1], "points")
    assert screen.same([point.x, point.y], [[np.log10(50)], [error]])
    predicted = case.ols.predict(sm.add_constant(case.design(case.test_rows)))
    compared = table_with(pages, "penalty")
    assert "hidden" not in words(pages)
    assert "none found" not in words(pages)
    assert compared["penalty"] == ["none", "ridge"]
    screen.assert_cells(list(compared.values())[-1][:1], [r2_score(case.test_rows[case.target], predicted)])


def test_a_remedy_is_reported():
    assert "The remedies" not in headings(report_pages(AUTO.document()))
    pages = report_pages(with_remedy(AUTO.document(), Remedy("log")))
    assert "The natural log is taken of “mpg”" in words(pages)
    slopes = [np.polyfit(AUTO.x, y, 1)[0] for y in (AUTO.y, np.log(AUTO.y))]
    screen.assert_cells(table_with(pages, "horsepower")["horsepower"], slopes)


def test_the_report_says_how_alpha_was_chosen(lab):
    lab.open(DIABETES.document(penalty="ridge", alpha=50.0))
    assert "α was not chosen by this comparison" in words(report_pages(lab.document))
    view = lab.go("regularization", "choosing")
    for button, said in [
        (view.use_best, "for the least validation MSE"),
        (view.use_simpler, "as that largest"),
    ]:
        button.click()
        lab.settle()
        assert f"α was chosen {said}" in words(report_pages(lab.document))
