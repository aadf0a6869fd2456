"""The first thing to see to in a fit, with the remedies that were tried and helped."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from engine.assessment.checklist import Check, checklist, name_rows
from engine.assessment.driving_rows import NOTABLE_COOK
from engine.assessment.errors import errors_of
from engine.assessment.findings import findings
from engine.assessment.refitting import unpenalized
from engine.assessment.trials import Trial, trials
from engine.assessment.verdicts import FEW_ROWS, Assumption, is_clear, is_trouble
from engine.derived import derived
from engine.fitting.fit import Fit
from engine.numbers import format_number, listed

AdviceKind = Literal[
    "none", "target", "row", "curve", "interaction", "intercept", "spread", "order", "normality", "overlap"
]

_ORDER: tuple[Assumption, ...] = (
    "linearity",
    "equal variance",
    "independence",
    "normality",
    "multicollinearity",
)
_KINDS: dict[Assumption, AdviceKind] = {
    "equal variance": "spread",
    "independence": "order",
    "normality": "normality",
    "multicollinearity": "overlap",
}
_NO_REMEDY: dict[Assumption, str] = {
    "linearity": "No power or log was found that lessens it. A feature may be missing.",
    "independence": "",
    "normality": "With many rows, the weights' intervals still roughly hold.",
    "equal variance": "No further remedy was found that lessens it.",
    "multicollinearity": "To read the weights, leave out a feature that overlaps.",
}
_MOST_OF_THE_LEVERAGE, _NEARLY_ALL_THE_LEVERAGE = 0.7, 0.9


@dataclass(frozen=True)
class Advice:
    """The first thing to see to, with the `rows` (by number) and the `features` that it concerns.

    `assumption` is the one under which the checklist reports it.
    """

    kind: AdviceKind
    sentence: str
    rows: tuple[int, ...] = ()
    features: tuple[str, ...] = ()
    assumption: Assumption | None = None


@derived()
def advice(fit: Fit) -> Advice:
    found, checks = findings(fit), {check.assumption: check for check in checklist(fit)}
    if found.two_values:
        sentence = (
            f"“{fit.model.target}” takes only two values, and a line can predict beyond both. "
            "This needs another kind of model, such as logistic regression."
        )
        return Advice("target", sentence, assumption="normality")
    if found.rows:
        sentence = f"{checks['normality'].reading} {remedy_text(fit, checks['normality'])}"
        return Advice("row", sentence, tuple(found.rows.row_numbers.tolist()), assumption="normality")
    # A penalty is the remedy for overlap already.
    clear = [
        checks[name] for name in _ORDER[: -1 if fit.model.penalized else None] if _is_clear(checks[name])
    ]
    spread = checks["equal variance"]
    # A mild funnel is the first thing to see to if it is what spoils the bell.
    if found.normality.cause == "equal variance" and is_clear("normality", found.normality.outcome):
        clear = [check for check in (*clear, spread) if check.assumption != "normality"]
    if first := min(clear, key=_rank, default=None):
        missing = found.shape.strongest
        kind = missing.kind if first.assumption == "linearity" and missing else _KINDS[first.assumption]
        sentence = f"{first.reading} {remedy_text(fit, first)}".strip()
        return Advice(kind, sentence, features=first.features, assumption=first.assumption)
    if found.obstacle:
        return Advice("none", found.obstacle)
    return _far_features(found.tested) or Advice(
        "none", _all_quiet(fit, [checks[name] for name in _ORDER[:-1]])
    )


def _rank(check: Check) -> int:
    """What is violated comes first, but a mild fault in the shape gives way only to a violated spread."""
    if check.verdict == "violated":
        return 0 if check.assumption in _ORDER[:2] else 2
    return 1 if check.assumption == "linearity" else 3


def _is_clear(check: Check) -> bool:
    return check.verdict == "violated" or (
        is_trouble(check.verdict) and is_clear(check.assumption, check.outcome)
    )


def _all_quiet(fit: Fit, checks: list[Check]) -> str:
    hints = [check.assumption for check in checks if is_trouble(check.verdict)]
    notes = [f"Worth a look: {listed(hints)}."] if hints else []
    cook = np.fmax(errors_of(findings(fit).tested).cooks_distance, 0)
    if cook.max() >= NOTABLE_COOK:
        row, distance = fit.problem.row_numbers[cook.argmax()], format_number(float(cook.max()), 1)
        notes.append(f"Row {row} pulls the fit most (Cook's distance {distance}), so check it.")
    if notes:
        return " ".join(["No clear fault found.", *notes])
    sought = [
        name
        for name, check in zip(("bend", "funnel"), checks, strict=False)
        if check.verdict == "none found" and (name != "bend" or findings(fit).shape.bends)
    ]
    sentence = f"No {', '.join(sought)}{' or ' * bool(sought)}extreme row found."
    return sentence + f" Still, {fit.n} rows could hide a fault." * (fit.n < FEW_ROWS)


def _far_features(fit: Fit) -> Advice | None:
    """A row with such leverage has a small residual, right or wrong."""
    errors = errors_of(fit)
    unusual = max(_MOST_OF_THE_LEVERAGE, min(5 * errors.basis.size / fit.n, _NEARLY_ALL_THE_LEVERAGE))
    held = fit.problem.row_numbers[np.flatnonzero(errors.leverage > unusual)]
    if not len(held):
        return None
    if len(held) > 1:
        sentence = f"The fit must pass close to {name_rows(held)}, so their small residuals prove nothing."
    else:
        most = float(errors.leverage.max())
        sentence = f"Row {held[0]} has unusual features (leverage {format_number(most, 2)}): "
        sentence += f"the fit must pass {'through' if most == 1 else 'close to'} it, right or wrong."
    return Advice("row", sentence, tuple(held.tolist()))


def offered(fit: Fit, check: Check) -> tuple[Trial, ...]:
    """Nothing while a row or the target is in doubt, since any remedy would be fitted to that."""
    found = findings(fit)
    if not is_trouble(check.verdict) or found.rows or found.two_values:
        return ()
    useless = ("robust", "ridge") if fit.model.penalized else ()
    if useless and check.assumption == "multicollinearity":
        return ()
    return tuple(
        each for each in trials(unpenalized(fit), check.assumption) if each.remedy.kind not in useless
    )


def remedy_text(fit: Fit, check: Check) -> str:
    """What to do about one check. It is empty where nothing was found."""
    found = findings(fit)
    if not is_trouble(check.verdict) or (fit.model.penalized and check.assumption == "multicollinearity"):
        return ""
    if found.two_values:
        return "This needs another kind of model, such as logistic regression."
    if found.rows and check.assumption == "normality":
        them = "it" if len(found.rows.row_numbers) == 1 else "them"
        return f"Check {them} for a mistake before you exclude {them}."
    if found.rows:
        return f"Check {name_rows(found.rows.row_numbers)} first."
    if not (tried := offered(fit, check)):
        return _NO_REMEDY[check.assumption]
    best = tried[0]
    match best.remedy.kind:
        case "robust":
            return "Use robust errors, which allow for it."
        case "ridge":
            return "Use ridge: in a trial, it predicted held-back rows better."
        case _:
            return f"{best.remedy.title}: in a trial, that {'fixed' if best.cures else 'lessened'} it."
