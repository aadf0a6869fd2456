"""The samples that the Sampling view draws, and what is known of them before any is drawn."""

import math
from dataclasses import dataclass
from itertools import chain, islice
from typing import Literal, assert_never

import numpy as np

from engine.arrays import Floats, Ints
from engine.assessment.added_variable import added_variable
from engine.assessment.errors import errors_of
from engine.assessment.inference import infer
from engine.assessment.sampling.bootstrap import bootstrap_refits, drawn_rows
from engine.assessment.sampling.new_targets import (
    fresh_targets,
    least_squares_refits,
    refit_targets,
    shuffled_targets,
    true_targets,
)
from engine.assessment.sampling.refits import Refits
from engine.derived import derived
from engine.fitting.fit import Fit

Source = Literal["truth", "bootstrap", "shuffle"]

_MOST_POINTS = 600  # rows, for which each sample's own points are drawn


@dataclass(frozen=True, eq=False, kw_only=True)
class Samples:
    """Fits to many samples, with the weights that they aim at and the formula's standard error of one.

    For a small table, each sample's `targets` or `rows` are kept too. What is undefined is NaN.
    """

    source: Source
    refits: Refits
    truth: Floats
    spread: float
    targets: Floats | None = None
    rows: Ints | None = None


@derived(most=2)
def samples_of(fit: Fit, source: Source, place: int, count: int, seed: int) -> Samples:
    """A penalized fit has no truth or spread of its own: take those of least squares."""
    problem, small, plain = fit.problem, fit.n <= _MOST_POINTS, not fit.model.penalized
    unknown = np.full(len(fit.weights), np.nan)
    match source:
        case "truth":
            means = true_targets(problem)
            assert means is not None
            refits = refit_targets(fit, fresh_targets(problem, seed), count, place)
            errors = refits.standard_errors
            return Samples(
                source=source,
                refits=refits,
                truth=_without_noise(fit, means) if plain else unknown,
                spread=math.nan if errors is None else math.sqrt(np.mean(errors**2)),
                targets=fresh_targets(problem, seed)(count) if small and not refits.redrawn else None,
            )
        case "bootstrap":
            refits = bootstrap_refits(fit, count, seed, place)
            rows = islice(chain.from_iterable(drawn_rows(fit.n, seed)), count + refits.redrawn)
            return Samples(
                source=source,
                refits=refits,
                truth=fit.weights if plain else unknown,
                spread=float(infer(fit).standard_errors[place + fit.model.intercept]) if plain else math.nan,
                rows=np.delete(np.array(list(rows)), list(refits.passed_over), axis=0) if small else None,
            )
        case "shuffle":
            left, errors_now = added_variable(fit, place), errors_of(fit)
            # With no effect, all that this term explained counts as noise too.
            noise = (errors_now.sse + fit.weights[place] ** 2 * left.squares) / max(fit.n - 1, 1)
            return Samples(
                source=source,
                refits=least_squares_refits(fit, shuffled_targets(fit, place, seed), count),
                truth=np.where(np.arange(len(unknown)) == place, 0.0, unknown),
                spread=math.sqrt(noise / left.squares),
                targets=shuffled_targets(fit, place, seed)(count) if small else None,
            )
        case _:
            assert_never(source)


def _without_noise(fit: Fit, means: Floats) -> Floats:
    """The weights that the true means would get. They are the true ones if the model can follow the truth."""
    weights = least_squares_refits(fit, lambda _: means[None], 1).weights[0]
    effects = np.abs(weights) * fit.problem.scaled(True).scales
    return np.where(effects > 1e-11 * np.abs(means).max(), weights, 0.0)
