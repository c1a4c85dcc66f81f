"""Finds the price of a page's product, the crossed-out price beside it, and their currency."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

from price_parser import Price

from pagepluck.core.document import Element, appearance_of, self_and_ancestors
from pagepluck.core.extract.extractors.prices import is_struck
from pagepluck.core.extract.facts.candidate_ranking import Fact, FactCandidate, Signals, Source
from pagepluck.core.extract.facts.main_entity import MainEntity
from pagepluck.core.extract.facts.text_regions import Region, TextNode, name_words

_CODES = (
    "USD|EUR|GBP|CHF|JPY|CNY|RMB|INR|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|HUF|RON|BGN|RUB|UAH|TRY|BRL|MXN|ARS|CLP|COP|"
    "PEN|ZAR|AED|SAR|QAR|KWD|EGP|ILS|SGD|HKD|TWD|KRW|THB|IDR|MYR|PHP|VND|PKR|BDT|NGN|KES"
)
_SIGN = (
    r"(?:(?:\b[A-Z]{1,3} ?)?\$|[£€¥￥₹₽₩₪₺₫฿₴₱₦৳円元원]|(?<![^\W\d])"
    rf"(?:{_CODES}|Euro?|euros?|RM|R[sp]|R(?= ?\d)|[kK]r|Fr|zł|Kč|руб|грн|лв|Ft|lei|kn|TL|KSh|ر\.س|"
    rf"د\.إ|ש\"ח)(?![^\W\d])\.?)"
)
_AMOUNT = r"\d{1,3}(?:[ .,'’]\d{3}|,\d\d(?=,))+(?:[.,]\d\d?)?(?!\d)|\d+(?:[.,]\d{1,3})?(?!\d)"
_MONEY = re.compile(
    rf"({_SIGN}) ?({_AMOUNT})|(?<![\d.,])({_AMOUNT})(?:[.,][-–]+)? ?({_SIGN})(?! ?\d[\d.,]*$)"
)
# Whole units, cents and the sign may each have an element of their own.
_IN_PIECES = re.compile(
    rf"(?:({_SIGN}) ?)?({_AMOUNT})(?: ?[.,]? ?({_SIGN})? ?(?<!\d)(\d\d)| ?[.,] ?[-–]+)?(?: ?({_SIGN}))? ?\*?"
)
_DIGIT = re.compile(r"\d")
_LONG_WORD = re.compile(r"[^\W\d]{6}")
"""Longer than any currency sign."""
_CLASSES = {
    "named as a price": re.compile(r"price|preis|prix|precio|prezzo|preco|cena|prijs|\bamount"),
    "named as the current price": re.compile(
        r"\b(?:sales?|final|current|our|now|special|actual|main|offer|deal)"
    ),
    "named as an old price": re.compile(
        r"\b(?:old|was|list ?price|rrp|msrp|uvp|compare|original|before|retail)"
    ),
    "named as another amount": re.compile(
        r"\b(?:ship|deliver|sav(?:e|ing)|unit|per\b|month|instal|financ|fee|total|warrant|coupon|"
        r"bonus|option)"
    ),
}
_WORDS_BEFORE = {
    "labelled as a price": re.compile(
        r"(?:pri[cx]e?|preis|pre[cç]i?o|prezzo|cena|prijs|цена|价格?|価格|now)\W*$"
    ),
    "labelled as an old price": re.compile(
        r"\b(?:was|rrp|msrp|uvp|statt|list price|regular(?: price)?|original(?: price)?|compare at|"
        r"antes|avant|"
        r"conseillé|normal|m\.r\.p|原价)\W*$"
    ),
    "labelled as another amount": re.compile(
        r"\b(?:sav(?:e|ings?)|over|above|under|up to|shipping|delivery|spar\w+|versand\w*|livraison|dès|"
        r"économi\w+|env[ií]o|ahorr\w+|spedizione|risparmi\w*|\w*total)\W*$"
    ),
    "after a sign or a bracket": re.compile(r"(?:[-+−(]|\dx)$"),
}
_WORDS_AFTER = re.compile(
    r"\W{0,2}(?:/ ?(?!ea|pc|st|unit|item)\w|per (?!item|piece)|off\b|a month|mo\b|shipping|delivery|"
    r"versand|de frais)"
)
_BEFORE_TAX = re.compile(
    r"\b(?:ex(?:cl?)?\.? ?(?:vat|tax|btw|gst)|netto|ht\b|br?ez d[pd][hv]|sin iva|zzgl\.? mwst)"
)
_AGAINST_CURRENT = (
    *("crossed out", "named as an old price", "labelled as an old price", "labelled as another amount"),
    *("after a sign or a bracket", "hidden", "in related content", "in a sentence"),
)
_META_PRICES = (
    "product:sale_price:amount",
    "product:price:amount",
    "og:price:amount",
    "og:product:price:amount",
)
_OLD_PRICE_TYPES = re.compile(r"strikethrough|listprice|msrp", re.IGNORECASE)
_ISO_CODES = {
    sign: code
    for code, signs in {
        "EUR": "€ eur euro euros",
        "GBP": "£",
        "USD": "us$",
        "BRL": "r$",
        "INR": "₹",
        "RUB": "₽ руб",
        "KRW": "₩ 원",
        "ILS": "₪",
        "TRY": "₺ tl",
        "VND": "₫",
        "THB": "฿",
        "UAH": "₴ грн",
        "JPY": "円",
        "PLN": "zł",
        "CZK": "kč",
        "HUF": "ft",
    }.items()
    for sign in signs.split()
}
_MOST_SHOWN = 400
_LONGEST_TEXT = 120
_LONGEST_PIECE = 24
_BESIDE = 7


class ShownPrice(NamedTuple):
    """An amount in the page's text, with its currency sign and the words around it."""

    amount: Decimal
    sign: str
    element: Element
    place: int
    before: str
    after: str
    in_sentence: bool


