"""The random walk's moves that make, keep and put at risk the user's work."""

import tempfile
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox, QPushButton

from engine.document.document import Scene, ViewState
from engine.document.examples import open_example
from engine.project.file import open_project, save_project
from engine.project.lessons import OWN_LESSON
from gui.theme import theme
from tests.lab import Lab
from tests.ledger import Ledger, things_in

BUTTON = QMessageBox.StandardButton


class WorkMoves:
    def begin(self, lab):
        self._temporary = tempfile.TemporaryDirectory()
        self.folder = Path(self._temporary.name)
        self.ledger, self._count = Ledger(self.folder), 0
        self._chooser = patch(
            "gui.files.saver.ask_where_to_save", lambda *_: self.folder / f"{self.number()}.reglab"
        )
        self._chooser.start()
        self._answerer = QTimer(interval=5)
        self._answerer.timeout.connect(self._answer_question)
        self._answerer.start()
        self._enter(lab)

    def end(self):
        self._answerer.stop()
        self._chooser.stop()
        self.lab.close()
        self._temporary.cleanup()

    def _enter(self, lab):
        self.lab, self.window, self.workspace = lab, lab.window, lab.workspace
        self.files = lab.window.files
        self.files.start(self.folder / "recovery")

    def _answer_question(self):
        if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
            choice = self.pick([BUTTON.Save, BUTTON.Discard, BUTTON.Discard, BUTTON.Cancel])
            if choice == BUTTON.Discard:
                self.ledger.given_up.append(box.text())
            box.button(choice).click()

    def number(self):
        self._count += 1
        return self._count

    @property
    def own_copy(self):
        return self.files.recovery._copy.path

    def save(self):
        saver = self.files.saver
        self.pick([saver.save, saver.save, saver.save_as])()
        self.lab.settle()
        if "has changed on the disk" in self.lab.text(self.window.banner):
            if (choice := self.pick(["Keep both", "Replace the other version"])) != "Keep both":
                self.ledger.let_go(self.workspace.own_work.project.path)
            self.lab.press(choice)

    def open_project(self):
        if path := self.pick([None, *sorted(self.folder.glob("*.reglab"))[-4:]]):
            self.files.open_path(path)
        else:
            self.files._new()

    def change_the_file(self):
        """Another window adds a scene to the open project's file, or somebody deletes it."""
        path = self.workspace.own_work.project.path
        if path and path.exists() and self.pick(["add", "add", "delete"]) == "add":
            theirs = open_project(path)
            scene = Scene(f"Theirs {self.number()}", open_example("h-and-t"), ViewState())
            save_project(path, changed := replace(theirs, scenes=(*theirs.scenes, scene)))
            self.ledger.owed |= things_in(changed) - things_in(theirs)
        elif path and path.exists():
            self.ledger.let_go(path)
            path.unlink()

    def make_scene(self):
        own = self.window.own_lesson
        index = self.pick(range(len(own.scenes)))
        match self.pick(["add", "add", "edit", "move", "remove", "play"] if own.scenes else ["add"]):
            case "add" | "edit" as verb:
                own.add() if verb == "add" else own.edit(index)
                own.dialog.fields["Note"].setText(f"Note {self.number()}")
                own.dialog.accept()
            case "move":
                own.move(index, self.pick(range(len(own.scenes))))
            case "remove":
                own.remove(index)
            case "play":
                self.window.lessons.start(OWN_LESSON, index)

    def answer(self):
        view = self.lab.go("practice", "exercises")
        if field := self.pick(each for each in view.form.findChildren(QLineEdit) if each.isVisible()):
            field.selectAll()
            QTest.keyClicks(field, str(self.number()))
            QTest.keyClick(field, Qt.Key.Key_Return)

    def recover(self):
        recovery = self.files.recovery
        if recovery.left_behind:
            recovery.offer()
            self.lab.settle()
            if (choice := self.pick(["Recover it", "Recover it", "Discard it", "Later"])) == "Discard it":
                self.ledger.let_go(recovery.left_behind[0][0].path)
            self.lab.press(choice)

    def use_message(self):
        buttons = [each for each in self.window.banner.latest.findChildren(QPushButton) if each.isVisible()]
        if button := self.pick(each for each in buttons if "…" not in each.text()):
            button.click()

    def quit(self):
        if self.window.close():
            self._start_again()

    def crash(self):
        """After the autosave's short delay. The locks go, as they do when a process is killed."""
        recovery = self.files.recovery
        recovery.autosave()
        self.lab.settle()
        for copy in (recovery._copy, *recovery._recovered, *(copy for copy, _ in recovery.left_behind)):
            copy.release()
        self.files.closed = lambda: None
        self._start_again()

    def _start_again(self):
        self.lab.close()
        self._enter(Lab(dark=theme().dark))
