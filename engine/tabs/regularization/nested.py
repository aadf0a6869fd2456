"""Kept models by their features, and the F test between those of which one holds the other."""

from collections.abc import Sequence

import numpy as np

from engine.assessment.compare import FTest, compare
from engine.data.splits import Split
from engine.data.table import Table
from engine.derived import derived
from engine.errors import DataError
from engine.fitting.fit import fit
from engine.fitting.model import Model
from engine.numbers import count_of, listed
from engine.tabs.inference.statistics import f_text

_LONGEST = 34  # characters in a name
_MOST_TESTS = 4


def _parts(model: Model) -> list[str]:
    return [*model.features, *(" × ".join(pair) for pair in model.interactions)]


def _short(parts: Sequence[str]) -> str:
    texts = [", ".join(parts), *(listed(parts, most) for most in range(min(len(parts) - 1, 6), 1, -1))]
    return next((text for text in texts if len(text) <= _LONGEST), min(texts, key=len))


def feature_names(models: Sequence[Model]) -> list[str]:
    """A list that is too long is given by how it differs from the first model's, or else by its start."""
    first, names = _parts(models[0]), []
    for model in models:
        parts = _parts(model)
        added, dropped = [p for p in parts if p not in first], [p for p in first if p not in parts]
        name = _short(parts)
        if len(", ".join(parts)) > _LONGEST and 0 < len(added) + len(dropped) < len(parts):
            changes = [
                f"{word} {_short(each)}" for word, each in (("with", added), ("without", dropped)) if each
            ]
            name = f"no. 1 {', '.join(changes)}"
        names.append(name + ", no intercept" * (not model.intercept) + ", weighted" * model.weighted)
    return names


def nested_tests(
    table: Table, split: Split | None, models: Sequence[Model | None], labels: Sequence[str]
) -> tuple[str, ...]:
    """Each least squares model is tested against the nearest one above it that it holds, or that holds it."""
    plain = [(label, each) for label, each in zip(labels, models, strict=True) if each and not each.penalized]
    lines = []
    for index, later in enumerate(plain):
        pairs = [pair for earlier in reversed(plain[:index]) for pair in ((earlier, later), (later, earlier))]
        for (small_label, small), (large_label, large) in pairs:
            if _holds(large, small):
                added = [part for part in _parts(large) if part not in _parts(small)]
                added += ["higher powers"] * (large.degree > small.degree)
                added += ["an intercept"] * (large.intercept > small.intercept)
                result = _test(table, split, small, large)
                lines.append(f"{large_label.capitalize()} adds {listed(added)} to {small_label}: {result}")
                break
    return tuple(lines[-_MOST_TESTS:])


def _holds(large: Model, small: Model) -> bool:
    def shape(model: Model) -> set[object]:
        powers, intercept = range(2, model.degree + 1), ["intercept"] * model.intercept
        return {*zip(model.features), *map(frozenset, model.interactions), *powers, *intercept}

    return shape(small) < shape(large)


@derived(most=50)
def _test(table: Table, split: Split | None, small: Model, large: Model) -> str:
    """A row that the larger model loses to a missing value is taken from the smaller one too."""
    try:
        smaller, larger = fit(table, small, split), fit(table, large, split)
        lost = np.setdiff1d(smaller.problem.row_numbers, larger.problem.row_numbers, assume_unique=True)
        test = compare(fit(table.with_excluded(lost), small, split) if len(lost) else smaller, larger)
    except DataError as error:
        return f"no F. {error}"
    rows = f", on the {count_of(larger.n, 'row')} that both can use" * bool(len(lost))
    return f"{f_text(test)}{rows}. {_verdict(test)}"


def _verdict(test: FTest) -> str:
    return "That is more than chance usually gains." if test.p < 0.05 else "Chance alone could gain as much."
