"""Choosing α on rows that the fit has not seen."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from engine.derived import derived
from engine.document.document import Document
from engine.errors import DataError
from engine.fitting.folds import Folds, Scheme, folds_of
from engine.fitting.model import Model, Penalty
from engine.fitting.problem import Problem
from engine.fitting.validation import Validation, validate
from engine.numbers import format_number
from engine.tabs.regularization.alpha_range import (
    UNFINISHED,
    AlphaRange,
    Span,
    alpha_grid,
    alpha_range_of,
    alpha_text,
    place_of,
    widened,
)
from engine.tabs.regularization.arithmetic import PENALTY_TITLES, equivalent_text, objective_text
from engine.tabs.regularization.errors import ErrorCurves, error_curves
from engine.working.notation import Notation

HANDOUT_ALPHAS = (0.001, 0.01, 0.1, 1.0, 10.0, 100.0)
_MOST_ROUNDS = 20  # that are drawn
_MOST_NOTES = 10

Use = Literal["training", "validation", "test"]


@dataclass(frozen=True, eq=False)
class SplitPicture:
    """The shuffled rows from left to right, once for each round. A block is its round, first row and end.

    The test rows are the same in every round, so they have one block.
    """

    title: str
    rounds: int
    rows: int
    blocks: dict[Use, list[tuple[int, int, int]]]
    names: dict[Use, str]


@dataclass(frozen=True, eq=False, kw_only=True)
class ChoosingPage:
    """What the Choosing α view shows."""

    alpha_range: AlphaRange
    split: SplitPicture
    title: str
    errors: ErrorCurves
    listed: bool
    place: float
    alpha: str
    best_alpha: float
    simpler_alpha: float | None
    sentence: str
    equivalent: str
    finished: bool
    plain_example: bool
    least_error: float
    helps: bool  # False where the best of a fine grid is its smallest α
    beside: "ChoosingPage | None" = None  # the lasso's, beside ridge's, while the model has no penalty


def choosing(
    problem: Problem, model: Model, scheme: Scheme, alphas: tuple[float, ...], notation: Notation
) -> ChoosingPage:
    """With no `alphas`, a fine grid is tried."""
    if model.penalty is None:
        ridge, lasso = (
            choosing(problem, replace(model, penalty=each, alpha=1.0), scheme, alphas, notation)
            for each in PENALTY_TITLES
        )
        return _both(ridge, lasso)
    alpha_range, folds = alpha_range_of(problem, model), folds_of(problem, scheme)
    model = alpha_range.model
    assert model.penalty
    found, errors, span = _search(folds, replace(model, alpha=0.0), alphas, alpha_range.span)
    finished = bool(found.finished.all())
    sentence = _sentence(found, bool(alphas))
    simpler = _one_standard_error(found)
    if simpler is not None:
        sentence += (
            f" The largest within one standard error (SE) of it is {alpha_text(found.alphas[simpler])}."
        )
    if not finished:
        sentence += " At the values of α that are left out, the solver could not reach the optimum."
    return ChoosingPage(
        alpha_range=alpha_range,
        split=_split_picture(folds),
        title=f"{PENALTY_TITLES[model.penalty]}: {objective_text(model, notation)}",
        errors=errors,
        listed=bool(alphas),
        place=place_of(model.alpha, widened(span, model.alpha)),
        alpha=alpha_text(model.alpha),
        best_alpha=found.best_alpha,
        simpler_alpha=None if simpler is None else float(found.alphas[simpler]),
        sentence=sentence,
        equivalent=equivalent_text(replace(model, alpha=found.best_alpha), problem.n) if finished else "",
        finished=finished,
        plain_example=len(problem.terms) == 1,
        helps=bool(alphas) or found.best_index > 0,
        least_error=float(found.errors[found.best_index]),
    )


def _both(ridge: ChoosingPage, lasso: ChoosingPage) -> ChoosingPage:
    best: dict[Penalty, float] = {"ridge": ridge.best_alpha, "lasso": lasso.best_alpha}
    least = [f"{format_number(page.least_error)} at {alpha_text(page.best_alpha)}" for page in (ridge, lasso)]
    return replace(
        ridge,
        alpha_range=replace(ridge.alpha_range, preview=True, suggested=best),
        beside=lasso,
        simpler_alpha=None,
        sentence=f"The least validation MSE is {least[0]} for ridge, and {least[1]} for the lasso. "
        + ("Pick one to use it at that α." if ridge.helps or lasso.helps else "Neither penalty helps here."),
    )


@derived(most=4)
def _search(
    folds: Folds, model: Model, alphas: tuple[float, ...], span: Span
) -> tuple[Validation, ErrorCurves, Span]:
    values = np.unique(alphas) if alphas else alpha_grid(span)
    found = validate(folds, model, values)
    if not found.finished.any():
        raise DataError(UNFINISHED)
    if alphas:
        positive = values[values > 0] if values[-1] > 0 else np.ones(1)
        span = (float(positive[0]) / (10 if values[0] == 0 else 1), float(positive[-1]))
    best, spread = found.best_index, found.standard_errors
    notes = {best: f"best: {alpha_text(found.best_alpha)}"}
    if 0 < len(alphas) <= _MOST_NOTES:
        notes |= {i: format_number(float(error)) for i, error in enumerate(found.errors) if i != best}
        if values[0] == 0 and best:
            notes[0] = f"α = 0: {notes[0]}"
    if (simpler := _one_standard_error(found)) is not None:
        notes[simpler] = f"1 SE: {alpha_text(values[simpler])}"
    shown = np.flatnonzero(found.finished)
    position = {int(index): place for place, index in enumerate(shown)}
    curves = error_curves(
        np.array([place_of(alpha, span) for alpha in values[shown]]),
        found.training_errors[shown],
        found.errors[shown],
        None if spread is None else spread[shown],
        position[best],
        {position[index]: note for index, note in notes.items() if index in position},
    )
    if spread is not None:
        limit = float(found.errors[best] + spread[best])
        curves = curves.with_limit(limit, None if simpler is None else position[simpler])
    return found, curves, span


def _one_standard_error(found: Validation) -> int | None:
    """The place of the largest α within one standard error of the least error, unless that is the best α."""
    best, spread = found.best_index, found.standard_errors
    if spread is None:
        return None
    largest = int(np.flatnonzero(found.finished & (found.errors <= found.errors[best] + spread[best]))[-1])
    return None if largest == best else largest


def _sentence(found: Validation, listed: bool) -> str:
    errors, index = found.errors, found.best_index
    if len(errors) > 1 and np.ptp(errors) <= 1e-12 * errors.max():
        return f"Every α tried has the same validation MSE, {format_number(float(errors[0]))}."
    least = format_number(float(errors[index]))
    sentence = f"The validation MSE is least, {least}, at {alpha_text(found.best_alpha)}."
    if len(errors) > 1 and index in (0, len(errors) - 1) and found.best_alpha:
        if listed:
            return f"{sentence} The list ends there, so try {'larger' if index else 'smaller'} values too."
        return (
            f"{sentence} {'A constant does as well as any fit' if index else 'A penalty does not help'} here."
        )
    return sentence


@derived()
def _split_picture(folds: Folds) -> SplitPicture:
    n, tests = folds.problem.n, len(folds.problem.test_rows)
    sizes = [len(part) for part in folds.parts[: folds.rounds]]
    rounds = min(folds.rounds, _MOST_ROUNDS)
    # A single validation set is drawn on the right, beside the test rows.
    ends = (n - np.cumsum([0, *sizes])).tolist() if folds.rounds == 1 else np.cumsum([0, *sizes]).tolist()
    held = [(index, *sorted(ends[index : index + 2])) for index in range(rounds)]
    blocks: dict[Use, list[tuple[int, int, int]]] = {
        "training": [block for i, start, end in held for block in ((i, 0, start), (i, end, n))],
        "validation": [(index, start, end) for index, start, end in held],
        "test": [(0, n, n + tests)] if tests else [],
    }

    def count(least: int, most: int) -> str:
        return f"{least:,}" if least == most else f"{least:,}–{most:,}"

    names: dict[Use, str] = {
        "training": f"{count(n - max(sizes), n - min(sizes))} training",
        "validation": f"{count(min(sizes), max(sizes))} validation",
        "test": f"{tests:,} test, unused" if tests else "",
    }
    title = "One validation set" if folds.rounds == 1 else f"{folds.rounds:,} folds"
    title += f", {rounds} drawn" if rounds < folds.rounds else ""
    return SplitPicture(title, rounds, n + tests, blocks, names)


def choosing_page(document: Document, notation: Notation) -> ChoosingPage:
    settings = document.settings.regularization
    return choosing(document.problem(), document.model, settings.scheme, settings.alphas, notation)
