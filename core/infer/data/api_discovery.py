"""Finding the data behind a page: the JSON that its rows were built from, and a recipe that reads it."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from pagepluck.core.document import Page, is_data
from pagepluck.core.errors import PageError
from pagepluck.core.extract import columns_and_link, find_records, next_request, read_column
from pagepluck.core.fetch import RequestDraft, XhrResponse, apply_draft, script_draft
from pagepluck.core.infer.data.match_shown import DataMatch, ShownColumn, match_columns
from pagepluck.core.infer.data.request_paging import ApiResponse, counter_between, paging_of, series_of
from pagepluck.core.infer.data.tables import data_lists, lone_columns, plain_columns
from pagepluck.core.infer.data.thresholds import Matching
from pagepluck.core.recipe import (
    ClickPaging,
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

_MOST_LISTS = 12


class DataOffer(NamedTuple):
    recipe: Recipe
    """Without what `request` sends. To run it, take it from `accept`."""
    page: Page
    """The JSON, or the page that holds it, to show with the recipe."""
    missing: tuple[str, ...]
    """The names of the columns that the data does not hold."""
    request: RequestDraft | None = None

    def accept(self) -> Recipe:
        """The recipe to run. Only now do the request's tokens go to the keyring."""
        if self.request is None:
            return self.recipe
        address, fetch = apply_draft(self.request, self.recipe.fetch)
        return self.recipe.but(start=(address,), fetch=fetch)


class _Source(NamedTuple):
    page: Page
    rows: str | None
    items: int
    match: DataMatch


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
        direct, request = (
            _api_recipe(recipe, source, series_of(answer, answers))
            if answer
            else (_embedded_recipe(recipe, source, page), None)
        )
        if direct is not None and _loses_no_rows(recipe, direct, source, len(shown[0].texts)):
            return _offer(recipe, direct, source)._replace(request=request)
    return None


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
            yield _Source(page, level.rows if isinstance(level.rows, str) else None, len(records), match)


def _levels(page: Page, single: bool) -> list[Level]:
    if single:
        return [Level(columns=lone_columns(page))]
    lists = data_lists(page)
    return [Level(rows=found.xpath, columns=plain_columns(found, lists)) for found in lists[:_MOST_LISTS]]


def _api_recipe(
    recipe: Recipe, source: _Source, series: list[ApiResponse]
) -> tuple[Recipe | None, RequestDraft | None]:
    first = series[0]
    paging = paging_of(series) if source.rows else None
    request: Request | None = first.captured.request
    # The site sent the first rows as HTML, and its script asked only for those after them.
    if (
        first.page is source.page
        and (before := min(source.match.rows)) >= source.items * Matching.EARLIER_PAGE_SHARE
    ):
        request = _earlier_request(first, paging, pages=math.ceil(before / source.items))
    if request is None:
        return None, None
    draft = script_draft(request, first.captured.headers, recipe.fetch)
    return recipe.but(start=(request.url,), next=paging), draft


def _earlier_request(answer: ApiResponse, paging: Paging | None, pages: int) -> Request | None:
    if not isinstance(paging, CounterPaging):
        return None
    asked = answer.parameters.get(paging.parameter, "")
    if not asked.isdecimal() or int(asked) < paging.step * pages:
        return None
    return next_request(answer.page, paging.but(step=-paging.step * pages), answer.captured.request)


def _embedded_recipe(recipe: Recipe, source: _Source, shown: Page) -> Recipe | None:
    """The recipe that reads the JSON embedded in the page. None if steps change what the page shows."""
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
    return source.items > shown if recipe.next else source.items >= shown


def _offer(recipe: Recipe, direct: Recipe, source: _Source) -> DataOffer:
    found = source.match.columns
    follow = recipe.follow
    link = found.get(link_column(follow).name) if follow else None
    if follow and link:
        follow = follow.but(
            link=link.xpath,
            link_cell=None,
            link_group=None,
            render=needs_browser(follow, recipe.fetch) or None,
        )
    offered = direct.but(
        rows=source.rows,
        columns=tuple(found[column.name] for column in recipe.columns if column.name in found),
        follow=follow if link else None,
        steps=(),
        render=None,
        fetch=direct.fetch.but(render=False),
    )
    kept = {column.name for column in offered.all_columns}
    return DataOffer(offered, source.page, tuple(c.name for c in recipe.all_columns if c.name not in kept))
