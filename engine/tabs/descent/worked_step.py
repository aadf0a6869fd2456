"""One step of descent, written out.

The keys are "predictions", "errors", "cost", "gradient_w", "gradient_b", "update_w", "update_b",
"new_predictions" and "new_cost". Steps that give one number for each row have no `value`.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import Floats
from engine.fitting.descent.cost import without_noise
from engine.working.arithmetic import (
    Expression,
    difference,
    equation,
    listing,
    number,
    paper_number,
    product,
    quotient,
    total,
)
from engine.working.notation import Symbol, Symbols, symbols
from engine.working.steps import Step

_WRITTEN_OUT = 4  # rows; a longer sum is given as its total
_LISTED = 7
_USUAL_LETTERS = symbols("wb")


@dataclass(frozen=True, eq=False, kw_only=True)
class ParameterUpdate:
    """What a step does to one parameter. `factor` names what it multiplies, and is None for the intercept."""

    key: str
    symbol: Symbol
    factor: Symbol | None
    factors: Floats
    old: float
    gradient: float
    new: float


@dataclass(frozen=True, eq=False, kw_only=True)
class StepNumbers:
    """The numbers in one step of descent.

    The gradients come from `batch_size` of the `n` rows. The arrays may hold only the first of those.
    """

    n: int
    batch_size: int
    learning_rate: float
    predictions: Floats
    errors: Floats
    cost: float
    moves: tuple[ParameterUpdate, ...]
    new_predictions: Floats
    new_errors: Floats
    new_cost: float
    row_weights: Floats | None = None
    letters: Symbols = _USUAL_LETTERS


def predictions_and_errors(design: Floats, y: Floats, point: Floats) -> tuple[Floats, Floats]:
    sizes = np.abs(design) @ np.abs(point)
    predictions = without_noise(design @ point, sizes)
    return predictions, without_noise(predictions - y, sizes / 20)


def step_numbers(
    x: ArrayLike, y: ArrayLike, w: float, b: float, learning_rate: float, names: Symbols | None = None
) -> StepNumbers:
    """One batch step for the line ŷ = wx + b. Its `moves` are those of w and then b."""
    names = names or symbols("wb")
    targets = np.asarray(y, dtype=float)
    n, old = len(targets), np.array([w, b], dtype=float)
    design = np.column_stack([np.asarray(x, dtype=float), np.ones(n)])
    predictions, errors = predictions_and_errors(design, targets, old)
    gradient = without_noise(errors @ design, np.abs(errors) @ np.abs(design)) / n
    new = without_noise(old - learning_rate * gradient, np.abs(old))
    new_predictions, new_errors = predictions_and_errors(design, targets, new)
    letters = (("w", names.slope, Symbol("x", "x")), ("b", names.intercept, None))
    moves = tuple(
        ParameterUpdate(
            key=key,
            symbol=symbol,
            factor=factor,
            factors=design[:, i],
            old=float(old[i]),
            gradient=float(gradient[i]),
            new=float(new[i]),
        )
        for i, (key, symbol, factor) in enumerate(letters)
    )
    cost, new_cost = (float(each @ each) / (2 * n) for each in (errors, new_errors))
    return StepNumbers(
        n=n,
        batch_size=n,
        learning_rate=learning_rate,
        predictions=predictions,
        errors=errors,
        cost=cost,
        moves=moves,
        new_predictions=new_predictions,
        new_errors=new_errors,
        new_cost=new_cost,
    )


def worked_step(
    x: ArrayLike, y: ArrayLike, w: float, b: float, learning_rate: float, names: Symbols | None = None
) -> tuple[Step, ...]:
    names = names or symbols("wb")
    return write_step(step_numbers(x, y, w, b, learning_rate, names), names.line.tex)


def write_step(numbers: StepNumbers, model: str = r"\hat{y}", tex: bool = True) -> tuple[Step, ...]:
    """Without `tex`, each step's `substituted` is plain text."""

    def per_row(key: str, title: str, formula: str, values: Floats, sentence: str) -> Step:
        most = _LISTED if tex else _WRITTEN_OUT
        shown = listing([*map(paper_number, values[:most].tolist())], numbers.batch_size > most)
        return Step(key, title, formula, equation(shown, tex=tex), sentence)

    return (
        per_row(
            "predictions", "Predictions", model, numbers.predictions, "Predict each row with the old values."
        ),
        per_row(
            "errors", "Errors", r"\hat{y} - y", numbers.errors, "An error is the prediction minus the target."
        ),
        _cost(numbers, tex, new=False),
        *(_gradient(numbers, move, tex) for move in numbers.moves),
        *(_update(numbers, move, tex) for move in numbers.moves),
        per_row(
            "new_predictions",
            "New predictions",
            model.replace(r"\hat{y}", r"\hat{y}_{\text{new}}"),
            numbers.new_predictions,
            "Predict each row again, with the new values.",
        ),
        _cost(numbers, tex, new=True),
    )


