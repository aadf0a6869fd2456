"""What the window needs from each kind of desktop."""

import os
import shutil
import subprocess
import sys

import pytest
from PySide6.QtGui import QAction, QKeySequence

import resources
from gui.startup.app import share_of_scaling
from tests.lab import Lab

ADD_TO_MENU = resources.FOLDER / "packaging" / "desktop" / "add-to-menu"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the menu entry is Linux's")


@pytest.mark.parametrize(
    ("pixels", "scaling", "drawn_at"),
    [
        (768, 1.5, 1.16),
        (768, 1.25, 1.18),
        (768, 1, 1),
        (600, 1, 1),
        (1080, 1.5, 1.5),
        (2160, 3, 3),
        (768, 2, 1.5),
    ],
)
def test_only_a_small_screen_is_scaled_less_than_the_desktop_asks(pixels, scaling, drawn_at):
    height = round(pixels / scaling) - 48  # less the taskbar
    assert scaling * share_of_scaling(height, scaling) == pytest.approx(drawn_at, abs=0.005)


def test_every_view_fits_1366_by_768_at_150_percent(lab):
    share = share_of_scaling(512 - 48, 1.5)
    room = (round(911 / share), round((512 - 48 - 23) / share))  # less the taskbar and the title bar
    lab.window.resize(*room)
    lab.open("auto")
    for tab, view in lab.window.tab_widget.all_views:
        shown = lab.go(tab, view)
        assert lab.window.size().toTuple() == room
        assert shown.minimumSizeHint().height() <= shown.height(), view


def test_on_macos_no_shortcut_takes_the_systems_own(lab, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        mac = Lab()
    taken = {keys.toString() for action in mac.window.findChildren(QAction) for keys in action.shortcuts()}
    mac.close()
    assert QKeySequence("Meta+M").toString() in taken
    assert taken.isdisjoint({"Ctrl+M", "Ctrl+H", "Ctrl+Space", "Ctrl+Tab", "Ctrl+Shift+Q"})


def add_to_menu(share, *arguments):
    environment = os.environ | {"XDG_DATA_HOME": str(share)}
    return subprocess.run(["sh", ADD_TO_MENU, *arguments], env=environment, capture_output=True, text=True)


@on_linux
def test_linux_gets_a_menu_entry_an_icon_and_a_file_type_and_loses_them_again(tmp_path):
    (program := tmp_path / "my stick" / "regression-lab").parent.mkdir()
    program.touch(0o755)
    share = tmp_path / "share"
    assert add_to_menu(share, program).returncode == 0
    assert f'\nExec="{program}" %f\n' in (share / "applications" / "regression-lab.desktop").read_text(
        "utf-8"
    )
    assert (share / "icons/hicolor/scalable/apps/regression-lab.svg").exists()
    if shutil.which("update-mime-database"):
        assert "application/x-regression-lab:*.reglab" in (share / "mime" / "globs2").read_text("utf-8")
    assert add_to_menu(share, "--remove").returncode == 0
    assert list(share.rglob("*regression-lab*")) == []


@on_linux
@pytest.mark.parametrize(("name", "cause"), [("absent", "no program"), ("100%", "cannot start")])
def test_no_entry_is_made_that_would_not_start(tmp_path, name, cause):
    (tmp_path / "100%").touch(0o755)
    result = add_to_menu(tmp_path / "share", tmp_path / name)
    assert (result.returncode, cause in result.stderr, (tmp_path / "share").exists()) == (1, True, False)
