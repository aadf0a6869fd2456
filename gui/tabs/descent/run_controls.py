"""The controls that describe a run. Every view of the tab shares them."""

from dataclasses import replace
from typing import Any

from engine.arguments import LAST_SEED
from engine.document.settings.descent import DescentSettings
from engine.fitting.descent.plan import METHOD_TITLES, MOST_STEPS
from engine.tabs.descent.drawn_run import DrawnRun
from engine.working.notation import symbols
from gui.tabs.descent.playing import PlayingView
from gui.widgets.controls import Choice, NumberField, Toggle
from gui.widgets.slider import Slider
from gui.widgets.text import Button, Label

SPEEDS = {0.25: "¼×", 0.5: "½×", 1.0: "1×", 2.0: "2×", 4.0: "4×"}


class RunControls:
    """The controls that describe a run. Made here, and placed by each view where it wants them."""

    def __init__(self, view: PlayingView[Any]) -> None:
        self._view = view
        self.worded = symbols(view.workspace.notation, "descent").worded
        self.rate = view.bind_field(
            Slider(
                self.worded("Learning rate η"), 1e-3, 4, log=True, typed=(1e-300, 1e100), digits=6, length=140
            ),
            "learning_rate",
        )
        self._limit = Label(tone="muted")
        row = self.rate.layout()
        assert row
        row.addWidget(self._limit)
        self.standardize = view.bind(Toggle("Standardize"), self._standardized, self._standardizing)
        self.steps = view.bind_field(NumberField("Steps", 0, MOST_STEPS, whole=True, blank="auto"), "steps")
        self.method = view.bind_field(Choice("Method", METHOD_TITLES), "method")
        self.batch_size = view.bind_field(
            NumberField("Batch size", 1, 1e7, whole=True, blank="auto", digits=4), "batch_size"
        )
        self.seed = view.bind_field(NumberField("Seed", 0, LAST_SEED, whole=True, digits=3), "seed")
        self.stretch = view.bind(
            Toggle("Stretch to fit"),
            lambda settings: bool(settings.stretch),
            lambda settings, on: replace(settings, stretch=on),
        )
        self.log_cost = view.bind_field(Toggle("Log scale for J"), "log_cost")
        self.speed = view.bind_field(Choice("Speed", SPEEDS), "speed")
        self.ahead = view.bind_field(Toggle("Show the path ahead"), "ahead")
        self.reset = Button(self.worded("Reset η and the start"), self._reset)

    def _standardized(self, settings: DescentSettings) -> bool:
        return (
            self._view.scaling.usually_standardized if settings.standardize is None else settings.standardize
        )

    def _standardizing(self, settings: DescentSettings, on: bool) -> DescentSettings:
        """Turning it back on returns to the terms on which descent arrives."""
        return replace(settings, standardize=None if on and self._view.scaling.usually_standardized else on)

    def fold_away(self) -> None:
        for control in (self.steps, self.method, self.batch_size, self.seed, self.speed):
            self._view.controls.add_more(control)

    def _reset(self) -> None:
        settings = replace(
            self._view.settings, learning_rate=None, rates=(), start_weights=(), start_intercept=0.0
        )
        self._view.change(self.reset.text(), settings)

    def show_rate(self, drawn_run: DrawnRun) -> None:
        if self._view.settings.learning_rate is None:
            self.rate.show_value(drawn_run.run.learning_rate)
        self.standardize.show_value(self._standardized(self._view.settings))
        self.rate.set_span(*drawn_run.rate_span, drawn_run.limit)
        self._limit.setText(drawn_run.limit_label)

    def show_run(self, drawn_run: DrawnRun) -> None:
        self.show_rate(drawn_run)
        settings = self._view.settings
        self.batch_size.setVisible(settings.method == "mini-batch")
        self.seed.setVisible(settings.method != "batch")
