"""Finds the JSON that a page's rows were built from, and a recipe that reads it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import NamedTuple

from pagepluck.core.document import Element, Page, is_data, tidy
from pagepluck.core.errors import PageError
from pagepluck.core.extract import columns_and_link, find_records, locate_column, next_request, read_column
from pagepluck.core.fetch import RequestDraft, XhrResponse, apply_draft, script_draft
from pagepluck.core.infer.data.chart_series import series_table
from pagepluck.core.infer.data.column_names import data_name
from pagepluck.core.infer.data.column_types import infer_data_type
from pagepluck.core.infer.data.match_page_values import DataMatch, ShownColumn, match_columns
from pagepluck.core.infer.data.page_counters import stated_count
from pagepluck.core.infer.data.paging_from_requests import ApiResponse, counter_between, paging_of, series_of
from pagepluck.core.infer.data.table_discovery import data_lists, lone_columns, plain_columns, suggest_data
from pagepluck.core.infer.data.thresholds import Lists, Matching
from pagepluck.core.recipe import (
    ClickPaging,
    Column,
    CounterPaging,
    Level,
    Paging,
    Recipe,
    Request,
    ScrollPaging,
    count_starts,
    link_column,
    needs_browser,
)
from pagepluck.core.unique_names import free_names

_MOST_LISTS = 12
_ROW_CURSOR = "cursor"
"""GraphQL gives each row one, for paging alone."""


class DataOffer(NamedTuple):
    """A recipe that reads a page's data directly, with how that data compares to the page."""

    recipe: Recipe
    """It lacks the headers and body of `request`. To run it, take it from `accept`."""
    page: Page
    """The JSON, or the page that holds it, to show with the recipe."""
    missing: tuple[str, ...]
    """The names of the columns that the data does not hold."""
    request: RequestDraft | None = None
    first_request: Request | None = None
    """`request` ready to send, with its tokens in place."""
    more: tuple[Column, ...] = ()
    """The data's other columns."""
    pairs: Mapping[int, int] = MappingProxyType({})
    """The place of the data's item for each shown row that it holds."""
    is_same_list: bool = False
    """The page shows the data's first items in their order, and leaves none out unless it has more pages."""
    has_more: bool = False
    """The page has later rows, which this answer cannot hold."""
    added: int = 0
    """How many of the recipe's columns the page does not show."""

    @property
    def needs_tokens(self) -> bool:
        """Whether the request has a header to keep in the keyring, which may well expire."""
        return self.request is not None and any(entry.secret for entry in self.request.headers)

    @property
    def row_count(self) -> int:
        """The total that the data states, or else the rows of this answer."""
        rows = len(find_records(self.page, self.recipe.rows))
        return max(rows, stated_count(self.page, self.recipe.rows) or 0) if self.recipe.next else rows

    @property
    def is_counted(self) -> bool:
        """Whether `row_count` is of the whole list."""
        return self.recipe.next is None or stated_count(self.page, self.recipe.rows) is not None

    def with_all_columns(self, shown: Page) -> "DataOffer":
        """Return the offer with the data's other columns too.

        A name that the page does not show becomes its key.
        """
        labels = {tidy(str(text)).rstrip(":：").casefold() for text in shown.root.itertext()}
        columns = [
            column if column.name.casefold() in labels else self._rename_to_key(column)
            for column in self.recipe.columns
        ]
        columns += self.more
        names = free_names((column.name for column in columns), ())
        named = tuple(column.but(name=name) for column, name in zip(columns, names, strict=True))
        return self._replace(recipe=self.recipe.but(columns=named), more=(), added=len(self.more))

    def _rename_to_key(self, column: Column) -> Column:
        [node] = locate_column(find_records(self.page, self.recipe.rows)[:1], column)
        return column.but(name=data_name(node, ())) if isinstance(node, Element) else column

    def accept(self) -> Recipe:
        """Return the recipe to run. Only now do the request's tokens go to the keyring."""
        if self.request is None:
            return self.recipe
        address, fetch = apply_draft(self.request, self.recipe.fetch)
        return self.recipe.but(start=(address,), fetch=fetch)


