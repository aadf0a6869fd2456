import mpmath
import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import engine
from engine.data.splits import Split
from engine.document.examples import open_example
from tests.benchmarks.harness import random_data, table_of

SHAPES = ("tall", "wide", "collinear")


def shaped(shape):
    x, y = random_data(*{"tall": (300, 8), "wide": (25, 70), "collinear": (80, 8)}[shape])
    return (x[:, :1] + 0.05 * x if shape == "collinear" else x), y


def model_of(x, **options):
    return engine.Model("y", [f"x{i}" for i in range(x.shape[1])], **options)


def exact_system(x, y, degree, standardize):
    """The centred powers, the centred target and the scales, at mpmath's present precision."""

    def centred(values):
        return [value - mpmath.fsum(values) / len(values) for value in values]

    powers = [centred([mpmath.mpf(float(value)) ** p for value in x]) for p in range(1, degree + 1)]
    scales = [mpmath.norm(power) / mpmath.sqrt(len(x)) if standardize else 1 for power in powers]
    columns = [[value / scale for value in power] for power, scale in zip(powers, scales, strict=True)]
    return mpmath.matrix(columns).T, mpmath.matrix(centred([mpmath.mpf(float(v)) for v in y])), scales


@pytest.mark.parametrize("convention", ["course", "sklearn"])
def test_alpha_means_the_same_in_both_conventions(convention):
    table = engine.Table.from_columns({"x": [-1, 0, 1], "y": [-2, 0, 2]})
    model = engine.Model("y", ["x"], penalty="ridge", alpha=1, convention=convention, standardize=False)
    assert engine.fit(table, model).weights == pytest.approx([4 / 3])


def test_scaling_is_learned_from_the_training_rows_alone():
    # Seed 0 holds back the third of four rows.
    table = engine.Table.from_columns({"x": [1, 2, 10, 3], "y": [2, 4, 20, 6]})
    fit = engine.fit(table, engine.Model("y", ["x"], penalty="ridge", alpha=3), Split(0.25, 0))
    assert fit.predict(table)[fit.problem.test_rows] == pytest.approx([12])


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("standardize", [False, True])
def test_agrees_with_scikit_learn(shape, standardize):
    x, y = shaped(shape)
    for alpha in (1e-3, 1, 1e4):
        fit = engine.fit(table_of(x, y), model_of(x, penalty="ridge", alpha=alpha, standardize=standardize))
        peer = make_pipeline(StandardScaler(with_std=standardize), Ridge(alpha, solver="svd")).fit(x, y)
        assert (fit.standardized_weights if standardize else fit.weights) == pytest.approx(peer[1].coef_)
        assert fit.predictions == pytest.approx(peer.predict(x))


@pytest.mark.parametrize(("example", "alpha"), [("sine", 1), ("sine", 1e-6), ("sine", 1e-12), ("auto", 1)])
@pytest.mark.parametrize("standardize", [False, True])
def test_degree_nine_agrees_with_ninety_digits(example, alpha, standardize):
    document = open_example(example)
    table = document.table.take(np.arange(0, len(document.table), 1 if example == "sine" else 9))
    model = document.with_model(degree=9, penalty="ridge", alpha=alpha, standardize=standardize).model
    fit = engine.fit(table, model)
    with mpmath.workdps(90):
        columns, y, scales = exact_system(
            fit.problem.values(model.features[0]), fit.problem.y, 9, standardize
        )
        exact = mpmath.lu_solve(columns.T * columns + alpha * mpmath.eye(9), columns.T * y)
        expected = [float(weight / scale) for weight, scale in zip(exact, scales, strict=True)]
    assert fit.finished
    assert fit.weights == pytest.approx(expected, rel=1e-7, abs=0)


def test_powers_that_rounding_cannot_tell_apart_fit_well_and_are_not_called_finished():
    features = ["year", "flipper_length_mm"]
    options = {"degree": 9, "penalty": "ridge", "alpha": 0.005, "standardize": False}
    document = open_example("penguins").with_model(features=features, **options)
    fit = engine.fit(document.table.take(np.arange(0, 344, 5)), document.model)
    with mpmath.workdps(150):
        (years, y, _), (lengths, _, _) = (
            exact_system(fit.problem.values(name), fit.problem.y, 9, False) for name in features
        )
        columns = mpmath.matrix(years.T.tolist() + lengths.T.tolist()).T
        exact = mpmath.lu_solve(columns.T * columns + 0.005 * mpmath.eye(18), columns.T * y)
        rmse = float(mpmath.norm(y - columns * exact) / mpmath.sqrt(fit.n))
    assert fit.metrics.rmse == pytest.approx(rmse, rel=0.02)
    assert not fit.finished


def test_identities():
    for seed in range(20):
        x, y = random_data(30, 5, seed)
        table = table_of(x, y)
        fits = [engine.fit(table, model_of(x, penalty="ridge", alpha=a)) for a in (0, 1e-10, 1, 30, 1e30)]
        assert fits[1].weights == pytest.approx(fits[0].weights)
        assert fits[-1].predictions == pytest.approx(y.mean())
        assert fits[-1].weights.all()
        assert (np.diff([np.linalg.norm(fit.standardized_weights) for fit in fits[1:]]) < 0).all()
        rescaled = engine.fit(table_of(1000 * x + 7, y), fits[2].model)
        assert rescaled.predictions == pytest.approx(fits[2].predictions)


@pytest.mark.parametrize("alpha", [1e-20, 1])
def test_copies_share_a_weight_and_a_constant_gets_none(alpha):
    x, y = random_data(30, 2)
    x = np.column_stack([np.full(30, 0.1), x, x[:, 0]])
    weights = engine.fit(table_of(x, y), model_of(x, penalty="ridge", alpha=alpha)).weights
    assert weights[0] == 0
    assert weights[1] == pytest.approx(weights[3])
