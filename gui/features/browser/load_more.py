"""Offers that come from looking past the shown page: scrolling for more rows, and the data behind it."""

import threading
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from pagepluck.core.errors import PluckError
from pagepluck.core.fetch import Rendered
from pagepluck.core.infer import DataOffer, PagingProbe, find_data, probe_paging
from pagepluck.core.recipe import ClickPaging, Recipe, ScrollPaging, pages_in_browser, signs_in
from pagepluck.core.secrets import count_unsaved_secrets
from pagepluck.gui.shell import Shell
from pagepluck.gui.widgets.text import shorten


class LoadMoreOffers(QObject):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self._look_job = shell.jobs.slot()
        self._find_data_job = shell.jobs.slot()
        self._use_data_job = shell.jobs.slot()
        self._data_notice = shell.notices.slot("data")
        self._scroll_notice = shell.notices.slot("scroll")
        self._no_more_notice = shell.notices.slot("no more")
        self._looked_at: object = None
        self._probe: PagingProbe | None = None
        self._declined = False
        self._cancel = threading.Event()
        self._state.recipe_changed.connect(self._follow)
        self._state.visit_changed.connect(self._follow)
        self._data_notice.dismissed.connect(self._decline)
        shell.closing.connect(lambda: self._cancel.set())
        shell.level_menu.connect(self._offer_in_menu)

    def _follow(self) -> None:
        state, visit, level = self._state, self._state.visit, self._state.level
        self._data_notice.hide()
        self._find_data_job.cancel()
        self._use_data_job.cancel()
        subject = (visit, bool(level.columns), level.rows, level.next, level.steps)
        if subject == self._looked_at:
            self._find_data()
            return
        self._looked_at, self._probe = subject, None
        self._cancel.set()
        self._cancel = threading.Event()
        self._look_job.cancel()
        self._scroll_notice.hide()
        self._no_more_notice.hide()
        if visit and level.columns and (visit.rendered or (level.next is None and visit.scripted)):
            shown = Rendered(visit.page, None, visit.captured)
            work = partial(probe_paging, visit.request, shown, state.recipe, level, self._cancel)
            self._look_job.start(work, self._looked, self._failed)

    def _looked(self, probe: PagingProbe) -> None:
        self._probe, level = probe, self._state.level
        if level.next is None and probe.paging:
            choices = {self.tr("Take them all"): self._use_scrolling}
            self._scroll_notice.show(self.tr("More rows come as this page is scrolled."), choices)
        elif pages_in_browser(level) and not probe.paging:
            clicked = isinstance(level.next, ClickPaging)
            text = (
                self.tr("That button brought no more rows.")
                if clicked
                else self.tr("Scrolling brought no more rows.")
            )
            self._no_more_notice.show(text, tone="warning")
        self._find_data()

    def _failed(self, error: PluckError) -> None:
        if pages_in_browser(self._state.level):
            self._no_more_notice.show(
                self.tr("The paging could not be checked. {}").format(error), tone="warning"
            )

    def _find_data(self) -> None:
        state, probe = self._state, self._probe
        # Data that needs the steps' sign-in could not be had by a later run.
        if (
            probe
            and state.visit
            and state.visit.rendered
            and not (state.depth or signs_in(state.level) or self._declined)
        ):
            recipe = state.recipe.but(next=state.recipe.next or probe.paging)
            work = partial(find_data, probe.page, recipe, probe.responses, probe.fetched)
            self._find_data_job.start(work, self._offer_data, lambda error: None)

    def _offer_data(self, offer: DataOffer | None) -> None:
        if offer is None:
            return
        text = self.tr("These values arrive as data. Reading that is much faster and needs no browser.")
        if offer.missing:
            text += " " + self.tr("It lacks: {}.").format(shorten(", ".join(offer.missing)))
        self._data_notice.show(text, {self.tr("Read the data"): partial(self._use_data, offer)})

    def _decline(self) -> None:
        self._declined = True

    def _use_data(self, offer: DataOffer) -> None:
        self._use_data_job.start(offer.accept, partial(self._start_at_data, count_unsaved_secrets()))

    def _start_at_data(self, held: int, recipe: Recipe) -> None:
        self._state.edit(self.tr("Read the data behind the page"), recipe)
        self._shell.loader.open_start()
        self._shell.warn_without_keyring(held)

    def _use_scrolling(self) -> None:
        self._state.edit_level(self.tr("Set the next page"), next=ScrollPaging())

    def _offer_in_menu(self, menu: QMenu, part: str) -> None:
        page = self._state.page
        if part == "next" and page and page.kind == "html" and self._state.level.next != ScrollPaging():
            menu.addAction(self.tr("Scroll down for more rows"), self._use_scrolling)
