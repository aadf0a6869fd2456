"""A lesson as a PDF, asked for in the window.

A second process draws it (`--slides`), since one process has one theme, and the window must stay in use.
"""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import gui
from engine.errors import DataError
from engine.files import write_whole
from engine.progress import report_progress
from engine.project.file import ProjectContents, save_project
from engine.project.lessons import Lesson
from gui.state.workspace import Workspace

_PATIENCE = 0.1  # seconds between looks at whether the user has cancelled
_START = "from gui.command import main; raise SystemExit(main())"


def save_slides(workspace: Workspace, lesson: Lesson, path: Path) -> None:
    work = partial(write_slides_apart, lesson, path)
    workspace.write(
        "Printing the lesson", path, work, lambda _: workspace.announce(f"Saved {path.name}.", "good")
    )


def write_slides_apart(lesson: Lesson, path: Path) -> None:
    program = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-c", _START]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        project, made, log = folder / "lesson.reglab", folder / "lesson.pdf", folder / "log"
        if not lesson.name:
            save_project(project, ProjectContents(lesson.scenes[0].document, scenes=lesson.scenes))
        source = ["--lesson", lesson.name] if lesson.name else [str(project)]
        paths = [str(Path(gui.__file__).parent.parent), *filter(None, [os.environ.get("PYTHONPATH")])]
        with (
            log.open("wb") as output,
            subprocess.Popen(
                [*program, *source, "--slides", str(made)],
                cwd=folder,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(paths)},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            ) as process,
        ):
            try:
                while not _has_ended(process):
                    report_progress(log.read_bytes().count(b"Page ") / len(lesson.scenes))
            finally:
                process.kill()
        if process.returncode:
            cause = log.read_text("utf-8", errors="replace").strip().rpartition("\n")[2]
            raise DataError(f"“{path.name}” could not be made. {cause}")
        write_whole(path, made.read_bytes())


def _has_ended(process: "subprocess.Popen[bytes]") -> bool:
    try:
        process.wait(_PATIENCE)
    except subprocess.TimeoutExpired:
        return False
    return True
