"""Lists of numbers as people type them."""

import re
from collections.abc import Sequence

from engine.fitting.model import MAX_DEGREE
from engine.numbers import format_exact, parse_number


def parse_alphas(text: str) -> tuple[float, ...] | None:
    """None unless all are numbers, zero or more. Between spaces or semicolons, "2,5" is 2.5."""
    words = re.split(r",?\s+|;", text.strip(" []()"))
    if len(words) == 1 and not re.fullmatch(r"0,\d+", words[0]):
        words = words[0].split(",")
    values = [parse_number(word) for word in words if word]
    numbers = tuple(value for value in values if value is not None and value >= 0)
    return numbers if len(numbers) == len(values) else None


def parse_degrees(text: str) -> tuple[int, ...] | None:
    numbers = parse_alphas(text)
    if (
        numbers is None
        or len(numbers) > 3
        or any(number not in range(1, MAX_DEGREE + 1) for number in numbers)
    ):
        return None
    return tuple(map(int, numbers))


def format_list(numbers: Sequence[float]) -> str:
    return ", ".join(map(format_exact, numbers))
