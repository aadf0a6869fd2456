"""The search box, which goes to anything in the app by name."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from engine.project.search import Place, search
from gui.theme import theme
from gui.widgets.popup import Popup
from gui.widgets.screen_reader import read_out
from gui.widgets.text import RIGHT, Label

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class SearchBox(Popup):
    """A field over a list of places. Until something is typed, the list has `suggested`."""

    def __init__(
        self, window: QWidget, among: Sequence[Place], suggested: Sequence[Place], go: Callable[[Place], None]
    ) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._among, self._suggested, self._go = among, suggested, go
        self.found: Sequence[Place] = ()
        self.field = QLineEdit(
            placeholderText="Words from the handout, such as “learning rate” or “exercise 2”"
        )
        self.field.setAccessibleName("Search")
        self.list = QTreeWidget(columnCount=2)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setAccessibleName("What was found")
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.header().setStretchLastSection(False)
        self.list.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.list.setColumnWidth(1, 6 * theme().text_size)
        self.detail = Label(wrap=True)
        self.detail.setMinimumHeight(4 * theme().text_size)
        for widget in (self.field, self.list, self.detail):
            self.column.addWidget(widget, widget is self.list)
        self.field.textChanged.connect(self._find)
        self.field.returnPressed.connect(self._choose)
        self.field.installEventFilter(self)
        self.list.currentItemChanged.connect(self._describe)
        self.list.itemClicked.connect(self._choose)
        self._find("")
        em = theme().text_size
        self.setFixedSize(min(42 * em, window.width() - 2 * em), min(28 * em, window.height() - 4 * em))
        self.open_at(window.mapToGlobal(QPoint((window.width() - self.width()) // 2, 2 * em)))
        self.field.setFocus()

    def _find(self, query: str) -> None:
        self.found = search(query, self._among) if query.strip() else self._suggested
        self.list.clear()
        for place in self.found:
            item = QTreeWidgetItem(self.list, [place.title, place.kind])
            item.setForeground(1, theme().colour("muted"))
            item.setTextAlignment(1, RIGHT)
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)
        else:
            self._describe()

    @property
    def _current(self) -> Place | None:
        index = self.list.currentIndex().row()
        return self.found[index] if 0 <= index < len(self.found) else None

    def _describe(self) -> None:
        self.detail.setText(self._current.detail if self._current else "Nothing was found. Try other words.")
        # The keyboard stays in the field, so a screen reader would not follow the list.
        read_out(
            self, f"{self._current.title}, {self._current.kind}" if self._current else self.detail.text()
        )

    def _choose(self) -> None:
        if place := self._current:
            self.close()
            self._go(place)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.KeyPress
            and event.key() in _LIST_KEYS
        ):
            QApplication.sendEvent(self.list, event)
            return True
        return False
