"""Any model but the handout's line: its terms, and its weights from the normal equation."""

from typing import assert_never

import numpy as np

from engine.arrays import EPSILON, Floats
from engine.data.cells import value_texts
from engine.data.computed import ComputedColumns
from engine.errors import DataError
from engine.export.methods import condition
from engine.export.workbook.sheets import TOP, Book, FormulaSheet, address
from engine.fitting.fit import Fit
from engine.working.notation import Symbols

_MOST_SOLVED = 40  # terms
_MOST_TERMS = 250  # a formula holds 8,192 characters
_WORST_CONDITION = 3e4  # squared in XᵀX, which leaves seven digits


def write_weights(book: Book, symbols: Symbols) -> str:
    """Returns the formula of a row's prediction."""
    fit = book.fit
    if len(fit.weights) > _MOST_TERMS:
        raise DataError(f"A workbook holds up to {_MOST_TERMS} terms. Export the Python script instead.")
    design = fit.problem.design()
    _check_digits(fit, design)
    keys = _write_terms(book, design)
    labels = [f"{symbols.weight(index, len(keys)).text}: {name}" for index, name in enumerate(fit.term_names)]
    values = fit.parameters.tolist()
    if fit.model.intercept:
        keys.insert(0, "ones")
        labels.insert(0, f"{symbols.intercept.text}: intercept")
        design = np.column_stack([np.ones(fit.n), design])
    why_fixed = _why_fixed(fit, design)
    sheet = FormulaSheet(book, "Weights", "The weights", why_fixed or _equation(fit))
    sheet.cells.set_column(0, 0, 30)
    sheet.cells.set_column(1, len(keys) + 5, 14)
    sheet.text(TOP, 0, "Term", "label")
    sheet.text(TOP, 1, "Weight", "heading")
    for row, (key, label, value) in enumerate(zip(keys, labels, values, strict=True), TOP + 1):
        sheet.text(row, 0, label)
        sheet.name_cells(f"weight_{key}", (row, 1))
        if why_fixed:
            sheet.cells.write_number(row, 1, value, book.style("typed"))
    if not why_fixed:
        _solve(sheet, keys, design, values)
    return "+".join(f"{{weight_{key}}}" + f"*{{{key}}}" * (key != "ones") for key in keys)


def _check_digits(fit: Fit, design: Floats) -> None:
    rounding = EPSILON * float((np.abs(design) @ np.abs(fit.weights)).max())
    if fit.problem.terms.polynomial and rounding > 1e-6 * (float(np.ptp(fit.problem.y)) or np.inf):
        raise DataError(
            "These powers cancel each other in more digits than a spreadsheet keeps, so its predictions "
            "would be wrong. Lower the degree, standardize the feature, or export the Python script."
        )


def _write_terms(book: Book, design: Floats) -> list[str]:
    """The data, then the terms that are computed from them. Returns the name of each term's column."""
    problem, model = book.fit.problem, book.fit.model
    columns = problem.used_columns.columns
    notes = [book.rows_note] + ["Dates are in days since 1970-01-01."] * any(
        c.kind == "date" for c in columns
    )
    sheet = FormulaSheet(book, "Data", f"The data: y is “{model.target}”", *notes)
    key_of = {column.name: f"data{index}" for index, column in enumerate(columns)} | {model.target: "y"}
    for column in columns:
        values = column.values[problem.rows]
        cells = value_texts(column, values) if column.kind == "text" else values.tolist()
        formula = _computed(problem.terms.computed, column.name, key_of)
        sheet.add_column(key_of[column.name], column.name, cells, formula)
    if (name := problem.weight_column) and problem.row_weights is not None:
        source = key_of[name]
        sheet.formula(
            TOP - 1,
            sheet.width,
            f"AVERAGE({{{source}_all}})",
            problem.used_columns.column(name).values[problem.rows].mean(),
        )
        formula = f"{{{source}}}/{address(TOP - 1, sheet.width)}"
        sheet.add_column("row_weight", "row weight, over its mean", problem.row_weights.tolist(), formula)
    if model.intercept:
        sheet.add_column("ones", "1", [1.0] * problem.n, "1")
    keys: dict[tuple[str, int, str | None], str] = {}
    for index, term in enumerate(problem.terms.all):
        key, formula = f"term{index}", f"{{{key_of[term.feature]}}}^{term.power}"
        if term.times:
            formula = "*".join(f"{{{keys[part.feature, 1, part.level]}}}" for part in term.parts)
        elif term.level is not None:
            # The level is compared from a cell, so that its text is never part of a formula.
            sheet.text(TOP - 1, sheet.width, term.level, "note")
            formula = f"IF(EXACT({{{key_of[term.feature]}}},{address(TOP - 1, sheet.width)}),1,0)"
        if term.plain:
            key = key_of[term.feature]
        else:
            sheet.add_column(key, term.name, design[:, index].tolist(), formula)
        keys[("", index, None) if term.times else (term.feature, term.power, term.level)] = key
    return list(keys.values())


