from dataclasses import replace

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from sklearn.model_selection import train_test_split

from engine.data.splits import Split
from engine.document.examples import open_example
from engine.fitting.folds import Scheme
from engine.fitting.overfitting import errors_by_degree, fits_to_other_samples, highest_degree, sample_of

SET = Scheme(share=0.25)


def columns(table, model):
    return table.column(model.features[0]).values, table.column(model.target).values


@pytest.mark.parametrize("example", ["sine", "auto"])
def test_errors_by_degree_agree_with_numpy(example):
    document = open_example(example).with_model(degree=1)
    sample = sample_of(document.problem(), SET, False)
    training, validation = errors_by_degree(sample, document.model, 10)
    (x, y), (held_x, held_y) = (
        columns(part, document.model) for part in (sample.training, sample.validation)
    )
    curves = [Polynomial.fit(x, y, degree) for degree in range(1, 11)]
    assert training == pytest.approx([np.mean((curve(x) - y) ** 2) for curve in curves])
    assert validation == pytest.approx([np.mean((curve(held_x) - held_y) ** 2) for curve in curves])


def test_the_sine_trains_on_all_twelve_points_and_is_judged_on_fresh_ones():
    document = open_example("sine").with_model(degree=1)
    sample = sample_of(document.problem(), SET, False)
    assert sample.training.row_numbers.tolist() == list(range(1, 13))
    x, y = columns(sample.validation, document.model)
    assert np.std(y - np.sin(2 * np.pi * x)) == pytest.approx(0.25, abs=0.06)
    assert highest_degree(sample) == 11
    assert errors_by_degree(sample, document.model, 11)[0][-1] == 0


def test_real_data_hold_back_training_rows_and_never_test_rows():
    problem = replace(open_example("diabetes"), split=Split()).problem()
    sample = sample_of(problem, SET, False)
    fitted, held = train_test_split(problem.row_numbers, test_size=0.25, random_state=0)
    assert sample.training.row_numbers.tolist() == sorted(fitted)
    assert sample.validation.row_numbers.tolist() == sorted(held)


def test_a_high_degree_jumps_more_and_more_data_calms_it():
    document = open_example("sine").with_model(degree=1)

    def jump(degree, more_data):
        sample = sample_of(document.problem(), SET, more_data)
        fits = fits_to_other_samples(sample, replace(document.model, degree=degree))
        return np.std([fit.predict_at(np.linspace(0, 1, 50)) for fit in fits], axis=0).mean()

    assert jump(9, False) > 1.5 * jump(3, False)
    assert jump(9, False) > 2 * jump(9, True)
