"""A prediction at typed values, from the fitted weights or from typed ones."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats
from engine.assessment.basis import basis_of
from engine.assessment.inference import Intervals, intervals
from engine.data.table import Table
from engine.errors import DataError
from engine.fitting.fit import Fit
from engine.fitting.model import Model
from engine.fitting.terms import Term, Terms
from engine.numbers import count_of, listed
from engine.tabs.fit_picture import FitPicture, curve_grid, fit_picture
from engine.tabs.least_squares.inputs import Input, Value, as_row, typical_inputs, with_typed
from engine.tabs.least_squares.margins import interval_steps, why_no_intervals
from engine.tabs.least_squares.readings import readings, size_text
from engine.tabs.least_squares.substitution import Substitution, substitution
from engine.working.notation import Symbols, numbered
from engine.working.steps import Step

_LONG_NAME = 22


@dataclass(frozen=True, kw_only=True)
class PredictionRequest:
    """The values, and any typed weights, to predict from.

    With `weights` None the fit's own are used. With `level` None there are no intervals.
    """

    values: Mapping[str, Value]
    weights: Mapping[str, float] | None
    intercept: float | None
    level: float | None
    symbols: Symbols
    decimals: int | None


@dataclass(frozen=True, eq=False)
class Curve:
    """The prediction all along the one source column, out to the typed value."""

    data: FitPicture
    at: float
    x: Floats
    y: Floats
    bands: Intervals | None


@dataclass(frozen=True, eq=False, kw_only=True)
class Prediction:
    """A prediction with its working. `readings` puts the `terms`' weights into words.

    `inputs` are the sources of the terms. `weight_inputs` give the case's row weight, for its interval.
    """

    inputs: tuple[Input, ...]
    terms: tuple[Term, ...]
    weights: tuple[float, ...]
    intercept: float | None
    working: Substitution
    steps: tuple[Step, ...]
    readings: tuple[str, ...]
    intercept_reading: str
    answer: str
    warning: str = ""
    around: Intervals | None = None
    curve: Curve | None = None
    weight_inputs: tuple[Input, ...] = ()
    subject: str = "prediction"

    def in_words(self, terms: slice) -> str:
        """Some of the weights, and the intercept, a line each."""
        proviso = f"The {self.subject}, with the other features held fixed:" if len(self.inputs) > 1 else ""
        return "\n".join(filter(None, [proviso, *self.readings[terms], self.intercept_reading]))


def predict_without_rows(table: Table, model: Model, question: PredictionRequest) -> Prediction:
    """From typed weights alone. Whatever has not been typed is 0."""
    columns = [table.column(name) for name in model.features]
    if not columns or any(column.kind == "text" for column in columns):
        raise DataError("To type weights with no rows to fit, choose features that are all numbers.")
    terms = Terms(table, model, np.arange(0))
    blanks = [Input(name, table.column(name).kind, 0.0) for name in terms.sources]
    inputs = with_typed(blanks, question.values)
    return _worked(table, model, inputs, terms, [0.0] * len(terms), 0.0, question)


def predict(fit: Fit, question: PredictionRequest) -> Prediction:
    problem, fitted = fit.problem, question.weights is None
    terms, given = problem.terms, with_typed(typical_inputs(problem), question.values)
    inputs, row = given[: len(terms.sources)], as_row(given)
    exactly = float(fit.predict(row)[0]) if fitted and terms.polynomial else None
    weights = fit.weights.tolist()
    found = _worked(problem.table, fit.model, inputs, terms, weights, fit.intercept, question, exactly)
    found = replace(found, warning=_warning(fit, inputs, row, fitted))
    level = question.level if fitted and not fit.model.penalized else None
    if level:
        found = replace(found, weight_inputs=given[len(inputs) :])
        found = _with_intervals(found, fit, row, level, question.decimals)
    if problem.lone_source is None:
        return found
    at, (low, high) = float(inputs[0].value), inputs[0].limits or (0, 0)
    x = curve_grid(np.array([low, high, at]), 200, 0.07)
    x = x[np.isfinite(fit.predict_at(x))]
    along = problem.along(x, held={each.name: each.value for each in given})
    with np.errstate(over="ignore", invalid="ignore"):
        typed = terms.matrix(along, slice(None), raw=True) @ found.weights + (found.intercept or 0.0)
    bands = intervals(fit, along, level) if level and found.around else None
    return replace(
        found, curve=Curve(fit_picture(fit), at, x, fit.predict(along) if fitted else typed, bands)
    )


def _worked(
    table: Table,
    model: Model,
    inputs: tuple[Input, ...],
    terms: Terms,
    fitted_weights: Sequence[float],
    fitted_intercept: float,
    question: PredictionRequest,
    exactly: float | None = None,
) -> Prediction:
    typed, decimals, target = question.weights or {}, question.decimals, model.target or "y"
    weights = tuple(typed.get(name, each) for name, each in zip(terms.names, fitted_weights, strict=True))
    own = question.weights is not None and question.intercept is not None
    intercept = (question.intercept if own else fitted_intercept) if model.intercept else None
    working = substitution(
        intercept,
        weights,
        _term_values(terms, inputs),
        names=_table_names(terms),
        symbols=question.symbols,
        decimals=decimals,
        prediction=exactly,
    )
    original = table.log_of(model.target) if model.target else None
    subject = f"The predicted {original or target}" if len(inputs) == 1 else "It"
    in_words = readings(terms, weights, inputs, subject, original is not None, decimals)
    at_zero = ""
    if intercept is not None:
        where = f"{terms.names[0]} is" if len(terms) == 1 and terms.all[0].plain else "every term is"
        what = f"predicted {target}" if original else "prediction"
        at_zero = f"The intercept, {size_text(intercept, decimals)}, is the {what} when {where} 0."
    place = f"At {inputs[0].name} = {inputs[0].text()}" if len(inputs) == 1 else "At these values"
    answer = f"{place}, the predicted {target} is {working.text}."
    if original:
        size = _undo_log(working.prediction, decimals)
        answer += f" So {original} is about {size}: a typical value, not the mean."
    first, multiply, add = working.steps
    if len(inputs) == 1 and len(terms) == 1:
        first, multiply = (
            replace(first, sentence=at_zero or first.sentence),
            replace(multiply, sentence=in_words[0] or multiply.sentence),
        )
    else:
        first = replace(first, sentence=f"In order, the terms are {listed(terms.names)}.")
    steps = (first, multiply, replace(add, sentence=answer) if len(inputs) == 1 or original else add)
    return Prediction(
        inputs=inputs,
        terms=terms.all,
        weights=weights,
        intercept=intercept,
        working=working,
        steps=steps,
        readings=in_words,
        intercept_reading=at_zero,
        answer=answer,
        subject=f"predicted {original}" if original else "prediction",
    )


def _table_names(terms: Terms) -> list[str]:
    """A long interaction is written with its parts' symbols, as x₁ × x₂, to leave the numbers their room."""
    marks = {name: numbered("x", place, len(terms)).text for place, name in enumerate(terms.names)}
    return [
        " × ".join(marks[part.name] for part in term.parts) if term.times and len(name) > _LONG_NAME else name
        for term, name in zip(terms.all, terms.names, strict=True)
    ]


