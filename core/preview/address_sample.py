"""Fetches a sample of the start addresses, to choose the columns for all and to preview their rows."""

from collections import Counter
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from itertools import chain
from typing import NamedTuple

from msgspec.structs import asdict

from pagepluck.core.document import Page, element_of, self_and_ancestors, site_of
from pagepluck.core.errors import FetchError, LearnError, PluckError
from pagepluck.core.extract import extract_rows, find_fact, find_records
from pagepluck.core.fetch import (
    Fetcher,
    browser_may_help,
    empty_page_error,
    filled_columns,
    is_login_redirect,
)
from pagepluck.core.i18n import tr
from pagepluck.core.infer import PageType, detect_page_type, fact_columns, suggest, suggest_file_tables
from pagepluck.core.inputs import AddressTable, PreviewClient, with_address_table, with_input_table
from pagepluck.core.recipe import CONTACT_FACTS, Column, FactName, Fetch, Level, Recipe, Request, first_url
from pagepluck.core.secrets import redact_addresses
from pagepluck.core.values import convert_rows, display_text

_PAGE_TYPES: tuple[PageType, ...] = ("product", "article", "organization")
_TABLE_FIELDS = ("rows", "columns", "headers", "hidden_rows")
_PRODUCT_FACTS = ("title", "price", "availability")
_BYLINE: tuple[FactName, ...] = ("author", "date")
_SITES = 8
_PAGES_OF_ONE_SITE = 3
_ROUNDS = 3
_SECONDS = 10
_ROWS_A_PAGE = 5

Samples = Mapping[str, Page | str]
"""By start address, its page or why there is none."""


class SampleRow(NamedTuple):
    """A row as the run will save it."""

    start: str
    cells: tuple[str, ...]
    """One for each of the recipe's `output_columns`."""


def recipe_for_addresses(table: AddressTable, fetch: Fetch) -> tuple[Recipe, Samples]:
    """Return a recipe for a table of addresses, and the sampled pages that its columns were chosen from."""
    recipe = with_address_table(Recipe(fetch=fetch), table.for_recipe(redact_addresses))
    samples = sample_addresses(recipe)
    return choose_columns(recipe, samples), samples


def sample_addresses(recipe: Recipe) -> Samples:
    """Open a few start addresses of different sites, side by side. Raises only if none gives a page."""
    samples: dict[str, Page | str] = {}
    for _ in range(_ROUNDS):
        groups = _choose_untried(recipe.start, samples)
        with ThreadPoolExecutor(_SITES) as pool:
            samples.update(chain.from_iterable(pool.map(partial(_open_all, recipe), groups)))
        if _pages(samples):
            return samples
    text = tr("None of the first addresses gave a page. {}")
    unusable = tr("No line is a web address or the path of a file that exists. Check the list.")
    raise LearnError(text.format(next(iter(samples.values()), unusable)))


def complete_samples(recipe: Recipe, samples: Samples) -> Samples:
    """Open again the pages for which the recipe's facts need a browser or the site's contact page."""
    starts = [
        start for start, page in samples.items() if isinstance(page, Page) and _lacks_facts(recipe, page)
    ]
    with ThreadPoolExecutor(_SITES) as pool:
        opened = chain.from_iterable(pool.map(partial(_open_all, recipe), _choose_untried(starts, {})))
        return {**samples, **{start: page for start, page in opened if isinstance(page, Page)}}


def page_type_of_columns(recipe: Recipe) -> PageType | None:
    """Return the kind of page whose facts a recipe collects, if it collects nothing else."""
    facts = {column.fact for column in recipe.columns}
    return next((kind for kind in _PAGE_TYPES if facts <= {c.fact for c in fact_columns(kind)}), None)


def choose_columns(recipe: Recipe, samples: Samples, page_type: PageType | None = None) -> Recipe:
    """Return the recipe with the columns that suit the sampled pages, or with those of a `page_type`."""
    pages = _pages(samples)
    files = [page for page in pages if page.is_table_file]
    found = [] if page_type or len(files) * 2 <= len(pages) else suggest_file_tables(files, more_files=True)
    votes = Counter(() if found or page_type else map(detect_page_type, pages))
    if votes:
        is_one_site = len({site_of(page.url) for page in pages}) == 1
        if is_one_site and (votes[None] + votes["record"]) * 2 > len(pages):
            found = [each for each in suggest(pages[0])[:1] if not _are_posts(pages, each)]
    page_type = page_type or (
        max(_PAGE_TYPES, key=votes.__getitem__) if any(map(votes.get, _PAGE_TYPES)) else "article"
    )
    if found:
        chosen = recipe.but(**{name: getattr(found[0], name) for name in _TABLE_FIELDS})
    else:
        chosen = recipe.but(**asdict(Level(columns=_facts_for(page_type, pages))))
    return with_input_table(chosen, chosen.input_table) if chosen.input_table else chosen


