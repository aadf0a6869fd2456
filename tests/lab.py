"""Drives the real window as a user would. Tests get one from the `lab` fixture."""

import tempfile
from pathlib import Path

from PySide6.QtCore import QEvent, QPointF, QSettings, QStandardPaths, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit, QTableView, QWidget
from shiboken6 import isValid

import engine
from engine.document.document import Document, ViewState
from engine.document.examples import as_measured, open_example
from gui.startup.app import application, settle
from gui.theme import Theme, apply_theme, theme
from gui.widgets.controls import Control
from gui.widgets.formula import FormulaLabel
from gui.widgets.plot.labels import Labels
from gui.widgets.plot.plot import Plot
from gui.window.main_window import MainWindow


class Lab:
    def __init__(self, size=(1024, 768), dark=False, presenter=False):
        self._settings = tempfile.TemporaryDirectory()
        QStandardPaths.setTestModeEnabled(True)
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, self._settings.name)
        application()
        if theme() != Theme(dark, presenter):
            apply_theme(Theme(dark, presenter))
        Plot.axes_frozen = False
        self.window = MainWindow(open_example("h-and-t"))
        self.workspace = self.window.workspace
        self.window.resize(*size)
        self.window.show()
        self.window.activateWindow()
        self.settle()

    def close(self):
        if not isValid(self.window):
            return
        self.window.files.may_close = lambda: True
        self.window.close()
        self.workspace.worker.join()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self._settings.cleanup()

    def settle(self):
        settle(self.workspace)

    @property
    def document(self):
        return self.workspace.document

    @property
    def view(self):
        return self.window.view

    @staticmethod
    def document_of(source, **model):
        if isinstance(source, str):
            source = open_example(source)
        elif not isinstance(source, Document):
            table = (
                engine.read_table(source) if isinstance(source, Path) else engine.Table.from_columns(source)
            )
            document = Document.of(table, model.get("target"), model.get("features", ()))
            source = as_measured(document) if isinstance(source, Path) else document
        return source.with_model(**model)

    def open(self, source, **model):
        """Open an example by name, a file by Path, columns by dict, or a Document, and change its model."""
        asks, self.workspace.may_replace = self.workspace.may_replace, lambda: True
        self.workspace.open("Open", self.document_of(source, **model))
        self.workspace.may_replace = asks
        self.settle()

    def go(self, tab, view="", step=None):
        self.window.show_state(ViewState(tab, view, step, tuple(self.workspace.selection.tolist())))
        self.settle()
        assert view in ("", self.view.id), f"{tab} has no view {view}"
        return self.view

    def control(self, name):
        """The present view's control of this name. Call `choose` or `type_in` on it, then `settle`."""
        (control,) = [each for each in self.view.findChildren(Control) if each.name == name]
        return control

    def choose(self, name, value):
        self.control(name).choose(value)
        self.settle()

    def press(self, name):
        buttons = self.window.findChildren(QAbstractButton)
        (button,) = [each for each in buttons if each.isVisible() and each.accessibleName() == name]
        assert button.isEnabled()
        button.click()
        self.settle()

    def undo(self):
        self.window.menus.undo.trigger()
        self.settle()

    def mouse(self, plot, action, x, y):
        """Send "press", "move" or "release" at a point in the plot's data units."""
        kinds = {"press": "MouseButtonPress", "move": "MouseMove", "release": "MouseButtonRelease"}
        left, none = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
        point = plot.pixel_of(x, y)
        event = QMouseEvent(
            getattr(QEvent.Type, kinds[action]),
            point,
            QPointF(plot.viewport().mapToGlobal(point)),
            none if action == "move" else left,
            none if action == "release" else left,
            Qt.KeyboardModifier.NoModifier,
        )
        QApplication.sendEvent(plot.viewport(), event)

    def drag(self, plot, start, *through):
        self.mouse(plot, "press", *start)
        for point in through:
            self.mouse(plot, "move", *point)
            self.settle()
        self.mouse(plot, "release", *(start, *through)[-1])
        self.settle()

    def click(self, plot, x, y):
        self.drag(plot, (x, y))

    @staticmethod
    def cells(grid, most=60):
        """The text of a QTableView's first rows."""
        model = grid.model()
        columns = range(min(model.columnCount(), most))
        return [[model.index(r, c).data() or "" for c in columns] for r in range(min(model.rowCount(), most))]

    def text(self, within=None):
        """All the words and numbers on show. Formulas are given as TeX, with plain minus signs made true."""
        lines = []
        for widget in (within or self.window).findChildren(QWidget):
            if not widget.isVisible():
                continue
            if isinstance(widget, QLabel | QLineEdit | QAbstractButton):
                lines.append(widget.text())
            elif isinstance(widget, FormulaLabel):
                lines.append(widget.tex.replace("{-}", "−").replace("\n", " "))
            elif isinstance(widget, QTableView) and widget.model():
                lines += ["\t".join(map(str, row)) for row in self.cells(widget)]
            elif isinstance(widget, Plot):
                labels = [layer for layer in widget.layers if isinstance(layer, Labels) and layer.visible]
                lines += [widget.heading_text, widget.x_axis.title, widget.y_axis.title]
                lines += [tag.text for layer in labels for tag in layer.tags]
        return "\n".join(filter(None, lines))

    def screenshot(self, path):
        self.settle()
        self.window.grab().save(str(path))
