"""The window: the model bar over the tabs."""

from dataclasses import replace

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QTabWidget, QVBoxLayout, QWidget

from engine.project.document import Document, ViewState
from engine.teaching.notation import NOTATION_TITLES, Notation
from gui.files.actions import FileActions
from gui.generator_bar import GeneratorBar
from gui.menus import Menus
from gui.model_bar.bar import ModelBar
from gui.tab import TAB_TITLES, Tab
from gui.theme import Theme, apply_theme, theme
from gui.view import AnyView
from gui.widgets.busy import BusyBar
from gui.widgets.messages import Banner
from gui.worker import Channel
from gui.workspace import Workspace


class MainWindow(QMainWindow):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.workspace = Workspace(document, self)
        saved = QSettings().value("notation")
        self.workspace.notation = next((name for name in NOTATION_TITLES if name == saved), "handout")
        self._controls_out = False
        self.banner = Banner()
        self.tabs = {tab_id: Tab(tab_id, self.workspace) for tab_id in TAB_TITLES}
        self.tab_widget = QTabWidget()
        self.tab_widget.tabBar().setAccessibleName("Tabs")
        for tab_id, tab in self.tabs.items():
            self.tab_widget.addTab(tab, TAB_TITLES[tab_id])
        self._bars = QVBoxLayout()
        self._jobs = QHBoxLayout()
        self._jobs.setContentsMargins(12, 0, 12, 0)
        self._jobs.addStretch(1)
        self.setCentralWidget(page := QWidget())
        self.column = QVBoxLayout(page)
        self.column.setContentsMargins(0, 0, 0, 0)
        self.column.setSpacing(0)
        self.column.addLayout(self._bars)
        self.column.addWidget(self.banner)
        self.column.addWidget(self.tab_widget, 1)
        self.column.addLayout(self._jobs)
        self._build_bars()
        self.workspace.announced.connect(self.banner.show_message)
        self.workspace.job_started.connect(self._add_busy_bar)
        self.workspace.view_requested.connect(self.show_state)
        self.workspace.document_changed.connect(self._show_title)
        self.workspace.project_changed.connect(self._show_title)
        self.files = FileActions(self)
        self.menus = Menus(self)
        self._show_title()
        self.setMinimumSize(800, 560)
        self.resize(1280, 820)

    @property
    def tab(self) -> Tab:
        return list(self.tabs.values())[self.tab_widget.currentIndex()]

    @property
    def view(self) -> AnyView:
        return self.tab.view

    def state(self) -> ViewState:
        return ViewState(self.tab.id, self.view.id, self.view.step, tuple(self.workspace.selection.tolist()))

    def show_state(self, state: ViewState) -> None:
        tab = self.tabs.get(state.tab, self.tab)
        tab.show_view(state.view)
        tab.view.go_to_step(state.step)
        self.workspace.select(state.selection)
        self.tab_widget.setCurrentWidget(tab)

    def set_theme(self, new: Theme) -> None:
        state = self.state()
        for tab in self.tabs.values():
            tab.forget_views()
        if new != theme():
            apply_theme(new)
        for bar in (self.model_bar, self.generator_bar):
            self._bars.removeWidget(bar)
            bar.hide()
            bar.deleteLater()
        self._build_bars()
        self.show_state(state)

    def set_notation(self, notation: Notation) -> None:
        QSettings().setValue("notation", notation)
        self.workspace.notation = notation
        self.set_theme(theme())

    def set_dark(self, dark: bool) -> None:
        QSettings().setValue("dark", dark)
        self.set_theme(replace(theme(), dark=dark))

    def bring_out_controls(self, out: bool) -> None:
        self._controls_out = out
        shown = out or not theme().presenter
        for widget in (
            self.menuBar(),
            self.tab_widget.tabBar(),
            self.model_bar.controls,
            self._generator_holder,
        ):
            widget.setVisible(shown)
        for tab in self.tabs.values():
            tab.bring_out_controls(out)

    def _build_bars(self) -> None:
        self.model_bar = ModelBar(self.workspace)
        self.generator_bar = GeneratorBar(self.workspace)
        if not self._bars.count():
            self._generator_holder = QWidget()
            QVBoxLayout(self._generator_holder).setContentsMargins(0, 0, 0, 0)
            self._bars.addWidget(self._generator_holder)
        self._bars.insertWidget(0, self.model_bar)
        self._generator_holder.layout().addWidget(self.generator_bar)  # type: ignore[union-attr]
        self.bring_out_controls(self._controls_out)

    def _add_busy_bar(self, label: str, channel: Channel) -> None:
        self._jobs.addWidget(BusyBar(label, channel), 0, Qt.AlignmentFlag.AlignRight)

    def _show_title(self) -> None:
        work = self.workspace.work
        name = work.project.path.name if work.project.path else work.document.table.title or "Untitled"
        self.setWindowTitle(f"{name}{' •' if self.workspace.own_work.unsaved else ''} – Regression Lab")

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_close():
            event.ignore()
            return
        self.workspace.worker.join()
        self.files.closed()
