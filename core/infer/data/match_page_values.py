"""Matches a page's shown values to data: which item is which row, and which field is which column."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from pagepluck.core.document import Page, literal, markup_text
from pagepluck.core.extract import Record, read_column
from pagepluck.core.infer.data.thresholds import Matching
from pagepluck.core.recipe import Column, ColumnType, Replace, Take
from pagepluck.core.values import Amount, convert_rows, is_currency

Texts = Sequence[str | None]

_TWO_DECIMALS = (
    Replace(r"(?<=\.\d)(?!\d)", "0", regex=True),
    Replace(r"^(-?\d+)(?![.\d])", r"\1.00", regex=True),
)
"""JSON writes 11.60 as 11.6, and a cell shows the decimals that its text had."""
_FROM_CENTS = " div 100"
_CURRENCY_KEY = re.compile(r"currency(?:_?code)?$", re.IGNORECASE)
_FIGURE = re.compile(r"\D{0,4}(\d[\d,]{0,24}(?:\.\d+)?)\D{0,4}")


class ShownColumn(NamedTuple):
    """A column of the page, with its values."""

    column: Column
    texts: Texts


class DataMatch(NamedTuple):
    columns: dict[str, Column]
    """By name, the shown columns as they are read from the data."""
    rows: dict[int, int]
    """The place of the data's item for each shown row that it holds."""
    used: set[str]
    """The XPaths of the fields that the columns read."""


def match_columns(
    page: Page,
    records: Sequence[Record],
    fields: Sequence[Column],
    shown: Sequence[ShownColumn],
    language: str | None,
) -> DataMatch | None:
    """Match the shown columns to `fields`, the data's values as columns of `records`.

    `language` is that of the shown page.
    """
    values = {field: read_column(page, records, field) for field in fields}
    pairs = _align_rows(shown, values)
    if not pairs or len(pairs) < Matching.ROW_SHARE * min(len(records), len(shown[0].texts)):
        return None
    paired = [records[item] for item in pairs.values()]
    read = cache(lambda column: read_column(page, paired, column))
    columns, used = {}, set()
    for column, texts in shown:
        wanted = ShownColumn(column, [texts[row] for row in pairs])
        if any(wanted.texts) and (found := next(_matching_columns(wanted, fields, read, language), None)):
            used.add((found.xpath or "").removesuffix(_FROM_CENTS))
            found = _with_currency(found, wanted, fields, read, language)
            columns[column.name] = found.but(name=column.name, download=column.download)
    return DataMatch(columns, pairs, used) if len(columns) >= Matching.COLUMN_SHARE * len(shown) else None


def _align_rows(shown: Sequence[ShownColumn], values: dict[Column, list[str | None]]) -> dict[int, int]:
    """Pair each row with an item, by the column and field that share the most unique values."""
    places = [_unique_values(texts) for texts in values.values()]
    options = [
        [(key, row, items[key]) for key, row in rows.items() if key in items]
        for rows in (_unique_values(each.texts) for each in shown)
        for items in places
    ]
    # Small numbers agree by chance, so on a tie the longer values count.
    best = max(options, key=lambda found: (len(found), sum(len(key) for key, _, _ in found)), default=[])
    return {row: item for _, row, item in best}


def _unique_values(texts: Texts) -> dict[str, int]:
    keys = [_key(text or "") for text in texts]
    counts = Counter(keys)
    return {key: place for place, key in enumerate(keys) if key and counts[key] == 1}


def _key(text: str) -> str:
    """Normalise a value, so that it compares equal as a price, a link, markup or plain text."""
    if "/" in text and " " not in text:
        text = re.sub(r"\.\w{3,4}$", "", text.rstrip("/").rpartition("/")[2])
    if figure := _FIGURE.fullmatch(text):
        return f"{Decimal(figure[1].replace(',', '')).normalize():f}"
    return markup_text(text).casefold()[: Matching.KEY_LETTERS]


def _matching_columns(
    wanted: ShownColumn, fields: Sequence[Column], read: Callable[[Column], Texts], language: str | None
) -> Iterator[Column]:
    """Yield the columns of the data that reproduce a shown column, plainest first."""
    column, texts = wanted
    takes = (Take.LINK,) if column.takes_url else (Take.TEXT, Take.MAIN)
    # Of an inner list, a page may show the first item alone, as it does with pictures, or all of them.
    listed = [field.but(join=join) for field in fields if field.join for join in (column.join, " ")]
    written = [field.but(take=take) for take in takes for field in (*fields, *listed)]
    if column.type in ("text", "link") and (made := template_column(wanted, fields, read)):
        written.append(made)
    for found in written:
        if all(map(_same_text, texts, read(found))):
            yield found.but(type=column.type, decimal=column.decimal, date_order=column.date_order)
    kind: ColumnType = "date" if column.type == "date" else "number"
    cells = _cells(column, texts, kind, language)
    for found in _typed_fields(fields, kind):
        if _same_cells(cells, _cells(found, read(found), kind, None)):
            yield found


