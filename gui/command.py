"""The command line. Everything heavy is imported late, and only as far as it is needed."""

import argparse
import gc
import os
from collections.abc import Sequence
from pathlib import Path

from gui.startup.system import complain, give_back_freed_memory, go_offscreen, how_to_repair, write_utf8


def _parser() -> argparse.ArgumentParser:
    from engine.version import __version__

    parser = argparse.ArgumentParser(
        prog="regression-lab", description="Linear regression with all the working shown."
    )
    add = parser.add_argument
    add(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="a table, a workbook, a .reglab project or a homework",
    )
    add("--target", metavar="Y", help="the column to predict")
    add("--features", nargs="+", default=[], metavar="X", help="the columns to predict it from")
    add("--lesson", metavar="NAME", help="start in this lesson; a wrong name lists the right ones")
    add("--present", action="store_true", help="start in presenter mode")
    add("--report", type=Path, metavar="OUT", help="write a .pdf or .html report on FILE, with no window")
    add("--mark", type=Path, metavar="FOLDER", help="mark the homework in this folder, with no window")
    add("--homework", type=Path, metavar="FILE", help="with --mark: your own .homework file")
    add("--out", type=Path, metavar="CSV", help="with --mark: where the marks go; feedback goes beside it")
    add("--slides", type=Path, metavar="PDF", help="write the lesson in FILE, or --lesson, with no window")
    add("--self-test", action="store_true", help="open every view offscreen, and fail on any error")
    add("--version", action="version", version=f"Regression Lab {__version__}")
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    gc.disable()  # imports make no garbage, and from then on the app collects it by itself
    write_utf8()
    give_back_freed_memory()
    parser = _parser()
    options = parser.parse_args(arguments)
    if not options.file and (options.target or options.features or options.report):
        parser.error("--target, --features and --report need a FILE")
    marking = (options.mark, options.homework, options.out)
    if any(marking) and (options.file or not all(marking)):
        parser.error("marking takes --mark FOLDER --homework FILE --out CSV, and no other file")
    if options.slides:
        os.environ["QT_SCALE_FACTOR"] = "2"  # what is drawn as pixels stays sharp on paper
    if options.self_test or options.report or options.slides or options.mark:
        go_offscreen()
    os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        complain(f"Regression Lab cannot load Qt: {error}\n{how_to_repair()}")
        return 1
    from engine.errors import DataError

    try:
        return _run(options)
    except DataError as error:
        complain(f"regression-lab: {error}")
        return 1


def _run(options: argparse.Namespace) -> int:
    if options.mark:
        from gui.startup.marking import mark

        return mark(options.mark, options.homework, options.out)
    from gui.startup import launch

    if options.self_test:
        from gui.startup.self_test import self_test

        return self_test()
    if options.slides:
        from gui.startup.slides import write_slides

        return write_slides(options.file, options.lesson, options.slides)
    if options.report:
        return launch.report(options.file, options.target, options.features, options.report)
    return launch.window(options.file, options.target, options.features, options.lesson, options.present)
