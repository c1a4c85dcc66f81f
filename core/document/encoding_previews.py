"""The encodings on offer, and previews from which to choose the right one."""

from collections.abc import Iterable
from typing import NamedTuple

from w3lib.encoding import resolve_encoding

from pagepluck.core.document.element_text import markup_text
from pagepluck.core.document.mojibake_pages import decode_as, non_ascii_sample, page_looks_garbled
from pagepluck.core.document.mojibake_values import looks_garbled
from pagepluck.core.document.page import Page
from pagepluck.core.i18n import tr

ENCODINGS = {
    "utf-8": "Unicode",
    "windows-1252": tr("Western European"),
    "gb18030": tr("Chinese, simplified"),
    "big5": tr("Chinese, traditional"),
    "shift_jis": tr("Japanese"),
    "euc-jp": tr("Japanese"),
    "iso-2022-jp": tr("Japanese"),
    "euc-kr": tr("Korean"),
    "windows-1251": tr("Cyrillic"),
    "koi8-r": tr("Cyrillic"),
    "iso-8859-5": tr("Cyrillic"),
    "ibm866": tr("Cyrillic"),
    "windows-1250": tr("Central European"),
    "iso-8859-2": tr("Central European"),
    "iso-8859-15": tr("Western European"),
    "windows-1253": tr("Greek"),
    "iso-8859-7": tr("Greek"),
    "windows-1254": tr("Turkish"),
    "windows-1255": tr("Hebrew"),
    "windows-1256": tr("Arabic"),
    "windows-1257": tr("Baltic"),
    "windows-1258": tr("Vietnamese"),
    "windows-874": tr("Thai"),
}


class EncodingPreview(NamedTuple):
    """Some of a page's words as one encoding reads them."""

    encoding: str
    script: str
    """The language or region that uses it, in plain words."""
    sample: str
    garbled: bool


def find_garbled_values(page: Page, values: Iterable[str | None]) -> list[str]:
    """The values that look misread; with no values, some of the page's words if it is misread as a whole."""
    given = list(filter(None, values))
    if not given:
        return (
            [_sample_text(decode_as(non_ascii_sample(page), page.encoding))]
            if page_looks_garbled(page)
            else []
        )
    foreign = [value for value in given if not value.isascii()]
    # Misread UTF-8 always shows in the value itself.
    if foreign and page.encoding != "utf-8" and page_looks_garbled(page):
        return foreign
    return list(filter(looks_garbled, foreign))


def standard_name(encoding: str) -> str:
    """The name that browsers use for what Python calls `cp1252`."""
    return next((name for name in ENCODINGS if resolve_encoding(name) == encoding), encoding)


def preview_encodings(page: Page) -> list[EncodingPreview]:
    """Some of the page's own words in each encoding, the likeliest first."""
    sample = non_ascii_sample(page)
    detected = decode_as(sample, None)
    ranked = []
    for encoding, script in ENCODINGS.items():
        text = decode_as(sample, encoding)
        words = _sample_text(text) or page.title
        garbled = text != detected and looks_garbled(words)
        ranked.append((text != detected, garbled, EncodingPreview(encoding, script, words[:160], garbled)))
    return [preview for *_, preview in sorted(ranked, key=lambda entry: entry[:2])]


def _sample_text(sample: str) -> str:
    return markup_text(" · ".join(_around_first_non_ascii(line) for line in sample.splitlines()[:20]))


def _around_first_non_ascii(line: str) -> str:
    """A long line from just before its first letter that is not ASCII."""
    first = next((index for index, letter in enumerate(line) if not letter.isascii()), 0)
    return line[max(first - 20, 0) : first + 160]
