"""The manual, offline, in a window of its own."""

from PySide6.QtCore import QSize, Qt, QUrl
from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

import resources
from gui.theme import theme

READERS = {
    "For students": {
        "start": "First steps",
        "glossary": "Glossary",
        "data": "Data",
        "least-squares": "Least squares",
        "descent": "Gradient descent",
        "residuals": "Residuals",
        "inference": "Inference",
        "regularization": "Regularization",
        "practice": "Practice",
        "homework": "Homework",
        "shortcuts": "Shortcuts",
        "importing": "Importing files",
        "files": "Project files",
        "exports": "Exports",
    },
    "For lecturers": {
        "teaching": "Teaching",
        "mathematics": "Mathematics",
        "installing": "Installing in a lab",
        "changes": "Upgrading",
    },
    "For programmers": {
        "scripting": "Scripting",
        "architecture": "Architecture",
        "performance": "Performance",
        "credits": "Credits",
    },
}
PAGES = {page: title for pages in READERS.values() for page, title in pages.items()}


def page_text(page: str) -> str:
    return (resources.FOLDER / "docs" / f"{page}.md").read_text(encoding="utf-8")


class Manual(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Regression Lab manual")
        self.resize(QSize(980, 680).boundedTo(self.screen().availableSize() * 0.9))
        self.contents = QListWidget()
        self.contents.setAccessibleName("Pages")
        self._rows: list[str] = []  # each one's page, or "" for a heading
        for readers, pages in READERS.items():
            heading = QListWidgetItem(readers, self.contents)
            heading.setFlags(Qt.ItemFlag.NoItemFlags)
            heading.setFont(theme().font(bold=True))
            heading.setForeground(theme().colour("muted"))
            self.contents.addItems([f"  {title}" for title in pages.values()])
            self._rows += ["", *pages]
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
        self.contents.setCurrentRow(self._rows.index(page))
        self.show()
        self.raise_()
        self.activateWindow()
        self.browser.setFocus()

    def open_term(self, title: str) -> None:
        """The glossary, with this entry's line selected."""
        self.open_page("glossary")
        for table in self.browser.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                for line in range(table.rows()):
                    if (cursor := table.cellAt(line, 0).firstCursorPosition()).block().text() == title:
                        cursor.movePosition(
                            QTextCursor.MoveOperation.NextCell, QTextCursor.MoveMode.KeepAnchor
                        )
                        self.browser.setTextCursor(cursor)

    def _show_row(self, row: int) -> None:
        if not self._rows[row]:
            return
        document = self.browser.document()
        document.setDocumentMargin(16)
        features = QTextDocument.MarkdownFeature
        document.setMarkdown(
            page_text(self._rows[row]), features.MarkdownDialectGitHub | features.MarkdownNoHTML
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
        for row in ((here + offset + 1) % len(self._rows) for offset in range(len(self._rows))):
            if self._rows[row] and words.casefold() in page_text(self._rows[row]).casefold():
                self.contents.setCurrentRow(row)
                self.browser.moveCursor(QTextCursor.MoveOperation.Start)
                self.browser.find(words)
                return
