"""A row that wraps like words, so that controls are never squeezed or cut off."""

from collections.abc import Iterable

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QSizePolicy, QStackedWidget, QWidget


class Flow(QLayout):
    def __init__(self, parent: QWidget | None = None, gap: int = 14) -> None:
        super().__init__(parent)
        self._items: list[QLayoutItem] = []
        self._gap = gap
        self._sizes: list[tuple[QLayoutItem, QSize]] | None = None
        self._placed: dict[int, list[tuple[QLayoutItem, QRect]]] = {}  # by width; Qt asks many times a frame
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        self._sizes, self._placed = None, {}
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def invalidate(self) -> None:
        self._sizes, self._placed = None, {}
        super().invalidate()

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        width = sum(size.width() + self._gap for _, size in self._visible())
        return QSize(width, self.heightForWidth(width))

    def minimumSize(self) -> QSize:
        return QSize(0, max((size.height() for _, size in self._visible()), default=0))

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        for item, place in self._places(rect.width()):
            item.setGeometry(place.translated(rect.topLeft()))

    def _visible(self) -> list[tuple[QLayoutItem, QSize]]:
        if self._sizes is None:
            self._sizes = [(item, item.sizeHint()) for item in self._items if not item.isEmpty()]
        return self._sizes

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        if width in self._placed:
            return self._placed[width]
        lines: list[list[tuple[QLayoutItem, int, QSize]]] = []
        left = 0
        for item, size in self._visible():
            if size.width() > width and item.hasHeightForWidth():  # a row within the row wraps by itself
                size = QSize(width, item.heightForWidth(width))
            if not lines or left + size.width() > width:
                lines.append([])
                left = 0
            lines[-1].append((item, left, size))
            left += size.width() + self._gap
        places, top = [], 0
        for line in lines:
            height = max(size.height() for _, _, size in line)
            for item, left, size in line:
                y = top + (height - size.height()) // 2
                places.append((item, QRect(left, y, min(size.width(), width), size.height())))
            top += height + 5
        self._placed[width] = places
        return places


class PageStack(QStackedWidget):
    """A stack of pages that takes the room that is left.

    A plain one asks all its pages for their heights, hidden ones too, whenever a label anywhere changes.
    """

    def hasHeightForWidth(self) -> bool:
        return False


def show_page(stack: QStackedWidget, page: QWidget) -> None:
    """Left to itself, a stack asks for the room of its largest page, even while that is hidden."""
    stack.setCurrentWidget(page)
    for index in range(stack.count()):
        if each := stack.widget(index):
            policy = QSizePolicy.Policy.Preferred if each is page else QSizePolicy.Policy.Ignored
            each.setSizePolicy(policy, policy)


def discard(widgets: Iterable[QWidget]) -> None:
    """They give up their room at once, but are deleted later, since one may be handling a signal."""
    for widget in widgets:
        widget.hide()
        widget.deleteLater()
