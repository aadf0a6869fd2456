"""The kept models in one table. Their test scores stay hidden until asked for."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QVBoxLayout

from engine.data.splits import Split
from engine.document.settings.regularization import KeptModel
from engine.tabs.regularization.models import ModelsPage, models_page
from gui.tabs.regularization.penalty_view import PenaltyView
from gui.theme import theme
from gui.widgets.flow import Flow
from gui.widgets.text import Button, Label
from gui.widgets.worked_table import WorkedTableView


class ModelsView(PenaltyView[ModelsPage]):
    id = "models"
    title = "Comparing models"
    compute = staticmethod(models_page)
    example = "diabetes-lab"

    def build(self) -> None:
        self._picked = 0
        self.add_penalty_controls(with_none=True)
        self.keep = self.controls.add(Button("Keep this model", self._keep, primary=True))
        self.add_validation_controls()
        self.rows = Label(tone="muted", wrap=True)
        self.table = WorkedTableView("The kept models")
        self.table.line_picked.connect(self._pick)
        self.tests = Label(wrap=True)
        self.use, self.remove = Button("Use it", self._use), Button("Remove it", self._remove)
        self.seal = Button("Show the test scores", self._turn_seal)
        buttons, column = Flow(), QVBoxLayout()
        for button in (self.seal, self.use, self.remove):
            buttons.addWidget(button)
        column.addWidget(self.rows)
        column.addWidget(self.table, 1)
        column.addWidget(self.tests)
        column.addLayout(buttons)
        column.addStretch(0)
        self.body.addLayout(column)

    def draw(self, result: ModelsPage) -> None:
        self.show_alpha_range(result.alpha_range)
        self.show_method()
        self.alpha.setEnabled(not result.alpha_range.preview)
        if result.alpha_range.preview:
            self.alpha.show_value(0.0)
        self.keep.setEnabled(result.present == len(self.settings.kept))
        self.rows.setText(result.rows)
        self.table.show_table(result.table)
        self.table.setMaximumHeight(self.table.natural_height + 2 * theme().text_size)
        self.tests.say_or_hide("\n".join(result.tests))
        self._pick(result.present)
        if self.document.split is None:
            self.seal.retitle("Keep some rows for testing")
        else:
            self.seal.retitle(f"{'Hide' if self.settings.unsealed else 'Show'} the test scores")
        self.say(result.sentence, "warning" if result.warns else "ink")

    def _pick(self, line: int) -> None:
        if result := self.result:
            self._picked = line
            self.table.mark_lines(np.array([line]))
            kept = line < len(self.settings.kept)
            self.use.retitle(f"Use model {line + 1}")
            self.remove.retitle(f"Remove model {line + 1}")
            self.use.setVisible(kept and line != result.present and result.models[line] is not None)
            self.remove.setVisible(kept and not theme().presenter)

    def _keep(self) -> None:
        kept = (*self.settings.kept, KeptModel.of(self.document.model))
        self.change("Keep this model", replace(self.settings, kept=tuple(dict.fromkeys(kept))))

    def _use(self) -> None:
        if self.result and (model := self.result.models[self._picked]):
            self.workspace.edit("Use a kept model", replace(self.document, model=model))

    def _remove(self) -> None:
        kept = tuple(each for line, each in enumerate(self.settings.kept) if line != self._picked)
        self.change("Remove a kept model", replace(self.settings, kept=kept))

    def _turn_seal(self) -> None:
        if self.document.split is None:
            sealed = self.document.with_settings(replace(self.settings, unsealed=False))
            self.workspace.edit(self.seal.text(), replace(sealed, split=Split()))
        else:
            self.change(self.seal.text(), replace(self.settings, unsealed=not self.settings.unsealed))
