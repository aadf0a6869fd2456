"""Finding a view, a scene, an example, an exercise or a glossary word from a few typed words."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from engine.document.examples import examples
from engine.project.handout import handout_index
from engine.project.lessons import lesson_titles, scene_titles
from engine.tabs.practice.handouts import exercise_titles
from engine.working.glossary import GlossaryEntry, glossary

# In the order in which equally good matches are listed.
PlaceKind = Literal["view", "handout", "exercise", "glossary", "example", "lesson", "scene", "command"]

_SPELLED = {
    "α": " alpha ",
    "η": " eta ",
    "λ": " lambda ",
    "²": " squared ",
    "3-d": "3d",
    "isation": "ization",
    "skedast": "scedast",
    "spreadsheet": "workbook",
    "excel": "workbook",
}
_FILLERS = frozenset(
    ["the", "a", "an", "of", "and", "by", "in", "on", "to", "is", "what", "how", "with", "for", "do", "i"]
)


@dataclass(frozen=True)
class Place:
    """Somewhere that the search can go. `name` and `index` say which one of its kind."""

    kind: PlaceKind
    title: str
    name: str
    detail: str = ""
    words: str = ""
    index: int = 0


def glossary_place(entry: GlossaryEntry) -> Place:
    return Place("glossary", entry.title, entry.title, f"{entry.meaning}.")


def places(views: Mapping[str, tuple[str, str]]) -> list[Place]:
    """`views` gives each "tab/view" its tab's title and its own."""
    index, lessons = handout_index(), lesson_titles()
    return [
        *(
            Place("view", f"{tab} › {title}", name, "Shows your own data.", index.views.get(name, ""))
            for name, (tab, title) in views.items()
        ),
        *(
            Place("handout", item.title, name, "Your own work waits, untouched.", item.words)
            for name, item in index.items.items()
        ),
        *(
            Place("exercise", title, name, "Work it out, and have each line marked.", "practice practise")
            for name, title in exercise_titles().items()
        ),
        *map(glossary_place, glossary()),
        *(
            Place("example", example.title, name, "Opens it as your data.", "example data")
            for name, example in examples().items()
        ),
        *(Place("lesson", title, name, "Starts the lesson.", "course") for name, title in lessons.items()),
        *(
            Place("scene", title, name, f"In the lesson “{lesson}”.", lesson, place)
            for name, lesson in lessons.items()
            for place, title in enumerate(scene_titles(name))
        ),
    ]


def _words(text: str) -> list[str]:
    text = re.sub(r"\br\^?2\b|\brsquared\b", "r²", text.casefold())
    for sign, spelled in _SPELLED.items():
        text = text.replace(sign, spelled)
    words = re.findall(r"[^\W_]+(?:\.\d+)?", unicodedata.normalize("NFKC", text))
    return [word.removesuffix("s") if len(word) > 3 else word for word in words]


def _has(words: Iterable[str], typed: str) -> bool:
    """A word may be half typed, but one letter or a number is whole."""
    whole = len(typed) == 1 or typed[0].isdigit()
    return any(word == typed if whole else word.startswith(typed) for word in words)


def search(query: str, among: Iterable[Place]) -> list[Place]:
    """The places that have the most of the words, views and the handout's screens first."""
    typed = [word for word in _words(query) if word not in _FILLERS] or _words(query)
    listed = [(place, _words(place.title), _words(f"{place.words} {place.kind}")) for place in among]
    known = {word for _, title, others in listed for word in (*title, *others)}
    typed = [
        word if _has(known, word) else next(iter(get_close_matches(word, known, 1, 0.8)), word)
        for word in typed
    ]
    scored, practising = [], any(word.startswith(("exerc", "practi", "variant")) for word in typed)
    for place, title, others in listed:
        titled = sum(_has(title, word) for word in typed)
        matched = sum(_has((*title, *others), word) for word in typed)
        exact = _words(place.title.split("›")[-1]) == _words(query)
        first_choice = place.kind in ("view", "handout") or (place.kind == "exercise" and practising)
        whole = sum(word in (*title, *others) for word in typed)
        scored.append((matched, (not first_choice, not exact, -titled, -whole), place))
    most = max((matched for matched, _, _ in scored), default=0)
    best = [
        (rank, place) for matched, rank, place in scored if matched == most and 2 * most >= len(typed) > 0
    ]
    return [place for _, place in sorted(best, key=lambda pair: pair[0])]