def _with_currency(
    found: Column,
    wanted: ShownColumn,
    fields: Sequence[Column],
    read: Callable[[Column], Texts],
    language: str | None,
) -> Column:
    """Return a column of bare figures with the currency that the page shows, for its cells' format."""
    shown = _cells(wanted.column, wanted.texts, "number", language) if found.type == "number" else []
    amounts = (cell for cell in shown if isinstance(cell, Amount))
    signs = {
        (cell.before, cell.after) for cell in amounts if is_currency(f"{cell.before}{cell.after}".strip())
    }
    if not signs or any(isinstance(cell, Amount) for cell in _cells(found, read(found), "number", None)):
        return found
    # Where each item names its currency, later ones may be in another than the page has shown.
    if own := next((field.xpath for field in fields if _CURRENCY_KEY.search(field.xpath or "")), None):
        is_figure = f"number({found.xpath}) = number({found.xpath})"
        signed = found.but(xpath=f"substring(concat({found.xpath}, ' ', {own}), 1 div ({is_figure}))")
    elif len(signs) == 1:
        [(before, after)] = signs
        step = (
            Replace(r"^(?=-?\d)", before, regex=True) if before else Replace(r"(?<=\d)$", after, regex=True)
        )
        signed = found.but(cleanup=(step,))
    else:
        return found
    if all(cell.as_tuple().exponent == -2 for cell in shown if isinstance(cell, Amount)):
        signed = signed.but(cleanup=(*_TWO_DECIMALS, *signed.cleanup))
    return signed if _same_cells(shown, _cells(signed, read(signed), "number", None)) else found


def _same_text(shown: str | None, held: str | None) -> bool:
    shown, held = (" ".join((text or "").casefold().split()) for text in (shown, held))
    stem = shown.rstrip(".… ")
    return shown == held or (shown.endswith(("...", "…")) and bool(stem) and held.startswith(stem))


def _typed_fields(fields: Sequence[Column], kind: ColumnType) -> Iterator[Column]:
    yield from (field.but(type=kind, decimal="." if kind == "number" else None) for field in fields)
    for field in fields if kind == "number" else ():
        # Shops often keep prices in cents.
        yield field.but(xpath=f"{field.xpath}{_FROM_CENTS}", type=kind, decimal=".")


def _cells(column: Column, texts: Texts, kind: ColumnType, language: str | None) -> list[object]:
    cells = [row[0] for row in convert_rows([column.but(type=kind)], [(text,) for text in texts], language)]
    return [cell.date() if isinstance(cell, datetime) else cell for cell in cells]


def _same_cells(shown: list[object], held: list[object]) -> bool:
    """Whether the figures agree. Where the page has words, such as "Sold out", the data has none, or zero."""
    pairs = list(zip(shown, held, strict=True))
    figures = [(one, other) for one, other in pairs if isinstance(one, Decimal | date)]
    gaps_agree = not any(other for one, other in pairs if not isinstance(one, Decimal | date))
    return (
        len(figures) > Matching.FIGURE_SHARE * len([one for one in shown if one])
        and gaps_agree
        and all(map(_is_rounded_from, figures))
    )


def _is_rounded_from(pair: tuple[Decimal | date, object]) -> bool:
    """Whether a shown figure is the data's, perhaps rounded."""
    shown, held = pair
    if isinstance(shown, Decimal) and isinstance(held, Decimal):
        return abs(shown - held) * 2 <= min(
            Decimal(1).scaleb(int(shown.as_tuple().exponent)), abs(shown) * Matching.ROUNDING_PERCENT / 100
        )
    return shown == held


def template_column(
    wanted: ShownColumn, fields: Sequence[Column], read: Callable[[Column], Texts]
) -> Column | None:
    """Build a column that joins fields and fixed text as the page's script did, such as a link from an id."""
    rows = [row for row, text in enumerate(wanted.texts) if text]
    if len(rows) < Matching.ROWS_FOR_A_TEMPLATE:
        return None
    texts = {row: wanted.texts[row] or "" for row in rows}
    plain = {field: read(field) for field in fields if field.join is None}
    used = {f: held for f, held in plain.items() if all((held[r] or "\0") in texts[r] for r in rows)}
    varied = {field: held for field, held in used.items() if len({held[row] for row in rows}) > 1}
    if not (pieces := _split_template(texts, varied)) or not any(
        isinstance(piece, Column) for piece in pieces
    ):
        return None
    parts = [piece.xpath or "." if isinstance(piece, Column) else literal(piece) for piece in pieces]
    whole = f"concat({', '.join(parts)})" if len(parts) > 1 else parts[0]
    if wanted.column.takes_url and len(rows) == len(wanted.texts):
        return Column(wanted.column.name, whole, take=Take.LINK)
    # XPath has no "if". This gives nothing, and not the fixed text alone, where the field is empty.
    first = next(piece.xpath for piece in pieces if isinstance(piece, Column))
    return Column(wanted.column.name, f"substring({whole}, 1 div boolean(string({first})))")


def _split_template(texts: dict[int, str], fields: dict[Column, Texts]) -> list[Column | str] | None:
    """Split every row's text into the same fields and fixed strings. None if there is no such split."""
    pieces: list[Column | str] = []
    while any(texts.values()):
        starting = (
            f for f, held in fields.items() if all(t.startswith(held[r] or "") for r, t in texts.items())
        )
        field = max(starting, key=lambda f: sum(len(fields[f][row] or "") for row in texts), default=None)
        letters = {text[:1] for text in texts.values()}
        if field is not None:
            pieces.append(field)
        elif len(letters) > 1:
            return None
        elif pieces and isinstance(pieces[-1], str):
            pieces[-1] += letters.pop()
        else:
            pieces.append(letters.pop())
        texts = {r: text[len(fields[field][r] or "") if field else 1 :] for r, text in texts.items()}
    return pieces
