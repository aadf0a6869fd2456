"""Reading a project file, which may have come from anyone, and believing none of it unchecked."""

import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO, TypeVar
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec
import numpy as np
from numpy.typing import NDArray

from engine.data.column import Column
from engine.data.limits import check_bytes, check_shape
from engine.data.table import Table
from engine.document.document import Document, Scene, ViewState
from engine.errors import DataError
from engine.files import cause_of
from engine.progress import report_progress
from engine.project.file import records
from engine.project.file.migration import index_from_version_1, with_estimated_weights, with_typed_sources
from engine.project.file.records import (
    ColumnRecord,
    DocumentRecord,
    Header,
    Index,
    ProjectContents,
    SceneRecord,
    TableRecord,
)

Thing = TypeVar("Thing")

_LAST_ROW_NUMBER = 2**53
_NO_PROJECT = "It is not a Regression Lab project."


def open_project(path: str | Path) -> ProjectContents:
    """A saved project, with its `table`, `model`, `scenes` and `fit()`."""
    path = Path(path)
    try:
        check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            return _read(file)
    except OSError as error:
        raise DataError(f"“{path.name}” could not be opened: {cause_of(error)}.") from error
    except DataError as error:
        raise DataError(f"“{path.name}” could not be opened. {error}") from error


def _read(file: BinaryIO) -> ProjectContents:
    if (start := file.read(2)) != b"PK":
        raise DataError(_NO_PROJECT if start else "It is empty.")
    try:
        with ZipFile(file) as archive:
            return _Unpacker(archive).contents()
    except DataError:
        raise
    except (msgspec.DecodeError, RecursionError) as error:
        raise _damaged(f"its index cannot be read ({str(error).rstrip('.')})") from error
    except (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise _damaged("it was cut short or altered, perhaps while it was being copied") from error


def _damaged(how: str) -> DataError:
    return DataError(f"It is damaged: {how}.")


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise _damaged(otherwise)


def _at(things: Sequence[Thing], place: int, noun: str) -> Thing:
    _require(place < len(things), f"a {noun} is missing")
    return things[place]


class _Unpacker:
    def __init__(self, archive: ZipFile) -> None:
        self._archive = archive
        self._members = {member.filename: member for member in archive.infolist()}
        self._size, self._done = sum(member.file_size for member in archive.infolist()), 0
        self._arrays: dict[int, NDArray[Any]] = {}
        self._pictures: dict[int, bytes] = {}
        self._columns: dict[int, Column] = {}
        self._tables: dict[int, Table] = {}
        if records.INDEX not in self._members:
            raise DataError(_NO_PROJECT)
        check_bytes(self._size, unpacked=True)
        text = self._unpack(records.INDEX).data
        version = msgspec.json.decode(text, type=Header).version
        if version > records.VERSION:
            raise DataError(
                f"It was saved by a newer Regression Lab, in format {version}. "
                f"This one opens format {records.VERSION}. Update Regression Lab to open it."
            )
        self._estimated: set[int] = set()
        self._from_version_1 = version == 1
        if self._from_version_1:
            stored = msgspec.json.decode(text)
            try:
                self._estimated = index_from_version_1(stored)
            except (KeyError, TypeError, AttributeError) as error:
                raise _damaged("its index cannot be read") from error
            text = memoryview(msgspec.json.encode(stored))
        self._index = msgspec.json.decode(text, type=Index)

    def contents(self) -> ProjectContents:
        index = self._index
        for table in index.tables:
            check_shape(table.row_count, len(table.columns))
        document, scenes = self._document(index.document), tuple(map(self._scene, index.scenes))
        for state in (index.state, *(scene.state for scene in scenes)):
            _check_state(state)
        origin = unquote(index.origin, errors="surrogateescape")
        return ProjectContents(document, index.state, scenes, origin, index.origin_fingerprint)

    def _scene(self, record: SceneRecord) -> Scene:
        apart = {
            "document": self._document(record.document),
            "then": self._document(record.then) if record.then else None,
            "picture": b"" if record.picture is None else self._picture(record.picture),
        }
        return msgspec.convert(record.script | apart, Scene)

    def _picture(self, place: int) -> bytes:
        name, most = records.picture_name(place), records.MOST_PICTURE_BYTES
        _require(name in self._members, "a picture is missing")
        _require(self._members[name].file_size <= most, f"a picture is over {most // 1_000_000} MB")
        if place not in self._pictures:
            self._pictures[place] = self._unpack(name).tobytes()
        return self._pictures[place]

    def _document(self, record: DocumentRecord) -> Document:
        if record.table not in self._tables:
            self._tables[record.table] = self._table(_at(self._index.tables, record.table, "table"))
        table = self._tables[record.table]
        if unknown := set(record.model.columns) - {"", *table.names}:
            raise _damaged(f"its model uses “{min(unknown)}”, which is not in its table")
        document = Document(table, record.model, record.split, record.settings)
        for place in self._estimated.intersection(self._index.tables[record.table].columns):
            if (name := self._columns[place].name) == record.model.row_weights:
                document = with_estimated_weights(document, name)
        return with_typed_sources(document) if self._from_version_1 else document

    def _table(self, record: TableRecord) -> Table:
        count = record.row_count
        for place in record.columns:
            if place not in self._columns:
                self._columns[place] = self._column(_at(self._index.columns, place, "column"), count)
        columns = tuple(self._columns[place] for place in record.columns)
        numbers = self._array(record.row_numbers, records.ROW_NUMBERS, count)
        excluded = self._array(record.excluded, records.EXCLUDED, count) != 0
        table = Table(columns, numbers, excluded, record.title, record.credit, record.recipe, record.cautions)
        _check_table(table)
        return table

    def _column(self, record: ColumnRecord, count: int) -> Column:
        values = self._array(record.values, records.VALUES, count)
        _require(not np.isinf(values).any(), f"“{record.name}” holds an infinite value")
        if record.kind == "text":
            codes = values[~np.isnan(values)]
            known = (codes >= 0) & (codes < len(record.levels)) & (codes == np.floor(codes))
            _require(known.all(), f"some of the text of “{record.name}” is missing")
        return Column(record.name, values, record.kind, record.levels, record.bad_cells, record.formula)

    def _array(self, place: int, dtype: str, count: int) -> NDArray[Any]:
        name, stored = records.array_name(place), np.dtype(dtype)
        _require(name in self._members, "part of its data is missing")
        _require(self._members[name].file_size == count * stored.itemsize, "its columns differ in length")
        if place not in self._arrays:
            self._arrays[place] = self._unpack(name).view(stored).astype(stored.type, copy=False)
        _require(self._arrays[place].dtype.type is stored.type, "its columns are mixed up")
        return self._arrays[place]

    def _unpack(self, name: str) -> NDArray[np.uint8]:
        """A block at a time, so that no more is ever unpacked than the archive admits to."""
        member = self._members[name]
        _require(member.compress_type in (ZIP_STORED, ZIP_DEFLATED), "it is packed in an unknown way")
        _require(member.header_offset >= 0, "its beginning is missing")
        content = np.empty(member.file_size, np.uint8)
        with self._archive.open(member) as source:
            for start in range(0, len(content), records.BLOCK_BYTES):
                report_progress(self._done / self._size)
                block, part = source.read(records.BLOCK_BYTES), content[start : start + records.BLOCK_BYTES]
                _require(len(block) == len(part), "it was cut short")
                part[:] = np.frombuffer(block, np.uint8)
                self._done += len(block)
        return content


def _check_table(table: Table) -> None:
    numbers = np.sort(table.row_numbers)
    _require(not (numbers[1:] == numbers[:-1]).any(), "two rows have the same number")
    _require(((numbers >= 1) & (numbers <= _LAST_ROW_NUMBER)).all(), "a row has an impossible number")
    _require(len(table.names) == len(table.columns), "two columns have the same name")
    earlier: set[str] = set()
    for column in table.columns:
        _require(len(column.values) == len(table), "its columns differ in length")
        _require(all(1 <= row <= _LAST_ROW_NUMBER for row in column.bad_cells), "a bad cell is in no row")
        if column.formula:
            sources = column.formula.sources
            _require(sources and earlier.issuperset(sources), f"a source of “{column.name}” is missing")
        earlier.add(column.name)


def _check_state(state: ViewState) -> None:
    _require(all(1 <= row <= _LAST_ROW_NUMBER for row in state.selection), "a selected row is impossible")
