"""Reading a level's columns from a page's records."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from pagepluck.core.document import Element, Page, RegexBudget, as_node, cascade_for, markup_text, match_value
from pagepluck.core.errors import SelectorError
from pagepluck.core.extract.cleanup_steps import apply_cleanup
from pagepluck.core.extract.extractors.registry import extract_value, extractor_for
from pagepluck.core.extract.fact_and_label_columns import find_value, other_cells, site_column
from pagepluck.core.extract.facts.candidate_ranking import Fact
from pagepluck.core.extract.record_finder import Record, WholePage, is_shown_match
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import OTHER_LABELS, Column, Level, Take, is_same_in_every_row, link_column

Row = tuple[str | None, ...]


def page_only_row(page: Page, level: Level) -> Row | None:
    """The row of a page that has no records but has page-wide values, as a product with no reviews does."""
    whole = [WholePage(page.root)]
    row = tuple(
        read_column(page, whole, column)[0] if column.once or column.is_fact_or_label else None
        for column in level.columns
    )
    return row if any(row) else None


def read_rows(page: Page, records: Sequence[Record], columns: Sequence[Column]) -> list[Row]:
    """The raw text of each column in each record."""
    if not columns:
        return [() for _ in records]
    return list(zip(*(read_column(page, records, column) for column in columns), strict=True))


def read_column(page: Page, records: Sequence[Record], column: Column) -> list[str | None]:
    """One column's raw text in each record, after its fallback XPaths and clean-up steps."""
    budget = RegexBudget()
    try:
        values = _read(page, records, column, budget)
        for xpath in column.otherwise:
            if None in values:
                others = _read(page, records, column.but(xpath=xpath), budget)
                values = [value or other for value, other in zip(values, others, strict=True)]
        for step in column.cleanup:
            values = [apply_cleanup(value, step, budget) for value in values]
    except SelectorError as error:
        raise _name_column_in(error, column) from error
    if column.type == "date":
        from pagepluck.core.values import resolve_relative_date

        return [value and resolve_relative_date(value, page.fetched, page.language) for value in values]
    return values


def locate_column(records: Sequence[Record], column: Column, page: Page | None = None) -> list[Any]:
    """The first match in each record, or None. A fact or a label has a node only if the page is given."""
    if column.is_fact_or_label:
        found = page and read_fact_or_label(page, column)
        return [found.node if found else None] * len(records)
    if _reads_source(column) or column.is_from_request:
        return [None] * len(records)
    try:
        by_xpath = [_locate(records, column.but(xpath=xpath)) for xpath in (column.xpath, *column.otherwise)]
    except SelectorError as error:
        raise _name_column_in(error, column) from error
    return [
        next((match for match in found if match is not None), None) for found in zip(*by_xpath, strict=True)
    ]


def locate_joined(records: Sequence[Record], column: Column) -> list[list[Any]]:
    """Return for each record the matches after its first that a column joins. Shared ones are listed once."""
    if not records or column.join is None or column.xpath is None or column.is_fact_or_label:
        return [[] for _ in records]
    read = [_shared_record(records, column)] if is_same_in_every_row(column) else records
    return [matches[1:] for matches in _matches(read, column)] + [[] for _ in records[len(read) :]]


def read_fact_or_label(page: Page, column: Column) -> Fact | None:
    """A fact's or a label's value before clean-up, with its source. A site's own selector comes first."""
    if (own := site_column(page, column)) is None:
        return find_value(page, column)
    whole = [WholePage(page.root)]
    if (text := read_column(page, whole, own)[0]) and column.fact:
        from pagepluck.core.extract.facts.finder import read_as_fact

        text = read_as_fact(page, column.fact, text)
    return Fact(text, "click", as_node(locate_column(whole, own)[0])) if text else None


def columns_and_link(level: Level) -> list[Column]:
    """A level's columns, and then the link to the level below as one more."""
    return [*level.columns, *([link_column(level.follow)] if level.follow else [])]


