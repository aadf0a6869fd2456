import warnings

import numpy as np
from sklearn.linear_model import LassoCV, LassoLarsCV, RidgeCV
from sklearn.model_selection import KFold

import engine
from engine.document.document import Document
from engine.fitting.validation import choose_alpha
from tests.benchmarks.harness import Figure, best_time, frame_figure, frame_time, random_data, table_of

SIZES = ((442, 10), (20_000, 8), (100_000, 50), (1_000_000, 20), (100, 500))


def compare(rows, features):
    x, y = random_data(rows, features)
    names, size = [f"x{i}" for i in range(features)], f"{rows:,} × {features}"
    folds = KFold(10, shuffle=True, random_state=0)
    # The grid that `LassoCV` would pick by itself.
    alphas = np.abs((y - y.mean()) @ x).max() / rows * np.logspace(0, -3, 100)
    found, peers = {}, {}

    def ours(penalty):
        model = engine.Model("y", names, penalty=penalty, convention="sklearn", standardize=False)

        def work(table):
            found[penalty] = choose_alpha(table, model, alphas, folds=10, seed=0)

        return best_time(work, lambda: table_of(x, y))

    def peer(estimator, repeats=15):
        peers[type(estimator)] = estimator
        with warnings.catch_warnings(action="ignore"):
            return best_time(lambda _: estimator.fit(x, y), repeats=repeats)

    lasso, name = ours("lasso"), f"`choose_alpha`, lasso, {size}"
    yield Figure(name, lasso, "`LassoCV`", peer(LassoCV(alphas=alphas, cv=folds)), faster=10)
    # At its usual tolerance `LassoCV` stops short of the optimum, so it may pick a near tie.
    theirs = found["lasso"].errors[alphas == peers[LassoCV].alpha_]
    assert theirs <= 1.001 * found["lasso"].errors.min(), "LassoCV chose another α"
    if rows < features:
        # On wide data its usual errors are some per cent off. This tolerance brings them within 0.1%.
        careful = LassoCV(alphas=alphas, cv=folds, tol=1e-7, max_iter=100_000)
        yield Figure(name, lasso, "`LassoCV`, to the same errors", peer(careful, 1), faster=10)
        np.testing.assert_allclose(careful.mse_path_.mean(axis=1), found["lasso"].errors, rtol=1e-3)
    else:
        smallest = rows < 1000
        yield Figure(name, lasso, "`LassoLarsCV`", peer(LassoLarsCV(cv=folds)), faster=1 if smallest else 2)
        yield Figure(
            f"`choose_alpha`, ridge, {size}",
            ours("ridge"),
            "`RidgeCV`, leave-one-out",
            peer(RidgeCV(alphas=alphas)),
            faster=2 if smallest else 10,
        )


def drag(lab, view, name, rows, at_most):
    track = lab.go("regularization", view).alpha.track
    track.setSliderDown(True)
    time = frame_time(lambda frame: track.setValue(40 + 5 * (frame % 70)), lab.workspace, frames=70)
    track.setSliderDown(False)
    return frame_figure(f"Dragging α in “{lab.view.title}”, {name}", time, rows, at_most)


def drags():
    from tests.lab import Lab

    lab = Lab()
    large = table_of(*random_data(100_000, 50))
    for source, name, rows, at_most in (
        ("diabetes", "diabetes", 442, 16),
        (Document.of(large, "y", large.names[:-1]), "100,000 × 50", 100_000, 33),
    ):
        lab.open(source, penalty="lasso", alpha=100.0)
        for view in ("overfitting", "shrinkage", "geometry", "choosing", "models"):
            yield drag(lab, view, name, rows, at_most)
    lab.close()


def figures():
    for rows, features in SIZES:
        yield from compare(rows, features)
    yield from drags()
