"""The array types that the engine passes around, and small chores on them."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.int64]
Mask = NDArray[np.bool_]

EPSILON = float(np.finfo(np.float64).eps)

_Array = TypeVar("_Array", bound=NDArray[Any])


def frozen(array: _Array) -> _Array:
    """Lock an array that is shared between documents or cached results."""
    array.flags.writeable = False
    return array


def evenly_spaced(count: int, most: int) -> Ints:
    """Evenly spaced rows, the same ones however their values change."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.int64)
