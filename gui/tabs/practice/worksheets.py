"""Printable variants with an answer key."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from engine.export.worksheets import MOST_SHEETS, Preview, preview, worksheets
from engine.project.document import Document
from engine.project.settings.practice import PracticeSettings
from engine.teaching.notation import Notation
from engine.teaching.practice.givens import KIND_TITLES, Kind
from engine.teaching.practice.variants import LAST_SEED
from gui.dialogs import ask_where_to_save
from gui.export.pages import save_pages
from gui.tabs.practice.paper import Paper
from gui.view import View
from gui.widgets.controls import Control, NumberField, Toggle
from gui.widgets.flow import Flow
from gui.widgets.text import Button


def _has(kind: Kind, settings: PracticeSettings) -> bool:
    return kind in settings.worksheets.kinds


def _including(kind: Kind, settings: PracticeSettings, wanted: bool) -> PracticeSettings:
    kinds = tuple(each for each in KIND_TITLES if (wanted if each == kind else _has(each, settings)))
    return _with("kinds", settings, kinds)


def _with(field: str, settings: PracticeSettings, value: Any) -> PracticeSettings:
    return replace(settings, worksheets=replace(settings.worksheets, **{field: value}))


class Worksheets(View[PracticeSettings, Preview]):
    id = "worksheets"
    title = "Worksheets"
    settings_type = PracticeSettings

    def build(self) -> None:
        self._add("count", NumberField("Sheets", 1, MOST_SHEETS, whole=True, digits=3))
        self._add("seed", NumberField("First variant", 0, LAST_SEED - MOST_SHEETS, whole=True, digits=4))
        self._add("worked", Toggle("Worked solutions in the key"))
        self.save_button = self.controls.add(Button("Save as PDF…", self._save, primary=True))
        kinds = Flow(holder := QWidget())
        for kind, title in KIND_TITLES.items():
            kinds.addWidget(self.bind(Toggle(title), partial(_has, kind), partial(_including, kind)))
        self.controls.add_line(holder)
        self.paper = Paper()
        self.body.addWidget(self.paper)

    def _add(self, field: str, control: Control) -> None:
        self.bind(control, lambda settings: getattr(settings.worksheets, field), partial(_with, field))
        self.controls.add(control)

    @staticmethod
    def compute(document: Document, notation: Notation) -> Preview:
        return preview(document.settings.practice.worksheets, notation)

    def draw(self, result: Preview) -> None:
        self.paper.show_pages(result.pages)
        self.save_button.setEnabled(bool(result.pages.blocks))
        self.say(result.sentence, "ink" if result.pages.blocks else "warning")

    def _save(self) -> None:
        # The dialog takes the focus, which hands in a number that was still being typed.
        if path := ask_where_to_save(self, "Save the worksheets", "worksheets.pdf"):
            make = partial(worksheets, self.settings.worksheets, self.workspace.notation)
            save_pages(self.workspace, "Making the worksheets", make, path)
