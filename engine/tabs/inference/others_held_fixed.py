"""The added-variable plot, built in steps: what "with the others held fixed" means."""

import math
from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats, Ints
from engine.assessment.added_variable import added_variable
from engine.document.document import Document
from engine.fitting.fit import Fit
from engine.numbers import count_of, format_number, listed
from engine.tabs.fit_picture import curve_grid
from engine.tabs.inference.chosen import ChosenTerm
from engine.tabs.inference.meanings import where_it_holds
from engine.tabs.least_squares.simple import plain_caveat
from engine.working.arithmetic import equation, number, quotient
from engine.working.digits import answer_places
from engine.working.notation import Notation, symbols
from engine.working.steps import Step

Ends = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Stage:
    """The points at one step, and the ranges that must be in view."""

    x: Floats
    y: Floats
    across: Ends
    up: Ends


@dataclass(frozen=True, eq=False, kw_only=True)
class OthersHeldFixedPage:
    """What the Others held fixed view shows: a stage, a pair of axis names and a title for each step.

    `alone` is the first stage's line, and `line` the last's. There `alone_again` has the first slope.
    """

    term: ChosenTerm
    row_numbers: Ints
    x_is_date: bool
    stages: tuple[Stage, ...]
    axes: tuple[tuple[str, str], ...]
    steps: tuple[Step, ...]
    alone: tuple[Floats, Floats]
    alone_again: tuple[Floats, Floats]
    line: tuple[Floats, Floats]
    alone_name: str
    line_name: str
    caveat: str

    def stage_at(self, position: float) -> Stage:
        """Between two steps, each point is on its way from one place to the next."""
        before, after, share = (
            self.stages[math.floor(position)],
            self.stages[math.ceil(position)],
            position % 1,
        )
        if not share:
            return before

        def mixed(start: Floats | Ends, end: Floats | Ends) -> Floats:
            return np.asarray((1 - share) * np.asarray(start) + share * np.asarray(end))

        (left, right), (bottom, top) = mixed(before.across, after.across), mixed(before.up, after.up)
        return Stage(mixed(before.x, after.x), mixed(before.y, after.y), (left, right), (bottom, top))


def others_held_fixed_page(document: Document, notation: Notation) -> OthersHeldFixedPage:
    fit, term = document.plain_fit(), ChosenTerm.of(document)
    problem, target, left = fit.problem, fit.model.target, added_variable(fit, term.place)
    x, y = np.ones(fit.n), problem.y
    for part in (own := problem.terms.all[term.place]).parts:
        values, levels = problem.values(part.feature), problem.table.column(part.feature).levels
        x = x * (values**part.power if part.level is None else values == levels.index(part.level))
    weights = np.ones(fit.n) if problem.row_weights is None else problem.row_weights
    mean_x, mean_y = (float(np.average(each, weights=weights)) * fit.model.intercept for each in (x, y))
    products, squares = (float(weights * (x - mean_x) @ each) for each in (y - mean_y, x - mean_x))
    slope, weight = products / squares, float(fit.weights[term.place])
    # The scale stays while the points move, so that what is taken out can be seen to go.
    across, up = _ends(x - mean_x, left.x_left), _ends(y - mean_y, left.y_left)
    stages = (
        Stage(x, y, _ends(x), _ends(y)),
        Stage(x, left.y_left, _ends(x), up),
        Stage(left.x_left, left.y_left, across, up),
        Stage(left.x_left, left.y_left, _ends(left.x_left), _ends(left.y_left)),
    )
    x_left, y_left = f"x̃: what is left of {term.name}", f"ỹ: what is left of {target}"
    first, last = curve_grid(x, 2), curve_grid(left.x_left, 2)
    decimals = document.settings.least_squares.decimals
    return OthersHeldFixedPage(
        term=term,
        row_numbers=problem.row_numbers,
        x_is_date=own.plain and problem.table.column(own.feature).kind == "date",
        stages=stages,
        axes=((term.name, target), (term.name, y_left), (x_left, y_left), (x_left, y_left)),
        steps=_steps(fit, term, products, squares, notation, decimals),
        alone=(first, mean_y + slope * (first - mean_x)),
        alone_again=(last, slope * last),
        line=(last, weight * last),
        alone_name=f"slope alone, {format_number(slope, decimals)}",
        line_name=f"weight, {format_number(weight, decimals)}",
        caveat=plain_caveat(problem, document.model),
    )


def _ends(*values: Floats) -> Ends:
    return min(float(each.min()) for each in values), max(float(each.max()) for each in values)


def _others(fit: Fit, place: int) -> str:
    """A text feature goes by its own name, unless one of its levels is the term in question."""
    terms = fit.problem.terms.all
    whole = [
        each.level is not None and not each.times and each.feature != terms[place].feature for each in terms
    ]
    names = dict.fromkeys(
        each.feature if named else each.name for each, named in zip(terms, whole, strict=True)
    )
    others = [name for name in names if name != terms[place].name]
    return listed(others) if len(others) <= 3 else f"the {count_of(len(terms) - 1, 'other term')}"


def _steps(
    fit: Fit, term: ChosenTerm, products: float, squares: float, notation: Notation, decimals: int | None
) -> tuple[Step, ...]:
    def ratio(top: float, bottom: float, result: float) -> str:
        above, below, answer = (number(each, answer_places(each, decimals)) for each in (top, bottom, result))
        return equation(quotient(above, below), answer)

    name, target, others = term.name, fit.model.target, _others(fit, term.place)
    left, weight = added_variable(fit, term.place), float(fit.weights[term.place])
    symbol, share = symbols(notation).weight(term.place, len(term.names)), 100 * left.squares / squares
    x, y = (r"(x - \bar{x})", r"(y - \bar{y})") if fit.model.intercept else ("x", "y")
    weighted = " Each row counts by its row weight." * fit.model.weighted
    where = where_it_holds(fit, fit.problem.terms.all[term.place])
    meaning = f"It holds only where {where}." if where else "That is what “with the others held fixed” means."
    if others:
        sentences = (
            f"{target} against {name} alone. This slope takes no account of {others}.{weighted}",
            f"Predict {target} from {others}, and keep only the residuals. Each point moves up or down.",
            f"Do the same to {name}. Each point moves sideways, and {format_number(share, 1)}% of the "
            f"variation in {name} is left.",
            f"The slope of what is left is exactly the weight of {name} in the full model. {meaning}",
        )
    else:
        gone = "only the mean" if fit.model.intercept else "nothing"
        sentences = (
            f"{target} against {name}. The model has no other feature: add one to see the slope change.",
            f"With no other feature, there is {gone} to take out of {target}.",
            f"And there is {gone} to take out of {name}.",
            f"With no other feature, the weight of {name} is its slope alone. Add one to see them differ.",
        )
    lines = (
        (
            "alone",
            "The slope alone",
            rf"\frac{{\sum {x}{y}}}{{\sum {x}^2}}",
            ratio(products, squares, products / squares),
        ),
        ("y", "Take the others out of y", r"\tilde{y} = y - \hat{y}_{\mathrm{others}}", ""),
        ("x", "Take the others out of x", r"\tilde{x} = x - \hat{x}_{\mathrm{others}}", ""),
        (
            "weight",
            "The slope of what is left",
            rf"{symbol.tex} = \frac{{\sum \tilde{{x}} \tilde{{y}}}}{{\sum \tilde{{x}}^2}}",
            ratio(weight * left.squares, left.squares, weight),
        ),
    )
    return tuple(Step(*line, sentence) for line, sentence in zip(lines, sentences, strict=True))
