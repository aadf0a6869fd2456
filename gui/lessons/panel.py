"""The project's lessons and the course, down the side of the window."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from engine.document.document import Scene
from engine.project.lessons import OWN_LESSON, lesson_titles, lessons_by_section, own_lessons, scene_titles
from gui.lessons.own import OwnLesson
from gui.lessons.player import Player
from gui.theme import theme
from gui.widgets.text import Button, Label, shade

_PLACE = Qt.ItemDataRole.UserRole
_WIDTH = 19  # in units of the text's size
_ARROWS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right)


class _Tree(QTreeWidget):
    def event(self, event: QEvent) -> bool:
        """On a projector the arrows are the clicker's, except here."""
        if (
            isinstance(event, QKeyEvent)
            and event.type() == QEvent.Type.ShortcutOverride
            and event.key() in _ARROWS
        ):
            event.accept()
            return True
        return super().event(event)


def _row(*buttons: tuple[str, str, Callable[[], None]]) -> QWidget:
    row = QHBoxLayout(holder := QWidget())
    row.setContentsMargins(0, 0, 0, 0)
    row.setSpacing(3)
    for text, name, action in buttons:
        row.addWidget(Button(text, action, name=name))
    return holder


class LessonPanel(QWidget):
    """The list of lessons: the project's own, then the course by the handout's sections."""

    def __init__(self, player: Player, own: OwnLesson) -> None:
        super().__init__()
        self._player, self._own = player, own
        self._listed: tuple[Scene, ...] | None = None
        self._items: dict[tuple[str, int], QTreeWidgetItem] = {}
        shade(self, "panel")
        self.tree = _Tree()
        self.tree.setAccessibleName("Lessons")
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(12)
        self.tree.setExpandsOnDoubleClick(False)
        self.tree.itemClicked.connect(self._open)
        self.tree.itemActivated.connect(self._open)
        self._editing = _row(
            ("Edit", "Edit the scene", lambda: own.edit(self._place)),
            ("↑", "Move the scene up", lambda: own.move_in_lesson(self._place, -1)),
            ("↓", "Move the scene down", lambda: own.move_in_lesson(self._place, 1)),
            ("Remove", "Remove the scene", lambda: own.remove(self._place)),
        )
        self._copying = _row(
            ("Copy scene", "Copy the scene to my lesson", own.copy_scene),
            ("Copy lesson", "Copy the lesson", own.copy_lesson),
        )
        self._adding = _row(
            ("Add this screen", "Add this screen to my lesson", own.add),
            ("Add a card", "Add a card to my lesson", own.add_card),
        )
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 8, 8, 8)
        column.addWidget(Label("Lessons", heading=True))
        column.addWidget(self.tree, 1)
        for row in (self._editing, self._copying, self._adding):
            column.addWidget(row)
        player.changed.connect(self._refresh)
        self._refresh()
        self.hide()

    @property
    def _place(self) -> int:
        return self._player.own_place or 0

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        if theme().presenter:
            self.tree.setFocus()

    def _refresh(self) -> None:
        self.setFixedWidth(_WIDTH * theme().text_size)
        if not self.isVisible():
            return
        if self._own.scenes is not self._listed:
            self._fill()
        lesson, place, authoring = self._player.lesson, self._player.own_place, not theme().presenter
        self._editing.setVisible(authoring and place is not None)
        self._copying.setVisible(authoring and lesson is not None and place is None)
        self._adding.setVisible(authoring)
        item = lesson and self._items.get((lesson.name, self._player.index if place is None else place))
        if not item:
            self.tree.clearSelection()
        elif item is not self.tree.currentItem() or not item.isSelected():
            self.tree.collapseAll()
            self.tree.setCurrentItem(item)
            self.tree.scrollToItem(item)  # which unfolds its lesson

    def _fill(self) -> None:
        self._listed, top = self._own.scenes, self.tree.invisibleRootItem()
        self.tree.clear()
        self._items.clear()
        for lesson in own_lessons(self._listed):
            scenes = [(at, each.title) for at, each in enumerate(self._listed) if each.lesson == lesson.title]
            self._add(top, OWN_LESSON, lesson.title, scenes).setExpanded(True)
        for section, names in lessons_by_section().items():
            holder = self._add(top, names[0], section, []) if names[1:] else top
            for name in names:
                self._add(
                    holder,
                    name,
                    lesson_titles()[name] if names[1:] else section,
                    enumerate(scene_titles(name)),
                )

    def _add(
        self, holder: QTreeWidgetItem, name: str, title: str, scenes: Iterable[tuple[int, str]]
    ) -> QTreeWidgetItem:
        lesson, listed = QTreeWidgetItem(holder, [title]), list(scenes)
        lesson.setData(0, _PLACE, [name, listed[0][0] if listed else 0])
        for index, scene in listed:
            self._items[name, index] = QTreeWidgetItem(lesson, [scene])
            self._items[name, index].setData(0, _PLACE, [name, index])
        return lesson

    def _open(self, item: QTreeWidgetItem) -> None:
        self._player.start(*item.data(0, _PLACE))
