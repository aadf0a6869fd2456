"""The numbers that diagnose a fit, for scripts."""

from dataclasses import dataclass

import numpy as np

from engine.arguments import expect
from engine.arrays import Floats, Ints, frozen
from engine.assessment.advice import Advice, advice
from engine.assessment.checklist import checklist
from engine.assessment.collinearity import term_vif
from engine.assessment.errors import errors_of
from engine.assessment.inference import infer
from engine.assessment.statistics import breusch_pagan, durbin_watson
from engine.assessment.verdicts import Verdict
from engine.fitting.fit import Fit


@dataclass(frozen=True, eq=False, kw_only=True)
class Diagnosis:
    """The numbers by which a fit is judged.

    An undefined value is NaN in an array and None alone.
    `standard_errors` and `p_values` have the intercept first, and `vif` has one entry per term. The other
    arrays have one entry per training row. Under a penalty, whatever rests on least squares is undefined:
    standard errors, p-values, leverage, studentized residuals and Cook's distance.
    `verdicts` and `advice` are the checklist's, which tests the model without its penalty.
    """

    standard_errors: Floats
    p_values: Floats
    row_numbers: Ints
    residuals: Floats
    internally_studentized: Floats
    externally_studentized: Floats
    leverage: Floats
    cooks_distance: Floats
    vif: Floats
    durbin_watson: float | None
    breusch_pagan_p: float | None
    verdicts: dict[str, Verdict]
    advice: Advice


def diagnose(fit: Fit) -> Diagnosis:
    """Diagnose a fit on its training rows. Breusch–Pagan is in Koenker's form."""
    expect(fit, Fit)
    errors = errors_of(fit)
    inference = None if fit.model.penalized else infer(fit)
    undefined = frozen(np.full(len(fit.parameters), np.nan))
    unequal = breusch_pagan(errors)
    return Diagnosis(
        standard_errors=frozen(inference.standard_errors) if inference else undefined,
        p_values=frozen(inference.p_values) if inference else undefined,
        row_numbers=fit.problem.row_numbers,
        residuals=fit.residuals,
        internally_studentized=errors.internal,
        externally_studentized=errors.external,
        leverage=errors.leverage,
        cooks_distance=errors.cooks_distance,
        vif=frozen(term_vif(fit.problem)),
        durbin_watson=durbin_watson(errors),
        breusch_pagan_p=unequal.p if unequal else None,
        verdicts={check.assumption.replace(" ", "_"): check.verdict for check in checklist(fit)},
        advice=advice(fit),
    )
