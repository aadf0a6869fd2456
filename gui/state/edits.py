"""Edits that may be refused or take long to work out, and those that several tabs offer."""

from collections.abc import Callable
from functools import partial

from numpy.typing import ArrayLike

from engine.document.document import Document
from engine.errors import DataError
from gui.state.worker import Result
from gui.state.workspace import Workspace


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


def exclude_rows(workspace: Workspace, row_numbers: ArrayLike, excluded: bool = True) -> None:
    document = workspace.document
    table = document.table.with_excluded(row_numbers, excluded)
    if (table.excluded != document.table.excluded).any():
        workspace.edit("Exclude rows" if excluded else "Bring back rows", document.with_table(table))


def bring_back_every_row(workspace: Workspace) -> None:
    table = workspace.document.table
    exclude_rows(workspace, table.row_numbers[table.excluded], False)
