"""The glossary's entries, read from the manual's page, and where their terms stand in a text."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

import resources

_ENDING = re.compile("(?<=[a-z]{4})(ting(?<=tting)|ing|ence|ed)$")


@dataclass(frozen=True)
class GlossaryEntry:
    """One line of the glossary. Its `title` lists the term's names, as in "η (eta), learning rate"."""

    title: str
    meaning: str

    @property
    def names(self) -> list[str]:
        return [name for part in re.split(r"[,()]| or ", self.title) if (name := part.strip())]


@dataclass(frozen=True)
class Mention:
    """A term's place in a text."""

    start: int
    end: int
    entry: GlossaryEntry


@cache
def glossary() -> tuple[GlossaryEntry, ...]:
    page = (resources.FOLDER / "docs" / "glossary.md").read_text(encoding="utf-8")
    lines = re.findall(r"^\| (.+?) \| (.+) \|$", page, re.MULTILINE)[1:]
    return tuple(GlossaryEntry(*(cell.replace("\\", "") for cell in line)) for line in lines)


@dataclass(frozen=True)
class _Name:
    """One name of a term: what matches it, and the letters, in any case, that every match holds."""

    pattern: str
    letters: str
    entry: GlossaryEntry

    @staticmethod
    def of(name: str, entry: GlossaryEntry) -> "_Name":
        """A word matches in any case and with its usual endings. A symbol or acronym matches only itself."""
        if not name[1:].islower():
            return _Name(re.escape(name), name.casefold(), entry)
        stem = _ENDING.sub("", name)
        return _Name(f"(?i:{re.escape(stem)}(?:e?s|e?d|e|t?ing|ted|ence)?)", stem.casefold(), entry)


@cache
def _names() -> list[_Name]:
    # A lone x, y, b, t or w is too often a column's name. Longer names go first: "adjusted R²" before "R²".
    named = [
        (name, entry)
        for entry in glossary()
        for name in entry.names
        if not (len(name) == 1 and name in "xybtw")
    ]
    return [_Name.of(*pair) for pair in sorted(named, key=lambda pair: -len(pair[0]))]


@lru_cache(maxsize=64)
def mentions(text: str) -> tuple[Mention, ...]:
    """The first mention of each term. A name in quotation marks is the user's, and not a term."""
    text = text.replace("\N{NO-BREAK SPACE}", " ")
    # Compiling a pattern of every name would hold up the first paint.
    folded = text.casefold()
    names = [name for name in _names() if name.letters in folded]
    choices = "|".join(f"({name.pattern})" for name in names)
    found: dict[GlossaryEntry, Mention] = {}
    for match in re.finditer(rf"“[^”]*”|(?<!\w)(?:{choices})(?!\w)", text):
        if match.lastindex:
            entry = names[match.lastindex - 1].entry
            found.setdefault(entry, Mention(*match.span(), entry))
    return tuple(found.values())
