"""What the checklist and the plots say."""

import dataclasses
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from engine import DataError, Model, Table, diagnose
from engine.assessment.checklist import checklist
from engine.assessment.verdicts import ASSUMPTIONS, is_trouble
from engine.document.document import Document
from engine.document.examples import open_example
from engine.document.generating import generated
from engine.document.settings.residuals import ResidualsSettings
from engine.tabs.residuals.assumptions import assumptions_page, breaking_example
from engine.tabs.residuals.gallery import SHAPE_RECIPES, line_fit
from engine.tabs.residuals.influence import chosen_row, influence, influence_page, influence_table
from engine.tabs.residuals.inspect import inspect_page
from engine.tabs.residuals.inspection import inspect
from engine.tabs.residuals.plots import histogram_of, quantile_points
from engine.tabs.residuals.remedies import with_remedy
from engine.working.notation import symbols
from tests.engine.fitting_help import fit_of

RANDOM = np.random.RandomState(0)
X, NOISE = np.arange(1.0, 31), RANDOM.standard_normal(30)


def verdicts(fitted):
    return {check.assumption: check.verdict for check in checklist(fitted)}


def anscombe(number):
    return open_example("anscombe").with_model(target=f"y{number}", features=[f"x{number}"]).fit()


@pytest.mark.parametrize(
    ("number", "finding", "words", "troubles"),
    [
        (1, "none", "No bend, funnel or extreme row found", []),
        (2, "curve", "A bend in “x2”", ["linearity"]),
        (3, "row", "Row 3 lies far", ["normality"]),
        (4, "row", "Row 8 has unusual features", []),
    ],
)
def test_anscombes_sets(number, finding, words, troubles):
    found = inspect(anscombe(number))
    assert found.advice.kind == finding
    assert words in found.sentence
    assert [name for name, verdict in verdicts(anscombe(number)).items() if is_trouble(verdict)] == troubles


def test_seven_rows_prove_nothing():
    found = verdicts(fit_of(x=range(7), y=[9, 4, 1, 0, 1, 4, 9.1]))
    assert [found[name] for name in ASSUMPTIONS[:4]] == ["not tested"] * 4


def test_many_rows_do_not_fail_everything():
    random = np.random.RandomState(0)
    x, noise = random.uniform(-1, 1, 200_000), random.standard_t(12, 200_001)
    checks = checklist(fit_of(x=x, y=x + 0.1 * x**2 + (noise[1:] + 0.03 * noise[:-1]) * (1 + 0.05 * x)))
    assert {check.verdict for check in checks} == {"none found"}
    assert all(check.outcome.p < 0.01 and "slight departure" in check.reading for check in checks[1:4])


def test_a_bend_is_found_when_the_slope_is_exactly_zero():
    assert verdicts(fit_of(x=X, y=(X - 15.5) ** 2))["linearity"] == "violated"


def test_an_s_shape_is_found_though_a_square_misses_it():
    fits = [generated("sine").with_model(degree=degree).fit() for degree in (1, 2, 3)]
    assert [verdicts(fitted)["linearity"] for fitted in fits] == [
        "violated",
        "violated",
        "none found",
    ]
    assert "Add x² and x³" in inspect(fits[0]).sentence


def test_rounding_noise_is_not_a_pattern():
    perfect = fit_of(x=X / 7 + 1e6, y=0.3 * (X / 7 + 1e6) - 0.1)
    assert [check.verdict for check in checklist(perfect)[:4]] == ["not tested"] * 4
    assert "perfect" in inspect(perfect, kind="external").sentence
    assert not inspect(perfect).cloud.y.any()
    with pytest.raises(DataError, match="perfect"):
        influence(perfect)


def test_a_penalty_says_what_does_not_apply():
    ridge = open_example("diabetes").with_model(penalty="ridge", alpha=400.0).fit()
    assert "leaves the penalty out" in checklist(ridge)[0].test
    found = inspect(ridge, kind="internal")
    assert "Studentizing needs least squares" in found.note
    assert found.cloud.y_name == "residual, y − ŷ"


@pytest.mark.parametrize("shape", SHAPE_RECIPES)
def test_each_example_reads_as_its_shape(shape):
    assert inspect(line_fit(SHAPE_RECIPES[shape])).advice.kind == {"band": "none", "funnel": "spread"}.get(
        shape, shape
    )


@pytest.mark.parametrize("assumption", ASSUMPTIONS)
def test_each_generated_example_breaks_its_assumption(assumption):
    assert verdicts(breaking_example(assumption).fit())[assumption] == "violated"


