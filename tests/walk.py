"""A seeded random walk through the real window: `python -m tests.walk SEED STEPS [work]`.

With `work` it checks only that no work is lost, which is several times quicker, and risks work more often.
"""

import os
import random
import re
import sys
import warnings
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QLineEdit, QMenu, QPushButton, QTableView, QWidget

import engine
from engine.data.generators import PATTERN_TITLES, generate
from engine.data.recipe import Recipe
from engine.document.document import Document
from engine.document.examples import examples
from engine.project.lessons import lesson_titles, scene_titles
from engine.working.notation import NOTATION_TITLES
from gui.theme import theme
from gui.widgets.controls import Choice, NumberField, Segmented, Toggle
from gui.widgets.plot.plot import Plot
from gui.widgets.plot.points import Handle, Rows
from gui.widgets.slider import Slider
from gui.widgets.typeset import load_typesetter
from tests.awkward import AWKWARD, NOT_A_NUMBER
from tests.lab import Lab
from tests.work_moves import WorkMoves

TYPED = ["0", "1", "-1", "2", "7", "0,5", "1e-9", "1e9", "1e99", "-1e99", "12.25", "", "3O", "=1+1", "<b>"]
PASTED = ["1\t2\n3\t5\n4\t−2.6", "a\tb\n1\t2", "7", "red\nblue\nred", "1;2,5\n2;3,5", "\n", "2024-03-01\t4"]
# These would wait in a file chooser.
ASKS_FOR_A_FILE = re.compile("…|PDF")


