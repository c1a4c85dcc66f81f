"""Recognises what is not a page's content: menus, sidebars, adverts, and a list's header and total."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from pagepluck.core.document import Element, parent_or_root
from pagepluck.core.infer.features.page_index import HEADINGS, PageIndex
from pagepluck.core.infer.features.stable_class_names import class_words
from pagepluck.core.infer.features.value_types import has_digit

_MARGIN_TAGS = frozenset(("nav", "aside", "footer", "header"))
_MARGIN_ROLES = frozenset(("navigation", "complementary", "contentinfo", "banner", "menu", "menubar"))
_MARGIN = re.compile(
    r"\b(?:\w*nav|navbar|navigation|\w*menu|sidebar|(?<!by )side(?! by)|aside|footer|foot|header|breadcrumbs?"
    r"|related|recommend\w*|similar|upsell|widget|dropdown|cookie|popular|trending|viewed|carousel|slider)\b"
)
# The box around a list and its controls is often named after those controls.
_CONTROLS = re.compile(r"\b(?:pagination|pager|filters?|facets?)\b")
_SITE_FRAME = re.compile(r"\b(?:header|footer|navbar|navigation|mega ?menu)\b")
_ASIDE_TITLE = re.compile(
    r"\b(?:also (?:like|bought|viewed)|related|recommend|similar|recently viewed|most (?:read|popular)"
    r"|ähnliche|empfehl|similaires|relacionad|похожие)|推荐|相关|おすすめ|関連",
    re.IGNORECASE,
)
_FIELD_NAME = re.compile(
    r"\b(?:name|title|price|cost|date|time|year|number|no|id|amount|total|count|size|type|status|description"
    r"|author|topics?|replies|views|score|rank|preis|datum|prix|nom|precio|fecha|цена|дата)\b|名称|日期|价格|标题|时间",
    re.IGNORECASE,
)
_ADVERT = re.compile(r"\b(?:ads?|adv|advert\w*|adsbygoogle|sponsor\w*|promoted|promo|banner|werbung)\b")
_ADVERT_LABEL = re.compile(
    r"\W*(?:ad|advert(?:isement)?|sponsored(?: \w+)?|promoted|anzeige|werbung|gesponsert|publicité|sponsorisé"
    r"|publicidad|patrocinado|реклама|广告|廣告|広告|광고)\W*",
    re.IGNORECASE,
)
_HEADER = re.compile(r"\b(?:t?head|header|heading|hdr|titles|labels|total|totals|t?foot|footer)\b")
TOTAL_WORDS = "totals?|summe|gesamt|итого|合计|总计|合計"
_TOTAL = re.compile(rf"(?:grand |sub-?)?(?:{TOTAL_WORDS}):?", re.IGNORECASE)
_BOLD = ("b", "strong", "th")
# How much is read.
_LIMITS = {"elements of an advert": 40, "elements up to a title": 6, "letters of a title": 60}
_THRESHOLDS = {"longest advert label": 22, "longest header": 40, "longest field name": 20}


def is_boilerplate_region(element: Element) -> bool:
    if element.tag in _MARGIN_TAGS or element.get("role") in _MARGIN_ROLES:
        return True
    return _has_region_word(class_words(element))


def is_list_controls(element: Element) -> bool:
    """Tell whether an element is named as a list's pager or filters."""
    return _CONTROLS.search(class_words(element)) is not None


def is_header_or_footer(element: Element) -> bool:
    """Tell whether an element is, by its tag or its names, a header, a footer or a site's navigation."""
    return element.tag in ("header", "footer", "nav") or _SITE_FRAME.search(class_words(element)) is not None


def is_advert(element: Element) -> bool:
    if _has_advert_word(class_words(element)):
        return True
    for inner in islice(element.iter("*"), _LIMITS["elements of an advert"]):
        if inner.tag == "a" and "sponsored" in inner.get("rel", ""):
            return True
        if (
            (text := inner.text)
            and len(text := text.strip()) < _THRESHOLDS["longest advert label"]
            and _ADVERT_LABEL.fullmatch(text)
        ):
            return True
    return False


def own_cells(row: Element) -> list[Element]:
    """Return the cells that a row's markup has, whatever spans into it."""
    return list(row.iterchildren("td", "th"))


