"""An exercise as a document, for the tab that teaches its topic."""

import math
from dataclasses import dataclass, replace

import numpy as np

from engine.data.generators import generate
from engine.data.table import Table
from engine.document.document import Document
from engine.document.settings.descent import DescentSettings
from engine.document.settings.givens import Givens
from engine.document.settings.least_squares import Form, LeastSquaresSettings
from engine.document.settings.practice import PracticeSettings
from engine.errors import DataError
from engine.fitting.model import Model
from engine.fitting.validation import choose_alpha
from engine.tabs.practice.exercise import Exercise, lines_of
from engine.tabs.practice.exercises import exercise_of
from engine.tabs.practice.judgements import Case
from engine.tabs.practice.scores import MODEL_NAMES

_MOST_MADE_UP = 200_000  # cells


@dataclass(frozen=True)
class Link:
    """A document that shows an exercise in its tab.

    A `caveat` says how what the tab shows differs from the exercise.
    """

    document: Document
    tab: str
    view: str
    caveat: str = ""


def link_titles(exercise: Exercise) -> list[str]:
    if exercise.cases:
        return [f"Open ({letter}) in its tab" for letter in "ab"]
    if exercise.kind == "adjusted-r2":
        return [f"Open {name} in its tab" for name in MODEL_NAMES[: len(exercise.givens.r2)]]
    return ["Open this in its tab"]


def open_link(settings: PracticeSettings, index: int = 0) -> Link:
    """The document keeps the practice settings, so the exercise and its answers are still in their tab."""
    exercise = exercise_of(settings)
    lines_of(exercise)  # refuses own numbers that cannot be worked
    link = _link(exercise, settings.form, index)
    document = replace(link.document, table=replace(link.document.table, title=exercise.title))
    return replace(link, document=document.with_settings(settings))


def _link(exercise: Exercise, form: Form, index: int) -> Link:
    given = exercise.givens
    match exercise.kind:
        case "least-squares":
            document = _rows(exercise)
            values = tuple(zip(document.model.features, given.at, strict=False))
            return Link(
                document.with_settings(LeastSquaresSettings(form=form, values=values)),
                "least_squares",
                "by-hand",
            )
        case "metrics" | "errors-cancel":
            return _metrics(_rows(exercise), given.weights[0], given.intercept or 0.0)
        case "descent" | "closing-questions":
            run = DescentSettings(
                given.learning_rate,
                given.weights,
                given.intercept or 0.0,
                standardize=False,
                companion="arithmetic",
            )
            return Link(_rows(exercise).with_settings(run), "descent", "watch")
        case "adjusted-r2":
            table = _scoring(int(given.n or 0), int(given.feature_counts[index]), given.r2[index])
            caveat = f"These rows are made up to have the n, k and R² of model {MODEL_NAMES[index]}."
            return Link(_on_every_column(table), "least_squares", "metrics", caveat)
        case "prediction":
            return _prediction(given, exercise.names)
        case "penalty":
            return _penalty(given)
        case "residual-plot":
            assert exercise.recipe
            return Link(_on_every_column(generate(exercise.recipe)), "residuals", "assumptions")
        case "ridge-or-lasso":
            return _case(exercise.cases[index])


def _on_every_column(table: Table) -> Document:
    *features, target = table.names
    return Document(table, Model(target, features))


def _rows(exercise: Exercise) -> Document:
    x, y = exercise.names or ("x", "y")
    return _on_every_column(Table.from_columns({x: exercise.givens.x, y: exercise.givens.y}))


def _metrics(document: Document, slope: float, intercept: float) -> Link:
    best = document.fit()
    if math.isclose(best.weights[0], slope) and math.isclose(best.intercept, intercept):
        return Link(document, "least_squares", "metrics")
    line = LeastSquaresSettings(my_intercept=intercept, my_slope=slope, error_table=True)
    return Link(document.with_settings(line), "least_squares", "your-line")


def _numbered(count: int) -> list[str]:
    return [f"x{index + 1}" for index in range(count)]


def _scoring(n: int, k: int, r2: float) -> Table:
    """Rows whose least-squares fit has exactly this R²."""
    if r2 < 0:
        raise DataError("Least squares never has a negative R² on its own rows, so no data can show this.")
    if n * k > _MOST_MADE_UP:
        raise DataError("That is too many rows and features to make up. Try a smaller n or k.")
    random = np.random.RandomState(0)
    features = random.standard_normal((n, k)).round(2)
    axes = np.linalg.qr(np.column_stack([np.ones(n), features, random.standard_normal(n)]))[0]
    explained, unexplained = axes[:, 1:-1].sum(axis=1) / math.sqrt(k), axes[:, -1]
    y = 50 + 10 * math.sqrt(n) * (math.sqrt(r2) * explained + math.sqrt(1 - r2) * unexplained)
    return Table.from_columns(dict(zip(_numbered(k), features.T, strict=True)) | {"y": y})


def _prediction(given: Givens, names: tuple[str, ...]) -> Link:
    count, intercept = len(given.weights), given.intercept or 0.0
    features = list(names) or _numbered(count)
    rows = np.array(given.at) + np.vstack([np.eye(count), -np.eye(count)])
    y = intercept + rows @ np.array(given.weights)
    table = Table.from_columns(dict(zip(features, rows.T, strict=True)) | {"y": y})
    weights, values = (tuple(zip(features, each, strict=True)) for each in (given.weights, given.at))
    settings = LeastSquaresSettings(values=values, own_weights=True, weights=weights, intercept=intercept)
    caveat = "The rows behind this are made up from the exercise's weights."
    return Link(_on_every_column(table).with_settings(settings), "least_squares", "predict", caveat)


def _penalty(given: Givens) -> Link:
    """Rows whose ridge fit has exactly these weights and this SSE.

    Each feature is ±s in two rows of its own, which ridge misses by αw / 2s. Two more rows, at the origin,
    hold the rest of the SSE. So s is chosen to leave at least half of it for them.
    """
    weights, sse, alpha = np.array(given.weights), given.sse or 0.0, given.alpha or 0.0
    pull = alpha**2 * float(weights @ weights)
    if pull and not sse:
        raise DataError("A ridge fit with α above zero always has some SSE, so no data can show this.")
    size = math.ceil(math.sqrt(pull / sse)) if pull else 1
    heights = size * weights + alpha * weights / (2 * size)
    rest = math.sqrt((sse - pull / (2 * size**2)) / 2)
    count = len(weights)
    rows = size * np.vstack([np.eye(count), -np.eye(count), np.zeros((2, count))]) + 0.0
    y = (given.intercept or 0.0) + np.concatenate([heights, -heights, [rest, -rest]])
    table = Table.from_columns(dict(zip(_numbered(count), rows.T, strict=True)) | {"y": y})
    document = _on_every_column(table).with_model(penalty="ridge", alpha=alpha, standardize=False)
    caveat = (
        "These rows are made up so that ridge finds the exercise's weights and SSE. The lasso finds others."
    )
    return Link(document, "regularization", "shrinkage", caveat)


def _case(case: Case) -> Link:
    document = _on_every_column(generate(case.recipe)).with_model(penalty=case.penalty)
    alpha = choose_alpha(document.table, document.model, [1, 2, 5, 10, 20, 50, 100, 200], folds=5).best_alpha
    caveat = "These rows are generated to match the study, and α is chosen by cross-validation."
    return Link(document.with_model(alpha=alpha), "regularization", "shrinkage", caveat)
