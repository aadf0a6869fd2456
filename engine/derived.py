"""Results that are worked out once, and kept on the object that they come from.

Each result has a lock of its own, so two threads never work out the same one, and never wait for another.
"""

import threading
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar, overload

Owner = TypeVar("Owner")
Value = TypeVar("Value")
Arguments = ParamSpec("Arguments")

_STORE = "_derived"
_RECENT_TABLES = 3
_UNKNOWN: Any = object()


class _Slot:
    __slots__ = ("lock", "value")

    def __init__(self) -> None:
        self.lock, self.value = threading.RLock(), _UNKNOWN


class _Store:
    """The results of one object: by function, then by arguments with the latest last."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.slots: dict[object, dict[Hashable, _Slot]] = {}

    def __reduce__(self) -> tuple[type, tuple[()]]:
        return _Store, ()  # a lock cannot be copied or pickled

    def get(self, function: object, key: Hashable, most: int, work: Callable[[], Value]) -> Value:
        with self.lock:
            slots = self.slots.setdefault(function, {})
            slot = slots[key] = slots.pop(key) if key in slots else _Slot()
            oldest = slots.pop(next(iter(slots))) if len(slots) > most else None
        if oldest:
            release(oldest.value)
        with slot.lock:
            if slot.value is _UNKNOWN:
                slot.value = work()
            value: Value = slot.value
        return value


def _store_of(owner: object) -> _Store:
    attributes = vars(owner)
    store: _Store = attributes.get(_STORE) or attributes.setdefault(_STORE, _Store())
    return store


def release(owner: object) -> None:
    """Results point back at their owners. Cutting them loose frees them now, not at the next collection."""
    if store := getattr(owner, "__dict__", {}).pop(_STORE, None):
        with store.lock:
            values = [slot.value for slots in store.slots.values() for slot in slots.values()]
        for value in values:
            release(value)


class KeptInHistory:
    """A base for what the undo history holds hundreds of. Only the last few in use keep their results."""


_recent = _Store()


def derived(
    most: int = 1,
) -> Callable[
    [Callable[Concatenate[Owner, Arguments], Value]], Callable[Concatenate[Owner, Arguments], Value]
]:
    """Keep a function's results on its first argument, for the `most` recent values of the others."""

    def decorate(
        function: Callable[Concatenate[Owner, Arguments], Value],
    ) -> Callable[Concatenate[Owner, Arguments], Value]:
        @wraps(function)
        def kept(owner: Owner, /, *arguments: Arguments.args, **keywords: Arguments.kwargs) -> Value:
            if isinstance(owner, KeptInHistory):
                _recent.get(None, owner, _RECENT_TABLES, lambda: owner)
            key = (arguments, *keywords.items())
            return _store_of(owner).get(function, key, most, lambda: function(owner, *arguments, **keywords))

        return kept

    return decorate


class derived_property(Generic[Owner, Value]):
    """A property that is worked out once. Python 3.11's `cached_property` has one lock for all instances."""

    def __init__(self, method: Callable[[Owner], Value]) -> None:
        self._method, self.__doc__ = method, method.__doc__

    @overload
    def __get__(self, owner: None, kind: type) -> Self: ...

    @overload
    def __get__(self, owner: Owner, kind: type) -> Value: ...

    def __get__(self, owner: Owner | None, kind: type) -> Self | Value:
        if owner is None:
            return self
        value = _store_of(owner).get(self, None, 1, lambda: self._method(owner))
        vars(owner)[self._method.__name__] = value  # found before this descriptor from now on
        return value
