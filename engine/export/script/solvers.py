"""The part of the script that fits. scikit-learn is used only where it would reach the right answer."""

from typing import assert_never

import numpy as np

from engine.export.methods import condition, is_line
from engine.export.script.design import script_columns
from engine.fitting.fit import Fit

_WORST_FOR_LINEAR_REGRESSION = 1e4
_WORST_FOR_RIDGE = 1e10
_WORST_FOR_LASSO = 300
_FAINTEST_LASSO = 1e-5  # of the α that zeroes every weight

_BY_HAND = """\
# By hand, as in the handout.
x = X[train, 0]
x_mean, y_mean = x.mean(), y[train].mean()
slope = np.sum((x - x_mean) * (y[train] - y_mean)) / np.sum((x - x_mean) ** 2)
report("numpy", np.array([slope]), y_mean - slope * x_mean)
"""

_LEAST_SQUARES = """\
# Least squares: minimize |A w - b|^2.
report("numpy", np.linalg.lstsq(A, b, rcond={cut})[0], y_mean)
"""

_RIDGE = """\
# Ridge: minimize SSE + alpha * sum(w^2). scikit-learn's alpha means the same.
alpha = {alpha!r}
# It is least squares with one more row for each weight, which pulls that weight towards 0.
A, b = np.vstack([A, np.sqrt(alpha) * np.eye(len(names))]), np.append(b, np.zeros(len(names)))
lengths = np.linalg.norm(A, axis=0)
report("numpy", np.linalg.lstsq(A / lengths, b, rcond=1e-16)[0] / lengths, y_mean)
"""

_LASSO = """\
# Lasso: minimize SSE + alpha * sum(|w|). scikit-learn divides the SSE by 2n, so its alpha is ours / 2n.
sklearn_alpha = {sklearn_alpha}
"""

_EXACT_LASSO = """\
from scipy.optimize import nnls
# With these terms and this alpha, scikit-learn's Lasso(alpha=sklearn_alpha) may stop short of the minimum.
# Writing w = positive - negative leads to a non-negative least squares problem, which scipy solves exactly.
size, lengths = np.linalg.norm(b) or 1.0, np.linalg.norm(A, axis=0)
lengths = np.tile(np.where(lengths > 0, lengths, 1.0), 2)
both = np.hstack([A, -A]) / lengths
gains = (both.T @ b - train.sum() * sklearn_alpha / lengths) / size
parts, _ = nnls(np.vstack([both, gains]), np.append(np.zeros(len(b)), 1.0), maxiter=100 * len(gains))
positive, negative = np.split(size * parts / (1 - gains @ parts) / lengths, 2)
report("numpy and scipy", positive - negative, y_mean)
"""

_NOT_UNIQUE = "# Some terms repeat others, so other weights than these give the same predictions.\n"
_MAY_TIE = "# Some terms repeat others, so other weights than these may reach the same minimum.\n"
_TOO_UNEVEN = """
# scikit-learn's Ridge is left out: it loses its digits on terms this large beside alpha.
# Even here the weights may differ from Regression Lab's. Standardizing, or a larger alpha, cures that.
"""
_TOO_ALIKE = (
    "\n# scikit-learn's LinearRegression is left out: on terms this alike it can miss the best fit.\n"
)


def solver_code(fit: Fit) -> str:
    model = fit.model
    if is_line(fit):
        return _BY_HAND + "\n" + _sklearn_code(fit, "LinearRegression", matrix="X")
    system = "A, b = Z[train], y[train] - y_mean\n"
    if model.weighted:
        system += "A, b = A * np.sqrt(row_weights)[:, None], b * np.sqrt(row_weights)\n"
    system += "\n"
    if not model.penalized:
        numpy = system + _NOT_UNIQUE * bool(fit.redundancy)
        numpy += _LEAST_SQUARES.format(cut="1e-12" if fit.redundancy else None)
        if condition(script_columns(fit)) > _WORST_FOR_LINEAR_REGRESSION:
            return numpy + _TOO_ALIKE
        return numpy + "\n" + _sklearn_code(fit, "LinearRegression")
    assert model.penalty
    match model.penalty:
        case "ridge":
            return _ridge_code(fit, system)
        case "lasso":
            return _lasso_code(fit, system)
        case _:
            assert_never(model.penalty)


def _ridge_code(fit: Fit, system: str) -> str:
    alpha, scaled = float(fit.model.alpha), fit.problem.scaled(fit.model.standardized)
    numpy = system + _RIDGE.format(alpha=alpha)
    if np.linalg.norm(scaled.matrix) > _WORST_FOR_RIDGE * np.sqrt(alpha):
        return numpy + _TOO_UNEVEN
    return numpy + "\n" + _sklearn_code(fit, "Ridge", "alpha=alpha", 'solver="svd"')


def _lasso_code(fit: Fit, system: str) -> str:
    model = fit.model
    alpha, scaled = float(model.alpha), fit.problem.scaled(model.standardized)
    lasso = _LASSO.format(sklearn_alpha=repr(alpha) + " / (2 * train.sum())" * (model.convention == "course"))
    faint = model.course_alpha(fit.n) < _FAINTEST_LASSO * 2 * np.abs(scaled.target @ scaled.matrix).max()
    if (alike := condition(scaled.matrix)) > _WORST_FOR_LASSO or faint:
        return system + lasso + _EXACT_LASSO + _MAY_TIE * (alike > 1e12)
    return lasso + _sklearn_code(fit, "Lasso", "alpha=sklearn_alpha", "tol=1e-12", "max_iter=1_000_000")


def _sklearn_code(fit: Fit, estimator: str, *options: str, matrix: str = "Z") -> str:
    arguments = ", ".join([*options, *([] if fit.model.intercept else ["fit_intercept=False"])])
    weighted = ", sample_weight=row_weights" if fit.model.weighted else ""
    return (
        f"from sklearn.linear_model import {estimator}\n"
        f"model = {estimator}({arguments})\n"
        f"model.fit({matrix}[train], y[train]{weighted})\n"
        'report("scikit-learn", model.coef_, model.intercept_)\n'
    )
