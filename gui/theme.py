"""Colours and sizes. Views read them when they are built, and are rebuilt when they change."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

import resources

FONT = "DejaVu Sans"  # shipped in resources/fonts, so that text takes the same room on every system

Role = Literal[
    "paper", "panel", "border", "grid", "ink", "muted", "accent", "highlight", "note", "tint",
    "data", "fit", "my_line", "residual", "test", "truth", "selection",
    "good", "warning", "bad",
]  # fmt: skip
Colour = Role | int  # a number picks from a series, for things with no colour of their own

# The concepts' colours follow Okabe and Ito's palette, which survives the common colour blindnesses.
_LIGHT_AND_DARK: dict[Role, tuple[str, str]] = {
    "paper": ("#ffffff", "#171b21"),
    "panel": ("#f3f5f8", "#20262e"),
    "border": ("#c9d0d9", "#414b58"),
    "grid": ("#e9edf2", "#272e38"),
    "ink": ("#1b2430", "#e9edf2"),
    "muted": ("#566170", "#a3aebc"),
    "accent": ("#0b62a4", "#6cb8f0"),
    "highlight": ("#fff1c2", "#54471a"),
    "note": ("#fdf8e8", "#2b2a22"),
    "tint": ("#dfedf9", "#1f3a52"),
    "data": ("#0072b2", "#56b4e9"),
    "fit": ("#d55e00", "#ff8a3d"),
    "my_line": ("#a1459b", "#e48fd8"),
    "residual": ("#008a64", "#35cfa0"),
    "test": ("#b07b00", "#f0c63c"),
    "truth": ("#566170", "#b7c1cd"),
    "selection": ("#1b2430", "#ffffff"),
    "good": ("#00724f", "#4ad6a9"),
    "warning": ("#8f5b00", "#f0c63c"),
    "bad": ("#b3261e", "#ff8b82"),
}
_SERIES: tuple[Role, ...] = ("data", "fit", "residual", "my_line", "test", "truth")
ROLES = tuple(_LIGHT_AND_DARK)
PRESENTER_TEXT = 24  # pixels


@dataclass(frozen=True)
class Theme:
    dark: bool = False
    presenter: bool = False
    scale: float = 1.0  # of presenter mode, where 1 suits 1024×768

    @property
    def text_size(self) -> int:
        return round(PRESENTER_TEXT * self.scale) if self.presenter else 14

    @property
    def stroke(self) -> float:
        """Multiplies line widths and marker sizes."""
        return 1.7 * self.scale if self.presenter else 1.0

    def hex(self, colour: Colour) -> str:
        role = _SERIES[colour % len(_SERIES)] if isinstance(colour, int) else colour
        return _LIGHT_AND_DARK[role][self.dark]

    def colour(self, colour: Colour, opacity: float = 1.0) -> QColor:
        result = QColor(self.hex(colour))
        result.setAlphaF(opacity)
        return result

    def font(self, size: float = 1.0, bold: bool = False) -> QFont:
        """Presenter text is never made smaller than its base size."""
        font = QFont(FONT)
        font.setPixelSize(round(self.text_size * (max(size, 1.0) if self.presenter else size)))
        font.setBold(bold)
        return font


PAPER = Theme()  # printed pages are light, whatever the window shows
_current = Theme()


def theme() -> Theme:
    return _current


@contextmanager
def drawing_in(other: Theme) -> Iterator[None]:
    """Build and paint widgets in another theme, leaving the window's alone. Process no events inside."""
    global _current
    before, _current = _current, other
    try:
        yield
    finally:
        _current = before


def apply_theme(new: Theme) -> None:
    global _current
    _current = new
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    app.setPalette(_palette(new))
    app.setStyleSheet(_style_sheet(new))


