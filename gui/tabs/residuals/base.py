"""What the three views have in common."""

from numpy.typing import ArrayLike

from engine.project.settings.residuals import ResidualsSettings
from gui.edits import exclude_rows
from gui.view import View
from gui.worker import Result


class ResidualsView(View[ResidualsSettings, Result]):
    settings_type = ResidualsSettings
    example = "auto"
    roomy_size = (868, 0)

    def exclude(self, row_numbers: ArrayLike) -> None:
        exclude_rows(self.workspace, row_numbers)
        self.workspace.select([])
