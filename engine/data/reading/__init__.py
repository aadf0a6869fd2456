"""Files and pasted text into tables.

A file becomes a grid of cells (`text_file`, `workbook`). `tables` and `layout` find the table in it,
`survey` reads each column in every way that it allows, `conventions` chooses among the ways, `summaries`
finds totals by their numbers, and `assembly` joins it all up.
"""

from engine.data.reading.files import SUFFIXES, read_file, read_table
from engine.data.reading.findings import Reading
from engine.data.reading.options import Options
from engine.data.reading.paste import Block, is_block, read_block, read_cell

__all__ = [
    "SUFFIXES",
    "Block",
    "Options",
    "Reading",
    "is_block",
    "read_block",
    "read_cell",
    "read_file",
    "read_table",
]
