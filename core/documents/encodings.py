"""Noticing text that was read in the wrong encoding, and previews from which to choose the right one."""

import re
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from w3lib.encoding import html_to_unicode, resolve_encoding

from pagepluck.core.documents.page import Page
from pagepluck.core.documents.text import markup_text

GARBLED_ADVICE = (
    "The site may declare the wrong encoding. Choose another under Encoding in the window, "
    'or set one, such as encoding = "gbk", under [fetch] in the recipe.'
)

ENCODINGS = {
    "utf-8": "Unicode",
    "windows-1252": "Western European",
    "gb18030": "Chinese, simplified",
    "big5": "Chinese, traditional",
    "shift_jis": "Japanese",
    "euc-jp": "Japanese",
    "iso-2022-jp": "Japanese",
    "euc-kr": "Korean",
    "windows-1251": "Cyrillic",
    "koi8-r": "Cyrillic",
    "iso-8859-5": "Cyrillic",
    "ibm866": "Cyrillic",
    "windows-1250": "Central European",
    "iso-8859-2": "Central European",
    "iso-8859-15": "Western European",
    "windows-1253": "Greek",
    "iso-8859-7": "Greek",
    "windows-1254": "Turkish",
    "windows-1255": "Hebrew",
    "windows-1256": "Arabic",
    "windows-1257": "Baltic",
    "windows-1258": "Vietnamese",
    "windows-874": "Thai",
}

_AFTER_LEAD = "\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ"
_SIGNS = re.compile(
    "[\ufffd\x80-\x84\x86-\x9f]"  # bytes that the encoding has no letter for
    f"|[ÂÃ][{_AFTER_LEAD}](?<![A-Z]Ã[”’»\xa0])|â€|[à-ï][{_AFTER_LEAD}]{{2}}[à-ï]"  # UTF-8 read as Western
    "|锟斤拷|ï¿½"  # the replacement character, garbled in its turn
)
_WESTERN_RUN = re.compile("[¡-ÿƒ]{4,}")
_MISREAD_AS = ("cp1252", "cp1251", "cp1250", "gb18030", "cp932", "big5hkscs", "cp949")
_TEXT_RUN = re.compile(rb"[^<>\"\n]{0,40}[\x80-\xff\x1b][^<\"\n]{0,200}")
_SAMPLED_BYTES = 500_000
_ENOUGH_EVIDENCE = 40


class Preview(NamedTuple):
    encoding: str
    script: str
    """Who writes in it, in plain words."""
    sample: str
    garbled: bool


def looks_garbled(text: str) -> bool:
    if text.isascii():
        return False
    if _SIGNS.search(text) or any(len(set(run)) > 3 for run in _WESTERN_RUN.findall(text)):
        return True
    return any(_is_utf8_read_as(text, encoding) for encoding in _MISREAD_AS)


def page_looks_garbled(page: Page) -> bool:
    """Sees what single values cannot show, such as one Chinese encoding read as another."""
    if page.data.isascii() or page.encoding.startswith("utf-16"):
        return False
    if page.encoding == "utf-8":
        lost = page.source.count("\ufffd")
        return lost > 0 and lost * 4 > len(page.source) - len(page.source.encode("ascii", "ignore"))
    sample = _sample(page)
    read, detected = _read(sample, page.encoding), _read(sample, None)
    return sum(not letter.isascii() for letter in read) >= _ENOUGH_EVIDENCE and _differ(read, detected)


def garbled_values(page: Page, values: Iterable[str | None]) -> list[str]:
    """Those that look wrong. If the whole page is misread: all that are not ASCII, or its own words."""
    foreign = [value for value in values if value and not value.isascii()]
    if page_looks_garbled(page):
        return foreign or [_words(_read(_sample(page), page.encoding))]
    return list(filter(looks_garbled, foreign))


def standard_name(encoding: str) -> str:
    """The name that browsers use for what Python calls `cp1252`."""
    return next((name for name in ENCODINGS if resolve_encoding(name) == encoding), encoding)


def previews(page: Page) -> list[Preview]:
    """Some of the page's own words in each encoding, the likeliest first."""
    sample = _sample(page)
    detected = _read(sample, None)
    ranked = []
    for encoding, script in ENCODINGS.items():
        text = _read(sample, encoding)
        words = _words(text) or page.title
        garbled = text != detected and looks_garbled(words)
        ranked.append((text != detected, garbled, Preview(encoding, script, words[:160], garbled)))
    return [preview for *_, preview in sorted(ranked, key=lambda entry: entry[:2])]


def _words(sample: str) -> str:
    return markup_text(sample[:2000].replace("\n", " · "))


def _sample(page: Page) -> bytes:
    """The stretches that are not plain ASCII, which leaves out the page's own declaration."""
    runs = (run.strip() for run in _TEXT_RUN.findall(page.data, 0, _SAMPLED_BYTES) if len(run) < 200)
    return b"\n".join(list(dict.fromkeys(runs))[:200]) or bytes(
        byte for byte in page.data[:2000] if byte > 127
    )


def _read(data: bytes, encoding: str | None) -> str:
    return html_to_unicode(f"text/html; charset={encoding}" if encoding else "text/html", data)[1]


def _differ(read: str, detected: str) -> bool:
    letters = [letter for letter in read if not letter.isascii()]
    known = set(detected)
    return sum(letter not in known for letter in letters) * 5 > len(letters)


def _is_utf8_read_as(text: str, encoding: str) -> bool:
    """Real text is almost never valid UTF-8 when written in its own encoding, unless it is very short."""
    with suppress(UnicodeError):
        meant = text.encode(encoding).decode()
        letters = [letter for letter in meant if not letter.isascii()]
        if encoding.startswith("cp125"):
            return len(letters) > 1 or any(
                "\xa0" <= letter <= "\u017f" and letter.islower() for letter in letters
            )
        return sum(letter > "\u2fff" for letter in letters) > 1
    return False
