"""Every variant of descent against a plain loop, and what it says about itself."""

import tracemalloc
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import engine
from engine.data.splits import Split
from engine.document.examples import examples, open_example
from engine.fitting.descent.plan import Plan, run_plan
from engine.progress import Cancelled, watching

H_AND_T = open_example("h-and-t")
LINE = engine.Model("y", ["x"])


def sample(rows=11, seed=0):
    random = np.random.default_rng(seed)
    a, b = random.normal(1, 0.7, rows), random.normal(-0.5, 1.3, rows)
    y, r = 2 * a - b + random.normal(3, 0.5, rows), random.uniform(0.5, 2, rows)
    return {"a": a, "b": b, "y": y, "r": r}


def plain_loop(x, y, rate, steps, start, *, intercept=True, standardize=False, r=None, size=None, seed=0):
    """Rows of (weights, intercept, cost), in the data's units."""
    n = len(y)
    r = np.ones(n) if r is None else r / r.mean()
    means = np.average(x, axis=0, weights=r)
    scales = np.sqrt(np.average((x - means) ** 2, axis=0, weights=r)) if standardize else 1
    centres = means * (standardize and intercept)
    z = (x - centres) / scales
    w, b = start[: x.shape[1]] * scales, start[-1] + start[:-1] @ centres if intercept else 0.0
    random, waiting, trace = np.random.RandomState(seed), [], []
    for _ in range(steps + 1):
        errors = z @ w + b - y
        trace.append([*w / scales, b - (w / scales) @ centres, np.sum(r * errors**2) / (2 * n)])
        waiting = waiting or list(random.permutation(n))
        rows, waiting = waiting[: size or n], waiting[size or n :]
        pulls = r[rows] * errors[rows]
        w, b = w - rate * pulls @ z[rows] / len(rows), b - rate * pulls.mean() * intercept
    return np.array(trace)


@pytest.mark.parametrize(("method", "size"), [("batch", None), ("stochastic", 1), ("mini-batch", 4)])
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize(("degree", "weighted"), [(1, False), (2, False), (1, True)])
def test_every_variant_matches_a_plain_loop(method, size, standardize, intercept, degree, weighted):
    data = sample()
    x = np.column_stack([data[name] ** power for name in "ab" for power in range(1, degree + 1)])
    start = np.linspace(-1, 1, x.shape[1] + intercept)
    model = engine.Model(
        "y", ["a", "b"], degree, intercept, standardize=standardize, row_weights="r" if weighted else None
    )
    run = engine.descend(
        engine.Table.from_columns(data), model, 0.01, 300, start, method=method, batch_size=size, seed=3
    )
    options = {"intercept": intercept, "standardize": standardize, "r": data["r"] if weighted else None}
    expected = plain_loop(x, data["y"], 0.01, 300, start, size=size, seed=3, **options)
    assert run.weights.shape == (301, x.shape[1])
    found = np.column_stack([run.weights, run.intercepts, run.costs])
    np.testing.assert_allclose(found, expected, rtol=1e-10, atol=1e-11)


@settings(max_examples=40)
@given(st.integers(1, 9), st.integers(0, 99), st.floats(0.001, 1.05))
def test_the_closed_form_holds_on_both_sides_of_the_limit_and_on_wide_data(rows, seed, share):
    data = sample(rows, seed)
    x = np.column_stack([data["a"], data["b"], np.ones(rows)])
    limit = 2 / np.linalg.eigvalsh(x.T @ x / rows)[-1]
    run = engine.descend(engine.Table.from_columns(data), engine.Model("y", ["a", "b"]), share * limit, 60)
    expected = plain_loop(x[:, :2], data["y"], share * limit, 60, np.zeros(3))
    assert run.cost.limit == pytest.approx(limit)
    np.testing.assert_allclose(run.weights, expected[:, :2], rtol=1e-8, atol=1e-9)
    np.testing.assert_allclose(run.costs, expected[:, -1], rtol=1e-8, atol=1e-12)


def test_a_small_parameter_keeps_its_digits_beside_huge_powers():
    x, y, rate = [2011, 2012, 2013, 2014, 2015, 2016], [-8, -1, 0, 1, 8, 27], Fraction(1, 10**20)
    rows, point = [[value, value**2, value**3, 1] for value in x], [Fraction(0)] * 4
    for _ in range(8):
        errors = [
            sum(a * p for a, p in zip(row, point, strict=True)) - t for row, t in zip(rows, y, strict=True)
        ]
        point = [
            p - rate * sum(e * row[j] for e, row in zip(errors, rows, strict=True)) / 6
            for j, p in enumerate(point)
        ]
    run = engine.descend(engine.Table.from_columns({"x": x, "y": y}), replace(LINE, degree=3), 1e-20, 8)
    np.testing.assert_allclose([*run.weights[-1], run.intercepts[-1]], list(map(float, point)), rtol=1e-9)


def test_gradients_match_finite_differences():
    data = sample()
    x, point = np.column_stack([data["a"], data["b"], np.ones(11)]), np.array([0.3, -2.0, 1.5])
    for method in ("batch", "mini-batch"):
        run = engine.descend(engine.Table.from_columns(data), engine.Model("y", ["a", "b"]), method=method)
        rows = slice(None) if method == "batch" else run.batch(2)

        def cost(at, rows=rows):
            return np.mean((x[rows] @ at - data["y"][rows]) ** 2) / 2

        slopes = [(cost(point + nudge) - cost(point - nudge)) / 2e-5 for nudge in 1e-5 * np.eye(3)]
        np.testing.assert_allclose(run.gradient(point, 2), slopes, rtol=1e-7)


