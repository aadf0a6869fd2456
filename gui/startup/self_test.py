"""`--self-test`: does this installation have everything that it needs?"""

import sys
import tempfile
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import TracebackType

from PIL import Image
from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QFont, QRawFont

from engine.data.reading import Options, read_file, read_table
from engine.document.document import Scene, ViewState
from engine.document.examples import open_example
from engine.export.predictions import write_table
from engine.export.script import write_script
from engine.export.workbook import write_workbook
from engine.project.file import ProjectContents, open_project, save_project
from engine.project.lessons import OWN_LESSON, Lesson, lesson_titles, open_lesson
from gui.export.slides import write_slides_apart
from gui.startup.app import settle
from gui.startup.launch import open_window
from gui.startup.report import write_report
from gui.state.guard import guarded
from gui.theme import FONT, theme
from gui.widgets.typeset import typeset
from gui.window.help import PAGES, page_text
from gui.window.main_window import MainWindow

# Between them these reach every view: one feature, then several from a file.
_EXAMPLES = ("h-and-t", "diabetes")


def self_test() -> int:
    errors: list[str] = []

    def caught(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        errors.append("".join(traceback.format_exception(kind, error, trace)))

    def heard(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
        # A missing window manager or font cache is the machine's affair, and harms nothing.
        if kind != QtMsgType.QtDebugMsg and not message.startswith(
            ("This plugin does not", "QStandardPaths")
        ):
            errors.append(f"Qt: {message}")

    window = open_window()
    sys.excepthook = caught
    qInstallMessageHandler(heard)
    with tempfile.TemporaryDirectory() as folder:
        for check in (_check_views(window), _check_resources(), _check_files(Path(folder))):
            with guarded():
                errors.extend(check)
    window.workspace.worker.join()
    qInstallMessageHandler(None)
    for error in errors:
        print(error, file=sys.stderr)
    print(f"Self-test {'failed' if errors else 'passed'}.")
    return int(bool(errors))


def _check_views(window: MainWindow) -> Iterator[str]:
    views = window.tab_widget.all_views
    drawn = set()
    for example in _EXAMPLES:
        window.workspace.step_aside(open_example(example))
        for tab, view in views:
            window.show_state(ViewState(tab, view))
            settle(window.workspace)
            window.grab()
            if window.view.result is not None:
                drawn.add((tab, view))
    print(f"Drew {len(drawn)} of {len(views)} views.")
    yield from (
        f"{tab}: the view “{view}” showed nothing." for tab, view in views if (tab, view) not in drawn
    )


def _check_resources() -> Iterator[str]:
    for bold, style in ((False, "Book"), (True, "Bold")):
        font = QRawFont.fromFont(theme().font(bold=bold))
        if (font.familyName(), font.weight() > QFont.Weight.Normal) != (FONT, bold):
            yield f"The font {FONT} {style} could not be loaded."
    formula = typeset(r"b_1 = \frac{\sum (x - \bar{x})(y - \bar{y})}{\sum (x - \bar{x})^2}", theme())
    if not formula.renderer.isValid() or "<path" not in formula.svg:
        yield "A formula could not be typeset."
    scenes = sum(len(open_lesson(name).scenes) for name in lesson_titles())
    pages = sum(bool(page_text(page)) for page in PAGES)
    print(f"Typeset a formula, and loaded {scenes} scenes and {pages} pages of the manual.")


def _check_files(folder: Path) -> Iterator[str]:
    document = open_example("h-and-t")
    save_project(folder / "work.reglab", ProjectContents(document))
    write_table(document, folder / "table.csv")
    write_workbook(document, folder / "working.xlsx", "handout")
    write_script(document, folder / "script.py")
    for name in ("report.pdf", "report.html"):
        write_report(document, folder / name)
    # It starts the program a second time, which a bundle does in its own way.
    write_slides_apart(
        Lesson(OWN_LESSON, "", (Scene("A scene", document, ViewState()),)), folder / "lesson.pdf"
    )
    Image.new("RGB", (8, 8), "white").quantize().save(folder / "still.gif")
    (folder / "saved.csv").write_bytes("Größe;Preis €\n0,5;1\n1,5;3\n".encode("cp1252"))
    checks = {
        "A project": open_project(folder / "work.reglab").document.model == document.model,
        "A CSV file": len(read_table(folder / "table.csv")) == len(document.table),
        "A European CSV file": read_table(folder / "saved.csv").columns[0].values.tolist() == [0.5, 1.5],
        "A workbook": len(read_file(folder / "working.xlsx", Options(sheet=0)).table) > 0,
    }
    print(f"Wrote and read {len(list(folder.iterdir()))} files.")
    yield from (f"{what} was not read back as it was written." for what, right in checks.items() if not right)
