from dataclasses import replace

import numpy as np

import engine
from tests.benchmarks.harness import Figure, best_time, frame_figure, frame_time, random_data, table_of

STEPS = 20_000


def plain_loop(x, y, rate, steps):
    weights, intercept, path_part = np.zeros(x.shape[1]), 0.0, []
    for _ in range(steps):
        errors = x @ weights + intercept - y
        path_part.append((weights, intercept, errors @ errors / (2 * len(y))))
        weights, intercept = weights - rate * (errors @ x) / len(y), intercept - rate * errors.mean()
    return path_part


def against_the_loop(rows, features, steps, faster):
    x, y = random_data(rows, features)
    model = engine.Model("y", [f"x{i}" for i in range(features)])

    def ours(table):
        run = engine.descend(table, model, 0.01, steps)
        return run.weights, run.intercepts, run.costs, run.status

    return Figure(
        f"`descend`, {steps:,} steps on {rows:,} × {features}",
        best_time(ours, lambda: table_of(x, y)),
        "a plain numpy loop",
        best_time(lambda _: plain_loop(x, y, 0.01, steps), repeats=3),
        faster=faster,
    )


def set_up(lab, share=0.5, **settings):
    """The watch view at the start of a run whose η is this share of the limit."""
    view = lab.go("descent", "watch", 0)
    rate = share * view.result.drawn_run.limit
    view.change("Set up", replace(view.settings, **{"learning_rate": rate, "steps": STEPS} | settings))
    lab.settle()
    return view


def playback(lab, **settings):
    """Each frame moves as far as four would, so that a whole run is sampled."""
    view = set_up(lab, **settings)
    view.playing = True  # without its timer, so that each measured frame is one frame
    return frame_time(lambda _: view.pass_time(4 / 60), frames=165)


def dragging(lab, step, **settings):
    """From half the limit up to 0.999 of it, where the path is at its longest, and most of the time there."""
    view = set_up(lab, **settings)
    view.go_to_step(step)
    slider, limit = lab.control("Learning rate η"), view.result.drawn_run.limit
    slider.dragging = True
    shares = 1 - np.geomspace(0.5, 0.001, 125)
    result = frame_time(lambda frame: slider.choose(float(shares[frame] * limit)), lab.workspace)
    slider.dragging = False
    return result


def figures():
    from tests.lab import Lab

    yield against_the_loop(7, 1, STEPS, 20)
    yield against_the_loop(100_000, 10, 1000, 50)
    lab = Lab(size=(1366, 768), presenter=True)
    frames = {
        "playback, 20,000 steps": lambda: playback(lab),
        "playback, η at 0.999 of the limit": lambda: playback(lab, share=0.999),
        "playback with the cost history": lambda: playback(lab, share=0.999, companion="cost"),
        "dragging η up to 0.999 of the limit": lambda: dragging(lab, -1, companion="line"),
        "dragging η, a million steps": lambda: dragging(lab, -1, steps=1_000_000),
    }
    for name, measure in frames.items():
        yield frame_figure(f"Descent: {name}", measure(), 7, 16)
    x, y = random_data(1_000_000, 1)
    lab.open({"x": x[:, 0], "y": y}, target="y", features=["x"])
    yield frame_figure("Descent: playback, a million rows", playback(lab), len(y), 33)
    lab.close()
    lab = Lab(size=(1920, 1080))
    yield frame_figure("Descent: dragging η with every panel, 1920×1080", dragging(lab, -1), 7, 16)
    lab.close()
