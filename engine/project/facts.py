"""The numbers in a lesson's notes, worked out from the document that is on the screen."""

import re
from collections.abc import Callable

import numpy as np

from engine.assessment.inference import infer
from engine.data.generators import true_weights
from engine.document.document import Document
from engine.errors import DataError
from engine.fitting.descent.plan import run_plan
from engine.fitting.descent.run import Descent
from engine.numbers import format_number
from engine.tabs.least_squares.your_line import YourLine, your_line_page
from engine.tabs.regularization.weights import zero_count
from engine.working.digits import tex_of

_SLOT = re.compile(r"\{(\w+)(?:\(([^{}]*)\))?(?::(\d))?\}")
_TEX_ARGUMENT = re.compile(r"(?:\\[a-zA-Z]+|[}^_])$")  # what stands before the braces in \text{slope}
_WAITING, _UNKNOWN = "…", "?"


def _descent(document: Document) -> Descent:
    settings, problem = document.settings.descent, document.problem()
    return run_plan(problem, settings.plan(problem), settings.start(problem))


def _my_line(document: Document) -> YourLine:
    return your_line_page(document, "handout").lines


def _falsely_kept(document: Document) -> int:
    """Of generated data: the features that have a weight in the fit, and none in truth."""
    if not document.table.recipe:
        raise DataError("These data were not generated.")
    return int(np.count_nonzero(document.fit().weights[true_weights(document.table.recipe) == 0]))


def _place_of(document: Document, term: str) -> int:
    """A term is given by its name, or by its number from 1."""
    names = document.fit().term_names
    return names.index(term) if term in names else range(1, len(names) + 1).index(int(term))


def _standard_error(document: Document, term: str) -> float | None:
    fit = document.fit()
    if fit.model.penalized:
        raise DataError("A penalty allows no standard errors.")
    return float(infer(fit).standard_errors[_place_of(document, term) + fit.model.intercept])


_FACTS: dict[str, Callable[..., float | None]] = {
    "slope": lambda document: document.fit().weights[0],
    "weight": lambda document, term: document.fit().weights[_place_of(document, term)],
    "standard_error": _standard_error,
    "largest_weight": lambda document: np.abs(document.fit().weights).max(),
    "zeros": lambda document: zero_count(document.fit()),
    "kept": lambda document: int(np.count_nonzero(document.fit().weights)),
    "falsely_kept": _falsely_kept,
    "intercept": lambda document: document.fit().intercept,
    "prediction": lambda document, x: document.fit().predict_at(np.array([x]))[0],
    "sse": lambda document: document.fit().metrics.sse,
    "mse": lambda document: document.fit().metrics.mse,
    "cost": lambda document: document.fit().metrics.cost,
    "r2": lambda document: document.fit().metrics.r2,
    "adjusted_r2": lambda document: document.fit().metrics.adjusted_r2,
    "rows": lambda document: document.fit().metrics.n,
    "degree": lambda document: document.model.degree,
    "alpha": lambda document: document.model.alpha,
    "my_sse": lambda document: _my_line(document).metrics.sse,
    "my_cost": lambda document: _my_line(document).metrics.cost,
    "my_rmse": lambda document: _my_line(document).metrics.rmse,
    "my_mae": lambda document: _my_line(document).metrics.mae,
    "my_error": lambda document, place: 0.0 - _my_line(document).residuals[int(place) - 1],
    "my_prediction": lambda document, x: _my_line(document).line.at(x),
    "my_mean_error": lambda document: _my_line(document).mean_error,
    "mae": lambda document: document.fit().metrics.mae,
    "rmse": lambda document: document.fit().metrics.rmse,
    "w_after": lambda document, steps: _descent(document).weights[int(steps), 0],
    "b_after": lambda document, steps: _descent(document).intercepts[int(steps)],
    "cost_after": lambda document, steps: _descent(document).costs[int(steps)],
    "rate_limit": lambda document: _descent(document).cost.limit,
}


_NAMES: dict[str, Callable[[Document], str]] = {
    "target": lambda document: document.model.target,
    "feature": lambda document: document.model.features[0],
}
_LEAST_ARGUMENT = {
    "my_error": 1,
    "my_prediction": -np.inf,
    "prediction": -np.inf,
    "w_after": 0,
    "b_after": 0,
    "cost_after": 0,
}
_OF_A_TERM = ("weight", "standard_error")
SLOTS = tuple(f"{{{name}{'(1)' * (name in (*_LEAST_ARGUMENT, *_OF_A_TERM))}}}" for name in (*_NAMES, *_FACTS))


def _value(document: Document, name: str, given: str | None) -> float | None:
    if name in _OF_A_TERM:
        return _FACTS[name](document, (given or "1").strip())
    arguments = [float(argument) for argument in given.split(",")] if given else []
    if name in _LEAST_ARGUMENT and arguments[0] < _LEAST_ARGUMENT[name]:
        raise LookupError(given)
    return _FACTS[name](document, *arguments)


def fill_in(text: str, document: Document | None, maths: bool = False) -> str:
    """Replace slots such as `{slope}`, `{rmse:2}` (two decimals), `{weight(age)}` and `{prediction(0.7):2}`.

    Other braces stay. A slot with no value on these data becomes "?". Names never enter `maths`.
    """

    def fact(slot: re.Match[str]) -> str:
        if slot[1] not in (*_FACTS, *(() if maths else _NAMES)) or (
            maths and _TEX_ARGUMENT.search(text[: slot.start()])
        ):
            return slot[0]
        if document is None:
            return _WAITING
        try:
            if slot[1] in _NAMES:
                return _NAMES[slot[1]](document)
            number = format_number(_value(document, slot[1], slot[2]), int(slot[3]) if slot[3] else None)
            return tex_of(number) if maths else number
        except (DataError, LookupError, TypeError, ValueError, OverflowError):  # its author is a user
            return _UNKNOWN

    return _SLOT.sub(fact, text)
