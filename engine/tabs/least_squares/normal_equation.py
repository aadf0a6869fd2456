"""The normal equation, (XᵀX)⁻¹Xᵀy, matrix by matrix."""

import math
from dataclasses import dataclass
from fractions import Fraction
from operator import mul

import numpy as np

from engine.arrays import Floats
from engine.assessment.basis import basis_of
from engine.derived import derived
from engine.document.document import Document
from engine.fitting.fit import Fit
from engine.numbers import count_of, format_number, listed
from engine.tabs.fit_picture import FitPicture, line_picture
from engine.tabs.least_squares.matrices import bracketed, entry_places, kept, matrix_tex, present
from engine.tabs.least_squares.plane import Plane, plane_of
from engine.tabs.least_squares.simple import plain_caveat
from engine.working.arithmetic import number
from engine.working.digits import answer_places, enough_extra, rounded
from engine.working.notation import Notation, Symbols, symbols, tex_coloured
from engine.working.steps import Step

_MOST_ROWS, _MOST_COLUMNS = 7, 4
_WORST_CONDITION = 1e11  # inverting then keeps fewer than five digits


@dataclass(frozen=True, eq=False)
class NormalEquation:
    """The working of the normal equation.

    `inverse` is None where the textbook route fails, and `trouble` then says why.
    """

    steps: tuple[Step, ...]
    products: Floats
    moments: Floats
    inverse: Floats | None
    trouble: str


@derived()
def normal_equation(fit: Fit, symbols: Symbols, decimals: int | None) -> NormalEquation:
    problem, factor, ones = fit.problem, fit.problem.factor, fit.model.intercept
    # Any matrix with the same products of columns as [X y] will do, and this one has few rows.
    means = np.append(problem.raw_means(factor), factor.means[-1])
    centred = np.column_stack([problem.raw_terms(factor.triangle), factor.triangle[:, -1]])
    stand_in = np.vstack([math.sqrt(factor.mass) * means, centred])
    if ones:
        stand_in = np.column_stack([math.sqrt(factor.mass) * np.eye(len(stand_in), 1), stand_in])
    everything = _products(stand_in)
    products, moments = everything[:-1, :-1], everything[:-1, -1]
    inverse, trouble = _inverse(fit, products)

    size = len(products)
    across, down = kept(size, _MOST_COLUMNS), kept(size, _MOST_ROWS)
    square = np.ix_(present(across), present(across))
    middle, plain = (r"X^T W", "XᵀW") if problem.row_weights is not None else ("X^T", "Xᵀ")
    weighted = " W has the row weights on its diagonal." if problem.row_weights is not None else ""
    steps = [
        _design(fit, decimals),
        Step(
            "products",
            f"{plain}X",
            f"{middle} X =",
            matrix_tex(products[square], across, across, decimals),
            "Each entry multiplies two columns of X row by row, and adds up. "
            f"It is {size:,} × {size:,}.{weighted}",
        ),
        Step(
            "moments",
            f"{plain}y",
            f"{middle} y =",
            matrix_tex(moments[present(down)], down, [0], decimals),
            "Each entry multiplies one column of X by y row by row, and adds up.",
        ),
    ]
    inverted = f"({middle} X)^{{-1}}"
    if inverse is None:
        failure = r"\text{does not exist}" if fit.redundancy else r"\text{cannot be trusted}"
        steps.append(Step("inverse", "The inverse", inverted, failure, trouble))
    else:
        sentence = f"Multiplying by the inverse undoes {plain}X, as dividing does for a number."
        extra = _extra_decimals(fit, inverse, moments) if size <= _MOST_COLUMNS else 0
        shown = matrix_tex(inverse[square], across, across, decimals, extra=extra)
        steps.append(Step("inverse", "The inverse", f"{inverted} =", shown, sentence))
    steps.append(_solution(fit, symbols, decimals, None if inverse is None else f"= {inverted} {middle} y"))
    return NormalEquation(tuple(steps), products, moments, inverse, trouble)


