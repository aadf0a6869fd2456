"""Undo and Redo, which say what they did and show where."""

from dataclasses import replace
from functools import partial

from engine.document.document import ViewState
from gui.state.history import Change, History
from gui.state.workspace import Workspace

_TABLE, _EXERCISE = ViewState("data", "table"), ViewState("practice", "exercises")


def next_change(workspace: Workspace, back: bool) -> list[tuple[History, Change]]:
    """What Undo (`back`) or Redo would take. An answer in a lesson is a step of both histories.

    A lesson reaches only those steps of the user's own work that were made during it.
    """
    found = []
    for history in dict.fromkeys((workspace.work.history, workspace.own_work.history)):
        changes = history.done if back else history.undone
        if changes and (history is workspace.work.history or changes[-1].serial > workspace.left_at):
            found.append((history, changes[-1]))
    serial = (max if back else min)((change.serial for _, change in found), default=0)
    return [(history, change) for history, change in found if change.serial == serial]


def undo(workspace: Workspace, back: bool = True) -> None:
    """After any edit that is still being worked out, since that is the one that is meant."""
    workspace.edits.then(partial(_take, workspace, back))


def _take(workspace: Workspace, back: bool) -> None:
    if not (found := next_change(workspace, back)):
        return
    for history, _ in found:
        (history.undo if back else history.redo)()
    history, change = found[0]
    if history is not workspace.work.history and change.before.work.document != change.after.work.document:
        workspace.come_back()  # an answer from an earlier scene
    workspace.publish()
    here = workspace.where()
    if (place := _place_of(change, here)) and (place.tab, place.view) != (here.tab, here.view):
        workspace.go_to(place.tab, place.view)
    workspace.report_step(f"{'Undone' if back else 'Redone'}: {change.label}.")


def _place_of(change: Change, here: ViewState) -> ViewState | None:
    """Where the change can be seen. None if that is anywhere: the list of scenes, or the model bar."""
    before, after = change.before.work.document, change.after.work.document
    if before == after:
        return None
    if before.table is after.table and before.settings.practice.answers != after.settings.practice.answers:
        return _EXERCISE
    only_model = replace(before, model=after.model, split=after.split) == after
    if (only_model or change.before.project is not change.after.project) and here.tab != "practice":
        return None
    hidden = change.place.tab == "practice" and (only_model or before.table is not after.table)
    return _TABLE if hidden else change.place
