"""Infers a detail level for rows that have no link and open by a click: a router, a drawer or a dialog."""

import re
import threading
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from pagepluck.core.document import Element, Page, evaluate, is_data, self_and_ancestors, visible_text
from pagepluck.core.errors import LearnError
from pagepluck.core.extract import Record, find_records, link_request, read_column
from pagepluck.core.fetch import BrowserDownloader, Rendered, own_renderer
from pagepluck.core.i18n import tr
from pagepluck.core.infer.browser.paging_probe import try_paging
from pagepluck.core.infer.browser.step_selectors import step_on
from pagepluck.core.infer.clicks.button_detection import is_button
from pagepluck.core.infer.data.api_discovery import DataOffer
from pagepluck.core.infer.data.match_page_values import ShownColumn, template_column
from pagepluck.core.infer.data.second_page_check import verify_offer
from pagepluck.core.infer.selectors.absolute_paths import positional_path
from pagepluck.core.infer.selectors.xpath_steps import stable_steps
from pagepluck.core.recipe import CLICKED_ROW, Column, Level, Recipe, Request, Step, Take, link_column

_SAMPLES = 3
_MOST_PARTS = 30
_SHORTEST_VALUE = 3
_DETAILS = re.compile(
    r"d[eé]tai?l|dettagl|\b(?:view|open|info|ansehen|voir|ver)\b|подробн|详情|詳細", re.IGNORECASE
)
_PLAIN_HEADERS = frozenset(("accept", "content-type", "accept-language", "cache-control"))


class DetailPlan(NamedTuple):
    """A recipe with a new lowest level. With `data`, its top level has changed to read that."""

    recipe: Recipe
    data: DataOffer | None = None
    step: Step | None = None
    """What to add instead, if the click only adds to its own row, as "Read more" does."""

    def accept(self) -> Recipe:
        return self.data._replace(recipe=self.recipe).accept() if self.data else self.recipe


def find_row_opener(row: Element) -> Element | None:
    """Return the button of a linkless row that covers the whole card or says that it shows details."""
    if row.xpath("descendant-or-self::a[@href][not(@href='#' or starts-with(@href, 'javascript:'))]"):
        return None
    text = visible_text(row)
    buttons = filter(is_button, islice(row.iter("*"), _MOST_PARTS))
    labels = ((button, visible_text(button) or button.get("aria-label", "")) for button in buttons)
    return next((one for one, label in labels if label and (label == text or _DETAILS.search(label))), None)


def _row_of(page: Page, level: Level, element: Element) -> Element | None:
    """Return the list's row that holds an element."""
    rows = {record.element for record in find_records(page, level.rows)} if level.rows else set()
    return next((above for above in self_and_ancestors(element) if above in rows), None)


