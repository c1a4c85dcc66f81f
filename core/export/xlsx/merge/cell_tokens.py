"""Tokens: what cells are compared by, so that a value which a spreadsheet merely saved again is equal."""

import re

from msgspec import msgpack

from pagepluck.core.export.xlsx.cell_encoder import SheetCell
from pagepluck.core.export.xlsx.row_xml import Token
from pagepluck.core.export.xlsx.serial_dates import DAY_SECONDS

_FIRST_DAY, _LAST_DAY = 10_000, 100_000
"""The serial numbers of the years 1927 to 2173."""
_FRAGILE = re.compile(r"[\x00-\x1f\ufffe\uffff]")
"""Characters that a spreadsheet may change by merely saving the file."""


def token_of(cell: SheetCell | None) -> Token:
    """Return the token that a cell which PagePluck wrote has when it is read back."""
    if cell is None:
        return None
    return text_token(value) if type(value := cell[0]) is str else number_token(value)


def number_token(value: str | float) -> float:
    """Return a number's token. Programs differ in the last digits of a time, so it is taken to the second."""
    number = float(value)
    if _FIRST_DAY < number < _LAST_DAY and abs((seconds := number * DAY_SECONDS) - round(seconds)) < 0.001:
        return round(seconds) / DAY_SECONDS
    return number


def text_token(text: str) -> int | None:
    return hash(text if text.isprintable() else _FRAGILE.sub("", text)) or None


def hash_tokens(tokens: list[Token]) -> int:
    """Return a hash of a row. That of a tuple would be the same for -1 and -2."""
    return hash(msgpack.encode(tokens))
