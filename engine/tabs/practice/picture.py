"""The picture beside an exercise."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.arrays import Floats
from engine.tabs.fit_picture import curve_grid
from engine.tabs.practice.exercise import Exercise
from engine.tabs.practice.typed import read_answer
from engine.tabs.residuals.gallery import line_fit

Drawn = Literal["given", "yours"]


@dataclass(frozen=True, eq=False, kw_only=True)
class ExercisePicture:
    """The picture beside an exercise.

    `lines` holds each line's heights at `ends`. Residuals are part of the question, and always shown.
    """

    x_name: str
    y_name: str
    x: Floats
    y: Floats
    ends: Floats
    lines: dict[Drawn, Floats]
    of_residuals: bool = False


def picture_of(exercise: Exercise, answers: Mapping[str, str]) -> ExercisePicture | None:
    """The student's own line appears once its slope and intercept are typed."""
    given = exercise.givens
    if exercise.recipe:
        fit = line_fit(exercise.recipe)
        # Runs show only in row order. Some bands and funnels are drawn so too, or the axis would tell.
        pattern = exercise.recipe.pattern
        in_order = pattern == "autocorrelated" or (pattern != "curve" and exercise.recipe.seed % 2 == 1)
        name, x = ("row", fit.problem.row_numbers * 1.0) if in_order else ("prediction ŷ", fit.predictions)
        return ExercisePicture(
            x_name=name,
            y_name="residual y − ŷ",
            x=x,
            y=fit.residuals,
            ends=curve_grid(x, 2),
            lines={"given": np.zeros(2)},
            of_residuals=True,
        )
    if exercise.kind not in ("least-squares", "metrics", "descent"):
        return None
    x, y = np.array(given.x, dtype=float), np.array(given.y, dtype=float)
    ends = curve_grid(x, 2)
    lines: dict[Drawn, Floats] = {}
    if exercise.kind != "least-squares":
        lines["given"] = (given.intercept or 0.0) + given.weights[0] * ends
    prefix = "new-" if exercise.kind == "descent" else ""
    slope, intercept = (read_answer(answers.get(prefix + key, "")) for key in ("slope", "intercept"))
    if slope and intercept and max(abs(slope.value), abs(intercept.value)) < 10**100:
        lines["yours"] = float(intercept.value) + float(slope.value) * ends
    x_name, y_name = exercise.names or ("x", "y")
    return ExercisePicture(x_name=x_name, y_name=y_name, x=x, y=y, ends=ends, lines=lines)
