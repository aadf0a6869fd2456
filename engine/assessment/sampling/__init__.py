"""The same model, fitted to many other samples."""

from typing import Literal, assert_never

import numpy as np

from engine.arguments import checked_seed, expect, whole
from engine.assessment.sampling.bootstrap import bootstrap_refits
from engine.assessment.sampling.new_targets import refit_targets
from engine.assessment.sampling.refits import Refits
from engine.errors import DataError
from engine.fitting.fit import Fit

MOST_SAMPLES = 1_000_000
_MOST_WEIGHTS = 50_000_000


def resample(
    fit: Fit, method: Literal["bootstrap", "shuffle"] = "bootstrap", count: int = 1000, seed: int = 0
) -> Refits:
    """Refit to `count` samples of the training rows: drawn with replacement, or with y shuffled."""
    expect(fit, Fit)
    if method not in ("bootstrap", "shuffle"):
        raise DataError(f"The method must be “bootstrap” or “shuffle”, not “{method}”.")
    count = whole(count, 1, min(MOST_SAMPLES, _MOST_WEIGHTS // len(fit.weights)), "The number of samples")
    seed = checked_seed(seed)
    match method:
        case "bootstrap":
            return bootstrap_refits(fit, count, seed)
        case "shuffle":
            random, y = np.random.default_rng(seed), fit.problem.y
            return refit_targets(fit, lambda size: random.permuted(np.tile(y, (size, 1)), axis=1), count)
        case _:
            assert_never(method)
