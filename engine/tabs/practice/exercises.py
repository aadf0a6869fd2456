"""The exercise that the practice settings ask for, marked and solved."""

from dataclasses import dataclass, replace
from functools import cache

from engine.data.recipe import Recipe
from engine.document.document import Document
from engine.document.examples import examples
from engine.document.settings.givens import KIND_TITLES, MOST_VALUES, Entry, Givens, Kind, entries
from engine.document.settings.practice import Answer, Handout, PracticeSettings
from engine.errors import DataError
from engine.numbers import count_of
from engine.tabs.practice.exercise import Exercise, given_table, lines_of, question_of
from engine.tabs.practice.judgements import Case
from engine.tabs.practice.lines import AnswerLine
from engine.tabs.practice.marking import Marking, mark
from engine.tabs.practice.paper import ROUNDING
from engine.tabs.practice.picture import ExercisePicture, picture_of
from engine.tabs.practice.solution import Solution, solution_of
from engine.tabs.practice.variants import variant
from engine.working.notation import Notation
from engine.working.steps import WorkedTable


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
            _on_example("least-squares", "exercise-1", Givens(at=(7.23,)), vehicles), scored=True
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
        ),
        "dot-product": Exercise("prediction", "Dot product", Givens(weights=(4, -1), intercept=5, at=(2, 3))),
        "penalties": Exercise("penalty", "Penalties", Givens(weights=(3, -2, 0.5), sse=40, alpha=2)),
    }


def exercise_titles() -> dict[str, str]:
    """The six exercises, the endless kinds, and then the worked examples."""
    titles: dict[str, str] = {name: exercise.title for name, exercise in handouts().items()}
    six = {name: title for name, title in titles.items() if name.startswith("exercise")}
    kinds: dict[str, str] = {kind: f"Variants: {title}" for kind, title in KIND_TITLES.items()}
    return six | kinds | {name: f"Example: {title}" for name, title in titles.items() if name not in six}


def kind_of(settings: PracticeSettings) -> Kind:
    kinds: dict[str, Kind] = {name: exercise.kind for name, exercise in handouts().items()}
    return (kinds | {kind: kind for kind in KIND_TITLES})[settings.exercise]


def has_own_numbers(settings: PracticeSettings) -> bool:
    return settings.own_numbers is not None and bool(entries(kind_of(settings), "handout"))


def exercise_of(settings: PracticeSettings) -> Exercise:
    kind = kind_of(settings)
    exercise = next((each for name, each in handouts().items() if name == settings.exercise), None)
    if settings.own_numbers and has_own_numbers(settings):
        title = f"{KIND_TITLES[kind]}, with your own numbers"
        return Exercise(kind, title, settings.own_numbers, scored=bool(exercise and exercise.scored))
    return exercise or variant(kind, settings.seed)


def sheet_of(settings: PracticeSettings) -> str:
    """The name under which this exercise's answers are kept."""
    if has_own_numbers(settings):
        return f"{settings.exercise} own"
    return f"{settings.exercise} {settings.seed}" if settings.exercise in KIND_TITLES else settings.exercise


def with_own_numbers(settings: PracticeSettings, wanted: bool) -> PracticeSettings:
    """They start as the exercise's."""
    return replace(settings, own_numbers=exercise_of(settings).givens if wanted else None)


def with_next_variant(settings: PracticeSettings) -> PracticeSettings:
    """From a handout's exercise, a variant of its kind."""
    seed = settings.seed + (settings.exercise in KIND_TITLES)
    return replace(settings, exercise=kind_of(settings), seed=seed, own_numbers=None)


def with_rows_of(document: Document) -> PracticeSettings:
    """The settings, with x and y taken from the rows that the document's model is fitted to."""
    settings, problem = document.settings.practice, document.problem()
    if problem.lone_feature is None:
        raise DataError("To practise on your data, choose one number column as the feature.")
    if problem.n > MOST_VALUES:
        raise DataError(
            f"Your data have {count_of(problem.n, 'row')}. Working by hand takes at most {MOST_VALUES}."
        )
    x, y = problem.values(problem.lone_feature), problem.y
    givens = replace(exercise_of(settings).givens, x=tuple(x.tolist()), y=tuple(y.tolist()), at=())
    return replace(settings, own_numbers=givens)


@dataclass(frozen=True, eq=False, kw_only=True)
class ExercisesPage:
    """An exercise with the student's answers. Own numbers that cannot be worked leave only a `complaint`."""

    sheet: str
    exercise: Exercise
    entries: tuple[Entry, ...]
    answers: dict[str, Answer]
    complaint: str = ""
    question: str = ""
    table: WorkedTable | None = None
    lines: tuple[AnswerLine, ...] = ()
    marking: Marking = Marking({})  # noqa: RUF009 (it is frozen)
    picture: ExercisePicture | None = None
    solution: Solution = Solution((), ())  # noqa: RUF009 (it is frozen)

    @property
    def instructions(self) -> str:
        if all(line.options for line in self.lines):
            return "Choose an answer to each question." if self.lines else ""
        return f"Type each line and press Enter, or type ? for a hint. {ROUNDING}"


def attempt_of(settings: PracticeSettings, notation: Notation = "handout") -> ExercisesPage:
    exercise, sheet = exercise_of(settings), sheet_of(settings)
    own = entries(exercise.kind, notation) if has_own_numbers(settings) else ()
    attempt = ExercisesPage(sheet=sheet, exercise=exercise, entries=own, answers=settings.answers_on(sheet))
    try:
        lines = lines_of(exercise, settings.form, notation)
        solution = solution_of(exercise, settings.form, notation)
    except DataError as error:
        return replace(attempt, complaint=str(error))
    typed = {key: answer.text for key, answer in attempt.answers.items()}
    return replace(
        attempt,
        question=question_of(exercise, notation),
        table=given_table(exercise, notation),
        lines=tuple(lines),
        marking=mark(lines, typed),
        picture=picture_of(exercise, typed),
        solution=solution,
    )


def exercises_page(document: Document, notation: Notation) -> ExercisesPage:
    return attempt_of(document.settings.practice, notation)