class _Source(NamedTuple):
    page: Page
    rows: str | None
    items: int
    match: DataMatch
    fields: tuple[Column, ...]


def find_data(
    page: Page, recipe: Recipe, responses: Sequence[XhrResponse], fetched: Page | None = None
) -> DataOffer | None:
    """Find data that holds the values which `recipe` reads from the rendered `page`.

    `fetched` is that page before its scripts ran. None if no data holds the values, or if reading it would
    give fewer rows than the recipe does.
    """
    shown = _read_shown(page, recipe)
    if not shown or not shown[0].texts:
        return None
    answers = list(filter(None, map(_parse_response, responses))) if _has_one_start(recipe) else []
    pages = [answer.page for answer in answers] + ([fetched] if fetched else [])
    sources = [source for each in pages for source in _sources(each, recipe, shown, page.language)]
    for source in sorted(sources, key=lambda one: (-len(one.match.columns), min(one.match.rows))):
        answer = next((answer for answer in answers if answer.page is source.page), None)
        direct = (
            _api_offer(recipe, source, series_of(answer, answers))
            if answer
            else _embedded_offer(recipe, source, page)
        )
        if direct is not None and _loses_no_rows(recipe, direct.recipe, source, len(shown[0].texts)):
            return _with_columns(direct, recipe, source, len(shown[0].texts))
    return None


def loaded_lists(recipe: Recipe, responses: Sequence[XhrResponse]) -> list[DataOffer]:
    """Return an offer for the main list of each response, whether the page shows it or not. Largest first."""
    answers = list(filter(None, map(_parse_response, responses))) if _has_one_start(recipe) else []
    offers = []
    for answer in answers:
        series = series_of(answer, answers)
        for table in _main_table(answer.page) if series[0] is answer else ():
            rows = len(find_records(answer.page, table.rows))
            if rows >= Lists.LEAST_LOADED_ITEMS and len(table.columns) > 1:
                direct = _without_browser(recipe).but(rows=table.rows, columns=table.columns, follow=None)
                offers.append(_offer_for_request(direct, answer, answer.captured.request, paging_of(series)))
    return sorted(offers, key=lambda offer: -offer.row_count * len(offer.recipe.columns))


def _main_table(page: Page) -> list[Level]:
    """Return the data's best list or its chart series, whichever has more cells; none if it has neither."""
    tables: list[Level] = [*suggest_data(page)[:1]]
    if series := series_table(page):
        # A list of plain values is one of the series.
        tables = [series, *(table for table in tables if page.xpath(f"({table.rows})[1]/*"))]
    tables.sort(key=lambda table: -len(find_records(page, table.rows)) * len(table.columns))
    return tables[:1]


def _read_shown(page: Page, recipe: Recipe) -> list[ShownColumn]:
    records = find_records(page, recipe.rows)
    return [ShownColumn(column, read_column(page, records, column)) for column in columns_and_link(recipe)]


def _has_one_start(recipe: Recipe) -> bool:
    """Whether the recipe makes one first request, which a captured request can then replace."""
    return count_starts(recipe.start) <= 1 and not recipe.fetch.searches and recipe.site is None


def _parse_response(captured: XhrResponse) -> ApiResponse | None:
    """Parse a script's response as data; None if it is anything else."""
    page = Page.from_bytes(captured.data, captured.request.url, captured.content_type)
    with suppress(PageError):
        return ApiResponse(captured, page) if is_data(page.root) else None
    return None


def _sources(page: Page, recipe: Recipe, shown: list[ShownColumn], language: str | None) -> Iterator[_Source]:
    for level in _levels(page, single=recipe.rows is None):
        records = find_records(page, level.rows)
        if match := match_columns(page, records, level.columns, shown, language):
            yield _Source(
                page, level.rows if isinstance(level.rows, str) else None, len(records), match, level.columns
            )


def _levels(page: Page, single: bool) -> list[Level]:
    if single:
        return [Level(columns=lone_columns(page))]
    lists = data_lists(page)
    return [Level(rows=found.xpath, columns=plain_columns(found, lists)) for found in lists[:_MOST_LISTS]]