def _parts(numbers: StepNumbers, products: Floats, added: float) -> Expression:
    if numbers.batch_size > _WRITTEN_OUT:
        return paper_number(added)
    weighted = products * (1 if numbers.row_weights is None else numbers.row_weights)
    return total([*map(paper_number, weighted.tolist())])


def _sum(numbers: StepNumbers) -> str:
    return r"\Sigma\," + ("" if numbers.row_weights is None else r" r\,")


def _cost(numbers: StepNumbers, tex: bool, new: bool) -> Step:
    errors, value = (numbers.new_errors, numbers.new_cost) if new else (numbers.errors, numbers.cost)
    sse = 2 * numbers.n * value
    parts = _parts(numbers, errors**2, sse) if numbers.batch_size == numbers.n else paper_number(sse)
    substituted = equation(quotient(parts, number(2 * numbers.n)), paper_number(value), tex=tex)
    formula = rf" = \frac{{1}}{{2{numbers.letters.count}}} {_sum(numbers)} (\hat{{y}} - y)^2"
    if not new:
        return Step("cost", "Cost", "J" + formula, substituted, "J is half the mean squared error.", value)
    change = "fell" if value < numbers.cost else "rose" if value > numbers.cost else "did not change"
    return Step(
        "new_cost", "New cost", r"J_{\text{new}}" + formula, substituted, f"The cost {change}.", value
    )


def _derivative(move: ParameterUpdate) -> str:
    return rf"\frac{{\partial J}}{{\partial {move.symbol.tex}}}"


def _gradient(numbers: StepNumbers, move: ParameterUpdate, tex: bool) -> Step:
    size, factor = numbers.batch_size, move.factor
    parts = _parts(numbers, numbers.errors * move.factors, size * move.gradient)
    count = numbers.letters.count if size == numbers.n else numbers.letters.batch_count
    return Step(
        f"gradient_{move.key}",
        f"Gradient for {move.symbol.text}",
        rf"{_derivative(move)} = \frac{{1}}{{{count}}} {_sum(numbers)} (\hat{{y}} - y)"
        + (rf"\, {factor.tex}" if factor else ""),
        equation(quotient(parts, number(size)), paper_number(move.gradient), tex=tex),
        f"Multiply each error by its {factor.text}, and average." if factor else "Average the errors.",
        move.gradient,
    )


def _update(numbers: StepNumbers, move: ParameterUpdate, tex: bool) -> Step:
    return Step(
        f"update_{move.key}",
        f"New {move.symbol.text}",
        rf"{move.symbol.tex} \leftarrow {move.symbol.tex} - {numbers.letters.rate.tex}\, {_derivative(move)}",
        update_text(move.old, numbers.learning_rate, move.gradient, move.new, tex),
        "Move against the gradient. Every gradient is worked out before any parameter moves.",
        move.new,
    )


def update_text(old: float, learning_rate: float, gradient: float, new: float, tex: bool) -> str:
    stride = product(paper_number(learning_rate), paper_number(gradient))
    return equation(difference(paper_number(old), stride), paper_number(new), tex=tex)
