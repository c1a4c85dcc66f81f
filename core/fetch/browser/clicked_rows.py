"""Opens a list's rows by clicking them, for details with no address, such as a drawer's or a dialog's."""

from urllib.parse import unquote

from pagepluck.core.document import Element, evaluate
from pagepluck.core.errors import FetchError
from pagepluck.core.extract import Row, extract_rows, link_request
from pagepluck.core.fetch.browser.row_batches import BatchReader, Rendered, judge_text, read_batches
from pagepluck.core.fetch.browser.snapshot import Snapshot
from pagepluck.core.fetch.browser.step_runner import FindSecret, do_steps, steps_before_rows
from pagepluck.core.fetch.browser.tab import Tab
from pagepluck.core.fetch.browser.waiting import FOREVER, MAY_NEVER_COME, Readiness, judge_rows, settle
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import CLICKED_ROW, Level, Request


def list_request(request: Request) -> Request:
    """Return the request for the list that a clicked row is in."""
    route = (request.referer or "").partition("#")[2]
    return Request(request.url.partition(CLICKED_ROW)[0] + (route and f"#{route}"))


class OpenList:
    """Keeps a list open in a tab and clicks its rows one after another. A row is identified by its text."""

    def __init__(self, tab: Tab, above: Level, level: Level, delay: float, find_secret: FindSecret) -> None:
        self._tab, self._level, self._delay, self._find_secret = tab, level, delay, find_secret
        self._above = above.but(follow=level, steps=())
        self._reader = BatchReader(tab, self._above)
        self._url = ""
        self._last: list[Row] | None = None
        """What the row before gave. None until one has been opened."""

    def open_row(self, url: str) -> Rendered | None:
        """Click a row and return the page. None if the list has to be loaded again first."""
        is_fresh = self._last is None
        if not is_fresh:
            self._tab.do("forgetTimers")
            self._tab.do("dismiss", self._url)
        if (number := self._find(url)) is None:
            if not is_fresh:
                return None
            text = tr("The row “{}” is no longer in the list, so it could not be opened. Run it again.")
            raise FetchError(text.format(_row_text(url)[:60]))
        page = self._reader.current.snapshot.page
        self._url, before = page.url, extract_rows(page, self._level)
        self._click(number, before)
        do_steps(self._tab, steps_before_rows(self._level), self._find_secret)
        opened = next(read_batches(self._tab, self._level.but(next=None), self._delay))
        rows = extract_rows(opened.page, self._level)
        # The same values again may be the last row's, left where they were.
        if not is_fresh and self._level.columns and any(map(any, rows)) and rows in (before, self._last):
            return None
        self._last = rows
        return opened._replace(page=opened.page.but(url=url)) if opened.page.url == page.url else opened

    def _find(self, url: str) -> str | None:
        """Page or scroll to a row, and return the number of the element to click in it."""
        self._reader.reread()
        while True:
            shown = self._reader.current
            page = shown.snapshot.page
            links = (row[-1] and link_request(page, row[-1]) for row in shown.rows)
            wanted = url.partition(CLICKED_ROW)[2]
            places = [n for n, link in enumerate(links) if link and link.url.endswith(CLICKED_ROW + wanted)]
            if len(places) > 1:
                text = tr("Several rows say “{}” and nothing else, so their details cannot be told apart.")
                raise FetchError(text.format(_row_text(url)[:60]))
            if places:
                return self._target(shown.snapshot, shown.records[places[0]].element)
            if not self._reader.advance(self._delay):
                return None

    def _target(self, snapshot: Snapshot, row: Element) -> str:
        found = evaluate(self._level.click or ".", row)
        first = found[0] if isinstance(found, list) and found else None
        if not isinstance(first, Element) or (number := snapshot.number_of(first)) is None:
            raise FetchError(tr("A row of {} has nothing to click for its details.").format(self._tab.url))
        return number

    def _click(self, number: str, before: list[Row]) -> None:
        """Click, and wait for other values and for every request that the click makes."""
        tab, level = self._tab, self._level

        def judge(snapshot: Snapshot) -> Readiness:
            rows = extract_rows(snapshot.page, level)
            if not level.columns or level.steps:
                found = judge_text(snapshot)
            else:
                is_stale = rows in (before, self._last)
                found = Readiness(MAY_NEVER_COME) if is_stale else judge_rows(rows, MAY_NEVER_COME)
            return found._replace(limits=found.limits._replace(busy=FOREVER))

        tab.responses()
        tab.do("forgetTimers")
        tab.do("forgetRequests")
        if tab.act(number, "click") is None:
            raise FetchError(tr("A row of {} was redrawn as it was clicked.").format(tab.url), retry=True)
        settle(tab, judge)


def _row_text(url: str) -> str:
    return unquote(url.partition(CLICKED_ROW)[2])
