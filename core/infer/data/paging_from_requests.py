"""Infers paging from what changed between the requests that a page's scripts made."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from pagepluck.core.document import Page, literal
from pagepluck.core.extract import parameters_of
from pagepluck.core.fetch import XhrResponse
from pagepluck.core.infer.data.key_paths import KeyPaths, relative_xpath
from pagepluck.core.infer.data.page_counters import seen_counter
from pagepluck.core.infer.data.paging import data_paging
from pagepluck.core.infer.data.paging_keys import is_counter, is_paging_parameter, last_words
from pagepluck.core.infer.data.paging_metadata import metadata_in, metadata_text, metadata_xpath, points_ahead
from pagepluck.core.infer.data.table_discovery import data_lists
from pagepluck.core.recipe import CounterPaging, CursorPaging, Paging, Request

# These differ in every request, only to get past caches or to name a JSONP function.
_NOISE = frozenset(("_", "t", "ts", "timestamp", "r", "rnd", "random", "callback", "jsonp"))


class ApiResponse(NamedTuple):
    captured: XhrResponse
    page: Page

    @property
    def parameters(self) -> dict[str, str]:
        return parameters_of(self.captured.request)


def series_of(answer: ApiResponse, answers: Sequence[ApiResponse]) -> list[ApiResponse]:
    """Return the answers that are pages of the same list as this one, in the order in which they came."""
    return [other for other in answers if _endpoint(other) == _endpoint(answer) and _same_list(answer, other)]


def paging_of(series: Sequence[ApiResponse]) -> Paging | None:
    """Return the paging rule of a series of responses.

    A change that was seen between two requests outweighs what the first response implies.
    """
    guessed = data_paging(series[0].page, asked=series[0].parameters)
    if isinstance(guessed, str):
        return guessed
    seen = (_observed_paging(one.page, one.parameters, other.parameters) for one, other in pairwise(series))
    return next(filter(None, seen), guessed)


def counter_between(page: Page, request: Request, following: Request) -> CounterPaging | None:
    rule = _observed_paging(page, parameters_of(request), parameters_of(following))
    return rule if isinstance(rule, CounterPaging) else None


def _observed_paging(page: Page, before: dict[str, str], after: dict[str, str]) -> Paging | None:
    changed = [name for name in after if name not in _NOISE and after[name] not in ("", before.get(name))]
    rules = (_parameter_paging(page, name, before.get(name), after[name]) for name in changed)
    return next(filter(None, rules), None)


def _parameter_paging(page: Page, name: str, before: str | None, after: str) -> Paging | None:
    """Return the rule by which a parameter went from `before`, which gave this page, to `after`."""
    if after.isdecimal() and is_counter(last_words(name)):
        return seen_counter(page, name, before, int(after))
    routes = KeyPaths(page)
    if holders := [fact for fact in metadata_in(routes, page.root) if metadata_text(fact) == after]:
        return CursorPaging(metadata_xpath(routes, max(holders, key=points_ahead)), name)
    # Some sites send back a field of the last row, such as its id.
    ends = (
        f"{found.xpath}[last()]/{relative_xpath(found.route, route)}"
        for found in data_lists(page)
        for route in found.own_fields
    )
    return next((CursorPaging(end, name) for end in ends if page.xpath(f"{end} = {literal(after)}")), None)


def _endpoint(answer: ApiResponse) -> tuple[str, str]:
    return answer.captured.request.method, answer.captured.request.url.partition("?")[0]


def _same_list(one: ApiResponse, other: ApiResponse) -> bool:
    """Whether two requests differ only in paging. Another search or filter is another list."""
    ours, theirs = one.parameters, other.parameters
    changed = {name for name in ours.keys() | theirs.keys() if ours.get(name) != theirs.get(name)} - _NOISE
    return all(is_paging_parameter(name) or _sends_back(one, other, name) for name in changed)


def _sends_back(one: ApiResponse, other: ApiResponse, name: str) -> bool:
    value = other.parameters.get(name)
    return bool(value and _parameter_paging(one.page, name, one.parameters.get(name), value))
