"""Finds, with no click, a scripted page's list, the paging that works, and the data that it loaded."""

import threading
from typing import NamedTuple

from pagepluck.core.document import Element, Page, is_data, visible_text
from pagepluck.core.extract import extract_rows
from pagepluck.core.fetch import BrowserDownloader, Rendered, own_renderer, render_if_needed
from pagepluck.core.infer.browser.clicked_row_details import find_row_opener
from pagepluck.core.infer.browser.paging_probe import try_paging
from pagepluck.core.infer.data.api_discovery import DataOffer, loaded_lists
from pagepluck.core.infer.data.page_counters import stated_count
from pagepluck.core.infer.data.second_page_check import verify_offer
from pagepluck.core.infer.suggestion_previews import unasked_offers
from pagepluck.core.recipe import Level, Recipe, Request, Take, pages_in_browser, signs_in, with_table

_MOST_OFFERS = 4
_PLACE_NAMES = ("lat", "latitude", "coordinates")
_DRAWINGS = "//canvas | //svg[count(.//*) > 20] | //*[@role='application' or @aria-roledescription='map']"
_LEAST_ROWS_OF_A_MAIN_LIST = 5
_LEAST_SHARE_OF_A_MAIN_LIST = 0.2


class PageSurvey(NamedTuple):
    """The list and the data that were found on a scripted page."""

    shown: Recipe | None
    """The list that the page shows, with the paging that was found to work."""
    behind: DataOffer | None = None
    """The same list from data that agrees with it, has all its columns, and is at least as complete."""
    others: tuple[DataOffer, ...] = ()
    """The other lists in the data that the page loaded, largest first."""
    has_drawing: bool = False
    """The page has a chart or a map, whose numbers are only in its data."""
    opener: Element | None = None
    """What to click in the list's first row, if its rows have no link and open by a click."""
    is_about_a_thing: bool = False
    """The page is about one product or article, so the data that it loaded is not taken unasked."""

    @property
    def best_data(self) -> DataOffer | None:
        """The data to take unasked: that behind the shown list, or else that of a chart or a map."""
        if self.shown is None and not self.is_about_a_thing and self.others and self.has_drawing:
            return self.others[0]
        return self.behind


def survey_page(request: Request, shown: Rendered, recipe: Recipe, cancel: threading.Event) -> PageSurvey:
    """Do `survey_with` in a browser of its own."""
    with own_renderer(recipe.fetch, recipe.start, request) as browser:
        return survey_with(browser, request, shown, recipe, cancel)


def survey_with(
    browser: BrowserDownloader,
    request: Request,
    shown: Rendered,
    recipe: Recipe,
    cancel: threading.Event | None = None,
) -> PageSurvey:
    """Survey a page for a recipe that has no columns yet. Only a rendered page has data."""
    table, behind, opener = None, None, None
    # Data that needs the steps' sign-in could not be had by a later run.
    has_data = bool(shown.responses) and not signs_in(recipe)
    offers = unasked_offers(shown.page)[:1]
    for offer in (offer for offer in offers if offer.table.rows):
        table = with_table(recipe, 0, offer.table).but(next=offer.table.next)
        if table.rows is None:
            break
        opener = find_row_opener(offer.rows[0])
        probe = try_paging(browser, request, shown, table, cancel, for_data=has_data)
        if table.next is None or pages_in_browser(table):
            table = table.but(next=probe.paging)
        found = probe.find_data(table) if has_data and not probe.error else None
        if found and _is_as_complete(found, shown.page, table) and (found := verify_offer(found, cancel)):
            behind = found.with_all_columns(shown.page)
            # The data's keys name the columns that the page leaves unnamed.
            pairs = zip(table.columns, behind.recipe.columns, strict=False)
            table = table.but(columns=tuple(own.but(name=data.name) for own, data in pairs))
    lists = loaded_lists(recipe, shown.responses) if has_data else []
    unseen = [offer for offer in lists if not (behind and _reads_the_same(offer, behind))]
    others = tuple(filter(None, (verify_offer(offer, cancel) for offer in unseen[:_MOST_OFFERS])))
    is_map = any(
        column.name.casefold() in _PLACE_NAMES for each in others[:1] for column in each.recipe.columns
    )
    has_drawing = is_map or bool(shown.page.xpath(_DRAWINGS))
    if table and others and not behind and _labels_a_drawing(table, offers[0].rows, others[0], has_drawing):
        return PageSurvey(None, others=others, has_drawing=True)
    return PageSurvey(
        table, behind, others, has_drawing, opener, is_about_a_thing=bool(offers) and table is None
    )


def _labels_a_drawing(table: Recipe, rows: list[Element], data: DataOffer, has_drawing: bool) -> bool:
    """Whether a shown list is only a chart's legend, or a map's markers, one for each item of data."""
    is_bare = len(table.columns) == 1 and not table.columns[0].takes_url and table.next is None
    return is_bare and (data.row_count == len(rows) or (has_drawing and data.row_count > len(rows)))


def render_unless_complete(
    browser: BrowserDownloader, page: Page, request: Request, cancel: threading.Event | None = None
) -> Rendered | None:
    """Render a page. None if its scripts add little, or add nothing to its main list."""
    rendered = render_if_needed(browser, page, cancel, request)
    return None if rendered is None or _has_whole_list(page, rendered.page) else rendered


def _is_as_complete(data: DataOffer, page: Page, table: Recipe) -> bool:
    """Whether data is the shown list with every column, and with no fewer rows than the page says it has."""
    is_short = data.is_counted and data.row_count < (stated_count(page, table.rows) or 0)
    return data.is_same_list and not data.missing and not is_short


def _has_whole_list(fetched: Page, shown: Page) -> bool:
    own, built = unasked_offers(fetched)[:1], unasked_offers(shown)[:1]
    if not (own and built) or len(own[0].rows) < max(len(built[0].rows), _LEAST_ROWS_OF_A_MAIN_LIST):
        return False
    # JSON in a script is the same in both, and says nothing of what the browser shows.
    if built[0].table.rows is None or any(map(is_data, built[0].rows[:1])):
        return False
    text = visible_text(fetched.root)
    if sum(len(visible_text(row)) for row in own[0].rows) < _LEAST_SHARE_OF_A_MAIN_LIST * len(text):
        return False
    # Scripts often rewrite a date, as an age or in the reader's own format.
    has_dates = _count_dates(own[0].table) >= _count_dates(built[0].table)
    compared = (
        c for c in built[0].table.columns if c.take == Take.TEXT and not (has_dates and c.type == "date")
    )
    words = built[0].table.but(columns=tuple(compared))
    known = {cell for row in extract_rows(fetched, own[0].table) for cell in row}
    return all(cell in known or cell in text for row in extract_rows(shown, words) for cell in row if cell)


def _count_dates(table: Level) -> int:
    return sum(column.type == "date" for column in table.columns)


def _reads_the_same(one: DataOffer, other: DataOffer) -> bool:
    places = {(offer.page.url.partition("?")[0], offer.recipe.rows) for offer in (one, other)}
    return len(places) == 1
