"""The exercise that the practice settings ask for, marked and solved."""

from dataclasses import dataclass, field, replace

from engine.document.document import Document
from engine.document.settings.givens import KIND_TITLES, MOST_VALUES, Entry, Kind, Topic, entries
from engine.document.settings.homework import HomeworkQuestion
from engine.document.settings.practice import Answer, PracticeSettings
from engine.errors import DataError
from engine.numbers import count_of
from engine.tabs.practice.exercise import Exercise, given_table, lines_of, question_of
from engine.tabs.practice.handouts import handouts
from engine.tabs.practice.homework import HomeworkInHand, is_homework, open_question, own_exercise
from engine.tabs.practice.lines import AnswerLine
from engine.tabs.practice.marking import Marking, mark
from engine.tabs.practice.paper import ROUNDING
from engine.tabs.practice.picture import ExercisePicture, picture_of
from engine.tabs.practice.progress import Listed, exercise_list
from engine.tabs.practice.solution import Solution, solution_of
from engine.tabs.practice.variants import variant
from engine.working.notation import Notation
from engine.working.steps import WorkedTable


def kind_of(settings: PracticeSettings) -> Topic:
    kinds: dict[str, Topic] = {name: exercise.kind for name, exercise in handouts().items()}
    return (kinds | {kind: kind for kind in KIND_TITLES})[settings.exercise]


def _variant_kind(topic: Topic) -> Kind:
    return "metrics" if topic == "errors-cancel" else "descent" if topic == "closing-questions" else topic


def has_own_numbers(settings: PracticeSettings) -> bool:
    return settings.own_numbers is not None and bool(entries(kind_of(settings), "handout"))


def exercise_of(settings: PracticeSettings) -> Exercise:
    kind = kind_of(settings)
    exercise = next((each for name, each in handouts().items() if name == settings.exercise), None)
    if settings.own_numbers and has_own_numbers(settings):
        title = f"{KIND_TITLES[_variant_kind(kind)]}, with your own numbers"
        return Exercise(kind, title, settings.own_numbers, scored=bool(exercise and exercise.scored))
    return exercise or variant(_variant_kind(kind), settings.seed)


def sheet_of(settings: PracticeSettings) -> str:
    """The name under which this exercise's answers are kept."""
    if has_own_numbers(settings):
        return f"{settings.exercise} own"
    return f"{settings.exercise} {settings.seed}" if settings.exercise in KIND_TITLES else settings.exercise


def sheet_on_show(settings: PracticeSettings) -> str:
    found = open_question(settings)
    return found[0].sheet(found[1].kind) if found else sheet_of(settings)


def with_own_numbers(settings: PracticeSettings, wanted: bool) -> PracticeSettings:
    """They start as the exercise's."""
    return replace(settings, own_numbers=exercise_of(settings).givens if wanted else None)


def with_next_variant(settings: PracticeSettings) -> PracticeSettings:
    """From a handout's exercise, a variant of its kind."""
    seed = settings.seed + (settings.exercise in KIND_TITLES)
    return replace(settings, exercise=_variant_kind(kind_of(settings)), seed=seed, own_numbers=None)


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
    """An exercise with the student's answers. Own numbers that cannot be worked leave only a `complaint`.

    A question of a homework has its `hand`, and never a solution.
    """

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
    listed: dict[str, Listed] = field(default_factory=dict)
    hand: HomeworkInHand | None = None
    status: str = ""

    @property
    def instructions(self) -> str:
        if all(line.options for line in self.lines):
            return "Choose an answer to each question." if self.lines else ""
        return f"Type each line and press Enter, or type ? for a hint. {ROUNDING}"


def attempt_of(settings: PracticeSettings, notation: Notation = "handout") -> ExercisesPage:
    exercise, sheet = exercise_of(settings), sheet_of(settings)
    own = entries(exercise.kind, notation) if has_own_numbers(settings) else ()
    attempt = ExercisesPage(sheet=sheet, exercise=exercise, entries=own, answers=settings.answers_on(sheet))
    if own and is_homework(settings, exercise):
        return replace(attempt, complaint="These are the numbers of your homework. Practise on others.")
    try:
        lines = lines_of(exercise, settings.form, notation)
        solution = solution_of(exercise, settings.form, notation)
    except DataError as error:
        return replace(attempt, complaint=str(error))
    return replace(_with_lines(attempt, lines, notation), solution=solution)


def _with_lines(attempt: ExercisesPage, lines: list[AnswerLine], notation: Notation) -> ExercisesPage:
    exercise, typed = attempt.exercise, {key: answer.text for key, answer in attempt.answers.items()}
    return replace(
        attempt,
        question=question_of(exercise, notation),
        table=given_table(exercise, notation),
        lines=tuple(lines),
        marking=mark(lines, typed),
        picture=picture_of(exercise, typed),
    )


def _homework_page(
    settings: PracticeSettings, hand: HomeworkInHand, question: HomeworkQuestion, notation: Notation
) -> ExercisesPage:
    homework, sheet = hand.homework, hand.sheet(question.kind)
    exercise = own_exercise(homework.key, hand.student_id, question.kind)
    page = ExercisesPage(
        sheet=sheet, exercise=exercise, entries=(), answers=settings.answers_on(sheet), hand=hand
    )
    if not hand.student_id:
        size = f"{count_of(len(homework.questions), 'question')}, for {count_of(homework.out_of, 'mark')}"
        ask = "Type your name and your student ID, and press Enter. Your numbers come from your ID."
        return replace(page, question=f"“{homework.title}” has {size}. {ask}")
    lines = lines_of(exercise, notation=notation)
    page = _with_lines(
        page, lines if homework.hints else [replace(line, hint="") for line in lines], notation
    )
    marking = page.marking if homework.marking else page.marking.withheld()
    place = f"Question {homework.questions.index(question) + 1} of {len(homework.questions)}"
    if not marking.answered:
        status = f"Every line earns marks. {ROUNDING * any(not line.options for line in lines)}".strip()
    elif homework.marking:
        status = marking.summary
    else:
        status = f"{marking.answered} of {count_of(len(lines), 'line')} answered."
    if hand.saved:
        same = hand.saved == hand.digest
        status += (
            " The file to hand in is saved." if same else " You have made changes: save to hand in again."
        )
    asked = f"{place} ({count_of(question.marks, 'mark')}). {page.question}"
    return replace(page, question=asked, marking=marking, status=status)


def exercises_page(document: Document, notation: Notation) -> ExercisesPage:
    settings = document.settings.practice
    found = open_question(settings)
    page = _homework_page(settings, *found, notation) if found else attempt_of(settings, notation)
    return replace(page, listed=exercise_list(settings))