def _read(page: Page, records: Sequence[Record], column: Column, budget: RegexBudget) -> list[str | None]:
    if not records:
        return []
    if column.label == OTHER_LABELS and page.is_table_file:
        return other_cells(page, [record.element for record in records], column)
    if is_same_in_every_row(column):
        return _read_cells(page, [_shared_record(records, column)], column, budget) * len(records)
    return _read_cells(page, records, column, budget)


def _locate(records: Sequence[Record], column: Column) -> list[Any]:
    if records and is_same_in_every_row(column):
        return _first_matches([_shared_record(records, column)], column) * len(records)
    return _first_matches(records, column)


def _shared_record(records: Sequence[Record], column: Column) -> Record:
    return WholePage(records[0].element.getroottree().getroot()) if column.once else records[0]


def _matches(records: Sequence[Record], column: Column) -> list[list[Any]]:
    """Each record's matches. Those after the first may be left out unless the column joins them."""
    found = [record.matches(column) for record in records]
    if not (column.visible and records) or cascade_for(records[0].element).is_plain:
        return found
    most = 1 if column.join is None else None
    return [
        list(islice((match for match in matches if is_shown_match(match, record.element)), most))
        for record, matches in zip(records, found, strict=True)
    ]


def _first_matches(records: Sequence[Record], column: Column) -> list[Any]:
    return [matches[0] if matches else None for matches in _matches(records, column)]


def _extract(page: Page, matches: list[Any], column: Column) -> list[str | None]:
    take = column.take
    values = [None if match is None else extract_value(page, match, take) for match in matches]
    if column.type == "date" and take == Take.TEXT and not (column.regex or column.cleanup):
        from pagepluck.core.extract.extractors.exact_times import exact_time

        return [
            exact_time(page, match, value or "") or None if isinstance(match, Element) else value
            for match, value in zip(matches, values, strict=True)
        ]
    return values


def _reads_source(column: Column) -> bool:
    return column.xpath is None and column.cell is None and column.group is None and column.regex is not None


def _read_cells(
    page: Page, records: Sequence[Record], column: Column, budget: RegexBudget
) -> list[str | None]:
    if column.is_fact_or_label:
        values = [found.value if (found := read_fact_or_label(page, column)) else None] * len(records)
    elif from_request := extractor_for(column.take).from_request:
        values = [from_request(page, column) or None] * len(records)
    elif _reads_source(column):
        return [_join(_read_source(page, record, column, budget), column) for record in records]
    elif column.join is None:
        values = _extract(page, _first_matches(records, column), column)
    else:
        by_record = (_extract(page, matches, column) for matches in _matches(records, column))
        return [_join(_apply_regex(texts, column, budget), column) for texts in by_record]
    if column.regex:
        return [_join(_apply_regex([value], column, budget), column) for value in values]
    return values


def _join(values: list[str | None], column: Column) -> str | None:
    """Make one cell of a record's values: all of them if the column has a `join`, or else the first."""
    if column.join is None:
        return values[0] if values else None
    return column.join.join(filter(None, values)) or None


def _read_source(page: Page, record: Record, column: Column, budget: RegexBudget) -> list[str | None]:
    parts = filter(None, _regex_values(record.source(page), column, budget))
    if column.take == Take.HTML:
        return list(parts)
    return [extract_value(page, markup_text(part), column.take) for part in parts]


def _apply_regex(values: list[str | None], column: Column, budget: RegexBudget) -> list[str | None]:
    if not column.regex:
        return values
    return [part for value in values if value for part in _regex_values(value, column, budget)]


def _regex_values(text: str, column: Column, budget: RegexBudget) -> list[str | None]:
    assert column.regex is not None
    found = (
        [budget.search(column.regex, text)] if column.join is None else budget.find_all(column.regex, text)
    )
    return [(match_value(match) or "").strip() or None for match in found if match]


def _name_column_in(error: SelectorError, column: Column) -> SelectorError:
    return SelectorError(tr('Column "{}": {}').format(column.name, error))
