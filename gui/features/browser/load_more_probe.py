"""Tries a list's buttons and scrolling in a hidden browser, and offers the one that brings more rows."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu

from pagepluck.core.errors import PluckError
from pagepluck.core.fetch import Rendered
from pagepluck.core.infer import PagingProbe, probe_paging
from pagepluck.core.recipe import ClickPaging, Paging, ScrollPaging, pages_in_browser
from pagepluck.gui.window_frame import Shell


class LoadMoreOffers(QObject):
    """Checks paging by click or scroll, and finds it for a list that has none."""

    probed = Signal()

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self._check_task = shell.editing_slot()
        # Run need not wait for this one, which leads only to an offer.
        self._find_task = shell.tasks.slot()
        self._offer_notice = shell.notices.slot("scroll")
        self._no_more_notice = shell.notices.slot("no more")
        self._subject: object = None
        self._state.recipe_changed.connect(self._probe_if_changed)
        self._state.visit_changed.connect(self._probe_if_changed)
        shell.level_menu.connect(self._offer_in_menu)

    def _subject_with(self, paging: Paging | None) -> object:
        level = self._state.level
        return self._state.visit, bool(level.columns), level.rows, paging, level.steps

    def _probe_if_changed(self) -> None:
        state, visit, level = self._state, self._state.visit, self._state.level
        if (subject := self._subject_with(level.next)) == self._subject:
            return
        self._subject = subject
        state.show_probe(None)
        self._check_task.cancel()
        self._find_task.cancel()
        self._offer_notice.hide()
        self._no_more_notice.hide()
        if (
            visit
            and level.columns
            and not level.click
            and (visit.rendered or (level.next is None and visit.scripted))
        ):
            shown = Rendered(visit.page, None, visit.captured)
            work = partial(probe_paging, visit.request, shown, state.recipe, level)
            task = self._check_task if pages_in_browser(level) else self._find_task
            task.start_cancellable(work, self._report, self._report_failure)

    def _report(self, probe: PagingProbe) -> None:
        level = self._state.level
        self._state.show_probe(probe)
        works = None if probe.error else probe.paging
        choices = {self.tr("Take them all"): partial(self._use, works)} if works else {}
        if probe.error:
            self._report_failure(probe.error)
        elif level.next is None and works and not probe.is_proposed:
            by_button = self.tr("More rows come when the list's button is pressed.")
            scrolled = self.tr("More rows come as this page is scrolled.")
            self._offer_notice.show(by_button if isinstance(works, ClickPaging) else scrolled, choices)
        elif pages_in_browser(level) and works != level.next:
            self._report_no_rows(probe, works)
        self.probed.emit()

    def _report_no_rows(self, probe: PagingProbe, works: Paging | None) -> None:
        if probe.was_guessed:
            self._use(works)
            return
        if isinstance(self._state.level.next, ClickPaging):
            text = self.tr("That button brought no more rows.")
        else:
            text = self.tr("Scrolling brought no more rows.")
        choices = {self.tr("Use what does"): partial(self._use, works)} if works else {}
        self._no_more_notice.show(text, choices, tone="warning")

    def _report_failure(self, error: PluckError) -> None:
        if pages_in_browser(self._state.level):
            self._no_more_notice.show(
                self.tr("The paging could not be checked. {}").format(error), tone="warning"
            )

    def _use(self, paging: Paging | None) -> None:
        # It has just been tried.
        self._subject = self._subject_with(paging)
        self._state.edit_level(self.tr("Set the next page"), next=paging)

    def _offer_in_menu(self, menu: QMenu, part: str) -> None:
        state = self._state
        if part == "next" and state.page and state.page.kind == "html" and state.level.next != ScrollPaging():
            use = partial(state.edit_level, self.tr("Set the next page"), next=ScrollPaging())
            menu.addAction(self.tr("Scroll down for more rows"), use)
