"""The rules of `resources/docs/architecture.md` that no linter checks."""

import ast
import re
from collections import Counter
from importlib import import_module
from pathlib import Path

import pytest

from gui.tabs.tab import TAB_TITLES

ROOT = Path(__file__).parents[1]
CLASSES = [
    node
    for package in ("engine", "gui")
    for path in (ROOT / package).rglob("*.py")
    for node in ast.parse(path.read_text("utf-8")).body
    if isinstance(node, ast.ClassDef)
]


def test_no_public_class_name_stands_twice():
    counts = Counter(node.name for node in CLASSES if not node.name.startswith("_"))
    assert [name for name, count in counts.items() if count > 1] == []


def test_a_docstring_starts_with_what_the_class_is():
    openings = {node.name: ast.get_docstring(node) or "" for node in CLASSES}
    wrong = r"`|(It|Its|Get|Give|Link|Make|Pass|Set|With|Without|When|None|Only|If)\b"
    assert [name for name, opening in openings.items() if re.match(wrong, opening)] == []


@pytest.mark.parametrize("tab", TAB_TITLES)
def test_each_view_has_one_entry_function_under_its_own_name(tab):
    for view in import_module(f"gui.tabs.{tab}").VIEWS:
        name = view.id.replace("-", "_")
        assert view.__module__ == f"gui.tabs.{tab}.{name}"
        assert view.compute is getattr(import_module(f"engine.tabs.{tab}.{name}"), f"{name}_page")
