"""Formulas in words, for a screen reader."""

import html
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from xml.etree.ElementTree import Element

_SIGNS = {
    "=": "equals",
    "≈": "is about",
    "≠": "is not",
    "<": "is less than",
    ">": "is more than",
    "≤": "is at most",
    "≥": "is at least",
    "←": "becomes",
    "→": "tends to",
    "+": "plus",
    "−": "minus",
    "±": "plus or minus",
    "×": "times",
    "·": "times",
    "⋅": "times",
    "/": "over",
    "÷": "divided by",
    "∑": "the sum of",
    "Σ": "the sum of",
    "∂": "partial",
    "∞": "infinity",
    "′": "prime",
    "(": "open bracket",
    ")": "close bracket",
    "[": "",
    "]": "",
    **dict.fromkeys("…⋯⋮⋱", "and so on"),
}
_ACCENTS = {"^": "hat", "¯": "bar", "―": "bar", "~": "tilde"}
_POWERS = {"2": "squared", "3": "cubed", "T": "transposed", "⊤": "transposed", "prime": "prime"}
_BAR = re.compile(r"\|([^|]+)\|")


@lru_cache(maxsize=500)
def formula_in_words(tex: str) -> str:
    """A blank line starts a new statement. TeX that cannot be read stands as it was typed."""
    from latex2mathml.converter import convert_to_element  # slow to import

    try:
        lines = [_words(convert_to_element(line)) for line in tex.split("\n\n") if line.strip()]
    except Exception:  # the converter fails in many ways on bad TeX
        return tex
    return re.sub(r"[ ,]+(?=[,;]|$)", "", " ".join("; ".join(lines).split()))


def _text(node: Element) -> str:
    return html.unescape(node.text or "")


def _is_letter(node: Element) -> bool:
    return node.tag == "mi" and node.get("mathvariant") == "normal" and _text(node).isascii()


def _in_a_row(nodes: Iterable[Element]) -> str:
    """Upright letters spell one name, such as SSE."""
    runs = groupby(nodes, _is_letter)
    words = " ".join(("" if upright else " ").join(map(_words, run)) for upright, run in runs)
    return _BAR.sub(r"the absolute value of \1,", words).strip()


def _symbol(text: str) -> str:
    if text in _SIGNS:
        return _SIGNS[text]
    plain = unicodedata.normalize("NFKC", text)  # a bold letter is a character of its own
    name = unicodedata.name(plain, "") if len(plain) == 1 else ""
    return name.split()[-1].lower().replace("lamda", "lambda") if name.startswith("GREEK") else plain


def _is_simple(words: str) -> bool:
    return " " not in words.removeprefix("minus ")


def _power(words: str) -> str:
    return _POWERS.get(words) or f"to the power {words}{'' if _is_simple(words) else ', end of power,'}"


def _words(node: Element) -> str:
    if node.tag == "mtext":
        return _text(node).replace("\N{NO-BREAK SPACE}", " ")
    if not len(node):
        return _symbol(_text(node))
    if node.tag in ("math", "mrow", "mstyle", "mtd"):
        return _in_a_row(node)
    match node.tag, [_words(child) for child in node]:
        case "mfrac", [top, bottom] if _is_simple(top) and _is_simple(bottom):
            return f"{top} over {bottom}"
        case "mfrac", [top, bottom]:
            return f"the fraction {top}, over {bottom}, end of fraction"
        case "msqrt", parts:
            inside = " ".join(parts)
            return f"the square root of {inside}{'' if _is_simple(inside) else ', end of root'}"
        case "mover", [base, _] if accent := _ACCENTS.get(_text(node[1])):
            return f"the mean of {base}," if accent == "bar" and not _is_simple(base) else f"{base} {accent}"
        case (("msub" | "munder"), ["the sum of", index]):
            return f"the sum over {index} of"
        case (("msubsup" | "munderover"), ["the sum of", first, last]):
            return f"the sum from {first} to {last} of"
        case "msub", [base, index]:
            return f"{base} sub {index}"
        case "msup", [base, power]:
            return f"{base} {_power(power)}"
        case "msubsup", [base, index, power]:
            return f"{base} sub {index} {_power(power)}"
        case "mtable", rows:
            numbered = "; ".join(f"row {number}: {row}" for number, row in enumerate(rows, 1))
            return f"the matrix with {numbered}; end of matrix"
        case "mtr", cells:
            return ", ".join(cells)
        case _, parts:
            return " ".join(parts)
