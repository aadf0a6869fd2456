from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from statsmodels.stats.stattools import durbin_watson

import engine
from engine.data.editing import delete_rows, insert_columns
from engine.data.formula import Formula
from engine.data.generators import PATTERN_TITLES, generate, true_curve, true_weights
from engine.data.recipe import Recipe
from engine.document.editing import renamed, with_computed
from engine.document.generating import generated, regenerated
from engine.errors import DataError
from engine.tabs.data.table import table_picture


def errors_of(pattern, **knobs):
    recipe = Recipe(pattern, size=4000, **knobs)
    x, y = (column.values for column in generate(recipe).columns)
    return x, y - true_curve(recipe, x)


def turned(document, **knobs):
    return regenerated(document, replace(document.table.recipe, **knobs))


@pytest.mark.parametrize("pattern", PATTERN_TITLES)
def test_the_seed_decides_the_sample(pattern):
    first, again, other = (
        generate.__wrapped__(Recipe(pattern, seed=seed)).column("y").values for seed in (3, 3, 4)
    )
    assert first.tolist() == again.tolist() != other.tolist()


@pytest.mark.parametrize("pattern", ["rising", "falling", "none", "sine", "funnel", "curve", "skewed"])
def test_without_noise_the_points_lie_on_the_true_curve(pattern):
    assert np.abs(errors_of(pattern, noise=0)[1]).max() <= 0.0005001


@pytest.mark.parametrize("strength", [0, 0.8])
def test_strength_turns_each_fault_on(strength):
    x, funnel = errors_of("funnel", strength=strength)
    faults = [
        funnel[x > 7].std() > 2 * funnel[x < 3].std(),
        durbin_watson(errors_of("autocorrelated", strength=strength)[1]) < 1,
        stats.skew(errors_of("skewed", strength=strength)[1]) > 1,
        np.abs(errors_of("outlier", strength=strength)[1]).max() > 15,
        np.corrcoef([c.values for c in generate(Recipe("correlated", 500, strength=strength)).columns])[0, 1]
        > 0.9,
    ]
    assert faults == [strength > 0] * 5


def test_few_of_many_features_matter():
    recipe = Recipe("sparse", size=200, noise=0, feature_count=50)
    fit = engine.fit(generate(recipe), engine.Model("y", recipe.features))
    assert np.count_nonzero(np.abs(fit.weights) > 0.01) == 10
    assert fit.weights == pytest.approx(true_weights(recipe), abs=1e-3)


@pytest.mark.parametrize(
    "knobs",
    [{"size": 0}, {"noise": -1}, {"strength": 2}, {"seed": -1}, {"size": 10**6, "feature_count": 500}],
)
def test_impossible_recipes_are_refused(knobs):
    with pytest.raises(DataError, match="enerated data"):
        Recipe("sparse", **knobs)


def test_the_model_names_computed_columns_and_exclusions_outlast_a_knob():
    document = with_computed(renamed(generated("outlier"), "y", "income"), Formula("power", ("income",)))
    document = document.with_table(document.table.with_excluded([54])).with_model(target="income²", degree=2)
    after, lost = turned(document, noise=2)
    assert (after.model, lost) == (document.model, False)
    assert after.table.column("income²").values == pytest.approx(after.table.column("income").values ** 2)
    assert after.table.row_numbers[after.table.excluded].tolist() == [54]
    after, lost = turned(document, seed=1)
    assert lost
    assert not after.table.excluded.any()


def test_the_features_follow_the_pattern():
    many = turned(generated("rising"), pattern="sparse", feature_count=3)[0]
    assert many.model.features == ("x1", "x2", "x3")
    assert len(turned(many, feature_count=5)[0].model.features) == 5
    assert turned(many.with_model(features=["x2"]), feature_count=5)[0].model.features == ("x2",)
    assert turned(many, pattern="sine")[0].model.features == ("x",)


@pytest.mark.parametrize(
    "edit",
    [lambda t: t.with_values(3, {"y": 0}), lambda t: delete_rows(t, [3]), lambda t: insert_columns(t, 2)],
)
def test_edits_by_hand_are_noticed(edit):
    document = generated("rising")
    assert not turned(document, noise=2)[1]
    assert turned(document.with_table(edit(document.table)), noise=2)[1]


def test_the_true_curve_is_drawn_only_on_its_own_axes():
    document = with_computed(renamed(generated("rising"), "x", "size"), Formula("log", ("y",)))
    x, y = table_picture(document.table, document.model, None).truth
    assert y == pytest.approx(10 + 2 * x)
    assert table_picture(document.table, document.with_target("log(y)").model, None).truth is None
