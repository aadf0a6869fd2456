"""Times every view and action through the window, on one table.

It gives the peak memory, and for each action, the milliseconds until it is done and the longest block.
"""

import tempfile
import time
from functools import partial
from pathlib import Path
from unittest.mock import patch

import psutil
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

import engine
from engine.document.document import Document
from gui.startup.app import is_settled
from gui.startup.launch import warm_up
from gui.startup.system import give_back_freed_memory
from gui.widgets.pictures import save_picture
from tests.benchmarks.harness import random_data, table_of
from tests.lab import Lab


class Clock:
    def __init__(self, lab):
        self.lab, self.times, self.peak, self.process = lab, {}, 0, psutil.Process()

    def time(self, name, action):
        start = time.perf_counter()
        action()
        turn = time.perf_counter()
        longest, quiet = turn - start, 0
        while quiet < 3:
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            quiet = quiet + 1 if is_settled(self.lab.workspace) else 0
            self.peak = max(self.peak, self.process.memory_info().rss)
            time.sleep(0 if quiet else 0.002)
            longest, turn = max(longest, time.perf_counter() - turn), time.perf_counter()
        self.times[name] = (1000 * (turn - start), 1000 * longest)
        banner = self.lab.window.banner.label
        past_a_limit = "A workbook holds up to" in banner.text()
        assert past_a_limit or banner.property("tone") != "bad", banner.text()
        self.lab.workspace.announce("")


def measure(rows, columns, folder):
    lab = Lab((1366, 768))
    window, workspace, clock = lab.window, lab.workspace, Clock(lab)
    window.files.start(folder / "recovery")
    workspace.may_replace = lambda: True
    warm_up().join()
    table = table_of(*random_data(rows, columns - 1))
    clock.time("Show the table", partial(workspace.open, "Open", Document(table, engine.Model("y", ["x0"]))))
    clock.time("Practice", partial(workspace.go_to, "practice"))
    bar = window.model_bar
    for features, label in ((("x0",), "one feature"), (tuple(table.names[:-1]), "all features")):
        lab.go("practice")  # so that each view meets the model for the first time
        bar.features.choose(features)
        lab.settle()
        for tab in list(window.tabs.values())[:-1]:
            for view in tab.view_types.values():
                clock.time(f"{view.title}, {label}", partial(workspace.go_to, tab.id, view.id))
                assert lab.view.result is not None or rows <= columns, lab.view.notice.label.text()
    clock.time("Switch tab", partial(workspace.go_to, "data", "table"))
    clock.time("Change the features", partial(bar.features.choose, ("x1",)))
    clock.time("Change the degree", partial(bar.degree.choose, 3))
    clock.time("Turn the split on", partial(bar.options.split.choose, True))
    for name in ("Undo", "Undo again"):
        clock.time(name, window.menus.undo.trigger)
    lab.go("inference", "weights")
    for name, change in {
        "Add an interaction": {"features": ("x0", "x1"), "interactions": [("x0", "x1")]},
        "Robust errors": {"robust_errors": True},
        "Estimated row weights": {"estimated_weights": True},
    }.items():
        clock.time(name, partial(workspace.edit, name, lab.document.with_model(**change)))
        lab.undo()
    grid = lab.go("data", "table").grid
    clock.time("Type in a cell", partial(grid.model().setData, grid.model().index(0, 1), "1.5"))
    clock.time("Select half the rows", partial(workspace.select, table.row_numbers[::2]))
    clock.time("Exclude them", window.menus.exclude_selection)
    lab.undo()
    workspace.select([3])
    grid.setCurrentIndex(grid.model().index(2, 0))
    for action in lab.view.commands.menu.actions():
        if action.text().replace("&", "").startswith(("Insert rows", "Delete rows")):
            clock.time(action.text().replace("&", ""), action.trigger)
    clock.time("Autosave", window.files.recovery.autosave)
    with patch("gui.files.saver.ask_where_to_save", return_value=folder / "work.reglab"):
        clock.time("Save", window.files.saver.save)
    clock.time("Open the project", partial(window.files.open_path, folder / "work.reglab"))
    for suffix in ("png", "svg"):
        clock.time(
            f"Export the plot as {suffix.upper()}",
            partial(save_picture, lab.view.plot, folder / f"plot.{suffix}"),
        )
    with patch("gui.export.menu.ask_where_to_save", lambda _parent, _title, name: folder / name):
        for action in window.menus.export.actions():
            if action.text().endswith("…") and "comments" not in action.text():  # that one is a dialog
                clock.time("Export: " + action.text().replace("&", "").rstrip("…"), action.trigger)
    clock.time(
        "Open the exported CSV", partial(window.files.open_path, next(folder.glob("*predictions.csv")))
    )
    clock.time("Dark theme", partial(window.set_dark, True))
    clock.time("Presenter mode", partial(window.presenter.set_presenting, True))
    clock.time("Start a lesson", partial(window.lessons.start, "least-squares"))
    lab.close()
    return {"times": clock.times, "peak": clock.peak / 1e6}


def time_every_action(rows, columns):
    give_back_freed_memory()
    with tempfile.TemporaryDirectory() as scratch:
        return measure(rows, columns, Path(scratch))
