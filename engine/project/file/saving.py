"""Writing a project file."""

import os
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any, Generic, TypeVar
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import msgspec
import numpy as np
from numpy.typing import NDArray

from engine.data.column import Column
from engine.data.limits import check_bytes, check_shape
from engine.data.table import Table
from engine.document.document import Document, Scene
from engine.document.settings.tabs import TabSettings
from engine.errors import DataError
from engine.files import readable_name, writing_whole
from engine.progress import report_progress
from engine.project.file import records
from engine.project.file.records import (
    ColumnRecord,
    DocumentRecord,
    Index,
    ProjectContents,
    SceneRecord,
    TableRecord,
)

Thing = TypeVar("Thing")

# Beyond this, compressing takes many times longer than writing, and measured numbers hardly shrink.
_COMPRESSED_BYTES = 2_000_000
_APART = ("document", "then", "picture")  # the fields of a scene that are not in its script
_BYTES_A_MEMBER = 200  # more than the archive needs to list one


class _Shared(Generic[Thing]):
    """A list of the objects that documents share. Lists each object once, however many documents share it."""

    def __init__(self) -> None:
        self.all: list[Thing] = []
        self._places: dict[int, int] = {}

    def place(self, thing: Thing) -> int:
        if id(thing) not in self._places:
            self._places[id(thing)] = len(self.all)
            self.all.append(thing)
        return self._places[id(thing)]


class _Packer:
    def __init__(self) -> None:
        self._tables: _Shared[Table] = _Shared()
        self._columns: _Shared[Column] = _Shared()
        self._arrays: _Shared[NDArray[Any]] = _Shared()
        self.pictures: dict[bytes, int] = {}
        self.arrays: dict[int, NDArray[Any]] = {}

    def index(self, contents: ProjectContents) -> Index:
        document, scenes = self._document(contents.document), tuple(map(self._scene, contents.scenes))
        tables = tuple(map(self._table, self._tables.all))
        columns = tuple(map(self._column, self._columns.all))
        parts = (document, contents.state, scenes, tables, columns, quote(os.fsencode(contents.origin)))
        return Index("Regression Lab project", records.VERSION, *parts, contents.origin_fingerprint)

    def _document(self, document: Document) -> DocumentRecord:
        table = self._tables.place(document.table)
        return DocumentRecord(table, document.model, document.split, _storable(document.settings))

    def _scene(self, scene: Scene) -> SceneRecord:
        script = {each.name: getattr(scene, each.name) for each in fields(scene) if each.name not in _APART}
        picture = self.pictures.setdefault(scene.picture, len(self.pictures)) if scene.picture else None
        then = self._document(scene.then) if scene.then else None
        return SceneRecord(self._document(scene.document), script, then, picture)

    def _table(self, table: Table) -> TableRecord:
        return TableRecord(
            len(table),
            tuple(map(self._columns.place, table.columns)),
            self._array(table.row_numbers, records.ROW_NUMBERS),
            self._array(table.excluded, records.EXCLUDED),
            readable_name(table.title),
            table.credit,
            table.recipe,
            table.cautions,
        )

    def _column(self, column: Column) -> ColumnRecord:
        values = self._array(column.values, records.VALUES)
        bad_cells = {int(row): text for row, text in column.bad_cells.items()}
        return ColumnRecord(column.name, values, column.kind, column.levels, bad_cells, column.formula)

    def _array(self, array: NDArray[Any], dtype: str) -> int:
        place = self._arrays.place(array)
        if place not in self.arrays:
            self.arrays[place] = np.ascontiguousarray(array, dtype)
        return place


def save_project(path: Path, contents: ProjectContents) -> None:
    """The same contents give the same bytes. A failure leaves any old file whole."""
    packer = _Packer()
    index = packer.index(contents)
    text = msgspec.json.format(msgspec.json.encode(index, enc_hook=_plain), indent=1)
    size = sum(array.nbytes for array in packer.arrays.values())
    try:
        members = len(packer.arrays) + len(packer.pictures) + 1
        check_bytes(size + sum(map(len, packer.pictures)) + len(text) + _BYTES_A_MEMBER * members)
        for table in index.tables:
            check_shape(table.row_count, len(table.columns))
    except DataError as error:
        raise DataError(
            f"“{path.name}” was not saved, since it could not be opened again. {error}"
        ) from error
    written, method = 0, ZIP_DEFLATED if size < _COMPRESSED_BYTES else ZIP_STORED
    with writing_whole(path) as file, ZipFile(file, "w") as archive:
        archive.writestr(_member(records.INDEX, ZIP_DEFLATED), text, compresslevel=1)
        for picture, place in packer.pictures.items():
            archive.writestr(_member(records.picture_name(place), ZIP_STORED), picture)
        for place, array in packer.arrays.items():
            with archive.open(_member(records.array_name(place), method), "w") as member:
                for start in range(0, array.nbytes, records.BLOCK_BYTES):
                    report_progress(written / size)
                    written += member.write(array.view(np.uint8)[start : start + records.BLOCK_BYTES].data)


def _storable(settings: TabSettings) -> TabSettings:
    """Settings that are sure to be read back: a slider's 3.0 becomes the count 3.

    A tab that holds what JSON cannot, such as infinity, goes back to its defaults, and the data are safe.
    """
    stored = TabSettings()
    for tab in (getattr(settings, each.name) for each in fields(settings)):
        with suppress(msgspec.ValidationError):
            text = msgspec.json.encode(tab, enc_hook=_plain)
            stored = stored.including(msgspec.json.decode(text, type=type(tab), strict=False))
    return stored


def _plain(value: np.generic) -> object:
    """A setting that came from a drag may be one of numpy's numbers."""
    return value.item()


def _member(name: str, method: int) -> ZipInfo:
    member = ZipInfo(name)
    member.compress_type, member.external_attr = method, 0o644 << 16
    return member
