"""The numbers in a lesson's notes, worked out from the scene's own document."""

import re
from collections.abc import Callable

import numpy as np

from engine.data.generators import true_weights
from engine.document.document import Document
from engine.fitting.descent.plan import run_plan
from engine.fitting.descent.run import Descent
from engine.numbers import format_number
from engine.tabs.regularization.weights import zero_count

_SLOT = re.compile(r"\{(\w+)(?:\(([^)]*)\))?(?::(\d))?\}")


def _descent(document: Document) -> Descent:
    settings, problem = document.settings.descent, document.problem()
    return run_plan(problem, settings.plan, settings.start(problem))


def _falsely_kept(document: Document) -> int:
    """Of generated data: the features that have a weight in the fit, and none in truth."""
    assert document.table.recipe
    return int(np.count_nonzero(document.fit().weights[true_weights(document.table.recipe) == 0]))


_FACTS: dict[str, Callable[..., float | None]] = {
    "slope": lambda document: document.fit().weights[0],
    "weight": lambda document, number: document.fit().weights[int(number) - 1],
    "largest_weight": lambda document: np.abs(document.fit().weights).max(),
    "zeros": lambda document: zero_count(document.fit()),
    "kept": lambda document: int(np.count_nonzero(document.fit().weights)),
    "falsely_kept": _falsely_kept,
    "intercept": lambda document: document.fit().intercept,
    "prediction": lambda document, x: document.fit().predict_at(np.array([x]))[0],
    "sse": lambda document: document.fit().metrics.sse,
    "mae": lambda document: document.fit().metrics.mae,
    "rmse": lambda document: document.fit().metrics.rmse,
    "w_after": lambda document, steps: _descent(document).weights[int(steps), 0],
    "b_after": lambda document, steps: _descent(document).intercepts[int(steps)],
    "cost_after": lambda document, steps: _descent(document).costs[int(steps)],
    "rate_limit": lambda document: _descent(document).cost.limit,
}


def fill_in(text: str, document: Document) -> str:
    """Replace slots such as `{slope}`, `{rmse:2}` (two decimals) and `{prediction(0.7):2}`."""

    def fact(slot: re.Match[str]) -> str:
        arguments = [float(argument) for argument in slot[2].split(",")] if slot[2] else []
        return format_number(_FACTS[slot[1]](document, *arguments), int(slot[3]) if slot[3] else None)

    return _SLOT.sub(fact, text)
