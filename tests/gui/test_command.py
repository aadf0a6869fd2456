import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
AUTO = ROOT / "resources" / "datasets" / "auto.csv"


@pytest.fixture
def run(tmp_path):
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {
        name: value for name, value in os.environ.items() if name not in unset and "XDG" not in name
    }

    def run(*arguments, before=""):
        script = f"import os, sys\n{before}\nfrom gui.command import main; sys.exit(main())"
        return subprocess.run(
            [sys.executable, "-c", script, *map(str, arguments)],
            env=environment | {"HOME": str(tmp_path), "PYTHONPATH": str(ROOT)},
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )

    return run


def test_the_self_test_passes_and_opens_no_socket(run):
    guard = (
        "sys.addaudithook(lambda event, _: event in ('socket.__new__', 'socket.getaddrinfo') and os._exit(9))"
    )
    result = run("--self-test", before=guard)
    assert (result.returncode, result.stderr) == (0, "")


def test_the_self_test_fails_when_a_view_does(run):
    sabotage = "from gui.widgets.plot.points import Points; Points.draw = None"
    assert run("--self-test", before=sabotage).returncode == 1


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_what_to_do(run):
    result = run()
    assert result.returncode == 1
    assert "no display" in result.stderr
    assert "--report" in result.stderr


@pytest.mark.parametrize(
    ("system", "advice"),
    [("linux", "sudo apt install libegl1"), ("win32", "Windows 10"), ("darwin", "macOS 14")],
)
def test_with_a_library_missing_it_gives_this_systems_advice(run, system, advice):
    pretend = f"import gui.command, engine.version, shutil; sys.platform = {system!r}"
    result = run(before=f"{pretend}; sys.modules['PySide6.QtWidgets'] = None")
    assert result.returncode == 1
    assert advice in result.stderr
    assert ("apt " in result.stderr) == (system == "linux")


def test_a_report_repeats_what_was_guessed(run, tmp_path):
    (tmp_path / "sums.csv").write_text("x,y\n12,140\n15,171\n19,198\n24,260\n31,305\n101,1074\n")
    result = run("sums.csv", "--report", "out.html")
    for said in ("Row 6 is the sum of the others", "is only a guess"):
        assert said in result.stderr
        assert said in (tmp_path / "out.html").read_text("utf-8")


def test_a_report_is_written_with_no_display(run, tmp_path):
    result = run(AUTO, "--target", "mpg", "--features", "horsepower", "--report", "out.html")
    assert (result.returncode, result.stderr) == (0, "")
    assert "39.936" in (tmp_path / "out.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((AUTO, "--target", "speed", "--report", "out.pdf"), "no column called “speed”"),
        (("absent.csv", "--report", "out.pdf"), "absent.csv"),
        (("--lesson", "calculus"), "The lessons are: "),
        (("--report", "out.pdf"), "need a FILE"),
    ],
)
def test_mistakes_are_named(run, arguments, cause):
    result = run(*arguments)
    assert result.returncode != 0
    assert cause in result.stderr
    assert "Traceback" not in result.stderr


def test_starting_loads_none_of_the_slow_libraries(run):
    script = (
        "os.environ['QT_QPA_PLATFORM'] = 'offscreen'\n"
        "from gui.startup import app, launch\n"
        "window = launch.open_window(); app.settle(window.workspace)\n"
        "slow = 'pandas', 'scipy', 'ziamath', 'engine.project.facts', 'engine.data.reading.assembly'\n"
        "print([name for name in slow if name in sys.modules], flush=True)\n"
        "os._exit(0)"
    )
    assert run(before=script).stdout.strip() == "[]"


def test_a_file_that_the_finder_hands_over_opens_in_the_window(run):
    script = f"""
os.environ['QT_QPA_PLATFORM'] = 'offscreen'
from PySide6.QtCore import QStandardPaths, QTimer
from PySide6.QtGui import QFileOpenEvent
from gui.startup.app import application
QStandardPaths.setTestModeEnabled(True)
app = application()
def look():
    if any('version-1-typed-values.reglab' in each.windowTitle() for each in app.topLevelWidgets()):
        os._exit(7)
timer = QTimer(interval=50, timeout=look); timer.start()
event = QFileOpenEvent({str(ROOT / "tests/fixtures/version-1-typed-values.reglab")!r})
QTimer.singleShot(0, lambda: app.sendEvent(app, event))
"""
    assert run(before=script).returncode == 7


def test_a_program_that_is_already_called_regression_lab_still_gets_its_look(run):
    script = """
os.environ['QT_QPA_PLATFORM'] = 'offscreen'
from gui.startup.app import QApplication, application
QApplication.setApplicationName('Regression Lab')
print(application().font().family(), bool(application().styleSheet()), flush=True)
os._exit(0)"""
    assert run(before=script).stdout.strip() == "DejaVu Sans True"