_known_prices: WeakKeyDictionary[MainEntity, list[ShownPrice]] = WeakKeyDictionary()


def price_candidates(main: MainEntity) -> list[FactCandidate]:
    """List each amount that the page shows or declares, with the signals that rank it as the price."""
    shown = _shown_prices(main)
    amounts = Counter(price.amount for price in shown)
    declared: dict[Decimal, tuple[Source, Signals]] = {}
    for amount, source, signal in _declared_prices(main, set(amounts)):
        declared.setdefault(amount, (source, {}))[1][signal] = 1
    in_state = {to_amount(text) for text in main.data.state_values(r"(?:product|sale|final|current)?_?price")}
    candidates = []
    for price, signals in zip(shown, _shown_signals(main, shown), strict=True):
        source, agreeing = declared.get(price.amount, ("page", {}))
        signals["in a script"] = price.amount in in_state
        signals["shown again"] = amounts[price.amount] > 1
        fact = Fact(write_amount(price.amount), source, price.element)
        candidates.append(FactCandidate(fact, signals | agreeing | main.page_signals))
    rivals = {each.fact.value for each in candidates if _is_prominent(each.signals)}
    for amount, (source, signals) in declared.items():
        signals["no other price stands out"] = rivals <= {write_amount(amount)}
        only_declared = {"declared": 1.0, "declared but not shown": float(amount not in amounts)}
        candidates.append(
            FactCandidate(Fact(write_amount(amount), source), signals | only_declared | main.page_signals)
        )
    return candidates


def find_old_price(main: MainEntity, price: Fact) -> Fact | None:
    """Return the higher price that is crossed out, or called old, beside the current one."""
    current = Decimal(price.value)
    shown = _shown_prices(main)
    if all(each.amount <= current for each in shown) and not any(
        o.children("pricespecification") for o in main.offers[:1]
    ):
        return None
    places = [
        each.place for each in shown if each.amount == current and not main.is_in_listed_item(each.element)
    ]
    for each, signals in zip(shown, _shown_signals(main, shown), strict=True):
        is_old = any(
            signals[name] for name in ("crossed out", "named as an old price", "labelled as an old price")
        )
        is_apart = signals["in related content"] or signals["hidden"] or signals["labelled as another amount"]
        if (
            is_old
            and not is_apart
            and each.amount > current
            and any(abs(each.place - at) < _BESIDE for at in places)
        ):
            return Fact(write_amount(each.amount), "page", each.element)
    for part in (part for offer in main.offers[:1] for part in offer.children("pricespecification")):
        amount = to_amount(part.text("price"))
        if amount and amount > current and _OLD_PRICE_TYPES.search(part.text("pricetype")):
            return Fact(write_amount(amount), part.syntax)
    return None


def find_currency(main: MainEntity, price: Fact) -> Fact | None:
    """Return the price's ISO code, or the sign as the page shows it where that has several meanings."""
    sign = _sign_of(main, price)
    # A shown price that the data does not declare may be in another currency than the declared one.
    for offer in main.offers if price.source != "page" or sign in ("$", "kr", "kr.", "¥") else ():
        for part in (offer, *offer.children("pricespecification")):
            if re.fullmatch("[A-Za-z]{3}", code := part.text("pricecurrency")):
                return Fact(code.upper(), offer.syntax)
    codes = main.data.meta_values(("product:price:currency", "og:price:currency"))
    if codes and (price.source != "page" or sign.rstrip(".").lower() not in _ISO_CODES):
        return Fact(codes[0].upper(), "meta")
    return Fact(_ISO_CODES.get(sign.rstrip(".").lower(), sign), "page", price.node) if sign else None


