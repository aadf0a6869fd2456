"""Made-up data with a known truth, for showing one idea at a time."""

from dataclasses import replace
from functools import lru_cache
from typing import assert_never

import numpy as np

from engine.arrays import Floats
from engine.data.recipe import Pattern, Recipe
from engine.data.table import Table

PATTERN_TITLES: dict[Pattern, str] = {
    "rising": "A rising line",
    "falling": "A falling line",
    "none": "No relationship",
    "sine": "A noisy sine",
    "funnel": "A funnel of errors",
    "proportional": "Errors in proportion to y",
    "curve": "A curve",
    "autocorrelated": "Errors that follow each other",
    "skewed": "Skewed errors",
    "outlier": "One outlier",
    "correlated": "Correlated features",
    "sparse": "Many features, few that matter",
    "advertising": "Advertising, with an interaction (generated)",
}
_DECIMALS = 3  # so that the grid shows every digit that the fit uses


def true_curve(recipe: Recipe, x: Floats) -> Floats | None:
    """The mean of y at each x, for the patterns that have one feature."""
    strength = recipe.strength
    match recipe.pattern:
        case "correlated" | "sparse" | "advertising":
            return None
        case "rising":
            return 10 + 2.5 * strength * x
        case "falling":
            return 35 - 2.5 * strength * x
        case "none":
            return np.full_like(x, 20.0)
        case "sine":
            return np.asarray(1.25 * strength * np.sin(2 * np.pi * x))
        case "curve":
            return 10 + 2 * x + 0.4 * strength * (x - 5) ** 2
        case "funnel":
            return 5 + 4 * x
        case "proportional":
            # Halfway between a line and growth by percentages, so that both y and log y are nearly straight.
            return (5 + 0.5 * x) ** 2
        case "autocorrelated" | "skewed" | "outlier":
            return 10 + 2 * x
        case _:
            assert_never(recipe.pattern)


def true_weights(recipe: Recipe) -> Floats:
    """The weight of each feature, for the patterns that have many. The intercept is 10."""
    count = recipe.feature_count
    if recipe.pattern == "correlated":
        return np.full(count, 6 / count)
    few, weights = min(10, max(1, count // 5)), np.zeros(count)
    weights[:few] = 4 * recipe.strength * np.linspace(1, 0.5, few) * (-1) ** np.arange(few)
    return weights


def true_means(recipe: Recipe, features: Floats) -> Floats:
    """The mean of y for any pattern. `features` has a row of values for each of the recipe's features."""
    if recipe.pattern == "advertising":
        tv, radio, _ = features
        return np.asarray(6 + 0.02 * tv + 0.03 * radio + 0.00125 * recipe.strength * tv * radio)
    curve = true_curve(recipe, features[0])
    return 10 + true_weights(recipe) @ features if curve is None else curve


@lru_cache(maxsize=2)
def generate(recipe: Recipe) -> Table:
    """The same recipe gives the same table on every machine."""
    random = np.random.RandomState(recipe.seed)
    if recipe.pattern == "sine":
        x = np.linspace(0, 1, recipe.size).round(_DECIMALS + 1)
    else:
        x = random.uniform(0, 10, recipe.size).round(_DECIMALS)
        # In the order of x, a bend would make runs of errors, and runs would look like a bend.
        x = x if recipe.pattern in ("curve", "autocorrelated") else np.sort(x)
    features = _many_features(recipe, random) if recipe.many_features else x[None]
    if recipe.pattern == "advertising":
        features = _budgets(recipe.size, random)
    y = true_means(recipe, features) + drawn_errors(recipe, features[0], random)
    columns = dict(zip(recipe.features, features, strict=True)) | {recipe.y_name: y.round(_DECIMALS)}
    return replace(Table.from_columns(columns, PATTERN_TITLES[recipe.pattern]), recipe=recipe)


def drawn_errors(recipe: Recipe, x: Floats, random: "np.random.RandomState") -> Floats:
    """The noise of one sample, at these values of its first feature."""
    strength = recipe.strength
    errors = random.standard_normal(len(x))
    match recipe.pattern:
        case "sine":
            errors *= 0.125
        case "advertising":
            errors *= 0.5
        case "funnel":
            errors *= 1 - strength + strength * (0.1 + 0.4 * x)
        case "proportional":
            # Half the skew that a log removes, for the same reason. The errors still average zero.
            errors += 0.06 * strength * (errors**2 - 1)
            errors *= 6 * (1 - strength) + strength * 0.12 * (5 + 0.5 * x) ** 2
        case "autocorrelated":
            carried = 0.95 * strength
            memory = carried ** np.arange(min(len(x), 800))
            errors = np.convolve(errors, memory)[: len(x)] * np.sqrt(1 - carried**2)
        case "skewed" if strength > 0:
            grown = np.exp(strength**2)
            errors = (np.exp(strength * errors) - np.sqrt(grown)) / np.sqrt(grown * (grown - 1))
    errors *= 2 * recipe.noise
    if recipe.pattern == "outlier":
        errors[int(0.9 * (len(x) - 1))] -= 30 * strength
    return errors


def _many_features(recipe: Recipe, random: "np.random.RandomState") -> Floats:
    features = random.standard_normal((recipe.feature_count, recipe.size))
    if recipe.pattern == "correlated":
        correlation = 1 - (1 - 0.9 * recipe.strength) ** 2.5
        shared = random.standard_normal(recipe.size)
        features = np.sqrt(correlation) * shared + np.sqrt(1 - correlation) * features
    return features.round(_DECIMALS)


def _budgets(size: int, random: "np.random.RandomState") -> Floats:
    """Newspaper follows radio and sells nothing, so it looks useful only when it is fitted alone."""
    tv, radio, other = random.uniform(0, [[300], [50], [50]], (3, size))
    return np.array([tv, radio, 0.7 * radio + other]).round(1)
