"""The same model fitted to many samples: how far its weights move, and where p comes from."""

import math
from dataclasses import dataclass, replace
from typing import assert_never

import numpy as np

from engine.arguments import checked_seed
from engine.arrays import Floats
from engine.assessment.inference import infer
from engine.assessment.sampling.bias_variance import BiasVariance, by_alpha, by_degree, has_true_curve
from engine.assessment.sampling.new_targets import true_targets
from engine.assessment.sampling.refits import check_unique
from engine.document.document import Document
from engine.document.settings.inference import SamplePicture
from engine.errors import DataError
from engine.fitting.fit import Fit
from engine.numbers import count_of, format_number, significant
from engine.progress import stage
from engine.tabs.inference.chosen import ChosenTerm
from engine.tabs.inference.sample_pictures import (
    Catches,
    Fan,
    Pile,
    WeightPair,
    catches_of,
    fan_of,
    pair_of,
    pile_of,
)
from engine.tabs.inference.samples import Samples, Source, samples_of
from engine.tabs.inference.statistics import p_text
from engine.tabs.least_squares.metrics import confidence_level
from engine.tabs.least_squares.simple import model_caveat, plain_caveat
from engine.tabs.regularization.alpha_range import alpha_range_of
from engine.working.notation import Notation

SAMPLES, FEWER_SAMPLES = 1000, 100
_LARGE, _MANY_ROWS = 20_000_000, 100_000  # rows × parameters², and rows, past which there are fewer samples
_PICTURES: dict[SamplePicture, str] = {
    "histogram": "the histogram",
    "intervals": "the intervals",
    "pair": "two weights",
    "bias": "bias and variance",
}
_OPENINGS: dict[Source, str] = {
    "truth": "Each sample keeps these x, and adds new noise to the truth. Draw one, and fit it again.",
    "bootstrap": "The bootstrap lets the table stand in for the world: each sample is {n} drawn from it, "
    "some twice and some not at all. Draw one.",
    "shuffle": "Shuffling {what} among the rows breaks any link with {term}. "
    "What slope does chance give? Draw one.",
}


@dataclass(frozen=True, eq=False, kw_only=True)
class Tradeoff:
    """Bias² and variance against the degree, or against log₁₀ α. `present` is the model's own place."""

    axis: str
    at: Floats
    found: BiasVariance
    total: Floats
    top: float  # of what is worth showing: the variance of a high degree would flatten the rest
    present: float
    sentence: str


@dataclass(frozen=True, eq=False, kw_only=True)
class SamplingPage:
    """What the Sampling view shows. A step is the number of samples drawn so far, out of `count`.

    `values` is the chosen weight in each sample, and `own` in the table. `t_test` is the p to set beside a
    shuffle's. `pictures` are those that apply, and `shown` is the one in `picture`.
    """

    term: ChosenTerm
    source: Source
    count: int
    values: Floats
    own: float
    spread: float
    penalty: str
    t_test: float
    fan: Fan
    pictures: dict[SamplePicture, str]
    picture: SamplePicture
    shown: Pile | Catches | WeightPair | Tradeoff
    alpha_span: tuple[float, float] | None
    opening: str
    caveat: str

    @property
    def noun(self) -> str:
        return "shuffle" if self.source == "shuffle" else "sample"

    def sentence(self, drawn: int) -> str:
        shown, noun = self.shown, self.term.noun
        if isinstance(shown, Tradeoff):
            return shown.sentence
        if not drawn:
            return self.opening
        if isinstance(shown, Catches):
            caught = shown.count(drawn)
            truth = (
                f"the true {noun}" if self.source == "truth" else f"the table's {noun}, which plays the truth"
            )
            share = f": {format_number(100 * caught / drawn, 1)}%. The formula promises {shown.level}"
            return f"{caught:,} of {count_of(drawn, 'interval')} caught {truth}{share * (drawn >= 10)}."
        if isinstance(shown, Pile) and self.source == "shuffle" and drawn >= 10:
            far = shown.as_far(drawn)
            p = f"about {format_number(far / drawn, 3)}" if far else f"below about 1 in {drawn:,}"
            formula = "" if math.isnan(self.t_test) else f" The t test gives {p_text(self.t_test)}."
            count = f"{far:,} of {drawn:,} shuffles gave a {noun} as far from 0 as the table's"
            return f"{count}, so p is {p}.{formula}"
        if drawn < 10:
            latest, own = format_number(self.values[drawn - 1]), format_number(self.own)
            return (
                f"{self.noun.capitalize()} {drawn} gives the {noun} {latest}. The table itself gives {own}."
            )
        return self._about_pair(shown, drawn) if isinstance(shown, WeightPair) else self._about_pile(drawn)

    def _about_pile(self, drawn: int) -> str:
        sd = format_number(float(self.values[:drawn].std(ddof=1)))
        text = f"Over {drawn:,} samples, the {self.term.noun} has standard deviation {sd}."
        if math.isnan(self.spread):
            return text
        formula = format_number(self.spread)
        if self.penalty:
            return f"{text} With no penalty, the formula gives {formula}."
        return f"{text} That estimates its standard error. The formula gives {formula}."

    @staticmethod
    def _about_pair(pair: WeightPair, drawn: int) -> str:
        plain, spreads = pair.plain[:drawn], pair.plain[:drawn].std(axis=0, ddof=1)
        if pair.shrunk is not None:
            shrunk = pair.shrunk[:drawn, 0]
            before, after, bias = map(
                format_number, map(float, (spreads[0], shrunk.std(ddof=1), np.mean(shrunk - plain[:, 0])))
            )
            return (
                f"The weight of {pair.names[0]} has SD {before} by least squares, and {after} with "
                f"{pair.penalty}. The price is bias: its mean moves by {bias}."
            )
        if not (spreads > 1e-12 * np.abs(plain).max(axis=0)).all():
            return "With no noise, every sample gives the same weights."
        r = float(np.asarray(np.corrcoef(plain.T))[0, 1])
        swing = f"The terms have correlation {format_number(pair.correlation, 2)}, "
        swing += f"and their weights {format_number(r, 2)}"
        if abs(r) < 0.5:
            return f"{swing}. Each weight moves mostly by itself."
        other = "fall" if r < 0 else "rise"
        return f"{swing}: when one weight rises, the other tends to {other}."


