"""From a test's outcome to a verdict, which needs both evidence and a fault of some size."""

from typing import Literal

from engine.assessment.statistics import Outcome

Assumption = Literal["linearity", "independence", "normality", "equal variance", "multicollinearity"]
Verdict = Literal["none found", "worth a look", "violated", "not tested"]

ASSUMPTIONS: tuple[Assumption, ...] = (
    "linearity",
    "independence",
    "normality",
    "equal variance",
    "multicollinearity",
)
SEVERITY: dict[Verdict, int] = {"not tested": 0, "none found": 0, "worth a look": 1, "violated": 2}
FEWEST_SPARE_ROWS = 8  # beyond one for each parameter
FEW_ROWS = 30  # fewer can hide a mild fault, and cannot show how the spread changes
FEWEST_IN_ORDER = 15  # rows, for Durbin–Watson's p to be near the normal curve's
P_LIMITS = (0.05, 0.01)

# The effects from which an assumption is worth a look, and violated.
EFFECT_LIMITS: dict[Assumption, tuple[float, float]] = {
    "linearity": (0.15, 0.3),
    "independence": (0.15, 0.3),
    "normality": (0.02, 0.05),
    "equal variance": (0.2, 0.4),
    "multicollinearity": (5.0, 10.0),
}


def judge(assumption: Assumption, outcome: Outcome | None) -> Verdict:
    if outcome is None:
        return "not tested"
    mild, severe = EFFECT_LIMITS[assumption]
    if outcome.p < P_LIMITS[1] and outcome.effect >= severe:
        return "violated"
    return "worth a look" if outcome.p < P_LIMITS[0] and outcome.effect >= mild else "none found"


def is_clear(assumption: Assumption, outcome: Outcome | None) -> bool:
    """Whether there is a fault that chance seldom makes, even if it is mild."""
    return outcome is not None and outcome.p < P_LIMITS[1] and is_trouble(judge(assumption, outcome))


def is_trouble(verdict: Verdict) -> bool:
    return verdict in ("worth a look", "violated")
