"""The sheet of predictions, residuals and metrics, with a chart."""

from engine.export.workbook.sheets import Book, FormulaSheet
from engine.tabs.least_squares.scores import metrics_working


def write_metrics(book: Book, prediction: str) -> None:
    fit, has_x = book.fit, "x" in book.names
    x = fit.problem.values(fit.model.features[0]) if has_x else None
    working = metrics_working(fit.problem.y, fit.predictions, fit.feature_count, x=x)
    sheet = FormulaSheet(book, "Metrics", "How good is the fit?", "These are scores on the training rows.")
    # Once in a cell of its own: an average in every row's formula would take the square of the rows' time.
    sheet.text(2, 0, "ȳ", "result")
    sheet.formula(2, 1, "AVERAGE({y_all})", working.mean)
    sheet.name_cells("average", (2, 1))
    columns = {
        "x": ("mx", "{x}"),
        "y": ("my", "{y}"),
        "ŷ": ("predicted", prediction),
        "y − ŷ": ("residual", "{my}-{predicted}"),
        "|y − ŷ|": ("size", "ABS({residual})"),
        "(y − ŷ)²": ("square", "{residual}^2"),
        "(y − ȳ)²": ("spread", "({my}-{average})^2"),
    }
    sheet.add_table(working.table, columns)
    n, k = "COUNT({my_all})", fit.feature_count
    steps = {
        "mae": ("MAE = Σ|y − ŷ| / n", "{size_sum}/" + n),
        "sse": ("SS_res = Σ(y − ŷ)²", "{square_sum}"),
        "mse": ("MSE = SS_res / n", "{sse}/" + n),
        "rmse": ("RMSE = √MSE", "SQRT({mse})"),
        "ss_total": ("SS_total = Σ(y − ȳ)²", "{spread_sum}"),
        "r2": (
            "R² = 1 − SS_res / SS_total",
            'IF(MAX({my_all})=MIN({my_all}),"undefined",1-{sse}/{ss_total})',
        ),
        "adjusted_r2": (
            f"1 − (1 − R²)(n − 1) / (n − k − 1), k = {k}",
            f'IF(AND(ISNUMBER({{r2}}),{n}>{k}+1),1-(1-{{r2}})*({n}-1)/({n}-{k}-1),"undefined")',
        ),
    }
    _add_chart(sheet, sheet.add_steps(working.steps, steps) + 1, has_x)


def _add_chart(sheet: FormulaSheet, row: int, has_x: bool) -> None:
    names, chart = sheet.book.names, sheet.book.workbook.add_chart({"type": "scatter"})
    across = "=" + names["mx_all" if has_x else "predicted_all"]
    dots = {"type": "circle", "size": 6, "fill": {"color": "#0072B2"}, "border": {"none": True}}
    chart.add_series({"name": "data", "categories": across, "values": "=" + names["my_all"], "marker": dots})
    chart.add_series(
        {
            "name": "best fit" if has_x else "a perfect prediction",
            "categories": across,
            "values": "=" + names["predicted_all"],
            "marker": {"type": "none"},
            "line": {"color": "#D55E00", "width": 2},
        }
    )
    axis = {"label_position": "low", "num_format": "General", "major_gridlines": {"visible": False}}
    chart.set_x_axis({"name": "x" if has_x else "ŷ"} | axis)
    chart.set_y_axis({"name": "y"} | axis)
    chart.set_legend({"position": "top"})
    chart.set_size({"width": 580, "height": 340})
    sheet.cells.insert_chart(row, sheet.width + 1, chart)
