import json

import pytest

import engine

SETS = ["Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley", *(f"Wampler{i}" for i in range(1, 6))]


@pytest.mark.parametrize("name", SETS)
def test_every_coefficient_has_thirteen_correct_digits(reference_data, name):
    case = json.loads((reference_data / "nist" / "certified.json").read_text())["datasets"][name]
    table = engine.read_table(reference_data / "nist" / case["file"])
    fit = engine.fit(table, engine.Model(case["target"], case["features"], case["degree"], case["intercept"]))
    found = [fit.intercept, *fit.weights] if case["intercept"] else list(fit.weights)
    assert found == pytest.approx([float(text) for text in case["coefficients"]], rel=1e-13, abs=0)
