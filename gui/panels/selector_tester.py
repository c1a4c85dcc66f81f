"""XPath, CSS and regex, tested as they are typed."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QComboBox, QListView, QTabBar, QToolButton, QWidget

from pagepluck.core.errors import PluckError
from pagepluck.core.extract import Language, SelectorMatch, SelectorResult, try_expression
from pagepluck.core.i18n import format_count
from pagepluck.core.infer import SelectorChoice, list_selectors
from pagepluck.gui.background_tasks import TaskPool, TaskSlot
from pagepluck.gui.state import WindowState
from pagepluck.gui.widgets.expression_box import ExpressionBox
from pagepluck.gui.widgets.item_models import DISPLAY, TOP, Index
from pagepluck.gui.widgets.layouts import in_a_column, in_a_row, make_column
from pagepluck.gui.widgets.text import plain_label, shorten

LANGUAGES: tuple[Language, ...] = ("xpath", "css", "regex")
_EXAMPLES = {"xpath": "//h3/a", "css": "h3 > a", "regex": "<h3>(.*?)</h3>"}


class SelectorTester(QWidget):
    """Tests an expression as it is typed. Selecting a node, but not a match, fills in its shortest ones."""

    use_asked = Signal()

    def __init__(self, state: WindowState, tasks: TaskPool, pick_task: TaskSlot) -> None:
        super().__init__()
        self._alternatives_task = tasks.slot()
        self._test_task = tasks.slot()
        self._state, self._pick_task = state, pick_task
        self._texts = dict.fromkeys(LANGUAGES, "")
        self._choosing = False
        self.tabs = QTabBar(expanding=False)
        for title in ("XPath", "CSS", self.tr("Regex")):
            self.tabs.addTab(title)
        self.count = plain_label(role="muted")
        self.use = QToolButton()
        self.use.setText(self.tr("Use it…"))
        self.use.setEnabled(False)
        self.use.setProperty("role", "link")
        self.box = ExpressionBox(self.tr("Expression"), _EXAMPLES["xpath"])
        self.others = QComboBox(placeholderText=self.tr("Other ways"))
        self.others.setEnabled(False)
        self.others.setAccessibleName(self.tr("Other ways to say it"))
        self.others.setFixedWidth(self.fontMetrics().horizontalAdvance(self.tr("Other ways")) + 44)
        self.others.view().setMinimumWidth(520)
        self.problem = plain_label(role="error", wrap=True)
        self.problem.setContentsMargins(10, 2, 10, 2)
        self.problem.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._matches = _MatchModel(self)
        self.matches = QListView(uniformItemSizes=True)
        self.matches.setAccessibleName(self.tr("Matches"))
        self.matches.setMouseTracking(True)
        self.matches.setModel(self._matches)
        self.matches.setMinimumHeight(30)
        self.matches.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._lay_out()
        self.tabs.currentChanged.connect(self._switch)
        self.box.edited.connect(self._typed)
        self.others.activated.connect(self._take_other)
        self.use.clicked.connect(self.use_asked)
        self.matches.selectionModel().currentChanged.connect(self._choose)
        state.node_changed.connect(self._describe_node)
        state.visit_changed.connect(self._page_changed)

    @property
    def language(self) -> Language:
        return LANGUAGES[self.tabs.currentIndex()]

    def show_expression(self, language: Language, expression: str) -> None:
        self._texts[language] = expression
        with QSignalBlocker(self.tabs):
            self.tabs.setCurrentIndex(LANGUAGES.index(language))
        self._switch()

    def _lay_out(self) -> None:
        head = in_a_row(QWidget(), self.tabs, self.use, stretch=self.tabs)
        entry = in_a_row(QWidget(), self.box, stretch=self.box)
        count = in_a_row(QWidget(), self.count, self.others, stretch=self.count)
        answer = make_column(self.problem, self.matches, stretch=self.matches)
        in_a_column(self, head, entry, count, answer, stretch=answer)
        self.problem.hide()

    def _page_changed(self) -> None:
        self.others.clear()
        self.others.setEnabled(False)
        if self._state.page is None:
            self._texts = dict.fromkeys(LANGUAGES, "")
            self.box.set_text("")
        self._test()

    def _describe_node(self) -> None:
        page, node = self._state.page, self._state.node
        if not self._choosing and page and node is not None:
            self._alternatives_task.compute(
                partial(list_selectors, page, node), self._offer, after=[self._pick_task]
            )
        else:
            self._alternatives_task.cancel()

    def _offer(self, found: list[SelectorChoice]) -> None:
        self.others.clear()
        # Outside a list, marking similar nodes would look as if they had been picked too.
        alone = self._state.level.rows is None or self._state.level.is_menu
        worst_first = sorted(
            found, key=lambda choice: (not (alone and choice.count > 1), -len(choice.expression))
        )
        self._texts = dict.fromkeys(LANGUAGES, "") | {
            choice.language: choice.expression for choice in worst_first
        }
        for choice in found:
            label = f"{choice.label} ({choice.count:,}):  {shorten(choice.expression, 90)}"
            self.others.addItem(label, f"{choice.language} {choice.expression}")
        self.others.setEnabled(bool(found))
        self._switch()

    def _take_other(self) -> None:
        language, _, expression = self.others.currentData().partition(" ")
        self.others.setCurrentIndex(-1)
        self.show_expression(language, expression)

    def _switch(self) -> None:
        self.box.set_text(self._texts[self.language])
        self.box.setPlaceholderText(_EXAMPLES[self.language])
        self._test()

    def _typed(self, text: str) -> None:
        self._alternatives_task.cancel()
        self._texts[self.language] = text
        self._test()

    def _test(self) -> None:
        page, expression = self._state.page, self.box.text()
        self._state.set_expression(self.language, expression)
        if page is None or not expression.strip():
            self._test_task.cancel()
            self._show(SelectorResult())
            self.count.clear()
            return
        self.count.setText(self.tr("Testing…"))
        work = partial(try_expression, page, self.language, expression, self._state.level.rows)
        self._test_task.compute(work, self._show, self._explain)

    def _show(self, result: SelectorResult, problem: str = "") -> None:
        self._matches.show(result.matches)
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self.matches.setVisible(not problem)
        self.use.setEnabled(result.count > 0)
        kinds = {"text": self.tr("Text"), "number": self.tr("A number"), "boolean": self.tr("True or false")}
        many = format_count(result.count, self.tr("1 match"), self.tr("{} matches"))
        self.count.setText("" if problem else kinds.get(result.result, many))
        self._state.show_selector_result(result)

    def _explain(self, error: PluckError) -> None:
        self._show(SelectorResult(), str(error))

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid() and (node := self._matches.shown[index.row()].node) is not None:
            self._choosing = True
            self._state.select(node)
            self._choosing = False


class _MatchModel(QAbstractListModel):
    shown: tuple[SelectorMatch, ...] = ()

    def show(self, matches: tuple[SelectorMatch, ...]) -> None:
        self.beginResetModel()
        self.shown = matches
        self.endResetModel()

    def rowCount(self, parent: Index = TOP) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        return shorten(self.shown[index.row()].text, 200) if role == DISPLAY else None
