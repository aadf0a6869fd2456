"""What people type as an answer: a number or a sum, perhaps with its name in front and its units behind."""

import ast
import re
import sys
import unicodedata
from dataclasses import replace
from fractions import Fraction

from engine.numbers import parse_number
from engine.tabs.practice.paper import Written, coarsest_rounding, square_root, written
from engine.working.on_paper import exact

LONGEST = 120  # characters

_SIGNS = str.maketrans("−–—×·÷[]", "---**/()")
_NUMBER = r"(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:[eE][-+]?[0-9]+)?"
_THOUSANDS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}(?:[, ][0-9]{3})+(?![0-9])")
_UNITS = re.compile(r"\s*(%|(?:°|[^\W\d²³])(?:[^\W\d]|[ /.'-])*)$")
_TIMES = {"k": 10**3, "thousand": 10**3, "million": 10**6}
_MOST_BITS = 2000
# Full-width signs, other hyphens, and the invisible marks that come with pasted text.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "‐‑。", "--.", "$£€¥₹✓\u200b\u200e\u200f\ufeff"
)
_BEFORE = re.compile(r"^(?:(?:about|approx\w*\.?|around|roughly|usd|eur|gbp) ?)+", re.IGNORECASE)
_PRECISION = r"(?:to )?[0-9] ?(?:d\.? ?p|s\.? ?f|decimals?(?: places?)?|sig\w*\.? fig\w*)\.?"
_AFTER = re.compile(
    rf"(?:,? {_PRECISION}| ?\({_PRECISION}\)"
    rf"| \({_NUMBER} ?%\)| or {_NUMBER} ?%"  # the same again, as a percentage
    r"|(?<=[a-wyz])\^2|(?<=m)2)?"  # the square of a unit
    r"[.,;?… ]*$",
    re.IGNORECASE,
)


def readings_of(text: str, is_share: bool = False) -> list[Written]:
    """Every number that an answer may stand for: 1,200 has a decimal comma, or a thousands one.

    A share, such as R², may be a percentage. Anywhere else % is the name of the units.
    """
    if len(text) > LONGEST:
        return []
    text, times = _without_remarks(text), Fraction(1)
    if units := _UNITS.search(text):
        text, word = text[: units.start()], units[1].lower().split()[0].rstrip("s.")
        if word == "x" and re.search("[0-9] ?[-+−]", text):
            return []  # a whole line, such as 47.7 + 4.1x
        times = Fraction(1, 100) if is_share and word in ("%", "percent") else Fraction(_TIMES.get(word, 1))
    raised_point = re.sub("(?<=[0-9])·(?=[0-9])", ".", text)  # 4·1 may also be a product
    joined = _THOUSANDS.sub(lambda found: re.sub("[, ]", "", found[0]), text)
    texts = dict.fromkeys([raised_point, text, joined])
    readings = [answer.times(times) for answer in map(_read, texts) if answer]
    return [answer for answer in readings if abs(answer.value) <= sys.float_info.max]


def _without_remarks(text: str) -> str:
    """Of "x̄ is about 4.1 (2 d.p.)", only 4.1."""
    text = re.split(r"[=≈~:]|\bis\b", text.translate(_PLAIN))[-1]
    text = re.sub("[¼-¾⅐-⅞]", lambda found: " " + unicodedata.normalize("NFKC", found[0]), text)
    text = _AFTER.sub("", _BEFORE.sub("", " ".join(text.replace("⁄", "/").split())))
    text = re.sub("^(?:minus|negative) ", "-", text, flags=re.IGNORECASE)
    return re.sub(r"\(([^\W\d]+(?: [^\W\d]+)*)\)$", r"\1", text)  # units in brackets


def read_answer(text: str) -> Written | None:
    return next(iter(readings_of(text)), None)


def _read(text: str) -> Written | None:
    if plain := written(re.sub("^[-−–—] ?", "-", text)):
        return plain
    try:
        value = _value_of(text)
    except (ArithmeticError, SyntaxError, ValueError):
        return None
    answer = Written(value, 0, Fraction(0), Fraction(0))
    if re.search("[.,]", text):  # its parts may have been rounded
        return replace(answer, reach=coarsest_rounding(value), loose_reach=coarsest_rounding(value))
    return answer


def _value_of(text: str) -> Fraction:
    """The text is only parsed, never run, and only once its numbers have been taken out."""
    text = text.translate(_SIGNS).lower().replace("sqrt", "√").replace("²", "^2").replace("³", "^3")
    text = re.sub(r"^(-?) ?([0-9]+) ([0-9]+/[0-9]+)$", r"\1(\2+\3)", text)  # 9 1/3
    numbers = [parse_number(each) for each in re.findall(_NUMBER, text)]
    shape = re.sub(_NUMBER, "#", text).replace(" ", "").replace("x", "*")
    if not re.fullmatch(r"[-+*/^()√#|]+", shape) or re.search(r"##|^[-+]{2}", shape):
        raise ValueError
    shape = re.sub(r"\|([^|]+)\|", r"abs(\1)", shape)
    shape = re.sub(r"(?<=[#)])(?=[(√a])|(?<=\))(?=#)", "*", shape).replace("√#", "√(#)")
    source = shape.replace("^", "**").replace("√", "root").replace("#", "{}").format(*range(len(numbers)))
    return _worked_out(ast.parse(source, mode="eval").body, numbers)


def _worked_out(node: ast.expr, numbers: list[float | None]) -> Fraction:
    match node:
        case ast.Constant(int(place)) if (number := numbers[place]) is not None:
            value = exact(number)
        case ast.UnaryOp(sign, operand):
            value = _worked_out(operand, numbers) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.Call(ast.Name("root"), [operand]):
            value = square_root(_worked_out(operand, numbers))
        case ast.Call(ast.Name("abs"), [operand]):
            value = abs(_worked_out(operand, numbers))
        case ast.BinOp(left, operation, right):
            value = _combined(_worked_out(left, numbers), operation, _worked_out(right, numbers))
        case _:
            raise ValueError
    if max(abs(value.numerator), value.denominator).bit_length() > _MOST_BITS or abs(value) > 1e300:
        raise OverflowError
    return value


def _combined(left: Fraction, operation: ast.operator, right: Fraction) -> Fraction:
    match operation:
        case ast.Add():
            return left + right
        case ast.Sub():
            return left - right
        case ast.Mult():
            return left * right
        case ast.Div():
            return left / right
        case ast.Pow() if right == Fraction(1, 2):
            return square_root(left)
        case ast.Pow() if right.denominator == 1 and abs(right) <= 20:
            return left**right.numerator
    raise ValueError
