"""Finding, with no click, what a page says of its list's length.

A number counts as the total for how it fits the page, which holds in any language: it stands beside the range
of the rows that are shown, or it agrees with the pager. Words and class names only add to that.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from pagepluck.core.crawl.inspection.url_page_numbers import number_parameters
from pagepluck.core.crawl.page_evidence import StatedSize
from pagepluck.core.document import Element, Page, is_hidden, key_of, visible_text
from pagepluck.core.extract import Record, SiblingRun
from pagepluck.core.recipe import inputs_of

_LONGEST = 140
_MOST_TEXTS = 300
_FEWEST_ROWS = 5
"""On a page with no next one, for numbers that fit it to be more than chance."""
_NEAR = 12
"""Texts with a number, between the list and one that may be its count."""
_NUMBER = re.compile(r"(?<![\d.,:/])(?:\d{1,3}(?:,\d\d)*(?:[,.'’ \xa0\u202f]\d{3})+|\d{1,9})(?![.,:]?\d)")
_NO_COUNTS = re.compile(
    r"[\"“„«「].*?[\"”“»」]|\d+[-/.]\d\d?[-/.]\d+|\d+:\d\d"
    r"|[$€£¥₹]\s*[\d.,]+|[\d.,]+\s*[$€£¥₹%]|\(\d+[.,]\d+ \w+\)"
    r"|[\d.,]+\s*(?:(?:ms|s|(?:milli)?se[ck](?:onds?|unden)?|[kKMG]i?B)\b|毫?秒)"
)
_ROUGHLY = re.compile(
    r"\d\s*(?:\+|[kK]\b|万|以上|多)|[~≈>约約]\s*\d|\b(?:about|around|over|approx\w*|roughly|nearly|more than|"
    r"at least|up to|ca|circa|etwa|ungefähr|rund|über|mehr als|environ|plus de|"
    r"aproximadamente|más de|mais de|"
    r"cerca de|oltre|ongeveer|około|ponad|около|более|примерно|yaklaşık)\b\.?\s*\d",
    re.IGNORECASE,
)
_COUNT_WORD = re.compile(
    r"\b(?:r[eé]sult|risultat|match|record|entr(?=y|ies)|hits?\b|rows?\b|found|treffer|ergebnis|gefunden|wynik"
    r"|gevonden|trova[tn]|trouvé|encontrad|znalezion|nalezen|hittade|találat|bulundu"
    r"|результат|найдено|sonuç)|共|件|条|結果|결과|총 ?\d|\d건",
    re.IGNORECASE,
)
_BARE_COUNT = re.compile(r"\W*0\W*(?P<after>[^\W\d]+)\W*|(?P<before>[^\W\d]+)\W+0\W*")
"""Matches a text whose number has been replaced by 0."""
_ITEM_WORD = re.compile(
    r"items|produ[ck]?t\w*|prodotti|art[ií][ck]\w+|artigos|artykuł\w*|listings|anuncios|annonces|annunci|anzeigen"
    r"|varor|varer|tuotetta|termék|ürün|товар\w*|[个個]?(?:商品|产品|產品)",
    re.IGNORECASE,
)
_COUNT_NAME = re.compile(
    r"(?:result|product|item|search|list|record|row|hit)s?[-_ ]*(?:count|total|found|num)"
    r"|(?:total|num)[-_ ]*(?:result|product|item|record|row|hit|count)",
    re.IGNORECASE,
)
_PAGE_SIZE = re.compile(
    r"\b(?:per|pro|par|por|a|na|на) (?:page|seite|p[aá]gina|stron|страниц)|每[页頁]|/页", re.I
)
_PAGER_NAME = re.compile(r"pagin|pager|page-?(?:num|nav|link|list)", re.IGNORECASE)
_SLIDE_SHOW = re.compile(r"swiper|slick|splide|carousel|slide(?:r|show)", re.IGNORECASE)
_PAGE_OF = re.compile(r"\D{2,16}?(\d{1,6})(?:\s*/\s*|\s+[^\W\d]{1,5}\.?\s+)(\d{1,6})\D{0,4}")
_IN_MARGINS = "ancestor::header | ancestor::footer | ancestor::aside"
_MARKED = (
    ".//text()[not(ancestor::a[@href] or ancestor::button or ancestor::select) or ancestor::*[position() < 3]"
    "[@aria-current or contains(@class, 'active') or contains(@class, 'current')]]"
)
_SHOWN_OF = re.compile(r"\d\D{1,45}\d")
_CONTROLS = frozenset(
    ("a", "button", "label", "option", "select", "script", "style", "noscript", "head", "title")
)
_TOTAL_KEY = re.compile(
    r"(?:\w*[.:])?(?:total(?:count|results?|items?|records?|elements|hits|rows|entries|size|products)?"
    r"|(?:results?|items?|records?|hits?|rows?)?count|nbhits|numfound|records(?:total|filtered)|numresults)"
)
_PAGES_KEY = re.compile(r"(?:total|num|nb)pages?|pages?(?:count|total)|pages|lastpage")


class _Evidence(IntEnum):
    """Why a number is taken for the total, from the weakest reason up."""

    PLACE = 1
    WORDS = 2
    PAGER = 3


class _Pager(NamedTuple):
    current: int
    last: int


class _Statement(NamedTuple):
    element: Element
    text: str
    numbers: list[int]
    distance: int
    """How many other texts with a number stand between it and the list."""


def find_stated_size(
    page: Page, records: Sequence[Record], following: str | None, current: int, *, pages: bool
) -> StatedSize | None:
    """Return what a whole page says of its list, or None.

    `following` is the next page's address, `current` this page's probable number, and `pages` whether the
    recipe pages at all.
    """
    if not (records and records[0].elements):
        return None
    if page.kind != "html":
        return _from_data(page, records, current)
    listed = {e for record in records for top in record.elements for e in top.iter()}
    pager = _find_pager(page, listed, following, current, pages=pages)
    statements = _drop_series(list(_statements(page, listed)))
    if pages and pager is None:
        pager = _page_of_pages(statements, listed, current)
    size = _from_range(statements, len(records), sure=bool(following or pager or current > 1))
    size = size or _from_count(statements, records, pager, current) or StatedSize()
    if size.rows is not None and _is_rough(size.rows, size.quote, pager, len(records)):
        size = StatedSize()
    size.pages_left = pager.last - pager.current if pager else 0
    return size if size.rows or size.pages_left else None


def _is_filtered(records: Sequence[Record]) -> bool:
    """Whether the recipe passes over elements that are just like its rows, which the site counts too."""
    first, taken = records[0].element, {record.element for record in records}
    parent = first.getparent()
    if parent is None or isinstance(records[0], SiblingRun):
        return False
    name = first.get("class", "").split()[:1]
    return any(
        other not in taken and other.get("class", "").split()[:1] == name and other.find("th") is None
        for other in parent.iterchildren(str(first.tag))
    )


def _statements(page: Page, listed: set[Element]) -> Iterator[_Statement]:
    """Yield the short texts with numbers that stand outside the rows and outside any control."""
    holders: list[Element] = []
    first = last = 0
    for element in page.root.iter("*"):
        if element in listed:
            first, last = first or len(holders) + 1, len(holders)
        elif element.tag not in _CONTROLS and any(_NUMBER.search(text) for text in _own_texts(element)):
            holders.append(element)
    places = sorted(range(len(holders)), key=lambda n: max(first - 2 - n, n - last))
    seen: set[Element] = set()
    for place in places[:_MOST_TEXTS]:
        element = holders[place]
        if any(above.tag in _CONTROLS or is_hidden(above) for above in (element, *element.iterancestors())):
            continue
        # A sentence may have its numbers in elements of their own.
        for holder in (element, *list(element.iterancestors())[:2]):
            if holder in seen or any(e in listed for e in holder.iter()) or len(holder) > 12:
                break
            if len(text := " ".join(visible_text(holder).split())) > _LONGEST:
                break
            seen.add(holder)
            bare = _NO_COUNTS.sub(";", text)
            for typed in filter(None, inputs_of(page.keyword)):
                bare = ";".join(bare.rsplit(typed, 1)) if len(_NUMBER.findall(bare)) > 1 else bare
            numbers = [int(re.sub(r"\D", "", number)) for number in _NUMBER.findall(bare)]
            if numbers and numbers != [
                int(number) for number in inputs_of(page.keyword) if number.isdecimal()
            ]:
                yield _Statement(holder, text, numbers, max(first - 2 - place, place - last))


def _drop_series(statements: list[_Statement]) -> list[_Statement]:
    """Leave out words that come with several different numbers, as likes, points and filters do."""
    figures: defaultdict[str, set[tuple[int, ...]]] = defaultdict(set)
    for _, text, numbers, _ in statements:
        figures[_NUMBER.sub("", text)].add(tuple(numbers))
    return [found for found in statements if len(figures[_NUMBER.sub("", found.text)]) == 1]


def _own_texts(element: Element) -> Iterator[str]:
    return filter(None, (element.text, *(child.tail for child in element)))


def _from_range(statements: Sequence[_Statement], rows: int, *, sure: bool) -> StatedSize | None:
    """Find "26–50 of 230" in any order of words, where the range is as long as the page's rows."""
    if not sure and rows < _FEWEST_ROWS:
        return None
    guess = None
    for _, text, numbers, distance in statements:
        for place, (low, high) in enumerate(pairwise(numbers) if len(numbers) in (3, 4, 5) else ()):
            total = max(numbers[:place] + numbers[place + 2 :])
            if not (0 < low <= high <= total):
                continue
            is_dashed = re.search(
                rf"{low}\s*[-–—~～‐]\s*{high}", re.sub(r"(?<=\d)[,.'’ ](?=\d{3})", "", text)
            )
            if high - low + 1 == rows and (len(numbers) == 3 or is_dashed):
                return StatedSize(total, low - 1, quote=text)
            # Adverts, pinned rows or a grid that draws only what is in view make the counts differ.
            if is_dashed and low == 1 and high % 5 == 0 and len(numbers) == 3 and distance < _NEAR:
                guess = guess or StatedSize(total, certain=rows > high and rows * 2 < high * 3, quote=text)
    for _, text, numbers, distance in statements if rows >= _FEWEST_ROWS and not guess else ():
        if len(numbers) == 2 and min(numbers) == rows < max(numbers) and distance < _NEAR:
            is_list = re.search(r"\d\s*[-–—×x]\s*\d", text) or not re.search(r"[^\W\d]{2}|/", text)
            if _SHOWN_OF.search(_NUMBER.sub("0", text)) and not (is_list or _is_year(max(numbers))):
                return StatedSize(
                    max(numbers), certain=distance < 2 or bool(_COUNT_WORD.search(text)), quote=text
                )
    return guess


