"""Keeps exceptions from passing through Qt."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def guarded() -> Iterator[None]:
    """Report an exception here. One that leaves an event handler corrupts PySide's reference counts."""
    try:
        yield
    except Exception as error:
        sys.excepthook(type(error), error, error.__traceback__)
