"""Infers the take and the type of a new column of JSON or XML values."""

import re
from collections.abc import Sequence

from pagepluck.core.document import Element, Leaf, Node, Page, is_json, key_of
from pagepluck.core.extract import Record, locate_column, read_column
from pagepluck.core.infer.features.page_index import sample_evenly
from pagepluck.core.recipe import Column, Take
from pagepluck.core.values import guess_type

_PLAIN_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_TOO_LONG_FOR_EXCEL = re.compile(r"-?\d{16,}")
_ADDRESS_KEY = re.compile(r"url|uri|link|href|image|cover|src|thumb|photo", re.IGNORECASE)
_SAMPLE = 2000


def plain_take(node: Node) -> str:
    """Return the take for a value: "link" for a relative address such as /books/7, else "text"."""
    key, text = (node.name, node.value) if isinstance(node, Leaf) else (key_of(node), node.text or "")
    return Take.LINK if text.startswith("/") and _ADDRESS_KEY.search(key) else Take.TEXT


def infer_data_type(page: Page, records: Sequence[Record], column: Column) -> Column:
    """Return the column with its type set.

    JSON says what is a number, and in any data the dot in 1.234 is a decimal point.
    """
    records = sample_evenly(records, _SAMPLE)
    texts = [text for text in read_column(page, records, column) if text]
    if _holds_numbers(records, column):
        exact = not any(map(_TOO_LONG_FOR_EXCEL.fullmatch, texts))
        return column.but(type="number", decimal=".") if exact else column
    if all(map(_PLAIN_NUMBER.fullmatch, texts)):
        guessed = guess_type(column.but(decimal="."), texts, page.language)
        return guessed if guessed.type == "number" else column
    return guess_type(column, texts, page.language)


def _holds_numbers(records: Sequence[Record], column: Column) -> bool:
    if column.take != Take.TEXT or column.regex or column.join is not None:
        return False
    nodes = locate_column(records, column)
    kinds = {node.get("type") for node in nodes if isinstance(node, Element) and is_json(node)}
    return kinds - {"null"} == {"number"}
