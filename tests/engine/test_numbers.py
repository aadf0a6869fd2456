import pytest

from engine.export.text import inert
from engine.numbers import format_exact, format_number, listed, parse_number


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [
        (-15.52612, None, "−15.526"),
        (999.9996, None, "1000.00"),
        (0.0099996, None, "0.0100"),
        (0.8, None, "0.8"),
        (100, None, "100"),
        (0.0475366, None, "0.0475"),
        (0.001, 2, "0.001"),
        (2136118.4, None, "2136118"),
        (2.675, 2, "2.68"),
        (-0.0, 2, "0.00"),
        (3.2e-9, 3, "3.2×10⁻⁹"),
        (9.99996e20, None, "1×10²¹"),
        (float("nan"), None, "–"),
    ],
)
def test_format(value, decimals, text):
    assert format_number(value, decimals) == text


@pytest.mark.parametrize(
    ("text", "value"),
    [("0,89", 0.89), (" −2.6", -2.6), ("1e-9", 1e-9), ("3.2×10⁻⁹", 3.2e-9), ("3O", None), ("nan", None)],
)
def test_parse(text, value):
    assert parse_number(text) == value


def test_a_sixteen_digit_whole_number_is_shown_in_full():
    assert format_exact(1700000000000001.0) == "1700000000000001"


def test_listed():
    assert [listed("a"), listed("abc"), listed("abcdef")] == ["a", "a, b and c", "a, b, c and 3 more"]


def test_formulas_are_made_inert_but_numbers_are_not():
    assert [inert(text) for text in ("=1+1", " @x", "-2.5", "a=b")] == ["'=1+1", "' @x", "-2.5", "a=b"]
