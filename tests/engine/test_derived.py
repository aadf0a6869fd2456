"""Results are worked out once, wait only for themselves, and go with their owners."""

import gc
import pickle
import threading
import weakref

import engine
from engine.derived import derived, derived_property


class Slow:
    def __init__(self):
        self.started, self.finish, self.calls = threading.Event(), threading.Event(), 0

    @derived_property
    def value(self):
        self.calls += 1
        self.started.set()
        assert self.finish.wait(10)
        return self.calls

    @derived_property
    def quick(self):
        return "quick"


def test_a_slow_result_holds_up_only_those_who_ask_for_it():
    slow, other, found = Slow(), Slow(), []
    threads = [threading.Thread(target=lambda: found.append(slow.value)) for _ in range(2)]
    for thread in threads:
        thread.start()
    assert slow.started.wait(10)
    other.finish.set()
    assert (other.value, slow.quick, found) == (1, "quick", [])
    slow.finish.set()
    for thread in threads:
        thread.join()
    assert found == [1, 1]


def test_only_the_most_recent_arguments_are_kept():
    owner, calls = Slow(), []
    kept = derived(most=2)(lambda _, number: calls.append(number))
    for number in (1, 2, 1, 3, 1, 2):
        kept(owner, number)
    assert calls == [1, 2, 3, 2]


def test_tables_in_the_history_let_their_fits_go_without_a_collection():
    tables = [engine.Table.from_columns({"x": [1, 2, 3, 4], "y": [1, 3, 2, last]}) for last in range(6)]
    gc.disable()
    try:
        fits = []
        for table in tables:
            fit = engine.fit(table, engine.Model("y", ["x"]))
            assert engine.diagnose(fit).leverage.max() > 0
            fits.append(weakref.ref(fit))
        assert [each() is not None for each in fits] == [False] * 3 + [True] * 3
    finally:
        gc.enable()
    assert pickle.loads(pickle.dumps(fit)).weights == fit.weights
