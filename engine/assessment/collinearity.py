"""How far the features repeat each other."""

from dataclasses import replace

import numpy as np

from engine.arrays import Floats
from engine.assessment.basis import basis_of
from engine.derived import derived
from engine.fitting.factor import upper_triangle
from engine.fitting.least_squares import independence
from engine.fitting.problem import Problem


def term_vif(problem: Problem) -> Floats:
    """1 / (1 − R²) of each term on the others, always with a constant, whatever the model has.

    It is infinite for a term that can be worked out from the others, and NaN for one that never changes.
    """
    lengths = np.linalg.norm(problem.raw_terms(problem.factor.triangle), axis=0)
    vif: Floats = np.sum((basis_of(problem, True).loadings[1:] * lengths[:, None]) ** 2, axis=1)
    vif[np.isnan(vif)] = np.inf
    vif[lengths == 0] = np.nan
    return np.maximum(vif, 1.0)


def _owners(problem: Problem) -> list[str | None]:
    """The source that each term stands for. A product of sources that are all in the model has none."""
    terms = problem.terms.all
    alone = {term.sources[0] for term in terms if len(term.sources) == 1}
    owner_of: dict[frozenset[str], str] = {}
    owners: list[str | None] = []
    for term in terms:
        if len(term.sources) > 1 and (term.times or alone.issuperset(term.sources)):
            owners.append(None)
        else:
            shared = [source for source in term.sources if source in alone]
            owners.append(owner_of.setdefault(frozenset(term.sources), (*shared, term.feature)[0]))
    return owners


@derived()
def source_vif(problem: Problem) -> dict[str, float]:
    """One VIF for each source column. Its powers, indicators and products overlap with it by design.

    This is Fox and Monette's generalized VIF to the power 1 / (its number of terms): for one term, the VIF.
    """
    names = _owners(problem)
    place = {name: index for index, name in enumerate(dict.fromkeys(filter(None, names)))}
    owners = np.array([place[name] for name in names if name])
    found = basis_of(problem, True).independence
    if None in names:
        factor, judged = problem.factor, np.array([*(name is not None for name in names), True])
        part = replace(
            factor,
            means=factor.means[judged],
            triangle=upper_triangle(factor.triangle[:, judged]),
            blur=np.broadcast_to(factor.blur, judged.shape)[judged],
        )
        found = independence(part, True)
    kept_owners, square = owners[found.kept], found.triangle[:, :-1]
    inverse = np.linalg.inv(square)
    vif: Floats = np.full(len(place), np.nan)
    for owner in np.unique(kept_owners):
        own = kept_owners == owner
        sizes = [upper_triangle(block).diagonal() for block in (square[:, own], inverse[own].T)]
        vif[owner] = np.exp(2 * np.log(np.abs(sizes)).sum() / own.sum())
    borrowed = (found.recipes != 0) & (kept_owners[:, None] != owners[found.dropped])
    vif[kept_owners[borrowed.any(axis=1)]] = np.inf
    vif[owners[found.dropped][borrowed.any(axis=0)]] = np.inf
    return dict(zip(place, np.maximum(vif, 1.0).tolist(), strict=True))
