"""Proposing a watch's key and number, from some of its rows."""

import re
from collections.abc import Sequence
from itertools import combinations

from pagepluck.core.export import extra_columns
from pagepluck.core.infer import value_type
from pagepluck.core.recipe import Column, Output, Recipe, Take
from pagepluck.core.values import Row

_IDENTIFIER = re.compile(
    r"\b(?:id|sku|isbn|asin|ean|gtin|upc|isin|code|reference|ticker|symbol)\b|编号", re.I
)
_MONEY = re.compile(r"price|cost|amount|rent|salary|preis|prix|precio|价", re.IGNORECASE)
_TRACKED = re.compile(r"\?.*&|;jsessionid|[?/](?:ref|sid|utm_\w+)=", re.IGNORECASE)
_NEARLY_ALL = 0.95
_COLUMNS_PAIRED = 6

# How likely a column is to say the same of a row tomorrow.
_LASTING = {"identifier": 5, "link": 4, "words": 3, "tracked link": 2, "picture": 2, "figure": 1}


def with_address(options: Output) -> Output:
    """Return the options with the address column, which can be a key whether or not it is saved."""
    return options if "address" in options.extra else options.but(extra=(*options.extra, "address"))


def address_column(recipe: Recipe) -> str:
    options = with_address(recipe.output)
    return extra_columns(recipe.all_columns, options)[options.extra.index("address")].name


def propose_key(recipe: Recipe, rows: Sequence[Row]) -> tuple[str, ...]:
    """Return the most lasting column that tells the rows apart, or else the pair that does it best."""
    if not any(level.rows for level in recipe.levels):
        return (address_column(recipe),)
    columns = recipe.all_columns
    roles = {place: _role(column, [row[place] for row in rows]) for place, column in enumerate(columns)}
    lasting = sorted((place for place in roles if roles[place]), key=lambda place: -_LASTING[roles[place]])
    steady = [place for place in lasting if roles[place] != "figure"] or lasting or [0]
    choices = [*((place,) for place in steady), *combinations(sorted(steady[:_COLUMNS_PAIRED]), 2)]
    told = {choice: _count_distinct(choice, rows) for choice in choices}
    best = max(told.values())
    singles = [choice for choice in choices if len(choice) == 1 and told[choice] >= _NEARLY_ALL * best]
    return tuple(columns[place].name for place in max(singles or choices, key=told.__getitem__))


def propose_number(columns: Sequence[Column], rows: Sequence[Row]) -> str | None:
    """Return a price column if there is one, or else the first column of numbers."""

    def is_money(place: int) -> bool:
        shapes = (value_type(row[place] or "") for row in rows[:50])
        return bool(_MONEY.search(columns[place].name)) or "money" in shapes

    places = [place for place, column in enumerate(columns) if column.type == "number"]
    return columns[max(places, key=is_money)].name if places else None


def _count_distinct(places: tuple[int, ...], rows: Sequence[Row]) -> int:
    return len({values for row in rows if any(values := tuple(row[place] for place in places))})


def _role(column: Column, cells: list[str | None]) -> str:
    """Classify a column for `_LASTING`. Empty for one that cannot be a key."""
    texts = [text for text in cells[:200] if text]
    if column.download or column.take in (Take.HTML, Take.MAIN):
        return ""
    if _IDENTIFIER.search(column.name.replace("_", " ")):
        return "identifier"
    if column.take == Take.IMAGE:
        return "picture"
    if column.take == Take.LINK or column.type == "link":
        return "tracked link" if any(map(_TRACKED.search, texts)) else "link"
    figures = sum(value_type(text) in ("money", "number", "date") for text in texts)
    return "figure" if column.type != "text" or figures > len(texts) / 2 else "words"
