"""Marks each line against the student's own earlier lines.

A rounded line may have been used as written or as the calculator still held it, so it is carried forward
as the interval between the two. A later answer is right if it is a rounding of something that those
intervals can give. Nothing is accepted merely for being near.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from engine.numbers import count_of, format_number, listed
from engine.tabs.practice.lines import UNROUNDED, AnswerLine, Earlier, Jotting, Route, follow, right_answers
from engine.tabs.practice.mistakes import Mistake
from engine.tabs.practice.paper import ROUNDING, Written, total
from engine.tabs.practice.typed import readings_of
from engine.working.on_paper import to_places

Verdict = Literal["blank", "unreadable", "recorded", "right", "carried", "rough", "wrong"]
Interval = tuple[Fraction, Fraction]

# Rounding that moves a result by more than this share no longer pins it down, and vouches for nothing.
_PINNED = Fraction(1, 10)
_BY_FIGURES = (Jotting(figures=3), Jotting(figures=4))
_OF_PREDICTIONS = tuple(Jotting(None, cells, figures) for figures in (3, 4, 5) for cells in (None, figures))
_OTHER_UNITS = tuple(Fraction(10) ** power for power in (2, 3, 5, 6, -2, -3))


@dataclass(frozen=True)
class Mark:
    """The mark for one line.

    A "carried" line is sound working from an earlier slip. `mistakes` holds every one that matches.
    """

    verdict: Verdict
    message: str = ""
    mistakes: tuple[Mistake, ...] = ()

    @property
    def answered(self) -> bool:
        return self.verdict not in ("blank", "unreadable")

    @property
    def accepted(self) -> bool:
        return self.verdict in ("right", "carried")


@dataclass(frozen=True)
class Marking:
    """The marks for a whole exercise."""

    marks: dict[str, Mark]

    @property
    def answered(self) -> int:
        return sum(mark.answered for mark in self.marks.values())

    @property
    def slips(self) -> int:
        """A slip counts once, however many lines repeat it or follow from it."""
        faulty = {key: mark for key, mark in self.marks.items() if mark.verdict in ("rough", "wrong")}
        return len({mark.mistakes[0].title if mark.mistakes else key for key, mark in faulty.items()})

    @property
    def all_right(self) -> bool:
        return all(mark.verdict == "right" for mark in self.marks.values())

    @property
    def complete(self) -> bool:
        return all(mark.accepted for mark in self.marks.values())

    @property
    def shares(self) -> dict[str, Fraction]:
        """What each line earns, from 0 to 1. A named mistake costs only the first line that has it."""
        shares, named = {}, set[str]()
        # Zeros all the way down follow from each other, but show no working.
        tried = any(mark.verdict in ("right", "rough") or mark.mistakes for mark in self.marks.values())
        for key, mark in self.marks.items():
            titles = {mistake.title for mistake in mark.mistakes}
            shares[key] = Fraction(
                2 if (mark.accepted and tried) or titles & named else mark.verdict == "rough", 2
            )
            named |= titles
        return shares

    @property
    def credit(self) -> Fraction:
        return total(self.shares.values()) / len(self.marks)

    def withheld(self) -> "Marking":
        """With nothing that tells right from wrong."""
        hidden = {key: Mark("recorded") for key, mark in self.marks.items() if mark.answered}
        return Marking(self.marks | hidden)

    @property
    def summary(self) -> str:
        if self.all_right:
            return "Every line is right."
        done = f"{self.answered} of {count_of(len(self.marks), 'line')} answered"
        if not self.slips:
            return f"{done}, with no slips."
        return f"{done}, with {count_of(self.slips, 'slip')}. A slip counts once, however far it carries."


def mark(lines: Sequence[AnswerLine], answers: Mapping[str, str]) -> Marking:
    """`answers` holds what was typed, or an option's key, by line. Any line may be left out."""
    marker = _Marker(lines)
    return Marking({line.key: marker.mark(line, answers.get(line.key, "").strip()) for line in lines})


def _touching(answer: Written, intervals: Sequence[Interval], reach: Fraction) -> list[Fraction]:
    """The ends of the parts of these intervals that the answer stands for."""
    parts = [(max(low, answer.value - reach), min(high, answer.value + reach)) for low, high in intervals]
    return [end for low, high in parts if low <= high for end in (low, high)]


def _pinned(low: Fraction, high: Fraction) -> bool:
    return abs(high - low) <= _PINNED * min(abs(low), abs(high))


