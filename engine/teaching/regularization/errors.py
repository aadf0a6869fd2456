"""Training and validation error against a degree or an α."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats

_WIDE = 40  # a ratio of errors that needs a log axis


@dataclass(frozen=True, eq=False)
class ErrorCurves:
    """With `log`, the errors are given as log₁₀, and those too small to place lie on the floor.

    `notes` label some of the validation errors, by position. `reach` is the range of errors to keep in view.
    """

    x: Floats
    training: Floats
    validation: Floats
    band: tuple[Floats, Floats] | None
    log: bool
    reach: tuple[float, float]
    best: int
    notes: dict[int, str]


def error_curves(
    x: Floats, training: Floats, validation: Floats, spread: Floats | None, best: int, notes: dict[int, str]
) -> ErrorCurves:
    least = float(validation[best])
    log = 0 < _WIDE * least < validation.max() or 0 < _WIDE * training.min() < least

    def heights(errors: Floats) -> Floats:
        return np.log10(np.maximum(errors, 1e-3 * least)) if log else np.maximum(errors, 0)

    band = None if spread is None else (heights(validation - spread), heights(validation + spread))
    lines = heights(training), heights(validation)
    shown = np.concatenate([*lines, *(edge[[best]] for edge in band or ())])
    top = min(shown.max(), lines[1][best] + 4) if log else shown.max()
    return ErrorCurves(x, *lines, band, bool(log), (float(shown.min()), float(top)), best, notes)
