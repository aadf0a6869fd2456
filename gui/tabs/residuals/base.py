"""What the three views have in common."""

from numpy.typing import ArrayLike
from PySide6.QtGui import QResizeEvent

from engine.project.settings.residuals import ResidualsSettings
from gui.edits import exclude_rows
from gui.theme import theme
from gui.view import View
from gui.worker import Result

_ROOMY = 62  # times the text size: the width from which one more panel fits


class ResidualsView(View[ResidualsSettings, Result]):
    """`draw_step` arranges the panels, and is called again when the room for them changes."""

    settings_type = ResidualsSettings
    example = "auto"
    _was_roomy = False

    @property
    def roomy(self) -> bool:
        return not theme().presenter and self.width() >= _ROOMY * theme().text_size

    def exclude(self, row_numbers: ArrayLike) -> None:
        exclude_rows(self.workspace, row_numbers)
        self.workspace.select([])

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.roomy != self._was_roomy:
            self._was_roomy = self.roomy
            if self.result is not None:
                self.draw_step(self.result, self.step)
                self.draw_selection(self.result, self.workspace.selection)
