import re
import shutil
import subprocess
from base64 import b64decode
from dataclasses import replace
from html import unescape
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from engine.data.splits import Split
from engine.document.examples import open_example
from engine.errors import DataError
from engine.export.report import report_pages
from engine.working.blocks import Heading, PageBreak, Pages, Paragraph, WritingSpace
from engine.working.steps import Step, WorkedColumn, WorkedTable
from gui.export import menu
from gui.export.pages import write_pages
from gui.startup.report import write_report
from gui.theme import Theme, theme
from gui.widgets import pictures
from tests.awkward import AWKWARD, HOSTILE, NOT_A_NUMBER, document, noise
from tests.lab import Lab


def words(path):
    page = re.sub(r"<style>.*</style>", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
    page = re.sub(r'<div class="formula"[^>]*aria-label="([^"]*)">', r"\1", page).replace("{-}", "−")
    return unescape(re.sub(r"<[^>]*>", " ", page))


def pdf_pages(path):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    text = subprocess.run(["pdftotext", "-layout", path, "-"], capture_output=True, check=True).stdout
    return text.decode().split("\f")[:-1]


def actions(of):
    of.aboutToShow.emit()
    return {action.text().replace("&", ""): action for action in of.actions()}


@pytest.fixture
def suggested(tmp_path, monkeypatch):
    """The user accepts each name that is suggested."""
    for module in (menu, pictures):
        monkeypatch.setattr(module, "ask_where_to_save", lambda _, __, name: tmp_path / name)
    return tmp_path


def test_the_report_has_the_handouts_working(qapp, tmp_path):
    write_report(open_example("h-and-t"), path := tmp_path / "report.html")
    for expected in (
        "T = 21.623 − 15.526·H",
        "−0.4429",
        r"\frac{−3.0738}{0.1980}",
        "Linearity: not tested",
    ):
        assert expected in words(path)
    assert not re.search(r'<script|<link|(src|href)="(?!data:)', path.read_text(encoding="utf-8"))


def test_the_report_has_the_diabetes_labs_test_scores():
    blocks = report_pages(open_example("diabetes-lab").with_model(penalty="lasso", alpha=1.0)).blocks
    assert round(next(b.value for b in blocks if isinstance(b, Step) and b.key == "test"), 3) == 0.278
    assert any("exactly zero: 8 of 10" in block.text for block in blocks if isinstance(block, Paragraph))


def test_the_report_names_a_funnel():
    leads = [
        block.lead
        for block in report_pages(open_example("exercise-5")).blocks
        if isinstance(block, Paragraph)
    ]
    assert "Equal variance: violated." in leads


@pytest.mark.parametrize("name", sorted(set(AWKWARD) - {"no rows", "one column"}))
def test_awkward_data_get_a_report(qapp, tmp_path, name):
    write_report(AWKWARD[name](), path := tmp_path / "report.html")
    assert "The assumptions" in words(path)
    assert not NOT_A_NUMBER.search(words(path))


def test_a_report_that_cannot_be_made_says_why(qapp, tmp_path):
    with pytest.raises(DataError, match="no rows"):
        write_report(AWKWARD["no rows"](), tmp_path / "report.pdf")
    with pytest.raises(DataError, match=r"must end in \.pdf or \.html"):
        write_report(open_example("h-and-t"), tmp_path / "report.docx")
    assert not list(tmp_path.iterdir())


def test_names_stay_text_in_both_kinds_of_report(qapp, tmp_path):
    for suffix in ("html", "pdf"):
        write_report(AWKWARD["hostile names"](), tmp_path / f"report.{suffix}")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<b>" not in page
    for svg in re.findall(r'base64,([^"]*)', page):
        ElementTree.fromstring(b64decode(svg))
    for text in (words(tmp_path / "report.html"), "".join(pdf_pages(tmp_path / "report.pdf"))):
        assert all(name in text for name in HOSTILE)


def test_a_report_on_many_rows_stays_short(qapp, tmp_path):
    x, y = noise(50_000, 2)
    write_report(replace(document({"x": x, "y": x + y}), split=Split()), path := tmp_path / "report.pdf")
    assert path.stat().st_size < 1_000_000
    assert len(pages := pdf_pages(path)) <= 6
    assert "first 12 of 37,500 rows" in "".join(pages)


def test_long_and_wide_tables_lose_no_cell_and_repeat_their_headings(qapp, tmp_path):
    cells = 100_000 + np.arange(12 * 70).reshape(12, 70)
    columns = tuple(WorkedColumn(f"c{index}", column.astype(float)) for index, column in enumerate(cells))
    blocks = (
        Heading("First"),
        WritingSpace(),
        PageBreak(),
        WorkedTable(columns, np.arange(1, 71)),
        PageBreak(),
    )
    write_pages(Pages("Cells", blocks), path := tmp_path / "pages.pdf")
    first, *rest = pdf_pages(path)
    assert first.split() == ["First", "Cells", "1", "of", str(1 + len(rest))]
    assert all(page.split()[0] == "Row" for page in rest)
    assert sorted(map(int, re.findall(r"\d{6}", "".join(rest)))) == cells.ravel().tolist()


def test_a_report_from_a_dark_presenting_window_is_light(qapp, suggested):
    lab = Lab(dark=True, presenter=True)
    try:
        actions(lab.window.menus.export)["Report as HTML…"].trigger()
        lab.settle()
        assert theme() == Theme(dark=True, presenter=True)
    finally:
        lab.close()
    page = (suggested / "H and T report.html").read_text(encoding="utf-8")
    drawn = page + "".join(b64decode(svg).decode() for svg in re.findall(r'base64,([^"]*)', page))
    assert Theme().hex("data") in drawn
    assert not any(Theme(dark=True).hex(role) in drawn for role in ("paper", "data", "fit"))


def test_each_file_is_exported_from_the_menu(lab, suggested):
    for text, action in actions(lab.window.menus.export).items():
        if text.endswith("…"):
            action.trigger()
            lab.settle()
            assert lab.window.banner.label.text().startswith("Saved H and T")
    assert sorted(path.suffix for path in suggested.iterdir()) == [".csv", ".html", ".pdf", ".py", ".xlsx"]


def test_closing_during_a_report_neither_hangs_nor_leaves_part_of_a_file(qapp, suggested):
    lab = Lab()
    actions(lab.window.menus.export)["Report as PDF…"].trigger()
    lab.close()
    assert not list(suggested.iterdir())


def test_the_menu_offers_the_pictures_and_tables_on_the_screen(lab, suggested):
    lab.go("least_squares", "by-hand")
    offered = actions(lab.window.menus.export)
    offered["Copy a table"].menu().actions()[0].trigger()
    lab.settle()
    assert QApplication.clipboard().text().splitlines()[1].split("\t")[:3] == ["1", "0.89", "7.33"]
    lab.go("least_squares", "normal-equation")  # with nothing to clip, which Qt's SVG reader cannot do
    for action in actions(lab.window.menus.export)["Picture on the screen"].menu().actions():
        action.trigger()
        lab.settle()
        lab.workspace.announce("")  # the banner would change the plot's size
        lab.settle()
    png = QImage(str(suggested / "plot.png"))
    assert QApplication.clipboard().image().size() == png.size()
    svg = QImage(png.size(), png.format())
    with QPainter(svg) as painter:
        QSvgRenderer(QByteArray((suggested / "plot.svg").read_bytes())).render(painter)
    # Blurred, since the two may round a thin line to neighbouring pixels.
    small = [each.scaledToWidth(60, Qt.TransformationMode.SmoothTransformation) for each in (png, svg)]
    first, second = (np.frombuffer(image.bits(), np.uint8).astype(int) for image in small)
    assert np.abs(first - second).max() < 40 < 255 - first.min(), "the SVG is the same picture"
    assert all(part in (suggested / "plot.svg").read_text("utf-8") for part in ("<clipPath", "sans-serif"))
    QApplication.clipboard().clear()
