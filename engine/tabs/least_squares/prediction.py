"""A prediction at typed values, from the fitted weights or from typed ones."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats
from engine.assessment.basis import basis_of
from engine.assessment.inference import Intervals, intervals, intervals_at
from engine.data.table import Table
from engine.errors import DataError
from engine.fitting.fit import Fit
from engine.fitting.model import Model
from engine.fitting.terms import Term
from engine.numbers import count_of, listed
from engine.tabs.fit_picture import FitPicture, curve_grid, fit_picture
from engine.tabs.least_squares.inputs import Input, Value, typical_inputs, with_typed
from engine.tabs.least_squares.margins import interval_steps, why_no_intervals
from engine.tabs.least_squares.substitution import Substitution, substitution
from engine.working.digits import answer_places, as_text
from engine.working.notation import Symbols
from engine.working.steps import Step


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
    """The prediction all along the one feature, out to the typed value."""

    data: FitPicture
    at: float
    x: Floats
    y: Floats
    bands: Intervals | None


@dataclass(frozen=True, eq=False, kw_only=True)
class Prediction:
    """A prediction with its working. `readings` puts each of the `terms`' weights into words."""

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

    def in_words(self, terms: slice) -> str:
        """Some of the weights, and the intercept, a line each."""
        proviso = "The prediction, with the other features held fixed:" if len(self.inputs) > 1 else ""
        return "\n".join(filter(None, [proviso, *self.readings[terms], self.intercept_reading]))


def predict_without_rows(table: Table, model: Model, question: PredictionRequest) -> Prediction:
    """From typed weights alone. Whatever has not been typed is 0."""
    columns = [table.column(name) for name in model.features]
    if not columns or any(column.kind == "text" for column in columns):
        raise DataError("To type weights with no rows to fit, choose features that are all numbers.")
    inputs = with_typed([Input(column.name, column.kind, 0.0) for column in columns], question.values)
    terms = tuple(Term(name, power) for name in model.features for power in range(1, model.degree + 1))
    return _worked(model, inputs, terms, [0.0] * len(terms), 0.0, question)


def predict(fit: Fit, question: PredictionRequest) -> Prediction:
    inputs = with_typed(typical_inputs(fit.problem), question.values)
    row = Table.from_columns({each.name: [each.value] for each in inputs})
    fitted = question.weights is None
    exactly = float(fit.predict(row)[0]) if fitted and fit.problem.terms.polynomial else None
    found = _worked(
        fit.model, inputs, fit.problem.terms.all, fit.weights.tolist(), fit.intercept, question, exactly
    )
    found = replace(found, warning=_warning(fit, inputs, row, fitted))
    level = question.level if fitted else None
    if level:
        found = _with_intervals(found, fit, row, level, question.decimals)
    if fit.problem.lone_feature is None:
        return found
    at, (low, high) = float(inputs[0].value), inputs[0].limits or (0, 0)
    x = curve_grid(np.array([low, high, at]), 200, 0.07)
    if fitted:
        y = fit.predict_at(x)
    else:
        with np.errstate(over="ignore", invalid="ignore"):
            y = np.polyval([*reversed(found.weights), found.intercept or 0.0], x)
    bands = intervals_at(fit, x, level) if level and found.around else None
    return replace(found, curve=Curve(fit_picture(fit), at, x, y, bands))


def _worked(
    model: Model,
    inputs: tuple[Input, ...],
    terms: tuple[Term, ...],
    fitted_weights: Sequence[float],
    fitted_intercept: float,
    question: PredictionRequest,
    exactly: float | None = None,
) -> Prediction:
    typed, decimals, target = question.weights or {}, question.decimals, model.target or "y"
    weights = tuple(typed.get(term.name, each) for term, each in zip(terms, fitted_weights, strict=True))
    own = question.weights is not None and question.intercept is not None
    intercept = (question.intercept if own else fitted_intercept) if model.intercept else None
    by_name = {each.name: each for each in inputs}
    working = substitution(
        intercept,
        weights,
        [_term_value(term, by_name[term.feature].value) for term in terms],
        names=[term.name for term in terms],
        symbols=question.symbols,
        decimals=decimals,
        prediction=exactly,
    )
    readings = tuple(
        _reading(term, weight, by_name[term.feature], model, decimals)
        for term, weight in zip(terms, weights, strict=True)
    )
    at_zero = ""
    if intercept is not None:
        where = f"{inputs[0].name} is" if len(terms) == 1 and terms[0].level is None else "every term is"
        at_zero = f"The intercept, {_size(intercept, decimals)}, is the prediction when {where} 0."
    place = f"At {inputs[0].name} = {inputs[0].text()}" if len(inputs) == 1 else "At these values"
    answer = f"{place}, the predicted {target} is {working.text}."
    first, multiply, add = working.steps
    if len(inputs) == 1 and len(terms) == 1:
        first, multiply = (
            replace(first, sentence=at_zero or first.sentence),
            replace(multiply, sentence=readings[0]),
        )
    else:
        first = replace(first, sentence=f"In order, the terms are {listed([term.name for term in terms])}.")
    steps = (first, multiply, replace(add, sentence=answer) if len(inputs) == 1 else add)
    return Prediction(
        inputs=inputs,
        terms=terms,
        weights=weights,
        intercept=intercept,
        working=working,
        steps=steps,
        readings=readings,
        intercept_reading=at_zero,
        answer=answer,
    )


def _term_value(term: Term, value: Value) -> float:
    if isinstance(value, str):
        return float(value == term.level)
    if value and math.log10(abs(value)) * term.power > 140:
        raise DataError(f"The value of “{term.feature}” is too large to work with. Type a smaller one.")
    return float(value) ** term.power


def _size(value: float, decimals: int | None) -> str:
    return as_text(value, answer_places(value, decimals))


def _reading(term: Term, weight: float, given: Input, model: Model, decimals: int | None) -> str:
    subject = f"The predicted {model.target or 'y'}" if len(model.features) == 1 else "It"
    if term.level is not None:
        against = "" if term.baseline is None else f" instead of {term.baseline}"
        cause = f"{term.feature} is {term.level}{against}"
    elif model.degree > 1:
        together = f"The powers of {term.feature} move together, so their weights cannot be read one by one."
        return together if term.power == 1 else ""
    else:
        cause = f"{term.feature} is a day later" if given.kind == "date" else f"{term.feature} goes up by 1"
    change = f"{'rises' if weight > 0 else 'falls'} by {_size(abs(weight), decimals)}"
    return f"{subject} {change if weight else 'stays the same'} when {cause}."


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
    if not basis.settles(working)[0]:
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
        why = why_no_intervals(fit, level)
        return replace(found, answer=f"{found.answer} There are no intervals. {why}")
    answer = f"{found.answer} {steps[-1].sentence}"
    return replace(found, steps=(*found.steps, *steps), answer=answer, around=around)
