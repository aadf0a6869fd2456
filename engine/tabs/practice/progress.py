"""How far each exercise has got, and which one comes next."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import cast

from engine.document.settings.givens import KIND_TITLES, Kind
from engine.document.settings.least_squares import FORM_TITLES, Form
from engine.document.settings.practice import Handout, PracticeSettings
from engine.tabs.practice.exercise import Exercise, lines_of
from engine.tabs.practice.handouts import exercise_titles, handouts
from engine.tabs.practice.homework import in_hand, open_question, own_exercise
from engine.tabs.practice.marking import Marking, mark
from engine.tabs.practice.variants import variant


@dataclass(frozen=True)
class Listed:
    """One entry of the list of exercises."""

    title: str
    done: bool = False


def answered_sheets(settings: PracticeSettings) -> dict[str, Exercise]:
    """The handouts' exercises and the variants that have an answer, in the order of the list."""
    sheets = dict.fromkeys(answer.sheet for answer in settings.answers if answer.text)
    found: dict[str, Exercise] = {name: each for name, each in handouts().items() if name in sheets}
    for sheet in sheets:
        name, _, seed = sheet.partition(" ")
        if name in KIND_TITLES and seed.isdecimal() and len(seed) < 10:
            found[sheet] = variant(name, int(seed))
    return found


@lru_cache(maxsize=1024)
def _marked(exercise: Exercise, typed: tuple[tuple[str, str], ...]) -> tuple[Form, Marking]:
    forms: list[Form] = list(FORM_TITLES) if exercise.kind == "least-squares" else ["deviations"]
    lines = {form: lines_of(exercise, form) for form in forms}
    form = min(forms, key=lambda each: sum(line.key not in dict(typed) for line in lines[each]))
    return form, mark(lines[form], dict(typed))


def marked_sheet(settings: PracticeSettings, sheet: str, exercise: Exercise) -> tuple[Form, Marking]:
    """By whichever form of the slope is nearest to being filled in."""
    return _marked(exercise, tuple(settings.typed_on(sheet).items()))


def _entry(title: str, marking: Marking | None, done: bool) -> Listed:
    if done:
        return Listed(f"✓ {title}", True)
    begun = marking and marking.answered
    return Listed(f"{title} (begun)" if begun else title)


def exercise_list(settings: PracticeSettings) -> dict[str, Listed]:
    """Homework comes first, the newest at the top."""
    entries = {}
    for homework in reversed(settings.homeworks):
        hand = in_hand(settings, homework)
        for number, question in enumerate(homework.questions, 1):
            title, marking = f"{homework.title}: question {number}", None
            if hand.answers[question.kind]:
                exercise = own_exercise(homework.key, hand.student_id, question.kind)
                marking = _marked(exercise, tuple(hand.answers[question.kind].items()))[1]
            entry = _entry(title, marking, bool(marking and homework.marking and marking.complete))
            if marking and not homework.marking and marking.answered == len(marking.marks):
                entry = Listed(f"{title} (answered)", True)  # a tick would be taken for a mark
            entries[homework.name_of(question)] = entry
    markings = {
        sheet: marked_sheet(settings, sheet, exercise)[1]
        for sheet, exercise in answered_sheets(settings).items()
    }
    for name, title in exercise_titles().items():
        if name in KIND_TITLES:
            done = sum(each.complete for sheet, each in markings.items() if sheet.startswith(f"{name} "))
            entries[name] = Listed(f"✓ {title} ({done} done)" if done else title, bool(done))
        else:
            entries[name] = _entry(title, markings.get(name), name in markings and markings[name].complete)
    return entries


def chosen(settings: PracticeSettings) -> str:
    return settings.question if open_question(settings) else settings.exercise


def with_chosen(settings: PracticeSettings, name: str) -> PracticeSettings:
    if name in exercise_titles():
        own_numbers = settings.own_numbers if settings.question and name == settings.exercise else None
        return replace(settings, exercise=cast(Handout | Kind, name), question="", own_numbers=own_numbers)
    return replace(settings, question=name)


def with_next_exercise(settings: PracticeSettings) -> PracticeSettings:
    """The next question of a homework, or else the next exercise that is not done. Both go round."""
    if found := open_question(settings):
        homework, question = found[0].homework, found[1]
        following = homework.questions[(homework.questions.index(question) + 1) % len(homework.questions)]
        return replace(settings, question=homework.name_of(following))
    names, entries = list(exercise_titles()), exercise_list(settings)
    place = names.index(settings.exercise)
    later = names[place + 1 :] + names[:place]
    return with_chosen(settings, next((name for name in later if not entries[name].done), later[0]))
