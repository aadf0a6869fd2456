"""The window: the tabs, the view, and the model bar at the foot."""

from contextlib import nullcontext
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSettings, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QContextMenuEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QMainWindow, QVBoxLayout, QWidget

from engine.document.document import Document
from engine.document.generating import blank
from engine.project.lessons import OWN_LESSON, lesson_titles
from engine.working.notation import NOTATION_TITLES, Notation
from gui.files.actions import FileActions
from gui.lessons.card import Card
from gui.lessons.note import NoteBar
from gui.lessons.own import OwnLesson
from gui.lessons.panel import LessonPanel
from gui.lessons.player import Player
from gui.state.worker import right_of_way
from gui.state.workspace import Workspace
from gui.tabs.area import TabArea
from gui.tabs.tab import Tab
from gui.tabs.view import AnyView
from gui.theme import Theme, apply_theme, theme
from gui.widgets.flow import discard
from gui.widgets.terms import explain_terms
from gui.widgets.text import shade
from gui.window.generator_bar import GeneratorBar
from gui.window.menus import Menus
from gui.window.model_bar.bar import ModelBar
from gui.window.news import NewsStrip
from gui.window.presenter import Presenter
from gui.window.tab_order import order_stops
from gui.window.way_in import Greeting, Offer, WayIn

if TYPE_CHECKING:
    from gui.window.finder import Finder

_VIEW_WIDTH = 680  # pixels that every view fits


