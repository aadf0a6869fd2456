"""With no control touched, descent ends at the minimum, inside the frame."""

import numpy as np
import pytest

import engine
from engine.document.document import Document
from engine.document.examples import examples, open_example
from engine.tabs.descent.framing import framing
from engine.tabs.descent.watch import watch_page


def check_arrival(document):
    seen = watch_page(document, "handout").drawn_run
    run, axes = seen.run, list(seen.axes)
    assert run.status == "converged"
    box = framing(seen.box, [seen.descent_path], axes).at(0)
    across, up = np.vstack([run.start, run.minimum, seen.descent_path.whole.points])[:, axes].T
    assert box.across[0] < across.min() <= across.max() < box.across[1]
    assert box.up[0] < up.min() <= up.max() < box.up[1]
    return run


@pytest.mark.parametrize("name", examples())
def test_every_example_arrives(name):
    check_arrival(open_example(name))


@pytest.mark.parametrize("name", ["h-and-t", "one-step", "two-points", "exercise-3"])
def test_the_handouts_worked_examples_stay_raw(name):
    assert not check_arrival(open_example(name)).cost.standardized


@pytest.mark.parametrize("degree", [1, 2, 3])
@pytest.mark.parametrize("features", [["year"], ["price"], ["year", "price", "member"]])
@pytest.mark.parametrize("seed", range(3))
def test_years_prices_indicators_and_powers_arrive_at_least_squares(seed, features, degree):
    random = np.random.RandomState(seed)
    n = (15, 60, 400)[seed]
    year, price = 2024.0 - random.randint(0, 6 + 20 * seed, n), random.lognormal(12, 0.5, n)
    columns = {"year": year, "price": price, "member": 1.0 * (np.arange(n) % 3 == 0)}
    y = 3 * (year - 2000) + price / 1e4 + 5 * columns["member"] + random.normal(0, 4, n)
    document = Document.of(engine.Table.from_columns(columns | {"y": y}), "y", features)
    run = check_arrival(document.with_model(degree=degree))
    scaled = [(columns[name] - columns[name].mean()) / columns[name].std() for name in features]
    design = np.column_stack([each**power for each in scaled for power in range(degree + 1)])
    best = design @ np.linalg.lstsq(design, y, rcond=1e-10)[0]
    end = run.cost.problem.design() @ run.weights[-1] + run.intercepts[-1]
    np.testing.assert_allclose(end, best, atol=1e-3 * y.std())
