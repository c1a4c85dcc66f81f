"""Names and types that an SQL database accepts, and whether a value fits a column unchanged."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any
from zlib import crc32

import sqlalchemy as sa
from sqlalchemy.dialects import mysql
from sqlalchemy.types import TypeEngine

from pagepluck.core.export.row_pipeline import RowPipeline
from pagepluck.core.unique_names import free_name
from pagepluck.core.values import Cell, plain_text, without_zone

_NAME_BYTES = 56
"""PostgreSQL allows 63; the rest is for a number that tells two names apart."""
_RESERVED = ("xmin", "xmax", "cmin", "cmax", "ctid", "tableoid", "db_row_id", "db_trx_id", "db_roll_ptr")
# MySQL takes no emoji in a name. SQLAlchemy misreads a `, and takes %( and __[ for a parameter.
_UNUSABLE = re.compile(r"[`\x00-\x1f\ud800-\udfff\U00010000-\U0010ffff]|(?<=%)(?=\()|(?<=__)(?=\[)")
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?")
_SQLITE_NUMBER = re.compile(r"\s*[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?\s*(?:\0|\Z)", re.IGNORECASE)
_FLOAT_DIGITS = 15


class OverflowText(str):
    """A value that its column cannot hold. It goes in a text column of its own."""


def sql_name(name: str, taken: Iterable[str] = ()) -> str:
    usable = _UNUSABLE.sub(" ", name).strip() or "column"
    if len(encoded := usable.encode()) > _NAME_BYTES:
        usable = f"{encoded[: _NAME_BYTES - 9].decode(errors='ignore')} {crc32(encoded):08x}"
    return free_name(usable, [*taken, *_RESERVED])


def text_type() -> TypeEngine[str]:
    # MySQL's usual collation would take "a" and "A" for the same key.
    return sa.Text().with_variant(mysql.LONGTEXT(charset="utf8mb4", collation="utf8mb4_bin"), "mysql")


def column_types(pipeline: RowPipeline) -> list[TypeEngine[Any]]:
    """Return types for new columns, with the decimals and the times that the rows need."""
    typed = [place for place, column in enumerate(pipeline.columns) if column.type in ("number", "date")]
    places, timed = dict.fromkeys(typed, 4), set()
    for row in pipeline.rows() if typed else ():
        for place in typed:
            if isinstance(cell := row[place], Decimal):
                places[place] = max(places[place], _places(cell))
            elif isinstance(cell, datetime):
                timed.add(place)
    types: list[TypeEngine[Any]] = [text_type() for _ in pipeline.columns]
    for place in typed:
        if pipeline.columns[place].type == "number":
            scale = min(places[place], 30)
            types[place] = sa.Numeric().with_variant(sa.DECIMAL(30 + scale, scale), "mysql")
        else:
            moment = sa.DateTime().with_variant(mysql.DATETIME(fsp=6), "mysql")
            types[place] = moment if place in timed else sa.Date()
    return types


def adapt_value(cell: Cell, kind: TypeEngine[Any]) -> object:
    """Convert a value for a server's column of this type."""
    if isinstance(kind, sa.Integer | sa.Numeric | sa.Float):
        number = Decimal(cell) if isinstance(cell, str) and _NUMBER.fullmatch(cell) else cell
        return (
            Decimal(plain_text(number))
            if isinstance(number, Decimal) and _holds(kind, number)
            else _overflow(cell)
        )
    if isinstance(kind, sa.Date | sa.DateTime):
        return _adapt_date(cell, kind) if isinstance(cell, date) else _overflow(cell)
    return plain_text(cell)


def adapt_for_sqlite(cell: Cell, kind: TypeEngine[Any]) -> object:
    """Convert a value for an SQLite column. One that is not for text would turn 007 into 7."""
    if isinstance(kind, sa.String):
        return plain_text(cell)
    if isinstance(cell, str) and _NUMBER.fullmatch(cell):
        cell = Decimal(cell)
    if not isinstance(cell, Decimal):
        return _overflow(cell) if _SQLITE_NUMBER.match(text := plain_text(cell)) else text
    if cell == int(cell) and abs(cell) < 2**63 and not isinstance(kind, sa.Float):
        return int(cell)
    is_exact = len(plain_text(cell).replace(".", "").lstrip("-0")) <= _FLOAT_DIGITS
    return float(cell) if is_exact else _overflow(cell)


def _overflow(cell: Cell) -> OverflowText:
    return OverflowText(plain_text(cell))


def _places(number: Decimal) -> int:
    return len(plain_text(number).partition(".")[2].rstrip("0"))


def _holds(kind: TypeEngine[Any], number: Decimal) -> bool:
    if isinstance(kind, sa.Integer):
        return _places(number) == 0
    if isinstance(kind, sa.Float) or not isinstance(kind, sa.Numeric) or kind.precision is None:
        return True
    scale = kind.scale or 0
    return _places(number) <= scale and number.adjusted() < kind.precision - scale


def _adapt_date(cell: date, kind: sa.Date | sa.DateTime) -> object:
    moment = cell if isinstance(cell, datetime) else datetime.combine(cell, time())
    if isinstance(kind, sa.Date):
        return moment.date() if moment.time() == time() and not moment.tzinfo else _overflow(cell)
    if not kind.timezone:
        return without_zone(moment)
    # Windows knows no local time before 1970, so such a time takes the offset of that day in 1972.
    zone = (
        moment.tzinfo or moment.replace(year=moment.year if moment.year > 1970 else 1972).astimezone().tzinfo
    )
    return moment.replace(tzinfo=zone)
