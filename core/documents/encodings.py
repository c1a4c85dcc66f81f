"""Noticing text that was read in the wrong encoding, and previews from which to choose the right one."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from w3lib.encoding import html_to_unicode, resolve_encoding

from pagepluck.core.documents.page import Page
from pagepluck.core.documents.text import markup_text
from pagepluck.core.words import tr

GARBLED_ADVICE = tr(
    "The site may declare the wrong encoding. "
    'Choose another under Encoding in the window, or set one, such as encoding = "gbk", under [fetch] '
    "in the recipe."
)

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

_AFTER_LEAD = "\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ"
_SIGNS = re.compile(
    # Each sign is sought from its first foreign letter, which lets the search skip plain text quickly.
    "[^\0-\x7f](?:(?<=[\ufffd\x80-\x84\x86-\x9f])"  # bytes that the encoding has no letter for
    # UTF-8 read as Western
    f"|(?<=[ÂÃ])[{_AFTER_LEAD}](?<![A-Z]Ã[”’»\xa0])|(?<=â)€|(?<=[à-ï])[{_AFTER_LEAD}]{{2}}[à-ï]"
    # a Western word read as Cyrillic or Japanese
    "|(?<=[a-z][бгджзийлцчшщьыъэюя])[a-z]|(?<=[a-z][ｦ-ﾟ])[ｦ-ﾟ]?[a-z]"
    "|(?<=锟)斤拷|(?<=ï)¿½)"  # the replacement character, garbled in its turn
)
_WESTERN_RUN = re.compile("[¡-ÿƒ][¡-ÿƒ]{3,}")
_FOREIGN_RUN = re.compile(r"[^\0-\x7f][^\0-\x7f]*")
_MISREAD_AS = ("cp1252", "cp1251", "cp1250", "gb18030", "cp932", "big5hkscs", "cp949")
_LATIN = ("cp1252", "cp1250", "iso8859-2", "cp1254", "cp1257")
_OTHER_SCRIPT = re.compile("[\u0370-\u1dff№\u2200-\u25ff\u2e80-\U0002ffff]+")
# A pound sign, "²" or a guillemet read as Central European.
_SWAPPED_SIGNS = re.compile(r"(?<!\w)Ł\d|[˛ˇ˘˝]|(?<!\w)[ťŤ](?!\w)")
# The letters that one language, or a few neighbours, add to the English ones.
_ALPHABETS = (
    "àâçèéêëîïôùûüœÿ äöüßé áéèëíïóöü åæøéóü åäöéšžü áéíñóúüºª àáâãçéêíóôõúºª àèéìíòóùçïúü áæðéíóöúýþ "
    "áčďéěíňóřšťúůýž áäčďéíĺľňóôŕšťúýž ąćęłńóśźż áéíóöőúüű čćđšž ăâîşţ âçğıİîöşûü ąčęėįšųūž "
    "āčēģīķļņšūž äõöšüž"
)
_SAMPLED_BYTES = 500_000
_ENOUGH_LETTERS = 40
_ENOUGH_UTF8 = 4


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
    first = next(_FOREIGN_RUN.finditer(text))[0]
    return any(_is_utf8_read_as(text, encoding) for encoding in _may_have_misread(first))


@lru_cache(4096)
def _may_have_misread(run: str) -> list[str]:
    """A text is UTF-8 in an encoding only if each run of its foreign letters is. Few are, and runs recur."""
    return [encoding for encoding in _MISREAD_AS if _as_utf8(run, encoding)]


def page_looks_garbled(page: Page) -> bool:
    """Sees what single values cannot show, such as one Chinese encoding read as another."""
    if page.data.isascii() or page.encoding.startswith("utf-16"):
        return False
    if page.encoding == "utf-8":
        lost = page.source.count("\ufffd")
        return lost > 0 and lost * 4 > len(page.source) - len(page.source.encode("ascii", "ignore"))
    sample = _sample(page)
    read, as_utf8 = _read(sample, page.encoding), _read(sample, "utf-8")
    if "\ufffd" not in as_utf8 and sum(not sign.isascii() for sign in as_utf8) >= _ENOUGH_UTF8:
        return True
    detected = _read(sample, None)
    if page.encoding in _LATIN and (_SWAPPED_SIGNS.search(read) or _fits_another_language(read, sample)):
        return True
    if detected != read and _has_only_stray_signs(read):
        return True
    # Quotation marks and dashes alone are too little for the detector to go by.
    letters = [sign for sign in read if not sign.isascii() and unicodedata.category(sign)[0] in "LC"]
    known = set(detected)
    return len(letters) >= _ENOUGH_LETTERS and sum(sign not in known for sign in letters) * 5 > len(letters)


def garbled_values(page: Page, values: Iterable[str | None]) -> list[str]:
    """Those that look wrong. With no values, some of the page's own words if it is misread as a whole."""
    given = list(filter(None, values))
    if not given:
        return [_words(_read(_sample(page), page.encoding))] if page_looks_garbled(page) else []
    foreign = [value for value in given if not value.isascii()]
    # Misread UTF-8 always shows in the value itself.
    if foreign and page.encoding != "utf-8" and page_looks_garbled(page):
        return foreign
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


