"""Models that are kept for comparing. They are judged on validation rows, and on test rows only if asked."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.data.splits import Split
from engine.data.table import Table
from engine.derived import derived
from engine.document.document import Document
from engine.document.settings.regularization import KeptModel
from engine.errors import DataError
from engine.fitting.fit import fit_problem
from engine.fitting.folds import Folds, Scheme, folds_of
from engine.fitting.model import Model
from engine.fitting.problem import problem_of
from engine.fitting.validation import validation_metrics
from engine.metrics import Metrics
from engine.numbers import count_of
from engine.progress import stage
from engine.tabs.regularization.alpha_range import AlphaRange, alpha_range_of
from engine.tabs.regularization.nested import feature_names, nested_tests
from engine.tabs.regularization.weights import zero_count
from engine.working.notation import Notation
from engine.working.steps import Cell, WorkedColumn, WorkedTable


@dataclass(frozen=True)
class _Scores:
    rows: int
    zeros: int
    r2: float | None
    adjusted_r2: float | None  # a penalty leaves no whole number of features to adjust for
    validation: Metrics
    test: Metrics | None
    unscored: int  # test rows


@dataclass(frozen=True, eq=False, kw_only=True)
class ModelsPage:
    """What the Comparing models view shows.

    A line for each kept model, and a last one for the app's model if that is not among them.
    `models` has None for a line that cannot be fitted to these data. The app's model is on line `present`.
    """

    alpha_range: AlphaRange
    rows: str
    table: WorkedTable
    models: tuple[Model | None, ...]
    present: int
    tests: tuple[str, ...]
    sentence: str
    warns: bool


def comparison(
    table: Table, model: Model, split: Split | None, scheme: Scheme, kept: Sequence[KeptModel], unsealed: bool
) -> ModelsPage:
    problem = problem_of(table, model, split)
    unsealed = unsealed and len(problem.test_rows) > 0
    folds = folds_of(problem, scheme)
    entries, own = list(kept), KeptModel.of(model)
    models: list[Model | None] = []
    scores: list[_Scores | None] = []
    trouble = ""
    present = next((i for i, entry in enumerate(kept) if _is_same(entry, model)), len(kept))
    entries += [own] * (present == len(kept))
    for index, entry in enumerate(entries):
        try:
            applied = entry.applied_to(model)
            with stage(index / len(entries), (index + 1) / len(entries)):
                scores.append(_scores(table, split, scheme, applied, unsealed))
            models.append(applied)
        except DataError as error:
            scores.append(None)
            models.append(None)
            trouble = trouble or f"Model {index + 1} has no scores. {error}"
    labels = [f"no. {index + 1}" if index < len(kept) else "new" for index in range(len(entries))]
    sentence = trouble or _sentence(labels, scores, len(kept), split is not None, unsealed)
    tests = nested_tests(table, split, models, [each.replace("new", "the new model") for each in labels])
    labels[present] += " ◀"
    described, shared = _described(entries, model)
    columns = [
        WorkedColumn("model", labels),
        *described,
        *_scored(scores, unsealed, any(entry.penalty for entry in entries)),
    ]
    return ModelsPage(
        alpha_range=alpha_range_of(problem, model),
        rows=_describe_rows(folds, scores) + shared,
        table=WorkedTable(tuple(columns)),
        models=tuple(models),
        present=present,
        tests=tests,
        sentence=sentence,
        warns=bool(trouble),
    )


def _describe_rows(folds: Folds, scores: Sequence[_Scores | None]) -> str:
    n, tests = (
        count_of(folds.problem.n, "row"),
        sorted({each.test.n for each in scores if each and each.test}),
    )
    if tests:
        fewest = f"{tests[0]:,} to " * (len(tests) > 1)
        lost = " A category that is in no training row cannot be predicted." * any(
            each.unscored for each in scores if each
        )
        return f"Fitted to {n} and scored on {fewest}{count_of(tests[-1], 'test row')}.{lost}"
    if folds.rounds == 1:
        return f"Scored on a validation set: {len(folds.parts[0]):,} of {n}."
    return f"Scored by {folds.rounds:,}-fold cross-validation on {n}."


def _is_same(entry: KeptModel, model: Model) -> bool:
    try:
        return KeptModel.of(entry.applied_to(model)) == KeptModel.of(model)
    except DataError:
        return False


@derived(most=200)
def _scores(table: Table, split: Split | None, scheme: Scheme, model: Model, unsealed: bool) -> _Scores:
    problem = problem_of(table, model, split)
    with stage(0, 0.2):
        fit = fit_problem(problem, model)
    with stage(0.2, 1):
        validation = validation_metrics(folds_of(problem, scheme), model)
    if validation is None or not fit.finished:
        raise DataError("The solver could not reach its optimum.")
    test = fit.score_rows(table, problem.test_rows) if unsealed else None
    adjusted = None if model.penalized else fit.metrics.adjusted_r2
    unscored = len(problem.test_rows) - test.n if test else 0
    return _Scores(problem.n, zero_count(fit), fit.r2, adjusted, validation, test, unscored)


def _described(entries: Sequence[KeptModel], model: Model) -> tuple[list[WorkedColumn], str]:
    """What all the penalties share is said once, in a sentence. What differs is said on each line."""
    shown = [replace(entry, alpha=0.0, degree=1).applied_to(model) for entry in entries]
    scaling = {each.standardized for each in shown if each.penalty}
    conventions = {each.divides_sse for each in shown if each.penalty == "lasso"}
    penalties = []
    for each in shown:
        notes = ["standardized"] * (len(scaling) > 1 and each.standardized)
        notes += ["scikit-learn's"] * (len(conventions) > 1 and each.divides_sse)
        penalties.append(", ".join([each.penalty, *notes]) if each.penalty else "none")
    degrees = [entry.degree or model.degree for entry in entries]
    features = feature_names(shown)
    # Where only the penalties differ, the scores need the room.
    columns = [WorkedColumn("features", features)] * (
        len(set(features)) > 1 or len(shown) == 1 or not scaling
    )
    columns += [WorkedColumn("degree", degrees)] * (max(degrees) > 1)
    if scaling:
        alphas = [entry.alpha if entry.penalty else math.nan for entry in entries]
        columns += [WorkedColumn("penalty", penalties), WorkedColumn("α", alphas)]
    shared = " The terms are standardized." * (scaling == {True})
    return columns, shared + " The lasso's α is scikit-learn's." * (conventions == {True})


def _scored(scores: Sequence[_Scores | None], unsealed: bool, penalized: bool) -> list[WorkedColumn]:
    shown = [score and (score.test or score.validation) for score in scores]
    # Three digits, as the handout prints them.
    least = min((metrics.mae for metrics in shown if metrics and metrics.mae), default=1.0)
    decimals = max(0, 2 - math.floor(math.log10(least))) if least > 1e-5 else None

    def cells(name: str, sources: Sequence[object]) -> list[Cell]:
        values = [getattr(source, name, None) for source in sources]
        return [math.nan if value is None else float(value) for value in values]

    adjusted = cells("adjusted_r2", scores)
    comparable = sum(score is not None and score.adjusted_r2 is not None for score in scores) > 1
    label = "test" if unsealed else "validation"
    columns = [
        *[WorkedColumn("zero\nweights", cells("zeros", scores))] * penalized,
        WorkedColumn("training\nR²", cells("r2", scores), decimals=3),
        *[WorkedColumn("adjusted\nR²", adjusted, decimals=3)] * (comparable or not penalized),
        WorkedColumn(f"{label}\nMAE", cells("mae", shown), decimals=decimals),
        WorkedColumn(f"{label}\nRMSE", cells("rmse", shown), decimals=decimals),
        WorkedColumn(f"{label}\nR²", cells("r2", shown), decimals=3),
    ]
    if len({score.rows for score in scores if score}) > 1:
        columns.insert(0, WorkedColumn("rows", cells("rows", scores)))
    return columns


def _sentence(
    labels: list[str], scores: Sequence[_Scores | None], kept: int, split: bool, unsealed: bool
) -> str:
    known = [score for score in scores if score]
    best = int(np.argmin([score.validation.mse for score in known]))
    name = "the new model" if labels[best] == "new" else f"model {best + 1}"
    if len({score.rows for score in known}) > 1:
        return "Missing values leave these models different rows, so their scores are not quite comparable."
    shown = [score.test or score.validation for score in known]
    negative = " A negative R² misses by more than the mean does." * any((each.r2 or 0) < 0 for each in shown)
    if unsealed:
        return f"Validation chose {name}. Choosing by test scores would make them optimistic.{negative}"
    if not kept:
        return f"Keep this model, then change its features, degree or penalty and compare.{negative}"
    seal = "The test scores are hidden." if split else "No rows are kept for testing."
    return f"{name.capitalize()} has the least validation RMSE. {seal}{negative}"


def models_page(document: Document, notation: Notation) -> ModelsPage:
    settings, table, model = document.settings.regularization, document.table, document.model
    return comparison(
        table, model, document.split, settings.scheme, settings.kept, document.shows_test_scores
    )
