"""The model's target, features, degree and interactions, and the equation that results."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from engine.document.editing import all_numbers
from engine.document.summary import Summary, departures, summarize
from engine.fitting.model import MAX_DEGREE
from gui.state.worker import Channel
from gui.state.workspace import Workspace
from gui.theme import theme
from gui.widgets.controls import Choice, NumberField
from gui.widgets.flow import Flow
from gui.widgets.text import RIGHT, Button, Label, restyle
from gui.window.model_bar.features import Features
from gui.window.model_bar.interactions import Interactions
from gui.window.model_bar.options import ModelOptions

# In letters' heights. They are set amounts, so that the bar keeps its shape as the digits change.
_EQUATION_ROOM, _NUMBER_ROOM = 20, 7


class _Fitted(Label):
    """A label that fits its room.

    Shows the longest of several wordings that fits, so that a number is never cut off.
    """

    def __init__(self, large: bool = False) -> None:
        super().__init__(large=large)
        self._wordings: tuple[str, ...] = ("",)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_wordings(self, *wordings: str) -> None:
        self._wordings = wordings
        self.ensurePolished()
        fitting = (text for text in wordings if self.fontMetrics().horizontalAdvance(text) <= self.width())
        self.setText(next(fitting, wordings[-1]))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_wordings(*self._wordings)


class ModelBar(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._channel = Channel(workspace.worker, self)
        self._summary, self._withheld = Summary(("",), "", "", ""), False
        self._instead = ""
        self._shown: tuple[object, ...] = ()
        self.target = Choice("target")
        self.target.label.setText("Predict")
        self.target.edits(workspace, lambda document, name: document.with_target(name))
        self.features = Features()
        self.features.edits(workspace, lambda document, names: document.with_model(features=names))
        self.degree = NumberField("degree", 1, MAX_DEGREE, whole=True, digits=2)
        self.degree.edits(workspace, lambda document, degree: document.with_model(degree=degree))
        self.interactions = Interactions()
        self.interactions.edits(workspace, lambda document, pairs: document.with_model(interactions=pairs))
        options_button = Button("Options ▾", name="Model options", quiet=True)
        self.options = ModelOptions(options_button, workspace)
        options_button.action = self.options.open
        self.chips: dict[str, Button] = {}
        self.controls = QWidget()
        self._flow = Flow(self.controls, gap=10)
        for widget in (self.target, self.features, self.degree, self.interactions, options_button):
            self._flow.addWidget(widget)
        self.equation = _Fitted(large=not theme().presenter)
        self.score, self.rows = Label(), Label(tone="muted")
        self.rows.setAlignment(RIGHT)
        self.warning = Label(tone="warning", wrap=True)
        results = QHBoxLayout()
        results.setSpacing(14)
        results.addWidget(self.equation, 1)
        results.addWidget(self.score)
        results.addWidget(self.rows)
        self._halves = QBoxLayout(QBoxLayout.Direction.LeftToRight)
        self._halves.setSpacing(2)
        self._halves.addWidget(self.controls)
        self._halves.addLayout(results, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(12, 4, 12, 4)
        column.setSpacing(2)
        column.addLayout(self._halves)
        column.addWidget(self.warning)
        self.warning.hide()
        self.rows.setVisible(not theme().presenter)
        workspace.document_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        document = self._workspace.document
        table, model = document.table, document.model
        if (shown := (table, model, document.split, document.shows_test_scores)) == self._shown:
            return
        self._shown = shown
        self.target.set_names(table.numeric_names)
        self.target.show_value(model.target)
        others = [name for name in table.names if name != model.target]
        self.features.set_columns(others, partial(all_numbers, table, model))
        self.features.show_value(model.features)
        self.degree.show_value(model.degree)
        self.interactions.set_features(model.features)
        self.interactions.show_value(model.interactions)
        self.interactions.setVisible(
            bool(model.interactions) or len(table.sources(set(model.features) & set(table.names))) > 1
        )
        self._show_chips()
        self._channel.run(partial(summarize, document, self._workspace.notation), self._show, self._explain)
        if self._channel.busy:
            self._show(replace(self._summary, equations=("Fitting…",), score=""))

    def withhold(self, withheld: bool, instead: str = "") -> None:
        """Keep the equation back while it may be the answer to an open question."""
        if (withheld, instead) != (self._withheld, self._instead):
            self._withheld, self._instead = withheld, instead
            self._show(self._summary)

    def _show_chips(self) -> None:
        found = departures(self._workspace.document)
        for kind, (text, _) in found.items():
            if kind not in self.chips:
                self.chips[kind] = Button("", partial(self._remove, kind))
                self._flow.addWidget(self.chips[kind])
            self.chips[kind].setText(f"{text}  ✕")
            self.chips[kind].setAccessibleName(f"Remove {text}")
        for kind, chip in self.chips.items():
            chip.setVisible(kind in found)

    def _remove(self, kind: str) -> None:
        text, document = departures(self._workspace.document)[kind]
        self._workspace.edit(f"Remove {text}", document)

    def _show(self, summary: Summary) -> None:
        self._summary = summary
        restyle(self.equation, "tone", "muted" if self._withheld else "ink")
        if self._withheld:
            self.equation.show_wordings(self._instead, "")
        else:
            self.equation.show_wordings(*summary.equations, "The equation is too long for this line")
        self.score.setText("" if self._withheld else summary.score)
        self.warning.say_or_hide(summary.warning)
        self._arrange()

    def _arrange(self) -> None:
        """One line where the equation has room beside the controls, and otherwise two."""
        em, rows = theme().text_size, self._summary.rows
        score = 6 if self._workspace.document.split is None else 17
        results = (_EQUATION_ROOM + score + 3) * em + self.rows.fontMetrics().horizontalAdvance(rows)
        model = self._workspace.document.model
        names = [model.target, *list(model.features[:6]) * model.degree]
        whole = self.equation.fontMetrics().horizontalAdvance("".join(names)) + _NUMBER_ROOM * em * len(names)
        beside = (
            self.controls.sizeHint().width() + results + max(whole - _EQUATION_ROOM * em, 0) < self.width()
        )
        self.rows.setText(rows if results < self.width() else rows.replace(": ", ":\n"))
        way = QBoxLayout.Direction.LeftToRight if beside else QBoxLayout.Direction.TopToBottom
        if way != self._halves.direction():
            self._halves.setDirection(way)

    def event(self, event: QEvent) -> bool:
        """The controls settle on their widths only after the summary has been shown."""
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._arrange()
        return super().event(event)

    def _explain(self, message: str) -> None:
        self._show(Summary(("No model yet",), "", "", message))