def count_priced(main: MainEntity, elements: Iterable[Element]) -> int:
    """Count the elements that show a price."""
    places = {price.place for price in _shown_prices(main)}
    return sum(not places.isdisjoint(main.text.spans.get(element, ())) for element in elements)


def read_price(text: str) -> str | None:
    """Return the only amount in a text in `write_amount`'s format, or None."""
    found = {to_amount(match[2] or match[3]) for match in _MONEY.finditer(text)}
    amount = found.pop() if len(found) == 1 else None if found else to_amount(text)
    return write_amount(amount) if amount else None


def to_amount(text: str) -> Decimal | None:
    """Read an amount with either decimal sign. Three digits after a lone sign are a group of thousands."""
    if len(re.findall(_AMOUNT, text)) != 1 and not re.fullmatch(r"\d+\.\d+", text):
        return None
    return Price.fromstring(re.sub("['’]", "", text)).amount


def write_amount(amount: Decimal) -> str:
    """Write an amount with a point, and never three decimals, so that shops of any country share a column."""
    decimals = len(f"{amount.normalize():f}".partition(".")[2])
    return f"{amount:.{2 if decimals <= 2 else 4}f}"


def _is_prominent(signals: Signals) -> bool:
    return bool(signals.get("first after the heading")) and not signals["in boilerplate"]


def _sign_of(main: MainEntity, price: Fact) -> str:
    shown = _shown_prices(main)
    return next((each.sign for each in shown if each.sign and write_amount(each.amount) == price.value), "")


def _declared_prices(main: MainEntity, shown: set[Decimal]) -> Iterator[tuple[Decimal, Source, str]]:
    def read(text: str) -> Decimal | None:
        # The standard's decimal sign is a point, but some shops declare 1.299 as they show it.
        loose = to_amount(text)
        return Decimal(text) if loose not in shown and re.fullmatch(r"\d{1,12}\.\d+", text) else loose

    seen: set[str] = set()
    for offer in main.offers[:50]:
        parts = [
            p
            for p in offer.children("pricespecification")
            if not _OLD_PRICE_TYPES.search(p.text("pricetype"))
        ]
        texts = [*offer.texts("price", "lowprice"), *(part.text("price") for part in parts)]
        for amount in filter(None, map(read, texts)):
            yield amount, offer.syntax, "a further offer" if offer.syntax in seen else f"in {offer.syntax}"
            seen.add(offer.syntax)
            if not offer.text("price") and offer.text("highprice") not in ("", offer.text("lowprice")):
                yield amount, offer.syntax, "the lowest of a range"
    for product in main.products:
        if product.syntax not in seen and (own := read(product.text("price"))):
            yield own, product.syntax, f"in {product.syntax}"
    for amount in islice(filter(None, map(read, main.data.meta_values(_META_PRICES))), 1):
        yield amount, "meta", "in a meta tag"


def _shown_prices(main: MainEntity) -> list[ShownPrice]:
    if main not in _known_prices:
        _known_prices[main] = list(islice(_find_prices(main), _MOST_SHOWN))
    return _known_prices[main]


def _find_prices(main: MainEntity) -> Iterator[ShownPrice]:
    text, done = main.text, 0
    for node in text.nodes:
        if node.place < done or len(node.text) > _LONGEST_TEXT or not _DIGIT.search(node.text):
            continue
        if whole := _price_in_pieces(main, node):
            price, done = whole
            yield price
            continue
        for match in _MONEY.finditer(node.text):
            if amount := to_amount(match[2] or match[3]):
                before = node.text[: match.start()].strip() or text.text_at(node.place - 1)
                after = node.text[match.end() :].strip() or text.text_at(node.place + 1)
                words = len(node.text.split()) - len(match[0].split())
                is_prose = words > 4 or (words > 1 and node.text.endswith("."))
                in_sentence = is_prose and node.element is not main.heading
                sign = match[1] or match[4]
                yield ShownPrice(amount, sign, node.element, node.place, before, after, in_sentence)


