"""The report's sections on the residuals and the assumptions, in the words of the screen."""

from collections.abc import Iterator

import numpy as np

from engine.assessment.verdicts import Verdict
from engine.export.report_figures import residual_figures
from engine.fitting.fit import Fit
from engine.tabs.residuals.checklist import checklist
from engine.tabs.residuals.influence import chosen_row, influence
from engine.tabs.residuals.inspection import inspect
from engine.working.blocks import Block, Paragraph, Tone
from engine.working.notation import Notation, symbols

_TONES: dict[Verdict, Tone] = {"no sign of trouble": "good", "worth a look": "warning", "violated": "bad"}


def residual_section(fit: Fit, notation: Notation) -> Iterator[Block]:
    yield from residual_figures(fit)
    yield Paragraph(inspect(fit).sentence, lead="Against the prediction:")
    if fit.metrics.sse and not fit.model.penalized:
        row = chosen_row(influence(fit), np.arange(0), symbols(notation))
        yield Paragraph(row.sentence, lead="Influence:")


def assumption_section(fit: Fit) -> Iterator[Block]:
    said: set[str] = set()  # too few rows is one reason for several verdicts
    for check in checklist(fit):
        reading = "" if check.reading in said and check.verdict not in _TONES else check.reading
        said.add(check.reading)
        yield Paragraph(reading, _TONES.get(check.verdict, "ink"), f"{check.title}: {check.verdict}.")
        yield Paragraph(check.test, "muted")
