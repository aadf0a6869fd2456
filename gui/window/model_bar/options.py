"""The model's less usual choices."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from engine.arguments import LAST_SEED
from engine.data.splits import Split
from engine.document.document import Document
from engine.document.editing import with_baseline
from engine.fitting.terms import MAX_LEVELS
from gui.state.workspace import Workspace
from gui.widgets.controls import Choice, NumberField, Toggle
from gui.widgets.flow import discard
from gui.widgets.popup import Popup


def _resplit(document: Document, test_size: float | None = None, seed: int | None = None) -> Document:
    old = document.split or Split()
    return replace(document, split=Split(test_size or old.test_size, old.seed if seed is None else seed))


def _reweighted(document: Document, weights: str | bool) -> Document:
    """A column's name, or whether to estimate them."""
    column = weights if isinstance(weights, str) else None
    return document.with_model(row_weights=column, estimated_weights=weights is True)


class ModelOptions(Popup):
    def __init__(self, anchor: QWidget, workspace: Workspace) -> None:
        super().__init__(anchor)
        self._workspace = workspace
        self.intercept = Toggle("Fit an intercept")
        self.intercept.edits(workspace, lambda document, on: document.with_model(intercept=on))
        self.split = Toggle("Keep some rows for testing")
        self.split.edits(workspace, lambda document, on: replace(document, split=Split() if on else None))
        self.test_size = NumberField("Test share", 0.01, 0.99)
        self.test_size.edits(workspace, lambda document, size: _resplit(document, test_size=size))
        self.seed = NumberField("Seed of the split", 0, LAST_SEED, whole=True)
        self.seed.edits(workspace, lambda document, seed: _resplit(document, seed=seed))
        self.test_scores = Toggle("Show the test scores")
        self.test_scores.edits(workspace, Document.with_test_scores)
        self.row_weights = Choice("Row weights")
        self.row_weights.edits(workspace, _reweighted)
        self.baselines: list[Choice] = []
        for control in (
            self.intercept,
            self.split,
            self.test_size,
            self.seed,
            self.test_scores,
            self.row_weights,
        ):
            self.column.addWidget(control)
        workspace.document_changed.connect(self._show_document)

    def open(self) -> None:
        discard(self.baselines)
        document = self._workspace.document
        columns = [document.table.column(name) for name in document.model.features]
        texts = [column for column in columns if 1 < len(column.levels) <= MAX_LEVELS]
        self.baselines = [self._baseline(column.name, sorted(column.levels)) for column in texts[:10]]
        names = [name for name in document.table.numeric_names if name != document.model.target]
        ways: dict[str | bool, str] = {False: "all equal", True: "estimated from the residuals"}
        self.row_weights.set_options(ways | {name: f"column {name}" for name in names})
        self._show_document()
        super().open()

    def _baseline(self, name: str, levels: list[str]) -> Choice:
        choice = Choice(f"Baseline of {name}", {level: level for level in levels})
        choice.show_value(dict(self._workspace.document.model.baselines).get(name, levels[0]))
        choice.edits(self._workspace, lambda document, level: with_baseline(document, name, level))
        self.column.addWidget(choice)
        return choice

    def _show_document(self) -> None:
        document = self._workspace.document
        split = document.split or Split()
        self.intercept.show_value(document.model.intercept)
        self.split.show_value(document.split is not None)
        self.test_size.show_value(split.test_size)
        self.seed.show_value(split.seed)
        self.test_size.setEnabled(document.split is not None)
        self.seed.setEnabled(document.split is not None)
        self.test_scores.show_value(document.shows_test_scores)
        self.test_scores.setEnabled(document.split is not None)
        self.row_weights.show_value(document.model.row_weights or document.model.estimated_weights)
