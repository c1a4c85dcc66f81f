"""Translation of texts for the user. It reads Qt's catalogue (.ts) without Qt."""

import os
import re
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from pagepluck import resources

ENGLISH = "en"
CATALOGUES = Path(resources.__file__).with_name("translations")
_CHOSEN = "PAGEPLUCK_LANGUAGE"


def tr(text: str) -> str:
    """Translate a text. It must be a literal, so that lupdate finds it: put values in with `format`."""
    return _translations().get(text, text)


def QT_TR_NOOP(text: str) -> str:
    """Mark a text for lupdate without translating it yet, because it is also stored or matched."""
    return text


def format_count(count: int, one: str, many: str) -> str:
    """Choose the singular or the plural: `format_count(2, tr("1 link"), tr("{} links"))`."""
    return one if count == 1 else many.format(f"{count:,}")


def format_pages(count: int) -> str:
    return format_count(count, tr("1 page"), tr("{} pages"))


def format_rows(count: int) -> str:
    return format_count(count, tr("1 row"), tr("{} rows"))


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.ts"))]


def language() -> str:
    return _first_supported([chosen] if (chosen := os.environ.get(_CHOSEN)) else _system_languages())


def use_language(wanted: Iterable[str]) -> None:
    """Set the language of this process and its children. A variable that the user has set wins."""
    os.environ[_CHOSEN] = os.environ.get(_CHOSEN) or _first_supported(wanted)
    _translations.cache_clear()


def read_catalogue(path: Path) -> dict[str, str]:
    """Return each text with its translation, which is empty until it is finished."""
    from xml.etree import ElementTree

    return {
        message.findtext("source", ""): "" if found.get("type") else found.text or ""
        for message in ElementTree.parse(path).iter("message")
        for found in message.iter("translation")
    }


@cache
def _translations() -> dict[str, str]:
    if (name := language()) == ENGLISH:
        return {}
    return {text: said for text, said in read_catalogue(CATALOGUES / f"{name}.ts").items() if said}


def _first_supported(wanted: Iterable[str]) -> str:
    """Return the first wanted language, such as zh_CN.UTF-8, that has a catalogue for any country."""
    for name in wanted:
        parts = re.split(r"[-_.@]", name)
        if parts[0] in (ENGLISH, "C", "POSIX"):
            break
        if found := [each for each in languages() if each.partition("_")[0] == parts[0]]:
            return max(found, key=lambda each: each.partition("_")[2] in parts)
    return ENGLISH


def _system_languages() -> list[str]:
    if sys.platform == "win32":
        import ctypes
        import locale

        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), ENGLISH)]
    values = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    return next(filter(None, values), ENGLISH).split(":")