def sampling_page(document: Document, notation: Notation) -> SamplingPage:
    settings, term, plain = document.settings.inference, ChosenTerm.of(document), document.plain_fit()
    fit, problem, place = plain if settings.shuffle else document.fit(), plain.problem, term.place
    if fit.n <= len(fit.parameters):
        raise DataError(
            f"This view needs more rows than parameters, and the model has {len(fit.parameters):,} for "
            f"{count_of(fit.n, 'row')}. Add rows, or use fewer terms."
        )
    check_unique(plain)
    source: Source = (
        "shuffle" if settings.shuffle else "bootstrap" if true_targets(problem) is None else "truth"
    )
    count = FEWER_SAMPLES if fit.n > min(_MANY_ROWS, _LARGE / len(fit.parameters) ** 2) else SAMPLES
    seed, penalized = checked_seed(settings.seed), fit.model.penalized
    applies = {
        "histogram": True,
        "intervals": not (settings.shuffle or penalized),
        "pair": not settings.shuffle and len(term.names) > 1,
        "bias": not settings.shuffle and has_true_curve(problem),
    }
    picture = settings.picture if applies[settings.picture] else "histogram"
    with stage(0, 0.5 if penalized else 1):
        unshrunk = samples_of(plain if penalized else fit, source, place, count, seed)
    with stage(0.5, 1):
        samples = replace(samples_of(fit, source, place, count, seed), truth=unshrunk.truth)
    values, own = samples.refits.weights[:, place], float(fit.weights[place])
    name = f"{term.noun} of {term.name}"
    with_alpha = penalized or picture in ("pair", "bias")
    span = alpha_range_of(problem, document.model).span if with_alpha else None
    shown: Pile | Catches | WeightPair | Tradeoff
    match picture:
        case "histogram":
            mark = "truth" if source == "truth" else "table" + " by least squares" * penalized
            bell = "chance" if settings.shuffle else "formula" + ", no penalty" * penalized
            centre = float(samples.truth[place])
            shown = pile_of(
                name, values, centre, unshrunk.spread, bell, own if settings.shuffle else None, mark
            )
        case "intervals":
            level = confidence_level(document.settings.least_squares.confidence)
            shown = catches_of(name, fit, samples, place, level)
        case "pair":
            shown = pair_of(fit, unshrunk, samples if penalized else None, place)
        case "bias":
            shown = _tradeoff(fit, span if penalized else None, count, seed)
        case _:
            assert_never(picture)
    caveat = plain_caveat(problem, document.model) if settings.shuffle else model_caveat(fit)
    what = fit.model.target if len(term.names) == 1 else f"what is left of {fit.model.target}"
    return SamplingPage(
        term=term,
        source=source,
        count=count,
        values=values,
        own=own,
        spread=unshrunk.spread,
        penalty=(fit.model.penalty or "") * penalized,
        t_test=float(infer(plain).p_values[place + fit.model.intercept]),
        fan=fan_of(fit, plain, samples, place),
        pictures={key: title for key, title in _PICTURES.items() if applies[key]},
        picture=picture,
        shown=shown,
        alpha_span=span,
        opening=_OPENINGS[source].format(n=count_of(fit.n, "row"), what=what, term=term.name),
        caveat=f"{caveat} {_passed_over(samples)}".strip(),
    )


def _passed_over(samples: Samples) -> str:
    count = samples.refits.redrawn
    return f"{count_of(count, 'sample')} could not settle every weight, and had to be drawn again." * bool(
        count
    )


def _tradeoff(fit: Fit, span: tuple[float, float] | None, count: int, seed: int) -> Tradeoff:
    model = fit.model
    if span:
        found = by_alpha(fit.problem, replace(model, alpha=0.0), span, count, seed)
        axis, at, present = "α", np.log10(found.settings), math.log10(model.alpha)
    else:
        found = by_degree(fit.problem, count, seed)
        axis, at, present = "degree", found.settings, float(model.degree)
    total = found.bias_squared + found.variance
    best = format_number(significant(float(found.settings[total.argmin()]), 2))
    sentence = (
        f"Bias is how far the mean of {count:,} fits is from the truth. Variance is how far they are from "
        f"each other. Their sum is least at {axis} {'≈ ' * bool(span)}{best}."
    )
    top = min(float(total.max()), max(1.3 * float(found.bias_squared.max()), 4 * float(total.min())))
    return Tradeoff(axis=axis, at=at, found=found, total=total, top=top, present=present, sentence=sentence)
