"""The report's sections on the residuals and the assumptions, in the words of the screen."""

from collections.abc import Iterator

import numpy as np

from engine.assessment.advice import advice, remedy_text
from engine.assessment.checklist import checklist
from engine.assessment.verdicts import Verdict
from engine.export.report_figures import residual_figures
from engine.fitting.fit import Fit
from engine.tabs.residuals.influence import chosen_row, influence
from engine.tabs.residuals.inspection import inspect
from engine.working.blocks import Block, Paragraph, Tone
from engine.working.notation import Notation, symbols

_TONES: dict[Verdict, Tone] = {"none found": "good", "worth a look": "warning", "violated": "bad"}


def verdict_words(verdict: Verdict) -> str:
    """Without the screen's tick, "Independence: none found" would say the opposite of what is meant."""
    return "no problem found" if verdict == "none found" else verdict


def residual_section(fit: Fit, notation: Notation) -> Iterator[Block]:
    yield from residual_figures(fit)
    yield Paragraph(
        inspect(fit).sentence, lead="Diagnosis:" if advice(fit).kind == "none" else "See to this first:"
    )
    if fit.metrics.sse and not fit.model.penalized:
        row = chosen_row(influence(fit), np.arange(0), symbols(notation))
        yield Paragraph(row.sentence, lead="Influence:")


def assumption_section(fit: Fit) -> Iterator[Block]:
    said: set[str] = set()  # too few rows is one reason for several verdicts
    for check in checklist(fit):
        reading = "" if check.reading in said and check.verdict not in _TONES else check.reading
        said.add(check.reading)
        yield Paragraph(
            f"{reading} {remedy_text(fit, check)}".strip(),
            _TONES.get(check.verdict, "ink"),
            f"{check.title}: {verdict_words(check.verdict)}.",
        )
        yield Paragraph(check.test, "muted")
