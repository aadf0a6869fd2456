import tracemalloc

import numpy as np
import pandas as pd

from engine.data.correlations import correlations
from engine.data.entry import type_into
from engine.document.document import Document
from engine.document.generating import generated
from tests.benchmarks.harness import Figure, best_time, frame_figure, frame_time, random_data, table_of
from tests.lab import Lab


def peak_megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def engine_figures(table):
    frame = pd.DataFrame({column.name: column.values for column in table.columns})

    def edit_frame():
        edited = frame.copy(deep=False)  # the original is kept, as undo needs
        edited.iloc[500_000, 3] = 1.5

    ours = peak_megabytes(lambda: type_into(table, np.array([500_000]), ["x3"], "1.5"))
    name = "Memory to edit a cell of 1,000,000 × 10 (a column is 8 MB)"
    yield Figure(name, ours, "pandas, copy on write", peak_megabytes(edit_frame), at_most=10, unit="MB")
    ours = best_time(lambda _: correlations(table.names, [column.values for column in table.columns]))
    yield Figure(
        "Correlations, 1,000,000 × 10", ours, "`DataFrame.corr`", best_time(lambda _: frame.corr()), faster=2
    )


def scroll_figure(lab, table):
    lab.open(Document.of(table))
    grid = lab.view.grid
    grid.selectAll()

    def scroll(frame):
        for bar in (grid.verticalScrollBar(), grid.horizontalScrollBar()):
            bar.setValue(bar.maximum() * frame // 70)

    name = f"Scrolling the grid, {len(table):,} × {len(table.columns):,}"
    return frame_figure(name, frame_time(scroll, frames=60), 100, 16.7)


def drag_figure(lab, rows):
    lab.open(Document.of(table_of(*random_data(rows, 1))))
    plot, before = lab.view.plot, lab.document
    x, y = plot.rows.x[0], plot.rows.y[0]
    lab.mouse(plot, "press", x, y)
    time = frame_time(lambda frame: lab.mouse(plot, "move", x + frame / 100, y), lab.workspace, 60)
    lab.mouse(plot, "release", x, y)
    lab.settle()
    assert lab.document.table is not before.table
    return frame_figure(f"Dragging a point among {rows:,}", time, rows, 16.7 if rows <= 1000 else 33)


def knob_figure(lab):
    lab.open(generated("rising"))
    track = lab.window.generator_bar.knobs["noise"].track
    time = frame_time(lambda frame: track.setValue(100 + 2 * frame), lab.workspace, 60)
    return frame_figure("Turning the noise of 60 generated rows", time, 60, 16.7)


def figures():
    large = table_of(*random_data(1_000_000, 9))
    yield from engine_figures(large)
    lab = Lab()
    yield scroll_figure(lab, large)
    yield scroll_figure(lab, table_of(*random_data(200, 4999)))
    yield drag_figure(lab, 100)
    yield drag_figure(lab, 10_000)
    yield knob_figure(lab)
    lab.close()