def _api_offer(recipe: Recipe, source: _Source, series: list[ApiResponse]) -> DataOffer | None:
    first = series[0]
    paging = paging_of(series) if source.rows else None
    request: Request | None = first.captured.request
    # The site sent the first rows as HTML, and its script asked only for those after them.
    if (
        first.page is source.page
        and (before := min(source.match.rows)) >= source.items * Matching.EARLIER_PAGE_SHARE
    ):
        request = _earlier_request(first, paging, pages=math.ceil(before / source.items))
    return _offer_for_request(recipe, first, request, paging) if request else None


def _offer_for_request(
    recipe: Recipe, answer: ApiResponse, request: Request, paging: Paging | None
) -> DataOffer:
    draft = script_draft(request, answer.captured.headers, recipe.fetch)
    return DataOffer(recipe.but(start=(request.url,), next=paging), answer.page, (), draft, request)


def _embedded_offer(recipe: Recipe, source: _Source, shown: Page) -> DataOffer | None:
    direct = _embedded_recipe(recipe, source, shown)
    return DataOffer(direct, source.page, ()) if direct else None


def _earlier_request(answer: ApiResponse, paging: Paging | None, pages: int) -> Request | None:
    if not isinstance(paging, CounterPaging):
        return None
    asked = answer.parameters.get(paging.parameter, "")
    if not asked.isdecimal() or int(asked) < paging.step * pages:
        return None
    return next_request(answer.page, paging.but(step=-paging.step * pages), answer.captured.request)


def _embedded_recipe(recipe: Recipe, source: _Source, shown: Page) -> Recipe | None:
    """Return the recipe that reads the JSON embedded in the page.

    None if steps change what the page shows.
    """
    if any(step.do in ("type", "choose") for step in recipe.steps):
        return None
    own = None if isinstance(recipe.next, ClickPaging | ScrollPaging) else recipe.next
    if own and next_request(source.page, own, Request(source.page.url)):
        return recipe
    # Only the page's script draws the link, so what the link does to the address is done instead.
    if isinstance(own, str) and (following := next_request(shown, own, Request(shown.url))):
        return recipe.but(next=counter_between(source.page, Request(source.page.url), following))
    return recipe.but(next=None)


def _loses_no_rows(recipe: Recipe, direct: Recipe, source: _Source, shown: int) -> bool:
    if direct.next is not None:
        return True
    if source.page.kind != "html" and (stated_count(source.page, source.rows) or 0) > source.items:
        return False
    return source.items > shown if recipe.next else source.items >= shown


def _without_browser(recipe: Recipe) -> Recipe:
    return recipe.but(steps=(), render=None, total=None, fetch=recipe.fetch.but(render=False))


def _with_columns(direct: DataOffer, recipe: Recipe, source: _Source, shown: int) -> DataOffer:
    found = source.match.columns
    follow = recipe.follow
    link = found.get(link_column(follow).name) if follow and not follow.click else None
    if follow and link:
        follow = follow.but(
            link=link.xpath,
            link_cell=None,
            link_group=None,
            render=needs_browser(follow, recipe.fetch) or None,
        )
    offered = _without_browser(direct.recipe).but(
        rows=source.rows,
        columns=tuple(found[column.name] for column in recipe.columns if column.name in found),
        follow=follow if link else None,
    )
    kept = {column.name for column in offered.all_columns}
    pairs = source.match.rows
    leads = all(row == item for row, item in pairs.items())
    covers = len(pairs) >= Matching.SAME_LIST_SHARE * min(shown, source.items)
    return direct._replace(
        recipe=offered,
        page=source.page,
        missing=tuple(column.name for column in recipe.all_columns if column.name not in kept),
        more=_other_columns(source) if source.rows else (),
        pairs=pairs,
        is_same_list=leads and covers and (recipe.next is not None or source.items == shown),
        has_more=recipe.next is not None and source.items <= shown,
    )


def _other_columns(source: _Source) -> tuple[Column, ...]:
    records = find_records(source.page, source.rows)
    unused = (field for field in source.fields if field.xpath not in {*source.match.used, _ROW_CURSOR})
    filled = (field for field in unused if any(read_column(source.page, records, field)))
    return tuple(infer_data_type(source.page, records, field) for field in filled)
