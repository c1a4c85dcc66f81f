"""The tree of a CSV file or a workbook: an HTML table whose cells name their heading."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from lxml import etree

from pagepluck.core.document.html_parser import html_tree
from pagepluck.core.document.json_xml_nodes import NOT_IN_XML
from pagepluck.core.document.nodes import Element
from pagepluck.core.document.spreadsheet_header_detection import (
    LinkCell,
    drop_blanks,
    first_table_row,
    heading_key,
    is_data_row,
    is_figure,
)
from pagepluck.core.errors import PageError
from pagepluck.core.i18n import tr
from pagepluck.core.unique_names import numbered_names

Sheets = dict[str, list[list[str]]]

HEADING = "data-heading"
"""The attribute in which a cell has the `heading_key` of its column."""
LAYOUT = "data-layout"
"""The attribute that numbers tables from 1. Sheets with the same headings share a number."""
MOST_CELLS = 3_000_000
_SEPARATORS = "\t;|,"
_SAMPLE_LINES = 200
_TOTAL = re.compile(
    r"(?:(?:grand )?total[es]?|sum(?:me)?|gesamt(?:summe)?|totaal|итого|[合总總][计計]):?", re.IGNORECASE
)
_STYLE = (
    "table {border-collapse: collapse; font: 14px sans-serif; margin-bottom: 2em} caption {text-align: left}"
    "td, th {border: 1px solid #bbb; padding: 3px 8px; text-align: left; white-space: pre-line}"
)


def has_even_columns(text: str) -> bool:
    """Whether text of no declared kind is a table: its first lines all have as many cells, and several."""
    lines = [line for line in text[:100_000].splitlines()[:-1][:_SAMPLE_LINES] if line.strip()]
    rows, width = _even_rows(lines, _find_separator(lines))
    return width > 1 and rows == len(lines) > 2


def read_delimited(text: str) -> Sheets:
    """Return the cells of CSV or TSV text, whatever its separator."""
    lines = io.StringIO(text.removeprefix("\ufeff").replace("\x1a", "").replace("\0", ""))
    start = list(islice(lines, _SAMPLE_LINES))
    lines.seek(0)
    if declared := re.fullmatch(r'"?sep=(.)"?\s*', "".join(start[:1])):
        next(lines)
    separator = declared[1] if declared else _find_separator(start)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != "\t")
    try:
        rows = list(reader)
    except csv.Error:
        rows = None
    # A quote that is never closed would swallow every later row in silence.
    if rows is None or (rows and rows[-1] and text.count('"') % 2 and rows[-1][-1].count("\n") > 1):
        message = tr("Line {:,} of the table opens a quote that is never closed. Correct the file.")
        raise PageError(
            message.format(reader.line_num - rows[-1][-1].count("\n") + 1 if rows else reader.line_num)
        )
    return {"": rows}


def read_workbook(data: bytes, url: str) -> Sheets:
    """Return the cells of each visible sheet of an xlsx file."""
    from pagepluck.core.document.workbook_reader import WorkbookTooLarge, read_sheets

    try:
        return read_sheets(io.BytesIO(data), links=b"xl/worksheets/_rels/" in data)
    except WorkbookTooLarge:
        raise _too_large(url) from None
    except Exception as error:  # A damaged workbook can fail anywhere in the library.
        text = tr("{} cannot be read as a workbook. Open it in Excel to see whether it is damaged.")
        raise PageError(text.format(url)) from error


def build_table_tree(sheets: Sheets, url: str, language: str | None = None) -> Element:
    """Return a document with a table for each sheet that has cells."""
    if sum(len(rows) * max(map(len, rows), default=0) for rows in sheets.values()) > MOST_CELLS:
        raise _too_large(url)
    root = html_tree(f"<style>{_STYLE}</style>")
    if language:
        root.set("lang", language)
    layouts: dict[frozenset[str], int] = {}
    for name, cells in sheets.items():
        if rows := drop_blanks(_without_footnotes(cells)):
            headings, body = _split_headings(rows)
            keys = _distinct_keys(headings)
            table = etree.SubElement(root[-1], "table")
            table.set(LAYOUT, str(layouts.setdefault(frozenset(keys), len(layouts) + 1)))
            if len(sheets) > 1:
                etree.SubElement(table, "caption").text = NOT_IN_XML.sub("", name)
            _add_rows(etree.SubElement(table, "thead"), "th", keys, [headings])
            totals = [body.pop()] if len(body) > 1 and _is_totals_row(body[-1]) else []
            _add_rows(etree.SubElement(table, "tbody"), "td", keys, body)
            if totals:
                _add_rows(etree.SubElement(table, "tfoot"), "td", keys, totals)
    return root


def _find_separator(lines: Sequence[str]) -> str:
    """Return the sign that gives the most lines the same number of cells. A comma loses a draw."""
    return max(_SEPARATORS, key=lambda sign: (even := _even_rows(lines, sign))[0] * even[1] ** 0.1)


def _even_rows(lines: Sequence[str], separator: str) -> tuple[int, int]:
    """Return how many rows have the commonest width above one, and that width."""
    try:
        widths = Counter(len(row) for row in csv.reader(lines, delimiter=separator) if len(row) > 1)
    except csv.Error:
        return 0, 1
    return max(((count, width) for width, count in widths.items()), default=(0, 1))


def _without_footnotes(rows: list[list[str]]) -> list[list[str]]:
    """Drop the single cells that stand below a table of several columns, after a blank row."""
    counts = [sum(bool(cell.strip()) for cell in row) for row in rows]
    end = next((index + 1 for index in reversed(range(len(rows))) if counts[index] > 1), 0)
    return rows[: counts.index(0, end)] if end and 0 in counts[end:] else rows


def _split_headings(rows: list[list[str]]) -> tuple[list[str], list[list[str]]]:
    first, *body = drop_blanks(rows[first_table_row(rows) :])
    if is_data_row(first, body):
        first, body = [""] * len(first), [first, *body]
    headings = [" ".join(cell.split()) or f"Column {number}" for number, cell in enumerate(first, 1)]
    return headings, [row for row in body if row != first]


def _is_totals_row(row: list[str]) -> bool:
    words = [cell.strip() for cell in row if any(map(str.isalpha, cell))]
    return len(words) == 1 and _TOTAL.fullmatch(words[0]) is not None and any(map(is_figure, row))


def _distinct_keys(headings: Iterable[str]) -> list[str]:
    keys: dict[str, None] = {}
    for heading in headings:
        names = numbered_names(heading_key(NOT_IN_XML.sub("", heading)))
        keys[next(key for key in names if key not in keys)] = None
    return list(keys)


def _add_rows(section: Element, tag: str, keys: list[str], rows: Iterable[list[str]]) -> None:
    attributes = [{HEADING: key} for key in keys]
    for row in rows:
        line = etree.SubElement(section, "tr")
        for heading, text in zip(attributes, row, strict=True):
            cell = etree.SubElement(line, tag, heading)
            if isinstance(text, LinkCell):
                cell, text = etree.SubElement(cell, "a", href=NOT_IN_XML.sub("", text)), text.words
            if text.isprintable():
                cell.text = text
                continue
            cell.text, *more = NOT_IN_XML.sub("", text).split("\n")
            for later in more:
                etree.SubElement(cell, "br").tail = later


def _too_large(url: str) -> PageError:
    text = tr("{} has more than {:,} cells, the limit for a table in a file. Download it instead.")
    return PageError(text.format(url, MOST_CELLS))
