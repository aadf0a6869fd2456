import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.importing.importer import Importer
from gui.theme import Theme
from tests.engine.reading_help import contents, days, saved, workbook

EUROPEAN = "Lab 3 readings\n\nH;T\n0,89;7,33\n0,56;12,23\n0,43;14,54\nTotal;34,1\n"
UNCLEAR = "Lab 3\nday,y\n03/04/2024,1\n05/04/2024,2\n06/04/2024,3O\n"


@pytest.fixture
def importer(lab):
    importer = Importer(lab.window, lab.workspace)
    importer.paths = []
    importer.opened.connect(importer.paths.append)
    return importer


@pytest.fixture
def bring_in(lab, importer):
    def bring_in(path, *args, **options):
        importer.open(path, *args, **options)
        lab.settle()
        return importer.preview

    return bring_in


def choose(lab, preview, option, value):
    preview.choices.controls[option].choose(value)
    lab.settle()


def test_an_ordinary_file_just_opens_and_can_be_undone(lab, importer, bring_in, tmp_path):
    before, path = lab.document, saved(tmp_path, EUROPEAN)
    assert bring_in(path, "H", ["T"]) is None
    assert contents(lab.document.table) == {"H": [0.89, 0.56, 0.43], "T": [7.33, 12.23, 14.54]}
    assert (lab.document.model.target, importer.paths) == ("H", [path])
    assert "Left out 1 title line and 1 summary row." in lab.text(lab.window.banner)
    lab.undo()
    assert lab.document is before


def test_the_banner_leads_to_the_preview_where_a_choice_can_be_changed(lab, importer, bring_in, tmp_path):
    bring_in(saved(tmp_path, EUROPEAN))
    lab.press("Review…")
    preview = importer.preview
    assert lab.cells(preview.left_out.grid) == [
        ["Line 1, title line", "Lab 3 readings"],
        ["Line 7, summary row", "Total 34,1"],
    ]
    choose(lab, preview, "skip_bottom", 2)
    assert lab.cells(preview.cells.grid) == [["0.89", "7.33"], ["0.56", "12.23"]]
    lab.press("Open")
    assert (importer.preview, len(lab.document.table)) == (None, 2)
    lab.press("Review…")
    assert len(lab.cells(importer.preview.cells.grid)) == 2
    lab.press("Start again")
    assert len(lab.cells(importer.preview.cells.grid)) == 3


def test_an_ambiguous_file_waits_for_its_answer(lab, bring_in, tmp_path):
    before, preview = lab.document, bring_in(saved(tmp_path, UNCLEAR))
    assert "Which date is “03/04/2024”" in lab.text(preview)
    QTest.keyClick(preview, Qt.Key.Key_Return)
    lab.settle()
    assert lab.document is before
    lab.press("4 March 2024 (month first)")
    assert lab.cells(preview.cells.grid)[2] == ["2024-06-04", "✕ 3O"]
    assert preview.choices.controls["day_first"].isVisible()
    lab.press("Open")
    assert contents(lab.document.table)["day"] == days("2024-03-04", "2024-05-04", "2024-06-04")


def test_cancelling_keeps_the_work(lab, importer, bring_in, tmp_path):
    before = lab.document
    QTest.keyClick(bring_in(saved(tmp_path, UNCLEAR)), Qt.Key.Key_Escape)
    lab.settle()
    assert (importer.preview, importer.paths) == (None, [])
    assert lab.document is before


def test_declining_to_replace_the_work_opens_nothing(lab, importer, bring_in, tmp_path):
    lab.workspace.edit("Exclude", lab.document.with_table(lab.document.table.with_excluded([1])))
    lab.workspace.may_replace = lambda: False
    bring_in(saved(tmp_path, EUROPEAN))
    assert not importer.paths
    assert not lab.window.banner.isVisible()


def test_a_workbook_with_two_tables_offers_its_sheets(lab, bring_in, tmp_path):
    preview = bring_in(workbook(tmp_path, A=[["x"], [1], [2]], Empty=[], B=[["u", "v"], [1, 2], [3, 5]]))
    choose(lab, preview, "sheet", "Empty")
    assert "is empty" in lab.text(preview)
    choose(lab, preview, "sheet", "B")
    lab.press("Open")
    assert lab.document.table.names == ["u", "v"]


def test_the_encoding_changes_live_and_a_wrong_one_can_be_taken_back(lab, bring_in, tmp_path):
    preview = bring_in(saved(tmp_path, "рост,вес\n1,2\n2,5", "cp1251"), preview=True)
    choose(lab, preview, "encoding", "utf-8")
    assert "another encoding" in lab.text(preview)
    assert not preview.open_button.isEnabled()
    choose(lab, preview, "encoding", "cp1251")
    lab.press("Open")
    assert lab.document.table.names == ["рост", "вес"]


def test_a_column_can_be_given_another_kind(lab, bring_in, tmp_path):
    preview = bring_in(saved(tmp_path, "y,code\n1,007\n2,008"), preview=True)
    preview.cells.heading_clicked.emit(1)
    preview.choices.kind.choose("text")
    lab.settle()
    lab.press("Open")
    assert contents(lab.document.table)["code"] == ["007", "008"]


@pytest.mark.parametrize(
    ("text", "target", "cause"), [("", None, "It is empty"), (EUROPEAN, "z", "no column called “z”")]
)
def test_a_failure_is_explained_and_keeps_the_work(lab, importer, bring_in, tmp_path, text, target, cause):
    before = lab.document
    assert bring_in(saved(tmp_path, text), target) is None
    assert cause in lab.text(lab.window.banner)
    assert lab.document is before
    assert not importer.paths


@pytest.mark.parametrize("presenter", [False, True])
def test_the_preview_fits_a_small_screen(lab, bring_in, tmp_path, presenter):
    lab.window.set_theme(Theme(presenter=presenter))
    preview = bring_in(saved(tmp_path, UNCLEAR.replace("day", "a very long name " * 30)))
    preview.choices.pick_column(0)
    lab.settle()
    assert preview.width() <= 1024
    assert preview.height() <= 720
    assert preview.cells.height() > 120


def test_a_second_table_is_chosen_in_the_preview(lab, bring_in, tmp_path):
    preview = bring_in(saved(tmp_path, "Steel\nx;y\n1;2\n2;4\n\nRubber\nx;y\n1;22\n2;27\n"))
    assert list(preview.choices.controls["sheet"].options) == ["Steel", "Rubber"]
    assert preview.choices.controls["separator"].isVisible()
    choose(lab, preview, "sheet", "Rubber")
    lab.press("Open")
    assert contents(lab.document.table) == {"x": [1, 2], "y": [22, 27]}
    assert "Predicting “y” from “x” is only a guess." in lab.text(lab.window.banner)