def _price_in_pieces(main: MainEntity, node: TextNode) -> tuple[ShownPrice, int] | None:
    """Return the widest element around a text that is one price, and the place at which it ends."""
    text = main.text
    if len(node.text) > _LONGEST_PIECE or _LONG_WORD.search(node.text):
        return None
    for element in reversed(self_and_ancestors(node.element, 3)):
        if not (match := _IN_PIECES.fullmatch(text.short_text(element, 5))):
            continue
        sign, units, cents = match[1] or match[3] or match[5] or "", match[2], match[4]
        if cents and (re.search(r"[.,]\d\d?$", units) or (match[1] and match[3])):
            continue
        names = " ".join(map(name_words, self_and_ancestors(element, 1)))
        amount = Decimal(re.sub(r"\D", "", units) + f".{cents}") if cents else to_amount(units)
        if amount and (sign or _CLASSES["named as a price"].search(names)):
            span = text.spans[element]
            inner = next(each for each in self_and_ancestors(node.element) if text.spans[each] == span)
            before, after = text.text_at(span.start - 1), text.text_at(span.stop)
            return ShownPrice(amount, sign, inner, span.start, before, after, False), span.stop
    return None


def _shown_signals(main: MainEntity, shown: list[ShownPrice]) -> list[Signals]:
    def markup(price: ShownPrice) -> object:
        return tuple((each.tag, each.get("class")) for each in self_and_ancestors(price.element, 2))

    amounts: dict[object, set[Decimal]] = {}
    every = [_own_signals(main, price) for price in shown]
    for price, signals in zip(shown, every, strict=True):
        alike = amounts.setdefault(markup(price), set())
        alike |= set() if signals["in related content"] else {price.amount}
    for price, signals in zip(shown, every, strict=True):
        signals["one of many with its markup"] = min(len(amounts[markup(price)] - {price.amount}), 4) / 4
    _clear_unpaired_old_prices(shown, every)
    plain = [pair for pair in zip(shown, every, strict=True) if _may_be_current(pair[1])]
    for _, signals in islice((pair for pair in plain if pair[0].place >= (main.place or 0)), 1):
        signals["first after the heading"] = 1
    outside = ("in a link", "in boilerplate", "named as another amount", "before tax")
    in_content = [pair for pair in plain if not any(pair[1][name] for name in outside)]
    if len({price.amount for price, _ in in_content}) == 1:
        for _, signals in in_content:
            signals["the only amount in the content"] = 1
    return every


def _may_be_current(signals: Signals) -> bool:
    return not any(signals[name] for name in _AGAINST_CURRENT)


def _clear_unpaired_old_prices(shown: list[ShownPrice], every: list[Signals]) -> None:
    """Ignore the class of an old price that has no current one beside it: some themes give it to both."""
    pairs = list(zip(shown, every, strict=True))
    current = [
        price.place for price, signals in pairs if _may_be_current(signals) and not signals["before tax"]
    ]
    for price, signals in pairs:
        if signals["named as an old price"] and all(abs(price.place - at) >= _BESIDE for at in current):
            signals["named as an old price"] = 0


def _own_signals(main: MainEntity, price: ShownPrice) -> Signals:
    near = [e for e in self_and_ancestors(price.element, 3) if e is price.element or main.text.size(e) <= 8]
    own = [each for each in near if each is price.element or _count_amounts(main, each) <= 1]
    names, wider = " ".join(map(name_words, own)), " ".join(map(name_words, near))
    is_crossed_out = any(each.tag in ("s", "del", "strike") or appearance_of(each).struck for each in own)
    is_struck_by_class = not is_crossed_out and any(map(is_struck, own))
    before, after = price.before[-30:].casefold(), price.after[:30].casefold()
    return {
        **main.position_signals(price.element, price.place),
        **{signal: bool(pattern.search(names)) for signal, pattern in _CLASSES.items()},
        **{signal: bool(pattern.search(before)) for signal, pattern in _WORDS_BEFORE.items()},
        "named as a price": bool(_CLASSES["named as a price"].search(wider)),
        "a rate or a fee": bool(_WORDS_AFTER.match(after)),
        "before tax": bool(
            (not after.endswith(":") and _BEFORE_TAX.search(after[:14])) or _BEFORE_TAX.search(before[-14:])
        ),
        "named as an old price": bool(_CLASSES["named as an old price"].search(names)) or is_struck_by_class,
        "crossed out": is_crossed_out,
        "in a sentence": price.in_sentence,
        "in the heading": main.heading is not None and price.place in main.text.spans[main.heading],
        "in a link": Region.LINK in main.text.region(price.element),
        "no currency": not price.sign,
        "before a button to buy": any(0 <= place - price.place < 25 for place in main.buy_places[:50]),
    }


def _count_amounts(main: MainEntity, element: Element) -> int:
    return len(set(re.findall(_AMOUNT, main.text.short_text(element, 8))))
