"""Endless exercises with tidy numbers. A kind and a seed give the same one on every machine.

Every draw comes from `RandomState`, whose stream numpy has frozen, and the calculations' numbers are
accepted or rejected by exact arithmetic.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import TypeVar

import numpy as np

from engine.assessment.errors import errors_of
from engine.assessment.statistics import breusch_pagan, lag_correlation, reset
from engine.data.recipe import Pattern, Recipe
from engine.document.settings.givens import FIRST_EDITION, KIND_TITLES, Givens, Kind
from engine.document.settings.least_squares import FORM_TITLES, Form
from engine.tabs.practice.exercise import Exercise, lines_of
from engine.tabs.practice.judgements import READINGS, Case
from engine.tabs.practice.lines import AnswerLine, Earlier, follow, right_answers
from engine.tabs.practice.paper import coarsest_rounding, total
from engine.tabs.practice.stories import FEW_MATTER, MANY_MATTER, PAIRS, PREDICTIONS, SERIES
from engine.tabs.residuals.gallery import line_fit

LAST_SEED = 2 * FIRST_EDITION - 1
ALL_DIFFERENT = 23  # variants in a row, which differ in their main answer
_TENTH = Fraction(1, 10)
Item = TypeVar("Item")


class _Draws:
    def __init__(self, kind: Kind, seed: Sequence[int], remainder: int | None) -> None:
        self._random = np.random.RandomState([list(KIND_TITLES).index(kind), *seed])
        self._remainder = remainder
        self.for_a_class = len(seed) > 1  # a student's own numbers, which no classmate should have too

    def suits(self, answer: Fraction | float) -> bool:
        """Each variant's main answer, in tenths, leaves the remainder that its number does."""
        return self._remainder in (None, round(10 * answer) % ALL_DIFFERENT)

    def roll(self, low: int, high: int) -> int:
        return low + int(self._random.random_sample() * (high - low + 1))

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.roll(0, len(items) - 1)]

    def distinct(self, items: Sequence[Item], count: int) -> list[Item]:
        left = list(items)
        return [left.pop(self.roll(0, len(left) - 1)) for _ in range(count)]


@lru_cache(maxsize=2048)
def variant(kind: Kind, seed: int) -> Exercise:
    title = f"{KIND_TITLES[kind]}, variant {seed}"
    if seed >= FIRST_EDITION:
        return drawn(kind, [(seed - FIRST_EDITION) % 2**32], title, list(FORM_TITLES))
    return drawn(kind, [seed % 2**32], title, list(FORM_TITLES), seed % ALL_DIFFERENT)


def drawn(
    kind: Kind,
    seed: Sequence[int],
    title: str,
    forms: Sequence[Form] = ("deviations",),
    remainder: int | None = None,
) -> Exercise:
    """`forms` are the ways in which a slope may be found."""
    draws = _Draws(kind, seed, remainder)
    if kind == "residual-plot":
        return _residual_plot(draws, title)
    if kind == "ridge-or-lasso":
        return _ridge_or_lasso(draws, title)
    forms = forms if kind == "least-squares" else ["deviations"]
    while True:
        exercise = _CALCULATIONS[kind](draws, title)
        if exercise and all(is_clear(lines_of(exercise, form)) for form in forms):
            return exercise


def is_clear(lines: Sequence[AnswerLine]) -> bool:
    """Whether each line's routes, right and wrong, stay apart when they are rounded on paper."""
    answers = right_answers(lines)
    if any(abs(right) < _TENTH and (100 * right).denominator > 1 for right in answers.values()):
        return False  # two decimals would be too few
    for line in lines:
        right = answers[line.key]
        ends = [(mistake.title, follow(route, Earlier(answers))) for mistake, route in line.wrong_routes]
        for (name, value), (other_name, other) in combinations([("", right), *ends], 2):
            if name != other_name and value is not None and other is not None:
                first, second = float(value), float(other)
                if abs(first - second) > 0.02 * max(abs(first), abs(second), 0.8):
                    continue  # far beyond any rounding, which spares the exact arithmetic
                size = max(abs(value), abs(other), _TENTH)
                if abs(value - other) <= 3 * coarsest_rounding(size):
                    return False
    return True


