"""A worked table as lines of text, ready to print."""

from dataclasses import dataclass

from engine.working.steps import WorkedTable


@dataclass(frozen=True)
class PrintedTable:
    """A worked table as lines of text.

    The first column names each line, so it is repeated when a wide table is printed in parts.
    """

    headings: list[str]
    body: list[list[str]]
    footer: list[list[str]]
    on_left: list[bool]


def printed(table: WorkedTable) -> PrintedTable:
    columns = table.columns
    headings = [column.heading for column in columns]
    body = [[column.text(column.cells[line]) for column in columns] for line in range(len(table))]
    footer = [
        [title, *(column.text(column.footer[line]) if column.footer else "" for column in columns)]
        for line, title in enumerate(table.footer_titles)
    ]
    on_left = [column.is_text for column in columns]
    if table.row_numbers is not None:
        body = [[str(number), *line] for number, line in zip(table.row_numbers.tolist(), body, strict=True)]
        return PrintedTable(["Row", *headings], body, footer, [True, *on_left])
    if footer:
        return PrintedTable(["", *headings], [["", *line] for line in body], footer, [True, *on_left])
    return PrintedTable(headings, body, footer, on_left)
