import math

import numpy as np

from tests.benchmarks.harness import frame_figure, frame_time, random_data
from tests.lab import Lab


def open_rows(lab, rows, features=1):
    x, y = random_data(rows, features, seed=1)
    columns = {f"x{index}": x[:, index].round(3) for index in range(features)}
    lab.open(columns | {"y": y.round(3)}, target="y", features=list(columns))


def dragging(lab, start):
    """A frame of a real mouse drag that starts here and swings across most of the plot's height."""
    plot, frame = lab.view.plot, lab.view.plot.view_frame
    before = lab.document
    middle, swing = (frame.top + frame.bottom) / 2, 0.35 * (frame.top - frame.bottom)
    lab.mouse(plot, "press", *start)
    time = frame_time(
        lambda count: lab.mouse(plot, "move", start[0], middle + swing * math.cos(count / 9)), lab.workspace
    )
    lab.mouse(plot, "release", *start)
    lab.settle()
    assert lab.document != before
    lab.undo()
    return time


def figures():
    lab = Lab()
    for rows, at_most in ((100, 16), (10_000, 33)):
        open_rows(lab, rows)
        plot = lab.go("least_squares", "your-line", -1).plot
        top = int(np.argmax(plot.rows.y))
        point = dragging(lab, (plot.rows.x[top], plot.rows.y[top]))
        yield frame_figure(f"Your line: drag a point, {rows:,} rows", point, rows, at_most)
        line = dragging(lab, (plot.handles[1].x, plot.handles[1].y))
        yield frame_figure(f"Your line: drag the line, {rows:,} rows", line, rows, at_most)
    for name, view, step, rows, features in (
        ("the bowl", "derivation", 0, 100, 1),
        ("the plane", "normal-equation", -1, 300, 2),
        ("the plane", "normal-equation", -1, 10_000, 2),
    ):
        open_rows(lab, rows, features)
        plot_3d = lab.go("least_squares", view, step).plot_3d
        turning = frame_time(lambda _, plot_3d=plot_3d: plot_3d.turn(3, 0))
        yield frame_figure(f"Turn {name}, {rows:,} rows", turning, rows, 33)
    lab.close()
