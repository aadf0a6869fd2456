"""The model in one line, for the model bar."""

from dataclasses import dataclass, replace

import numpy as np

from engine.data.splits import held_out
from engine.document.document import Document
from engine.errors import DataError
from engine.fitting.fit import Fit
from engine.numbers import count_of, format_number
from engine.working.notation import Notation, equation_text, symbols


@dataclass(frozen=True)
class Summary:
    """The model in one line."""

    equations: tuple[str, ...]  # the same equation, from its fullest form to its shortest
    score: str
    rows: str
    warning: str


def summarize(document: Document, notation: Notation) -> Summary:
    rows = describe_rows(document)
    try:
        fit = document.fit()
    except DataError as error:
        return Summary(("No model yet",), "", rows, str(error) if len(document.table) else "")
    model, r2 = fit.model, fit.r2
    forms = [*((model.target, most) for most in range(min(6, len(fit.weights)), 0, -1)), ("ŷ", 1)]
    forms += [("ŷ", 0)] * model.intercept
    equations = tuple(equation_of(fit, notation, most, target) for target, most in forms)
    score = "R² undefined" if r2 is None else f"R² {format_number(r2, 3)}"
    score += " (train)" if document.split and r2 is not None else ""
    score += _test_score(fit) if document.shows_test_scores and r2 is not None else ""
    related = set(document.table.relatives(model.target))
    if giveaways := [name for name in model.features if name in related]:
        warning = f"“{giveaways[0]}” comes from the same column as the target, so it gives the answer away."
    elif not fit.finished:
        warning = "The solver could not finish, so these weights are not the optimum. Try a larger α."
    elif fit.redundancy:
        warning = fit.redundancy
    elif r2 is None:
        warning = f"“{model.target}” is the same in every row, so there is nothing for R² to explain."
    elif r2 < 0:
        cause = "With row weights" if model.intercept else "With no intercept"
        warning = f"R² is negative. {cause}, a fit can miss by more than the mean of “{model.target}” does."
    else:
        warning = ""
    return Summary(equations, score, rows, warning)


def equation_of(fit: Fit, notation: Notation, most: int, target: str) -> str:
    intercept, first = fit.intercept if fit.model.intercept else None, symbols(notation).intercept_first
    return equation_text(
        target, intercept, fit.weights.tolist(), fit.term_names, intercept_first=first, most=most
    )


def _test_score(fit: Fit) -> str:
    try:
        r2 = fit.score_rows(fit.problem.table, fit.problem.test_rows).r2
    except DataError:
        r2 = None
    return f", {'undefined' if r2 is None else format_number(r2, 3)} (test)"


def describe_rows(document: Document) -> str:
    """For example "392 of 397 rows: 5 with a missing value"."""
    table = document.table
    columns = [column for column in table.columns if column.name in document.model.columns]
    usable = table.usable(column.name for column in columns)
    bad = np.zeros(len(table), dtype=bool)
    if bad_rows := [row for column in columns for row in column.bad_cells]:
        bad[table.positions(bad_rows)] = True
    unusable = ~usable & ~table.excluded
    reasons = {
        "excluded": np.count_nonzero(table.excluded),
        "with a bad cell": np.count_nonzero(unusable & bad),
        "with a missing value": np.count_nonzero(unusable & ~bad),
        "kept for testing": np.count_nonzero(usable & held_out(len(table), document.split))
        if document.split
        else 0,
    }
    text = f"{len(table) - sum(reasons.values()):,} of {count_of(len(table), 'row')}"
    why = ", ".join(f"{count:,} {reason}" for reason, count in reasons.items() if count)
    return f"{text}: {why}" if why else text


def departures(document: Document) -> dict[str, tuple[str, Document]]:
    """Each way in which the model is not plain least squares on all rows: its name, and the way back."""
    model, found = document.model, {}
    if model.penalty:
        text = f"{model.penalty}, α = {format_number(model.alpha)}"
        text += " (scikit-learn's)" if model.divides_sse else ""
        found["penalty"] = (text, document.with_model(penalty=None))
    if not model.intercept:
        found["intercept"] = ("no intercept", document.with_model(intercept=True))
    if model.weighted:
        found["row weights"] = ("weighted rows", replace(document, model=model.unweighted()))
    if model.robust_errors:
        found["robust errors"] = ("robust errors", document.with_model(robust_errors=False))
    if document.split:
        found["split"] = (
            f"{format_number(100 * document.split.test_size)}% test",
            replace(document, split=None),
        )
    return found
