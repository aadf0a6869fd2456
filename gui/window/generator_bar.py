"""The knobs of generated data, in reach from every tab."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from engine.arguments import LAST_SEED
from engine.data.recipe import MOST_FEATURES, MOST_NOISE, MOST_ROWS, Pattern, Recipe
from engine.document.document import Document
from engine.document.generating import regenerated
from engine.errors import DataError
from gui.state.edits import attempt_in_turn, edit_slowly
from gui.state.workspace import Workspace
from gui.widgets.controls import Choice, Control, NumberField
from gui.widgets.flow import Flow
from gui.widgets.slider import Slider
from gui.widgets.text import Button

# Short tracks and titles, so that the row fits a small screen.
_TRACK = 60
_PATTERNS: dict[Pattern, str] = {
    "rising": "Rising",
    "falling": "Falling",
    "none": "No relationship",
    "sine": "Sine",
    "funnel": "Funnel",
    "proportional": "Proportional",
    "curve": "Curve",
    "autocorrelated": "Autocorrelated",
    "skewed": "Skewed",
    "outlier": "Outlier",
    "correlated": "Correlated",
    "sparse": "Few matter",
    "advertising": "Advertising",
}


class GeneratorBar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.knobs: dict[str, Control] = {}  # by the field of the recipe that each sets
        self.setContentsMargins(12, 4, 12, 0)
        self.hide()
        workspace.document_changed.connect(self.refresh)

    def _build(self) -> None:
        pattern = Choice("pattern", _PATTERNS)
        pattern.label.hide()
        self.knobs = {
            "pattern": pattern,
            "size": Slider(
                "size", 3, 1000, log=True, whole=True, typed=(1, MOST_ROWS), digits=3, length=_TRACK
            ),
            "noise": Slider("noise", 0, 4, typed=(0, MOST_NOISE), digits=4, length=_TRACK),
            "strength": Slider("strength", 0, 1, digits=4, length=_TRACK),
            "seed": NumberField("seed", 0, LAST_SEED, whole=True, digits=2),
            "feature_count": NumberField("features", 1, MOST_FEATURES, whole=True, digits=2),
        }
        row = Flow(self, gap=8)
        for field, knob in self.knobs.items():
            row.addWidget(knob)
            knob.changed.connect(partial(self._turn, field))
            knob.released.connect(self.workspace.end_drag)
            if field == "seed":
                row.addWidget(Button("New sample", self._next_seed))

    def refresh(self) -> None:
        if recipe := self.workspace.document.table.recipe:
            if not self.knobs:
                self._build()
            for field, knob in self.knobs.items():
                if knob.value != getattr(recipe, field):
                    knob.show_value(getattr(recipe, field))
            self.knobs["strength"].setEnabled(recipe.pattern != "none")
            self.knobs["feature_count"].setVisible(recipe.many_features)
        self.setVisible(recipe is not None)

    def _next_seed(self) -> None:
        seed = self.knobs["seed"]
        seed.choose((seed.value + 1) % (LAST_SEED + 1))

    def _turn(self, field: str, _: object) -> None:
        """The recipe is read from every knob, since the data may still be catching up with another."""
        knob, recipe = self.knobs[field], self.workspace.document.table.recipe
        assert recipe
        try:
            recipe = replace(recipe, **{name: each.value for name, each in self.knobs.items()})
        except DataError as error:
            self.workspace.complain(str(error))
            self.refresh()
        else:
            _redraw(self.workspace, f"Change {knob.name}", recipe, knob.dragging)


def _redraw(workspace: Workspace, label: str, recipe: Recipe, dragging: bool) -> None:
    def done(result: tuple[Document, bool]) -> None:
        (document, lost_edits), before = result, workspace.document
        workspace.edit(label, document, dragging=dragging)
        if lost_edits:
            back = partial(attempt_in_turn, workspace, "Bring back edits", partial(_brought_back, before))
            text = "The data were generated afresh, without your edits to them."
            workspace.announce(text, "warning", ("Bring my edits back", back))

    edit_slowly(workspace, "Generating", partial(regenerated, recipe=recipe), done, latest_wins=True)


def _brought_back(edited: Document, now: Document) -> Document:
    """Answers and kept models that were made since then stay."""
    return replace(edited, settings=now.settings)
