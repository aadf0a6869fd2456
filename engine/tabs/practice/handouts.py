"""The handouts' exercises, and the titles of all that can be practised."""

from dataclasses import replace
from functools import cache

from engine.data.recipe import Recipe
from engine.document.examples import examples
from engine.document.settings.givens import KIND_TITLES, Givens, Kind
from engine.document.settings.practice import Handout
from engine.tabs.practice.exercise import Exercise
from engine.tabs.practice.judgements import Case
from engine.tabs.practice.lines import Units


def _on_example(kind: Kind, name: str, givens: Givens, story: str = "") -> Exercise:
    example = examples()[name]
    names = (example.model.features[0], example.model.target)
    x, y = (tuple(example.columns[column]) for column in names)
    return Exercise(
        kind, example.title, replace(givens, x=x, y=y), story, () if names == ("x", "y") else names
    )


def _recipe(name: str) -> Recipe:
    recipe = examples()[name].recipe
    assert recipe
    return recipe


@cache
def handouts() -> dict[Handout, Exercise]:
    """The six exercises, and then the worked examples that make good questions."""
    vehicles = "A country's GDP and its vehicle sales (in 100,000s) are known for 2011 to 2016."
    study = "Five students noted their hours of study and their scores."
    income = "Income is predicted from years of experience."
    genes = Case("Of 500 genes, about 10 affect a disease.", _recipe("genes"))
    indicators = Case("20 correlated indicators each matter a little.", _recipe("indicators"))
    house = Givens(weights=(120, 15, -2), intercept=50, at=(1.5, 4, 10))
    return {
        "exercise-1": replace(
            _on_example("least-squares", "exercise-1", Givens(at=(7.23,)), vehicles),
            scored=True,
            units=Units(100_000, "100,000s"),
        ),
        "exercise-2": _on_example("least-squares", "exercise-2", Givens(at=(6,)), study),
        "exercise-3": _on_example(
            "descent", "exercise-3", Givens(weights=(1,), intercept=0, learning_rate=0.1)
        ),
        "exercise-4": Exercise(
            "adjusted-r2", "Exercise 4: adjusted R²", Givens(n=30, feature_counts=(2, 10), r2=(0.8, 0.82))
        ),
        "exercise-5": Exercise(
            "residual-plot", "Exercise 5: income and experience", story=income, recipe=_recipe("exercise-5")
        ),
        "exercise-6": Exercise("ridge-or-lasso", "Exercise 6: ridge or lasso", cases=(genes, indicators)),
        "closing-questions": Exercise(
            "closing-questions",
            "Four questions on the ideas",
            Givens((1, 2), (2, 4), (0,), 0, learning_rate=0.1),
        ),
        "errors-cancel": Exercise("errors-cancel", "Errors that cancel", Givens((1, 2), (10, 20), (6,), 5)),
        "h-and-t": _on_example("least-squares", "h-and-t", Givens(at=(0.7,))),
        "two-points": _on_example(
            "descent", "two-points", Givens(weights=(0,), intercept=0, learning_rate=0.1)
        ),
        "all-the-metrics": _on_example("metrics", "all-the-metrics", Givens(weights=(0.8,), intercept=9.2)),
        "house-price": Exercise(
            "prediction",
            "House price",
            house,
            "A house's price is predicted in thousands of dollars.",
            ("size", "rooms", "age"),
            units=Units(1000, "thousands of dollars"),
        ),
        "dot-product": Exercise("prediction", "Dot product", Givens(weights=(4, -1), intercept=5, at=(2, 3))),
        "penalties": Exercise("penalty", "Penalties", Givens(weights=(3, -2, 0.5), sse=40, alpha=2)),
    }


def exercise_titles() -> dict[str, str]:
    """The handouts' exercises, the endless kinds, and then the worked examples."""
    titles: dict[str, str] = {name: exercise.title for name, exercise in handouts().items()}
    six = {name: title for name, title in titles.items() if name.startswith(("exercise", "closing"))}
    kinds: dict[str, str] = {kind: f"Variants: {title}" for kind, title in KIND_TITLES.items()}
    return six | kinds | {name: f"Example: {title}" for name, title in titles.items() if name not in six}
