"""`--slides`: a lesson as a PDF, with a page for each scene as its last press leaves it."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QPoint, QSize, Qt
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from engine.errors import DataError
from engine.files import write_whole
from engine.project.file import open_project
from engine.project.lessons import find_lesson
from engine.project.words import read_words
from gui.startup.app import application, settle
from gui.theme import Theme
from gui.window.main_window import MainWindow

_PAGE = QSize(1280, 768)


def write_slides(file: Path | None, name: str | None, out: Path) -> int:
    if out.suffix.lower() != ".pdf":
        raise DataError(f"The name “{out.name}” must end in .pdf.")
    lesson = find_lesson(name, open_project(file).scenes if file else ())
    application()
    window = MainWindow(lesson.scenes[0].document)
    window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    window.setFixedSize(_PAGE)
    window.presenter.zoomed = False
    window.set_theme(Theme(presenter=True))
    window.show()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setResolution(window.logicalDpiX())
    writer.setPageSize(QPageSize(_PAGE.toSizeF() / window.logicalDpiX(), QPageSize.Unit.Inch))
    writer.setPageMargins(QMarginsF())
    writer.setTitle(lesson.title)
    writer.setCreator("Regression Lab")
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for index, scene in enumerate(lesson.scenes):
            # With the numbers that it had when the question was asked.
            window.note_bar.note_with_answer = read_words(scene.note, scene.document)
            window.lessons.enter(lesson, index, at_end=True)
            settle(window.workspace)
            if index:
                writer.newPage()
            window.render(painter, QPoint())
            print(f"Page {index + 1} of {len(lesson.scenes)}", flush=True)
    window.workspace.worker.join()
    write_whole(out, bytes(buffer.data().data()))
    return 0
