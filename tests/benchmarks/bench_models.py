"""Interactions, robust errors, nested tests and the choice of a degree, on a small table and a large one."""

from dataclasses import replace

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

import engine
from engine.assessment.inference import infer
from tests.benchmarks.harness import Figure, best_time, random_data, table_of


def compare(rows):
    x, y = random_data(rows, 5)
    plain = engine.Model("y", [f"x{i}" for i in range(5)])
    crossed = replace(plain, interactions=[("x0", "x1"), ("x2", "x3")])

    def ols(interactions, **options):
        products = [x[:, 0] * x[:, 1], x[:, 2] * x[:, 3]] if interactions else []
        return sm.OLS(y, np.column_stack([np.ones(rows), x, *products])).fit(**options)

    def degrees():
        steps = make_pipeline(PolynomialFeatures(), LinearRegression())
        grid = {"param_name": "polynomialfeatures__degree", "param_range": range(1, 11)}
        return validation_curve(steps, x[:, :1], y, cv=KFold(10, shuffle=True, random_state=0), **grid)

    cases = {
        "`compare`, with and without interactions": (
            lambda table: engine.compare(engine.fit(table, plain), engine.fit(table, crossed)),
            "statsmodels",
            lambda: ols(True).compare_f_test(ols(False)),
        ),
        "Robust standard errors": (
            lambda table: infer(engine.fit(table, replace(plain, robust_errors=True))).standard_errors,
            "statsmodels, HC3",
            lambda: ols(False, cov_type="HC3").bse,
        ),
        "`choose_degree`": (
            lambda table: engine.choose_degree(table, engine.Model("y", ["x0"])),
            "`validation_curve`",
            degrees,
        ),
    }
    for name, (ours, peer_name, peer) in cases.items():
        times = best_time(ours, lambda: table_of(x, y), 7), best_time(lambda _, peer=peer: peer(), repeats=3)
        yield Figure(f"{name}, {rows:,} rows", times[0], peer_name, times[1], faster=2)


def figures():
    for rows in (200, 100_000):
        yield from compare(rows)
