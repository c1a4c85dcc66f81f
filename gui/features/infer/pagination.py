"""Paging in the window: proposing a next link, and trying a rule on page 2 before a run depends on it."""

from functools import partial

from PySide6.QtCore import QObject

from pagepluck.core.document import Page
from pagepluck.core.errors import PluckError
from pagepluck.core.infer import SecondPage, is_in_menu, learn_next, try_second_page
from pagepluck.core.preview import PageVisit
from pagepluck.core.recipe import ClickPaging, Paging, ScrollPaging
from pagepluck.gui.features.infer.click_handler import Picker
from pagepluck.gui.status_hints import next_step
from pagepluck.gui.window_frame import Shell


class PagingActions(QObject):
    """Finds the next link, offers it, and checks a paging rule on page 2."""

    def __init__(self, shell: Shell, picker: Picker) -> None:
        super().__init__(shell)
        self._shell, self._state, self._picker = shell, shell.state, picker
        self._find_task = shell.tasks.slot()
        self._check_task = shell.editing_slot()
        self._offer_notice = shell.notices.slot("next")
        self._check_notice = shell.notices.slot("next checked", until="run")
        self.found: Paging | None = None
        """The rule that was found on the shown page with no click."""
        self._proposed = False
        self._found_on: PageVisit | None = None
        """The sample page that has that rule, if the shown one is too short to go on."""
        self._searched: set[Page] = set()
        self._tried: set[Paging | None] = set()
        self._state.probe_changed.connect(self._withdraw_if_useless)
        picker.next_picked.connect(self.use)
        self._state.visit_changed.connect(self._find_next)
        self._state.samples_changed.connect(self._find_next_in_samples)
        self._state.recipe_changed.connect(self._find_next_in_samples)
        self._state.recipe_changed.connect(self._propose)
        self._state.recipe_changed.connect(self._check)

    def ask_for_click(self) -> None:
        self._picker.wait_for_click(
            self.tr("Click the link or button that leads to the next page."), self._picker.pick_next
        )

    def use(self, rule: Paging) -> None:
        self._state.edit_level(self.tr("Set the next page"), next=rule)

    def _check(self) -> None:
        state, level = self._state, self._state.level
        visit = (self._found_on if level.next == self.found else None) or state.visit
        if (
            visit is None
            or level.next in self._tried
            or isinstance(level.next, ClickPaging | ScrollPaging | None)
        ):
            return
        self._tried.add(level.next)
        fetcher = self._shell.loader.fetcher(state.depth)
        work = partial(
            try_second_page, visit.page, visit.request, level, lambda request: fetcher(request).page
        )
        self._shell.say(self.tr("Checking page 2…"))
        self._check_task.start(
            work, partial(self._report_second_page, state.depth, level.next), self._report_failure
        )

    def _find_next(self) -> None:
        self.found, self._proposed, self._tried = None, False, {self._state.level.next}
        self._found_on, self._searched = None, set()
        page: Page | None = self._state.page
        if page:
            self._find_task.compute(partial(learn_next, page), self._keep_found)
        else:
            self._find_task.cancel()

    def _find_next_in_samples(self) -> None:
        """Look for a next link on the sample pages: a product with few reviews has none."""
        state = self._state
        if self.found or state.level.next or state.level.rows is None or self._find_task.busy:
            return
        samples = state.samples.get(state.depth, {}).values()
        if visit := next((each for each in samples if each.page not in self._searched), None):
            self._searched.add(visit.page)
            self._find_task.compute(partial(learn_next, visit.page), partial(self._keep_found, on=visit))

    def _keep_found(self, rule: Paging | None, on: PageVisit | None = None) -> None:
        # The page's next link belongs to its main list. A menu is the same on every page.
        self.found, self._found_on = None if self._state.level.is_menu else rule, on
        self._propose()
        self._find_next_in_samples()

    def _propose(self) -> None:
        level = self._state.level
        if level.next is not None or level.is_blank:
            self._offer_notice.hide()
        elif self.found is not None and level.rows is not None and not self._proposed:
            if (picks := self._state.picks) and all(is_in_menu(pick.node) for pick in picks):
                return
            self._proposed = True
            choices = {self.tr("Take all pages"): partial(self.use, self.found)}
            self._offer_notice.show(self.tr("This list goes on over more pages."), choices)

    def _withdraw_if_useless(self) -> None:
        """Withdraw the offer of a button if it was tried, and something else brought the rows."""
        probe = self._state.probe
        is_tried = isinstance(self.found, ClickPaging)
        if probe and probe.paging and is_tried and not (probe.is_proposed or probe.error):
            self.found = probe.paging
            self._offer_notice.hide()

    def _report_second_page(self, depth: int, rule: Paging, second: SecondPage) -> None:
        state = self._state
        if depth >= len(state.recipe.levels) or state.recipe.levels[depth].next != rule:
            return
        if second.rule != rule:
            self._tried = {second.rule}
            state.edit(self.tr("Mend the next page"), state.recipe.with_level(depth, next=second.rule))
        if second.problem:
            choices = {self.tr("Pick the next link"): self.ask_for_click}
            self._check_notice.show(
                second.problem, choices, tone="warning", holds=lambda: state.level.next == second.rule
            )
        else:
            self._check_notice.hide()
            self._shell.say(
                self.tr("Page 2 was checked and goes on with the list. Press Run to get every page.")
            )

    def _report_failure(self, error: PluckError) -> None:
        rule = self._state.level.next
        self._shell.say(next_step(self._state))
        self._check_notice.show(
            self.tr("Page 2 could not be checked. {}").format(error),
            tone="warning",
            holds=lambda: self._state.level.next == rule,
        )
