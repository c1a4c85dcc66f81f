"""The regex builder: from marked source to a pattern, its groups, and rows and columns."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialogButtonBox, QPushButton

from pagepluck.core.document import Span
from pagepluck.core.errors import PluckError
from pagepluck.core.i18n import format_count, tr
from pagepluck.core.infer import GroupTable, group_table, learn_snippet, learn_source_regex
from pagepluck.core.recipe import Column, Level, RegexRows, with_table
from pagepluck.gui.features.infer import add_typed_column
from pagepluck.gui.features.regexes.match_table import MatchTable
from pagepluck.gui.features.regexes.pattern_box import PatternBox
from pagepluck.gui.features.regexes.snippet_box import SnippetBox
from pagepluck.gui.widgets.forms import Button, Dialog, dialog_buttons, push_button
from pagepluck.gui.widgets.text import plain_label
from pagepluck.gui.window_frame import Shell


class RegexBuilder(Dialog):
    """Builds a regex from marked source. It is not modal, so the user can go on highlighting."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, tr("Regex builder"))
        self._state = shell.state
        self._learn_task = shell.tasks.slot(until=self.finished)
        self._test_task = shell.tasks.slot(until=self.finished)
        self._column_task = shell.tasks.slot(until=self.finished)
        self._notice = shell.notices.slot("regex rows", until="edit")
        self._table: GroupTable | None = None
        self.examples: list[Span] = []
        """The stretches of the page's source that the pattern was learned from."""
        self.resize(760, 600)
        rows = self._state.level.rows
        self.snippet, self.results = SnippetBox(), MatchTable()
        self.pattern = PatternBox(rows.regex if isinstance(rows, RegexRows) else "")
        self.make_rows = QPushButton(self.tr("Make rows and &columns from the groups"))
        self.make_rows.setProperty("role", "primary")
        self.add_column = push_button(self.tr("&Add as a column"), self._add_column)
        self._lay_out()
        self.snippet.changed.connect(self._learn_snippet)
        self.pattern.changed.connect(self._test)
        tasks = self._learn_task, self._test_task, self._column_task
        self.make_rows.clicked.connect(lambda: shell.tasks.after(tasks, self._make_rows, self.finished))
        self._state.visit_changed.connect(self._page_changed)
        self._test()

    def learn_from(self, examples: list[Span]) -> None:
        if page := self._state.page:
            self.snippet.set_text("")
            self.examples = examples
            self._learn(partial(learn_source_regex, page.source, examples))

    def _lay_out(self) -> None:
        buttons = dialog_buttons(self, Button.Close)
        for button in (self.add_column, self.make_rows):
            buttons.addButton(button, QDialogButtonBox.ButtonRole.ActionRole)
        advice = self.tr("Highlight each value that you want in a piece of the source, and mark it.")
        parts = plain_label(advice, wrap=True), self.snippet, self.pattern, self.results, buttons
        self.stack(*parts, stretch={self.snippet: 2, self.results: 3})

    def _page_changed(self) -> None:
        self.examples = []
        self._test()

    def _learn_snippet(self) -> None:
        box, page = self.snippet, self._state.page
        if page is None or not box.targets:
            self._learn_task.cancel()
            return
        self.examples = []
        self._learn(partial(learn_snippet, box.text, box.targets, page.source, exact=box.exact.isChecked()))

    def _learn(self, work: Callable[[], str]) -> None:
        self._learn_task.compute(work, self._learned, partial(self._show, None))

    def _learned(self, pattern: str) -> None:
        self.pattern.set_pattern(pattern)
        self._test()

    def _test(self) -> None:
        state = self._state
        if state.page is None or not self.pattern.pattern:
            self._test_task.cancel()
            self._show(None)
            return
        work = partial(group_table, state.page, self.pattern.pattern)
        self._test_task.compute(work, self._show, partial(self._show, None))

    def _show(self, table: GroupTable | None, error: PluckError | None = None) -> None:
        self._table = table if table and table.matches else None
        self.make_rows.setEnabled(self._table is not None)
        self.add_column.setEnabled(self._table is not None and len(self._table.columns) == 1)
        if table is None:
            self.results.show_rows([], [], "")
            self.results.show_problem(str(error or ""))
            return
        names = [self._heading(column) for column in table.columns]
        summary = format_count(
            table.matches, self.tr("1 match on this page"), self.tr("{} matches on this page")
        )
        self.results.show_rows(names, table.shown, summary)

    def _heading(self, column: Column) -> str:
        numbered = column.group and isinstance(column.group, int)
        return self.tr("Group {}: {}").format(column.group, column.name) if numbered else column.name

    def _make_rows(self) -> None:
        if self._table is None:
            return
        state, table = self._state, Level(rows=self._table.rows, columns=self._table.columns)
        replaces = bool(state.level.all_columns)
        state.edit(self.tr("Rows from a regex"), with_table(state.recipe, state.depth, table))
        if replaces:
            text = self.tr("The groups have replaced the earlier columns.")
            self._notice.show(text, {self.tr("Undo"): self._state.undo.undo})
        self.accept()

    def _add_column(self) -> None:
        add_typed_column(
            self._state,
            self._column_task,
            "regex",
            self.pattern.pattern,
            self.accept,
            partial(self._show, None),
        )
