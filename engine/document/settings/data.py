from dataclasses import dataclass
from typing import Literal

from engine.data.formula import Operation

Click = Literal["add", "remove", "select"]


@dataclass(frozen=True)
class DataSettings:
    """The Data tab's choices. An empty column name leaves the choice to the model."""

    x: str = ""  # the column along the bottom of the plot
    click: Click = "add"
    show_fit: bool = True
    show_truth: bool = True
    groups: str | None = None  # the text column that colours every plot: None follows the model, "" is none
    labels: str = ""  # the text column that names the rows in every plot
    show_pooled: bool = False  # one line for all rows, beside those of the groups
    column: str = ""  # the one that Columns describes, and computes from
    operation: Operation = "log"
    exponent: float = 2.0
    times: str = ""  # the other column of a product
    pair: tuple[str, ...] = ()  # the heat map's chosen row and column
    model_only: bool = False  # whether the heat map keeps to the model's columns
    both_lines: bool = False  # y on x, and x on y
