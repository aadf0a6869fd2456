"""Hiding parts of a view for a scene. Views know nothing of it, so it works on every one of them."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from engine.document.document import Scene
from engine.project.words import SceneWords, gives_away
from gui.lessons.solo import Solo, panels_of
from gui.tabs.view import AnyView
from gui.theme import theme
from gui.widgets.busy import BusyBar
from gui.widgets.formula import FormulaLabel
from gui.widgets.plot.plot import Plot
from gui.widgets.text import Label
from gui.widgets.worked_table import WorkedTableView


@dataclass(frozen=True)
class Hiding:
    """What a scene does not show of its view."""

    footer: bool = False
    all_but: str = ""  # a panel's name
    verdicts: bool = False
    labels: bool = False
    legend: bool = False
    figures: frozenset[str] = frozenset()  # any text, formula or cell that has one of them

    @staticmethod
    def of(scene: Scene, words: SceneWords, asking: bool) -> "Hiding":
        return Hiding(
            footer=bool(scene.note or scene.question or scene.answer),
            all_but=scene.panel,
            verdicts=asking,
            labels=asking and "labels" not in scene.keep,
            legend=asking and "legend" not in scene.keep,
            figures=words.secret_figures if asking else frozenset(),
        )


class Mask(QObject):
    """What is hidden of the present view. Call `cover` each time that the view has drawn."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._view: AnyView | None = None
        self._hiding = Hiding()
        self.hidden: set[QWidget] = set()
        self._solo = Solo(self)
        self._solo.disturbed.connect(self._cover_again)
        self._lifting = False

    def cover(self, view: AnyView, hiding: Hiding) -> None:
        if self._lifting:
            return
        panel = panels_of(view, self.hidden).get(hiding.all_but) if hiding.all_but else None
        if (view, hiding, panel) != (self._view, self._hiding, self._solo.panel):
            self.lift()
            self._view, self._hiding = view, hiding
            if panel:
                self._solo.take(view, panel)
        if hiding == Hiding():
            return
        for widget in self._solo.others:
            self._hide(widget, keep_room=False)
        for widget in _footer_of(view) if hiding.footer else ():
            self._hide(widget, keep_room=not theme().presenter)  # or the buttons beside it would stretch
        self._solo.fill()
        if hiding.verdicts:
            for widget in self._tell_tales(view, hiding):
                self._hide(widget, keep_room=True)
            for plot in view.findChildren(Plot):
                plot.withhold(hiding.labels, hiding.legend)
            for table in view.findChildren(WorkedTableView):
                table.withhold(partial(gives_away, figures=hiding.figures))

    def _cover_again(self) -> None:
        if self._view and isValid(self._view):
            self.cover(self._view, self._hiding)

    @staticmethod
    def _tell_tales(view: AnyView, hiding: Hiding) -> list[QWidget]:
        """Coloured words are a verdict, or the key to some runs."""
        found: list[QWidget] = [
            label
            for label in view.findChildren(Label)
            if label.property("tone") not in ("ink", "muted") or gives_away(label.text(), hiding.figures)
        ]
        return found + [
            each for each in view.findChildren(FormulaLabel) if gives_away(each.tex, hiding.figures)
        ]

    def _hide(self, widget: QWidget, keep_room: bool) -> None:
        if not widget.isHidden():
            self.hidden.add(widget)
            _keep_room(widget, keep_room)
            widget.hide()

    def lift(self) -> None:
        view, hiding, hidden = self._view, self._hiding, self.hidden
        self._view, self._hiding, self.hidden = None, Hiding(), set()
        self._solo.release()
        if view is None or not isValid(view) or hiding == Hiding():
            return
        for widget in filter(isValid, hidden):
            _keep_room(widget, False)
            widget.show()
        for plot in view.findChildren(Plot):
            plot.withhold(False, False)
        for table in view.findChildren(WorkedTableView):
            table.withhold(None)
        view.step_bar.show_step(view.step, view.step_count)
        if hidden.difference(_footer_of(view)):
            self._lifting = True
            try:
                view.redraw()  # it may no longer want some of them
            finally:
                self._lifting = False


def _footer_of(view: AnyView) -> list[QWidget]:
    """Its buttons go only on a projector, and the progress of a calculation never."""
    items = (view.footer.itemAt(index) for index in range(view.footer.count()))
    widgets = [widget for item in items if item and (widget := item.widget())]
    not_progress = [each for each in widgets if not isinstance(each, BusyBar)]
    return not_progress if theme().presenter else [view.sentence]


def _keep_room(widget: QWidget, keep: bool) -> None:
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(keep)
    widget.setSizePolicy(policy)