def _has_only_stray_signs(text: str) -> bool:
    """Another script shows, but hardly as words: its signs stand alone, where accents and quotes were."""
    runs = _OTHER_SCRIPT.findall(text)
    return sum(len(run) == 1 for run in runs) * 4 > len(runs) * 3


def _fits_another_language(read: str, sample: bytes) -> bool:
    return _misfit(read) > 0.2 and any(_misfit(_read(sample, other)) < 0.05 for other in _LATIN)


def _misfit(text: str) -> float:
    """The share of the accents and odd signs in Latin words that the best-fitting language does not have."""
    inside = re.findall(
        r"(?<=[A-Za-z])[\xa1-\u02ff](?=[a-z])|(?<=[a-z])[\xc0-\u02ff]|[\xc0-\u02ff](?=[a-z])", text
    )
    signs = Counter(sign if sign == "İ" else sign.lower() for sign in inside if sign not in "\xad´·®×")
    if not signs:
        return 0
    return (
        min(sum(n for sign, n in signs.items() if sign not in known) for known in _ALPHABETS.split())
        / signs.total()
    )


def _words(sample: str) -> str:
    return markup_text(" · ".join(_from_foreign(line) for line in sample.splitlines()[:20]))


def _from_foreign(line: str) -> str:
    """A long line from just before its first letter that is not ASCII."""
    first = next((place for place, letter in enumerate(line) if not letter.isascii()), 0)
    return line[max(first - 20, 0) : first + 160]


def _sample(page: Page) -> bytes:
    """The stretches that are not plain ASCII, which leaves out the page's own declaration."""
    # These signs are never the second byte of a letter, so no letter is cut in two.
    runs = re.split(rb'[<>"\n]', page.data[:_SAMPLED_BYTES])
    whole = runs[:-1] if len(page.data) > _SAMPLED_BYTES else runs
    foreign = dict.fromkeys(run.strip() for run in whole if not run.isascii() or b"\x1b" in run)
    return b"\n".join(list(foreign)[:200]) + b"\n"


def _read(data: bytes, encoding: str | None) -> str:
    return html_to_unicode(f"text/html; charset={encoding}" if encoding else "text/html", data)[1]


def _is_utf8_read_as(text: str, encoding: str) -> bool:
    """Real text is almost never valid UTF-8 when written in its own encoding, unless it is very short."""
    letters = [letter for letter in _as_utf8(text, encoding) if not letter.isascii()]
    if encoding.startswith("cp125"):
        return len(letters) > 1 or any(
            "\xa0" <= letter <= "\u017f" and letter.islower() for letter in letters
        )
    return sum(letter > "\u2fff" for letter in letters) > 1


def _as_utf8(text: str, encoding: str) -> str:
    try:
        return text.encode(encoding).decode()
    except UnicodeError:
        return ""
