"""What the window shows before a page is open."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLineEdit, QPushButton, QToolButton, QVBoxLayout, QWidget

from pagepluck.gui.widgets.layouts import in_a_column, in_a_row
from pagepluck.gui.widgets.text import menu_text, plain_label, plain_tip
from pagepluck.gui.widgets.theme import application_icon, icon

_CENTRE = Qt.AlignmentFlag.AlignHCenter


class StartScreen(QWidget):
    """Asks for an address or a file to open."""

    entered = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._job_recipes: set[Path] = set()
        self._recent_paths: list[Path] = []
        self._logo = logo = plain_label()
        logo.setPixmap(application_icon().pixmap(72))
        self.box = QLineEdit(
            placeholderText=self.tr("Paste the address of a page, or a list of addresses"),
            maxLength=2**31 - 1,
        )
        self.box.setAccessibleName(self.tr("Address"))
        self.box.setMinimumSize(460, 36)
        self.box.setAcceptDrops(False)
        go = QPushButton(self.tr("Open"))
        go.setProperty("role", "primary")
        go.setMinimumSize(80, 36)
        self.practice = QPushButton(icon("school-outline"), self.tr("Try the practice site"))
        self.browse = QPushButton(icon("folder-open-outline"), self.tr("Open a recipe or a saved page…"))
        self.spreadsheet = QPushButton(icon("table-arrow-right"), self.tr("Open a spreadsheet of addresses…"))
        self._recent = QVBoxLayout()
        self._recent.setSpacing(0)
        layout = QVBoxLayout(self)
        layout.setSpacing(10)
        layout.addSpacing(12)
        layout.addStretch(2)
        for part in (
            logo,
            plain_label("PagePluck", role="title"),
            plain_label(
                self.tr("Open a page, click what you want, and get it as an Excel workbook."), role="muted"
            ),
            in_a_row(QWidget(), self.box, go, stretch=self.box),
            in_a_row(QWidget(), self.practice, self.spreadsheet, self.browse),
        ):
            layout.addWidget(part, 0, _CENTRE)
        layout.addSpacing(12)
        self._jobs = QFrame()
        self._jobs.setMaximumSize(1000, 460)
        self._jobs.hide()
        self._jobs.setProperty("role", "card")
        middle = QHBoxLayout()
        for stretch, part in ((1, QWidget()), (20, self._jobs), (1, QWidget())):
            middle.addWidget(part, stretch)
        layout.addLayout(middle)
        layout.addLayout(self._recent)
        layout.addStretch(3)
        self._layout, self._middle = layout, middle
        self.box.textEdited.connect(self._take_list)
        for signal in (self.box.returnPressed, go.clicked):
            signal.connect(lambda: self.entered.emit(self.box.text()))

    def _take_list(self, text: str) -> None:
        """Open pasted lines at once, as a one-line box cannot show them."""
        if len(text.strip().splitlines()) > 1:
            self.box.clear()
            self.entered.emit(text)

    def add_jobs(self, listing: QWidget) -> None:
        in_a_column(self._jobs, listing, stretch=listing)

    def show_jobs(self, recipes: list[str]) -> None:
        """Show the list of jobs if there are any. `recipes` are their files, which are not listed twice."""
        self._jobs.setVisible(bool(recipes))
        self._logo.setVisible(not recipes)
        self._layout.setStretchFactor(self._middle, 30 if recipes else 0)
        if (paths := set(map(Path, recipes))) != self._job_recipes:
            self._job_recipes = paths
            self.list_recent(self._recent_paths)

    def list_recent(self, paths: list[Path]) -> None:
        self._recent_paths = paths
        paths = [path for path in paths if path not in self._job_recipes][: 3 if self._job_recipes else None]
        while (item := self._recent.takeAt(0)) and (widget := item.widget()):
            widget.deleteLater()
        if paths:
            self._recent.addWidget(plain_label(self.tr("Recent recipes"), role="heading"), 0, _CENTRE)
        for path in paths:
            button = QToolButton()
            button.setText(menu_text(path.stem))
            button.setToolTip(plain_tip(str(path)))
            button.setProperty("role", "link")
            button.clicked.connect(partial(self._choose, path))
            self._recent.addWidget(button, 0, _CENTRE)

    def _choose(self, path: Path, _checked: bool = False) -> None:
        self.entered.emit(str(path))
