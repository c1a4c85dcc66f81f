"""Finding the number in a cell's text, with its sign, currency and scale. Separators are not yet read."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

# Powers of ten. A single letter counts only where it touches the digits: "5M", but not "5 M".
_SCALES = {
    **dict.fromkeys(("k", "thousand", "тыс", "tys", "tsd", "千", "천"), 3),
    **dict.fromkeys(("万", "萬", "만"), 4),
    **dict.fromkeys(("lakh", "lakhs", "lac"), 5),
    **dict.fromkeys(("m", "mn", "million", "millions", "millionen", "millones", "milioni", "milhões"), 6),
    **dict.fromkeys(("mio", "mln", "млн", "triệu", "juta", "百万"), 6),
    **dict.fromkeys(("crore", "crores", "cr", "千万"), 7),
    **dict.fromkeys(("亿", "億", "억"), 8),
    **dict.fromkeys(("b", "bn", "billion", "milliard", "milliards", "milliarden", "mrd", "mld", "млрд"), 9),
    **dict.fromkeys(("trillion", "tn", "万亿"), 12),
}
_SCALE = re.compile(
    r" ?(百万|千万|万亿|[千万萬亿億천만억])|(?: (?=.[€$£]))?(k|m|b)(?![^\W\d])| ?([^\W\d]{2,})\.?",
    re.IGNORECASE,
)
_DIGITS = re.compile(
    r"""
    (?: (?<![\w.,])\.(?=\d+(?![.,]?\d)) )?      # .75
    (?: \d{1,3} (?:[ ']\d{3}(?!\d))+ | \d+ )    # 1 234 567
    (?: [.,]\d+ )*
    (?: \ ?[.,]\ ?\d\d(?![\d%]|[.,]\d) )?       # 119. 95: the cents were an element of their own
    (?: e[-+]?\d{1,2}\b )?
    """,
    re.VERBOSE | re.IGNORECASE,
)
_EURO_AS_POINT = re.compile(r"(?<![\d.,])(\d+) ?€ ?(\d\d)(?![\d.,€]| ?[€%])")
_LOOSE_CENTS = re.compile(r"([$£€] ?[\d.,]*\d|[\d.,]*\d(?= \d\d ?[$£€]$)) (\d\d)( ?[$£€])?")
_SMALL_CHANGE = re.compile(r" ?¢|p\b")
_WORD_BEFORE = re.compile(r"([^\s\d(:+~≈-]+):? ?[-+]?$")
_WORD_AFTER = re.compile(r"(?:[.,]-*)? ?([^\s\d)*/,;(-]+)")
_MINUS = re.compile(r"(?:^ ?- ?|[\s(:]-)$")
_RANGE = re.compile(r" ?(?:-|~|to) ?\d")
_JOINED = re.compile(r"\)? ?[-/:x×] ?\d")
_CODE = re.compile(r"\D*(?:(?<![.,])0\d|[A-Za-z]-?\d+(?![\d.,]))")
# A power of ten, or a final dash that may be a minus or an open range.
_UNREADABLE = re.compile(r"(?<![\d.,$£€])10(?:[⁻⁺]|[¹²³⁴-⁹](?![⁰¹²³⁴-⁹])|[¹²][⁰¹²³⁴-⁹])|^\d[\d.,]*\d-$")
_SAME_SIGNS = str.maketrans("−–—‒’٫٬", "----'.,", "\u200e\u200f\u202a\u202b\u202c")
_NO_CHARGE = frozenset(("free", "gratis", "gratuit", "grátis", "kostenlos", "бесплатно", "免费", "無料"))
LONGEST = 200


class Figure(NamedTuple):
    digits: str
    """With its points and commas: 1.234,50."""
    before: str = ""
    after: str = ""
    """A currency, or %."""
    negative: bool = False
    bracketed: bool = False
    scale: str = ""
    rest: str = ""
    """Whatever else the cell says."""

    @property
    def power(self) -> int:
        return _SCALES.get(self.scale, 0) - (2 if self.after == "%" else 0)

    @property
    def is_money(self) -> bool:
        return bool(self.before) or self.after not in ("", "%")


def find_figure(text: str) -> Figure | None:
    """The first price, or else the first number. None for a code, a date, a time or a phone number."""
    if len(text) > LONGEST or _UNREADABLE.search(text):
        return None
    text = _normal(text)
    if text.rstrip("!.").casefold() in _NO_CHARGE:
        return Figure("0", rest=text)
    found = list(_figures(text))
    for figure, tail in found:
        if figure.is_money or (figure.after != "%" and _starts_prices(figure, tail, found)):
            return None if _has_other_unit(figure, tail, found) else figure
    if not found or _CODE.match(text):
        return None
    figure, tail = found[0]
    is_part = _JOINED.match(tail) or (figure.digits.isdecimal() and re.match(r"\)? \d", tail))
    return None if is_part or _has_other_unit(figure, tail, found) else figure


def _has_other_unit(figure: Figure, tail: str, found: list[tuple[Figure, str]]) -> bool:
    """As in 50p, or the 1 of "1-2 million", which would be summed as it stands."""
    shares_scale = _RANGE.match(tail) and not figure.scale and any(other.scale for other, _ in found)
    return bool(shares_scale or _SMALL_CHANGE.match(tail))


def _starts_prices(figure: Figure, tail: str, found: list[tuple[Figure, str]]) -> bool:
    if _RANGE.match(tail) and any(other.is_money for other, _ in found):
        return True
    has_cents = re.search(r"[.,]\d\d?$", figure.digits)
    return bool(has_cents) and not re.match(r" ?[^\W\d]", tail) and not re.match(r"0\d", figure.digits)


def _normal(text: str) -> str:
    if not text.isascii():
        # Two raised digits are cents. A fraction is marked as one, so that 1½ is not read as 1.
        text = re.sub(
            r"(?<=\d)(?<![.,]\d\d)[.,]?([⁰¹²³⁴-⁹]{2})",
            lambda up: unicodedata.normalize("NFKC", f".{up[1]}"),
            text,
        )
        text = "".join(map(_normal_letter, re.sub(r"(?<=\d) ?(?=[¼-¾⅐-⅞])", "/0", text)))
        text = text.translate(_SAME_SIGNS)
        if text.count("€") == 1:
            text = _EURO_AS_POINT.sub(r"\1,\2 €", text)
    text = " ".join(re.sub(r"(?<=\d)·(?=\d)", ".", text).split())
    if (cents := _LOOSE_CENTS.fullmatch(text)) and not re.search(r"[.,]\d\d?$", cents[1]):
        return f"{cents[1]}{',' if '.' in cents[1] else '.'}{cents[2]}{cents[3] or ''}"
    return text


def _normal_letter(letter: str) -> str:
    if letter.isdecimal():
        return str(int(letter))
    return unicodedata.normalize("NFKC", letter) if "！" <= letter <= "￦" else letter


def _figures(text: str) -> Iterator[tuple[Figure, str]]:
    """Each number, with the text that follows its digits."""
    for match in _DIGITS.finditer(text):
        head, tail = text[: match.start()], text[match.end() :]
        negative = bool(_MINUS.search(head))
        before, head = _currency_before(head)
        scale, left = _scale(tail, is_money=bool(before))
        if scale and left[:1].isdecimal():
            return  # 1万2000 is one number, of which either half would be wrong.
        after, left = _currency_after(left) if not before else ("", left)
        negative = negative or bool(_MINUS.search(head)) or bool(before and text[match.start() - 1] == "-")
        negative = negative and not any(map(str.isdecimal, head))
        bracketed = head.strip() == "(" and left.strip() == ")"
        rest = "" if bracketed else f"{head.rstrip('-+ ')} {left.lstrip('.,-').strip('* ')}".strip()
        digits = match.group().replace(" ", "").replace("'", "")
        yield Figure(digits, before, after, negative, bracketed, scale, rest), tail


def _scale(tail: str, is_money: bool) -> tuple[str, str]:
    match = _SCALE.match(tail)
    word = match and match[match.lastindex or 0]
    if not match or not word or word.casefold() not in _SCALES:
        return "", tail
    left = tail[match.end() :]
    if word in ("m", "b") and not is_money and not _currency_after(left)[0]:
        return "", tail  # Metres and bits.
    return word.casefold(), left


def _currency_before(head: str) -> tuple[str, str]:
    match = _WORD_BEFORE.search(head)
    if match and (sign := _currency(match[1])) and match[1].rstrip(".").endswith(sign.rstrip(".")):
        gap = " " if sign[-1].isalpha() or sign[-1] == "." else ""
        return sign + gap, head[: match.start() + match[1].rindex(sign)]
    return "", head


def _currency_after(tail: str) -> tuple[str, str]:
    match = _WORD_AFTER.match(tail)
    if match and match[1].startswith("%"):
        return "%", tail[match.start(1) + 1 :]
    if re.match(r" [$£€]\d", tail):
        return "", tail  # That is the next number's sign.
    if match and (sign := _currency(match[1])) and match[1].startswith(sign):
        return f" {sign}", tail[match.start(1) + len(sign) :]
    return "", tail


@lru_cache(1024)
def _currency(word: str) -> str | None:
    """The currency that a word is, or the currency sign at its edge."""
    signs = [letter for letter in word if unicodedata.category(letter) == "Sc"]
    if signs:
        return word if len(word) <= 4 and re.fullmatch(r"[A-Z]*\W[A-Z]*", word) else signs[0]
    return word if word.rstrip(".").casefold() in _currency_words() else None


@lru_cache(1)
def _currency_words() -> frozenset[str]:
    from price_parser.parser import OTHER_CURRENCY_SYMBOLS, SAFE_CURRENCY_SYMBOLS

    words = {word.strip(" .\u200f").casefold() for word in (*SAFE_CURRENCY_SYMBOLS, *OTHER_CURRENCY_SYMBOLS)}
    # Without their capitals, these codes are everyday words and units.
    everyday = {"all", "top", "cup", "pen", "mad", "gel", "bob", "sos", "mop", "kgs", "db"}
    return frozenset(word for word in words - everyday if len(word) > 1 or not word.isascii())
