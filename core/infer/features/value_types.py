"""What a value looks like, whatever it says: a price, a number, a date, words."""

import re
from functools import lru_cache
from typing import Literal

from pagepluck.core.extract import is_price

ValueType = Literal["empty", "money", "number", "date", "counted", "words", "prose"]
FIGURES = frozenset(("money", "number", "date"))
NUMERIC = FIGURES | {"counted"}

_NUMBER = re.compile(r"[-+−(#]?\d[\d.,\s']*[%kKmM万)]?\.?")
_MONTH = (
    r"(?:jan|feb|fév|m[aä]r|apr|avr|abr|ma[yi]|ju[nli]|aug|ago|aoû|sep|o[ck]t|nov|d[eéi][cz]|ene)[^\W\d]*"
)
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d\d?\1\d{{1,4}}|\d\d?:\d\d|\d[年月]|\b{_MONTH}\.? \d"
    rf"|\d(?:st|nd|rd|th|\.)?[ -]{_MONTH}|\bago$|^(?:today|yesterday)\b",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"(?:(?:\w+:)?//([^/?#]*))?([^?#]*)(?:\?([^=&#]*))?")


@lru_cache(8192)
def value_type(text: str) -> ValueType:
    if not text:
        return "empty"
    length = _display_width(text)
    if length > 45:
        return "prose"
    if is_price(text):
        return "money"
    if _DATE.search(text) and sum(map(str.isalpha, text)) < 22:
        return "date"
    if _NUMBER.fullmatch(text):
        return "number"
    return "counted" if length < 25 and has_digit(text) else "words"


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def has_alnum(text: str) -> bool:
    """Whether there is more than spaces and signs."""
    return any(map(str.isalnum, text))


def _display_width(text: str) -> int:
    """A Chinese or Japanese character says as much as several letters."""
    return len(text) if text.isascii() else len(text) + sum(sign > "\u2e7f" for sign in text[:50])


@lru_cache(4096)
def url_pattern(address: str) -> str:
    """What the addresses of one kind of page share: `/user/7` and `/user/ann`, but not `/topic/7`."""
    parts = _ADDRESS.match(address.strip())
    assert parts is not None
    host, path, parameter = parts.groups("")
    folder, _, rest = path.strip("./").partition("/")
    if not rest and not parameter:
        folder = folder.rpartition(".")[2] if "." in folder else "#" * (not path)
    return f"{host}/{re.sub(r'[0-9]+', '0', folder)}?{parameter}"
