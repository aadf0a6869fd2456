import os
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from PySide6.QtWidgets import QApplication

from engine.document.document import Document
from engine.export.predictions import write_table
from engine.export.report import report_pages
from engine.project.file import ProjectContents, open_project, save_project
from gui.export.pages import save_pages
from tests.benchmarks.harness import Figure, best_time, random_data, table_of
from tests.lab import Lab

SIZE = "1,000,000 × 10"


def longest_pause(workspace, start):
    """Milliseconds for which the window does not answer, at worst, until the work that `start` began ends."""
    moments = [time.perf_counter()]
    start()
    moments.append(time.perf_counter())
    while workspace.worker.busy:
        time.sleep(0.001)
        QApplication.processEvents()
        moments.append(time.perf_counter())
    return 1000 * float(np.diff(moments).max())


def figures():
    x, y = (part.round(4) for part in random_data(1_000_000, 9))
    document = Document.of(table_of(x, y))
    columns = {column.name: column.values for column in document.table.columns}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        project, arrays = folder / "large.reglab", folder / "large.npz"

        def savez(_):
            with arrays.open("wb") as file:
                np.savez(file, **columns)
                file.flush()
                os.fsync(file.fileno())

        save = best_time(lambda _: save_project(project, ProjectContents(document)), repeats=3)
        yield Figure(
            f"Save a project, {SIZE}", save, "`numpy.savez`", best_time(savez, repeats=3), at_most=1000
        )
        load = best_time(lambda _: open_project(project), repeats=3)
        peer = best_time(lambda _: dict(np.load(arrays)), repeats=3)
        yield Figure(f"Open a project, {SIZE}", load, "`numpy.load`", peer, at_most=1000)

        part = document.with_table(document.table.take(np.arange(100_000)))
        ours = best_time(lambda _: write_table(part, folder / "ours.csv"), repeats=2)
        frame = pd.read_csv(folder / "ours.csv")
        peer = best_time(lambda _: frame.to_csv(folder / "peer.csv", index=False), repeats=2)
        yield Figure("Export CSV with predictions, 100,000 × 10", ours, "`DataFrame.to_csv`", peer)

        lab = Lab()
        lab.window.files.start(folder / "recovery")
        lab.open(document)
        lab.workspace.edit("Exclude", document.with_table(document.table.with_excluded([1])))
        lab.settle()
        report = partial(report_pages, lab.document)
        for title, start in {
            "autosaving": lab.window.files.recovery.autosave,
            "saving": partial(lab.window.files.saver.save_to, project),
            "writing a report": partial(save_pages, lab.workspace, "Report", report, folder / "report.pdf"),
        }.items():
            pause = longest_pause(lab.workspace, start)
            yield Figure(
                f"Longest pause while {title}, {SIZE}", pause, "a save that blocks", save, at_most=100
            )
        lab.close()
