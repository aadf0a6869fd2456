"""What is left of y, and of one term, when all the other terms are taken out."""

from dataclasses import dataclass

import numpy as np

from engine.arrays import Floats
from engine.assessment.basis import basis_of
from engine.derived import derived
from engine.errors import DataError
from engine.fitting.fit import Fit


@dataclass(frozen=True, eq=False)
class AddedVariable:
    """The residuals of a term and of y on the other terms. The slope of one on the other is the weight.

    `squares` is the sum of the squares of `x_left`, each times its row weight.
    """

    x_left: Floats
    y_left: Floats
    squares: float


@derived(most=2)
def added_variable(fit: Fit, place: int) -> AddedVariable:
    """For a least squares fit. The weight is a sum of y's, whose multiples are in proportion to `x_left`."""
    basis = basis_of(fit.problem, fit.model.intercept)
    loadings = basis.loadings[place + basis.intercept]
    if np.isnan(loadings).any() or not loadings.any():
        few = fit.n < len(fit.parameters)
        why = "There are fewer rows than parameters. Use fewer terms." if few else fit.redundancy
        raise DataError(f"Nothing is left of “{fit.term_names[place]}” without the others. {why}")
    length, x_left = float(np.hypot.reduce(loadings, initial=0.0)), np.empty(fit.n)
    for part, block in fit.problem.blocks():
        x_left[part] = basis.coordinates(block[:, :-1]) @ (loadings / length) / length
    return AddedVariable(x_left, fit.residuals + fit.weights[place] * x_left, (1 / length) ** 2)


@derived()
def weights_alone(fit: Fit) -> Floats:
    """Each term's weight in a fit of its feature alone, on the same rows. NaN for an interaction."""
    problem, alone = fit.problem, np.full(len(fit.weights), np.nan)
    triangle = problem.factor.triangle if fit.model.intercept else problem.factor.about_origin()
    places: dict[str, list[int]] = {}
    for place, term in enumerate(problem.terms.all):
        if not term.times:
            places.setdefault(term.feature, []).append(place)
    for own in places.values():
        lengths = np.linalg.norm(triangle[:, own], axis=0)
        if lengths.all():
            weights, _, rank, _ = np.linalg.lstsq(triangle[:, own] / lengths, triangle[:, -1])
            weights = (
                np.where(np.abs(weights) > 1e-13 * np.linalg.norm(triangle[:, -1]), weights, 0) / lengths
            )
            if problem.terms.polynomial:
                weights = problem.terms.expansion[1][np.ix_(own, own)] @ weights
            alone[own] = weights if rank == len(own) else np.nan
    return alone