class Walk(WorkMoves):
    def __init__(self, lab, seed, only_work=False):
        self.random, self.log, self.only_work = random.Random(seed), [], only_work
        self.begin(lab)
        self.moves = {
            self.open_data: 3,
            self.change_model: 4,
            self.go: 7,
            self.use_control: 9,
            self.press_button: 4,
            self.use_plot: 4,
            self.use_grid: 4,
            self.step: 3,
            self.undo: 2,
            self.exclude: 1,
            self.lesson: 1,
            self.restyle: 0.3,
        }
        work = {self.save: 1, self.open_project: 1, self.change_the_file: 0.3, self.make_scene: 1.5}
        work |= {self.answer: 1.5, self.recover: 0.5, self.use_message: 0.5, self.quit: 0.2, self.crash: 0.2}
        self.moves |= work | {self.redo: 1}
        if only_work:
            for move in (*work, self.undo, self.redo, self.lesson, self.exclude):
                self.moves[move] *= 3
            self.moves[self.restyle] = 0.03
        self.edits = {self.use_control, self.press_button, self.use_plot, self.use_grid, self.exclude}
        self.edits |= {self.make_scene, self.answer, self.use_message, self.change_model}

    def run(self, steps):
        """The walk may quit and start again, so it closes the window that it ends in."""
        try:
            for index in range(steps):
                self.take_move(index)
        finally:
            self.end()

    def take_move(self, index):
        (move,) = self.random.choices(list(self.moves), list(self.moves.values()))
        self.log.append(f"{index} {self.window.tab.id}/{self.lab.view.id} {move.__name__}")
        self.ledger.before(self.workspace)
        move()
        if self.random.random() < 0.15:
            self.go()  # before the last move's work has come back
        self.lab.settle()
        for widget in QApplication.topLevelWidgets():
            if isinstance(widget, QDialog | QMenu) and widget.isVisible():
                widget.close()
        self.ledger.after(self.workspace, self.own_copy, move in self.edits, move == self.redo)
        if not self.only_work:
            self.check(thoroughly=index % 5 == 4)

    def pick(self, options):
        options = list(options)
        choice = self.random.choice(options) if options else None
        self.log[-1] += f" {choice.accessibleName() if isinstance(choice, QWidget) else choice!r:.60}"
        return choice

    def on_show(self, *kinds):
        holders = (self.lab.view, self.window.generator_bar)
        widgets = [widget for holder in holders for widget in holder.findChildren(QWidget)]
        return [each for each in widgets if isinstance(each, kinds) and each.isVisible() and each.isEnabled()]

    # The moves

    def open_data(self):
        kind = self.random.random()
        if kind < 0.45:
            source = AWKWARD[self.pick(AWKWARD)]()
        elif kind < 0.8:
            source = self.pick(examples())
        else:
            source = Document.of(generate(Recipe(self.pick(PATTERN_TITLES), self.pick([3, 40, 3000]))))
        self.workspace.open("Open", Lab.document_of(source))

    def change_model(self):
        bar, document = self.window.model_bar, self.lab.document
        others = [name for name in document.table.names if name != document.model.target]
        match self.pick(["target", "features", "features", "degree", "intercept", "split", "penalty"]):
            case "target" if bar.target.options:
                bar.target.choose(self.pick(bar.target.options))
            case "features":
                bar.features.choose(
                    tuple(self.random.sample(others, min(len(others), self.pick([1, 1, 2, 5]))))
                )
            case "degree":
                bar.degree.choose(self.pick([1, 1, 2, 3, 9, 20]))
            case "intercept":
                bar.options.intercept.choose(not document.model.intercept)
            case "split":
                bar.options.split.choose(document.split is None)
            case "penalty":
                changes = {
                    "penalty": self.pick([None, "ridge", "lasso"]),
                    "alpha": self.pick([0, 1e-8, 1, 1e9]),
                }
                self.workspace.edit("Change the penalty", document.with_model(**changes))

    def go(self):
        tab = self.window.tabs[self.pick(self.window.tabs)]
        self.workspace.go_to(tab.id, self.pick(tab.view_types))
        self.lab.view.controls.more_button.setChecked(self.random.random() < 0.5)

    def use_control(self):
        match self.pick(self.on_show(Choice, NumberField, Segmented, Toggle, QLineEdit)):
            case Slider() as slider if self.random.random() < 0.7:
                slider.track.setValue(self.pick(range(slider.track.maximum() + 1)))
            case NumberField() as field:
                field.type_in(self.pick(TYPED))
            case Choice() | Segmented() as choice if choice.options:
                choice.choose(self.pick(choice.options))
            case Toggle() as toggle:
                toggle.box.click()
            case QLineEdit() as field if not field.isReadOnly():
                field.selectAll()
                QTest.keyClicks(field, self.pick(TYPED))
                QTest.keyClick(field, Qt.Key.Key_Return)

    def press_button(self):
        buttons = [each for each in self.on_show(QPushButton) if not each.menu()]
        if button := self.pick(each for each in buttons if not ASKS_FOR_A_FILE.search(each.text())):
            button.click()
            QTest.qWait(self.pick([0, 0, 80]))  # lets playback run

    def use_plot(self):
        if plot := self.pick(self.on_show(Plot)):
            frame, uniform = plot.view_frame, self.random.uniform
            spots = [(uniform(frame.left, frame.right), uniform(frame.bottom, frame.top)) for _ in range(3)]
            starts = spots[:1]
            for layer in plot.layers:
                if isinstance(layer, Rows | Handle) and np.size(layer.x):
                    index = self.random.randrange(np.size(layer.x))
                    starts.append((float(np.ravel(layer.x)[index]), float(np.ravel(layer.y)[index])))
            start = self.pick(spot for spot in starts if np.isfinite(spot).all())
            self.lab.drag(plot, start, *spots[1 : self.pick([1, 3])])

    def use_grid(self):
        grid = self.pick(self.on_show(QTableView))
        if grid and grid.model().rowCount() and grid.model().columnCount():
            cells = grid.model()
            grid.setFocus()
            grid.setCurrentIndex(
                cells.index(self.pick(range(cells.rowCount())), self.pick(range(cells.columnCount())))
            )
            QApplication.clipboard().setText(self.pick(PASTED))
            match self.pick(["type", "paste", "delete", "copy"]):
                case "type":
                    cells.setData(grid.currentIndex(), self.pick(TYPED))
                case "paste":
                    QTest.keyClick(grid, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
                case "delete":
                    QTest.keyClick(grid, Qt.Key.Key_Delete)
                case "copy":
                    QTest.keyClick(grid, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)

    def step(self):
        for _ in range(self.pick([1, 3])):
            self.window.presenter.advance(self.pick([1, 1, -1]))

    def undo(self):
        for _ in range(self.pick([1, 1, 3])):
            self.window.menus.undo.trigger()

    def redo(self):
        self.window.menus.redo.trigger()

    def exclude(self):
        document = self.lab.document
        rows = [row for row in document.table.row_numbers.tolist() if self.random.random() < 0.4]
        self.workspace.select(rows)
        self.workspace.edit("Exclude", document.with_table(document.table.with_excluded(rows[::2])))

    def lesson(self):
        if self.window.lessons.lesson:
            self.window.lessons.leave()
        else:
            name = self.pick(lesson_titles())
            self.window.lessons.start(name, self.pick(range(len(scene_titles(name)))))

    def restyle(self):
        match self.pick(["dark", "presenter", "notation"]):
            case "dark":
                self.window.set_dark(not theme().dark)
            case "presenter":
                self.window.presenter.set_presenting(not theme().presenter)
            case "notation":
                self.window.set_notation(self.pick(NOTATION_TITLES))

    # The checks

    def check(self, thoroughly):
        self.window.grab()
        assert not NOT_A_NUMBER.search(text := self.lab.text()), text
        self.check_fit()
        if thoroughly:
            self.check_view_is_fresh()

    def check_fit(self):
        """Plain least squares of degree 1, against numpy on the raw cells."""
        document = self.lab.document
        try:
            fit = document.plain_fit()
        except engine.DataError:
            return
        model, table = fit.model, document.table
        if model.degree == 1 and not model.row_weights and set(model.features) <= set(table.numeric_names):
            x, y = (
                np.array([table.column(name).values for name in model.features]).T,
                table.column(model.target).values,
            )
            x, y = x[fit.problem.rows], y[fit.problem.rows]
            size = np.abs(y).max()
            if model.intercept:
                x, y = x - x[0], y - y[0]
                x, y = x - x.mean(axis=0), y - y.mean()
            x = x / np.maximum(np.abs(x).max(axis=0), 1e-300)
            if not fit.redundancy and np.linalg.cond(x) < 1e6:
                np.testing.assert_allclose(fit.residuals, y - x @ np.linalg.lstsq(x, y)[0], atol=1e-6 * size)

    def check_view_is_fresh(self):
        """A view built from nothing, on a copy of the table that no cache has seen, shows the same."""
        lab, view = self.lab, self.lab.view
        self.window.show_state(self.window.state())  # pauses any playback, and puts a lesson's card away
        lab.settle()
        fresh_lab = Lab((self.window.width(), self.window.height()), theme().dark, theme().presenter)
        try:
            fresh_lab.window.show_lessons(self.window.lesson_panel.isVisible())
            fresh_lab.window.set_notation(self.workspace.notation)
            fresh_lab.open(
                replace(lab.document, table=lab.document.table.take(np.arange(len(lab.document.table))))
            )
            fresh_lab.window.show_state(self.window.state())
            fresh_lab.settle()
            score = "" if self.window.lessons.asking else fresh_lab.window.model_bar.score.text()
            assert self.window.model_bar.score.text() == score
            self.window.lessons.mask.lift()  # a scene hides parts of its view on purpose
            assert not (missing := _numbers(fresh_lab) - _numbers(lab)), (missing, lab.text(view))
        finally:
            fresh_lab.close()
            self.window.activateWindow()


def _numbers(lab):
    """The decimals in a view's body. Its controls may hold half-typed text, and are left out."""
    return set(re.findall(r"\d+\.\d+", lab.text(lab.view.body.parentWidget())))


def main(seed, steps, only_work):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    load_typesetter()  # whose import has a deprecation warning of its own
    warnings.simplefilter("error")
    walk = Walk(Lab(), seed, only_work)

    def stop(*cause):
        print("\n".join(walk.log[-12:]), walk.lab.document.model, sep="\n")
        sys.__excepthook__(*cause)
        sys.stdout.flush()
        os._exit(1)

    def heard(_kind, _context, message):
        if "This plugin does not support" not in message:
            stop(RuntimeError, RuntimeError(f"Qt: {message}"), None)

    sys.excepthook = stop
    qInstallMessageHandler(heard)
    walk.run(steps)
    print(f"Seed {seed}: {steps} moves with no fault.")


if __name__ == "__main__":
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3:] == ["work"])
