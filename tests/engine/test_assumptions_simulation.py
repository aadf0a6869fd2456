"""How often each check cries wolf, and how often it finds its own fault, at 100 rows.

Run as a module, this prints the table in the manual.
"""

from collections import Counter
from functools import cache

import numpy as np
import pytest

from engine import Model, Table, fit
from engine.assessment.verdicts import ASSUMPTIONS
from engine.tabs.residuals.checklist import checklist

ROWS, TRIALS = 100, 300


def made_up(fault, random):
    """x, a second feature z, and y = 1 + 2x + noise, with the rows in order of x."""
    x = np.sort(random.uniform(0, 1, ROWS))
    z, noise = random.standard_normal((2, ROWS))
    scores = (x - 0.5) * np.sqrt(12)
    if fault == "linearity":
        noise += 0.5 * (scores**2 - 1) / np.sqrt(0.8)
    elif fault == "independence":
        for row in range(1, ROWS):
            noise[row] = 0.4 * noise[row - 1] + np.sqrt(1 - 0.4**2) * noise[row]
    elif fault == "normality":
        noise = random.exponential(size=ROWS) - 1
    elif fault == "equal variance":
        noise *= 1 + 3 * x
    elif fault == "multicollinearity":
        z = 0.95 * scores + np.sqrt(1 - 0.95**2) * z
    return x, z, 1 + 2 * x + noise


@cache
def shares(assumption, broken, trials=TRIALS):
    """The share of trials with each verdict. Only multicollinearity needs the second feature."""
    if not broken and assumption not in ("linearity", "multicollinearity"):
        return shares("linearity", False, trials)
    random, counts = np.random.RandomState(0), Counter()
    for _ in range(trials):
        x, z, y = made_up(assumption if broken else None, random)
        columns = {"x": x, "z": z, "y": y + z} if assumption == "multicollinearity" else {"x": x, "y": y}
        checks = checklist(fit(Table.from_columns(columns), Model("y", list(columns)[:-1])))
        counts.update((check.assumption, check.verdict) for check in checks)
    return Counter({key: count / trials for key, count in counts.items()})


def rates(assumption, trials=TRIALS):
    clean, broken = shares(assumption, False, trials), shares(assumption, True, trials)
    flagged = broken[assumption, "violated"] + broken[assumption, "worth a look"]
    return clean[assumption, "violated"], clean[assumption, "worth a look"], flagged


@pytest.mark.parametrize("assumption", ASSUMPTIONS)
def test_rarely_cries_wolf_and_finds_its_own_fault(assumption):
    violated, worth_a_look, flagged = rates(assumption)
    assert violated <= 0.03
    assert worth_a_look <= 0.12
    assert flagged >= 0.9


if __name__ == "__main__":
    for name in ASSUMPTIONS:
        print(f"| {name} |", *(f"{rate:.1%} |" for rate in rates(name, 2000)))
