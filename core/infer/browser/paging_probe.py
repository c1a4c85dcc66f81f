"""Tries buttons and scrolling in a hidden browser, to learn which brings more rows, and with what data."""

import threading
from contextlib import suppress
from typing import NamedTuple

from pagepluck.core.document import Page
from pagepluck.core.errors import FetchError, PageError, RequestCancelled
from pagepluck.core.extract import find_records
from pagepluck.core.fetch import BrowserDownloader, Rendered, SkippedPages, XhrResponse, own_renderer
from pagepluck.core.infer.data.api_discovery import DataOffer, find_data
from pagepluck.core.infer.pagination.next_page import learn_next
from pagepluck.core.infer.pagination.scripted_buttons import buttons_to_try
from pagepluck.core.recipe import Level, Paging, Recipe, Request, ScrollPaging, pages_in_browser


class PagingProbe(NamedTuple):
    """The result of trying a list's paging: the page, its data, and the rule that worked."""

    page: Page
    responses: tuple[XhrResponse, ...]
    paging: Paging | None = None
    """The click or scroll that brought more rows."""
    fetched: Page | None = None
    """The page before its scripts ran."""
    error: FetchError | None = None
    """Why `paging` could not be checked. It is the first rule that the site failed on, and none worked."""
    is_proposed: bool = False
    """`paging` is what the page's markup alone suggests, and so has been offered already."""
    was_guessed: bool = False
    """The level's own rule is that one, and not the user's choice."""
    draws_rows_in_view: bool = False
    """The page draws only some of its rows at a time. A run scrolls through them with no rule for it."""

    def find_data(self, recipe: Recipe) -> DataOffer | None:
        """Find the data behind the rows that `recipe` reads from the probed page."""
        paged = recipe.but(next=recipe.next or self.paging)
        return find_data(self.page, paged, self.responses, self.fetched)


def probe_paging(
    request: Request, shown: Rendered, recipe: Recipe, level: Level, cancel: threading.Event
) -> PagingProbe:
    """Do `try_paging` in a browser of its own."""
    with own_renderer(recipe.fetch, recipe.start, request) as browser:
        probe = try_paging(browser, request, shown, level, cancel)
        if probe.paging == ScrollPaging() and level.next is None and not probe.error:
            with suppress(FetchError):
                [whole] = browser.sample(request, level, 1, cancel)
                counts = [len(find_records(each.page, level.rows)) for each in (shown, whole)]
                probe = probe._replace(draws_rows_in_view=counts[1] > counts[0])
    guess = learn_next(shown.page)
    return probe._replace(is_proposed=probe.paging == guess, was_guessed=level.next == guess)


def try_paging(
    browser: BrowserDownloader,
    request: Request,
    shown: Rendered,
    level: Level,
    cancel: threading.Event | None = None,
    *,
    for_data: bool = True,
) -> PagingProbe:
    """Try the level's own button, then the list's other likely ones, then scrolling, until rows come.

    Steps may change something on the site, so they are repeated only to check paging that the user set.
    `for_data` also fetches the page plainly, for the JSON that it may hold.
    """
    probe = PagingProbe(shown.page, shown.responses)
    acts = any(step.do not in ("scroll", "wait") for step in level.steps) or request.method != "GET"
    for rule in _rules_to_try(shown.page, level, only_its_own=acts):
        try:
            batches = browser.sample(request, level.but(next=rule), 2, cancel)
        except SkippedPages:
            continue
        except FetchError as error:
            if isinstance(error, RequestCancelled):
                raise
            probe = probe if probe.error else probe._replace(paging=rule, error=error)
            continue
        responses = tuple(response for batch in batches for response in batch.responses)
        if len(batches) > 1:
            probe = PagingProbe(_page_with_first_rows(*batches[:2], level=level), responses, rule)
            break
        probe = probe._replace(page=batches[0].page, responses=responses)
    if for_data and not acts:
        with suppress(PageError):
            fetched = browser.fetcher.send(request, cancel).page(browser.fetcher.fetch.encoding)
            return probe._replace(fetched=fetched)
    return probe


def _rules_to_try(page: Page, level: Level, *, only_its_own: bool) -> list[Paging]:
    own = [level.next] if level.next and pages_in_browser(level) else []
    if only_its_own or level.rows is None or (level.next and not own):
        return own
    rows = [record.element for record in find_records(page, level.rows)]
    return list(dict.fromkeys([*own, *buttons_to_try(page, rows), ScrollPaging()]))


def _page_with_first_rows(*batches: Rendered, level: Level) -> Page:
    """Return the second snapshot if the list only grew, and otherwise the first."""
    before, after = (len(find_records(batch.page, level.rows)) for batch in batches)
    return batches[after == before + len(batches[1].fresh or ())].page
