"""The course in order, down the side of the window."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from engine.document.document import Scene
from engine.project.lessons import lesson_titles, scene_titles
from gui.lessons.own import OwnLesson
from gui.lessons.player import OWN_LESSON, Player
from gui.widgets.text import Button, Label, shade

_PLACE = Qt.ItemDataRole.UserRole


class LessonPanel(QWidget):
    def __init__(self, player: Player, own: OwnLesson) -> None:
        super().__init__()
        self._player, self._own = player, own
        self._listed: tuple[Scene, ...] | None = None
        self._items: dict[str, QTreeWidgetItem] = {}
        shade(self, "panel")
        self.setFixedWidth(264)
        self.tree = QTreeWidget()
        self.tree.setAccessibleName("Lessons")
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(12)
        self.tree.setExpandsOnDoubleClick(False)
        self.tree.itemClicked.connect(self._open)
        self.tree.itemActivated.connect(self._open)
        self._editing = QWidget()
        row = QHBoxLayout(self._editing)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(3)
        row.addWidget(Button("Edit", lambda: own.edit(player.index), name="Edit the scene"))
        row.addWidget(Button("↑", lambda: self._move(-1), name="Move the scene up"))
        row.addWidget(Button("↓", lambda: self._move(1), name="Move the scene down"))
        row.addWidget(Button("Remove", lambda: own.remove(player.index), name="Remove the scene"))
        column = QVBoxLayout(self)
        column.setContentsMargins(8, 8, 8, 8)
        column.addWidget(Label("Lessons", heading=True))
        column.addWidget(self.tree, 1)
        column.addWidget(self._editing)
        column.addWidget(Button("Add this screen to my lesson", own.add))
        player.changed.connect(self._refresh)
        self.hide()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        if self._own.scenes is not self._listed:
            self._fill()
        lesson = self._player.lesson
        self._editing.setVisible(lesson is not None and lesson.name == OWN_LESSON)
        if lesson is None or lesson.name not in self._items:
            self.tree.clearSelection()
            return
        for name, item in self._items.items():
            item.setExpanded(name == lesson.name)
        if scene := self._items[lesson.name].child(self._player.index):
            self.tree.setCurrentItem(scene)

    def _fill(self) -> None:
        self._listed = self._own.scenes
        self.tree.clear()
        self._items.clear()
        if self._listed:
            self._add(OWN_LESSON, "My lesson", [scene.title for scene in self._listed]).setExpanded(True)
        for number, (name, title) in enumerate(lesson_titles().items(), 1):
            self._add(name, f"{number}. {title}", scene_titles(name))

    def _add(self, name: str, title: str, scenes: list[str]) -> QTreeWidgetItem:
        self._items[name] = lesson = QTreeWidgetItem(self.tree, [title])
        lesson.setData(0, _PLACE, [name, 0])
        for index, scene in enumerate(scenes):
            QTreeWidgetItem(lesson, [scene]).setData(0, _PLACE, [name, index])
        return lesson

    def _open(self, item: QTreeWidgetItem) -> None:
        self._player.start(*item.data(0, _PLACE))

    def _move(self, by: int) -> None:
        index = self._player.index
        if 0 <= index + by < len(self._own.scenes):
            self._own.move(index, index + by)
