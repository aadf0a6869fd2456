"""How often the diagnosis names the right fault first, and how often it raises a false alarm.

Run as a module, this prints the table in the manual.
"""

import numpy as np
import pytest

from engine import Model, Table, choose_degree, diagnose, fit

NAMES = ["a", "b", "c"]


def made_up(random, rows=100):
    """Three features from 5 to 15, correlated at about 0.2, and normal errors of SD 2."""
    x = 5 + 10 * (2 * random.uniform(size=(3, rows)) + random.uniform(size=rows)) / 3
    return x, 10 + np.array([2, -1.5, 1]) @ x, random.normal(0, 2, rows)


def diagnosed(x, y):
    return diagnose(fit(Table.from_columns(dict(zip(NAMES, x, strict=True)) | {"y": y}), Model("y", NAMES)))


def unit(values):
    return (values - values.mean()) / values.std()


def slip(random, column):
    x, mean, noise = made_up(random)
    cells, row = np.vstack([x, mean + noise]), random.randint(100)
    cells[column, row] *= 10
    advice = diagnosed(cells[:3], cells[3]).advice
    return (advice.kind, advice.rows) == ("row", (row + 1,))


def bend(random):
    (x, mean, noise), which = made_up(random), random.randint(3)
    advice = diagnosed(x, mean + noise + 1.4 * unit(unit(x[which]) ** 2)).advice
    return (advice.kind, advice.features) == ("curve", (NAMES[which],))


def interaction(random):
    (x, mean, noise), (first, second) = made_up(random), sorted(random.permutation(3)[:2])
    advice = diagnosed(x, mean + noise + 1.4 * unit(unit(x[first]) * unit(x[second]))).advice
    return (advice.kind, advice.features) == ("interaction", (NAMES[first], NAMES[second]))


def funnel(random):
    x, mean, noise = made_up(random, 200)
    return diagnosed(x, mean + noise * np.exp(0.4 * unit(mean))).advice.kind == "spread"


def skewed(random, rows):
    """Log-normal features, the plane through them, and normal errors of SD 2."""
    x = 5 * np.exp(0.8 * random.standard_normal((3, rows)))
    return x, 30 + np.array([2, 1.5, -0.5]) @ x, random.normal(0, 2, rows)


def skewed_funnel(random, rows):
    x, mean, noise = skewed(random, rows)
    return diagnosed(x, mean + noise * x[0] / 5).advice


def skewed_bend(random, rows):
    x, mean, noise = skewed(random, rows)
    return diagnosed(x, mean + noise + 2.5 * unit(unit(x[0]) ** 2)).advice


def blames_a_row(advice):
    return "far from the rest" in advice.sentence and " may " not in advice.sentence


def runs(random):
    x, mean, noise = made_up(random)
    return diagnosed(x, mean + np.convolve(noise, 0.6 ** np.arange(30))[:100]).advice.kind == "order"


def skew(random):
    x, mean, _ = made_up(random)
    return diagnosed(x, mean + random.exponential(2, 100)).verdicts["normality"] != "none found"


def false_alarm(random, rows=100, by_target=False):
    x, mean, noise = made_up(random, rows)
    order = np.argsort(mean + noise) if by_target else np.arange(rows)
    return "violated" in diagnosed(x[:, order], (mean + noise)[order]).verdicts.values()


def straight(random):
    x = random.uniform(0, 10, 30)
    table = Table.from_columns({"x": x, "y": 10 + 2 * x + random.normal(0, 2, 30)})
    return choose_degree(table, Model("y", ["x"])).best_degree == 1


# Each trial, and the lowest and highest share of times that it may be true.
TRIALS = {
    "A decimal slip in a feature": (lambda random: slip(random, random.randint(3)), 0.9, 1),
    "A decimal slip in the target": (lambda random: slip(random, 3), 0.9, 1),
    "A bend in one feature": (bend, 0.9, 1),
    "A missing interaction": (interaction, 0.9, 1),
    "A funnel": (funnel, 0.9, 1),
    "A funnel in a skewed feature": (lambda random: skewed_funnel(random, 200).kind == "spread", 0.9, 1),
    "The same in 40 rows, as a row": (lambda random: blames_a_row(skewed_funnel(random, 40)), 0, 0.05),
    "The same in 40 rows, as a shape": (
        lambda random: skewed_funnel(random, 40).kind in ("curve", "interaction"),
        0,
        0.08,
    ),
    "A bend in a skewed feature": (lambda random: skewed_bend(random, 200).kind == "curve", 0.9, 1),
    "That bend in 40 rows, as a row": (lambda random: blames_a_row(skewed_bend(random, 40)), 0, 0.05),
    "Runs": (runs, 0.9, 1),
    "Skewed errors": (skew, 0.9, 1),
    "Clean, 100 rows": (false_alarm, 0, 0.05),
    "Clean, 30 rows": (lambda random: false_alarm(random, 30), 0, 0.05),
    "Clean, sorted by the target": (lambda random: false_alarm(random, by_target=True), 0, 0.05),
    "A straight line": (straight, 0.85, 1),
}


def rate(name, count):
    random = np.random.RandomState(0)
    return np.mean([TRIALS[name][0](random) for _ in range(count)])


@pytest.mark.parametrize("name", TRIALS)
def test_the_rate(name):
    _, low, high = TRIALS[name]
    assert low <= rate(name, 100 if high == 1 else 300) <= high


if __name__ == "__main__":
    for each in TRIALS:
        print(f"| {each} | {rate(each, 1000):.1%} |")
