"""Samples drawn one by one: their lines fan out, and their weights pile up."""

import math
from dataclasses import replace
from functools import partial
from typing import assert_never

from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from engine.arguments import LAST_SEED
from engine.document.document import Document
from engine.tabs.inference.sample_pictures import Catches, Pile, WeightPair
from engine.tabs.inference.sampling import SAMPLES, SamplingPage, Tradeoff, sampling_page
from gui.tabs.inference.base import MovingView
from gui.tabs.inference.sample_plots import CatchesPlot, FanPlot, PairPlot, PilePlot, TradeoffPlot
from gui.widgets.controls import Choice, NumberField, Toggle
from gui.widgets.slider import Slider
from gui.widgets.text import Button

_CLICKS = (0, 1, 2, 3, 10, 100, SAMPLES)  # the samples drawn after each press of the clicker


def _with_alpha(document: Document, alpha: float) -> Document:
    return document.with_model(penalty=document.model.penalty or "ridge", alpha=alpha)


class SamplingView(MovingView[SamplingPage]):
    id = "sampling"
    title = "Sampling"
    compute = staticmethod(sampling_page)
    example = "auto"

    def build(self) -> None:
        super().build()
        self.step_bar.wanted = False
        for count in (1, 10):
            self.controls.add(Button(f"Draw {count}", partial(self._draw_more, count), primary=count == 1))
        self.draw_all = self.controls.add(Button(f"Draw {SAMPLES:,}", partial(self._draw_more, SAMPLES)))
        self.controls.add(Button("Clear", self._clear, name="Clear the samples"))
        self.controls.add(self.bind_field(Toggle("Shuffle y"), "shuffle"), spare=True)
        self.picture = self.controls.add(Choice("Show"))
        self.let_set(self.picture, "picture")
        self.controls.add(self.term, spare=True)
        self.alpha = Slider("Ridge α", 0.01, 100, log=True, typed=(0, 1e100), digits=5, length=110)
        self.controls.add(
            self.bind_document(self.alpha, lambda now: now.model.alpha * now.model.penalized, _with_alpha)
        )
        self.controls.add_more(self.confidence_control())
        self.controls.add_more(
            self.bind_field(NumberField("Seed of the samples", 0, LAST_SEED, whole=True, digits=4), "seed")
        )
        self.fan, self.pile, self.catches = FanPlot(), PilePlot(), CatchesPlot()
        self.pair, self.tradeoff = PairPlot(), TradeoffPlot()
        self._pictures = QStackedWidget()
        for plot in (self.pile, self.catches, self.pair, self.tradeoff):
            self._pictures.addWidget(plot)
        for panel in (self.fan, self._pictures):
            panel.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            self.panels.addWidget(panel, 1)
        self.link(self.fan.rows)
        self._span: tuple[float, float] | None = None

    def _draw_more(self, count: int) -> None:
        if self.result is not None:
            if self.step == self.last_step:
                self._clear()
            self._draw_to(min(self.step + count, self.last_step))

    def _draw_to(self, step: int) -> None:
        self.glide_to(step, 0.9 * math.log10(max(step - self.step, 1)))

    def _clear(self) -> None:
        """The next samples are new ones."""
        self.go_to_step(0)
        self.change(
            "Draw new samples", replace(self.settings, seed=(self.settings.seed + 1) % (LAST_SEED + 1))
        )

    def advance(self, by: int) -> bool:
        stops = [stop for stop in _CLICKS[::by] if (stop - self.step) * by > 0 and stop <= self.last_step]
        if stops:
            self._draw_to(stops[0])
        return bool(stops)

    @property
    def seconds(self) -> float:
        return 8.0 if self.last_step else 0.0

    def between(self, start: float, end: int, share: float) -> float:
        """The first samples come slowly."""
        return float(start + (end - start + 1) ** share - 1) if start < end and share < 1 else end

    def caption(self, result: SamplingPage, position: float) -> str:
        return f"{result.noun.capitalize()}s: {math.ceil(position):,}"

    def draw(self, result: SamplingPage) -> None:
        self.show_term(result.term, result.caveat)
        self.step_count = result.count + 1
        self.draw_all.retitle(f"Draw {result.count:,}")
        self.picture.set_options(result.pictures)
        self.picture.show_value(result.picture)
        self.picture.setEnabled(len(result.pictures) > 1)
        self.alpha.setVisible(result.alpha_span is not None)
        self.alpha.rename(f"{(self.document.model.penalty or 'ridge').capitalize()} α")
        if result.alpha_span and result.alpha_span != self._span:
            self._span = result.alpha_span
            self.alpha.set_span(*result.alpha_span)

    def draw_step(self, result: SamplingPage, step: int) -> None:
        self.say(result.sentence(step))
        super().draw_step(result, step)

    def draw_motion(self, result: SamplingPage, position: float) -> None:
        drawn = math.ceil(position)
        self.fan.show_fan(result.fan, drawn, result.noun)
        match shown := result.shown:
            case Pile():
                self._pictures.setCurrentWidget(self.pile)
                self.pile.show_pile(shown, drawn, result.noun)
            case Catches():
                self._pictures.setCurrentWidget(self.catches)
                self.catches.show_catches(shown, drawn)
            case WeightPair():
                self._pictures.setCurrentWidget(self.pair)
                self.pair.show_pair(shown, drawn, "the truth" if result.source == "truth" else "the table")
            case Tradeoff():
                self._pictures.setCurrentWidget(self.tradeoff)
                self.tradeoff.show_tradeoff(shown)
            case _:
                assert_never(shown)
