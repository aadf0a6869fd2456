"""The knobs of generated data, in reach from every tab."""

from PySide6.QtWidgets import QWidget

from gui.workspace import Workspace


class GeneratorBar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.hide()
