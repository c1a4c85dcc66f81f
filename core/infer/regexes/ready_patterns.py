"""Regexes for common kinds of value, and the pieces that every generated regex is written with."""

import re
from collections.abc import Collection
from typing import NamedTuple

from pagepluck.core.i18n import QT_TR_NOOP

NUMBER = r"(?:\B[-−])?\d+(?:[.,'’]\d+|[ \xa0\u202f]\d{3}\b)*"
_CURRENCY = r"(?:(?:\b[A-Z]{1,2})?\p{Sc}|\b(?:USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|CAD|AUD|Rs\.?))"
_UNIT = r"(?:\p{Sc}|元|円|원|(?:USD|EUR|GBP|CHF|SEK|NOK|DKK|PLN|TL|kr|zł|Kč|Ft|lei|руб|грн)\b)"
_MONTH = (
    r"(?i:jan|ene|gen|f[eé][bv]|m[aä]r|a[pbv]r|ma[yig]|mei|j[uú]i?[nl]|giu|lug|aug|ago|ao[uû]|se[pt]|o[cktu]t"
    r"|nov|d[eéi][cz]|янв|фев|мар|апр|ма[йя]|ию[нл]|авг|сен|окт|ноя|дек)\p{L}*\.?"
)
_DATES = (
    r"\b\d{4}[-/.]\d\d?[-/.]\d\d?",
    r"\b\d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?\b",
    r"\d{4} ?[年년] ?\d\d? ?[月월] ?\d\d? ?[日일]",
    rf"\b(?:\d\d?(?:\.|st|nd|rd|th|er)? (?:de |of )?)?{_MONTH},? (?:\d\d?(?:st|nd|rd|th)?,? |de )?\d{{4}}",
)


class ReadyPattern(NamedTuple):
    name: str
    regex: str
    """It has no group, so it can stand inside a larger pattern."""
    example: str


READY_PATTERNS = (
    ReadyPattern(QT_TR_NOOP("Number"), NUMBER, "1,234.5"),
    ReadyPattern(QT_TR_NOOP("Price"), rf"{_CURRENCY}\s?{NUMBER}|{NUMBER}\s?{_UNIT}", "$19.99"),
    ReadyPattern(QT_TR_NOOP("Date"), "|".join(_DATES), "31 March 2026"),
    ReadyPattern(QT_TR_NOOP("Year"), r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)", "1999"),
    ReadyPattern(QT_TR_NOOP("E-mail"), r"\b[\w.%+-]+@[\w-]+(?:\.[\w-]+)+", "ann@shop.example"),
    ReadyPattern(
        QT_TR_NOOP("Phone"),
        r"(?<![\w.,/-])(?!\d{4}-\d\d-\d\d\b|\d\d?[./-]\d\d?[./-]\d{4}\b)"
        r"\+?\(?\d(?:\)?[ ./-]?\(?\d){6,14}(?!\d)",
        "+44 20 7946 0958",
    ),
    ReadyPattern(
        QT_TR_NOOP("Address of a page"),
        r"""(?:https?://|\bwww\.)[^\s<>"']*[^\s<>"'.,;:!?)]""",
        "https://shop.example/a",
    ),
)

FLAGS = "ims"
"""Ignore case; `^` and `$` match at each line; a dot matches a line break."""

_INLINE_FLAGS = re.compile(rf"\(\?([{FLAGS}]+)\)")
_SPECIAL = re.compile(r"[\\.^$*+?{}\[\]|()]")


def escape(text: str) -> str:
    """Escape a text for a regex. Unlike `re.escape`, it adds only the backslashes that are needed."""
    return _SPECIAL.sub(r"\\\g<0>", text)


def flexible_pattern(text: str, *, any_number: bool = False) -> str:
    """Return a pattern for this text with any white space, or none, where it has some."""
    pattern = re.sub(r"\s+", r"\\s*", escape(text))
    return re.sub(r"\d+(?:(?:\\\.|,)\d+)*", r"\\d[\\d.,]*", pattern) if any_number else pattern


def split_flags(pattern: str) -> tuple[str, str]:
    """Return the flags at a pattern's start, and the rest of it."""
    found = _INLINE_FLAGS.match(pattern)
    return (found[1], pattern[found.end() :]) if found else ("", pattern)


def with_flags(pattern: str, flags: Collection[str]) -> str:
    """Write flags into a pattern, so that a recipe needs no key for them."""
    letters = "".join(flag for flag in FLAGS if flag in flags)
    return (f"(?{letters})" if letters else "") + split_flags(pattern)[1]
