"""The handout's line, on one sheet for each form of the slope."""

from typing import assert_never

import numpy as np

from engine.document.settings.least_squares import FORM_TITLES, Form
from engine.export.workbook.sheets import TOP, Book, FormulaSheet
from engine.tabs.least_squares.by_hand import by_hand
from engine.working.notation import Symbols

_FARTHEST = (
    1e3  # standard deviations from zero, beyond which a spreadsheet's shortcut forms lose their digits
)

_DEVIATIONS = {
    "x": ("x", ""),
    "y": ("y", ""),
    "x − x̄": ("dx", "{x}-{mean_x}"),
    "y − ȳ": ("dy", "{y}-{mean_y}"),
    "(x − x̄)(y − ȳ)": ("dxdy", "{dx}*{dy}"),
    "(x − x̄)²": ("dxdx", "{dx}^2"),
}
_PRODUCTS = {"x": ("cx", "{x}"), "y": ("cy", "{y}"), "xy": ("xy", "{cx}*{cy}"), "x²": ("xx", "{cx}^2")}


def _step_formulas(form: Form, symbols: Symbols) -> dict[str, tuple[str, str]]:
    slope, intercept = symbols.slope.text, symbols.intercept.text
    n = "COUNT({cx_all})"
    match form:
        case "deviations":
            return {
                "mean_x": ("x̄ = Σx / n", "{x_sum}/COUNT({x_all})"),
                "mean_y": ("ȳ = Σy / n", "{y_sum}/COUNT({y_all})"),
                "sum_products": ("Σ(x − x̄)(y − ȳ)", "{dxdy_sum}"),
                "sum_squares": ("Σ(x − x̄)²", "{dxdx_sum}"),
                "slope": (f"{slope} = Σ(x − x̄)(y − ȳ) / Σ(x − x̄)²", "{sum_products}/{sum_squares}"),
                "intercept": (f"{intercept} = ȳ − {slope}x̄", "{mean_y}-{slope}*{mean_x}"),
            }
        case "means":
            return {
                "mean_x": ("x̄ = Σx / n", "{cx_sum}/" + n),
                "mean_y": ("ȳ = Σy / n", "{cy_sum}/" + n),
                "mean_xy": ("mean(xy) = Σxy / n", "{xy_sum}/" + n),
                "mean_xx": ("mean(x²) = Σx² / n", "{xx_sum}/" + n),
                "slope": (
                    f"{slope} = (mean(xy) − x̄ȳ) / (mean(x²) − x̄²)",
                    "({by_mean_xy}-{by_mean_x}*{by_mean_y})/({by_mean_xx}-{by_mean_x}^2)",
                ),
                "intercept": (f"{intercept} = ȳ − {slope}x̄", "{by_mean_y}-{by_slope}*{by_mean_x}"),
            }
        case "sums":
            return {
                "sum_x": ("Σx", "{cx_sum}"),
                "sum_y": ("Σy", "{cy_sum}"),
                "sum_xy": ("Σxy", "{xy_sum}"),
                "sum_xx": ("Σx²", "{xx_sum}"),
                "slope": (
                    f"{slope} = (nΣxy − ΣxΣy) / (nΣx² − (Σx)²)",
                    f"({n}*{{by_sum_xy}}-{{by_sum_x}}*{{by_sum_y}})/({n}*{{by_sum_xx}}-{{by_sum_x}}^2)",
                ),
                "intercept": (
                    f"{intercept} = (Σy − {slope}Σx) / n",
                    "({by_sum_y}-{by_slope}*{by_sum_x})/" + n,
                ),
            }
        case _:
            assert_never(form)


def write_line(book: Book, symbols: Symbols) -> str:
    """Returns the formula of a row's prediction."""
    problem, model = book.fit.problem, book.fit.model
    feature = problem.table.column(model.features[0])
    x, y = problem.values(feature.name), problem.y
    days = ", in days since 1970-01-01," * (feature.kind == "date")
    names = f"x is “{feature.name}”{days} and y is “{model.target}”."
    shortcuts_hold = all(abs(v.mean()) <= _FARTHEST * v.std() or not np.ptp(v) for v in (x, y))
    if not shortcuts_hold:
        names += " The forms from means and from sums are left out: this far from 0, they lose digits."
    working = by_hand(x, y, "deviations", symbols=symbols)
    sheet = FormulaSheet(
        book, FORM_TITLES["deviations"], f"Least squares: {symbols.line.text}", names, book.rows_note
    )
    # The columns use the means that the steps will put beside them.
    value_column = len(working.table.columns) + 4
    sheet.name_cells("mean_x", (TOP + 1, value_column))
    sheet.name_cells("mean_y", (TOP + 2, value_column))
    sheet.add_table(working.table, _DEVIATIONS)
    sheet.add_steps(working.steps, _step_formulas("deviations", symbols))
    forms: tuple[Form, ...] = ("means", "sums") if shortcuts_hold else ()
    for form in forms:
        working = by_hand(x, y, form, symbols=symbols)
        sheet = FormulaSheet(book, FORM_TITLES[form], f"The same line {FORM_TITLES[form].lower()}", names)
        sheet.add_table(working.table, _PRODUCTS)
        sheet.add_steps(working.steps, _step_formulas(form, symbols), "by_")
    return "{intercept}+{slope}*{x}"
