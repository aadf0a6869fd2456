"""What this tab's views share: a caveat above the panels, and the feature and decimals controls."""

from dataclasses import replace
from typing import TypeVar

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from engine.document.document import Document
from engine.document.settings.least_squares import LeastSquaresSettings
from engine.tabs.least_squares.simple import chosen_feature
from engine.working.digits import MOST_DECIMALS
from gui.tabs.view import View
from gui.theme import theme
from gui.widgets.controls import Choice, NumberField, Toggle
from gui.widgets.text import Label
from gui.widgets.working import Working

Result = TypeVar("Result")


class LeastSquaresView(View[LeastSquaresSettings, Result]):
    """The base of this tab's views. A subclass calls this `build` first, and adds to `panels`."""

    settings_type = LeastSquaresSettings
    feature: Choice | None = None

    def build(self) -> None:
        self.caveat = Label(tone="muted", wrap=True)
        self.caveat.hide()
        self.panels = QHBoxLayout()
        self.panels.setSpacing(12)
        self.column = QVBoxLayout()
        self.column.addWidget(self.caveat)
        self.column.addLayout(self.panels, 1)
        self.body.addLayout(self.column)

    @staticmethod
    def working_panel() -> Working:
        """No wider than its longest lines, so that a large window's room goes to the picture."""
        working = Working(sentences=False)
        working.setMaximumWidth(42 * theme().text_size)
        return working

    def feature_control(self) -> Choice:
        """It is in sight only while there is a choice to make."""
        self.feature = self.bind_document(
            Choice("Feature"),
            lambda d: chosen_feature(d.table, d.model, d.settings.least_squares.feature),
            lambda d, name: d.with_settings(replace(d.settings.least_squares, feature=name)),
        )
        return self.feature

    def test_scores_control(self) -> Toggle:
        """The one switch that shows them on every screen."""
        toggle = Toggle("Show the test scores")
        return self.bind_document(toggle, lambda d: d.shows_test_scores, Document.with_test_scores)

    def decimals_control(self) -> NumberField:
        field = NumberField("Decimals", 0, MOST_DECIMALS, whole=True, blank="auto", digits=4)
        return self.bind_field(field, "decimals")

    def confidence_control(self) -> NumberField:
        field = NumberField("Confidence %", 50, 99.99, digits=4)
        return self.bind_field(field, "confidence")

    def refresh(self) -> None:
        if self.feature and self.isVisible():
            names = self.document.table.numeric_among(self.document.model.features)
            self.feature.set_names(names)
            self.feature.setVisible(len(names) > 1)
        super().refresh()
