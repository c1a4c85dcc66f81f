"""Offering a page's lists, or its one thing, as soon as it loads."""

from functools import partial

from PySide6.QtCore import QObject

from pagepluck.core.document import Page
from pagepluck.core.extract import SelectorMatch, SelectorResult
from pagepluck.core.i18n import format_count
from pagepluck.core.infer import ListOffer, find_offers, unasked_offers
from pagepluck.core.preview import offers_beside_parent_row, preview_level
from pagepluck.core.recipe import OTHER_LABELS, Level, Request
from pagepluck.gui.features.infer.suggestion_grid import SuggestionGrid
from pagepluck.gui.features.infer.take_whole_table import TableTaker
from pagepluck.gui.panels.preview import PreviewPanel
from pagepluck.gui.widgets.notices import NoticeSlot
from pagepluck.gui.widgets.text import shorten
from pagepluck.gui.window_frame import Shell


class ListSuggestions(QObject):
    """Offers the lists of a page that has no columns yet, one at a time."""

    def __init__(self, shell: Shell, preview: PreviewPanel) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self._find_task = shell.tasks.slot()
        self._sample_task = shell.tasks.slot()
        self._notice = shell.notices.slot("suggestion")
        self._tables = TableTaker(shell)
        self.sample = SuggestionGrid(preview)
        self._offers: list[ListOffer] = []
        self._marked: SelectorResult | None = None
        self._sampled: tuple[Page, Level, Request] | None = None
        self._state.samples_changed.connect(self._samples_changed)
        self._notice.closed.connect(self._unmark)
        self._state.visit_changed.connect(self._page_changed)
        self._state.recipe_changed.connect(self._recipe_changed)

    def look(self) -> None:
        """Offer lists even if the level has columns already."""
        if page := self._state.page:
            self._find_task.compute(partial(find_offers, page), partial(self._show_offers, is_asked=True))

    def withdraw(self) -> None:
        """Stop offering the lists of the shown page."""
        self._find_task.cancel()
        self._notice.hide()
        self._unmark()

    def advise(self, button: str, offer: NoticeSlot) -> None:
        """Name an offer's button in the status bar for as long as the offer is in front."""
        self._shell.say(self.tr("Press “{}”, or click each value that you want.").format(button), about=offer)

    def show_sample(self, page: Page, table: Level, request: Request) -> None:
        """Show the first rows of an offered table in the empty preview."""
        self._sampled = page, table, request
        continues_list_rows = self._state.depth > 0 and table.rows is None
        self.sample.verticalHeader().setVisible(not continues_list_rows)
        pages = [page, *self._state.similar] if continues_list_rows else [page]
        show = partial(self.sample.show_rows, first=len(self._state.recipe.all_columns))
        self._sample_task.compute(partial(preview_level, pages, table, {}, request), show)

    def _samples_changed(self) -> None:
        if self._sampled and self._sampled[0] is self._state.page:
            self.show_sample(*self._sampled)

    def _page_changed(self) -> None:
        self._find_task.cancel()
        state = self._state
        if not state.level.is_blank or (visit := state.visit) is None:
            return
        if state.depth:
            above = state.visits.get(state.depth - 1)
            parent = (above.page, state.recipe.levels[state.depth - 1], above.request) if above else None
            taken = [column.name for column in state.recipe.all_columns]
            pages = [visit.page, *state.similar]
            work = partial(offers_beside_parent_row, pages, visit.request.url, taken, parent)
        else:
            work = partial(unasked_offers, visit.page)
        self._find_task.compute(work, self._show_offers)

    def _recipe_changed(self) -> None:
        if not self._state.level.is_blank:
            self.withdraw()

    def _show_offers(self, found: list[ListOffer], is_asked: bool = False) -> None:
        self._offers = found
        if found:
            self._offer(0, is_asked)
        elif not self._shell.notices.has_choices and not (self._state.depth and self._state.level.is_blank):
            self._shell.say(self.tr("No list was found on this page. Click each value that you want."))

    def _offer(self, index: int, is_asked: bool = True) -> None:
        offer = self._offers[index]
        rows = format_count(len(offer.rows), self.tr("1 row"), self.tr("{} rows"))
        names = shorten(", ".join(c.name for c in offer.table.columns if c.label != OTHER_LABELS), 400)
        if offer.page_type:
            text, button = (
                self._page_type_texts()[offer.page_type].format(names),
                self.tr("Take these values"),
            )
        else:
            text, button = self.tr("Found a list of {}: {}").format(rows, names), self.tr("Take this list")
        choices = {button: partial(self._take, offer)}
        if len(self._offers) > 1:
            choices[self.tr("Show another")] = partial(self._offer, (index + 1) % len(self._offers))
        self._notice.show(text, choices, one_line=True)
        self.advise(button, self._notice)
        if (visit := self._state.visit) and self._state.level.is_blank:
            self.show_sample(visit.page, offer.table, visit.request)
        marks = offer.values if offer.page_type else offer.rows
        if self._state.node is None:
            self._marked = SelectorResult(len(marks), tuple(SelectorMatch("", each) for each in marks))
            self._state.show_selector_result(self._marked)
        # A page about one thing is recognised by its top, so it stays there.
        is_list_page = not (self._state.depth or offer.page_type)
        if marks and (is_asked or is_list_page) and (index or self._state.node is None):
            self._state.reveal.emit(marks[0])

    def _page_type_texts(self) -> dict[str, str]:
        return {
            "product": self.tr("Found a product: {}"),
            "article": self.tr("Found an article: {}"),
            "organization": self.tr("Found a firm's contacts: {}"),
            "record": self.tr("Found labelled values: {}"),
        }

    def _hide_sample(self) -> None:
        self._sampled = None
        self._sample_task.cancel()
        self.sample.hide()

    def _unmark(self) -> None:
        self._hide_sample()
        if self._state.selector_result is self._marked:
            self._state.show_selector_result(SelectorResult())

    def _take(self, offer: ListOffer) -> None:
        self._tables.take(
            self.tr("Take the values") if offer.page_type else self.tr("Take the list"), offer.table
        )
