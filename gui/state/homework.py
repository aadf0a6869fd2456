"""Opening a homework, which the File menu and the Practice tab both offer."""

from functools import partial
from pathlib import Path

from engine.document.settings.homework import Homework
from gui.state.workspace import Workspace


def start_homework(workspace: Workspace, path: Path) -> None:
    """It joins the user's own work, and replaces nothing."""
    from engine.project.homework import open_homework  # not needed to start

    def start(homework: Homework) -> None:
        workspace.come_back()
        workspace.finish_edits()
        practice = workspace.document.settings.practice.with_homework(homework)
        workspace.edit("Open homework", workspace.document.with_settings(practice))
        workspace.go_to("practice", "exercises")

    workspace.run("Opening the homework", partial(open_homework, path), start)
