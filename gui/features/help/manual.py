"""Help > Manual: the pages of docs/guide, which install in `pagepluck.docs`."""

import re
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtWidgets import QGridLayout, QLineEdit, QListWidget, QListWidgetItem, QWidget

from pagepluck.core.i18n import tr
from pagepluck.gui.features.help.markdown_view import MarkdownView
from pagepluck.gui.widgets.forms import Dialog
from pagepluck.gui.window_frame import Shell

_INDEX = "index.md"
_HEADING_OR_LINK = re.compile(r"^## (.+)|\]\((.+?\.md)\)", re.MULTILINE)


class _Page(NamedTuple):
    url: QUrl
    text: str
    """Case-folded, for search."""


class ManualAction(QObject):
    """Opens the manual, or raises it if it is open."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._window = shell.window
        self._manual: Manual | None = None
        shell.add_action("help", self.tr("&Manual"), self._show, icon="book-open-outline", shortcut="F1")

    def _show(self) -> None:
        if self._manual is None:
            self._manual = Manual(self._window)
            self._manual.finished.connect(self._forget)
        self._manual.show()
        self._manual.raise_()
        self._manual.activateWindow()

    def _forget(self) -> None:
        self._manual = None


class Manual(Dialog):
    """Shows the guide's pages, with search. It is not modal, so the user can follow it in the window."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("PagePluck manual"))
        self.resize(1100, 680)
        self._pages: dict[int, _Page] = {}
        """By their rows in the contents."""
        self.search = QLineEdit(placeholderText=self.tr("Search the manual"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.search.placeholderText())
        self.titles = QListWidget()
        self.titles.setAccessibleName(self.tr("Contents"))
        self._add_contents(Path(str(files("pagepluck.docs") / "guide")))
        self.page = MarkdownView()
        self.page.setAccessibleName(self.windowTitle())
        self._lay_out()
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._open_first_found)
        self.titles.currentRowChanged.connect(self._open)
        self.page.sourceChanged.connect(self._mark_title)
        self._open(0)

    def _lay_out(self) -> None:
        grid = QGridLayout(self)
        grid.addWidget(self.search, 0, 0)
        grid.addWidget(self.titles, 1, 0)
        grid.addWidget(self.page, 0, 1, 2, 1)
        grid.setColumnStretch(1, 1)

    def _add_contents(self, folder: Path) -> None:
        """List the index page, then the pages that it links to, under its headings."""
        self._add_page(folder / _INDEX)
        for heading, link in _HEADING_OR_LINK.findall((folder / _INDEX).read_text(encoding="utf-8")):
            if link:
                self._add_page(folder / link)
            else:
                item, font = QListWidgetItem(heading, self.titles), self.titles.font()
                font.setBold(True)
                item.setFont(font)
                item.setFlags(Qt.ItemFlag.ItemIsEnabled)
                item.setSizeHint(QSize(0, 2 * self.fontMetrics().height()))
                item.setTextAlignment(Qt.AlignmentFlag.AlignBottom)

    def _add_page(self, path: Path) -> None:
        text = path.read_text(encoding="utf-8")
        self._pages[self.titles.count()] = _Page(QUrl.fromLocalFile(path), text.casefold())
        self.titles.addItem(text.partition("\n")[0].removeprefix("# "))

    def _filter(self, words: str) -> None:
        for row, page in self._pages.items():
            self.titles.setRowHidden(row, words.strip().casefold() not in page.text)

    def _open_first_found(self) -> None:
        if found := [row for row in self._pages if not self.titles.isRowHidden(row)]:
            self._open(found[0])

    def _open(self, row: int) -> None:
        if row in self._pages:
            self.page.setSource(self._pages[row].url)
            self.page.find(self.search.text().strip())

    def _mark_title(self, url: QUrl) -> None:
        for row, page in self._pages.items():
            if page.url.path() == url.path():
                with QSignalBlocker(self.titles):
                    self.titles.setCurrentRow(row)
