from dataclasses import replace

import statsmodels.api as sm
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.outliers_influence import variance_inflation_factor
from statsmodels.stats.stattools import durbin_watson

import engine
from engine.data.generators import generate
from engine.document.document import Document
from engine.tabs.residuals.assumptions import breaking_example
from tests.benchmarks.harness import Figure, best_time, frame_figure, frame_time, random_data, table_of
from tests.lab import Lab


def with_statsmodels(x, y):
    """Externally studentized residuals are left out in its favour: it fits again for every row."""
    design = sm.add_constant(x)
    result = sm.OLS(y, design).fit()
    influence = result.get_influence()
    return (
        result.bse,
        result.pvalues,
        influence.hat_matrix_diag,
        influence.cooks_distance,
        [variance_inflation_factor(design, j) for j in range(1, design.shape[1])],
        durbin_watson(result.resid),
        het_breuschpagan(result.resid, design),
    )


def diagnosis(faulty=False):
    """Faults cost more, since the model is fitted again without the row and with each remedy."""
    x, y = random_data(100_000, 10)
    if faulty:
        y = y + x[:, 0] ** 2
        y[5] += 1000
    model = engine.Model("y", [f"x{i}" for i in range(10)])
    ours = best_time(lambda table: engine.diagnose(engine.fit(table, model)), lambda: table_of(x, y))
    peer = best_time(lambda _: with_statsmodels(x, y), repeats=2)
    return Figure(
        "`fit` and `diagnose`, 100,000 × 10" + ", with a bend and a bad row" * faulty,
        ours,
        "statsmodels",
        peer,
        faster=10,
    )


def first_plot(lab, rows, features, at_most):
    """From choosing the view, with the model fitted as the model bar leaves it, to the painted plot."""
    x, y = random_data(rows, features)

    def fresh():
        lab.go("practice")
        lab.open(Document.of(table_of(x, y), "y", [f"x{i}" for i in range(features)]))

    ours = best_time(lambda _: lab.go("residuals", "inspect"), fresh, repeats=4)
    return frame_figure(f"Residual plot appears, {rows:,} × {features}", ours, rows, at_most)


def strength_slider(lab, step):
    document = breaking_example("equal variance")
    lab.open(document)
    lab.go("residuals", "assumptions", step)

    def move(frame):
        table = generate(replace(document.table.recipe, strength=frame / 70))
        lab.workspace.edit("Change the strength", document.with_table(table), dragging=True)

    ours = frame_time(move, lab.workspace, frames=60)
    return frame_figure("Checklist frame, as the strength changes", ours, 100, 16)


def figures():
    yield diagnosis()
    yield diagnosis(faulty=True)
    lab = Lab()
    try:
        yield strength_slider(lab, 3)
        for rows, at_most in ((100_000, 100), (1_000_000, 250)):
            yield first_plot(lab, rows, 10, at_most)
    finally:
        lab.close()
