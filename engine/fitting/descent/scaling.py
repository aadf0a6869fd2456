"""The terms on which descent arrives, when nobody has chosen them."""

import math

import numpy as np

from engine.derived import derived
from engine.fitting.descent.batch import BatchDescent
from engine.fitting.descent.cost import cost_of
from engine.fitting.descent.plan import PATIENT_STEPS, Plan, working_rate
from engine.fitting.problem import Problem

_CRAWLING = 2000  # steps; the handouts' worked examples need under 800
_DIGITS_LOST = 1e12  # a narrowness beyond which decorrelated weights cannot be told in the data's units


def _steps_needed(problem: Problem, plan: Plan) -> float:
    cost = cost_of(problem, plan.standardize, plan.decorrelate)
    needed = BatchDescent(cost, np.zeros(cost.size), working_rate(cost, problem.n), 0).steps_needed
    return math.inf if needed is None else needed


@derived()
def arriving_plan(problem: Problem) -> Plan:
    """Raw terms unless they crawl, then standardized ones, and decorrelated ones if even those crawl.

    It is judged from a start of zeros, so that moving the start or η never changes the terms.
    """
    raw, standardized = Plan(), Plan(standardize=True)
    if (raw_steps := _steps_needed(problem, raw)) <= _CRAWLING:
        return raw
    steps = _steps_needed(problem, standardized)
    if raw_steps <= min(2 * steps, PATIENT_STEPS):
        return raw
    if steps <= PATIENT_STEPS or cost_of(problem, True, False).narrowness > _DIGITS_LOST:
        return standardized
    return Plan(standardize=True, decorrelate=True)