def sample_rows(recipe: Recipe, samples: Samples) -> list[SampleRow]:
    """Return the rows that the sampled addresses give, in the order of the recipe's input table."""
    table, width = recipe.kept_table, len(recipe.all_columns)
    rows: list[tuple[str | None, ...]] = []
    starts = []
    for own in (row for row in table.rows if row[-1] in samples) if table else ():
        page = samples[own[-1]]
        found = [row for row in extract_rows(page, recipe) if any(row)] if isinstance(page, Page) else []
        problem = None if found else page if isinstance(page, str) else tr("Nothing was found.")
        for values in found[:_ROWS_A_PAGE] or [()]:
            rows.append((*(cell or None for cell in own), *values, *[None] * (width - len(values)), problem))
            starts.append(own[-1])
    language = next((page.language for page in _pages(samples)), None)
    converted = convert_rows(recipe.output_columns, rows, language)
    return [
        SampleRow(start, tuple(map(display_text, row))) for start, row in zip(starts, converted, strict=True)
    ]


def _are_posts(pages: Sequence[Page], table: Recipe) -> bool:
    """Whether each page has a title, an author and a date of its own, so that its list is only comments."""
    if table.rows is None or len({page.title for page in pages}) < len(pages):
        return False
    return all(_has_own_byline(page, table) for page in pages)


def _has_own_byline(page: Page, table: Recipe) -> bool:
    rows = {record.element for record in find_records(page, table.rows)}
    for name in _BYLINE:
        if (fact := find_fact(page, name)) is None:
            return False
        shown = None if fact.node is None else element_of(fact.node)
        if shown is not None and not rows.isdisjoint(self_and_ancestors(shown)):
            return False
    return True


def _facts_for(page_type: PageType, pages: Sequence[Page]) -> tuple[Column, ...]:
    """Return a page type's columns. A product's lesser facts are left out if no sample has them."""
    columns = fact_columns(page_type)
    if page_type != "product":
        return columns
    filled = {name for page in pages for name in filled_columns(page, Level(columns=columns))}
    return tuple(column for column in columns if column.fact in _PRODUCT_FACTS or column.name in filled)


def _lacks_facts(recipe: Recipe, page: Page) -> bool:
    facts = Level(columns=tuple(column for column in recipe.columns if column.fact))
    filled = filled_columns(page, facts)
    empty = [column for column in facts.columns if column.name not in filled]
    return bool(empty) and (
        any(c.fact in CONTACT_FACTS for c in empty) or browser_may_help(page, facts, filled)
    )


def _pages(samples: Samples) -> list[Page]:
    return [page for page in samples.values() if isinstance(page, Page)]


def _choose_untried(starts: Sequence[str], tried: Samples) -> list[list[str]]:
    """Return some starts that are not tried yet, grouped by site."""
    by_site: dict[str, list[str]] = {}
    for start in (start for start in starts if start not in tried):
        by_site.setdefault(site_of(start), []).append(start)
    groups = list(by_site.values())[:_SITES]
    return [group[: max(min(_SITES // len(groups), _PAGES_OF_ONE_SITE), 1)] for group in groups]


def _open_all(recipe: Recipe, starts: list[str]) -> list[tuple[str, Page | str]]:
    fetch = recipe.fetch.but(timeout=min(recipe.fetch.timeout, _SECONDS))
    client, found = PreviewClient(fetch, starts), list[tuple[str, Page | str]]()
    with closing(Fetcher(fetch, starts)) as fetcher:
        for start in starts:
            try:
                found.append((start, _open(recipe, first_url(start), client, fetcher)))
            except PluckError as error:
                found.append((start, str(error)))
    return found


def _open(recipe: Recipe, url: str, client: PreviewClient, fetcher: Fetcher) -> Page:
    if recipe.fetch.robots and not (rules := fetcher.robots.rules_for(url)).allows(url):
        raise FetchError(rules.refusal(url))
    opened = client.open(Request(url), recipe, 0)
    if is_login_redirect(opened.response) and (error := empty_page_error(opened.page)):
        raise error
    # A file that cannot be read must fail here, as one sample.
    assert opened.page.root is not None
    return opened.page
