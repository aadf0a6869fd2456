"""Edits that may be refused, or take too long to work out on the window's thread."""

from collections.abc import Callable
from functools import partial

from engine.errors import DataError
from engine.project.document import Document
from gui.worker import Result
from gui.workspace import Workspace


def attempt(workspace: Workspace, label: str, change: Callable[[], Document], dragging: bool = False) -> None:
    """Make an edit, or say why it cannot be made."""
    try:
        workspace.edit(label, change(), dragging=dragging)
    except DataError as error:
        workspace.complain(str(error))


def edit_slowly(
    workspace: Workspace, doing: str, work: Callable[[Document], Result], done: Callable[[Result], None]
) -> None:
    """`done` only ever gets a result for the present document, so nothing typed meanwhile is overwritten."""
    before, project = workspace.document, workspace.work.project

    def finish(result: Result) -> None:
        if workspace.document is before:
            done(result)
        elif workspace.work.project is project:
            edit_slowly(workspace, doing, work, done)

    workspace.run(doing, partial(work, before), finish)
