"""What every view has: a strip of controls, a body, one sentence, and steps."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import attrgetter
from typing import Any, ClassVar, Generic, Protocol, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from engine.arrays import Ints
from engine.document.document import Document
from engine.document.examples import examples, open_example
from engine.document.settings.tabs import Settings
from engine.tabs.groups import row_style
from engine.working.notation import Notation
from gui.state.guard import guarded
from gui.state.worker import OWN_FAULT, Channel, Result
from gui.state.workspace import Workspace
from gui.theme import Role, theme
from gui.widgets.busy import BusyBar, BusyOverlay
from gui.widgets.control_strip import ControlStrip
from gui.widgets.controls import Control
from gui.widgets.messages import Notice, Sentence
from gui.widgets.plot.points import Rows
from gui.widgets.step_bar import StepBar

Bound = TypeVar("Bound", bound=Control)
_SHORT = 600  # pixels


class ShowsRows(Protocol):
    """Anything that marks the selected rows, and calls `on_pick` when the user selects some."""

    on_pick: Callable[[Ints], None]

    def show_selection(self, row_numbers: Ints) -> None: ...


def _with_field(field: str, settings: Any, value: Any) -> Any:
    return replace(settings, **{field: value})


class View(QWidget, Generic[Settings, Result]):
    """One screen of a tab.

    A subclass builds its widgets once, names its entry function as `compute`, and shows the answer in `draw`.
    Only the visible view computes. A `DataError` from `compute` replaces the body with its message, and a
    button that opens `example`.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    example: ClassVar[str] = "h-and-t"
    usual_step: ClassVar[int] = -1  # the last, which shows everything
    roomy_size: ClassVar[tuple[int, int] | None] = None  # from which one more panel fits
    settings_type: type[Settings]
    drawn = Signal()  # a result, a step or a notice is up; a lesson then hides what it keeps back

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.result: Result | None = None
        self.step_count = 0
        self._wanted_step = self.usual_step
        self._requested: Document | None = None
        self._room = (False, False)
        self._bindings: list[tuple[Control, Callable[[Document], Any]]] = []
        self._linked: list[ShowsRows] = []
        self._grouped: list[Rows] = []
        self._channel = Channel(workspace.worker, self)
        self._lay_out()
        self.build()
        self.controls.setVisible(self.controls.has_controls and not theme().presenter)
        workspace.document_changed.connect(self.refresh)
        workspace.selection_changed.connect(self._show_selection)

    def _lay_out(self) -> None:
        self.controls = ControlStrip()
        self._page = QWidget()
        self.body = QHBoxLayout(self._page)
        self.body.setContentsMargins(0, 0, 0, 0)
        self.body.setSpacing(12)
        self.notice = Notice()
        self._pages = QStackedWidget()
        self._pages.addWidget(self._page)
        self._pages.addWidget(self.notice)
        self.sentence = Sentence()
        self.step_bar = StepBar(self.go_to_step)
        busy = BusyBar("Working", self._channel, self._cancel)
        busy.shown.connect(BusyOverlay(self._pages).setVisible)
        self.footer = QHBoxLayout()
        self.footer.addWidget(self.sentence, 1)
        self.footer.addWidget(busy)
        self.footer.addWidget(self.step_bar)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(5)
        column.addWidget(self.controls)
        column.addWidget(self._pages, 1)
        column.addLayout(self.footer)

    # What a subclass fills in

    def build(self) -> None:
        """Add to `controls`, `body` and, rarely, `footer`."""
        raise NotImplementedError

    @staticmethod
    def compute(document: Document, notation: Notation) -> Result:
        """The view's entry function in `engine.tabs`. It runs off the window's thread."""
        raise NotImplementedError

    def draw(self, result: Result) -> None:
        """Show what does not depend on the step, and set `step_count` if there are steps."""
        raise NotImplementedError

    def draw_step(self, result: Result, step: int) -> None:
        """Called after `draw` and whenever the step changes."""

    def draw_selection(self, result: Result, row_numbers: Ints) -> None:
        """For more than the linked widgets show. Called after `draw_step` and when the selection changes."""

    @property
    def instead_of_fit(self) -> str:
        """What the model bar says where its equation would give the answer away, or contradict the view."""
        return ""

    @property
    def main_control(self) -> QWidget | None:
        """Where Tab goes first. None is the first of `controls`."""
        return None

    # What a subclass uses

    @property
    def document(self) -> Document:
        return self.workspace.document

    @property
    def settings(self) -> Settings:
        return self.document.settings.of(self.settings_type)

    @property
    def busy(self) -> bool:
        return self._channel.busy

    @property
    def roomy(self) -> bool:
        """The view is drawn again whenever this changes. Presenter mode is never roomy."""
        if self.roomy_size is None or theme().presenter:
            return False
        return self.width() >= self.roomy_size[0] and self.height() >= self.roomy_size[1]

    @property
    def short(self) -> bool:
        """Whether the window is as low as a scaled laptop's. The view is drawn again when this changes."""
        return self.window().height() < _SHORT

    def change(self, label: str, settings: Settings, *, dragging: bool = False) -> None:
        self.workspace.edit(label, self.document.with_settings(settings), dragging=dragging)

    def bind(
        self, control: Bound, read: Callable[[Settings], Any], write: Callable[[Settings, Any], Settings]
    ) -> Bound:
        """Tie a control to this tab's settings, with undo."""
        return self.bind_document(
            control,
            lambda document: read(document.settings.of(self.settings_type)),
            lambda document, value: document.with_settings(write(self.settings, value)),
        )

    def bind_field(self, control: Bound, field: str) -> Bound:
        """Tie a control to one field of this tab's settings."""
        return self.bind(control, attrgetter(field), partial(_with_field, field))

    def let_set(self, control: Control, field: str) -> None:
        """As `bind_field`, for a field that the engine may overrule. `draw` shows the value in force."""
        control.edits(
            self.workspace, lambda now, value: now.with_settings(_with_field(field, self.settings, value))
        )

    def bind_document(
        self, control: Bound, read: Callable[[Document], Any], write: Callable[[Document, Any], Document]
    ) -> Bound:
        """Tie a control to any part of the document, such as the model's α."""
        self._bindings.append((control, read))
        control.edits(self.workspace, write)
        return control

    def link(self, *widgets: ShowsRows) -> None:
        """Make these show, and set, the selection that all tabs share. Points also get their groups."""
        for widget in widgets:
            widget.on_pick = self.workspace.select
            self._linked.append(widget)
        self.link_groups(*(widget for widget in widgets if isinstance(widget, Rows)))

    def link_groups(self, *layers: Rows) -> None:
        """Give these points the colours and labels that all tabs share."""
        self._grouped += layers

    def say(self, text: str, tone: Role = "ink") -> None:
        self.sentence.say(text, tone)

    def open_example(self, name: str) -> None:
        self.workspace.run("Opening the example", partial(open_example, name), self.workspace.show_example)

    # Steps

    @property
    def step(self) -> int:
        last = max(self.step_count - 1, 0)
        return last if self._wanted_step < 0 else min(self._wanted_step, last)

    def go_to_step(self, step: int | None) -> None:
        """−1 is the last step, and None the usual one."""
        self._wanted_step = self.usual_step if step is None else step
        self._show_step()

    def advance(self, by: int) -> bool:
        """One press of the clicker, forward (1) or back (−1). False when there is no step that way."""
        if not 0 <= self.step + by < self.step_count:
            return False
        self.go_to_step(self.step + by)
        return True

    # Keeping up with the document

    @guarded()
    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()
        self._show_selection()

    @guarded()
    def resizeEvent(self, event: QResizeEvent) -> None:
        if (self.roomy, self.short) != self._room:
            self._room = (self.roomy, self.short)
            self.redraw()

    def redraw(self) -> None:
        if self.result is not None:
            self._show(self.result)

    def refresh(self) -> None:
        document = self.document
        if not self.isVisible() or document is self._requested:
            return
        self._requested = document
        for control, read in self._bindings:
            control.show_value(read(document))
        self._channel.run(partial(self.compute, document, self.workspace.notation), self._show, self._explain)

    def _show(self, result: Result) -> None:
        self.result = result
        self._pages.setCurrentWidget(self._page)
        try:
            self.draw(result)
            self.controls.tidy()
            self._show_step()
        except Exception:
            self._explain(OWN_FAULT)  # a half-drawn view would mix old numbers with new
            raise

    def _show_step(self) -> None:
        if self.result is not None:
            self.draw_step(self.result, self.step)
            self._show_groups()
            self._show_selection()
        self.step_bar.show_step(self.step, self.step_count)
        self.drawn.emit()

    def _show_groups(self) -> None:
        for layer in self._grouped:
            layer.show_style(row_style(self._requested or self.document))

    def _show_selection(self) -> None:
        if self.result is not None and self.isVisible():
            for widget in self._linked:
                widget.show_selection(self.workspace.selection)
            self.draw_selection(self.result, self.workspace.selection)

    def _explain(self, message: str) -> None:
        offer = f"Open an example: {examples()[self.example].title}"
        self._show_notice(message, offer, partial(self.open_example, self.example))

    def _cancel(self) -> None:
        self._channel.cancel()
        self._requested = None
        self._show_notice("You cancelled this calculation.", "Start it again", self.refresh)

    def _show_notice(self, message: str, offer: str, action: Callable[[], None]) -> None:
        self.result, self.step_count = None, 0
        self.notice.explain(message, offer, action)
        self._pages.setCurrentWidget(self.notice)
        self.say("")
        self._show_step()

    def retire(self) -> None:
        """Stop listening, before being deleted."""
        self._channel.cancel()
        self.workspace.document_changed.disconnect(self.refresh)
        self.workspace.selection_changed.disconnect(self._show_selection)
        self.hide()
        self.deleteLater()


AnyView = View[Any, Any]
