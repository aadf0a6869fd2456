"""Opening a homework, which the File menu and the Practice tab both offer."""

from functools import partial
from pathlib import Path

from engine.document.settings.homework import Homework
from engine.errors import DataError
from gui.state.workspace import Workspace


def start_homework(workspace: Workspace, path: Path) -> None:
    """A homework, or a hand-in to go on with. It joins the user's own work, and replaces no answer."""
    from engine.project.homework import HandIn, open_either, with_opened  # not needed to start

    def start(opened: Homework | HandIn) -> None:
        workspace.come_back()
        workspace.finish_edits()
        try:
            practice = with_opened(workspace.document.settings.practice, opened)
        except DataError as error:
            workspace.complain(str(error))
        else:
            workspace.edit("Open homework", workspace.document.with_settings(practice))
            workspace.go_to("practice", "exercises")

    workspace.run("Opening the homework", partial(open_either, path), start)
