"""What a script may pass to the public names, and the model that a new table starts with."""

from fractions import Fraction

import numpy as np
import pytest

from engine import DataError, Model, Table, choose_alpha, descend, diagnose, fit, split
from engine.document.first_model import first_model

CELLS = {"x": [-1, 0, 1], "g": ["a", "b", "a"], "y": [-2, 0, 2]}
TABLE, LINE = Table.from_columns(CELLS), Model("y", ["x"])


def changed(**columns):
    return Table.from_columns(CELLS | columns)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fit(CELLS, LINE), "Table.from_columns"),
        (lambda: fit(TABLE, "y ~ x"), "needs a Model"),
        (lambda: fit(TABLE, LINE).predict([1, 2]), "needs a Table"),
        (lambda: fit(TABLE, LINE).score(changed(y=list("abc"))), "holds text"),
        (lambda: fit(TABLE, LINE).score(changed(x=[1, 2, 1e200])), "too large"),
        (lambda: fit(TABLE, LINE).predict(changed(x=np.array([1, 2, 3], "M8[D]"))), "holds dates"),
        (lambda: diagnose(LINE), "needs a Fit"),
        (lambda: split(CELLS), "needs a Table"),
        (lambda: split(TABLE, "0.2"), "test size"),
        (lambda: split(TABLE, seed=None), "seed"),
        (lambda: Model("y", None), "names of columns"),
        (lambda: Model("y", ["x"], row_weights=np.ones(3)), "names of columns"),
        (lambda: Model("y", ["x"], alpha=[1, 2]), "α"),
        (lambda: Model("y", ["x"], intercept="no"), "True or False"),
        (lambda: Model("y", ["g"], baselines="b"), "pairs"),
        (lambda: descend(TABLE, LINE, "0.1"), "learning rate"),
        (lambda: descend(TABLE, LINE, start=([1], 2)), "start"),
        (lambda: choose_alpha(TABLE, Model("y", ["x"], penalty="ridge"), [1], seed=0.5), "seed"),
    ],
)
def test_a_slip_gets_a_sentence(call, cause):
    with pytest.raises(DataError, match=cause):
        call()


@pytest.mark.parametrize("kind", [int, np.int8, np.float32, Fraction])
def test_alpha_may_be_any_kind_of_number(kind):
    assert fit(changed(), Model("y", ["x"], penalty="ridge", alpha=kind(3))).weights == pytest.approx([1])


def test_numpy_truth_values_count():
    model = Model("y", ["x"], intercept=np.True_, standardize=np.True_)
    assert descend(changed(x=[10, 20, 30]), model, 1, 1).weights[1] == pytest.approx([0.2])
    assert diagnose(fit(changed(), model)).leverage.sum() == pytest.approx(2)


def test_a_blank_text_column_has_no_predictions():
    assert np.isnan(fit(TABLE, Model("y", ["g"])).predict(changed(g=[None] * 3))).all()


def test_cached_results_cannot_be_changed():
    found = diagnose(fit(TABLE, LINE))
    assert not any(array.flags.writeable for array in vars(found).values() if isinstance(array, np.ndarray))


@pytest.mark.parametrize(
    "last",
    [
        {"studentID": np.arange(40) * 37 % 101},
        {"Year": 2000 + np.arange(40) % 9},
        {"n": 1001 + np.arange(40)},
        {"origin": np.arange(40) % 3},
        {"empty": [np.nan] * 40},
        {"sparse": [1.5, 9.5] + [np.nan] * 38},
    ],
    ids=lambda last: next(iter(last)),
)
def test_the_first_model_passes_over_columns_that_measure_nothing(last):
    hours, noise = np.random.default_rng(0).normal(size=(2, 40))
    model = first_model(Table.from_columns({"hours": hours, "score per day": 3 * hours + noise} | last))
    assert (model.target, model.features) == ("score per day", ("hours",))
