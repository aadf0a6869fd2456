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


def attempt_in_turn(
    workspace: Workspace, label: str, change: Callable[[Document], Document], dragging: bool = False
) -> None:
    """An edit of the table, which waits for any paste or the like that was asked for before it."""
    workspace.edits.then(lambda: attempt(workspace, label, partial(change, workspace.document), dragging))


def edit_slowly(
    workspace: Workspace,
    doing: str,
    work: Callable[[Document], Result],
    done: Callable[[Result], None],
    *,
    latest_wins: bool = False,
) -> None:
    """Such edits land in order. `done` only ever gets a result for the present document.

    `latest_wins` is for a slider, whose earlier positions do not matter.
    """
    name = doing[0].lower() + doing[1:]

    def start() -> None:
        before = workspace.document

        def finish(result: Result) -> None:
            if workspace.document is before:
                done(result)
            else:  # a control was turned meanwhile
                start()

        workspace.edits.run(name, workspace.channel(doing), partial(work, before), finish, workspace.complain)

    workspace.edits.then(start, name, latest_wins=latest_wins)


def exclude_rows(workspace: Workspace, row_numbers: ArrayLike, excluded: bool = True) -> None:
    def change(document: Document) -> Document:
        table = document.table.with_excluded(row_numbers, excluded)
        return document.with_table(table) if (table.excluded != document.table.excluded).any() else document

    attempt_in_turn(workspace, "Exclude rows" if excluded else "Bring back rows", change)


def bring_back_every_row(workspace: Workspace) -> None:
    table = workspace.document.table
    exclude_rows(workspace, table.row_numbers[table.excluded], False)
