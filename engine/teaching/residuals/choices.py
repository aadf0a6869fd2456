"""What a user can choose about the residuals, and the titles of the choices."""

from typing import Literal

Against = Literal["prediction", "order", "column"]
ResidualKind = Literal["raw", "internal", "external"]
Remedy = Literal["power", "log", "weights", "robust", "ridge"]
SortBy = Literal["row", "leverage", "residual", "cook"]

KIND_TITLES: dict[ResidualKind, str] = {
    "raw": "raw, y − ŷ",
    "internal": "internally studentized",
    "external": "externally studentized",
}
SORT_TITLES: dict[SortBy, str] = {
    "row": "row number",
    "leverage": "leverage",
    "residual": "size of residual",
    "cook": "Cook's distance",
}
