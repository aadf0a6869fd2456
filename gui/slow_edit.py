"""An edit that may take too long to work out on the window's thread."""

from collections.abc import Callable
from functools import partial

from engine.project.document import Document
from gui.worker import Result
from gui.workspace import Workspace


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
