"""What a page's language says about its numbers and dates. Babel is loaded only when asked."""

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
    locale = _locale(language)
    return str(locale.number_symbols["latn"]["decimal"]) if locale else None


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