class MainWindow(QMainWindow):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.workspace = Workspace(document, self)
        saved = QSettings().value("notation")
        self.workspace.notation = next((name for name in NOTATION_TITLES if name == saved), "handout")
        self.controls_out = False
        self._lessons_out = False
        self.tab_widget = area = TabArea(self.workspace)
        self.tabs, self.state, self.show_state = area.tabs, area.state, area.show_state
        self.lessons = Player(self.workspace, area)
        self.own_lesson = OwnLesson(self.workspace, area, self.lessons)
        self.presenter = Presenter(self, self.workspace, area, self.lessons)
        self.lesson_panel = LessonPanel(self.lessons, self.own_lesson)
        self.note_bar = NoteBar(self.lessons, self.workspace, self.presenter.advance)
        self.card = Card(self.lessons)
        self._lay_out()
        self._build_bars()
        self.tab_widget.currentChanged.connect(self._arrange)
        self.lessons.changed.connect(self._arrange)
        self.lessons.scene_opening.connect(self._close_drawer)
        for shown in (area.view_changed, area.view_drawn):
            shown.connect(self._withhold_fit)
        self.workspace.announced.connect(self.banner.latest.show_message)
        self.workspace.asked.connect(self.banner.question.show_message)
        self.workspace.data_replaced.connect(self.banner.drop_table_message)
        for moved_on in (self.tab_widget.currentChanged, self.presenter.changed):
            moved_on.connect(self.banner.drop_news)
        self.workspace.job_started.connect(self._news.jobs.add)
        self.workspace.document_changed.connect(self._show_title)
        self.workspace.project_changed.connect(self._show_title)
        self.workspace.disk_may_differ.connect(self._show_title)
        self.files = FileActions(self, self.workspace, area, self.lessons.own_view_state)
        self.menus = Menus(
            self, self.workspace, area, self.files, self.presenter, self.lessons, self.own_lesson
        )
        self.menuBar().setNativeMenuBar(False)  # which would have no room for the way in
        self._way_in = WayIn(self.menuBar(), self.menus.search, self.menus.lesson_list, self.menus.present)
        self.menuBar().setCornerWidget(self._way_in)
        self._take_requests()
        self._show_title()
        self.setMinimumSize(_VIEW_WIDTH, 440)
        self.resize(1280, 820)

    @property
    def tab(self) -> Tab:
        return self.tab_widget.tab

    @property
    def view(self) -> AnyView:
        return self.tab_widget.view

    @cached_property
    def finder(self) -> "Finder":
        """Imported on first use, since it reads every tab."""
        from gui.window.finder import Finder

        return Finder(self, self.workspace, self.tab_widget, self.lessons, self.menus)

    def greet_first_run(self) -> None:
        if not QSettings().value("greeted", False, bool):
            QSettings().setValue("greeted", True)
            QTimer.singleShot(0, self, self.greet)  # after the grid has asked for the keyboard

    def greet(self) -> Greeting:
        workspace = self.workspace
        discard(self.findChildren(Greeting))
        offers: list[Offer] = [
            ("Follow the course", "Lessons, in the handout's order", self._start_course),
            ("Type my numbers", "An empty table", self._start_typing),
            ("Open a file", "CSV or Excel", workspace.file_requested.emit),
            ("Practise", "Exercises, marked line by line", partial(workspace.go_to, "practice")),
        ]
        greeting = Greeting(self.tab_widget, offers)
        for moved_on in (workspace.document_changed, self.tab_widget.view_changed, self.lessons.changed):
            moved_on.connect(greeting.hide)
        greeting.buttons[0].setFocus()
        return greeting

    def _start_course(self) -> None:
        self.show_lessons(True)
        self.lessons.start(next(iter(lesson_titles())))

    def _start_typing(self) -> None:
        self.workspace.go_to("data", "table")
        self.workspace.open("Open a blank table", blank())

    def _take_requests(self) -> None:
        """The window's parts ask by signal for what only the window can do."""
        self.own_lesson.scenes_changed.connect(partial(self.show_lessons, True))
        self.files.project_opened.connect(self._start_own_lesson)
        self.presenter.mode_requested.connect(self._set_presenter_mode)
        self.presenter.controls_requested.connect(self._toggle_controls)
        self.presenter.refit_requested.connect(self._refit)
        self.menus.dark.triggered.connect(self.set_dark)
        self.menus.lesson_list.triggered.connect(self.show_lessons)
        self.menus.notation_chosen.connect(self.set_notation)
        self.menus.model_bar_requested.connect(self._focus_model_bar)
        self.menus.search_requested.connect(self._search)
        self.menus.terms_requested.connect(self._list_terms)
        self.menus.greeting_requested.connect(self.greet)

    def _search(self) -> None:
        self.finder.search()

    def _list_terms(self) -> None:
        self.finder.list_terms()

    def _set_presenter_mode(self, presenting: bool) -> None:
        self.controls_out = False
        self.show_lessons(self._lessons_out and not presenting)
        self.set_theme(replace(theme(), presenter=presenting))

    def _refit(self) -> None:
        self.set_theme(theme())

    def _toggle_controls(self) -> None:
        self.bring_out_controls(not self.controls_out)

    def _focus_model_bar(self) -> None:
        self.model_bar.target.box.setFocus()

    def set_theme(self, new: Theme) -> None:
        new, state = self.presenter.fitted(new), self.state()
        for tab in self.tabs.values():
            tab.forget_views()
        if new != theme():
            apply_theme(new)
        discard((self.model_bar, self.generator_bar))
        self._build_bars()
        with self.lessons.rebuilding():
            self.show_state(state)

    def set_notation(self, notation: Notation) -> None:
        QSettings().setValue("notation", notation)
        self.workspace.notation = notation
        self.set_theme(theme())

    def set_dark(self, dark: bool) -> None:
        QSettings().setValue("dark", dark)
        self.set_theme(replace(theme(), dark=dark))

    def show_lessons(self, out: bool) -> None:
        self._lessons_out = out
        self.menus.lesson_list.setChecked(out)
        self.bring_out_controls(self.controls_out)

    def bring_out_controls(self, out: bool) -> None:
        """Presenter mode tucks away everything but the picture and its words, until they are asked for."""
        self.controls_out, presenting = out, theme().presenter
        for widget in (
            self.menuBar(),
            self._tab_row,
            self.model_bar.controls,
            self._generator_slot,
        ):
            widget.setVisible(out or not presenting)
        # An exercise has numbers of its own, and the equation beside it would mislead.
        # A lesson on a projector needs the room for its note, and its views show the equation that matters.
        in_the_way = self.tab.id == "practice" or (presenting and not out and self.lessons.scene is not None)
        self._model_slot.setVisible(not in_the_way and not self.lessons.on_card)
        self.tab_widget.setVisible(not self.lessons.on_card)
        self.card.setVisible(self.lessons.on_card)
        self.presenter.leave_keys_to_controls(out)
        self._withhold_fit()
        self.lesson_panel.setVisible(self._lessons_out)
        self._place_lessons()
        for tab in self.tabs.values():
            tab.bring_out_controls(out)

    def _arrange(self) -> None:
        self.bring_out_controls(self.controls_out)

    def _withhold_fit(self) -> None:
        instead = self.view.instead_of_fit if self.tab.built else ""
        self.model_bar.withhold(self.lessons.asking or bool(instead), instead)

    @property
    def _lessons_float(self) -> bool:
        return theme().presenter or self.width() - self.lesson_panel.width() < _VIEW_WIDTH

    def _place_lessons(self) -> None:
        """In a narrow window, or on a projector, the list is a drawer that closes when a scene opens."""
        panel, top = self.lesson_panel, self._tab_row.height() * self._tab_row.isVisible()
        if self._lessons_float:
            self._middle.removeWidget(panel)
            panel.setGeometry(0, top, panel.width(), self._column.geometry().height() - top)
            panel.raise_()
        elif self._middle.indexOf(panel) < 0:
            self._middle.insertWidget(0, panel)

    def _close_drawer(self) -> None:
        if self._lessons_float:
            self.show_lessons(False)

    def _lay_out(self) -> None:
        """All that comes and goes is below the tabs, so that they never move."""
        self._tab_row, self._model_slot, self._generator_slot = QWidget(), QWidget(), QWidget()
        for row, rule in ((self._tab_row, "below"), (self._model_slot, "above")):
            shade(row, "panel")
            row.setProperty("rule", rule)
        tabs = QHBoxLayout(self._tab_row)
        tabs.addWidget(self.tab_widget.tabBar())
        self._model_layout = QVBoxLayout(self._model_slot)
        self._model_layout.addWidget(self._generator_slot)
        self._generator_layout = QVBoxLayout(self._generator_slot)
        self._middle = QHBoxLayout()
        self._middle.addWidget(self.lesson_panel)
        self._middle.addWidget(self.tab_widget, 1)
        self._middle.addWidget(self.card, 1)
        self.setCentralWidget(page := QWidget())
        self._news = NewsStrip(page, self.tab_widget)
        self.banner = self._news.banner
        self._column = QVBoxLayout(page)
        for layout in (tabs, self._column, self._model_layout, self._generator_layout):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(0)
        self._column.addWidget(self._tab_row)
        self._column.addWidget(self.note_bar)
        self._column.addLayout(self._middle, 1)
        self._column.addWidget(self._news.own_line)
        self._column.addWidget(self._model_slot)

    def _build_bars(self) -> None:
        self.model_bar = ModelBar(self.workspace)
        self.generator_bar = GeneratorBar(self.workspace)
        self._model_layout.addWidget(self.model_bar)
        self._generator_layout.addWidget(self.generator_bar)
        self.generator_bar.refresh()  # only now, or it would open as a window
        self.bring_out_controls(self.controls_out)

    def _start_own_lesson(self) -> None:
        """A project that holds a lesson opens on it. The saved view waits behind Back to my data."""
        if self.own_lesson.scenes:
            self.show_lessons(True)
            self.lessons.start(OWN_LESSON)

    def event(self, event: QEvent) -> bool:
        with right_of_way() if event.type() == QEvent.Type.UpdateRequest else nullcontext():
            return super().event(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        main = order_stops(self.tab_widget, self._news, self._model_slot, self._way_in)
        if forward and main:
            main.setFocus(Qt.FocusReason.TabFocusReason)
            return True
        return super().focusNextPrevChild(forward)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on a label, or a right click on anything with no menu of its own, explains its terms."""
        label = self.childAt(event.position().toPoint())
        if isinstance(label, QLabel) and event.button() == Qt.MouseButton.LeftButton:
            explain_terms(label, event.globalPosition().toPoint())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if widget := self.childAt(event.pos()):
            explain_terms(widget, event.globalPos())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_lessons()

    def _show_title(self) -> None:
        work = self.workspace.work
        name = work.project.path.name if work.project.path else work.document.table.title or "Untitled"
        self.setWindowTitle(f"{name}{' •' if self.workspace.own_work.unsaved else ''} – Regression Lab")

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_close():
            event.ignore()
            return
        self.workspace.worker.stop()
        self.files.closed()
