"""Printed pages as data. A report or a worksheet is a list of blocks, which become PDF or HTML."""

from dataclasses import dataclass
from typing import Literal

from engine.arrays import Floats
from engine.working.steps import Step, WorkedTable

Tone = Literal["ink", "muted", "good", "warning", "bad"]


@dataclass(frozen=True)
class Heading:
    text: str
    level: Literal[1, 2, 3] = 2


@dataclass(frozen=True)
class Paragraph:
    """Plain text, in which a newline breaks the line. `lead` comes before it, in bold and in the tone."""

    text: str
    tone: Tone = "ink"
    lead: str = ""


@dataclass(frozen=True, eq=False)
class Marks:
    """One layer of a figure. "stems" run from `base` to y, and "bars" have their edges in x."""

    kind: Literal["points", "line", "dashes", "stems", "bars"]
    x: Floats
    y: Floats
    colour: Literal["data", "fit", "residual", "test", "truth"] = "data"
    meaning: str = ""  # puts it in the key
    base: Floats | None = None
    group: int | None = None  # gives it that group's colour and shape instead


@dataclass(frozen=True, eq=False)
class Figure:
    """A slot for a plot. Lines do not widen its frame. Two `half` figures in a row stand side by side."""

    title: str
    x_name: str
    y_name: str
    marks: tuple[Marks, ...]
    x_is_date: bool = False
    half: bool = False


@dataclass(frozen=True)
class WritingSpace:
    """Ruled lines for a student's working."""

    lines: int = 3


@dataclass(frozen=True)
class PageBreak:
    pass


Block = Heading | Paragraph | Step | WorkedTable | Figure | WritingSpace | PageBreak


@dataclass(frozen=True)
class Pages:
    """A printed document. `title` names its contents, and runs along the foot of each page."""

    title: str
    blocks: tuple[Block, ...]

    @property
    def figures(self) -> list[Figure]:
        return [block for block in self.blocks if isinstance(block, Figure)]
