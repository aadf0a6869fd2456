"""Puts typed text in cells, and asks about commas that could be read either way."""

from collections.abc import Sequence
from functools import partial

from engine.arrays import Ints
from engine.data.commas import AmbiguousComma, describe_commas, in_thousands, type_with_care
from engine.data.editing import same_rows
from engine.data.table import Table
from engine.document.document import Document
from engine.document.editing import edited
from gui.state.edits import attempt, attempt_in_turn
from gui.state.workspace import Workspace


class CellEntry:
    """The way in for typed cells.

    Ambiguous commas are kept until they are answered, so that one click fixes a whole column of them.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._project = workspace.work.project
        self._commas: list[AmbiguousComma] = []

    def fill(self, label: str, text: str, areas: Sequence[tuple[Ints, list[str]]]) -> None:
        self._workspace.edits.then(partial(self._fill, label, text, areas, self._workspace.document.table))

    def _fill(self, label: str, text: str, areas: Sequence[tuple[Ints, list[str]]], seen: Table) -> None:
        workspace, new = self._workspace, list[AmbiguousComma]()
        if self._project is not workspace.work.project:
            self._project, self._commas = workspace.work.project, []
        if "," in text:
            self._commas = [comma for comma in self._commas if len(comma.positions(workspace.document.table))]

        def filled() -> Document:
            table = workspace.document.table
            for chosen, names in areas:
                positions = same_rows(seen, workspace.document.table, chosen)
                # Filling a whole column should not add a row for the blank one under it.
                rows = positions[positions < len(table)] if len(positions) > 1 else positions
                table, commas = type_with_care(table, rows, names, text, self._commas)
                new.extend(commas)
            return edited(workspace.document, table)

        attempt(workspace, label, filled)
        if new:
            self._commas += new
            # Another column may hold true decimals, so each is asked about alone.
            columns = {comma.index for comma in new}
            asked = [comma for comma in self._commas if comma.index in columns]
            message, offer = describe_commas(asked)
            workspace.announce(message, "warning", (offer, partial(self._read_as_thousands, asked)))

    def _read_as_thousands(self, commas: list[AmbiguousComma]) -> None:
        attempt_in_turn(
            self._workspace,
            "Read commas as thousands",
            lambda now: now.with_table(in_thousands(now.table, commas)),
        )
