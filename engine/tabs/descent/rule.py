"""The update rule, with one step's numbers in it."""

from dataclasses import dataclass

import numpy as np

from engine.fitting.descent.cost import without_noise
from engine.tabs.descent.drawn_run import DrawnRun
from engine.tabs.descent.worked_step import update_text


@dataclass(frozen=True)
class RuleLine:
    """The rule for one parameter, as plain text that can change at every frame."""

    rule: str
    numbers: str
    gradient: str


def rule_lines(drawn_run: DrawnRun, step: int) -> list[RuleLine]:
    """From this step to the next, for the parameters that are drawn."""
    run, names = drawn_run.run, drawn_run.parameters
    point, rate = run.point(step), run.learning_rate
    gradient = run.gradient(point, step)
    with np.errstate(over="ignore", invalid="ignore"):
        new = without_noise(point - rate * gradient, np.abs(point))
    mean = "mean" if run.cost.problem.row_weights is None else "weighted mean"
    lines = []
    for index in drawn_run.axes:
        name, factor = names.descended(index).text, names.factor(index)
        old, slope, moved = (float(each[index]) for each in (point, gradient, new))
        lines.append(
            RuleLine(
                f"{name} ← {name} − {names.letters.rate.text}·∂J/∂{name}",
                update_text(old, rate, slope, moved, tex=False) if np.isfinite(moved) else "",
                f"∂J/∂{name} = {mean} of (ŷ − y)" + (f"·{factor.text}" if factor else ""),
            )
        )
    return lines
