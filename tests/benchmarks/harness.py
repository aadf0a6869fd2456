"""How figures are measured. Each `bench_*.py` module has a `figures()` that yields them."""

import json
import subprocess
import sys
import time
from dataclasses import dataclass
from functools import cache

import numpy as np

import engine


@dataclass(frozen=True)
class Figure:
    """Our measurement beside a peer's from the same run. Smaller is better in both.

    The target is `faster` (peer ÷ ours is at least this), `at_most` (in the figure's unit), or both.
    """

    name: str
    ours: float
    peer_name: str
    peer: float
    faster: float | None = None
    at_most: float | None = None
    unit: str = "ms"

    @property
    def met(self):
        return self.peer / self.ours >= (self.faster or 0) and self.ours <= (self.at_most or np.inf)


def best_time(work, fresh=lambda: None, repeats=15):
    """Milliseconds for `work(fresh())`. `fresh` is not timed: use it for a table that no cache has seen."""
    times = []
    while len(times) < repeats and (len(times) < 2 or sum(times) < 6):
        given = fresh()
        start = time.perf_counter()
        work(given)
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def in_a_new_process(function, *arguments, environment=None):
    """What the function returns, by way of JSON. As in the app, `gui` is imported before numpy."""
    call = f"from {function.__module__} import {function.__name__} as run"
    command = [sys.executable, "-c", f"import gui, json; {call}; print(json.dumps(run(*{arguments!r})))"]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True, env=environment).stdout)


def random_data(rows, features, seed=0):
    """X and y, with mildly correlated features on different scales."""
    random = np.random.default_rng(seed)
    x = (random.normal(size=(rows, features)) + 0.5 * random.normal(size=(rows, 1))) * random.uniform(
        1, 3, features
    )
    return x, x @ (random.normal(size=features) * (random.random(features) < 0.7)) + random.normal(5, 3, rows)


def table_of(x, y):
    """Columns x0, x1, … and y."""
    return engine.Table.from_columns({f"x{i}": x[:, i] for i in range(x.shape[1])} | {"y": y})


def frame_time(move, workspace=None, frames=120):
    """The 95th percentile, in milliseconds, of `move(frame)` with its background work and its painting."""
    from PySide6.QtWidgets import QApplication

    times = []
    for frame in range(frames + 5):
        start = time.perf_counter()
        move(frame)
        while workspace and workspace.worker.busy:
            time.sleep(0.0005)
            QApplication.processEvents()
        for _ in range(3):  # layout, the scene's update, the paint
            QApplication.processEvents()
        times.append(time.perf_counter() - start)
    return 1000 * float(np.percentile(times[5:], 95))


@cache
def bare_frame_time(points, size=(1000, 560)):
    """The baseline for a frame: a plain pyqtgraph scatter and line, given new data."""
    import pyqtgraph as pg

    x, y = np.random.default_rng(0).normal(size=(2, points))
    plot = pg.PlotWidget()
    dots, line = pg.ScatterPlotItem(), pg.PlotCurveItem(antialias=True)
    plot.addItem(dots)
    plot.addItem(line)
    plot.resize(*size)
    plot.show()

    def move(frame):
        dots.setData(x, y + frame / 1000)
        line.setData([-3, 3], [-1, frame / 100])

    result = frame_time(move, frames=max(3, min(60, 300_000 // points)))
    plot.hide()
    plot.deleteLater()
    return result


def frame_figure(name, milliseconds, points, at_most):
    points = min(points, 100_000)
    return Figure(
        name, milliseconds, f"bare pyqtgraph, {points:,} points", bare_frame_time(points), at_most=at_most
    )