def _computed(computed: ComputedColumns, name: str, key_of: dict[str, str]) -> str:
    """The formula of a computed column, or "" for any other. z(x) keeps the scaling that the fit learned."""
    if not (formula := computed.formulas.get(name)):
        return ""
    sources = [f"{{{key_of[source]}}}" for source in formula.sources]
    match formula.operation:
        case "log":
            return f"LN({sources[0]})"
        case "sqrt":
            return f"SQRT({sources[0]})"
        case "power":
            return f"{sources[0]}^({formula.exponent:.17G})"
        case "product":
            return "*".join(sources)
        case "standardized":
            scaling = computed.scalings[name]
            return f"({sources[0]}-({scaling.mean:.17G}))/{scaling.deviation:.17G}"
        case _:
            assert_never(formula.operation)


def _why_fixed(fit: Fit, design: Floats) -> str:
    """Why the weights cannot be formulas, or "" when they can."""
    if fit.model.penalized and fit.model.penalty == "lasso":
        cause = "The lasso has no formula"
    elif fit.redundancy:
        cause = "Some terms repeat others, so XᵀX has no inverse"
    elif len(fit.weights) > _MOST_SOLVED:
        cause = f"There are more than {_MOST_SOLVED} terms"
    elif condition(np.vstack([_weighted(fit, design), np.diag(np.sqrt(_penalties(fit)))])) > _WORST_CONDITION:
        cause = "These terms are so alike that a spreadsheet's (XᵀX)⁻¹ would lose its digits"
    else:
        return ""
    return f"{cause}. These weights are Regression Lab's, and do NOT follow the data. The metrics do."


def _weighted(fit: Fit, design: Floats) -> Floats:
    weights = fit.problem.row_weights
    return design if weights is None else design * np.sqrt(weights)[:, None]


def _penalties(fit: Fit) -> Floats:
    """What ridge adds to the diagonal of XᵀX."""
    alpha = fit.model.alpha if fit.model.penalized else 0.0
    penalties = alpha * fit.problem.scaled(fit.model.standardized).scales ** 2
    return np.append(0.0, penalties) if fit.model.intercept else penalties


def _equation(fit: Fit) -> str:
    xt = "XᵀW" if fit.model.weighted else "Xᵀ"
    if not fit.model.penalized:
        return f"The normal equation: the weights are ({xt}X)⁻¹{xt}y."
    added = "α times its variance, which standardizes it" if fit.model.standardized else "α"
    return (
        f"Ridge: the weights are ({xt}X + penalty)⁻¹{xt}y. Each term's place on the diagonal gains {added}."
    )


def _solve(sheet: FormulaSheet, keys: list[str], design: Floats, weights: list[float]) -> None:
    fit, size = sheet.book.fit, len(keys)
    each, xt = ("{row_weight_all},", "XᵀW") if fit.model.weighted else ("", "Xᵀ")
    rows = _weighted(fit, np.column_stack([design, fit.problem.y]))
    sums, penalties = rows.T @ rows, _penalties(fit)
    sheet.text(TOP, 3, f"{xt}y", "heading")
    sheet.text(TOP, 5, f"{xt}X" + " + penalty" * fit.model.penalized, "label")
    if fit.model.penalized:
        sheet.text(2, 0, "α", "result")
        sheet.cells.write_number(2, 1, fit.model.alpha, sheet.book.style("typed"))
        sheet.name_cells("alpha", (2, 1))
    for i, key in enumerate(keys):
        own = f"{{{key}_all}}"
        sheet.formula(TOP + 1 + i, 3, f"SUMPRODUCT({each}{own},{{y_all}})", sums[i, -1])
        for j, other in enumerate(keys):
            formula, penalty = f"SUMPRODUCT({each}{own},{{{other}_all}})", penalties[i] * (i == j)
            if penalty:
                formula += "+{alpha}" + (f"*{_variance(own, each)}" if fit.model.standardized else "")
            sheet.formula(TOP + 1 + i, 5 + j, formula, sums[i, j] + penalty)
    sheet.name_cells("xty", (TOP + 1, 3), (TOP + size, 3))
    sheet.name_cells("xtx", (TOP + 1, 5), (TOP + size, 4 + size))
    solution, style = sheet.resolve("MMULT(MINVERSE({xtx}),{xty})"), sheet.book.style("result")
    sheet.cells.write_array_formula(TOP + 1, 1, TOP + size, 1, f"{{{solution}}}", style, weights[0])
    for row, weight in enumerate(weights[1:], TOP + 2):
        sheet.cells.write_number(row, 1, weight, style)  # the array's other cells hold only its results


def _variance(cells: str, each: str) -> str:
    """1 for a term that never changes, which standardizing leaves alone."""
    mean = f"SUMPRODUCT({each}{cells})/ROWS({cells})"
    variance = f"SUMPRODUCT({each}({cells}-{mean})^2)/ROWS({cells})" if each else f"VARP({cells})"
    return f"IF(MAX({cells})=MIN({cells}),1,{variance})"
