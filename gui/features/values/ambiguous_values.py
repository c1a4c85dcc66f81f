"""Asking what a column's values mean, when they can be read in two ways."""

from datetime import date
from functools import partial

from PySide6.QtCore import QDate, QLocale, QObject

from pagepluck.core.preview import Preview
from pagepluck.core.recipe import Column
from pagepluck.core.values import Cell, TypeQuestion, plain_text, question_for
from pagepluck.gui.widgets.text import shorten
from pagepluck.gui.window_frame import Shell


class AmbiguousValuePrompt(QObject):
    """Asks what the values mean in the first column that can be read in two ways."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self._task = shell.tasks.slot()
        self._notice = shell.notices.slot("ambiguous column")
        self._kept_as_text: set[tuple[str, str]] = set()
        shell.state.recipe_replaced.connect(self._kept_as_text.clear)
        shell.state.preview_changed.connect(self._check)

    def _check(self) -> None:
        self._task.start(partial(self._first_question, self._shell.state.preview), self._ask)

    def _first_question(self, preview: Preview) -> TypeQuestion | None:
        for index, column in enumerate(preview.columns if preview.rows else ()):
            texts = (row.raw[index] for row in preview.rows)
            question = question_for(column, texts, preview.rows[0].page.language)
            if question and (column.type == "date" or _column_key(column) not in self._kept_as_text):
                return question
        return None

    def _ask(self, question: TypeQuestion | None) -> None:
        if question is None:
            self._notice.hide()
            return
        name = question.answers[0][1].name
        choices = {self._meaning(cell): partial(self._answer, typed) for cell, typed in question.answers}
        text = question.answers[0][1].but(type="text", decimal=None, date_order=None)
        choices[self.tr("Keep as text")] = partial(self._answer, text)
        asked = self.tr("What does {} mean in “{}”?").format(shorten(question.example, 30), shorten(name, 30))
        self._notice.show(asked, choices)

    def _meaning(self, cell: Cell) -> str:
        if isinstance(cell, date):
            return QLocale().toString(QDate(cell.year, cell.month, cell.day), self.tr("d MMMM yyyy"))
        digits = plain_text(cell)
        return self.tr("{}, with decimals").format(digits) if "." in digits else digits

    def _answer(self, typed: Column) -> None:
        state = self._shell.state
        if typed.type == "text":
            self._kept_as_text.add(_column_key(typed))
        for column in (column for column in state.recipe.all_columns if column.name == typed.name):
            since = column.since if typed.type == "date" else None
            answered = column.but(
                guessed=None, since=since, type=typed.type, decimal=typed.decimal, date_order=typed.date_order
            )
            state.edit_column(self.tr("Change type"), column.name, answered)
        self._check()


def _column_key(column: Column) -> tuple[str, str]:
    """Identify a column by its selector, which stays the same when it is renamed."""
    return column.xpath or "", f"{column.cell} {column.group} {column.regex} {column.fact} {column.label}"
