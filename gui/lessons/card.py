"""A scene that is not a view."""

from PySide6.QtWidgets import QWidget

from gui.lessons.player import Player


class Card(QWidget):
    """The screen of a scene that is words and a picture. It stands in place of the tabs."""

    def __init__(self, player: Player) -> None:
        super().__init__()
        self._player = player
        self.hide()
