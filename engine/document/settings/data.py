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
    column: str = ""  # the one that Columns describes, and computes from
    operation: Operation = "log"
    exponent: float = 2.0
    times: str = ""  # the other column of a product
    pair: tuple[str, ...] = ()  # the heat map's chosen row and column
    model_only: bool = False  # whether the heat map keeps to the model's columns
