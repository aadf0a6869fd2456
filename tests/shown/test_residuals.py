"""The Residuals tab, against statsmodels and scipy."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats
from statsmodels.stats import diagnostic, outliers_influence, stattools

from gui.widgets.plot.areas import Area, Boxes
from gui.widgets.plot.lines import Line
from tests.shown import screen
from tests.shown.truth import AUTO, FLIPPERS, H_AND_T, PENGUINS, with_settings

CARS = AUTO.using("horsepower", "weight", "year")


def show(lab, document, view, step=None, **settings):
    lab.open(with_settings(document, "residuals", **settings))
    return lab.go("residuals", view, step)


@pytest.mark.parametrize(
    ("kind", "name", "field"),
    [
        ("raw", "residual, y − ŷ", "resid"),
        ("internal", "internally studentized residual", "resid_studentized_internal"),
        ("external", "externally studentized residual", "resid_studentized_external"),
    ],
)
def test_each_kind_of_residual_and_its_histogram(lab, kind, name, field):
    view, values = (
        show(lab, PENGUINS.document(), "inspect", kind=kind),
        getattr(PENGUINS.ols.get_influence(), field),
    )
    screen.assert_axes(view, "predicted body_mass_g", name)
    screen.assert_points(view, PENGUINS.ols.fittedvalues, values)
    screen.assert_says(lab.text(), "row {}", PENGUINS.rows.index[np.abs(values).argmax()] + 1)
    ((_, low, counts, high),) = [bars.corners for bars in screen.layers(view, Boxes)]
    assert counts.tolist() == np.histogram(values, len(counts))[0].tolist()
    bell = view.histogram.bell
    assert screen.same(
        bell.x, len(values) * (high - low)[0] * stats.norm.pdf(bell.y, values.mean(), values.std())
    )


def test_against_the_order_and_against_a_column(lab):
    screen.assert_points(
        show(lab, AUTO.document(), "inspect", against="order"), AUTO.rows.index + 1, AUTO.ols.resid
    )
    view = show(lab, AUTO.document(), "inspect", against="column", column="year")
    screen.assert_points(view, AUTO.rows["year"], AUTO.ols.resid)
    assert "better with “year”" in lab.text()


def test_the_band_holds_about_95_in_100_of_the_residuals_around_their_trend(lab):
    view, ols = show(lab, FLIPPERS.document(), "inspect"), FLIPPERS.ols
    (band,) = screen.layers(view.plot, Area)
    x, (low, high) = band.x[: len(band.x) // 2], np.split(band.y, 2)
    low, high = (np.interp(ols.fittedvalues, x, edge) for edge in (low, high[::-1]))
    assert 0.92 < np.mean((low < ols.resid) & (ols.resid < high)) < 0.99
    smooth = sm.nonparametric.lowess(ols.resid, ols.fittedvalues, 0.5, it=0, xvals=view.plot.trend.x)
    assert np.corrcoef(smooth, view.plot.trend.y)[0, 1] > 0.85


def test_selected_and_excluded_rows(lab):
    view, ols = show(lab, H_AND_T.document(), "inspect"), H_AND_T.ols
    lab.workspace.select([2, 6])
    table = screen.table_with(view, "y − ŷ")
    for heading, values in {
        "y − ŷ": ols.resid,
        "y": H_AND_T.y,
        "ŷ": ols.fittedvalues,
        "H": H_AND_T.x,
    }.items():
        screen.assert_cells(table[heading], values[[1, 5]])
    lab.press("Exclude these rows")
    after, table = H_AND_T.using(frame=H_AND_T.frame.drop([1, 5])), screen.table_with(view, "before")
    for heading, case in {"before": H_AND_T, "after": after}.items():
        screen.assert_cells(
            table[heading], [len(case.y), case.ols.rsquared, case.letters["{RMSE}"], *case.ols.params]
        )
    assert screen.same(view.comparison_plot.without.y, after.line(view.comparison_plot.without.x))
    screen.assert_curve(view.comparison_plot, H_AND_T.line)


def test_each_assumptions_test_and_picture(lab):
    ols, design = CARS.ols, sm.add_constant(CARS.design())
    view = show(lab, CARS.document(), "assumptions", 0, tests=True)
    product = CARS.rows["horsepower"] * CARS.rows["weight"]
    larger = sm.OLS(CARS.y, np.column_stack([design, product])).fit()
    screen.assert_says(
        lab.text(), "Adding horsepower × weight: F(1, 387) = {}", larger.compare_f_test(ols)[0]
    )
    screen.assert_points(view, sm.OLS(product, design).fit().resid, ols.resid)
    lab.go("residuals", "assumptions", 1)
    screen.assert_says(lab.text(), "d = {}", stattools.durbin_watson(ols.resid))
    assert "Neighbouring rows have similar residuals" in lab.text()
    lab.go("residuals", "assumptions", 2)
    screen.assert_says(lab.text(), "W = {}", stats.shapiro(ols.resid).statistic)
    screen.assert_says(
        lab.text(), "Skewness {}, excess kurtosis {}", stats.skew(ols.resid), stats.kurtosis(ols.resid)
    )
    assert "goes when the missing interaction is fixed" in lab.text()
    (bars,) = screen.layers(view, Boxes)
    assert bars.corners[3].tolist() == np.histogram(ols.resid, len(bars.corners[3]))[0].tolist()
    lab.choose("Show the other plot", True)
    screen.assert_points(view, stats.norm.ppf((np.arange(1, 393) - 0.375) / 392.25), np.sort(ols.resid))
    screen.assert_curve(view, lambda x: ols.resid.std(ddof=1) * x)
    lab.go("residuals", "assumptions", 3)
    screen.assert_says(lab.text(), "nR² = {}", diagnostic.het_breuschpagan(ols.resid, design)[0])
    assert "as wide at high predictions as at low ones" in lab.text()
    screen.assert_points(view, ols.fittedvalues, np.sqrt(abs(ols.get_influence().resid_studentized_internal)))
    lab.choose("Show the other plot", False)
    screen.assert_points(view, ols.fittedvalues, ols.resid)
    lab.go("residuals", "assumptions", 4)
    vif = [outliers_influence.variance_inflation_factor(design, index) for index in (1, 2, 3)]
    screen.assert_says(lab.text(), "The largest is {}, for “horsepower”", max(vif))
    screen.assert_says(lab.text(), "horsepower: {}\nweight: {}\nyear: {}", *vif)
    assert screen.same(screen.layers(view, Boxes)[0].corners[2], np.log10(vif))


def test_a_remedy_shows_before_and_after_in_their_places(lab):
    view = show(lab, AUTO.document(), "assumptions", 0)
    lab.press("Add horsepower²")
    curved = sm.OLS(AUTO.y, np.vander(AUTO.x, 3)).fit()
    assert view.earlier.cloud.heading_text.startswith("Before: violated")
    screen.assert_points(view.earlier.cloud, AUTO.ols.fittedvalues, AUTO.ols.resid)
    screen.assert_points(view.main.cloud, curved.fittedvalues, curved.resid)
    rmse = [np.sqrt(fit.ssr / 392) for fit in (AUTO.ols, curved)]
    screen.assert_says(lab.text(), "RMSE goes from {} to {}", *rmse)
    table = screen.table_with(view, "weight")
    screen.assert_cells(table["horsepower"], [AUTO.ols.params[1], curved.params[1]])
    screen.assert_cells(table["horsepower²"][1:], [curved.params[0]])
    screen.assert_says(lab.text(), "moves far: from {} to {}", AUTO.ols.params[1], curved.params[1])
    view = show(lab, AUTO.document(), "assumptions", 3)
    lab.press("Use robust errors")
    table = screen.table_with(view, "usual")
    screen.assert_cells(table["usual"], AUTO.ols.bse)
    screen.assert_cells(table["robust (HC3)"], AUTO.ols.HC3_se)


def test_the_line_up_has_the_real_residuals_once_among_residuals_of_the_same_size(lab):
    view, ols = show(lab, H_AND_T.document(), "inspect", 1, line_up=True), H_AND_T.ols
    heights = [points.y - (2.41 - index // 4) for index, points in enumerate(view.line_up.points)]
    heights = np.array(heights) * np.sqrt(ols.ssr) / np.linalg.norm(heights[0])
    (real,) = [number for number, y in enumerate(heights, 1) if screen.same(y, ols.resid)]
    screen.assert_says(lab.text(), "Plot {} is the real one", real)
    for points, y in zip(view.line_up.points, heights, strict=True):
        assert np.corrcoef(points.x, ols.fittedvalues)[0, 1] == pytest.approx(1)
        assert screen.same(sm.OLS(y, ols.model.exog).fit().resid, y)
        assert y @ y == pytest.approx(ols.ssr)


@pytest.mark.parametrize("case", [H_AND_T, CARS], ids=["h-and-t", "cars"])
def test_influence(lab, case):
    view, found = show(lab, case.document(), "influence"), case.ols.get_influence()
    cook, leverage, residuals = (
        found.cooks_distance[0],
        found.hat_matrix_diag,
        found.resid_studentized_internal,
    )
    screen.assert_points(view, leverage, residuals)
    order, table = np.argsort(-cook), screen.table_with(view, "leverage")
    for heading, values in {"leverage": leverage, "scaled\nresidual": residuals, "Cook's D ▾": cook}.items():
        screen.assert_cells(table[heading][:7], values[order[:7]])
    row = case.rows.index[order[0]]
    screen.assert_says(lab.text(), "Row {} has the most influence", row + 1)
    screen.assert_says(lab.text(), ": Cook's distance {}", cook.max())
    levels = [
        np.nanmedian(line.y**2 * line.x / (1 - line.x)) / len(case.ols.params)
        for line in screen.layers(view.plot, Line)
        if len(line.x)
    ]
    screen.assert_says(view.plot.heading_text, "distance {}", levels[0])
    screen.assert_says(view.plot.heading_text, "━ {}", levels[1])
    without = case.using(frame=case.frame.drop(row))
    if case is H_AND_T:
        screen.assert_says(
            lab.text(), "Without it the slope is {}, not {}", without.ols.params[1], case.ols.params[1]
        )
        screen.assert_curve(view, without.line)
        amount = "a lot" if cook.max() >= 1 else "noticeably" if cook.max() >= 0.5 else "a little"
        assert f"moves the predictions {amount}" in lab.text()
    else:
        table = screen.table_with(view, "without")
        screen.assert_cells(table["with"], case.ols.params)
        screen.assert_cells(table["without"], without.ols.params)
