"""The manual, offline, in a window of its own."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QListWidget, QTextBrowser, QVBoxLayout, QWidget

import resources
from gui.theme import theme

PAGES = {
    "data": "Data",
    "importing": "Importing files",
    "least-squares": "Least squares",
    "descent": "Gradient descent",
    "residuals": "Residuals",
    "regularization": "Regularization",
    "practice": "Practice",
    "teaching": "Teaching",
    "files": "Project files",
    "exports": "Exports",
    "glossary": "Glossary",
    "shortcuts": "Shortcuts",
    "mathematics": "Mathematics",
    "installing": "Installing in a lab",
    "changes": "Upgrading",
    "scripting": "Scripting",
    "architecture": "Architecture",
    "performance": "Performance",
    "credits": "Credits",
}


def page_text(page: str) -> str:
    return (resources.FOLDER / "docs" / f"{page}.md").read_text(encoding="utf-8")


class Manual(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Regression Lab manual")
        self.resize(980, 680)
        self.contents = QListWidget()
        self.contents.setAccessibleName("Pages")
        self.contents.addItems(list(PAGES.values()))
        self.contents.currentRowChanged.connect(self._show_row)
        self.search = QLineEdit(placeholderText="Find, then Enter")
        self.search.setAccessibleName("Find in the manual")
        self.search.returnPressed.connect(self._find)
        self.browser = QTextBrowser(openLinks=False)
        self.browser.setAccessibleName("The page")
        self.browser.anchorClicked.connect(self._follow)
        side = QVBoxLayout()
        side.addWidget(self.search)
        side.addWidget(self.contents)
        row = QHBoxLayout(self)
        row.addLayout(side, 1)
        row.addWidget(self.browser, 4)
        QShortcut(QKeySequence("Esc"), self).activated.connect(self.close)
        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.search.setFocus)

    def open_page(self, page: str) -> None:
        self.contents.setCurrentRow(list(PAGES).index(page))
        self.show()
        self.raise_()
        self.activateWindow()
        self.browser.setFocus()

    def _show_row(self, row: int) -> None:
        document = self.browser.document()
        document.setDocumentMargin(16)
        features = QTextDocument.MarkdownFeature
        document.setMarkdown(
            page_text(list(PAGES)[row]), features.MarkdownDialectGitHub | features.MarkdownNoHTML
        )
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                look = table.format()
                look.setCellPadding(5)
                look.setBorderBrush(theme().colour("border"))
                table.setFormat(look)
        self.browser.moveCursor(QTextCursor.MoveOperation.Start)

    def _follow(self, link: QUrl) -> None:
        """Only links between pages are followed: the app never goes to the network."""
        if (page := link.path().removesuffix(".md")) in PAGES:
            self.open_page(page)

    def _find(self) -> None:
        """The next match on this page, or else the first on a later one."""
        words, here = self.search.text(), self.contents.currentRow()
        if not words or self.browser.find(words):
            return
        for row in ((here + offset + 1) % len(PAGES) for offset in range(len(PAGES))):
            if words.casefold() in page_text(list(PAGES)[row]).casefold():
                self.contents.setCurrentRow(row)
                self.browser.moveCursor(QTextCursor.MoveOperation.Start)
                self.browser.find(words)
                return
