"""The words that stand beside numbers: scales, tax notes, counts, and words that change a value."""

import re
import unicodedata
from functools import lru_cache

from pagepluck.core.values import locales

SCALES = {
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
"""Powers of ten."""
MONEY_SCALES = ("m", "b", "mn", "tn")
"""Without a currency these are metres, bits, minutes and tons."""
NO_CHARGE = frozenset(("free", "gratis", "gratuit", "grátis", "kostenlos", "бесплатно", "免费", "無料"))

_TAX = r"(?:vat|tax(?:es)?|gst|hst|mwst|ust|iva|tva|btw|dph|moms|mva|alv|kdv|pdv|áfa|ндс|пдв)"
_INCLUDED = (
    r"(?:\+|in[ck]l?(?:\.|ud(?:ed|ing)|us[aoe]|usive?|uido)?|ex[ck]?l?(?:\.|ud(?:ed|ing)|usive?)?|inc\."
    r"|esclusa|zzgl\.?|plus|with(?:out)?|before|after|bez|s|vč\.?|med|uten|con|sin|hors|с|без|dahil)"
)
TAX_NOTE = (
    rf"(?i:(?:{_INCLUDED} ?)?(?:\d\d?(?:[.,]\d)? ?% ?)?{_TAX}\.?(?: {_INCLUDED})?"
    r"|ttc|ht|brutto|netto|税込み?|税抜き?|税別|含税|不含税)"
)
PER_ITEM = re.compile(
    r"(?:/ ?|(?:per|an?|pro|par|por|al|за) )[^\W\d]+\.?|each|ea\.?|apiece|p[cw]m?|p\.?a\.?", re.IGNORECASE
)
"""What may follow a price as its unit. Any other word there may be a scale that is not known here."""

_SIGN_WORDS = (
    "cr dr credit debit minus negative neg less loss deficit down off below overdrawn bc bce south west "
    "haben soll verlust moins menos meno débit crédit débito crédito минус "
    "perte pérdida perdita verlies förlust strata убыток"
)
_BOUND_WORDS = (
    "under over above than max min maximum minimum most least upto to till until unter über bis hasta "
    "jusqu fino до более менее свыше "
    "tot maximaal minimaal maximal minimal höchstens mindestens até máximo mínimo massimo minimo "
    "högst minst upp poniżej powyżej"
)
_SIZE_WORDS = (
    "hundred hundreds thousands dozen dozens grand mil mill mille mila mrd md mds bio bil trn tn mn "
    "tausend duizend tusen tusind tuhat tis tys ezer bin rb ribu jt tr tỷ nghìn ngàn lacs arab "
    "тис тыс тысяч тысячи тысяча трлн хил ألف آلاف مليون مليار هزار میلیون میلیارد אלף מיליון "
    "हज़ार हजार लाख करोड़ พัน หมื่น แสน ล้าน p c ct cts cent cents pence"
)
_CHANGING = frozenset(f"{_SIGN_WORDS} {_BOUND_WORDS} {_SIZE_WORDS}".split()) | SCALES.keys() - {"m", "b"}
_CHANGING_PART = re.compile(
    r"\b(?:[mb]|tr)ill?[ijyh]?(?:[oóõ]|ão|a[ar])|\b(?:мил|трил)л?[иь]|° ?[sw]\b"
    r"|[十百千万萬亿億兆천만억조负負减減]|以[上下内]|未満|不[到足]|超过|最[多少高低]|マイナス|下[跌降]|亏损|이[상하]"
)
_MEASURE = re.compile(
    r"[mck]?m[²³23]?|ft[²³23]?|mi²?|ha|[mk]?g|lb|oz|[mc][lL]|[lL]|km/h|[kMG]?Wh?|k?V|m?Ah|[kMG]?Hz|[kMGT]B|°[CF]"
)
_COUNTED = (
    "point vote comment answer view review rating like post topic thread photo follower member download"
)
_PLURALS = {word: f"{word}s" for word in _COUNTED.split()} | {"reply": "replies"}
_COUNT = re.compile(r"\(?\d[\d.,]*[km]? ([a-z]+)\)?")


def is_wording(text: str, punctuation: str) -> bool:
    """Whether a text has only letters, spaces and the given punctuation."""
    return all(unicodedata.category(sign)[0] in "LM" or sign in f" \n{punctuation}" for sign in text)


@lru_cache(1024)
def changes_value(words: str, language: str | None, is_label: bool = False) -> bool:
    """Whether any of these words may change a number's sign or size, or make it a bound."""
    lowered = words.strip().casefold()
    if not lowered or (lowered in ("min", "min.") and not is_label):
        return False  # Alone after a number, that is minutes.
    found = {word for word in re.split(r"[\s.:/']+", lowered) if len(word) > is_label}
    own = locales.scale_words(language)
    return bool(found & _CHANGING or found & own or _CHANGING_PART.search(lowered))


def is_measure(unit: str) -> bool:
    """Whether a unit is the symbol of a measure, such as kg or km². A bare "m" may also mean million."""
    return unit != "m" and _MEASURE.fullmatch(unit) is not None


def count_word(text: str) -> str:
    """What a text counts, in the plural, or nothing: "replies" for "1 reply"."""
    return plural_count_word(found[1]) if (found := _COUNT.fullmatch(text.lower())) else ""


def plural_count_word(word: str) -> str:
    """The plural of a word such as "vote", which unlike "day" is the unit on every page; else nothing."""
    word = word.lower()
    return word if word in _PLURALS.values() else _PLURALS.get(word, "")
