"""A line of working that the student fills in, with the right route to it and the wrong ones."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from engine.tabs.practice.mistakes import Mistake
from engine.working.on_paper import to_places


class Earlier:
    """The earlier lines' values by key, as a route reads them. It notes which ones were read.

    A route passes to `cell` whatever would be jotted down on the way, such as one product of a sum.
    """

    def __init__(self, values: Mapping[str, Fraction], cell_places: int | None = None) -> None:
        self._values, self._cell_places = values, cell_places
        self.used: dict[str, None] = {}
        self.has_cells = False

    def __getitem__(self, key: str) -> Fraction:
        self.used[key] = None
        return self._values[key]

    def cell(self, value: Fraction) -> Fraction:
        self.has_cells = True
        return value if self._cell_places is None else to_places(value, self._cell_places)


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

    With `options` it is a choice, and its route gives the position of the right one.
    """

    key: str
    label: str
    hint: str
    route: Route
    wrong_routes: WrongRoutes = ()
    options: tuple[Option, ...] = ()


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
