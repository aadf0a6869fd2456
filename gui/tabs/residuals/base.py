"""What the three views have in common."""

from numpy.typing import ArrayLike

from engine.document.settings.residuals import ResidualsSettings
from gui.state.edits import exclude_rows
from gui.state.worker import Result
from gui.tabs.view import View


class ResidualsView(View[ResidualsSettings, Result]):
    settings_type = ResidualsSettings
    example = "auto"
    roomy_size = (868, 0)

    def exclude(self, row_numbers: ArrayLike) -> None:
        exclude_rows(self.workspace, row_numbers)
        self.workspace.select([])

    def see_influence(self, row_numbers: ArrayLike) -> None:
        self.workspace.select(row_numbers)
        self.workspace.go_to("residuals", "influence")