def _floats(values: Sequence[int | Fraction]) -> tuple[float, ...]:
    return tuple(map(float, values))


def _rows(draws: _Draws, rising: bool) -> tuple[list[int], list[int], Fraction, Fraction] | None:
    """Five whole rows, if their best line ends within one decimal; then its slope and intercept."""
    offsets = draws.pick([(-2, -1, 0, 1, 2), (-4, -2, 0, 2, 4), (-3, -1, 0, 1, 3), (-4, -3, 0, 3, 4)])
    middle, level, steep = draws.roll(5, 9), draws.roll(22, 48), draws.roll(1, 4) * (1 if rising else -1)
    x = [middle + offset for offset in offsets]
    y = [level + steep * offset + draws.roll(-3, 3) for offset in offsets]
    slope = Fraction(sum(a * b for a, b in zip(offsets, y, strict=True)), sum(a * a for a in offsets))
    if (10 * slope).denominator > 1 or slope * steep <= 0 or sum(y) % 5:
        return None
    return x, y, slope, Fraction(sum(y), 5) - slope * middle


def _least_squares(draws: _Draws, title: str) -> Exercise | None:
    story, names, rising = draws.pick(PAIRS)
    if not (rows := _rows(draws, rising)):
        return None
    x, y, slope, _ = rows
    if not draws.suits(slope):
        return None
    at = draws.pick([value for value in range(max(x[0] - 1, 2), x[-1] + 2) if value not in x])
    return Exercise("least-squares", title, Givens(_floats(x), _floats(y), at=(float(at),)), story, names)


def _metrics(draws: _Draws, title: str) -> Exercise | None:
    story, names, rising = draws.pick(PAIRS)
    if not (rows := _rows(draws, rising)):
        return None
    x, y, slope, intercept = rows
    if not draws.suits(total((b - intercept - slope * a) ** 2 for a, b in zip(x, y, strict=True))):
        return None
    givens = Givens(_floats(x), _floats(y), (float(slope),), float(intercept))
    return Exercise("metrics", title, givens, story, names)


def _descent(draws: _Draws, title: str) -> Exercise | None:
    x = sorted(draws.distinct(range(1, 6), 3))
    # Lifting the rows and the start together makes other questions, with errors that are as small.
    lift, noise = (draws.roll(0, 20), 3) if draws.for_a_class else (0, 1)
    steep, level = draws.roll(1, 4), lift + draws.roll(0, 5)
    y = [level + steep * value + draws.roll(-noise, noise) for value in x]
    slope, intercept = draws.roll(-1, 5), lift + draws.roll(0, 3)
    rate = Fraction(draws.pick([1, 1, 2]), 20)
    errors = [slope * one + intercept - other for one, other in zip(x, y, strict=True)]
    whole_gradients = sum(errors) % 3 == 0 == sum(a * b for a, b in zip(errors, x, strict=True)) % 3
    if not whole_gradients or max(map(abs, errors)) > 9 or not draws.suits(sum(e * e for e in errors)):
        return None
    if rate * (total(Fraction(value**2) for value in x) / 3 + 1) > 1:  # the step would overshoot
        return None
    givens = Givens(_floats(x), _floats(y), (float(slope),), float(intercept), learning_rate=float(rate))
    return Exercise("descent", title, givens)


