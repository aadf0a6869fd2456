"""A reader's calculator: it works out TeX or plain text, knowing nothing of the engine."""

import re
from itertools import pairwise

import numpy as np
import pytest

_POWERS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_NUMBER = r"\d+(?:\.\d+)?(?:e-?\d+)?"
_SPELLINGS = {
    "{-}": "-", "−": "-", "{}": "", r"\,": " ", r"\;": " ", "\xa0": " ", "\n": " ", r"\times": "*", "×": "*",
    "²": "^2", "½": "0.5", r"\sum": r"\Sigma", r"\approx": "≈", r"\mathrm": "", r"\text": "",
}  # fmt: skip


class Unreadable(Exception):
    pass


def plain(text):
    text = re.sub(r"×10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", lambda found: "e" + found[1].translate(_POWERS), text)
    text = re.sub(r" \\times 10\^\{(-?\d+)\}", r"e\1", text)
    text = re.sub(r"\{\\color\{\w+\} (.*?)\}(?=\s*($|[+=≈\n]))", r"\1", text)
    for spelling, meaning in _SPELLINGS.items():
        text = text.replace(spelling, meaning)
    return text


class _Reader:
    def __init__(self, text, letters):
        self.text, self.letters = text.strip(), sorted(letters.items(), key=lambda each: -len(each[0]))

    def take(self, start):
        if found := self.text.startswith(start):
            self.text = self.text[len(start) :].lstrip()
        return found

    def sum(self):
        value = self.product()
        while self.text[:1] in ("+", "-"):
            value = value + self.product() if self.take("+") or not self.take("-") else value - self.product()
        return value

    def product(self):
        value = -self.power() if self.take("-") else self.power()
        while self.text and self.text[0] not in "+-)}|":
            if self.text.startswith(r"\Sigma") and np.ndim(value):
                break
            value = value / self.power() if not self.take("*") and self.take("/") else value * self.power()
        return value

    def power(self):
        value = self.atom()
        return value**2 if self.take("^2") else value

    def closed(self, end):
        value = self.sum()
        if not self.take(end):
            raise Unreadable(self.text)
        return value

    def atom(self):
        for name, value in self.letters:
            if self.take(name):
                return value
        if found := re.match(_NUMBER, self.text):
            self.take(found[0])
            return np.float64(found[0])
        for start, work in {
            "(": lambda: self.closed(")"),
            "{": lambda: self.closed("}"),
            "|": lambda: abs(self.closed("|")),
            r"\frac": lambda: self.atom() / self.atom(),
            r"\sqrt": lambda: np.sqrt(self.atom()),
            r"\Sigma": self.summed,
            r"\overline": lambda: np.mean(self.atom()),
            r"\bar": lambda: np.mean(self.atom()),
        }.items():
            if self.take(start):
                return work()
        raise Unreadable(self.text)

    def summed(self):
        value = self.power()
        while self.text and self.text[0] not in "+-)}|" and not self.text.startswith(r"\Sigma"):
            value = value * self.power()
        return np.sum(value)


def worked_out(text, letters=None):
    reader = _Reader(plain(text), {plain(name).strip(): value for name, value in (letters or {}).items()})
    value = reader.sum()
    if reader.text:
        raise Unreadable(reader.text)
    return value


def last_place(text):
    digits, _, power = plain(text).strip().partition("e")
    return 10.0 ** (int(power or 0) - len(digits.partition(".")[2]))


def is_shown(value, text, aligned=False):
    """Whether this text is the value, to the digits shown. A lone digit must be nearly exact,
    unless it is `aligned` with larger numbers in a column.
    """
    shown = float(plain(text).replace(",", ""))
    coarse = not aligned and "." not in text and abs(shown) < 10
    return abs(value - shown) <= (0.02 * abs(shown) + 1e-9 if coarse else 0.5000001 * last_place(text))


def check_signs(text):
    """Each "=" before a number holds on a calculator, and each "≈" is near but does not. Returns how many."""
    checked = 0
    for line in text.split("\n\n"):
        pieces = re.split("([=≈])", plain(line))
        for (left, right), sign in zip(pairwise(pieces[::2]), pieces[1::2], strict=True):
            if not re.fullmatch(rf"\s*-?{_NUMBER}\s*", right):
                continue
            try:
                value = worked_out(left)
            except Unreadable:
                continue
            error, half = abs(value - float(right)), last_place(right) / 2
            assert error <= half * 1.000001 if sign == "=" else error >= half * 0.999999, text
            checked += 1
    return checked


def check_step(tex, letters, tolerance=0.02):
    """Every side of every equation has one value, when the letters stand for these independent values."""
    check_signs(tex)
    for line in tex.split("\n\n"):
        sides = [side for side in re.split(r"[=≈]|\\leftarrow", plain(line)) if side.strip()]
        values = [worked_out(side, letters) for side in sides]
        assert values[1:] == pytest.approx([values[0]] * len(values[1:]), rel=tolerance, abs=1e-3), tex
        if re.fullmatch(rf"\s*-?{_NUMBER}\s*", sides[-1]) and "." not in sides[0]:
            assert is_shown(values[0], sides[-1].strip()), tex
