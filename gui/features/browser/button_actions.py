"""Offers the actions for a page's button: press it, page with it, or open each row's details with it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from pagepluck.core.document import Element, Node, element_of
from pagepluck.core.errors import PluckError
from pagepluck.core.fetch import Rendered
from pagepluck.core.infer import (
    Click,
    DetailPlan,
    PickOptions,
    find_row_opener,
    plan_row_click,
    press_step,
    step_on,
)
from pagepluck.core.recipe import Step, Take
from pagepluck.gui.features.browser.loaded_data_notices import DataOffers, LeftPage
from pagepluck.gui.features.infer import DetailPages, Picker
from pagepluck.gui.window_frame import Shell


class ButtonActions(QObject):
    """Asks what a click on a button means, and adds steps and detail levels that click."""

    def __init__(self, shell: Shell, picker: Picker, details: DetailPages, data: DataOffers) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self._picker, self._details, self._data = picker, details, data
        self._plan_task = shell.editing_slot()
        self._question = shell.notices.slot("button", until="edit")
        self._offer_notice = shell.notices.slot("row click")
        self._data_notice = shell.notices.slot("details as data", until="edit")
        self._offered: object = None
        self._planned_depth: int | None = None
        picker.button_clicked.connect(self._ask)
        data.details_asked.connect(self._open_rows)
        data.data_details_asked.connect(self._open_rows_of_data)
        shell.node_menu.connect(self._add_to_menu)
        shell.level_menu.connect(self._add_to_detail_menu)
        self._state.visit_changed.connect(self._plan_task.cancel)
        self._state.visit_changed.connect(self._explain_data)
        self._state.preview_changed.connect(self._offer_details)

    def _ask(self, click: Click, button: Element) -> None:
        choices: dict[str, Callable[[], object]] = {}
        if self._is_in_a_row(button):
            choices[self.tr("Open each row's details")] = partial(self._open_rows, button)
            choices[self.tr("Press it in every row")] = partial(self._click_all, button)
        else:
            choices[self.tr("Press it")] = partial(self._press, button)
            choices[self.tr("Use it as Next")] = partial(self._picker.pick_next, click)
        choices[self.tr("Make a column")] = partial(self._picker.pick, click, PickOptions(take=Take.TEXT))
        self._question.show(self.tr("That is a button. What should be done with it?"), choices)

    def _add_to_menu(self, menu: QMenu, node: Node) -> None:
        page, element = self._state.page, element_of(node)
        if page is None or element is None or page.kind != "html":
            return
        if self._is_in_a_row(element):
            menu.addAction(
                self.tr("Click this to open each row's details"), partial(self._open_rows, element)
            )
        first = menu.addMenu(self.tr("Before reading the page"))
        first.addAction(self.tr("Click this"), partial(self._press, element))
        first.addAction(self.tr("Click every one like this"), partial(self._click_all, element))
        first.addAction(self.tr("Wait for this"), lambda: self._add_step(step_on(page, element, "wait")))

    def _add_to_detail_menu(self, menu: QMenu, part: str) -> None:
        state, left, rows = self._state, self._data.left_page, self._state.preview.rows
        if part != "follow" or state.level.follow:
            return
        open_details = self.tr("Open each row's details")
        if left and left.opener is not None:
            menu.addAction(open_details, partial(self._open_rows_of_data, left))
        elif go_back := self._data.find_way_back():
            menu.addAction(self.tr("Go back to the page, to click what opens a row"), go_back)
        elif state.visit and state.visit.rendered and state.level.rows and rows:
            if (opener := find_row_opener(rows[0].element)) is not None:
                menu.addAction(open_details, partial(self._open_rows, opener))
            else:
                menu.addAction(self.tr("Click what opens a row's details…"), self._ask_for_opener)

    def _ask_for_opener(self) -> None:
        def open_rows(click: Click) -> None:
            if (element := element_of(click.node)) is not None:
                self._open_rows(element)

        self._picker.wait_for_click(self.tr("Click the part of a row that opens its details."), open_rows)

    def _offer_details(self) -> None:
        state, rows = self._state, self._state.preview.rows
        if not (state.visit and state.level.rows and rows) or state.level.follow or self._plan_task.busy:
            self._offer_notice.hide()
        elif self._offered is not state.visit and (opener := find_row_opener(rows[0].element)) is not None:
            self._offered = state.visit
            choices = {self.tr("Open each row's details"): partial(self._open_rows, opener)}
            self._offer_notice.show(self.tr("These rows have no link, but open by a click."), choices)

    def _is_in_a_row(self, element: Element) -> bool:
        rows = {row.element for row in self._state.preview.rows} if self._state.level.rows else set()
        return element in rows or not rows.isdisjoint(element.iterancestors())

    def _press(self, element: Element) -> None:
        if page := self._state.page:
            self._add_step(press_step(page, element, self._state.level))

    def _add_step(self, step: Step) -> None:
        self._state.edit_level(self.tr("Add a step"), steps=(*self._state.level.steps, step))

    def _click_all(self, element: Element) -> None:
        """Add the step, unless the clicks would all fill one dialog: that makes a detail level."""
        if page := self._state.page:
            add_step = partial(self._add_step, step_on(page, element, "click-all"))
            if self._is_in_a_row(element) and self._state.level.follow is None:
                self._open_rows(element, lambda error: add_step())
            else:
                add_step()

    def _open_rows(self, element: Element, failed: Callable[[PluckError], None] | None = None) -> None:
        state, visit = self._state, self._state.visit
        if visit is None:
            return
        self._shell.say(self.tr("Opening a few rows in a hidden browser…"))
        shown = Rendered(visit.page, None, visit.captured)
        work = partial(plan_row_click, visit.request, shown, state.recipe, state.depth, element)
        self._plan_task.start_cancellable(work, partial(self._use_plan, element, state.recipe), failed)

    def _open_rows_of_data(self, left: LeftPage) -> None:
        assert left.opener is not None
        self._shell.say(self.tr("Opening a few rows in a hidden browser…"))
        shown = Rendered(left.visit.page, None, left.visit.captured)
        work = partial(plan_row_click, left.visit.request, shown, left.recipe, 0, left.opener, data=left.data)
        self._plan_task.start_cancellable(work, partial(self._use_plan_for_data, left))

    def _use_plan_for_data(self, left: LeftPage, plan: DetailPlan) -> None:
        """Add the details below the data's rows or, if only the page leads to them, go back to the page."""
        state, before = self._state, self._state.recipe
        if self._data.left_page is not left:
            return
        if plan.data:
            state.edit_level(self.tr("Add a detail page"), follow=plan.recipe.follow)
        else:
            steps = (*plan.recipe.steps, *filter(None, [plan.step]))
            self._data.return_to_page(left, plan.recipe.but(steps=steps))
        if plan.step:
            self._data.tell_of_lost_columns(before)
        else:
            self._planned_depth = 1
            self._details.go_to(1, partial(self._data.tell_of_lost_columns, before))

    def _use_plan(self, element: Element, planned_for: object, plan: DetailPlan) -> None:
        state, text = self._state, self.tr("Add a detail page")
        show_details = partial(self._details.go_to, state.depth + 1)
        self._planned_depth = None if plan.step else state.depth + 1
        if state.recipe != planned_for:
            self._open_rows(element)
        elif plan.step:
            self._add_step(plan.step)
        elif plan.data:
            left = LeftPage(state.visit, state.recipe, plan.data, element) if state.visit else None
            self._data.move_to_data(text, plan.accept, show_details, left)
        else:
            state.visits.pop(state.depth + 1, None)
            state.edit(text, plan.recipe)
            show_details()

    def _explain_data(self) -> None:
        """Say why a row's details are shown as JSON, and not as the panel that the user clicked open."""
        state = self._state
        if state.page and state.depth == self._planned_depth:
            self._planned_depth = None
            if state.page.kind == "json":
                text = self.tr(
                    "The site sends each row's details as this data. Click the values that you want."
                )
                self._data_notice.show(text)
