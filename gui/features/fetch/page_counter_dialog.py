"""Paging by counting up a number in the request."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QSpinBox

from pagepluck.core.errors import PluckError, RecipeError
from pagepluck.core.extract import next_request
from pagepluck.core.i18n import tr
from pagepluck.core.infer import counter_choices
from pagepluck.core.preview import PageVisit
from pagepluck.core.recipe import CounterPaging, Recipe
from pagepluck.gui.features.fetch.base_dialog import Change, SettingsDialog
from pagepluck.gui.widgets.text import plain_label
from pagepluck.gui.window_frame import Shell

_LONGEST_SHOWN = 160


class CounterDialog(SettingsDialog):
    """Sets paging by a counter, and shows the request for the next page."""

    def __init__(self, shell: Shell, visit: PageVisit) -> None:
        purpose = tr(
            "For a site with no next link. The number is counted up until a page brings no new rows."
        )
        super().__init__(shell, tr("Count up the page number"), purpose)
        self._visit = visit
        self._choices: list[CounterPaging] = []
        self.parameter = QComboBox(editable=True)
        self.first = QSpinBox(minimum=0, maximum=10**9, value=1)
        self.step = QSpinBox(minimum=-(10**6), maximum=10**6, value=1)
        self.next_page = plain_label(wrap=True)
        self.form.addRow(self.tr("The number's &name"), self.parameter)
        self.form.addRow(self.tr("On the &first page it is"), self.first)
        self.form.addRow(self.tr("Each page &adds"), self.step)
        self.form.addRow(self.tr("The next page will be"), self.next_page)
        self.parameter.currentIndexChanged.connect(self._choose)
        for changed in (self.parameter.editTextChanged, self.first.valueChanged, self.step.valueChanged):
            changed.connect(self._show_next)
        rows = self.state.preview.count
        self.task_slot().start(
            partial(counter_choices, visit.page, visit.request, rows), self._offer, self.show_problem
        )

    def change(self, recipe: Recipe) -> Change:
        rule, depth, visit = self._rule(), self.state.depth, self._visit

        def changed() -> Recipe:
            if not (rule.parameter and rule.step and next_request(visit.page, rule, visit.request)):
                raise RecipeError(
                    tr("This leads to no other page. Name the number, and give a step other than 0.")
                )
            return recipe.with_level(depth, next=rule)

        return changed

    def _offer(self, choices: list[CounterPaging]) -> None:
        now = self.state.level.next
        kept = [now] if isinstance(now, CounterPaging) else []
        others = [choice for choice in choices if not kept or choice.parameter != kept[0].parameter]
        self._choices = kept + others or [CounterPaging("page")]
        self.parameter.addItems([choice.parameter for choice in self._choices])

    def _choose(self, index: int) -> None:
        if 0 <= index < len(self._choices):
            self.first.setValue(self._choices[index].first)
            self.step.setValue(self._choices[index].step)

    def _rule(self) -> CounterPaging:
        return CounterPaging(self.parameter.currentText().strip(), self.first.value(), self.step.value())

    def _show_next(self) -> None:
        rule = self._rule()
        try:
            found = next_request(self._visit.page, rule, self._visit.request) if rule.parameter else None
        except PluckError as error:
            self.next_page.setText(str(error))
            return
        text = "\n".join((found.url, (found.body or b"").decode(errors="replace"))).strip() if found else ""
        self.next_page.setText(text if len(text) < _LONGEST_SHOWN else "…" + text[-_LONGEST_SHOWN:])
