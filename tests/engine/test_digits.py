"""Fits that cost digits: high powers, large offsets and far-off rows, against exact arithmetic."""

from fractions import Fraction
from operator import mul

import numpy as np
import pytest

from engine import Model, Table, descend, diagnose, fit
from tests.engine.fitting_help import fit_xy

RANDOM = np.random.default_rng(0)


def exact_fit(x, y, degree=1):
    """The intercept and weights, and the SSE, by Gauss–Jordan on the normal equations."""
    y = [Fraction(value) for value in y]
    columns = [[Fraction(value) ** power for value in x] for power in range(degree + 1)]
    rows = [[sum(map(mul, column, other)) for other in (*columns, y)] for column in columns]
    products = [row[-1] for row in rows]
    for index in range(degree + 1):
        pivot = [cell / rows[index][index] for cell in rows[index]]
        rows = [[cell - row[index] * part for cell, part in zip(row, pivot, strict=True)] for row in rows]
        rows[index] = pivot
    parameters = [row[-1] for row in rows]
    return parameters, sum(map(mul, y, y)) - sum(map(mul, parameters, products))


@pytest.mark.parametrize(
    "x",
    [np.ceil(RANDOM.lognormal(4, 2, 60)).tolist(), [*range(1, 60), 100_000], list(range(1965, 2025))],
    ids=["skewed", "outlier", "years"],
)
def test_degree_twenty_keeps_its_digits(x):
    y = np.random.default_rng(1).integers(0, 99, 60).tolist()
    found, (parameters, sse) = fit_xy(x, y, degree=20), exact_fit(x, y, 20)
    assert found.redundancy is None
    assert found.metrics.sse == pytest.approx(float(sse), rel=1e-11)
    assert [found.intercept, *found.weights] == pytest.approx(list(map(float, parameters)), rel=1e-8, abs=0)


@pytest.mark.parametrize("n", [50, 600, 30_000])
def test_powers_that_are_absent_have_no_weight(n):
    x = np.arange(1, n + 1) / 10
    found = fit_xy(x, x**3, degree=5)
    assert [found.intercept, *found.weights] == pytest.approx([0, 0, 0, 1, 0, 0], rel=1e-12, abs=0)


def test_a_small_weight_beside_a_huge_one_is_kept():
    a, b = np.random.default_rng(2).integers(0, 9, (2, 2000))
    found = fit(Table.from_columns({"a": a, "b": b, "y": 1e12 * a + b + 3}), Model("y", ["a", "b"]))
    assert [found.intercept, *found.weights] == pytest.approx([3, 1e12, 1], rel=0.01)


def test_a_perfect_cubic_in_decimal_years_has_no_residuals():
    steps = np.arange(30)
    assert fit_xy((20110 + steps) / 10, steps**3, degree=3).metrics.sse == 0


def test_residuals_beside_microsecond_times_are_not_erased():
    x, y = 1000.0 * np.arange(2000), 1000.0 * np.arange(2000) + np.random.default_rng(3).integers(-3, 4, 2000)
    assert fit_xy(x + 1.7e15, y + 1.7e15).metrics.rmse == pytest.approx(np.std(y - x), rel=3e-3)


@pytest.mark.parametrize(
    ("values", "rank"), [([0, 1], 1), ([2000, 2000.1, 2000.2], 2), ([0.3, 0.1 + 0.2, 1], 1)]
)
def test_few_values_settle_few_powers(values, rank):
    random = np.random.default_rng(4)
    for _ in range(5):
        found = fit_xy(random.choice(values, 5000), random.normal(size=5000), degree=6)
        assert found.rank == rank
    assert "few different values of “x”" in found.redundancy


def test_powers_of_a_shifted_copy_are_redundant():
    x = np.arange(30) / 10
    table = Table.from_columns({"x": x, "shifted": x + 1e6, "y": np.sin(3 * x)})
    assert fit(table, Model("y", ["x", "shifted"], degree=3)).rank == 3


def test_a_mistyped_x_has_a_cooks_distance():
    x, y = [1, 2, 3, 4, 5, 999_999], [11, 19, 32, 40, 51, 59]
    ((b, w), sse), ((b_without, w_without), _) = exact_fit(x, y), exact_fit(x[:-1], y[:-1])
    moved = sum((b - b_without + (w - w_without) * value) ** 2 for value in x)
    assert diagnose(fit_xy(x, y)).cooks_distance[-1] == pytest.approx(float(moved / (2 * sse / 4)), rel=1e-6)


def test_a_mistyped_y_has_a_finite_studentized_residual():
    x, y = [1, 2, 3, 4, 5, 6], [11, 19, 32, 40, 51, 400_000_000]
    sse, rest = exact_fit(x, y)[1], exact_fit(x[:-1], y[:-1])[1]
    expected = float((sse - rest) / (rest / 3)) ** 0.5
    assert diagnose(fit_xy(x, y)).externally_studentized[-1] == pytest.approx(expected, rel=1e-6)


def test_descent_on_a_tiny_target_and_huge_powers_stays_finite():
    table = Table.from_columns({"x": 1e9 + np.arange(4), "z": [0.1] * 4, "y": [1e-90, -2e-90, 3e-90, 1e-90]})
    run = descend(table, Model("y", ["x", "z"], degree=12, intercept=False), 1e-3, 50)
    assert run.status == "diverged"
    assert np.isfinite(run.costs).all()
