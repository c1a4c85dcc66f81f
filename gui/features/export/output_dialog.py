"""The output settings: extra columns, repeats, filters, splitting and thumbnails."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QLineEdit, QPushButton, QSpinBox, QVBoxLayout, QWidget

from pagepluck.core.errors import PluckError
from pagepluck.core.export import check_options
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column, Extra, Filter, FilterTest, Output, Take
from pagepluck.gui.widgets.column_checklist import ColumnChecklist
from pagepluck.gui.widgets.filter_titles import filter_titles
from pagepluck.gui.widgets.forms import (
    Dialog,
    check_box,
    combo_box,
    dialog_buttons,
    remove_button,
    side_by_side,
)
from pagepluck.gui.widgets.text import plain_label
from pagepluck.gui.widgets.theme import icon
from pagepluck.gui.window_frame import Shell


def _first_test(column: Column) -> FilterTest:
    return "at least" if column.type in ("number", "date") else "contains"


class FilterLine(QWidget):
    """Edits one filter: a column, a test and a value."""

    def __init__(self, columns: Sequence[Column], rule: Filter | None) -> None:
        super().__init__()
        self._first_tests = {column.name: _first_test(column) for column in columns}
        self._rule = rule = rule or Filter(columns[0].name, _first_test(columns[0]))
        self._column_name = rule.column
        self.column = combo_box({name: name for name in (*self._first_tests, rule.column)}, rule.column)
        self.test = combo_box(filter_titles(), rule.test)
        self.value = QLineEdit(str(rule.value), placeholderText=self.tr("Value"))
        self.remove = remove_button()
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.column, self.test, self.value, self.remove):
            layout.addWidget(widget)
        self.test.currentIndexChanged.connect(self._enable)
        self.column.currentIndexChanged.connect(self._suit_test)
        self._enable()

    def rule(self) -> Filter:
        # An untouched 1.234 from the recipe stays a number; as text it would mean thousands.
        value = self.value.text().strip() if self.value.text() != str(self._rule.value) else self._rule.value
        return Filter(
            self.column.currentData(), self.test.currentData(), value if self.value.isEnabled() else ""
        )

    def _suit_test(self) -> None:
        """Move to the new column's first test, unless the user has chosen another."""
        before, self._column_name = self._column_name, self.column.currentData()
        if self.test.currentData() == self._first_tests.get(before):
            self.test.setCurrentIndex(
                self.test.findData(self._first_tests.get(self._column_name, "contains"))
            )

    def _enable(self) -> None:
        self.value.setEnabled(self.test.currentData() not in ("filled", "empty"))


class OutputDialog(Dialog):
    """Edits the recipe's output settings."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.window, tr("Output settings"), 660)
        self._state = shell.state
        output, columns = shell.state.recipe.output, shell.state.recipe.output_columns
        self._columns = columns
        extras: dict[Extra, str] = {
            "address": self.tr("Source address"),
            "page": self.tr("Page number"),
            "time": self.tr("Collected at"),
        }
        self.extras = {extra: check_box(title, extra in output.extra) for extra, title in extras.items()}
        self.unique = ColumnChecklist([column.name for column in columns], output.unique)
        self.filters: list[FilterLine] = []
        self.split = check_box(self.tr("After every"), output.split_rows is not None)
        self.size_box = QSpinBox(minimum=1, maximum=10**9, suffix=self.tr(" rows"))
        self.size_box.setGroupSeparatorShown(True)
        self.size_box.setValue(output.split_rows or 100_000)
        into = {"sheets": self.tr("start a new sheet"), "files": self.tr("start a new file")}
        self.into = combo_box(into, output.split_into)
        self.thumbnails = check_box(
            self.tr("Download them, and show thumbnails in the workbook"), output.thumbnails
        )
        self.thumbnails.setEnabled(any(column.take == Take.IMAGE or column.download for column in columns))
        separators = {
            None: self.tr("As Excel expects on this computer"),
            ",": self.tr("Comma"),
            ";": self.tr("Semicolon"),
        }
        self.separator = combo_box(separators, output.separator)
        self.problem = plain_label(role="error", wrap=True)
        self._filter_lines = QVBoxLayout()
        self._lay_out()
        for rule in output.filters:
            self._add_filter(rule)

    def accept(self) -> None:
        recipe = self._state.recipe.but(output=self._output())
        if recipe.output.thumbnails:
            recipe = recipe.with_each_column(lambda c: c.but(download=True) if c.take == Take.IMAGE else c)
        try:
            check_options(recipe.output_columns, recipe.output)
        except PluckError as error:
            self.problem.setText(str(error))
            return
        self._state.edit(self.tr("Output settings"), recipe)
        super().accept()

    def _output(self) -> Output:
        return self._state.recipe.output.but(
            extra=tuple(extra for extra, box in self.extras.items() if box.isChecked()),
            unique=self.unique.ticked(),
            filters=tuple(line.rule() for line in self.filters),
            split_rows=self.size_box.value() if self.split.isChecked() else None,
            split_into=self.into.currentData(),
            thumbnails=self.thumbnails.isChecked() and self.thumbnails.isEnabled(),
            separator=self.separator.currentData(),
        )

    def _add_filter(self, rule: Filter | None = None) -> None:
        line = FilterLine(self._columns, rule)
        line.remove.clicked.connect(lambda: self.filters.remove(line))
        line.remove.clicked.connect(line.deleteLater)
        self._filter_lines.insertWidget(len(self.filters), line)
        self.filters.append(line)

    def _lay_out(self) -> None:
        add = QPushButton(icon("plus"), self.tr("Add a filter"), autoDefault=False)
        add.clicked.connect(lambda: self._add_filter())
        self._filter_lines.addWidget(add, alignment=Qt.AlignmentFlag.AlignLeft)
        for widget in (self.size_box, self.into):
            widget.setEnabled(self.split.isChecked())
            self.split.toggled.connect(widget.setEnabled)
        buttons = dialog_buttons(self)
        form = QFormLayout(self, verticalSpacing=12)
        form.addRow(self.tr("Extra columns"), side_by_side(*self.extras.values()))
        form.addRow(self.tr("Leave out repeats,\njudged by"), self.unique)
        form.addRow(self.tr("Save only rows where"), self._filter_lines)
        form.addRow(self.tr("Long tables"), side_by_side(self.split, self.size_box, self.into))
        form.addRow(self.tr("Pictures"), self.thumbnails)
        form.addRow(self.tr("CSV separator"), side_by_side(self.separator))
        form.addRow(self.problem)
        form.addRow(buttons)