def _from_count(
    statements: Sequence[_Statement], records: Sequence[Record], pager: _Pager | None, current: int
) -> StatedSize | None:
    """Find a count that stands alone, such as "230 results"."""
    rows = len(records)
    ranked = [(rank, found) for found in statements if (rank := _rank_count(found, rows, pager))]
    if not ranked:
        return None
    rank, best = min(ranked, key=lambda pair: (-pair[0], pair[1].distance, len(pair[1].text)))
    total = max(best.numbers)
    is_agreed = all(max(found.numbers) == total for own, found in ranked if own == rank)
    is_sound = is_agreed and not _is_filtered(records)
    return StatedSize(
        total,
        skipped=((pager.current if pager else current) - 1) * rows,
        certain=rank == _Evidence.PAGER or (rank == _Evidence.WORDS and is_sound),
        quote=best.text,
        is_bare=rank == _Evidence.PLACE and is_sound and _only_word(best.text) != "",
    )


def _rank_count(statement: _Statement, rows: int, pager: _Pager | None) -> _Evidence | None:
    """Return the best reason to take a statement's number for the list's total, if there is one."""
    element, text, numbers, distance = statement
    total = max(numbers)
    if total <= rows or len(numbers) > 3 or not re.search(r"[^\W\d]", text) or _PAGE_SIZE.search(text):
        return None
    is_named, has_count_word = _COUNT_NAME.search(_names_around(element)), _COUNT_WORD.search(text)
    is_beside = distance < 2 and not element.xpath(_IN_MARGINS)
    if pager and pager.last > 1 and ceil(total / rows) == pager.last:
        # With few pages, many a number agrees by chance.
        is_sure = is_beside or (distance < _NEAR and pager.last > 3)
        return _Evidence.PAGER if is_sure or is_named or has_count_word else None
    if (
        len(numbers) > 1
        or _is_year(total)
        or distance >= _NEAR
        or (pager and total < rows * (pager.last - 1))
    ):
        return None
    if is_named or (has_count_word and len(text) < 60):
        return _Evidence.WORDS
    if not is_beside or pager:
        return None
    if _ITEM_WORD.fullmatch(_only_word(text)):
        return _Evidence.WORDS
    return _Evidence.PLACE if distance == 0 and len(text.split()) <= 5 and not _is_round(total) else None


