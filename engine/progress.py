"""Lets a long calculation report how far it is, and be cancelled, without knowing who is watching."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Cancelled(Exception):
    """The signal that stops a calculation.

    Raised by a watcher, from inside `report_progress`, to stop the calculation.
    """


_watcher: ContextVar[Callable[[float], None] | None] = ContextVar("watcher", default=None)


def report_progress(fraction: float) -> None:
    if watcher := _watcher.get():
        watcher(fraction)


@contextmanager
def watching(watcher: Callable[[float], None]) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def stage(start: float, end: float) -> Iterator[None]:
    """Progress reported inside counts as this part of the whole."""
    outer = _watcher.get() or (lambda _: None)
    with watching(lambda fraction: outer(start + fraction * (end - start))):
        yield
