"""The script's design matrix, its scaling, and the function that prints a fit."""

import numpy as np

from engine.arrays import Floats
from engine.export.methods import is_line
from engine.export.script.data import list_code
from engine.fitting.fit import Fit
from engine.fitting.terms import Term


def maps_powers(fit: Fit) -> bool:
    """A penalty acts on the raw powers, so only least squares is free to use better ones."""
    return fit.problem.terms.polynomial and not fit.model.penalized


def script_columns(fit: Fit) -> Floats:
    """A small matrix whose columns are as alike as those that the script gives to least squares."""
    problem, intercept = fit.problem, fit.model.intercept
    if not maps_powers(fit):
        return (problem.factor.triangle if intercept else problem.factor.about_origin())[:, :-1]
    sample = slice(None, None, problem.n // 20_000 + 1)
    columns = problem.design(sample)
    for index, term in enumerate(problem.terms.all):
        if term.level is None and not term.times:
            x = problem.values(term.feature)
            u = (x[sample] - (x.min() + x.max()) / 2) / (np.ptp(x) / 2 or 1.0)
            columns[:, index] = (u if intercept else x[sample]) * u ** (term.power - 1)
    return np.asarray(columns - intercept * columns.mean(axis=0))


def _term_name(term: Term) -> str:
    if term.times:
        return " * ".join(part.name for part in term.parts)
    return f"{term.feature}^{term.power}" if term.power > 1 else term.name


def _term_code(term: Term) -> str:
    if term.times:
        return " * ".join(f"({_term_code(part)})" if part.level else _term_code(part) for part in term.parts)
    cells = f"data[{term.feature!r}]"
    if term.level is not None:
        return f"{cells} == {term.level!r}"
    return f"{cells} ** {term.power}" if term.power > 1 else cells


def design_code(fit: Fit) -> str:
    terms = fit.problem.terms.all
    code = f"names = {list_code(repr(_term_name(term)) for term in terms)}\n"
    columns = list(map(_term_code, terms))
    if maps_powers(fit):
        code += _powers_code(fit)
        columns = [
            f"powers({_term_code(term)})" if term.plain else _term_code(term)
            for term in terms
            if term.power == 1
        ]
    code += f"X = np.column_stack({list_code(columns)}).astype(float)\n"
    if name := fit.problem.weight_column:
        code += f"row_weights = data[{name!r}][train] / data[{name!r}][train].mean()\n"
    return code


def _powers_code(fit: Fit) -> str:
    terms, intercept = fit.problem.terms.all, fit.model.intercept
    starts = [f"{index}: {term.feature!r}" for index, term in enumerate(terms) if term.plain]
    if intercept:
        working, keep = (
            "[0, *weights[own]]",
            "intercept, weights[own] = intercept + raw[0], raw[1 : degree + 1]",
        )
    else:
        working, keep = "weights[own]", "weights[own] = raw[:degree]"
    return f'''from numpy.polynomial import Polynomial
degree = {fit.model.degree}


def reach(x):
    low, high = x[train].min(), x[train].max()
    return (low, high) if low < high else (low - 1, high + 1)


def powers(x):
    """Raw powers are nearly parallel, which costs digits. Those of x mapped to [-1, 1] give the same fit."""
    low, high = reach(x)
    u = (x - (low + high) / 2) / ((high - low) / 2)
    return np.column_stack([{"u" if intercept else "x"} * u**power for power in range(degree)])


def in_raw_powers(weights, intercept):
    weights = weights.copy()
    for start, name in {{{", ".join(starts)}}}.items():
        own = slice(start, start + degree)
        raw = Polynomial({working}, domain=reach(data[name])).convert().coef
        raw = np.pad(raw, (0, degree))
        {keep}
    return weights, intercept


'''


def scaling_code(fit: Fit) -> str:
    model, factor = fit.model, fit.problem.factor
    if is_line(fit):
        return ""
    weighted = ", weights=row_weights" if model.weighted else ""
    lines = [f"means = np.average(X[train], axis=0{weighted})"]
    if constant := (factor.low == factor.high)[:-1].any():
        lines.append("means = np.where(np.ptp(X[train], axis=0) > 0, means, X[train][0])  # with no rounding")
    if model.standardized or not model.penalized:
        lines.append(f"scales = np.sqrt(np.average((X[train] - means) ** 2, axis=0{weighted}))")
        lines += ["scales[scales == 0] = 1"] if constant else []
        why = "before the penalty" if model.penalized else "to keep digits; the fit is the same"
        lines.insert(0, f"# Standardize by the training rows, {why}.")
    else:
        lines.append(
            "scales = 1  # not standardized: the penalty acts on the weights in the data's own units"
        )
    if model.intercept:
        lines += ["Z = (X - means) / scales", f"y_mean = np.average(y[train]{weighted})"]
    else:
        lines += ["means, y_mean = 0 * means, 0.0  # with no intercept, nothing is centred", "Z = X / scales"]
    return "\n".join(lines) + "\n"


def report_code(fit: Fit) -> str:
    if is_line(fit):
        start = "    residuals = y - (intercept + X @ weights)\n"
    else:
        start = (
            '    """Takes a fit to Z, and prints it in the data\'s own units."""\n'
            "    residuals = y - (intercept + Z @ weights)\n"
            "    weights = weights / scales\n"
            "    intercept = intercept - means @ weights\n"
        )
    if maps_powers(fit):
        start += "    weights, intercept = in_raw_powers(weights, intercept)\n"
    test = '    if not train.all():\n        score("test", y[~train], residuals[~train])\n'
    return f"""
def score(label, observed, residuals):
    n, k = len(observed), {fit.feature_count}
    mse = np.mean(residuals**2)
    print(f"  {{label}} MAE = {{np.mean(np.abs(residuals)):.10g}}")
    print(f"  {{label}} MSE = {{mse:.10g}}")
    print(f"  {{label}} RMSE = {{np.sqrt(mse):.10g}}")
    if np.ptp(observed) > 0:
        r2 = 1 - mse / np.var(observed)
        print(f"  {{label}} R^2 = {{r2:.10g}}")
        if n > k + 1:
            print(f"  {{label}} adjusted R^2 = {{1 - (1 - r2) * (n - 1) / (n - k - 1):.10g}}")


def report(title, weights, intercept):
{start}    print(title)
    print(f"  intercept = {{intercept:.10g}}")
    for name, weight in zip(names, weights):
        print(f"  weight of {{name}} = {{weight + 0:.10g}}")
    score("train", y[train], residuals[train])
{test if fit.problem.split else ""}
"""
