"""Fitted curves over the rows that trained them and the rows that judge them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.data.generators import true_curve
from engine.data.recipe import Recipe
from engine.data.table import Table
from engine.derived import derived
from engine.fitting.fit import Fit
from engine.fitting.problem import Problem
from engine.tabs.fit_picture import curve_grid

_MOST_POINTS = 2000  # so that predicting them again for each α takes no time


@dataclass(frozen=True, eq=False, kw_only=True)
class PointSet:
    """Rows of the table, and generated points that are not in it."""

    name: str
    x: Floats
    y: Floats
    row_numbers: Ints
    generated_x: Floats
    generated_y: Floats


@dataclass(frozen=True, eq=False, kw_only=True)
class CurvePicture:
    """Fitted curves over their rows.

    With one numeric source column, y against it. Otherwise y against the prediction, about the diagonal.
    The `curves` are named, and the `faint` ones share `faint_name`. All run along `grid`.
    """

    title: str
    x_name: str
    y_name: str
    x_is_date: bool
    training: PointSet
    validation: PointSet | None
    grid: Floats
    curves: dict[str, Floats]
    truth: Floats | None = None
    faint: tuple[Floats, ...] = ()
    faint_name: str = ""


@derived()
def _shown(source: Problem | Table) -> tuple[Table, int]:
    """The rows to draw, and how many there are in all."""
    table, rows = (
        (source.table, source.rows) if isinstance(source, Problem) else (source, np.arange(len(source)))
    )
    count = len(rows)
    if count > _MOST_POINTS:
        rows = np.sort(np.random.RandomState(0).choice(rows, _MOST_POINTS, replace=False))
    return table.take(rows), count


def _dots(name: str, fit: Fit, source: Problem | Table) -> PointSet:
    table, count = _shown(source)
    feature = fit.problem.lone_source
    x = table.column(feature).values if feature else fit.predict(table)
    name = f"{count:,} {name}" + (f" ({len(table):,} drawn)" if count > len(table) else "")
    y, own = table.column(fit.model.target).values, table.row_numbers > 0
    return PointSet(
        name=name,
        x=x[own],
        y=y[own],
        row_numbers=table.row_numbers[own],
        generated_x=x[~own],
        generated_y=y[~own],
    )


def curve_picture(
    title: str,
    fits: Mapping[str, Fit],
    validation: Table | None = None,
    recipe: Recipe | None = None,
    faint: tuple[str, Sequence[Fit]] = ("", ()),
) -> CurvePicture:
    """The fits share their rows. Without a lone source only the first can be shown."""
    fit = next(iter(fits.values()))
    problem, target = fit.problem, fit.model.target
    training = _dots("training", fit, problem)
    held = None if validation is None else _dots("validation", fit, validation)
    feature = problem.lone_source
    if feature is None:
        grid = curve_grid(training.y, 2)
        diagonal = {"a perfect prediction": grid}
        return CurvePicture(
            title=title,
            x_name=f"predicted {target}",
            y_name=target,
            x_is_date=False,
            training=training,
            validation=held,
            grid=grid,
            curves=diagonal,
        )
    across = [x for dots in (training, held) if dots for x in (dots.x, dots.generated_x)]
    grid = curve_grid(np.concatenate(across), 240, 0.02)
    return CurvePicture(
        title=title,
        x_name=feature,
        y_name=target,
        x_is_date=problem.table.column(feature).kind == "date",
        training=training,
        validation=held,
        grid=grid,
        curves={name: each.predict_at(grid) for name, each in fits.items()},
        truth=true_curve(recipe, grid) if recipe else None,
        faint=tuple(each.predict_at(grid) for each in faint[1]),
        faint_name=faint[0],
    )
