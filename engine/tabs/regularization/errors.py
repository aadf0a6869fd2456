"""Training and validation error against a degree or an α."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats

_WIDE = 8  # a ratio of errors that needs a log axis


@dataclass(frozen=True, eq=False, kw_only=True)
class ErrorCurves:
    """The training and validation error against a degree or an α.

    With `log`, the errors are given as log₁₀, and a zero lies far below the view.
    `notes` label some of the validation errors, by position. `reach` is the range of errors to keep in view.
    `limit` is the least error plus one standard error, and `simplest` the position that this rule picks.
    """

    x: Floats
    training: Floats
    validation: Floats
    band: tuple[Floats, Floats] | None
    log: bool
    reach: tuple[float, float]
    best: int
    notes: dict[int, str]
    limit: float | None = None
    simplest: int | None = None

    def with_limit(self, limit: float, simplest: int | None = None) -> "ErrorCurves":
        height = float(np.log10(limit)) if self.log else limit
        return replace(self, limit=height, simplest=simplest)


def error_curves(
    x: Floats, training: Floats, validation: Floats, spread: Floats | None, best: int, notes: dict[int, str]
) -> ErrorCurves:
    least = float(validation[best])
    log = 0 < _WIDE * least < validation.max() or 0 < _WIDE * training.min() < least

    def heights(errors: Floats) -> Floats:
        return np.log10(np.maximum(errors, 1e-9 * least)) if log else np.maximum(errors, 0)

    band = None if spread is None else (heights(validation - spread), heights(validation + spread))
    lines = heights(training), heights(validation)
    shown = np.concatenate([*lines, *(edge[[best]] for edge in band or ())])
    low, high, middle = float(shown.min()), float(shown.max()), float(lines[1][best])
    reach = (max(low, middle - 1.5), min(high, middle + 4)) if log else (low, high)
    return ErrorCurves(
        x=x,
        training=lines[0],
        validation=lines[1],
        band=band,
        log=bool(log),
        reach=reach,
        best=best,
        notes=notes,
    )
