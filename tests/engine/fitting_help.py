"""Small fits for tests."""

from engine import Model, Table, fit


def fit_columns(columns, **options):
    """y against every other column."""
    return fit(Table.from_columns(columns), Model("y", [name for name in columns if name != "y"], **options))


def fit_of(**columns):
    return fit_columns(columns)


def fit_xy(x, y, **options):
    return fit_columns({"x": x, "y": y}, **options)
