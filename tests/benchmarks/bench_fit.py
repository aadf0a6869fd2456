import numpy as np
from sklearn.linear_model import LinearRegression

import engine
from tests.benchmarks.harness import Figure, best_time, random_data, table_of


def compare(rows, features, degree=1, faster=2):
    """Cells have two decimals, as typed ones do, so that small tables pay for exact arithmetic."""
    x, y = (values.round(2) for values in random_data(rows, features))
    model = engine.Model("y", [f"x{i}" for i in range(features)], degree)
    powers = x if degree == 1 else x ** np.arange(1, degree + 1)
    repeats = 15 if rows > 1000 else 200
    ours = best_time(lambda table: engine.fit(table, model), lambda: table_of(x, y), repeats)
    peer = best_time(lambda _: LinearRegression().fit(powers, y), repeats=repeats)
    name = f"`fit`, {rows:,} × {features}" + f", degree {degree}" * (degree > 1)
    return Figure(name, ours, "`LinearRegression`", peer, faster=faster)


def figures():
    for shape in ((7, 1), (500, 1), (442, 10), (100_000, 50), (1_000_000, 20), (1_000_000, 1, 9)):
        yield compare(*shape)
    yield compare(90, 10, faster=None)  # the most terms that are solved exactly, which costs the lead
