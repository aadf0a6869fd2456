import json

import numpy as np
import pytest

import engine

SETS = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley", *(f"Wampler{i}" for i in range(1, 6))]


@pytest.mark.parametrize(("copies", "digits"), [(1, 13), (1000, 7)])
@pytest.mark.parametrize("name", SETS)
def test_every_coefficient_has_its_correct_digits(reference_data, name, copies, digits):
    """Copies of the rows have the same fit, but are too many for exact arithmetic."""
    case = json.loads((reference_data / "nist" / "certified.json").read_text("utf-8"))["datasets"][name]
    table = engine.read_table(reference_data / "nist" / case["file"])
    table = table.take(np.tile(np.arange(len(table)), copies))
    fit = engine.fit(table, engine.Model(case["target"], case["features"], case["degree"], case["intercept"]))
    found = [fit.intercept, *fit.weights] if case["intercept"] else list(fit.weights)
    assert found == pytest.approx([float(text) for text in case["coefficients"]], rel=10.0**-digits, abs=0)