def _sentence(mistakes: Sequence[Mistake]) -> str:
    titles = list(dict.fromkeys(mistake.title for mistake in mistakes))
    if len(titles) > 1:
        return f"More than one slip gives this number: either {', or '.join(titles)}."
    return f"It looks as if {titles[0]}. {mistakes[0].advice}"


class _Marker:
    def __init__(self, lines: Sequence[AnswerLine]) -> None:
        self._labels = {line.key: line.label for line in lines}
        self._truth = right_answers(lines)
        self._written: dict[str, Fraction] = {}
        self._intervals: dict[str, Interval] = {}
        self._slips_behind: dict[str, list[str]] = {}
        self._skipped: list[AnswerLine] = []

    def mark(self, line: AnswerLine, text: str) -> Mark:
        earlier = Earlier(self._truth)
        line.route(earlier)
        slips = list(dict.fromkeys(slip for key in earlier.used for slip in self._slips_behind[key]))
        if line.options:
            return self._mark_choice(line, text, slips)
        readings = readings_of(text, line.is_share)
        converted = [each.times(Fraction(1, line.units.size)) for each in readings] if line.units else []
        truth = self._truth[line.key]
        answer = min(
            [*readings, *(each for each in converted if abs(10 * each.value) > abs(truth))],
            key=lambda each: abs(each.value - truth) / (abs(each.value) + abs(truth) or 1),
            default=None,
        )
        if answer is None:
            self._skip(line, slips)
            return (
                Mark("unreadable", "Type a number or a sum, such as −2.5, 28/3 or 4 + 1.")
                if text
                else Mark("blank")
            )
        mark, held = self._mark_number(line, answer, slips)
        if line.units and answer not in readings:
            shown = format_number(float(answer.value))
            units = f"The units here are {line.units.name}, so this is read as {shown}."
            mark = replace(mark, message=f"{units} {mark.message}".strip())
        self._written[line.key] = answer.value
        self._intervals[line.key] = min(answer.value, *held), max(answer.value, *held)
        self._slips_behind[line.key] = {"right": [], "carried": slips}.get(mark.verdict, [line.label])
        return mark

    def _skip(self, line: AnswerLine, slips: list[str]) -> None:
        """A line that was left out is taken to have been worked rightly, and not rounded."""
        reached = self._reached(line.route) or [self._truth[line.key]]
        self._written[line.key], self._intervals[line.key] = reached[0], (min(reached), max(reached))
        self._slips_behind[line.key] = slips
        self._skipped.append(line)

    def _mark_choice(self, line: AnswerLine, key: str, slips: list[str]) -> Mark:
        keys = [option.key for option in line.options]
        if key not in keys:
            return Mark("blank")
        chosen = keys.index(key)
        if chosen == self._truth[line.key]:
            return Mark("right", line.options[chosen].reason)
        if chosen == follow(line.route, Earlier(self._written)):
            advice = "" if slips else " With more digits they tell another story."
            return Mark("carried", f"This follows from your own numbers.{advice}")
        return Mark("wrong", line.options[chosen].reason)

    def _mark_number(
        self, line: AnswerLine, answer: Written, slips: list[str]
    ) -> tuple[Mark, list[Fraction]]:
        """The mark, and the ends of what the calculator may have held."""
        truth = self._truth[line.key]
        own = list[Interval]()
        for intervals in self._possible(line.route, answer):
            own += intervals
            if held := _touching(answer, [(truth, truth), *own], answer.reach):
                is_true = abs(answer.value - truth) <= answer.reach
                return self._accept(truth, is_true, [] if is_true else slips), held
        if held := _touching(answer, [(truth, truth)], answer.reach):
            return Mark("right"), held  # though the lines above lead nowhere
        matches = [
            (mistake, ends)
            for mistake, route in line.wrong_routes
            if (ends := _touching(answer, next(self._possible(route, answer), []), answer.reach))
        ]
        for mistake, value in self._after_skipped_slips(line):
            if abs(value - answer.value) <= answer.reach:
                matches.append((mistake, [value]))
        if matches:
            mistakes = tuple(dict.fromkeys(mistake for mistake, _ in matches))
            return Mark("wrong", _sentence(mistakes), mistakes), [end for _, ends in matches for end in ends]
        if held := _touching(answer, [(truth, truth), *own], answer.loose_reach):
            return Mark("rough", f"This is rounded too far. {ROUNDING}"), held
        around = [answer.value - answer.reach, answer.value + answer.reach]
        return self._explain_miss(line, answer, [(truth, truth), *own]), around

    @staticmethod
    def _accept(truth: Fraction, is_true: bool, slips: list[str]) -> Mark:
        if slips:
            return Mark("carried", f"This follows from your {listed(slips, most=3)}, so it is no new slip.")
        rounded = f"Right from your rounded numbers. Unrounded, it is {format_number(float(truth))}."
        return Mark("right", "" if is_true else rounded)

    def _explain_miss(self, line: AnswerLine, answer: Written, right: list[Interval]) -> Mark:
        def gives(value: Fraction) -> bool:
            return any(low - answer.reach <= value <= high + answer.reach for low, high in right)

        if answer.value and gives(answer.value + (answer.reach if answer.value > 0 else -answer.reach)):
            return Mark("rough", "The last digit was cut off instead of rounded.")
        if gives(-answer.value):
            return Mark("wrong", _sentence([Mistake.SIGN_FLIPPED]), (Mistake.SIGN_FLIPPED,))
        for factor in _OTHER_UNITS if answer.value else ():
            other = answer.times(1 / factor)
            if _touching(other, right, other.reach):
                slip = Mistake.PERCENT_SIGN if line.is_share and factor == 100 else Mistake.WRONG_UNITS
                return Mark("wrong", _sentence([slip]), (slip,))
        for places in range(2, 7):
            shortened = {key: to_places(value, places) for key, value in self._written.items()}
            value = follow(line.route, Earlier(shortened))
            if value is not None and abs(value - answer.value) <= answer.reach:
                advice = "Type the rounded numbers that you used, or keep more digits."
                return Mark("rough", f"This needs rougher numbers than the lines above show. {advice}")
        reached = self._reached(line.route)
        if reached and min(reached) <= answer.value <= max(reached):
            return Mark("rough", "The lines above are too rough to settle this one. Give them more digits.")
        return Mark("wrong", "This does not follow from the numbers above.")

    def _reached(self, route: Route, jotting: Jotting = UNROUNDED) -> list[Fraction]:
        """What a route gives from the lines as written, and then from the ends of their intervals."""
        earlier = Earlier(self._written, jotting)
        plain = follow(route, earlier)
        if plain is None:
            return []
        reached, lowest, highest = [plain], dict(self._written), dict(self._written)
        # Over so short an interval a route only rises or only falls, so each line's best end is found alone.
        for key in earlier.used:
            tried = [(plain, self._written[key])]
            for end in set(self._intervals[key]) - {self._written[key]}:
                value = follow(route, Earlier(self._written | {key: end}, jotting))
                tried += [] if value is None else [(value, end)]
            lowest[key], highest[key] = min(tried)[1], max(tried)[1]
            reached += [value for value, _ in tried[1:]]
        if len(reached) > 2:
            corners = (follow(route, Earlier(ends, jotting)) for ends in (lowest, highest))
            reached += [value for value in corners if value is not None]
        return reached

    def _possible(self, route: Route, answer: Written) -> Iterator[list[Interval]]:
        """The intervals that a route can give.

        First with its jottings exact or rounded much as the answer is, and then with them rounded to figures.
        """
        earlier = Earlier(self._written)
        plain = follow(route, earlier)
        if plain is None:
            return
        if plain == answer.value and all(
            low == high for low, high in map(self._intervals.__getitem__, earlier.used)
        ):
            yield [(plain, plain)]  # nothing has been rounded, as in most lines of a variant
        places = range(max(2, answer.places - 1), max(2, answer.places) + 3) if earlier.has_cells else ()
        by_figures = _BY_FIGURES * earlier.has_cells + _OF_PREDICTIONS * earlier.has_prediction
        for jottings in ((UNROUNDED, *map(Jotting, places)), by_figures):
            intervals: list[Interval] = []
            for jotting in jottings:
                reached = self._reached(route, jotting)
                # A residual is small beside its ŷ, so rounding ŷ as instructed may move it a long way.
                if reached and (jotting.prediction_figures or _pinned(plain, reached[0])):
                    ends = min(reached), max(reached)
                    intervals += [ends] if _pinned(*ends) else [(value, value) for value in reached]
            yield intervals

    def _after_skipped_slips(self, line: AnswerLine) -> Iterator[tuple[Mistake, Fraction]]:
        """What this line would be after one mistake in a line that was left out."""
        for position, skipped in enumerate(self._skipped):
            for mistake, wrong_route in skipped.wrong_routes:
                values = dict(self._written)
                later = [(each.key, each.route) for each in (*self._skipped[position + 1 :], line)]
                for key, route in [(skipped.key, wrong_route), *later]:
                    value = follow(route, Earlier(values))
                    if value is None:
                        break
                    values[key] = value
                else:
                    yield mistake, values[line.key]
