"""Tables that every view must survive."""

import re
from dataclasses import replace

import numpy as np

import engine
from engine.data.splits import Split
from engine.document.document import Document
from engine.document.examples import open_example

NOT_A_NUMBER = re.compile(r"(?<![A-Za-z])(nan|NaN|inf|-inf)(?![A-Za-z])|fault of its own")
HOSTILE = ["=1+1", "<b>a&b", 'x"); print(1', "a_b$ \\frac{"]


def document(columns, **model):
    table = engine.Table.from_columns(columns)
    return Document(table, engine.Model(table.names[-1], table.names[:-1], **model))


def noise(rows, columns):
    return np.random.default_rng(rows).normal(size=(columns, rows)).round(3)


AWKWARD = {
    "no rows": lambda: document({"x": [], "y": []}),
    "one row": lambda: document({"x": [1], "y": [2]}),
    "two rows": lambda: document({"x": [1, 2], "y": [2, 5]}),
    "one column": lambda: document({"y": [1, 2, 3]}),
    "constant x": lambda: document({"x": [3] * 5, "y": [1, 2, 4, 3, 9]}),
    "constant y": lambda: document({"x": [1, 2, 4, 3, 9], "y": [0.1] * 5}),
    "all zero": lambda: document({"x": [0] * 4, "y": [0] * 4}),
    "perfect fit": lambda: document({"x": np.arange(30) / 10, "y": np.arange(30) * 3 / 10 + 1}),
    "large offset": lambda: document({"x": 1e9 + np.arange(6), "y": [2, 4, 7, 8, 10, 11]}),
    "huge and tiny": lambda: document({"x": noise(20, 2)[0] * 1e-40, "y": noise(20, 2)[1] * 1e60}),
    "powers of years": lambda: document({"x": range(2011, 2017), "y": [-8, -1, 0, 1, 8, 27]}, degree=3),
    "redundant": lambda: document({"a": [1, 2, 3, 4, 6], "b": [3, 4, 5, 6, 8], "y": [2, 4, 7, 8, 11]}),
    "wide": lambda: document({f"x{i}": column for i, column in enumerate(noise(8, 30))}),
    "text only": lambda: document({"kind": list("abcabcabca"), "y": noise(10, 1)[0]}),
    "gaps": lambda: document({"x": [1, 2, np.nan, 4, 5, 6], "y": [1, np.nan, 3, 10, 5, 6]}, intercept=False),
    "dates": lambda: document(
        {"day": np.arange("2024-01-01", "2024-02-10", dtype="M8[D]"), "y": noise(40, 1)[0]}
    ),
    "hostile names": lambda: document(dict(zip(HOSTILE, noise(12, 4), strict=True))),
    "long names": lambda: document(
        {"a very long name " * 9 + end: noise(15, 2)[i] for i, end in enumerate("xy")}
    ),
    "everything on": lambda: replace(open_example("penguins"), split=Split()).with_model(
        features=["flipper_length_mm", "species"], degree=2, penalty="lasso", alpha=50.0, row_weights="year"
    ),
}
