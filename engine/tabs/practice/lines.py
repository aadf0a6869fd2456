"""A line of working that the student fills in, with the right route to it and the wrong ones."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from engine.tabs.practice.mistakes import Mistake
from engine.tabs.practice.paper import to_figures
from engine.working.on_paper import to_places


class Jotting(NamedTuple):
    """How numbers were rounded on the way to a line: cells to `places` or `figures`, and ŷ to its own."""

    places: int | None = None
    figures: int | None = None
    prediction_figures: int | None = None


UNROUNDED = Jotting()


class Earlier:
    """The earlier lines' values by key, as a route reads them. It notes which ones were read.

    A route passes to `cell` whatever would be jotted down on the way, such as one product of a sum, and to
    `prediction` a ŷ that has no line of its own.
    """

    def __init__(self, values: Mapping[str, Fraction], jotting: Jotting = UNROUNDED) -> None:
        self._values, self._jotting = values, jotting
        self.used: dict[str, None] = {}
        self.has_cells = self.has_prediction = False

    def __getitem__(self, key: str) -> Fraction:
        self.used[key] = None
        return self._values[key]

    def cell(self, value: Fraction) -> Fraction:
        self.has_cells = True
        places, figures, _ = self._jotting
        return (
            to_figures(value, figures) if figures else value if places is None else to_places(value, places)
        )

    def prediction(self, value: Fraction) -> Fraction:
        self.has_prediction = True
        figures = self._jotting.prediction_figures
        return to_figures(value, figures) if figures else value


class Units(NamedTuple):
    """What y is counted in, where that is a multiple of something, such as thousands of dollars."""

    size: int
    name: str


Route = Callable[[Earlier], Fraction]
WrongRoutes = tuple[tuple[Mistake, Route], ...]


@dataclass(frozen=True)
class Option:
    """One possible answer to a choice. `reason` says why it is the answer, or why it is not."""

    key: str
    text: str
    reason: str


@dataclass(frozen=True, eq=False)
class AnswerLine:
    """A line that the student fills in.

    With `options` it is a choice, and its route gives the position of the right one. A share, such as R²,
    may be typed as a percentage.
    """

    key: str
    label: str
    hint: str
    route: Route
    wrong_routes: WrongRoutes = ()
    options: tuple[Option, ...] = ()
    is_share: bool = False
    units: Units | None = None


def follow(route: Route, earlier: Earlier) -> Fraction | None:
    """None where the route divides by zero, or takes the root of a negative number."""
    try:
        return route(earlier)
    except ArithmeticError:
        return None


def right_answers(lines: Sequence[AnswerLine]) -> dict[str, Fraction]:
    answers: dict[str, Fraction] = {}
    for line in lines:
        answers[line.key] = line.route(Earlier(answers))
    return answers


def mean_line(
    key: str, label: str, hint: str, added: Route, count: int, *more: tuple[Mistake, Route]
) -> AnswerLine:
    """A sum divided by the number of rows, with the slips that go with every average."""
    wrong: WrongRoutes = (
        (Mistake.NOT_AVERAGED, added),
        (Mistake.N_MINUS_ONE, lambda v: added(v) / (count - 1)),
    )
    return AnswerLine(key, label, hint, lambda v: added(v) / count, wrong + more)