def _only_word(text: str) -> str:
    """Return the word of a text such as "48 artículos" or "Sillas (48)"; nothing if it has more."""
    found = _BARE_COUNT.fullmatch(_NUMBER.sub("0", text))
    return (found["after"] or found["before"]) if found else ""


def _names_around(element: Element) -> str:
    holders = (element, *element.iterchildren("*"), *list(element.iterancestors())[:1])
    return " | ".join(e.get(name, "") for e in holders for name in ("class", "id", "data-testid"))


def _is_year(number: int) -> bool:
    return 1900 <= number <= 2100


def _is_round(number: int) -> bool:
    return number >= 1000 and number % 100 == 0


def _is_rough(total: int, quote: str, pager: _Pager | None, rows: int) -> bool:
    """Whether a total is an estimate: it says so, or is a round number that the pager does not bear out."""
    if _ROUGHLY.search(re.sub(r"\d\s*[~～]\s*\d", "", quote)):
        return True
    return _is_round(total) and not (pager and ceil(total / rows) == pager.last)


def _find_pager(
    page: Page, listed: set[Element], following: str | None, probable: int, *, pages: bool
) -> _Pager | None:
    """Find the row of page numbers that belongs to this list."""
    groups: defaultdict[Element, list[tuple[int, Element]]] = defaultdict(list)
    for element in page.root.iter("a", "button"):
        text = "".join(element.itertext()).strip()
        if element not in listed and len(text) < 7 and text.isdecimal():
            holder = element.getparent()
            while holder is not None and (len(holder) == 1 or holder.tag in ("li", "td")):
                holder = holder.getparent()
            if holder is not None:
                groups[holder].append((int(text), element))
    own = number_parameters(page.url) | number_parameters(following or "")
    for holder, links in groups.items():
        numbers = [number for number, _ in links]
        marked = _marked_number(holder)
        # The last page's number may be no link either, as in "of 10".
        current = marked if marked and {marked - 1, marked + 1} & set(numbers) else probable
        if numbers != sorted(set(numbers)) or not {current - 1, current + 1} & set(numbers):
            continue
        addresses = [page.absolute(link.get("href", "")) or "" for _, link in links]
        counted = [number_parameters(address) for address in addresses if address != page.url]
        is_named = any(_PAGER_NAME.search(_names_of(e)) for e in (holder, *list(holder.iterancestors())[:2]))
        is_scripted = len(set(addresses) - {""}) <= 1 < len(links) or "javascript:" in addresses[-1]
        if following in addresses or (counted and _is_same_list_url(addresses[-1], page, following, own)):
            return _Pager(current, max(numbers[-1], current))
        # A recipe whose next link no longer matches has no address to compare with.
        is_only_one = following is None and _is_beside_list(holder, listed)
        if is_named and (is_scripted or is_only_one or not pages) and current == 1:
            return _Pager(current, numbers[-1])
    return None


