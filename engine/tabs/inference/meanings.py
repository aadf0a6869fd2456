"""What each weight says, in words."""

from collections import Counter

from engine.derived import derived
from engine.fitting.fit import Fit
from engine.fitting.terms import Term
from engine.numbers import listed
from engine.tabs.least_squares.inputs import typical_inputs
from engine.tabs.least_squares.readings import readings, size_text


@derived()
def meanings(fit: Fit, decimals: int | None) -> tuple[str, ...]:
    """A sentence for each term. A column that enters the model just once is read in its own units."""
    terms, weights = fit.problem.terms, fit.weights.tolist()
    subject = f"Predicted {fit.model.target}"
    inputs = [each for each in typical_inputs(fit.problem) if each.name in terms.sources]
    in_own_units = readings(terms, weights, inputs, subject, False, decimals)
    entries = {(term.feature, term.power, term.times and term.times.feature): term for term in terms.all}
    uses = Counter(source for term in entries.values() for source in term.sources)
    found = []
    for term, weight, reading in zip(terms.all, weights, in_own_units, strict=True):
        once = reading and len(term.sources) == uses[term.sources[0]] == 1
        found.append(reading if once else _meaning(fit, term, _moves(weight, decimals)))
    return tuple(found)


def where_it_holds(fit: Fit, term: Term) -> str:
    """Such as "x is 0", for a feature that is also in a power or a product. Empty if it holds everywhere."""
    if term.times or term.power > 1:
        return ""
    products = [each.parts for each in fit.problem.terms.all if each.times]
    partners = [
        other for parts in products for one, other in (parts, parts[::-1]) if one.feature == term.feature
    ]
    places = [f"{term.feature} is 0"] * (term.level is None and fit.model.degree > 1)
    places += [f"{each.feature} is {0 if each.level is None else each.baseline}" for each in partners]
    return listed(list(dict.fromkeys(places))) if places else ""


def _moves(weight: float, decimals: int | None) -> str:
    size = size_text(abs(weight), decimals)
    return f"{'rises' if weight > 0 else 'falls'} by {size}" if weight else "stays the same"


def _change(term: Term) -> str:
    if term.level is None:
        return f"{term.feature} goes up by 1"
    return f"{term.feature} is {term.level}" + f" instead of {term.baseline}" * (term.baseline is not None)


def _meaning(fit: Fit, term: Term, moves: str) -> str:
    if term.times:
        first, second = sorted(term.parts, key=lambda part: part.level is not None)
        what = f"The slope of {first.name}" if first.level is None else f"The gap for {first.level}"
        return f"{what} {moves} when {_change(second)}."
    if term.power > 1:
        return f"{term.name} bends the curve. It cannot change alone, so read it with {term.feature}."
    where = where_it_holds(fit, term)
    if term.level is None and fit.model.degree > 1:
        return f"The weight of {term.feature} is the slope of its curve where {where}."
    return f"Predicted {fit.model.target} {moves} when {_change(term)}{f', where {where}' * bool(where)}."