def _extra_decimals(fit: Fit, inverse: Floats, moments: Floats) -> int:
    """So that the inverse as shown, times Xᵀy, gives each weight to about three digits."""

    def needed(row: list[float], weight: float) -> int:
        def redo(extra: int) -> Fraction:
            entries = (rounded(entry, entry_places(entry, None, extra)) for entry in row)
            return sum(map(mul, entries, map(Fraction, moments.tolist())), Fraction())

        return enough_extra(redo, weight, abs(weight) / 2000 or 1e-3)

    return max(map(needed, inverse.tolist(), fit.parameters.tolist()))


def _products(columns: Floats) -> Floats:
    """Each column times each other. What is zero but for rounding is zero."""
    products = columns.T @ columns
    norms = np.sqrt(products.diagonal())
    return np.where(np.abs(products) < 1e-14 * np.outer(norms, norms), 0.0, products)


def _inverse(fit: Fit, products: Floats) -> tuple[Floats | None, str]:
    if fit.redundancy:
        return None, f"XᵀX is singular. {fit.redundancy}"
    norms = np.sqrt(products.diagonal())
    # With every column at length 1, the condition number does not depend on the units.
    scaled = basis_of(fit.problem, fit.model.intercept).loadings * norms[:, None]
    with np.errstate(over="ignore"):
        size = float(np.sum(scaled**2))
    condition = min(size, 1e300) * float(np.linalg.norm(products / np.outer(norms, norms)))
    if condition <= _WORST_CONDITION:
        return _products(scaled.T) / np.outer(norms, norms), ""
    lost = round(math.log10(condition))
    digits = "all" if lost >= 16 else f"about {lost}"
    return None, (
        f"XᵀX is ill-conditioned: its columns are so nearly parallel that inverting it can lose {digits} "
        "of a computer's 16 digits."
    )


def _design(fit: Fit, decimals: int | None) -> Step:
    problem, ones = fit.problem, fit.model.intercept
    rows, columns = kept(fit.n, _MOST_ROWS), kept(len(fit.weights) + ones, _MOST_COLUMNS)
    among = np.array(present(rows))
    design = np.column_stack([np.ones((len(among), int(ones))), problem.design(among)])
    x = matrix_tex(design[:, present(columns)], rows, columns, decimals, data=True)
    y = matrix_tex(problem.y[among], rows, [0], decimals, data=True)
    names = listed(fit.term_names, 3)
    first = "a column of ones for the intercept, then" if ones else "no intercept, so no ones: only"
    sentence = f"X has {count_of(fit.n, 'row')}, with {first} {names}. y is {fit.model.target}."
    return Step("design", "The data as matrices", "", f"X = {x}\n\\quad y = {y}", sentence)


def _solution(fit: Fit, symbols: Symbols, decimals: int | None, formula: str | None) -> Step:
    ones, count = fit.model.intercept, len(fit.weights)
    values = fit.parameters.tolist()
    letters = [symbols.intercept.tex] * ones + [symbols.weight(index, count).tex for index in range(count)]
    shown = kept(len(values), _MOST_ROWS)
    names = bracketed([[r"\vdots" if i is None else letters[i]] for i in shown])
    numbers = bracketed(
        [
            [r"\vdots" if i is None else number(values[i], answer_places(values[i], decimals)).tex]
            for i in shown
        ]
    )
    if formula:
        sentence = "All the least-squares weights at once"
        sentence += "." if fit.model.weighted else f", with SSE {format_number(fit.metrics.sse)}."
    elif fit.redundancy:
        sentence = "Many sets of weights fit these rows equally well. This is one, found without an inverse."
    else:
        sentence = "These are the right weights, found by centring the columns and never forming the inverse."
    left = "\n".join(filter(None, [names, formula]))
    return Step("weights", "The weights", left, f"= {tex_coloured('fit', numbers)}", sentence)


@dataclass(frozen=True, eq=False)
class NormalEquationPage:
    """What the Normal equation view shows."""

    equation: NormalEquation
    picture: FitPicture | Plane
    caveat: str


def normal_equation_page(document: Document, notation: Notation) -> NormalEquationPage:
    fit = document.plain_fit()
    equation = normal_equation(fit, symbols(notation), document.settings.least_squares.decimals)
    plane = plane_of(fit)
    caveats = (plain_caveat(fit.problem, document.model), plane.note if plane else "")
    return NormalEquationPage(equation, plane or line_picture(fit), " ".join(filter(None, caveats)))
