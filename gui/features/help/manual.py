"""Help > Manual: the pages of docs/guide, which install in `pagepluck.docs`."""

from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QObject, QSignalBlocker, QUrl
from PySide6.QtWidgets import QGridLayout, QLineEdit, QListWidget, QWidget

from pagepluck.core.i18n import tr
from pagepluck.gui.features.help.markdown_view import MarkdownView
from pagepluck.gui.widgets.forms import Dialog
from pagepluck.gui.window_frame import Shell

_FIRST_PAGES = ("first-scrape.md", "window.md", "troubleshooting.md")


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
        folder = Path(str(files("pagepluck.docs") / "guide"))
        self._pages = _pages_in(folder)
        self.search = QLineEdit(placeholderText=self.tr("Search the manual"), clearButtonEnabled=True)
        self.search.setAccessibleName(self.search.placeholderText())
        self.titles = QListWidget()
        self.titles.setAccessibleName(self.tr("Contents"))
        self.titles.addItems([_title(text) for text in self._pages.values()])
        self.page = MarkdownView(folder)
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

    def _filter(self, words: str) -> None:
        for row, text in enumerate(self._pages.values()):
            self.titles.setRowHidden(row, words.strip().casefold() not in text.casefold())

    def _open_first_found(self) -> None:
        if found := [row for row in range(self.titles.count()) if not self.titles.isRowHidden(row)]:
            self._open(found[0])

    def _open(self, row: int) -> None:
        self.page.setSource(QUrl(list(self._pages)[row]))
        self.page.find(self.search.text().strip())

    def _mark_title(self, url: QUrl) -> None:
        with QSignalBlocker(self.titles):
            self.titles.setCurrentRow(list(self._pages).index(url.fileName()))


def _pages_in(folder: Path) -> dict[str, str]:
    """Return each page's text by its file's name: a newcomer's pages, then the others by title."""
    texts = {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.md")}
    by_title = sorted(texts, key=lambda name: _title(texts[name]))
    return {name: texts[name] for name in (*_FIRST_PAGES, *by_title)}


def _title(text: str) -> str:
    return text.partition("\n")[0].removeprefix("# ")
