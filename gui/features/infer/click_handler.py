"""Turning clicks into edits of the recipe."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal

from pagepluck.core.document import Element, Node, Page, element_of, find_neighbour
from pagepluck.core.errors import LearnError, PluckError
from pagepluck.core.extract import extract_value, is_empty_box
from pagepluck.core.infer import (
    Click,
    ClickResult,
    LearnContext,
    PickOptions,
    learn_next,
    relearn,
    split_into_rows,
    table_at,
    warm_cache,
)
from pagepluck.core.preview import learn_click
from pagepluck.core.recipe import Level, Paging, Take
from pagepluck.gui.features.infer.category_choice import CategoryChoice
from pagepluck.gui.features.infer.take_whole_table import TableTaker
from pagepluck.gui.widgets.notices import Choices
from pagepluck.gui.window_frame import Shell


class Picker(QObject):
    """Learns from clicks one at a time, in the order in which they were made."""

    next_picked = Signal(object)
    """A paging rule was learned from a click."""
    button_clicked = Signal(object, object)
    """A plain click was on a button or a tab: the `Click`, and that element."""
    added = Signal(object)
    """A plain click on this element made a column."""
    finished = Signal()
    """A click has been learned from, or found to change nothing."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self.task = shell.editing_slot()
        self._warm_up_task = shell.tasks.slot()
        self._prompt = shell.notices.slot("waiting", urgency="prompt")
        self._total_notice = shell.notices.slot("total", until="edit")
        self._menu_link_notice = shell.notices.slot("menu link", until="edit")
        self._repeats_notice = shell.notices.slot("repeats", until="run")
        self._frame_notice = shell.notices.slot("frame")
        self._joined_notice = shell.notices.slot("joined", until="run", urgency="aside")
        self._old_price_notice = shell.notices.slot("old price", until="run", urgency="aside")
        self._tables = TableTaker(shell)
        self.categories = CategoryChoice(shell)
        self._queue: deque[Callable[[LearnContext], None]] = deque()
        self._awaited: Callable[[Click], object] | None = None
        self._added: tuple[Node, int] | None = None
        """The node that made the newest column, and that edit's index in the undo history."""
        self._prompt.dismissed.connect(self.stop_waiting)
        self._state.visit_changed.connect(self._page_changed)
        self._state.samples_changed.connect(lambda: self._enqueue(self._relearn))

    def clicked(self, click: Click) -> None:
        """Handle a plain click in the page."""
        if awaited := self._awaited:
            self.stop_waiting()
            awaited(click)
        elif isinstance(click.node, Element) and is_empty_box(click.node):
            self._shell.box_clicked.emit(click.node)
        elif not (self.categories.at(click.node) or self._offer_frame(click.node)):
            self.pick(click)
        # Last, so that the panels follow while the click is being learned.
        self._state.select(click.node)

    def pick(self, click: Click, options: PickOptions = PickOptions()) -> None:  # noqa: B008
        self._enqueue(partial(self._learn, click, options))

    def correct(self, click: Click, column: str, *, wanted: bool = True) -> None:
        """Put a value in a column, or take it out. A column that the value has only just made is undone."""
        if not wanted and (category := self.categories.at(click.node)):
            self.categories.switch(category)
            return
        if (
            wanted
            and self._added == (click.node, self._state.undo.index())
            and column != self._state.column_name
        ):
            self._state.undo.undo()
        self.pick(click, PickOptions(column=column, wanted=wanted))

    def ask_for_value(self, column: str) -> None:
        prompt = self.tr("Click the value that belongs in “{}”.").format(column)
        self.wait_for_click(prompt, lambda click: self.correct(click, column))

    def make_rows(self, column: str) -> None:
        """Give each value like this column's a row of its own."""

        def done(context: LearnContext, outcome: ClickResult) -> None:
            if self._state.level == context.level:
                self._state.apply_learned(self.tr("One row for each"), outcome.level, outcome.picks)

        self._enqueue(
            lambda context: self._start_task(
                partial(split_into_rows, context, column), partial(done, context)
            )
        )

    def pick_next(self, click: Click) -> None:
        self._enqueue(
            lambda context: self._start_task(partial(learn_next, context.page, click.node), self._apply_next)
        )

    def pick_table(self, click: Click) -> None:
        self._enqueue(
            lambda context: self._start_task(
                partial(table_at, context.page, click.node, detail=context.detail), self._apply_table
            )
        )

    def use_total(self, xpath: str | None) -> None:
        self._state.edit_level(self.tr("Check the total"), total=xpath)
        text = self.tr("That is the site's total. A run that gets fewer rows will be marked incomplete.")
        self._total_notice.show(text)

    def wait_for_click(self, prompt: str, then: Callable[[Click], object]) -> None:
        """Give the next click in the page to `then`."""
        self._awaited = then
        self._prompt.show(prompt, {self.tr("Cancel"): self.stop_waiting})

    def stop_waiting(self) -> None:
        self._awaited = None
        self._prompt.hide()

    def move(self, direction: str) -> None:
        """Select the current node's parent, first child or sibling, or with "add" make it a column."""
        node = self._state.node
        if node is None:
            return
        if direction == "add":
            self.pick(Click(node))
        elif (target := find_neighbour(node, direction)) is not None:
            self._state.select(target)

    def _page_changed(self) -> None:
        self.stop_waiting()
        self._queue.clear()
        self.task.cancel()
        self._warm_up_task.cancel()
        if page := self._state.page:
            self._warm_up_task.compute(partial(warm_cache, page), lane="recipe")

    def _offer_frame(self, node: Node) -> bool:
        page, element = self._state.page, element_of(node)
        if page is None or element is None or element.tag not in ("iframe", "frame"):
            return False
        if address := extract_value(page, element, "link"):
            self._frame_notice.show(
                self.tr("This part is a page of its own, shown in a frame. Open it to pick its values."),
                {self.tr("Open the frame"): partial(self._shell.loader.open_link, address)},
            )
        return bool(address)

    def _enqueue(self, step: Callable[[LearnContext], None]) -> None:
        self._queue.append(step)
        self._advance()

    def _advance(self) -> None:
        while self._queue and not self.task.busy and (page := self._state.page):
            self._queue.popleft()(self._make_context(page))

    def _make_context(self, page: Page) -> LearnContext:
        state = self._state
        taken = frozenset(column.name for column in state.recipe.all_columns)
        elsewhere = tuple(pick for other in state.similar for pick in state.picks_on(other))
        return LearnContext(page, state.level, state.picks, state.similar, taken, state.depth > 0, elsewhere)

    def _start_task(self, work: Callable[[], object], done: Callable[..., object]) -> None:
        def ended(act: Callable[..., object], result: object) -> None:
            act(result)
            self._advance()
            self.finished.emit()

        self._shell.error_notice.hide()
        self.task.compute(work, partial(ended, done), partial(ended, self._show_error), "recipe")

    def _show_error(self, error: PluckError) -> None:
        self._shell.error_notice.show(
            str(error), tone="warning" if isinstance(error, LearnError) else "error"
        )

    def _learn(self, click: Click, options: PickOptions, context: LearnContext) -> None:
        if options.column is None or any(column.name == options.column for column in context.level.columns):
            self._start_task(
                partial(learn_click, context, click, options),
                partial(self._apply_outcome, click, options, context),
            )

    def _apply_outcome(
        self, click: Click, options: PickOptions, context: LearnContext, outcome: ClickResult
    ) -> None:
        state = self._state
        if state.level != context.level:
            # The recipe was edited meanwhile, so this answer would undo that edit.
            self._queue.appendleft(partial(self._learn, click, options))
            return
        if outcome.kind == "next" and state.level.is_menu:
            self._show_error(
                LearnError(self.tr("That link pages the list, not the menu. Click it under “List page”."))
            )
        elif outcome.kind == "next":
            self._apply_next(outcome.next)
        elif outcome.kind == "button":
            self.button_clicked.emit(click, outcome.button)
        elif outcome.kind == "total":
            self.use_total(outcome.level.total)
        elif outcome.kind == "known":
            state.select_column(outcome.column)
            if outcome.repeats and outcome.column:
                self._offer_rows(click, outcome.column, is_another=True)
        elif outcome.menu_link:
            insist = partial(self._apply_outcome, click, options, context, replace(outcome, menu_link=None))
            self._offer_to_go(outcome.menu_link, insist)
        else:
            self._use_column(click, options, outcome)

    def _offer_to_go(self, address: str, insist: Callable[[], None]) -> None:
        choices: Choices = {
            self.tr("Go to that page"): partial(self._shell.loader.open_link, address),
            self.tr("Make a column of it"): insist,
        }
        self._menu_link_notice.show(self.tr("That is a link in the site's menu."), choices)

    def _use_column(self, click: Click, options: PickOptions, outcome: ClickResult) -> None:
        state, is_new = self._state, outcome.kind == "new"
        state.apply_learned(
            self.tr("Add column") if is_new else self.tr("Correct column"), outcome.level, outcome.picks
        )
        state.select_column(outcome.column)
        if is_new:
            self._added = click.node, state.undo.index()
            if options == PickOptions() and (element := element_of(click.node)) is not None:
                self.added.emit(element)
        if outcome.repeats and outcome.column:
            self._offer_rows(click, outcome.column)
        if outcome.joined and outcome.column:
            text = self.tr("“{}” has all the values like that one in each row.").format(outcome.column)
            keep_first = partial(self._keep_first, outcome.column)
            self._joined_notice.show(
                text,
                {self.tr("Keep only the first"): keep_first},
                holds=partial(self._has_column, outcome.column),
            )
        if outcome.old_price is not None:
            add = partial(self.pick, Click(outcome.old_price), PickOptions(take=Take.TEXT))
            text = self.tr("Some prices are crossed out. “{}” has the current ones.").format(outcome.column)
            self._old_price_notice.show(
                text, {self.tr("Add the old price"): add}, holds=partial(self._has_column, outcome.column)
            )

    def _keep_first(self, name: str) -> None:
        for column in (column for column in self._state.recipe.all_columns if column.name == name):
            self._state.edit_column(self.tr("Edit column"), name, column.but(join=None))

    def _offer_rows(self, click: Click, column: str, *, is_another: bool = False) -> None:
        choices = {
            self.tr("One row for each"): partial(self.make_rows, column),
            self.tr("All in one cell"): partial(self.pick, click, PickOptions(column=column, join="\n")),
        }
        if is_another:
            choices[self.tr("A column of its own")] = partial(self.pick, click, PickOptions(single=True))
        self._repeats_notice.show(
            self.tr("This page has several values like “{}”.").format(column),
            choices,
            holds=lambda: self._state.level.rows is None and self._has_column(column),
        )

    def _has_column(self, name: str | None) -> bool:
        return any(column.name == name for column in self._state.level.columns)

    def _relearn(self, context: LearnContext) -> None:
        def done(level: Level) -> None:
            if self._state.level == context.level and level.columns != context.level.columns:
                self._state.apply_learned(self.tr("Fit columns to more pages"), level, context.picks)

        if context.picks and context.detail and context.level.rows is None:
            self._start_task(partial(relearn, context), done)

    def _apply_next(self, rule: Paging | None) -> None:
        if rule is None:
            self._show_error(
                LearnError(self.tr("That does not lead to a next page. Click the link or button itself."))
            )
        else:
            self.next_picked.emit(rule)

    def _apply_table(self, table: Level | None) -> None:
        if table is None:
            self._show_error(
                LearnError(self.tr("That is not part of a table or list. Click a value inside one."))
            )
        else:
            self._tables.take(self.tr("Take the whole table"), table)
