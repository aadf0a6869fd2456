"""Text takes the same room on every system, because the app brings its font."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import ziamath
from PySide6.QtGui import QFontInfo, QRawFont
from PySide6.QtWidgets import QWidget

import resources

ROOT = Path(__file__).parents[2]


def test_every_widget_and_menu_uses_it(lab):
    widgets = lab.window.findChildren(QWidget)
    for widget in widgets:
        widget.ensurePolished()
    assert {widget.font().family() for widget in widgets} == {"DejaVu Sans"}
    assert QFontInfo(lab.window.font()).family() == "DejaVu Sans"


@pytest.mark.parametrize("file", ["DejaVuSans.ttf", "DejaVuSans-Bold.ttf"])
def test_it_has_every_sign_that_the_window_writes(qapp, file):
    font = QRawFont(str(resources.FOLDER / "fonts" / file), 14)
    sources = [
        *ROOT.glob("gui/**/*.py"),
        *ROOT.glob("engine/tabs/**/*.py"),
        *ROOT.glob("engine/working/*.py"),
    ]
    sources.remove(ROOT / "engine/tabs/practice/typed.py")  # its signs are read, never written
    signs = {sign for path in sources for sign in path.read_text("utf-8") if sign.isprintable()}
    assert [sign for sign in signs if not font.supportsCharacter(ord(sign))] == []


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS's fonts cannot be hidden")
def test_a_report_uses_it_on_a_machine_whose_only_font_is_another(tmp_path):
    (fonts := tmp_path / "fonts").mkdir()
    shutil.copy(next(Path(ziamath.__file__).parent.glob("fonts/*.ttf")), fonts)
    (settings := tmp_path / "fonts.conf").write_text(
        f"<fontconfig><dir>{fonts}</dir><cachedir>{tmp_path}</cachedir></fontconfig>", "utf-8"
    )
    only = {"FONTCONFIG_FILE": str(settings), "QT_QPA_FONTDIR": str(fonts)}
    data, report = resources.FOLDER / "datasets" / "anscombe.csv", tmp_path / "report.pdf"
    subprocess.run(
        [sys.executable, ROOT / "main.py", data, "--report", report], env=os.environ | only, check=True
    )
    used = set(re.findall(rb"/FontName /(?:\w+\+)?([\w-]+)", report.read_bytes()))
    assert used == {b"DejaVuSans", b"DejaVuSans-Bold"}
