"""A scene's words: plain text with **bold**, $maths$, slots and "- " bullets. Nothing else is markup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from engine.document.document import Document, Scene

LONGEST_TEXT = 2000  # characters. The rest is not shown
_LONGEST_FORMULA = 300
_FIGURE = re.compile(r"[0-9]+(?:\.[0-9]+)?")

# "$5 or $10" and "x**2 + y**2" are plain text.
_MARKUP = re.compile(
    r"\\(?P<escaped>[$*])"
    rf"|\$(?P<maths>[^\s$](?:[^$]{{0,{_LONGEST_FORMULA}}}[^\s$\\])?)\$(?!\d)"
    r"|(?<!\w)\*\*(?P<bold>\S(?:.*?\S)??)\*\*"
)


@dataclass(frozen=True)
class Span:
    """A run of words in one style. With `maths`, its text is TeX."""

    text: str
    bold: bool = False
    maths: bool = False


@dataclass(frozen=True)
class WordsLine:
    spans: tuple[Span, ...]
    bullet: bool = False

    @property
    def is_formula(self) -> bool:
        return not self.bullet and len(self.spans) == 1 and self.spans[0].maths

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


Words = tuple[WordsLine, ...]


def read_words(text: str, document: Document | None) -> Words:
    """Slots are filled from the document, or stand as "…" without one. Blank lines are left out."""
    return tuple(
        WordsLine(tuple(_spans(line.removeprefix("- "), document)), line.startswith("- "))
        for line in map(str.strip, text[:LONGEST_TEXT].splitlines())
        if line
    )


def _spans(text: str, document: Document | None, bold: bool = False) -> Iterator[Span]:
    """Slots are filled last, so that a column's name is never read as markup."""
    from engine.project.facts import fill_in  # it loads several tabs, which start-up can do without

    done = 0
    for found in _MARKUP.finditer(text):
        if found.start() > done:
            yield Span(fill_in(text[done : found.start()], document), bold)
        if found["bold"]:
            yield from _spans(found["bold"], document, True)
        elif found["maths"]:
            yield Span(fill_in(found["maths"], document, maths=True), bold, True)
        else:
            yield Span(found["escaped"], bold)
        done = found.end()
    if done < len(text):
        yield Span(fill_in(text[done:], document), bold)


@dataclass(frozen=True)
class SceneWords:
    """A scene's words, with the numbers of one document."""

    title: Words = ()
    note: Words = ()
    question: Words = ()
    answer: Words = ()

    @staticmethod
    def of(scene: Scene, document: Document | None) -> "SceneWords":
        texts = (scene.title, scene.note, scene.question, scene.answer)
        return SceneWords(*(read_words(text, document) for text in texts))

    @property
    def secret_figures(self) -> frozenset[str]:
        """The answer's numbers that the rest does not give. One or two digits would match by chance."""
        told = _FIGURE.findall(plain_text(self.title + self.note + self.question))
        figures = _FIGURE.findall(plain_text(self.answer))
        return frozenset(each for each in figures if len(each) > 2).difference(told)


def plain_text(words: Words) -> str:
    return "\n".join(line.text for line in words)


def gives_away(text: str, figures: frozenset[str]) -> bool:
    """Whether the text has one of these figures, to as many decimals or more."""
    return any(
        f"{float(number):.{len(figure.partition('.')[2])}f}" == figure
        for number in _FIGURE.findall(text)
        for figure in figures
        if len(number) >= len(figure)
    )