def table_of(row: Element) -> Element:
    """Return a row's table, or the row itself if it is in none."""
    return next(row.iterancestors("table"), row)


def is_marked_header(row: Element) -> bool:
    """Tell whether a table's row is, by its markup, a header or a footer."""
    if row.tag != "tr":
        return row.get("role") == "row" and row.find(".//*[@role='columnheader']") is not None
    section = row.getparent()
    if section is not None and section.tag in ("thead", "tfoot"):
        return True
    cells = own_cells(row)
    return any(cell.tag == "th" for cell in cells) and not any(
        cell.tag == "td" and (len(cell) or (cell.text or "").strip()) for cell in cells
    )


def title_above(index: PageIndex, member: Element) -> Element | None:
    """Return the heading just before the list that an element is in."""
    place = index.place[index.cached(_first_of_its_tag)(member)]
    for element in reversed(index.elements[max(0, place - _LIMITS["elements up to a title"]) : place]):
        if element.tag in HEADINGS:
            return element
    return None


def _first_of_its_tag(element: Element) -> Element:
    return next(parent_or_root(element).iterchildren(str(element.tag)), element)


def is_aside_title(index: PageIndex, heading: Element | None) -> bool:
    """Tell whether a heading says that its list is an extra, as "You may also like" does."""
    return (
        heading is not None
        and heading.tag != "h1"
        and bool(_ASIDE_TITLE.search(index.text(heading)[: _LIMITS["letters of a title"]]))
    )


def is_header_or_total(index: PageIndex, element: Element, others: Sequence[Element]) -> bool:
    """Tell whether the first or last of some like elements is their header or total."""
    if len(others) < 2 or len(cells := _cells(element)) < 2:
        return False
    if _HEADER.search(class_words(element)) and not any(
        _HEADER.search(class_words(other)) for other in others
    ):
        return True
    if index.place[element] > index.place[others[0]]:
        return any(_TOTAL.fullmatch(index.text(cell)) for cell in cells[:2])
    if _is_bold(index, element) and not any(_is_bold(index, other) for other in others):
        return True
    if len({cell.tag for cell in cells}) > 1 or any(
        len(text) > _THRESHOLDS["longest header"] or has_digit(text) for text in map(index.text, cells)
    ):
        return False
    return _count_header_signs(index, element, list(map(index.text, cells)), others) >= 2


def _count_header_signs(
    index: PageIndex, element: Element, texts: list[str], others: Sequence[Element]
) -> int:
    """Count the signs of a header. One alone may be a record that says "Sold out" for a price."""
    below = zip(*(map(index.text, _cells(other)) for other in others), strict=False)
    figures = sum(
        bool(text) and sum(map(has_digit, column)) > 1 for text, column in zip(texts, below, strict=False)
    )
    named = sum(
        _FIELD_NAME.search(text) is not None and len(text) < _THRESHOLDS["longest field name"]
        for text in texts
    )
    unlinked = element.find(".//a") is None and all(other.find(".//a") is not None for other in others)
    styled = all(_style(element) != _style(other) for other in others)
    if not (figures or unlinked or named > 1):
        return 0
    return figures + named + unlinked + (styled and element.tag == "tr")


def _style(row: Element) -> object:
    return [
        [each.get(name) for name in ("class", "bgcolor", "style")] for each in (row, *row.findall("*")[:1])
    ]


def _cells(row: Element) -> list[Element]:
    """Return the parts that stand side by side, below any wrappers."""
    while len(cells := row.findall("*")) == 1:
        row = cells[0]
    return cells


def _is_bold(index: PageIndex, row: Element) -> bool:
    """Tell whether a row has several cells with text, and all of that text is bold."""
    if len(list(islice(row.iter(*_BOLD), 2))) < 2:
        return False
    cells = [cell for cell in _cells(row) if index.text(cell)]
    return len(cells) > 1 and all(index.text(cell) in map(index.text, cell.iter(*_BOLD)) for cell in cells)


@lru_cache(8192)
def _has_region_word(names: str) -> bool:
    return _MARGIN.search(names) is not None


@lru_cache(8192)
def _has_advert_word(names: str) -> bool:
    return _ADVERT.search(names) is not None
