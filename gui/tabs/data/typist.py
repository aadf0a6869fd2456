"""Puts typed text in cells, and asks about commas that could be read either way."""

from collections.abc import Sequence
from functools import partial

from engine.arrays import Ints
from engine.data.commas import Doubt, describe_doubts, in_thousands, type_with_care
from engine.project.document import Document
from engine.project.editing import edited
from gui.edits import attempt
from gui.workspace import Project, Workspace


class Typist:
    """Doubts pile up until they are answered, so that one click mends a whole column of them."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._project = workspace.work.project
        self._doubts: list[Doubt] = []

    def fill(self, label: str, text: str, areas: Sequence[tuple[Ints, list[str]]]) -> None:
        workspace, new = self._workspace, list[Doubt]()
        if self._project is not workspace.work.project:
            self._project, self._doubts = workspace.work.project, []
        if "," in text:
            self._doubts = [doubt for doubt in self._doubts if len(doubt.positions(workspace.document.table))]

        def filled() -> Document:
            table = workspace.document.table
            for positions, names in areas:
                # Filling a whole column should not add a row for the blank one under it.
                rows = positions[positions < len(table)] if len(positions) > 1 else positions
                table, doubts = type_with_care(table, rows, names, text, self._doubts)
                new.extend(doubts)
            return edited(workspace.document, table)

        attempt(workspace, label, filled)
        if new:
            self._doubts += new
            # Another column may hold true decimals, so each is asked about alone.
            columns = {doubt.index for doubt in new}
            asked = [doubt for doubt in self._doubts if doubt.index in columns]
            message, offer = describe_doubts(asked)
            workspace.announce(message, "warning", (offer, partial(self._mend, self._project, asked)))

    def _mend(self, project: Project, doubts: list[Doubt]) -> None:
        workspace, document = self._workspace, self._workspace.document
        if workspace.work.project is project:
            workspace.edit(
                "Read commas as thousands", document.with_table(in_thousands(document.table, doubts))
            )
