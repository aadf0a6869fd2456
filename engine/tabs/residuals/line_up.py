"""The real residual plot, hidden among plots of what the model itself would produce."""

import zlib
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.assessment.errors import errors_of
from engine.assessment.findings import cannot_tell
from engine.assessment.refitting import sampled, unpenalized
from engine.document.settings.residuals import Against
from engine.errors import DataError
from engine.fitting.fit import Fit
from engine.tabs.residuals.plots import residual_points

PLOTS = 12
_MOST_DRAWN = 500  # rows in each small plot


@dataclass(frozen=True, eq=False, kw_only=True)
class LineUp:
    """Plots that share `x`. `y` has a row for each, and `real` is the number, from 1, of the real one."""

    title: str
    x: Floats
    y: Floats
    real: int

    def sentence(self, revealed: bool, picked: int | None) -> str:
        if not revealed:
            return (
                f"One plot shows the real residuals. The other {PLOTS - 1} are simulated from the fit, "
                "with normal errors of one spread. Which looks different? Click it."
            )
        if picked == self.real:
            return (
                f"Yes, plot {self.real} is the real one. A guess is right 1 time in {PLOTS}, "
                "so if it stood out, the model probably misses something."
            )
        if picked:
            return (
                f"Plot {picked} is only noise, and plot {self.real} is the real one. "
                "If it does not stand out, this picture gives no evidence against the model."
            )
        return f"Plot {self.real} is the real one. If you picked it, the model probably misses something."


def line_up(fit: Fit, against: Against, column: str, seed: int) -> LineUp:
    """Each simulated plot holds the residuals of the model fitted to normal noise, scaled to the real SSE."""
    plain = sampled(unpenalized(fit))
    errors = errors_of(plain)
    if errors.perfect or errors.degrees_of_freedom < 2:
        reason = (
            cannot_tell(errors) if errors.perfect else "With one spare row, every plot has the same shape."
        )
        raise DataError(f"{reason} Untick Line-up to see the plot.")
    # The data help to seed it, or the real plot would be in the same place for every table.
    random = np.random.default_rng([abs(seed), zlib.crc32(plain.problem.y.tobytes())])
    basis = np.vstack([rows for _, rows in errors.basis.row_blocks()])
    y = random.standard_normal((PLOTS, plain.n))
    y -= (y @ basis) @ basis.T
    y *= np.sqrt(errors.sse / np.vecdot(y, y))[:, None]
    real = int(random.integers(PLOTS))
    y[real] = errors.weighted
    cloud = residual_points(plain, against, column)
    x, y = cloud.x, y[:, np.isin(plain.problem.row_numbers, cloud.row_numbers)]
    title = f"Residuals against {cloud.x_name}" + ", without the penalty" * fit.model.penalized
    if len(x) > _MOST_DRAWN:
        drawn = random.choice(len(x), _MOST_DRAWN, replace=False)
        x, y, title = x[drawn], y[:, drawn], f"{title} ({_MOST_DRAWN} random rows)"
    return LineUp(title=title, x=x, y=y, real=real + 1)