def _palette(t: Theme) -> QPalette:
    palette = QPalette(t.colour("panel"), t.colour("paper"))
    role = QPalette.ColorRole
    texts = (role.WindowText, role.Text, role.ButtonText)
    uses: dict[Role, tuple[QPalette.ColorRole, ...]] = {
        "paper": (role.Base, role.HighlightedText, role.ToolTipBase),
        "panel": (role.AlternateBase,),
        "ink": (*texts, role.ToolTipText),
        "muted": (role.PlaceholderText,),
        "accent": (role.Highlight, role.Accent, role.Link),
    }
    for colour, roles in uses.items():
        for each in roles:
            palette.setColor(each, t.colour(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, t.colour("muted", 0.6))
    return palette


def _style_sheet(t: Theme) -> str:
    paper, panel, border = t.hex("paper"), t.hex("panel"), t.hex("border")
    ink, muted, accent = t.hex("ink"), t.hex("muted"), t.hex("accent")
    tick = (resources.FOLDER / "icons" / "tick.svg").as_posix()
    box = round(t.text_size * 0.95)
    return f"""
    * {{ font-family: "{FONT}"; font-size: {t.text_size}px; }}
    QMenuBar, QStatusBar, [panel="true"] {{ background: {panel}; }}
    [note="true"] {{ background: {t.hex("note")}; }}
    QTreeView::item {{ padding: 3px 0; }}
    QMenuBar::item {{ padding: 5px 8px; background: transparent; }}
    QMenuBar::item:selected {{ background: {t.hex("tint")}; }}
    QMenuBar QPushButton {{ padding: 2px 8px; }}
    QMenuBar QPushButton:focus {{ padding: 1px 7px; }}
    [rule="above"] {{ border-top: 1px solid {border}; }}
    [rule="below"] {{ border-bottom: 1px solid {border}; }}
    [floating="true"] {{ background: {paper}; border: 1px solid {muted}; border-radius: 8px; }}
    QTabBar {{ background: transparent; }}
    QTabBar::tab {{ padding: 5px 9px; color: {muted}; border: none; border-bottom: 3px solid transparent; }}
    QTabBar::tab:selected {{ color: {accent}; border-bottom-color: {accent}; }}
    QTabBar::tab:hover, QTabBar::tab:focus {{ background: {t.hex("grid")}; }}
    QPushButton {{ padding: 4px 11px; border: 1px solid {border}; border-radius: 5px; background: {paper}; }}
    QPushButton:hover {{ background: {t.hex("grid")}; }}
    QPushButton:checked, QPushButton[primary="true"] {{
        background: {accent}; color: {paper}; border-color: {accent}; }}
    QPushButton:disabled {{ background: {panel}; color: {border}; border-color: {t.hex("grid")}; }}
    QPushButton:focus {{ border: 2px solid {ink}; padding: 3px 10px; }}
    QPushButton[quiet="true"] {{ border-color: transparent; background: transparent; color: {accent}; }}
    QPushButton[quiet="true"]:checked {{ background: {t.hex("grid")}; }}
    QPushButton[quiet="true"]:focus {{ border-color: {ink}; }}
    QPushButton[narrow="true"] {{ padding: 4px 8px; }}
    [views="true"] QPushButton {{
        padding: 3px 9px; border-color: transparent; border-radius: 12px; color: {muted}; }}
    [views="true"] QPushButton:checked {{ background: {t.hex("tint")}; color: {accent}; }}
    [views="true"] QPushButton:focus {{ border: 1px solid {ink}; }}
    QScrollBar {{ background: transparent; }}
    QScrollBar:vertical {{ width: 12px; }}
    QScrollBar:horizontal {{ height: 12px; }}
    QScrollBar::handle {{ background: {border}; border-radius: 4px; margin: 2px; }}
    QScrollBar::handle:vertical {{ min-height: 28px; }}
    QScrollBar::handle:horizontal {{ min-width: 28px; }}
    QScrollBar::handle:hover {{ background: {muted}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
    QPushButton::menu-indicator {{ image: none; width: 0; }}
    QLineEdit {{ padding: 3px 5px; border: 1px solid {border}; border-radius: 5px; background: {paper}; }}
    QLineEdit:focus {{ border-color: {accent}; }}
    QLineEdit[invalid="true"] {{ border-color: {t.hex("bad")}; color: {t.hex("bad")}; }}
    QComboBox {{ padding: 3px 6px; }}
    QCheckBox::indicator, QListView::indicator {{
        width: {box}px; height: {box}px; border: 1px solid {muted}; border-radius: 3px; }}
    QCheckBox::indicator:checked, QListView::indicator:checked {{
        background: #0b72c0; border-color: {accent}; image: url("{tick}"); }}
    QCheckBox::indicator:disabled {{ border-color: {border}; }}
    QCheckBox::indicator:checked:disabled {{ background: {border}; }}
    QTableView {{ border: 1px solid {border}; gridline-color: {t.hex("grid")}; }}
    QHeaderView {{ background: {panel}; }}
    QHeaderView::section, QTableCornerButton::section {{
        background: {panel}; color: {muted}; padding: 3px 6px; border: none;
        border-right: 1px solid {t.hex("grid")}; border-bottom: 1px solid {t.hex("grid")}; }}
    QHeaderView::section:horizontal {{ color: {ink}; border-bottom-color: {border}; }}
    QScrollArea {{ border: none; }}
    QLabel[heading="true"] {{ font-weight: bold; }}
    QLabel[large="true"] {{ font-size: {round(t.text_size * 1.2)}px; }}
    QFrame[card="true"] {{ border: none; border-left: 3px solid transparent; }}
    QFrame[card="true"][current="true"] {{ border-left-color: {accent}; background: {panel}; }}
    """ + "".join(f'QLabel[tone="{role}"] {{ color: {t.hex(role)}; }}' for role in ROLES)
