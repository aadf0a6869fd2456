"""An exercise: its question, the numbers given, and the lines to fill in."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import assert_never

from engine.data.recipe import Recipe
from engine.document.settings.givens import Givens, Topic, check, symbols_for
from engine.document.settings.least_squares import Form
from engine.numbers import format_exact, listed
from engine.tabs.practice.descent import descent_lines
from engine.tabs.practice.ideas import cancelling_lines, closing_lines, predictions_of
from engine.tabs.practice.judgements import Case, penalty_choice_lines, residual_plot_lines
from engine.tabs.practice.least_squares import fit_lines, mean_of, prediction_line
from engine.tabs.practice.lines import AnswerLine, Units
from engine.tabs.practice.scores import MODEL_NAMES, adjusted_lines, metric_lines, residual_lines
from engine.tabs.practice.weights import penalty_lines, prediction_lines
from engine.working.notation import Notation, Symbols, numbered
from engine.working.on_paper import exact
from engine.working.steps import WorkedColumn, WorkedTable


@dataclass(frozen=True)
class Exercise:
    """An exercise's question and numbers.

    `names` says what x and y are, or what the features are. A `scored` line also has its metrics found.
    A residual plot is drawn from its `recipe`, and "ridge or lasso" asks about two `cases`.
    """

    kind: Topic
    title: str
    givens: Givens = Givens()  # noqa: RUF009 (it is frozen)
    story: str = ""
    names: tuple[str, ...] = ()
    scored: bool = False
    recipe: Recipe | None = None
    cases: tuple[Case, ...] = ()
    units: Units | None = None


def _exact(values: Iterable[float | None]) -> list[Fraction]:
    return [exact(value or 0.0) for value in values]


def lines_of(
    exercise: Exercise, form: Form = "deviations", notation: Notation = "handout"
) -> list[AnswerLine]:
    """`form` is the way to the least-squares slope."""
    lines = _lines(exercise, form, notation)
    if not exercise.units:
        return lines
    in_units = ("prediction", "product", "y-mean", "intercept", "residual", "rmse", "mae")
    return [replace(line, units=exercise.units) if line.key.startswith(in_units) else line for line in lines]


def _lines(exercise: Exercise, form: Form, notation: Notation) -> list[AnswerLine]:
    given, names = exercise.givens, symbols_for(exercise.kind, notation)
    check(exercise.kind, given, notation)
    x, y, weights, at = map(_exact, (given.x, given.y, given.weights, given.at))
    intercept, rate, n, sse, alpha = _exact(
        (given.intercept, given.learning_rate, given.n, given.sse, given.alpha)
    )
    match exercise.kind:
        case "least-squares":
            lines = fit_lines(x, y, form, names)
            if exercise.scored:
                lines += residual_lines(x, y, lambda v: v["slope"], lambda v: v["intercept"]) + metric_lines(
                    y
                )
            return lines + [prediction_line(value, names) for value in at]
        case "metrics":
            lines = residual_lines(x, y, lambda v: weights[0], lambda v: intercept)
            return lines + metric_lines(y, mean_of("y", "ȳ", y, x))
        case "descent":
            return descent_lines(x, y, weights[0], intercept, rate, names)
        case "adjusted-r2":
            return adjusted_lines(n, _exact(given.feature_counts), _exact(given.r2))
        case "prediction":
            return prediction_lines(weights, at, intercept, names)
        case "penalty":
            return penalty_lines(weights, None if given.intercept is None else intercept, sse, alpha, names)
        case "residual-plot":
            assert exercise.recipe
            return residual_plot_lines(exercise.recipe.pattern)
        case "ridge-or-lasso":
            return penalty_choice_lines(exercise.cases)
        case "errors-cancel":
            return cancelling_lines(_exact(predictions_of(given)), y)
        case "closing-questions":
            return closing_lines()


def question_of(exercise: Exercise, notation: Notation = "handout") -> str:
    return f"{exercise.story} {_task(exercise, symbols_for(exercise.kind, notation))}".strip()


def _is(name: str, value: float | None) -> str:
    """With spaces that do not break, so that a name stays beside its number."""
    return f"{name}\xa0=\xa0{format_exact(value or 0.0)}"


def _task(exercise: Exercise, names: Symbols) -> str:
    given, line = exercise.givens, names.line.text.replace(" ", "\xa0")
    intercept = _is(names.intercept.text, given.intercept)
    parameters = [*(_is(names.slope.text, weight) for weight in given.weights[:1]), intercept]
    start = listed(parameters[::-1] if names.intercept_first else parameters)
    match exercise.kind:
        case "least-squares":
            tasks = [f"Fit {line} by least squares", *["find its metrics"] * exercise.scored]
            return listed([*tasks, *(f"predict y at {_is('x', value)}" for value in given.at)]) + "."
        case "metrics":
            return f"The line {line} has {start}. Find its metrics on these rows."
        case "descent":
            rate = _is(names.rate.text, given.learning_rate)
            return f"Start {line} at {start}. Take one step of gradient descent with {rate}."
        case "adjusted-r2":
            task = (
                "Find each adjusted R², and choose a model." if len(given.r2) > 1 else "Find its adjusted R²."
            )
            fitted = "Each model was" if len(given.r2) > 1 else "A model was"
            return f"{fitted} fitted to {_is('n', given.n)} rows. {task}"
        case "prediction":
            return f"The model has these weights, and the intercept {intercept}. What does it predict?"
        case "penalty":
            facts = ["these weights", *[intercept] * (given.intercept is not None), _is("SSE", given.sse)]
            task = f"With {_is('α', given.alpha)}, find the objectives that ridge and the lasso minimize."
            return f"A model has {listed(facts)}. {task}"
        case "residual-plot":
            return "Read the residuals of the fitted line."
        case "ridge-or-lasso":
            return "Choose a penalty for each study, and say what α does at its extremes."
        case "errors-cancel":
            return "Find the mean of these predictions' errors. Then compare it with the MSE, RMSE and MAE."
        case "closing-questions":
            return "Four questions on the cost, gradient descent and features."


def given_table(exercise: Exercise, notation: Notation = "handout") -> WorkedTable | None:
    """The given numbers, written across the page."""
    given, names = exercise.givens, exercise.names
    count = len(given.weights)
    weights = [symbols_for(exercise.kind, notation).weight(index, count).text for index in range(count)]
    match exercise.kind:
        case "least-squares" | "metrics" | "descent":
            x, y = (f"{axis}: {name}" for axis, name in zip("xy", names, strict=True)) if names else "xy"
            return _across("row", [str(row + 1) for row in range(len(given.x))], {x: given.x, y: given.y})
        case "adjusted-r2":
            return _across("model", list(MODEL_NAMES), {"features k": given.feature_counts, "R²": given.r2})
        case "prediction":
            features = [numbered("x", index, count).text for index in range(count)]
            headings = [f"{mark}: {name}" for mark, name in zip(features, names, strict=False)] or features
            return _across("feature", headings, {"weight": given.weights, "value": given.at})
        case "penalty":
            return _across("", weights, {"weight": given.weights})
        case "errors-cancel":
            rows = [str(row + 1) for row in range(len(given.y))]
            return _across("row", rows, {"predicted ŷ": predictions_of(given), "actual y": given.y})
        case "residual-plot" | "ridge-or-lasso" | "closing-questions":
            return None
        case _:
            assert_never(exercise.kind)


def _across(corner: str, headings: list[str], rows: dict[str, tuple[float, ...]]) -> WorkedTable:
    columns = zip(headings, zip(*rows.values(), strict=True), strict=False)
    numbers = (WorkedColumn(heading, [format_exact(cell) for cell in cells]) for heading, cells in columns)
    return WorkedTable((WorkedColumn(corner, list(rows)), *numbers))
