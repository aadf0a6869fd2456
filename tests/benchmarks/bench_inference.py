import numpy as np
from scipy import stats

import engine
from engine.document.examples import open_example
from tests.benchmarks.harness import Figure, best_time, frame_figure, frame_time
from tests.lab import Lab

SAMPLES = 10_000


def slope(x, y, axis):
    centred = x - x.mean(axis, keepdims=True)
    return (centred * y).sum(axis) / (centred**2).sum(axis)


def bootstrap(example, faster):
    """The peer's statistic is vectorized, and it gives percentiles, which cost the least."""
    fit = open_example(example).fit()
    x, y = fit.problem.design(), fit.problem.y
    design = np.c_[np.ones(len(y)), x, y]

    def weights(rows, axis):
        sample = design[rows]
        sums = sample.swapaxes(-1, -2) @ sample
        return np.linalg.solve(sums[..., :-1, :-1], sums[..., :-1, -1:])[..., 0].T

    data, statistic = ((x[:, 0], y), slope) if x.shape[1] == 1 else ((np.arange(len(y)),), weights)
    options = {"paired": True, "n_resamples": SAMPLES, "method": "percentile", "vectorized": True, "rng": 0}
    ours = best_time(lambda _: engine.resample(fit, "bootstrap", SAMPLES))
    peer = best_time(lambda _: stats.bootstrap(data, statistic, **options), repeats=7)
    name = f"{SAMPLES:,} bootstrap fits, {len(y)} × {x.shape[1]}"
    return Figure(name, ours, "`scipy.stats.bootstrap`", peer, faster=faster)


def figures():
    yield bootstrap("auto", 10)
    yield bootstrap("diabetes", 2)
    lab = Lab()
    for example, view_id, name, stride in (
        ("auto", "sampling", "Samples pile up", 8),
        ("sine", "sampling", "Samples of a curve pile up", 8),
        ("hitters", "others-held-fixed", "The others are taken out", 0.024),
    ):
        lab.open(example)
        view = lab.go("inference", view_id)
        time = frame_time(lambda frame, view=view, by=stride: view.draw_motion(view.result, frame * by))
        yield frame_figure(f"{name}, one frame", time, lab.document.fit().n, 16.7)
    lab.close()
