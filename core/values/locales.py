"""How a page's language writes numbers and dates. Babel is loaded only when asked."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from babel import Locale

# English with no country is written in both orders, whatever Babel's default is.
_EITHER_ORDER = ("en", "en_CA")


@lru_cache(64)
def _locale(language: str | None) -> Locale | None:
    if not language:
        return None
    from babel import Locale, UnknownLocaleError

    tag = language.strip().replace("-", "_")
    for name in (tag, tag.partition("_")[0]):
        try:
            return Locale.parse(name)
        except (ValueError, UnknownLocaleError):
            continue
    return None


def decimal_sign(language: str | None) -> str | None:
    """The language's decimal sign; None if the language is not known."""
    if language in ("en", "en-US", "en-GB"):
        return "."  # Which spares most runs the loading of Babel.
    locale = _locale(language)
    return str(locale.number_symbols["latn"]["decimal"]) if locale else None


def is_english(language: str | None) -> bool:
    """Whether the language is English, or is not stated."""
    return not language or language.lower().startswith("en")


@lru_cache(64)
def scale_words(language: str | None) -> frozenset[str]:
    """The language's words for thousand, million and so on, in lower case. Single letters are left out."""
    if is_english(language) or (locale := _locale(language)) is None:
        return frozenset()
    lengths = locale.compact_decimal_formats.values()
    patterns = (each.pattern for forms in lengths for sizes in forms.values() for each in sizes.values())
    return frozenset(
        word for pattern in patterns for word in re.findall(r"[^\s\d.']{2,}", pattern.casefold())
    )


def past_phrases(language: str, unit: str) -> set[str]:
    """How the language says "2 days ago" and the like, in each of its plural forms and lengths."""
    from datetime import timedelta

    from babel.dates import TIMEDELTA_UNITS, format_timedelta

    if (locale := _locale(language)) is None:
        return set()
    seconds = dict(TIMEDELTA_UNITS)[unit]
    options: dict[str, Any] = {"granularity": unit, "threshold": 1e9, "add_direction": True, "locale": locale}
    return {
        format_timedelta(timedelta(seconds=-seconds * count), **{**options, "format": length})
        for count in (1, 2, 3, 5, 11, 21)
        for length in ("long", "short")
    }


def date_order(language: str | None) -> str | None:
    """DMY, MDY or YMD; None if the language does not tell."""
    locale = _locale(language)
    if locale is None or str(locale) in _EITHER_ORDER:
        return None
    letters = re.findall("[DMY]", locale.date_formats["short"].pattern.upper())
    return "".join(dict.fromkeys(letters))


@lru_cache(64)
def calendar_words(language: str | None) -> dict[str, int]:
    """Lower-case month names with their numbers, and weekday names with 0.

    The number is negative for a word that is both, as "mar" is in Spanish.
    """
    locale = _locale(language)
    if locale is None:
        return {}
    days = _words(locale.days)
    months = {word: -number if word in days else number for word, number in _words(locale.months).items()}
    return dict.fromkeys(days, 0) | months


def _words(names: Mapping[str, Any]) -> dict[str, int]:
    return {
        name.casefold().rstrip(".").split()[-1]: number
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for number, name in names[context][width].items()
    }