def test_standardized_descent_reports_the_data_s_units():
    table = engine.Table.from_columns({"x": [1, 2, 3], "y": [12, 14, 16]})
    run = engine.descend(table, replace(LINE, standardize=True), 0.5, 100)
    assert (run.weights[-1, 0], run.intercepts[-1]) == pytest.approx((2, 10))
    assert run.status == "converged"


def test_a_penalty_is_left_out_and_does_not_switch_on_standardizing():
    plain = engine.descend(H_AND_T.table, H_AND_T.model)
    ridge = engine.descend(H_AND_T.table, replace(H_AND_T.model, penalty="ridge", alpha=5.0))
    np.testing.assert_array_equal(ridge.weights, plain.weights)


def test_a_split_descends_on_the_training_rows():
    table, model = engine.Table.from_columns(sample(20)), engine.Model("y", ["a"])
    train, _ = engine.split(table, 0.25, 1)
    run = engine.descend(table, model, split=Split(0.25, 1))
    np.testing.assert_allclose(run.costs, engine.descend(train, model).costs)


def test_tiny_steps_are_not_convergence():
    assert engine.descend(H_AND_T.table, H_AND_T.model, 1e-9, 100).status == "unfinished"


def test_the_steps_needed_are_the_fewest_that_converge():
    needed = engine.descend(H_AND_T.table, H_AND_T.model, 1, 5).steps_needed
    assert engine.descend(H_AND_T.table, H_AND_T.model, 1, needed - 1).status == "unfinished"
    run = engine.descend(H_AND_T.table, H_AND_T.model, 1, needed)
    assert run.status == "converged"
    assert (round(run.weights[-1, 0], 3), round(run.intercepts[-1], 3)) == (-15.526, 21.623)


@pytest.mark.parametrize("method", ["batch", "stochastic"])
@pytest.mark.parametrize("rate", [5, 1e6, 1e300])
def test_a_diverged_run_ends_with_finite_numbers(method, rate):
    run = engine.descend(H_AND_T.table, H_AND_T.model, rate, 20_000, method=method)
    assert run.status == "diverged"
    assert len(run.costs) == len(run.weights) == run.steps + 1 < 100
    assert np.isfinite([run.weights[:, 0], run.intercepts, run.costs]).all()


def test_slow_divergence_is_dated_from_the_first_rise():
    x, y = (H_AND_T.table.column(name).values for name in "HT")
    costs = plain_loop(x[:, None], y, 1.29, 100, np.zeros(2))[:, -1]
    run = engine.descend(H_AND_T.table, H_AND_T.model, 1.29, 100)
    assert (run.status, run.diverged_at) == ("diverged", np.flatnonzero(np.diff(costs) > 0)[0] + 1)


def test_redundant_features_end_at_the_minimum_nearest_the_start():
    columns = {"a": [1, 2, 3, 4], "b": [3, 4, 5, 6], "y": [2, 4, 6, 8]}
    start = np.array([5.0, 1.0, -2.0])
    run = engine.descend(engine.Table.from_columns(columns), engine.Model("y", ["a", "b"]), 0.05, 5000, start)
    x = np.column_stack([columns["a"], columns["b"], np.ones(4)])
    nearest = start + np.linalg.pinv(x) @ (columns["y"] - x @ start)
    assert run.status == "converged"
    np.testing.assert_allclose([*run.weights[-1], run.intercepts[-1]], nearest)


def test_a_million_steps_of_hundreds_of_terms_take_little_memory():
    genes = open_example("genes")
    tracemalloc.start()
    run = engine.descend(genes.table, genes.model, 0.01, 1_000_000)
    status, last = run.status, run.parameters_at([1_000_000])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (status, last.shape) == ("converged", (1, 501))
    assert peak < 50e6
    with pytest.raises(engine.DataError, match="parameters_at"):
        _ = run.weights


@pytest.mark.parametrize("name", examples())
@pytest.mark.parametrize("method", ["batch", "stochastic", "mini-batch"])
def test_the_default_learning_rate_works_on_every_example(name, method):
    run = run_plan(open_example(name).problem(), Plan(method=method, steps=300))
    assert run.status != "diverged"
    assert run.costs[-100:].mean() < run.costs[0]


def test_an_epoch_uses_every_row_once():
    run = engine.descend(H_AND_T.table, H_AND_T.model, method="mini-batch", batch_size=3)
    epochs = [np.concatenate([run.batch(first + step) for step in range(3)]).tolist() for first in (0, 3)]
    assert run.steps_per_epoch == 3
    assert sorted(epochs[0]) == sorted(epochs[1]) == list(range(7))
    assert epochs[0] != epochs[1]


def test_a_long_stochastic_run_can_be_cancelled():
    def cancel(fraction):
        if fraction > 0:
            raise Cancelled

    with watching(cancel), pytest.raises(Cancelled):
        engine.descend(H_AND_T.table, H_AND_T.model, steps=10_000, method="stochastic")


@pytest.mark.parametrize(
    "options",
    [
        {"learning_rate": 0},
        {"learning_rate": float("nan")},
        {"steps": -1},
        {"steps": 2.5},
        {"steps": 2_000_000},
        {"start": [1]},
        {"start": [1, float("inf")]},
        {"start": [1e200, 0]},
        {"method": "newton"},
        {"method": "mini-batch", "batch_size": 0},
        {"method": "stochastic", "seed": -1},
        {"method": "stochastic", "steps": 1_000_000},
    ],
)
def test_unusable_choices_are_explained(options):
    with pytest.raises(engine.DataError):
        engine.descend(H_AND_T.table, H_AND_T.model, **options)
