"""Lasso cross-validation on wide data, beside R's `cv.glmnet` (Debian's `r-cran-glmnet`).

Both get the same folds and the peer's own grid: 100 values, down to a hundredth of the largest.
"""

import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from sklearn.model_selection import KFold

import engine
from engine.document.examples import open_example
from tests.benchmarks.harness import Figure, best_time, random_data, table_of

# It prints its best time in milliseconds, and then the error at each α.
_PEER = """
suppressMessages(library(glmnet))
read <- function(name) as.matrix(read.table(name))
x <- read("x"); y <- read("y")[, 1]; folds <- read("folds")[, 1]; alphas <- read("alphas")[, 1]
best <- Inf
for (run in 1:7) {
    start <- Sys.time()
    found <- cv.glmnet(x, y, lambda = alphas, foldid = folds)
    best <- min(best, as.numeric(Sys.time() - start, units = "secs"))
}
cat(1000 * best, found$cvm)
"""


def has_peer():
    check = ["Rscript", "-e", "library(glmnet)"]
    return shutil.which("Rscript") and subprocess.run(check, capture_output=True).returncode == 0


def with_glmnet(x, y, alphas):
    folds = np.empty(len(y))
    for number, (_, held) in enumerate(KFold(10, shuffle=True, random_state=0).split(x), 1):
        folds[held] = number
    with tempfile.TemporaryDirectory() as folder:
        for name, values in {"x": x, "y": y, "folds": folds, "alphas": alphas}.items():
            np.savetxt(Path(folder) / name, values)
        printed = subprocess.check_output(["Rscript", "-e", _PEER], cwd=folder)
    time, *errors = map(float, printed.split())
    return time, np.array(errors)


def compare(name, x, y, faster):
    model = engine.Model("y", [f"x{i}" for i in range(x.shape[1])], penalty="lasso", convention="sklearn")
    alphas = np.abs((y - y.mean()) @ (x / x.std(axis=0))).max() / len(y) * np.logspace(0, -2, 100)
    found = []
    ours = best_time(
        lambda table: found.append(engine.choose_alpha(table, model, alphas)), lambda: table_of(x, y), 7
    )
    peer, errors = with_glmnet(x, y, alphas)
    # The peer stops short of the optimum, so its errors are some per cent off.
    np.testing.assert_allclose(errors, found[0].errors, rtol=0.1)
    return Figure(f"`choose_alpha`, lasso, {name}", ours, "`cv.glmnet`", peer, faster=faster)


def cases():
    genes = open_example("genes").problem()
    yield "the genes example", genes.design(), genes.y, 2
    yield "100 × 500", *random_data(100, 500), 2
    yield "300 × 2,000", *random_data(300, 2000), 1


def figures():
    if not has_peer():
        yield "\n`cv.glmnet` was skipped: R or its package glmnet is not installed."
        return
    for case in cases():
        yield compare(*case)
