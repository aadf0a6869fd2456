"""Worked solutions, from the steps that the tabs show."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import assert_never

import numpy as np

from engine.arrays import Ints
from engine.document.settings.givens import Givens, symbols_for
from engine.document.settings.least_squares import Form
from engine.numbers import format_exact, format_number
from engine.tabs.descent.worked_step import worked_step
from engine.tabs.least_squares.by_hand import by_hand
from engine.tabs.least_squares.scores import adjusted_r_squared_step, metrics_working
from engine.tabs.least_squares.substitution import substitution
from engine.tabs.practice.exercise import Exercise, lines_of
from engine.tabs.practice.ideas import cancelling_steps
from engine.tabs.practice.judgements import choice_step
from engine.tabs.practice.lines import AnswerLine, right_answers
from engine.tabs.practice.scores import MODEL_NAMES
from engine.tabs.regularization.arithmetic import PENALTY_TITLES, penalty_steps
from engine.working.notation import Notation, Symbols
from engine.working.steps import Step, WorkedTable

Worked = list[tuple[Step, WorkedTable | None]]


@dataclass(frozen=True, eq=False)
class Solution:
    """A worked solution. Each step has the table that it is read from, if there is one."""

    steps: tuple[Step, ...]
    tables: tuple[WorkedTable | None, ...]


@lru_cache(maxsize=8)
def solution_of(exercise: Exercise, form: Form = "deviations", notation: Notation = "handout") -> Solution:
    lines = lines_of(exercise, form, notation)
    answers = right_answers(lines)
    worked = _calculation(exercise, form, symbols_for(exercise.kind, notation))
    worked += [(choice_step(line, answers[line.key]), None) for line in lines if line.options]
    return Solution(tuple(step for step, _ in worked), tuple(table for _, table in worked))


def answer_text(line: AnswerLine, answer: Fraction) -> str:
    """For an answer key: every digit of a short exact answer, and otherwise the usual rounding."""
    if line.options:
        return line.options[int(answer)].text
    return format_exact(float(answer)) if (answer * 10**4).denominator == 1 else format_number(float(answer))


def _calculation(exercise: Exercise, form: Form, names: Symbols) -> Worked:
    given = exercise.givens
    intercept, steps = given.intercept or 0.0, []
    match exercise.kind:
        case "least-squares":
            return _least_squares(exercise, form, names)
        case "metrics":
            return _metrics(given, given.weights[0], intercept)
        case "descent":
            rate = given.learning_rate or 0.0
            steps = list(worked_step(given.x, given.y, given.weights[0], intercept, rate, names))
        case "adjusted-r2":
            for name, k, r2 in zip(MODEL_NAMES, given.feature_counts, given.r2, strict=False):
                step = adjusted_r_squared_step(r2, int(given.n or 0), int(k), key=f"adjusted_{name}")
                steps.append(replace(step, title=f"{step.title} of {name}"))
        case "prediction":
            steps = list(substitution(intercept, given.weights, given.at, symbols=names).steps)
        case "penalty":
            for penalty, title in PENALTY_TITLES.items():
                *parts, whole = penalty_steps(given.weights, given.sse or 0.0, given.alpha or 0.0, penalty)
                steps += [replace(step, title=f"{title}: {step.title.lower()}") for step in parts] + [whole]
        case "errors-cancel":
            scores = {step.key: step for step, _ in _metrics(given, given.weights[0], intercept)}
            steps = [*cancelling_steps(given), *(scores[key] for key in ("sse", "mse", "rmse", "mae"))]
        case "residual-plot" | "ridge-or-lasso" | "closing-questions":
            pass  # these are choices alone
        case _:
            assert_never(exercise.kind)
    return [(step, None) for step in steps]


def _rows(given: Givens) -> Ints:
    return np.arange(1, len(given.x) + 1)


def _least_squares(exercise: Exercise, form: Form, names: Symbols) -> Worked:
    given = exercise.givens
    sheet = by_hand(np.array(given.x), np.array(given.y), form, symbols=names, row_numbers=_rows(given))
    slope, intercept = float(sheet.sums.slope), float(sheet.sums.intercept)
    worked: Worked = [(step, sheet.table_at(index)) for index, step in enumerate(sheet.steps)]
    if exercise.scored:
        worked += _metrics(given, slope, intercept)
    for value in given.at:
        found = substitution(intercept, [slope], [value], symbols=names)
        first, _, last = found.steps
        title = f"The prediction at x = {format_exact(value)}"
        step = Step(
            last.key, title, first.formula, found.in_one_step, "Put this x into the line.", last.value
        )
        worked.append((step, worked[-1][1]))
    return worked


def _metrics(given: Givens, slope: float, intercept: float) -> Worked:
    x = np.array(given.x)
    sheet = metrics_working(np.array(given.y), intercept + slope * x, 1, x=x, row_numbers=_rows(given))
    return [
        (step, sheet.table_at(index)) for index, step in enumerate(sheet.steps) if step.key != "adjusted_r2"
    ]
