"""Infers paging for JSON or XML that counts up a page number or an offset."""

import re
from collections.abc import Mapping

from pagepluck.core.crawl import find_stated_size
from pagepluck.core.document import Element, Page, key_of
from pagepluck.core.extract import find_records
from pagepluck.core.infer.data.column_names import words_of
from pagepluck.core.infer.data.key_paths import list_of
from pagepluck.core.infer.data.paging_keys import is_counter, last_words, step_of, without_next
from pagepluck.core.infer.data.paging_metadata import meaning_of, metadata_text, points_ahead
from pagepluck.core.infer.data.table_discovery import data_lists
from pagepluck.core.recipe import CounterPaging, RowRule

# These match a key as lower-case words with single spaces.
_TOTAL = re.compile(r"total|count$|^(?:nb |num )?pages$|last page|has (?:more|next)|^more$|num found")
_PAGE_TOTAL = re.compile(r"pages$|page count|last page|total page")
_ROW_TOTAL = re.compile(r"total(?: ?(?:count|items|results|records|rows|elements|hits))?")


def is_count(fact: Element) -> bool:
    meaning = meaning_of(fact).removeprefix("next ")
    counted = is_counter(meaning) or _TOTAL.search(meaning)
    return bool(counted) and bool(re.fullmatch(r"\d+|true", metadata_text(fact)))


def counter_for(
    page: Page, facts: list[Element], asked: Mapping[str, str], *, sure: bool = False
) -> CounterPaging | None:
    """Find a page number or offset to count up.

    One in the answer counts only if the answer says there is more.
    """
    rows = _most_rows(page) if page.url.startswith("http") else 0
    if not rows:
        return None
    for name, value in asked.items():
        if value.isdecimal() and (step := step_of(last_words(name), rows)):
            return CounterPaging(name, step=step)
    said = _metadata_by_key(page, facts)
    more = sure or any(_says_more(words_of(key), text, rows) for key, text in said.items())
    if not more and not any(points_ahead(fact) or _TOTAL.search(meaning_of(fact)) for fact in facts):
        return None
    stated = (_stated_counter(key, int(text[:18]), rows) for key, text in said.items() if text.isdecimal())
    return next(filter(None, stated), CounterPaging("page") if more else None)


def _metadata_by_key(page: Page, facts: list[Element]) -> dict[str, str]:
    """Return each metadata value by its key, with XML attributes such as <list page="1" pages="9">."""
    said = {key_of(fact): metadata_text(fact) for fact in facts}
    holders = [page.root, *facts] if page.kind == "xml" else []
    return {name: value for holder in holders for name, value in holder.items()} | said


def _says_more(words: str, text: str, rows: int) -> bool:
    if not text.isdecimal():
        return text == "true" and bool(_TOTAL.search(words))
    least = 1 if _PAGE_TOTAL.search(words) else rows if _ROW_TOTAL.fullmatch(words) else None
    return least is not None and int(text[:18]) > least


def _stated_counter(key: str, value: int, rows: int) -> CounterPaging | None:
    bare = without_next(key) or "page"
    words = words_of(bare)
    # `from` in an answer is more often the place of its first row than a parameter.
    if words == "from" or not (step := step_of(words, rows)):
        return None
    first = value if bare == key else max(value - step, 0)
    return CounterPaging("page" if words.startswith("cur") else bare, first=first, step=step)


def stated_count(page: Page, rows: RowRule | None) -> int | None:
    """Return how many rows a page or its data says that the whole list has."""
    size = find_stated_size(page, find_records(page, rows), None, 1, pages=True)
    return size.rows if size else None


def _most_rows(page: Page) -> int:
    return next((len(found.items) for found in data_lists(page) if not list_of(found.route[:-1])), 0)


def seen_counter(page: Page, name: str, before: str | None, after: int) -> CounterPaging | None:
    """Return the rule by which a counter went from `before`, which gave this page, to `after`."""
    if before and before.isdecimal():
        grown = after - int(before)
        return CounterPaging(name, step=step_of(last_words(name), grown)) if grown > 0 else None
    step = step_of(last_words(name), _most_rows(page) or 1)
    return CounterPaging(name, first=max(after - step, 0), step=step)
