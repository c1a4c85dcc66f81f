"""Editing a column's rule by hand, with its values shown as they change."""

from functools import partial

from PySide6.QtWidgets import QFormLayout, QLineEdit, QListWidget

from pagepluck.core.errors import PluckError, RecipeError
from pagepluck.core.i18n import tr
from pagepluck.core.preview import column_values
from pagepluck.core.recipe import Column
from pagepluck.gui.widgets.forms import Button, Dialog, check_box, combo_box, dialog_buttons
from pagepluck.gui.widgets.text import plain_label, shorten
from pagepluck.gui.window_frame import Shell


def take_titles() -> dict[str, str]:
    """Return the title of each kind of `take`, where "@" stands for every attribute."""
    return {
        "text": tr("Its text"),
        "link": tr("Its link"),
        "image": tr("Its image"),
        "@": tr("An attribute"),
        "stars": tr("Its stars, as a number"),
        "rating": tr("Its stated rating; grey stars give none"),
        "yes_no": tr("Yes or No, for a tick or an icon"),
        "path": tr("Its path in a menu or breadcrumb"),
        "html": tr("Its HTML"),
        "main": tr("The main text"),
        "address": tr("The page's address"),
        "keyword": tr("The search keyword"),
    }


class ColumnDialog(Dialog):
    """Edits a column's selector and what it takes, and shows the values that result."""

    def __init__(self, shell: Shell, column: Column) -> None:
        super().__init__(shell.window, tr("Edit column"), 560)
        self._shell, self._column = shell, column
        self._task = shell.tasks.slot(until=self.finished)
        self._depth = shell.state.depth_of(column)
        self.name = QLineEdit(column.name)
        self.xpath = QLineEdit(column.xpath or "")
        self.otherwise = [QLineEdit(xpath) for xpath in column.otherwise]
        what, at, attribute = column.take.partition("@")
        self.take = combo_box(take_titles(), what or at)
        self.attribute = QLineEdit(attribute, placeholderText="title")
        self.regex = QLineEdit(column.regex or "", placeholderText=self.tr("All of it"))
        self.joined = check_box(self.tr("Every match, joined by"), column.join is not None)
        self.join = QLineEdit(", " if column.join is None else column.join.replace("\n", "\\n"))
        self.visible = check_box(self.tr("Only where the page shows it"), column.visible)
        self.values = QListWidget()
        self.values.setAccessibleName(self.tr("Values"))
        self.problem = plain_label(role="error", wrap=True)
        self.buttons = dialog_buttons(
            self, accept=lambda: shell.tasks.after([self._task], self._apply, self.finished)
        )
        self._form = self._lay_out()
        for box in (self.name, self.xpath, *self.otherwise, self.attribute, self.regex, self.join):
            box.textChanged.connect(self._try)
        self.take.currentIndexChanged.connect(self._try)
        self.joined.toggled.connect(self._try)
        self.visible.toggled.connect(self._try)
        self._try()

    def _lay_out(self) -> QFormLayout:
        form = QFormLayout(self)
        form.addRow(self.tr("&Name"), self.name)
        form.addRow(self.tr("&Where (XPath)"), self.xpath)
        for box in self.otherwise:
            form.addRow(self.tr("Or else"), box)
        form.addRow(self.tr("&Take"), self.take)
        form.addRow(self.tr("&Attribute"), self.attribute)
        form.addRow(self.tr("&Part (regex)"), self.regex)
        form.addRow(self.joined, self.join)
        form.addRow(self.visible)
        form.addRow(self.tr("Values"), self.values)
        form.addRow(self.problem)
        form.addRow(self.buttons)
        # A fact or a label says by itself where the value is and what to take.
        for row in (self.xpath, self.take, self.join, self.visible) if self._column.is_fact_or_label else ():
            form.setRowVisible(row, False)
        return form

    def _edited(self) -> Column:
        what = self.take.currentData()
        return self._column.but(
            name=self.name.text().strip(),
            xpath=self.xpath.text().strip() or None,
            otherwise=tuple(filter(None, (box.text().strip() for box in self.otherwise))),
            take=what + self.attribute.text().strip().lstrip("@") if what == "@" else what,
            visible=self.visible.isChecked(),
            regex=self.regex.text() or None,
            join=self.join.text().replace("\\n", "\n") if self.joined.isChecked() else None,
        )

    def _try(self) -> None:
        state, edited = self._shell.state, self._edited()
        self._form.setRowVisible(self.attribute, self.take.currentData() == "@")
        self.join.setEnabled(self.joined.isChecked())
        if any(other.name == edited.name != self._column.name for other in state.recipe.all_columns):
            self._task.cancel()
            self._show([], RecipeError(self.tr("Another column has this name. Choose another.")))
            return
        visit = state.visits.get(self._depth)
        work = partial(column_values, visit.page if visit else None, state.recipe.levels[self._depth], edited)
        self._task.compute(work, self._show, partial(self._show, []))

    def _show(self, values: list[str | None], error: PluckError | None = None) -> None:
        self.values.clear()
        self.values.addItems([shorten(value or "", 200) for value in values[:200]])
        self.problem.setText(str(error or ""))
        self.buttons.button(Button.Ok).setEnabled(error is None)

    def _apply(self) -> None:
        if not self.problem.text():
            self._shell.state.edit_column(self.tr("Edit column"), self._column.name, self._edited())
            self.accept()
