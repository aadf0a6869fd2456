"""Printable variants with an answer key."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from engine.document.settings.givens import KIND_TITLES, Kind
from engine.document.settings.practice import PracticeSettings
from engine.tabs.practice.variants import LAST_SEED
from engine.tabs.practice.worksheets import MOST_SHEETS, WorksheetsPage, worksheets, worksheets_page
from gui.export.pages import save_pages
from gui.tabs.practice.page_preview import PagePreview
from gui.tabs.view import View
from gui.widgets.controls import Control, NumberField, Toggle
from gui.widgets.dialogs import ask_where_to_save
from gui.widgets.flow import Flow
from gui.widgets.text import Button


def _has(kind: Kind, settings: PracticeSettings) -> bool:
    return kind in settings.worksheets.kinds


def _including(kind: Kind, settings: PracticeSettings, wanted: bool) -> PracticeSettings:
    kinds = tuple(each for each in KIND_TITLES if (wanted if each == kind else _has(each, settings)))
    return _with("kinds", settings, kinds)


def _with(field: str, settings: PracticeSettings, value: Any) -> PracticeSettings:
    return replace(settings, worksheets=replace(settings.worksheets, **{field: value}))


class WorksheetsView(View[PracticeSettings, WorksheetsPage]):
    id = "worksheets"
    title = "Worksheets"
    compute = staticmethod(worksheets_page)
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
        self.paper = PagePreview()
        self.body.addWidget(self.paper)

    def _add(self, field: str, control: Control) -> None:
        self.bind(control, lambda settings: getattr(settings.worksheets, field), partial(_with, field))
        self.controls.add(control)

    def draw(self, result: WorksheetsPage) -> None:
        self.paper.show_pages(result.pages)
        self.save_button.setEnabled(bool(result.pages.blocks))
        self.say(result.sentence, "ink" if result.pages.blocks else "warning")

    def _save(self) -> None:
        # The dialog takes the focus, which hands in a number that was still being typed.
        if path := ask_where_to_save(self, "Save the worksheets", "worksheets.pdf"):
            make = partial(worksheets, self.settings.worksheets, self.workspace.notation)
            save_pages(self.workspace, "Making the worksheets", make, path)
