"""From launching Python to a painted window that has its result."""

import os
import subprocess
import sys
import time

from tests.benchmarks.harness import Figure

_REPORT = """
def report(afterwards):
    print(flush=True)
    afterwards()
    import os, psutil
    print(psutil.Process().memory_info().rss, flush=True)
    os._exit(0)
"""
_BARE = """
import pyqtgraph as pg
app = pg.mkQApp()
plot = pg.PlotWidget()
plot.plot([1, 2, 3], [2, 4, 6], symbol="o")
plot.resize(1280, 820)
plot.show()
app.processEvents()
plot.grab()
report(lambda: None)
"""
_OURS = """
from gui import command

def run(_):
    from PySide6.QtCore import QStandardPaths
    from gui.startup import app, faults, launch
    QStandardPaths.setTestModeEnabled(True)
    window = launch.open_window()
    window.files.start()
    app.settle(window.workspace)
    assert window.view.result is not None
    window.grab()
    report(lambda: launch.warm_up().join())

command._run = run
command.main([])
"""


def start(script):
    # An installed program is compiled once, as the baseline's libraries were.
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    command, began = [sys.executable, "-c", _REPORT + script], time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        process.stdout.readline()
        return 1000 * (time.perf_counter() - began), int(process.stdout.readline()) / 1e6


def figures():
    (ours, our_size), (bare, bare_size) = (min(start(script) for _ in range(7)) for script in (_OURS, _BARE))
    yield Figure("Start to a usable window", ours, "a bare pyqtgraph window", bare, faster=1 / 1.3)
    yield Figure(
        "Memory once the background loading has ended",
        our_size,
        "the same",
        bare_size,
        at_most=200,
        unit="MB",
    )
