"""A simulated class that answers a homework, with the marks that each student should get."""

from engine.document.settings.homework import Homework, HomeworkQuestion
from engine.document.settings.practice import Answer, PracticeSettings
from engine.project.homework import save_hand_in, save_homework
from engine.tabs.practice.homework import in_hand, own_exercise
from engine.tabs.practice.mistakes import Mistake
from tests.engine.test_marking import Student

MARKS = {"least-squares": 14, "metrics": 12, "descent": 6, "adjusted-r2": 3, "prediction": 4, "penalty": 8}
SLIPS = {
    "least-squares": Mistake.SIGN_FLIPPED,
    "metrics": Mistake.MSE_FOR_RMSE,
    "descent": Mistake.HALF_FORGOTTEN,
    "penalty": Mistake.INTERCEPT_PENALIZED,
}
# Right, rounded, with known mistakes, blank. A mistake costs one line: of 7, of 12, of 12 and of 4.
EXPECTED = [[14, 12, 6, 3, 4, 8], [14, 12, 6, 3, 4, 8], [12, 11, 5.5, 3, 4, 6], [0] * 6]


def set_homework(path, title="Week 3", **choices):
    return save_homework(
        path, Homework(title, tuple(HomeworkQuestion(*each) for each in MARKS.items()), **choices)
    )


def answers_of(homework, student_id, kind, manner):
    student = [Student(6), Student(2), Student(4, slip=SLIPS.get(kind)), Student()][manner]
    if manner < 3:
        getattr(student, kind.replace("-", "_"))(
            own_exercise(homework.key, student_id, kind).givens, "deviations"
        )
    return student.typed


def hand_in(path, homework, student_id, name="A student", manner=0):
    cover = [Answer(homework.cover, "name", name), Answer(homework.cover, "id", student_id)]
    settings = PracticeSettings().with_homework(homework).with_answers(cover)
    hand = in_hand(settings, homework)
    for kind in hand.answers:
        typed = answers_of(homework, student_id, kind, manner)
        settings = settings.with_answers(Answer(hand.sheet(kind), *each) for each in typed.items())
    save_hand_in(path, in_hand(settings, homework))


def hand_in_all(folder, homework, size=180):
    folder.mkdir()
    for number in range(size):
        hand_in(folder / f"{number}.handin", homework, f"{number:05}", f"Student {number}", number % 4)
