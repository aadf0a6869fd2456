"""The largest tables that are read, edited or saved. Each limit is checked before the work that it guards."""

from engine.errors import DataError

MAX_BYTES = 500_000_000
MAX_CELLS = 50_000_000
MAX_COLUMNS = 5_000


def check_bytes(size: int, unpacked: bool = False) -> None:
    if size > MAX_BYTES:
        shown = f"{-(-size // 1_000_000):,} MB{' when unpacked' if unpacked else ''}"
        raise DataError(f"It is {shown}, and the limit is {MAX_BYTES // 1_000_000:,} MB.")


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise DataError(f"It has more columns than the limit of {MAX_COLUMNS:,}.")
    if rows * columns > MAX_CELLS:
        raise DataError(f"It has {rows:,} rows of {columns:,} columns, and the limit is {MAX_CELLS:,} cells.")