def _adjusted(draws: _Draws, title: str) -> Exercise | None:
    n = draws.roll(15, 60) if draws.for_a_class else draws.pick([15, 20, 25, 30, 40])
    few, score = draws.roll(2, 4), draws.roll(40, 80)
    counts, scores = (few, few + draws.roll(2, 8)), (score, score + draws.pick([1, 2, 3, 4, 5, 8, 12, 15]))
    first, second = (Fraction((100 - r2) * (n - 1), n - k - 1) for k, r2 in zip(counts, scores, strict=True))
    # In hundredths: rounding must not decide which model wins.
    if abs(first - second) < 2 or not draws.suits(first):
        return None
    r2 = _floats([Fraction(each, 100) for each in scores])
    return Exercise("adjusted-r2", title, Givens(n=n, feature_counts=_floats(counts), r2=r2))


def _prediction(draws: _Draws, title: str) -> Exercise | None:
    story, intercepts, features = draws.pick(PREDICTIONS)
    weights = tuple(float(draws.pick(feature.weights)) for feature in features)
    at = tuple(float(draws.pick(feature.values)) for feature in features)
    intercept = float(draws.pick(intercepts))
    if not draws.suits(intercept + sum(weight * value for weight, value in zip(weights, at, strict=True))):
        return None
    givens = Givens(weights=weights, intercept=intercept, at=at)
    return Exercise("prediction", title, givens, story, tuple(feature.name for feature in features))


def _penalty(draws: _Draws, title: str) -> Exercise | None:
    sizes = draws.distinct([0.5, 1.0, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0], draws.roll(3, 4))
    negative = draws.distinct(sizes, draws.roll(1, 2))
    givens = Givens(
        weights=tuple(-size if size in negative else size for size in sizes),
        intercept=float(draws.roll(2, 9)),
        sse=float(5 * draws.roll(3, 16)),
        alpha=draws.pick([0.5, 2.0, 3.0, 4.0, 10.0]),
    )
    ridge = (givens.sse or 0) + (givens.alpha or 0) * sum(size**2 for size in sizes)
    return Exercise("penalty", title, givens) if draws.suits(ridge) else None


_CALCULATIONS: dict[Kind, Callable[[_Draws, str], Exercise | None]] = {
    "least-squares": _least_squares,
    "metrics": _metrics,
    "descent": _descent,
    "adjusted-r2": _adjusted,
    "prediction": _prediction,
    "penalty": _penalty,
}


def _residual_plot(draws: _Draws, title: str) -> Exercise:
    pattern, story = draws.pick(list(READINGS)), draws.pick(SERIES)
    while True:
        recipe = Recipe(pattern, size=100, strength=1.0, seed=draws.roll(0, 9999))
        if _plainly_shows(recipe):
            return Exercise("residual-plot", title, story=story, recipe=recipe)


def _plainly_shows(recipe: Recipe) -> bool:
    """Chance can hide a pattern or suggest a second one, and then the question would be unfair."""
    errors = errors_of(line_fit(recipe))
    bend, spread, lag = reset(errors), breusch_pagan(errors), lag_correlation(errors)
    if not bend or not spread or lag is None:
        return False
    bends, straight = bend.p < 1e-12, bend.p > 0.2
    widens, even = spread.p < 1e-5, spread.p > 0.2
    shown: dict[Pattern, bool] = {
        "rising": straight and even and abs(lag) < 0.1,
        "funnel": straight and widens and abs(lag) < 0.1,
        "curve": bends and even,
        "autocorrelated": straight and even and lag > 0.8,
    }
    return shown[recipe.pattern]


def _ridge_or_lasso(draws: _Draws, title: str) -> Exercise:
    cases = []
    for story in draws.distinct([*FEW_MATTER, *MANY_MATTER], 2):
        sparse, seed = story in FEW_MATTER, draws.roll(0, 9999)
        count = 50 * draws.roll(2, 6) if sparse else 5 * draws.roll(3, 6)
        recipe = Recipe(
            "sparse" if sparse else "correlated", 100 if sparse else 60, seed=seed, feature_count=count
        )
        cases.append(Case(story.format(count), recipe))
    return Exercise("ridge-or-lasso", title, cases=tuple(cases))