def _marked_number(pager: Element) -> int | None:
    """Return the one number that a pager shows as the page's own, by its markup or by not linking it."""
    found = {int(text) for text in map(str.strip, pager.xpath(_MARKED)) if text.isdecimal() and len(text) < 7}
    return found.pop() if len(found) == 1 else None


def _is_beside_list(pager: Element, listed: set[Element]) -> bool:
    """Whether the rows are in one of the pager's nearest ancestors, and no heading stands between them."""
    for above in list(pager.iterancestors())[:3]:
        inside = list(above.iter("*"))
        if last := max((place for place, element in enumerate(inside, 1) if element in listed), default=0):
            return not any(e.tag in ("h1", "h2", "h3") for e in inside[last : inside.index(pager)])
    return False


def _is_same_list_url(address: str, page: Page, following: str | None, own: set[str]) -> bool:
    """Whether a link differs from the list's own addresses only in its numbers and further parameters."""

    def path(url: str) -> str:
        return re.sub(r"\d+", "", url.partition("?")[0].partition("#")[0])

    return path(address) == path(following or page.url) and bool(number_parameters(address) & own)


def _names_of(element: Element) -> str:
    return " ".join(element.get(name, "") for name in ("class", "id", "aria-label"))


def _page_of_pages(statements: Sequence[_Statement], listed: set[Element], current: int) -> _Pager | None:
    """Find "Page 1 of 10" in a pager. Elsewhere it may as well count the pictures of a slide show."""
    for element, text, numbers, distance in statements:
        if len(numbers) == 2 and numbers[0] == current <= numbers[1] and _PAGE_OF.fullmatch(f"  {text}"):
            above = (element, *list(element.iterancestors())[:3])
            if any(_SLIDE_SHOW.search(_names_of(e)) for e in above[:2]):
                continue
            holds_list = not listed.isdisjoint(above[:2][-1].iter())
            near = "(. | preceding-sibling::*[1] | following-sibling::*[1])" if holds_list else ".."
            beside = element.xpath(f"{near}/descendant-or-self::a[@rel='next' or @rel='prev']")
            is_pager = beside or any(_PAGER_NAME.search(_names_of(e)) for e in above)
            if distance < 3 and (is_pager or re.search(r"(?i)p[aá]g|seite|stron|стр|[页頁]|ページ", text)):
                return _Pager(current, numbers[1])
    return None


