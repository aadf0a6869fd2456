"""Every weight with its interval and its meaning, and the working of one."""

from dataclasses import dataclass, replace

import numpy as np

from engine.arrays import Floats, Mask
from engine.assessment.added_variable import weights_alone
from engine.assessment.inference import Inference, infer
from engine.document.document import Document
from engine.fitting.fit import Fit
from engine.numbers import count_of, format_number
from engine.tabs.fit_picture import FitPicture
from engine.tabs.inference.chosen import ChosenTerm, slope_picture
from engine.tabs.inference.meanings import meanings, where_it_holds
from engine.tabs.inference.statistics import WeightStatistics, f_text, overall_test, statistics
from engine.tabs.inference.weight_steps import TCurve, steps_for, t_curve
from engine.tabs.least_squares.metrics import confidence_level
from engine.tabs.least_squares.simple import model_caveat
from engine.working.notation import Notation, symbols
from engine.working.steps import Step, WorkedColumn, WorkedTable


@dataclass(frozen=True, eq=False, kw_only=True)
class WeightIntervals:
    """Each term's weight, interval and weight alone, on one axis. What is undefined is NaN."""

    names: tuple[str, ...]
    axis: str
    level: str
    weights: Floats
    low: Floats
    high: Floats
    alone: Floats

    @property
    def holds_zero(self) -> Mask:
        return np.asarray((self.low <= 0) & (self.high >= 0))


@dataclass(frozen=True, eq=False, kw_only=True)
class WeightsPage:
    """What the Weights view shows.

    Its first step is the table. `alone` follows if there are several features, and then the `steps`.
    The table's lines for the terms start at `first_line`.
    """

    term: ChosenTerm
    statistics: WeightStatistics
    facts: str
    first_line: int
    own_line: WorkedTable
    intervals: WeightIntervals
    own_interval: WeightIntervals
    meanings: tuple[str, ...]
    sentence: str
    alone: WorkedTable | None
    alone_sentence: str
    steps: tuple[Step, ...]
    scatter: FitPicture | None
    curve: TCurve | None
    caveat: str


def weights_page(document: Document, notation: Notation) -> WeightsPage:
    fit, term, settings = document.fit(), ChosenTerm.of(document), document.settings.least_squares
    decimals, first = settings.decimals, int(fit.model.intercept)
    found = None if fit.model.penalized else infer(fit, confidence_level(settings.confidence))
    symbol = symbols(notation).weight(term.place, len(term.names))
    steps = steps_for(fit, found, term.place, symbol, decimals) if found else []
    shown, at = statistics(fit, settings.confidence, decimals), term.place + first
    several = len(fit.model.features) > 1
    alone = weights_alone(fit) if several else np.full(len(term.names), np.nan)
    beside = (
        WorkedColumn("term", term.names),
        WorkedColumn("alone", alone, decimals=decimals),
        WorkedColumn("with the others", fit.weights, decimals=decimals),
    )
    words = meanings(fit, decimals)
    reading = words[term.place] + " The other features are held fixed." * several
    trouble = fit.redundancy or (found.note if found else shown.sentence)
    return WeightsPage(
        term=term,
        statistics=shown,
        facts=f"{_facts(found, decimals)} {shown.text_tests}".strip() if found else "",
        first_line=first,
        own_line=WorkedTable(
            tuple(replace(each, cells=each.cells[at : at + 1]) for each in shown.table.columns)
        ),
        intervals=_intervals(fit, found, alone, slice(None)),
        own_interval=_intervals(fit, found, alone, slice(term.place, term.place + 1)),
        meanings=words,
        sentence=f"{reading} {_sureness(found, at)}" if found and steps else trouble or reading,
        alone=WorkedTable(beside) if several else None,
        alone_sentence=_alone_sentence(fit, term, alone, decimals),
        steps=tuple(steps),
        scatter=slope_picture(fit, term.place) if steps else None,
        curve=t_curve(float(found.t_values[at]), found.degrees_of_freedom) if found and steps else None,
        caveat=model_caveat(fit),
    )


def _intervals(fit: Fit, found: Inference | None, alone: Floats, terms: slice) -> WeightIntervals:
    """Weights in different units share an axis as the change for one standard deviation."""
    names, first = tuple(fit.term_names[terms]), int(fit.model.intercept)
    scales = fit.problem.scaled(True).scales[terms] if len(names) > 1 else np.ones(1)
    unknown = np.full(len(names), np.nan)
    return WeightIntervals(
        names=names,
        axis="weight × the SD of its term" if len(names) > 1 else "weight",
        level=f"{100 * found.level:g}% interval" if found else "",
        weights=fit.weights[terms] * scales,
        low=found.low[first:][terms] * scales if found else unknown,
        high=found.high[first:][terms] * scales if found else unknown,
        alone=alone[terms] * scales,
    )


def _facts(found: Inference, decimals: int | None) -> str:
    if found.residual_standard_error is None:
        return ""
    s, freedom = format_number(found.residual_standard_error, decimals), found.degrees_of_freedom
    text = f"Residual standard error {s}, on {count_of(freedom, 'degree')} of freedom."
    return f"{text} All the weights: {f_text(test, decimals)}." if (test := overall_test(found)) else text


def _sureness(found: Inference, at: int) -> str:
    if found.low[at] <= 0 <= found.high[at]:
        return "Its interval holds 0, so these data do not settle its sign."
    return f"Its whole interval is {'above' if found.low[at] > 0 else 'below'} 0."


def _alone_sentence(fit: Fit, term: ChosenTerm, alone: Floats, decimals: int | None) -> str:
    by_itself, among = float(alone[term.place]), float(fit.weights[term.place])
    if np.isnan(by_itself):
        return f"{term.name} has no slope alone. A weight alone comes from a fit of one feature by itself."
    feature = fit.problem.terms.all[term.place].feature
    opening = (
        f"Alone, {feature} has slope" if feature == term.name else f"With {feature} alone, {term.name} has"
    )
    first, second = format_number(by_itself, decimals), format_number(among, decimals)
    both = f"{opening} {first}. With the others it has {second}"
    if where := where_it_holds(fit, fit.problem.terms.all[term.place]):
        return f"{both}, but only where {where}. So the two answer different questions."
    flips = int(np.count_nonzero(alone * fit.weights < 0))
    signs = f" Weights that change sign: {flips:,} of {len(alone):,}." * bool(flips)
    return f"{both}. Alone, it also stands in for whatever moves with it.{signs}"