def test_other_columns_show_what_the_model_lacks():
    auto, penguins = open_example("auto").fit(), open_example("penguins").fit()
    assert inspect(auto, "column", "year").troubled
    assert "contains them" in inspect(auto, "column", "mpg").sentence
    assert inspect(auto, "column", "gone").against == "prediction"
    by_sex = inspect(penguins, "column", "sex")
    assert by_sex.cloud.group_names == ("female", "male")
    assert "Groups at different heights" in by_sex.sentence
    assert "9 rows with no value" in by_sex.note


def test_the_quantile_plot_and_the_histogram():
    fitted = fit_of(x=X, y=NOISE)
    cloud, residuals = quantile_points(fitted), fitted.residuals
    assert_allclose(residuals[cloud.row_numbers - 1], np.sort(residuals))
    assert_allclose(cloud.trend.high[0], residuals.std(ddof=1) * stats.norm.ppf(1 - 0.025 ** (1 / 30)))
    histogram = histogram_of("", residuals)
    assert histogram.counts.sum() == 30
    density = stats.norm.pdf(histogram.curve_at, 0, residuals.std())
    assert_allclose(histogram.curve, 30 * np.diff(histogram.edges)[0] * density)


def test_cooks_contours_pass_through_their_distance():
    found = influence(anscombe(3))
    for level, residuals in found.contours.items():
        assert_allclose(residuals**2 / 2 * found.contour_x / (1 - found.contour_x), level)
    assert influence_table(anscombe(4)).row_numbers[0] == 8
    assert "slope is 0.345, not 0.500" in chosen_row(found, np.arange(0), symbols("handout")).sentence


AWKWARD = {
    "one row": {"x": [1], "y": [2]},
    "two rows": {"x": [1, 2], "y": [2, 5]},
    "three rows": {"x": [1, 2, 3], "y": [2, 5, 4]},
    "constant x": {"x": X * 0 + 3, "y": NOISE},
    "zero x": {"x": X * 0, "y": NOISE},
    "constant y": {"x": X, "y": X * 0 + 0.1},
    "no slope": {"x": X, "y": np.abs(X - 15.5)},
    "equal residuals": {"x": X[:28] // 2.01, "y": (-1) ** X[:28]},
    "perfect but for one": {"x": X, "y": X + 9 * (X == 7)},
    "leverage 1": {"x": X == 3, "y": NOISE + 9},
    "few values": {"x": X % 3, "y": NOISE},
    "offsets": {"x": X + 1e12, "y": NOISE + 1e12},
    "huge": {"x": X * 1e-60, "y": NOISE * 1e90},
    "tiny": {"x": X * 1e60, "y": NOISE * 1e-90},
    "repeated": {"x": X, "z": 2 * X + 1, "y": NOISE},
    "text": {"x": list("abc") * 9 + list("abd"), "y": NOISE},
    "wide": {f"x{i}": RANDOM.standard_normal(12) for i in range(20)} | {"y": NOISE[:12]},
}
MODELS = [{}, {"intercept": False, "robust_errors": True}, {"degree": 2}, {"penalty": "lasso", "alpha": 9.0}]


def words(value):
    if dataclasses.is_dataclass(value):
        value = [getattr(value, field.name) for field in dataclasses.fields(value)]
    if isinstance(value, list | tuple):
        return " ".join(map(words, value))
    return value if isinstance(value, str) else ""


@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_data_get_words_and_no_warning(name):
    table = Table.from_columns(AWKWARD[name])
    for options in MODELS:
        document = Document(table, Model("y", table.names[:-1], **options))
        diagnose(document.fit())
        results = [assumptions_page(document, "handout")]
        for against, kind in (("prediction", "external"), ("order", "raw"), ("column", "internal")):
            settings = ResidualsSettings(against, table.names[0], kind)
            results.append(inspect_page(document.with_settings(settings), "handout"))
            cloud = results[-1].inspection.cloud
            assert np.isfinite([cloud.x, cloud.y]).all()
        for remedy in {*(each for page in results[0].pages for each in page.offers), None}:
            try:
                if remedy:
                    results.append(assumptions_page(with_remedy(document, remedy), "handout"))
                else:
                    lined_up = document.with_settings(ResidualsSettings(line_up=True))
                    assert np.isfinite(inspect_page(lined_up, "handout").line_up.y).all()
                    page = influence_page(document, "handout")
                    results.append(chosen_row(page.influence, np.arange(0), page.symbols))
            except DataError as error:
                results.append(str(error))
        assert not re.search(r".{0,60}(\bnan\b|\binf\b|∞|= –|is –|\bNone\b)", words(results))
