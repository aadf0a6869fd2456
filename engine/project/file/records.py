"""What a project file holds. A record refers to a table, column or array by its place in the file's list."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from msgspec import Meta

from engine.data.column import Kind
from engine.data.formula import Formula
from engine.data.recipe import Recipe
from engine.data.splits import Split
from engine.data.table import Table
from engine.document.document import Document, Scene, ViewState
from engine.document.settings.tabs import TabSettings
from engine.fitting.fit import Fit
from engine.fitting.model import Model
from engine.project.work import Work

SUFFIX = ".reglab"
VERSION = 2
INDEX = "project.json"

# Little-endian on every machine.
VALUES, ROW_NUMBERS, EXCLUDED = "<f8", "<i8", "u1"
BLOCK_BYTES = 4_000_000
MOST_PICTURE_BYTES = 5_000_000

Place = Annotated[int, Meta(ge=0)]


def array_name(place: int) -> str:
    return f"arrays/{place}"


def picture_name(place: int) -> str:
    return f"pictures/{place}"


@dataclass(frozen=True)
class ProjectContents:
    """All that a project file holds.

    `origin` is set only in an autosaved copy: the project file that the work came from, which then had
    `origin_fingerprint`.
    """

    document: Document
    state: ViewState = field(default_factory=ViewState)
    scenes: tuple[Scene, ...] = ()
    origin: str = ""
    origin_fingerprint: str = ""

    @staticmethod
    def of(work: Work, state: ViewState) -> "ProjectContents":
        return ProjectContents(work.document, state, work.scenes)

    @property
    def work(self) -> Work:
        return Work(self.document, self.scenes)

    @property
    def table(self) -> Table:
        return self.document.table

    @property
    def model(self) -> Model:
        return self.document.model

    def fit(self) -> Fit:
        """The fit that the window shows: on the training rows, if the project has a split."""
        return self.document.fit()


@dataclass(frozen=True)
class ColumnRecord:
    name: str
    values: Place
    kind: Kind
    levels: tuple[str, ...]
    bad_cells: dict[int, str]
    formula: Formula | None


@dataclass(frozen=True)
class TableRecord:
    row_count: Place
    columns: tuple[Place, ...]
    row_numbers: Place
    excluded: Place
    title: str
    credit: str
    recipe: Recipe | None
    cautions: tuple[str, ...] = ()


@dataclass(frozen=True)
class DocumentRecord:
    table: Place
    model: Model
    split: Split | None
    settings: TabSettings


@dataclass(frozen=True)
class SceneRecord:
    """A scene as it is stored. `script` holds each of the scene's other fields."""

    document: DocumentRecord
    script: dict[str, Any]
    then: DocumentRecord | None = None
    picture: Place | None = None


@dataclass(frozen=True)
class Header:
    """All that is read of a file before its version is known."""

    format: Literal["Regression Lab project"]
    version: Annotated[int, Meta(ge=1)]


@dataclass(frozen=True)
class Index(Header):
    document: DocumentRecord
    state: ViewState
    scenes: tuple[SceneRecord, ...]
    tables: tuple[TableRecord, ...]
    columns: tuple[ColumnRecord, ...]
    origin: str = ""  # percent-encoded, since a path need not be UTF-8
    origin_fingerprint: str = ""
