"""Choosing a key: the columns that tell rows apart, and are likely to say the same tomorrow."""

import re
from collections.abc import Callable, Collection, Sequence
from enum import IntEnum
from itertools import combinations, filterfalse, islice
from operator import itemgetter

from pagepluck.core.recipe import Column, Take
from pagepluck.core.values import Row, is_relative_date

_IDENTIFIER = re.compile(
    r"\b(?:id|sku|isbn|asin|ean|gtin|upc|isin|code|reference|ticker|symbol)\b|编号", re.I
)
_TRACKED = re.compile(r"\?.*&|;jsessionid|[?/](?:ref|sid|utm_\w+)=", re.IGNORECASE)
_CODE = re.compile(r"[A-Za-z]{1,8}[-/_]?\d{2}[\w./-]*|#\d+")
_FIGURE = re.compile(r"[^\d]{0,4}\d[\d\W]*(?:[^\W\d]{1,12}\W*(?:\d[\d\W]*|ago)?)?|\w{3,9}\.? \d\d?, \d{4}")
"""A number, perhaps with a sign or one word: £5, 12 comments, 3 days ago, 4 May 2026."""
_NUMBER = re.compile(r"\d[\d.,]*")
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d(?:[-–/]\d{1,4})*")
_NEARLY_ALL = 0.95
_COLUMNS_COMBINED = 6
_TEXTS_JUDGED = 200
_LONGEST_FIGURE = 40


class Stability(IntEnum):
    """How likely a column is to keep its value in a row."""

    UNUSABLE = 0
    FIGURE = 1
    VOLATILE_LINK = 2
    FIGURE_IN_WORDS = 3
    """Texts that differ only in a figure, which may be a name but is often a rank or a price: "Place 3"."""
    WORDS = 4
    LINK = 5
    IDENTIFIER = 6


def choose_key(columns: Sequence[Column], rows: Sequence[Row], language: str | None) -> tuple[int, ...]:
    """Return the places of the most stable column that tells the rows apart, or of a few that do."""
    ranks = [rate_stability(columns, rows, place, language) for place in range(len(columns))]
    usable = sorted((place for place, rank in enumerate(ranks) if rank), key=lambda place: -ranks[place])
    steady = [place for place in usable if ranks[place] > Stability.FIGURE]
    # A date or a year may name a row too, where words alone do not.
    dates = [place for place in usable if place not in steady and _holds_times(columns[place], place, rows)]
    candidates = (steady + dates or usable or [0])[:_COLUMNS_COMBINED]
    singles: list[tuple[int, ...]] = [(place,) for place in (*steady, *candidates)]
    counts, different = {}, set(rows)
    for key in singles:
        counts[key] = _count_distinct(key, different)
        if counts[key] == len(different):
            break  # No other can do better.
    for size in (2, 3):
        if max(counts.values()) < min(_NEARLY_ALL * len(rows), len(different)):
            counts |= {key: _count_distinct(key, different) for key in combinations(sorted(candidates), size)}
    return next(key for key, count in counts.items() if count >= _NEARLY_ALL * max(counts.values()))


def tells_apart(key: Sequence[int], rows: Sequence[Row]) -> bool:
    """Whether nearly all different rows that have the key differ in it."""
    keyed = {row for row in rows if any(row[place] for place in key)}
    return _count_distinct(key, keyed) >= _NEARLY_ALL * len(keyed)


def rate_stability(
    columns: Sequence[Column], rows: Sequence[Row], place: int, language: str | None
) -> Stability:
    """Rate the column at this place by its settings and its first values."""
    column, texts = columns[place], [text for row in rows[:_TEXTS_JUDGED] if (text := row[place])]
    if column.download or column.take in (Take.HTML, Take.MAIN):
        return Stability.UNUSABLE
    if _are_mostly(lambda text: is_relative_date(text, language), texts):
        return Stability.UNUSABLE
    if _IDENTIFIER.search(column.name.replace("_", " ")):
        return Stability.IDENTIFIER
    if column.take == Take.IMAGE:
        return Stability.VOLATILE_LINK
    if column.take == Take.LINK or column.type == "link":
        return Stability.VOLATILE_LINK if any(map(_TRACKED.search, texts)) else Stability.LINK
    if column.type == "text" and texts and all(map(_CODE.fullmatch, texts)):
        return Stability.FIGURE_IN_WORDS if texts[:2] == ["#1", "#2"] else Stability.LINK
    if column.type != "text" or _are_mostly(
        lambda t: len(t) < _LONGEST_FIGURE and _FIGURE.fullmatch(t), texts
    ):
        return Stability.FIGURE
    return Stability.FIGURE_IN_WORDS if _differ_only_in_figures(set(texts)) else Stability.WORDS


def _differ_only_in_figures(texts: set[str]) -> bool:
    wordings = {_NUMBER.sub("", text) if len(text) < _LONGEST_FIGURE else text for text in texts}
    return len(texts) > 1 and len(wordings) <= max(1, len(texts) // 10)


def _are_mostly(test: Callable[[str], object], texts: list[str]) -> bool:
    """Whether over half of the texts pass. It stops once half have failed."""
    half = (len(texts) + 1) // 2
    return len(list(islice(filterfalse(test, texts), half))) < half


def _holds_times(column: Column, place: int, rows: Sequence[Row]) -> bool:
    return column.type == "date" or all(_YEAR.fullmatch(row[place] or "") for row in rows[:_TEXTS_JUDGED])


def _count_distinct(places: Sequence[int], rows: Collection[Row]) -> int:
    keys = set(zip(*(map(itemgetter(place), rows) for place in places), strict=True))
    return sum(map(any, keys))