def _from_data(page: Page, records: Sequence[Record], current: int) -> StatedSize | None:
    """Find a count or a number of pages beside the list, in JSON or XML."""
    listed = {record.element for record in records}
    size = StatedSize(certain=not _is_filtered(records), skipped=(current - 1) * len(records))
    for above in records[0].element.iterancestors():
        for element in _scalars(above, listed, 3):
            key, text = key_of(element), (element.text or "").strip()
            if not (text.isdecimal() and len(text) < 10):
                continue
            name = re.sub(r"[-_ @]", "", key.lower())
            # "count" is as often that of this answer's own rows.
            if _TOTAL_KEY.fullmatch(name) and int(text) > len(records):
                if size.rows is None or name == "recordsfiltered":
                    size.rows, size.quote = int(text), f"{key}: {text}"
            elif _PAGES_KEY.fullmatch(name) and not size.pages_left:
                size.pages_left = max(int(text) - current, 0)
        if size.rows or size.pages_left:
            return size
    return None


def _scalars(top: Element, listed: set[Element], depth: int) -> Iterator[Element]:
    """Yield the single values below an element, nearest first, without entering any list."""
    children = [child for child in top.iterchildren("*") if child not in listed]
    yield from (child for child in children if not len(child))
    for child in children if depth > 1 else ():
        is_list = len(child) > 1 and child[0].tag == child[1].tag != "field"
        if len(child) and child.get("type") != "array" and not is_list:
            yield from _scalars(child, listed, depth - 1)