def _undo_log(value: float, decimals: int | None) -> str:
    return size_text(math.exp(value), decimals) if value < 700 else "10³⁰⁰ or more"


def _term_values(terms: Terms, inputs: Sequence[Input]) -> list[float]:
    values: list[float] = terms.matrix(as_row(inputs), slice(None), raw=True)[0].tolist()
    for term, value in zip(terms.all, values, strict=True):
        if math.isnan(value):
            where = listed([f"{each.name} = {each.text()}" for each in inputs if each.name in term.sources])
            raise DataError(f"“{term.name}” has no value at {where}. Type another.")
        if abs(value) > 1e140:
            raise DataError(
                f"The value of “{term.sources[0]}” is too large to work with. Type a smaller one."
            )
    return values


def _warning(fit: Fit, inputs: Sequence[Input], row: Table, fitted: bool) -> str:
    if outside := [each for each in inputs if each.outside]:
        first = outside[0]
        low, high = map(first.text, first.limits or ())
        others = f", and likewise {count_of(len(outside) - 1, 'other feature')}" if outside[1:] else ""
        return f"Extrapolating: {first.name} = {first.text()} is outside the data's {low} to {high}{others}."
    if not fitted or len(inputs) == 1:
        return ""
    basis = basis_of(fit.problem, fit.model.intercept)
    working = fit.problem.terms.matrix(row, slice(None), raw=False)
    if not (fit.model.penalized or basis.settles(working)[0]):
        return (
            "The weights are not unique, and others that fit just as well would predict something else here."
        )
    weights = 1.0 if fit.problem.row_weights is None else fit.problem.row_weights
    if np.sum(basis.coordinates(working) ** 2) > np.max(basis.leverage / weights) * (1 + 1e-6):
        return "Extrapolating: each value is in range, but no row has a combination as unusual as this one."
    return ""


def _with_intervals(
    found: Prediction, fit: Fit, row: Table, level: float, decimals: int | None
) -> Prediction:
    around = intervals(fit, row, level)
    steps = interval_steps(fit, around, level, decimals)
    if not steps:
        weightless = not fit.problem.weights_at(row)[0] > 0
        why = "A row weight must be above zero." if weightless else why_no_intervals(fit, level)
        return replace(found, answer=f"{found.answer} There are no intervals. {why}")
    if original := fit.problem.table.log_of(fit.model.target):
        low, high = (_undo_log(end[0], decimals) for end in (around.prediction_low, around.prediction_high))
        sentence = f"One new case's {original} probably lies from {low} to {high}."
        steps = (*steps[:-1], replace(steps[-1], sentence=sentence))
    answer = f"{found.answer} {steps[-1].sentence}"
    return replace(found, steps=(*found.steps, *steps), answer=answer, around=around)
