"""The one dialog for a job: what a refresh does with its rows, when it runs, and who is told."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QLocale, Qt, Signal
from PySide6.QtWidgets import QDialogButtonBox, QFormLayout, QLineEdit

from pagepluck.core.errors import PluckError
from pagepluck.core.i18n import tr
from pagepluck.core.jobs import (
    Job,
    key_choices,
    lists_changes,
    number_choices,
    offered_keys,
    propose_key,
    propose_number,
    read_key_in_use,
)
from pagepluck.core.recipe import Recipe, with_row_key
from pagepluck.core.watch import set_up_job
from pagepluck.gui.features.jobs.alert_list import AlertList
from pagepluck.gui.features.jobs.schedule_fields import ScheduleFields
from pagepluck.gui.widgets.column_checklist import ColumnChecklist
from pagepluck.gui.widgets.forms import Button, Dialog, check_box, combo_box, dialog_buttons, side_by_side
from pagepluck.gui.widgets.text import plain_label, plain_tip, shorten
from pagepluck.gui.window_frame import Shell


class JobDialog(Dialog):
    """Edits a job and its recipe's settings. `store_recipe` saves the recipe, and returns the listed job."""

    stored = Signal()
    refresh_asked = Signal()

    def __init__(
        self,
        shell: Shell,
        job: Job,
        recipe: Recipe,
        rows: Sequence[tuple[str | None, ...]],
        language: str | None,
        store_recipe: Callable[[Recipe], Job],
    ) -> None:
        super().__init__(shell.window, tr("Job settings"), 700)
        self._job, self._recipe, self._store_recipe = job, recipe, store_recipe
        self._keyed_recipe, self._link_key = with_row_key(recipe)
        """With a column for the link to the detail page, which is often the best key."""
        self._store_task = shell.tasks.slot()
        self._keyring_notice = shell.notices.slot("alerts in a file", until="recipe")
        output, watch = recipe.output, recipe.watch
        self.name = QLineEdit(job.title)
        self.keeps = check_box(self.tr("&Keep rows that have left the site"), output.add_new)
        self.stops = check_box(
            self.tr("Stop paging at rows that are collected already"), output.stop_at_known
        )
        self.lists = check_box(
            self.tr("&List what is new, gone or changed"), lists_changes(recipe, job.output)
        )
        self.key = ColumnChecklist(offered_keys(self._keyed_recipe), output.key or watch.key)
        if self._keyed_recipe != recipe:
            link = self.key.item(offered_keys(self._keyed_recipe).index(self._link_key[0]))
            link.setText(self.tr("{} (a new column)").format(link.text()))
        self._automatic = self._describe_automatic_key(propose_key(recipe, rows, language) if rows else ())
        self.key_note = plain_label(role="muted")
        numbers = number_choices(recipe)
        chosen = watch.number if watch.number in numbers else propose_number(recipe.all_columns, rows)
        self.number = combo_box({name: name for name in numbers}, chosen)
        self.below, self.above = self._limit_box(watch.below), self._limit_box(watch.above)
        notices = {
            "changes": self.tr("Of any change"),
            "limits": self.tr("Only when the number passes a limit"),
        }
        self.notify = combo_box(notices, watch.notify)
        self.schedule, self.alerts = ScheduleFields(job), AlertList(shell, self, job, self.name.text)
        self.problem = plain_label(role="error", wrap=True)
        self._lay_out()
        for box in (self.keeps, self.lists):
            box.toggled.connect(self._show_fields)
        self.key.itemChanged.connect(self._show_key_note)
        self._show_key_note()
        self.keeps.clicked.connect(self._propose_link)
        self.alerts.added.connect(lambda: self.lists.setChecked(True))
        self._show_fields()

    def _lay_out(self) -> None:
        self._form = form = QFormLayout(self, verticalSpacing=8)
        location = plain_label(
            self.fontMetrics().elidedText(self._job.output, Qt.TextElideMode.ElideLeft, 520), role="muted"
        )
        location.setToolTip(plain_tip(self._job.output))
        self._limits = side_by_side(
            self.number,
            plain_label(self.tr("below")),
            self.below,
            plain_label(self.tr("or above")),
            self.above,
        )
        form.addRow(self.tr("&Name"), self.name)
        form.addRow(self.tr("Saved in"), location)
        form.addRow(self.tr("Tell rows apart by"), self.key)
        form.addRow("", self.key_note)
        form.addRow(self.tr("At each refresh"), self.keeps)
        self._stopping = side_by_side(self.stops)
        self._stopping.setContentsMargins(22, 0, 0, 0)
        form.addRow("", self._stopping)
        form.addRow("", self.lists)
        form.addRow(self.tr("Chart, and limits"), self._limits)
        form.addRow(self.tr("Tell me"), self.notify)
        form.addRow(self.tr("Refresh"), self.schedule)
        form.addRow(self.tr("Send alerts to"), self.alerts)
        form.addRow(self.problem)
        self.buttons = dialog_buttons(self, Button.Cancel)
        for title, refreshes in ((self.tr("Save and refresh now"), True), (self.tr("Save"), False)):
            button = self.buttons.addButton(title, QDialogButtonBox.ButtonRole.ActionRole)
            button.setDefault(refreshes)
            button.clicked.connect(partial(self._save, refreshes))
        form.addRow(self.buttons)

    def _show_fields(self) -> None:
        has_number = self.lists.isChecked() and self.number.count() > 0
        self._form.setRowVisible(self._stopping, self.keeps.isChecked() and not self.lists.isChecked())
        self._form.setRowVisible(self._limits, has_number)
        self._form.setRowVisible(self.notify, has_number)
        self._form.setRowVisible(self.problem, bool(self.problem.text()))
        self._form.activate()
        self.adjustSize()

    def _propose_link(self, keeps: bool) -> None:
        """Tick the link as the key, so that the detail pages of known rows need not be fetched again."""
        if keeps and self._recipe.follow and len(self._link_key) == 1 and not self.key.ticked():
            self.key.tick(self._link_key[0])

    def _describe_automatic_key(self, proposed: tuple[str, ...]) -> str:
        """Say what tells rows apart with no tick: what the job has used, or else what is `proposed`."""
        used = read_key_in_use(self._job.output)
        names = used.columns if used else proposed
        if (used and used.has_address) or (proposed and proposed == tuple(key_choices(self._recipe)[-1:])):
            return self.tr("With none ticked, PagePluck uses the address of each row's page.")
        if not names:
            return self.tr("With none ticked, PagePluck chooses at the first run.")
        text = (
            self.tr("With none ticked, PagePluck uses each row's link, and then: {}.")
            if used and used.has_link
            else self.tr("With none ticked, PagePluck uses: {}.")
        )
        return text.format(shorten(", ".join(names), 40))

    def _show_key_note(self) -> None:
        if self._keyed_recipe != self._recipe and self._link_key[0] in self.key.ticked():
            text = self.tr("“{}” is not in your workbook yet. The next refresh adds it as a column.")
            self.key_note.setText(text.format(self._link_key[0]))
        else:
            self.key_note.setText(self._automatic)

    def _limit_box(self, limit: float | None) -> QLineEdit:
        locale = self.locale()
        locale.setNumberOptions(QLocale.NumberOption.OmitGroupSeparator)
        box = QLineEdit("" if limit is None else locale.toString(float(limit), "g", 15))
        box.setPlaceholderText(self.tr("No limit"))
        box.setFixedWidth(100)
        return box

    def _read_limit(self, box: QLineEdit) -> float | None:
        if not (text := box.text().strip(" £$€¥%")):
            return None
        number, is_number = self.locale().toDouble(text)
        if not is_number:
            example = self.locale().toString(12.5)
            raise PluckError(self.tr('"{}" is not a number. Type a limit such as {}.').format(text, example))
        return float(number)

    def _read_recipe(self) -> Recipe:
        recipe, key, keeps = self._recipe, self.key.ticked(), self.keeps.isChecked()
        if not set(key) <= set(key_choices(recipe)):
            recipe = self._keyed_recipe
        watch = recipe.watch.but(key=(), changes=self.lists.isChecked())
        if watch.changes and self.number.count():
            below, above, notify = (
                self._read_limit(self.below),
                self._read_limit(self.above),
                self.notify.currentData(),
            )
            if notify == "limits" and below is None and above is None:
                raise PluckError(self.tr("Type a limit, or choose to be told of any change."))
            watch = watch.but(number=self.number.currentData(), below=below, above=above, notify=notify)
        else:
            watch = watch.but(number=None, below=None, above=None, notify="changes")
        output = recipe.output.but(add_new=keeps, key=key, stop_at_known=self.stops.isChecked())
        return recipe.but(output=output, watch=watch)

    def _save(self, refreshes: bool, _checked: bool = False) -> None:
        try:
            job = self.schedule.applied_to(self._store_recipe(self._read_recipe()))
        except PluckError as error:
            self._show_problem(error)
            return
        self.buttons.setEnabled(False)
        work = partial(set_up_job, replace(job, name=self.name.text().strip()), self.alerts.changed_addresses)
        self._store_task.start(work, partial(self._finish, refreshes), self._show_problem)

    def reject(self) -> None:
        if not self._store_task.busy:
            super().reject()

    def _finish(self, refreshes: bool, in_keyring: bool) -> None:
        self.accept()
        if not in_keyring:
            text = self.tr(
                "This computer has no keyring, so the addresses for alerts, with their passwords, are kept "
                "in a file that only your account can read."
            )
            self._keyring_notice.show(text, tone="warning")
        if refreshes:
            self.refresh_asked.emit()
        self.stored.emit()

    def _show_problem(self, error: PluckError) -> None:
        self.buttons.setEnabled(True)
        self.problem.setText(str(error))
        self._show_fields()
