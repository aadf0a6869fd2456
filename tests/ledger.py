"""The rule that no work is lost, checked without the program's own idea of what is unsaved.

Whatever the user made is in the open work, or on the disk, or reachable by Redo, or was given up in answer to
a question that named it. An edit may replace what it edits, and what was undone goes with the next edit.
"""

from functools import lru_cache

from engine.project.file import open_project

# What a question must say, to have named each kind.
WORDS = {
    "table": "the table",
    "scene": "scene",
    "answer": "answer",
    "kept": "kept model",
    "comments": "comments",
}


@lru_cache(maxsize=512)
def _table(table):
    cells = tuple((column.name, column.values.tobytes()) for column in table.columns)
    return "table", hash((cells, table.excluded.tobytes()))


def answers_in(document):
    return {("answer", a.sheet, a.line, a.text) for a in document.settings.practice.answers if a.text}


def things_in(work):
    document = work.document
    scenes = {("scene", each.title, each.note, _table(each.document.table)) for each in work.scenes}
    kept = {("kept", each) for each in document.settings.regularization.kept}
    comments = {("comments", text) for text in [document.settings.report.comments] if text}
    return {_table(document.table)} | scenes | kept | comments | answers_in(document)


@lru_cache(maxsize=512)
def _in_file(path, *_version):
    return things_in(open_project(path))


class Ledger:
    def __init__(self, folder):
        self.folder = folder
        self.owed, self.ever_made, self.given_up = set(), set(), []

    def on_disk(self, but=None):
        """Projects, and copies that a crash left. `but` is the running program's copy, which may go."""
        paths = [path for path in self.folder.rglob("*.reglab") if path != but]
        return set().union(*(_in_file(p, p.stat().st_mtime_ns, p.stat().st_size) for p in paths))

    def before(self, workspace):
        self._project, self._shown_project = workspace.own_work.project, workspace.work.project
        self._open, self._answers = things_in(workspace.own_work.made), answers_in(workspace.document)
        self._redo = self._by_redo(workspace)
        self.given_up.clear()

    @staticmethod
    def _by_redo(workspace):
        return set().union(*(things_in(change.after.work) for change in workspace.own_work.history.undone))

    def after(self, workspace, own_copy, edited=False, redone=False):
        """`edited` is for a move in which the user may change or remove something on purpose."""
        now, redo = things_in(workspace.own_work.made), self._by_redo(workspace)
        if edited and workspace.work.project is self._shown_project:
            self.ever_made |= answers_in(workspace.document) - self._answers
            self.owed |= answers_in(workspace.document) - self._answers
        same_data = workspace.own_work.project is self._project
        if edited and same_data:
            self.ever_made |= now - self._open
        if redone or (edited and same_data):
            self.owed -= self._open - now
        self.owed -= self._redo - redo - now
        self.owed |= now & self.ever_made
        lost = self.owed - now - redo - self.on_disk(but=own_copy)
        unnamed = {thing for thing in lost if not any(WORDS[thing[0]] in text for text in self.given_up)}
        assert not unnamed, (unnamed, self.given_up)
        self.owed -= lost

    def let_go(self, path):
        """The user chose to drop this file, or it was deleted from outside."""
        self.owed -= things_in(open_project(path))
