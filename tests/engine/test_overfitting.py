from dataclasses import replace

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from sklearn.linear_model import Lasso, Ridge
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from engine import DataError, Model, Table, choose_degree, read_table
from engine.data.generators import generate
from engine.data.splits import Split
from engine.document.examples import open_example
from engine.fitting.folds import Scheme
from engine.fitting.overfitting import errors_by_degree, fits_to_other_samples, sample_of
from engine.tabs.regularization.overfitting import overfitting_page

SET = Scheme()


def columns(table):
    return table.column("x").values, table.column("y").values


def test_the_sine_trains_on_all_twelve_points_and_is_judged_on_fresh_ones():
    document = open_example("sine").with_model(degree=1)
    sample = sample_of(document.problem(), SET, False)
    (x, y), (fresh_x, fresh_y) = columns(document.table), columns(sample.fresh)
    assert np.std(fresh_y - np.sin(2 * np.pi * fresh_x)) == pytest.approx(0.25, abs=0.06)
    found, curves = (
        errors_by_degree(sample, document.model, 1),
        [Polynomial.fit(x, y, d) for d in range(1, 12)],
    )
    assert found.training_errors == pytest.approx([np.mean((curve(x) - y) ** 2) for curve in curves])
    assert found.errors == pytest.approx([np.mean((curve(fresh_x) - fresh_y) ** 2) for curve in curves])
    assert (found.training_errors[-1], found.best_degree) == (0, 3)


def test_the_errors_are_those_of_k_fold_on_the_training_rows_alone():
    document = replace(open_example("auto"), split=Split())
    x, y = document.problem().values("horsepower"), document.problem().y
    expected = [
        np.mean([np.mean((Polynomial.fit(x[a], y[a], degree)(x[b]) - y[b]) ** 2) for a, b in folds.split(x)])
        for folds in [KFold(5, shuffle=True, random_state=3)]
        for degree in range(1, 11)
    ]
    found = choose_degree(document.table, document.model, 5, 3, split=document.split)
    assert found.errors[:10] == pytest.approx(expected)


def test_auto_gets_degree_2_whatever_the_seed_and_the_models_own_degree():
    auto = open_example("auto").with_model(degree=7)
    assert {choose_degree(auto.table, auto.model, seed=seed).best_degree for seed in range(10)} == {2}


def test_stopping_distances_get_a_line(reference_data):
    table, model = read_table(reference_data / "textbook" / "cars.csv"), Model("dist", ["speed"])
    assert {choose_degree(table, model, seed=seed).best_degree for seed in range(10)} == {1}


def test_degrees_past_10_are_tried_while_they_help():
    x = np.linspace(-1, 1, 400)
    table = Table.from_columns({"x": x, "y": np.sin(11 * x) + np.random.RandomState(0).normal(0, 0.02, 400)})
    assert choose_degree(table, Model("y", ["x"])).best_degree >= 13


def test_text_alone_has_one_degree_and_bad_folds_are_refused():
    penguins = open_example("penguins").with_model(features=["species"])
    assert len(choose_degree(penguins.table, penguins.model).errors) == 1
    with pytest.raises(DataError, match="folds"):
        choose_degree(penguins.table, penguins.model, folds=1)


def test_a_high_degree_jumps_more_and_more_data_calms_it():
    document = open_example("sine").with_model(degree=1)

    def jump(degree, more_data):
        sample = sample_of(document.problem(), SET, more_data)
        fits = fits_to_other_samples(sample, replace(document.model, degree=degree))
        return np.std([fit.predict_at(np.linspace(0, 1, 50)) for fit in fits], axis=0).mean()

    assert jump(9, False) > 1.5 * jump(3, False)
    assert jump(9, False) > 2 * jump(9, True)


@pytest.mark.parametrize(
    ("penalty", "peer"), [("ridge", Ridge(0.5)), ("lasso", Lasso(0.5, tol=1e-10, max_iter=10**5))]
)
def test_a_penalty_is_cross_validated_at_each_degree_as_scikit_learn_does(penalty, peer):
    auto = open_example("auto").with_model(penalty=penalty, alpha=0.5, convention="sklearn")
    x, y = auto.problem().values("horsepower")[:, None], auto.problem().y
    folds, found = KFold(10, shuffle=True, random_state=0), choose_degree(auto.table, auto.model)
    for degree in (1, 2, 3):
        steps = make_pipeline(PolynomialFeatures(degree, include_bias=False), StandardScaler(), peer)
        scores = cross_val_score(steps, x, y, cv=folds, scoring="neg_mean_squared_error")
        assert found.errors[degree - 1] == pytest.approx(-scores.mean(), rel=1e-5)


def test_generated_data_say_where_the_folds_would_choose_another_degree():
    sine, differed = open_example("sine"), 0
    for seed in range(6):
        document = sine.with_table(generate(replace(sine.table.recipe, seed=seed)))
        page, best = (
            overfitting_page(document, "handout"),
            choose_degree(document.table, sine.model).best_degree,
        )
        assert (f"cross-validation picks degree {best}." in page.sentence) == (best != page.best_degree)
        differed += best != page.best_degree
    assert differed
