"""Noticing from a whole page that it was read in the wrong encoding."""

import re
import unicodedata
from collections import Counter

from w3lib.encoding import html_to_unicode

from pagepluck.core.document.page import Page

_LATIN = ("cp1252", "cp1250", "iso8859-2", "cp1254", "cp1257")
_OTHER_SCRIPT = "[\u0370-\u1dff№\u2200-\u25ff\u2e80-\U0002ffff]+"
# A pound sign, "²" or a guillemet read as Central European.
_SWAPPED_SIGNS = r"(?<!\w)Ł\d|[˛ˇ˘˝]|(?<!\w)[ťŤ](?!\w)"
# The letters that one language, or a few neighbours, add to the English ones.
_ALPHABETS = (
    "àâçèéêëîïôùûüœÿ äöüßé áéèëíïóöü åæøéóü åäöéšžü áéíñóúüºª àáâãçéêíóôõúºª àèéìíòóùçïúü áæðéíóöúýþ "
    "áčďéěíňóřšťúůýž áäčďéíĺľňóôŕšťúýž ąćęłńóśźż áéíóöőúüű čćđšž ăâîşţ âçğıİîöşûü ąčęėįšųūž "
    "āčēģīķļņšūž äõöšüž"
)
_SAMPLED_BYTES = 500_000
_ENOUGH_LETTERS = 40
_ENOUGH_UTF8 = 4


def page_looks_garbled(page: Page) -> bool:
    """Whether the whole page looks misread, as when one Chinese encoding is read as another."""
    if page.data.isascii() or page.encoding.startswith("utf-16"):
        return False
    if page.encoding == "utf-8":
        lost = page.source.count("\ufffd")
        return lost > 0 and lost * 4 > len(page.source) - len(page.source.encode("ascii", "ignore"))
    sample = non_ascii_sample(page)
    read, as_utf8 = decode_as(sample, page.encoding), decode_as(sample, "utf-8")
    if "\ufffd" not in as_utf8 and sum(not sign.isascii() for sign in as_utf8) >= _ENOUGH_UTF8:
        return True
    detected = decode_as(sample, None)
    if page.encoding in _LATIN and (re.search(_SWAPPED_SIGNS, read) or _fits_another_language(read, sample)):
        return True
    if detected != read and _has_only_stray_signs(read):
        return True
    # Quotation marks and dashes alone are too little for the detector to go by.
    letters = [sign for sign in read if not sign.isascii() and unicodedata.category(sign)[0] in "LC"]
    known = set(detected)
    return len(letters) >= _ENOUGH_LETTERS and sum(sign not in known for sign in letters) * 5 > len(letters)


def _has_only_stray_signs(text: str) -> bool:
    """Whether another script shows only as lone signs, where accents and quotes were."""
    runs = re.findall(_OTHER_SCRIPT, text)
    return sum(len(run) == 1 for run in runs) * 4 > len(runs) * 3


def _fits_another_language(read: str, sample: bytes) -> bool:
    return _foreign_accent_share(read) > 0.2 and any(
        _foreign_accent_share(decode_as(sample, other)) < 0.05 for other in _LATIN
    )


def _foreign_accent_share(text: str) -> float:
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


def non_ascii_sample(page: Page) -> bytes:
    """The page's stretches of bytes that are not ASCII, which leaves out its own declaration."""
    # These signs are never the second byte of a letter, so no letter is cut in two.
    runs = re.split(rb'[<>"\n]', page.data[:_SAMPLED_BYTES])
    whole = runs[:-1] if len(page.data) > _SAMPLED_BYTES else runs
    foreign = dict.fromkeys(run.strip() for run in whole if not run.isascii() or b"\x1b" in run)
    return b"\n".join(list(foreign)[:200]) + b"\n"


def decode_as(data: bytes, encoding: str | None) -> str:
    """The bytes as text in this encoding, or with None in the one that is detected."""
    return html_to_unicode(f"text/html; charset={encoding}" if encoding else "text/html", data)[1]