def plan_row_click(
    request: Request,
    shown: Rendered,
    recipe: Recipe,
    depth: int,
    clicked: Element,
    cancel: threading.Event,
    data: DataOffer | None = None,
) -> DetailPlan:
    """Click a few rows in a hidden browser, and find the simplest way to what the click shows.

    That is an address or a request made from the row's own values, or else from those of the data behind
    the list. Failing both, a run clicks each row. `data` is tried first: the user has taken it as the list.
    """
    level = recipe.levels[depth]
    by_click = Level(click=_click_xpath(shown.page, level, clicked))
    records = find_records(shown.page, level.rows)
    links = read_column(shown.page, records, link_column(by_click))
    able = [place for place, link in enumerate(links) if link]
    places = sorted({able[(len(able) - 1) * step // (_SAMPLES - 1)] for step in range(_SAMPLES)})
    sampled = [records[place] for place in places]
    with own_renderer(recipe.fetch, recipe.start, request) as browser:
        opened = _open_rows(browser, shown.page, level, by_click, sampled, cancel)
        first = next(opened)
        if _only_row_changed(shown.page, first.page, level, places[0]):
            return DetailPlan(recipe, step=step_on(shown.page, clicked, "click-all"))
        targets = list(_detail_addresses(shown.page, [first, *opened]))
        if data and (plan := _plan_from_data(data, places, targets)):
            return plan
        for urls, render in targets:
            if link := _link_template(shown.page, sampled, _row_fields(level, sampled[0]), urls):
                return DetailPlan(recipe.with_level(depth, follow=Level(link=link, render=render)))
        if targets and depth == 0:
            listed = recipe.but(follow=None)
            found = try_paging(browser, request, shown, listed, cancel).find_data(listed)
            offer = verify_offer(found, cancel) if found and not found.missing else None
            if offer and (plan := _plan_from_data(offer, places, targets)):
                return plan
    return DetailPlan(recipe.with_level(depth, follow=by_click))


def _click_xpath(page: Page, level: Level, clicked: Element) -> str:
    """Return the XPath from a row to the control that an element is in, or else to the element."""
    row = _row_of(page, level, clicked)
    if row is None:
        raise LearnError(
            tr("That is not in a row of the list. Pick a column first, then click inside a row.")
        )
    inside = [part for part in self_and_ancestors(clicked) if part is row or row in part.iterancestors()]
    target = next((part for part in inside if part.tag in ("a", "button")), clicked)
    if target is row:
        return "."
    named = (f".//{step}" for step in stable_steps(page, target))
    return next(
        (xpath for xpath in named if evaluate(xpath, row) == [target]), positional_path(row, target).xpath
    )


def _open_rows(
    browser: BrowserDownloader,
    page: Page,
    above: Level,
    level: Level,
    records: Sequence[Record],
    cancel: threading.Event,
) -> Iterator[Rendered]:
    for link in read_column(page, records, link_column(level)):
        request = link_request(page, link or "")
        assert request is not None
        yield browser.sample(request, level, 1, cancel, above=above.but(follow=level))[0]


def _only_row_changed(before: Page, after: Page, level: Level, place: int) -> bool:
    """Whether the click changed words in its row and nowhere else. Raises if it changed none at all."""
    old, new = (set(visible_text(page.root).split()) for page in (before, after))
    if new <= old and len(new) > len(old) / 2:
        raise LearnError(tr("A click there shows nothing new. Choose the part of the row that opens it."))
    records = find_records(after, level.rows)
    if len(records) != len(find_records(before, level.rows)):
        return False
    return new - old <= set(visible_text(records[place].element).split())


def _detail_addresses(before: Page, opened: Sequence[Rendered]) -> Iterator[tuple[list[str], bool]]:
    """Yield addresses, one for each opened row, that give its details; and whether they need a browser."""
    urls = [each.page.url for each in opened]
    if len({url.partition(CLICKED_ROW)[0] for url in urls}) == len(urls):
        yield urls, True
    requested = [_request_behind(before, each) for each in opened]
    if len(set(filter(None, requested))) == len(opened):
        yield list(filter(None, requested)), False


def _request_behind(before: Page, opened: Rendered) -> str | None:
    """Return the address of the one plain request whose answer holds the values that the click showed."""
    old, new = visible_text(before.root), visible_text(opened.page.root)
    sources = []
    for response in opened.responses:
        root = Page.from_bytes(response.data, response.request.url, response.content_type).root
        values = (text for text in root.itertext() if len(text) >= _SHORTEST_VALUE) if is_data(root) else ()
        if any(new.count(value) > old.count(value) for value in values):
            sources.append(response)
    needs_no_token = all(set(map(str.lower, each.headers)) <= _PLAIN_HEADERS for each in sources)
    is_plain = len(sources) == 1 and sources[0].request.method == "GET" and needs_no_token
    return sources[0].request.url if is_plain else None


def _row_fields(level: Level, record: Record) -> list[Column]:
    """Return the places where a row may keep its id: attributes of its parts, and its columns."""
    names = {name for part in islice(record.element.iter("*"), _MOST_PARTS) for name in part.attrib}
    plain = sorted(name for name in names if name in ("id", "value") or name.startswith("data-"))
    # A place in the list is no id: it starts again on the next page.
    ids = (name for name in plain if "index" not in name and name.replace("-", "").isalnum())
    texts = (
        c for c in level.columns if c.take == Take.TEXT and c.xpath and not (c.cell or c.regex or c.join)
    )
    return [
        *(Column(name, f"(.//@{name})[1]") for name in ids),
        *(Column(column.name, f"normalize-space({column.xpath})") for column in texts),
    ]


def _link_template(
    page: Page, records: Sequence[Record], fields: Sequence[Column], urls: list[str]
) -> str | None:
    wanted = ShownColumn(Column("link", take=Take.LINK), urls)
    found = template_column(wanted, fields, lambda field: read_column(page, records, field))
    return found.xpath if found and read_column(page, records, found) == urls else None


def _plan_from_data(
    offer: DataOffer, places: list[int], targets: list[tuple[list[str], bool]]
) -> DetailPlan | None:
    if not all(place in offer.pairs for place in places):
        return None
    items = find_records(offer.page, offer.recipe.rows)
    sampled = [items[offer.pairs[place]] for place in places]
    fields = [Column(c.name, c.xpath) for c in (*offer.recipe.columns, *offer.more) if c.join is None]
    for urls, render in targets:
        if link := _link_template(offer.page, sampled, fields, urls):
            return DetailPlan(offer.recipe.but(follow=Level(link=link, render=render or None)), offer)
    return None
