from sklearn.linear_model import LinearRegression

import engine
from tests.benchmarks.harness import Figure, best_time, random_data, table_of


def compare(rows, features):
    x, y = random_data(rows, features)
    model = engine.Model("y", [f"x{i}" for i in range(features)])
    ours = best_time(lambda table: engine.fit(table, model), lambda: table_of(x, y))
    peer = best_time(lambda _: LinearRegression().fit(x, y))
    return Figure(
        f"`fit`, {rows:,} × {features}", ours, "`LinearRegression`", peer, faster=2 if rows > 1000 else None
    )


def figures():
    for rows, features in ((7, 1), (442, 10), (100_000, 50), (1_000_000, 20)):
        yield compare(rows, features)
