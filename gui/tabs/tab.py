"""A tab: a row of named views, each built when it is first shown."""

from functools import cached_property
from importlib import import_module

from PySide6.QtCore import QCoreApplication, QEvent, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from gui.state.guard import guarded
from gui.state.workspace import Workspace
from gui.tabs.view import AnyView
from gui.theme import theme
from gui.widgets.controls import Segmented
from gui.widgets.flow import PageStack, show_page

TAB_TITLES = {
    "data": "Data",
    "least_squares": "Least squares",
    "descent": "Gradient descent",
    "residuals": "Residuals",
    "inference": "Inference",
    "regularization": "Regularization",
    "practice": "Practice",
}


class Tab(QWidget):
    view_changed = Signal()
    view_drawn = Signal()

    def __init__(self, tab_id: str, workspace: Workspace) -> None:
        super().__init__()
        self.id, self._workspace = tab_id, workspace
        self._built: dict[str, AnyView] = {}
        self.view_id = ""
        self._controls_out = False
        self.switcher = Segmented("View", {})
        self.switcher.setProperty("views", True)
        self.switcher.changed.connect(self.show_view)
        self._stack = PageStack()
        workspace.large_results_outdated.connect(self._free_memory)
        column = QVBoxLayout(self)
        column.setContentsMargins(12, 5, 12, 5)
        column.setSpacing(5)
        column.addWidget(self.switcher)
        column.addWidget(self._stack, 1)

    @cached_property
    def view_types(self) -> dict[str, type[AnyView]]:
        """Imported on first use, to keep start-up short."""
        types = {view.id: view for view in import_module(f"gui.tabs.{self.id}").VIEWS}
        self.switcher.set_options({view.id: view.title for view in types.values()})
        return types

    @property
    def built(self) -> bool:
        return self.view_id in self._built

    @property
    def view(self) -> AnyView:
        if not self.built:
            self.show_view(self.view_id)
        return self._built[self.view_id]

    def show_view(self, view_id: str) -> None:
        """An unknown id, perhaps from another release's project, shows the present view."""
        types = self.view_types
        self.view_id = view_id if view_id in types else self.view_id or next(iter(types))
        before, holder = self._stack.currentWidget(), QApplication.focusWidget()
        if not self.built:
            self._built[self.view_id] = types[self.view_id](self._workspace)
            self._built[self.view_id].drawn.connect(self.view_drawn)
            self._stack.addWidget(self._built[self.view_id])
        self._mark_view()
        self.bring_out_controls(self._controls_out)
        if before is not self.view:
            if before and holder and before.isAncestorOf(holder):
                self.setFocus()  # or Qt gives it to some button, which would look chosen
            show_page(self._stack, self.view)
            self.view_changed.emit()

    def _mark_view(self) -> None:
        """Only the present view's button takes the focus, or two would look chosen. Arrows move it."""
        buttons = self.switcher.buttons
        self.switcher.show_value(self.view_id)
        if any(button.hasFocus() for button in buttons.values()):
            buttons[self.view_id].setFocus()
        for view_id, button in buttons.items():
            button.setAutoExclusive(True)
            button.setFocusPolicy(
                Qt.FocusPolicy.TabFocus if view_id == self.view_id else Qt.FocusPolicy.NoFocus
            )

    def bring_out_controls(self, out: bool) -> None:
        """Presenter mode tucks the controls away until they are asked for."""
        self._controls_out = out
        shown = out or not theme().presenter
        self.switcher.setVisible(shown and len(self.switcher.options) > 1)
        for view in self._built.values():
            view.controls.setVisible(shown and view.controls.has_controls)

    def forget_views(self) -> None:
        """Drop what was built, after a change of theme or notation."""
        for view in self._retire(list(self._built.values())):
            # At once, or a new style sheet would spend a second on widgets that are about to go.
            QCoreApplication.sendPostedEvents(view, QEvent.Type.DeferredDelete)

    def _free_memory(self) -> None:
        self._retire([view for view in self._built.values() if not view.isVisible()])

    def _retire(self, views: list[AnyView]) -> list[AnyView]:
        # All fall silent first, since removing one brings the next into sight.
        for view in views:
            view.retire()
        for view in views:
            self._stack.removeWidget(self._built.pop(view.id))
        return views

    @guarded()
    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.show_view(self.view_id)
