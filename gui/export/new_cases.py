"""Asking for another file, and for where its predictions go."""

from functools import partial

from PySide6.QtWidgets import QWidget

from engine.data.reading import SUFFIXES
from gui.state.workspace import Workspace
from gui.widgets.dialogs import ask_what_to_open, ask_where_to_save


def predict_another_file(parent: QWidget, workspace: Workspace) -> None:
    from engine.export.new_cases import write_new_cases

    kinds = f"Data files ({' '.join(f'*{suffix}' for suffix in SUFFIXES)})"
    source = ask_what_to_open(parent, "The rows to predict", kinds)
    if source and (path := ask_where_to_save(parent, "Export", f"{source.stem} predictions.csv")):
        workspace.write(
            "Predicting the file's rows",
            path,
            partial(write_new_cases, workspace.document, source, path),
            lambda said: workspace.announce(said[0], "warning" if said[1] else "good"),
        )
