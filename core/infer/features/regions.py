"""Parts of a page that are not its content: menus, sidebars, adverts, and a list's own header and total."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from pagepluck.core.document import Element, parent_or_root
from pagepluck.core.infer.features.class_names import class_words
from pagepluck.core.infer.features.page_index import HEADINGS, PageIndex
from pagepluck.core.infer.features.value_types import has_digit

_MARGIN_TAGS = frozenset(("nav", "aside", "footer", "header"))
_MARGIN_ROLES = frozenset(("navigation", "complementary", "contentinfo", "banner", "menu", "menubar"))
_MARGIN = re.compile(
    r"\b(?:\w*nav|navbar|navigation|\w*menu|sidebar|side|aside|footer|foot|header|breadcrumbs?|pagination"
    r"|pager|related|recommend\w*|similar|upsell|widget|filters?|facets?|dropdown|cookie|popular"
    r"|trending|viewed|carousel|slider)\b"
)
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


def is_boilerplate_region(element: Element) -> bool:
    if element.tag in _MARGIN_TAGS or element.get("role") in _MARGIN_ROLES:
        return True
    return _has_region_word(class_words(element))


def is_advert(element: Element) -> bool:
    if _has_advert_word(class_words(element)):
        return True
    for inner in islice(element.iter("*"), 40):
        if inner.tag == "a" and "sponsored" in inner.get("rel", ""):
            return True
        if (text := inner.text) and len(text := text.strip()) < 22 and _ADVERT_LABEL.fullmatch(text):
            return True
    return False


def cells_of(row: Element) -> list[Element]:
    return list(row.iterchildren("td", "th"))


def table_of(row: Element) -> Element:
    """For a row that is in none, the row."""
    return next(row.iterancestors("table"), row)


def is_marked_header(row: Element) -> bool:
    """Whether a table's row is, by its markup, a header or a footer."""
    section = row.getparent()
    if section is not None and section.tag in ("thead", "tfoot"):
        return True
    cells = cells_of(row)
    return any(cell.tag == "th" for cell in cells) and not any(
        cell.tag == "td" and (len(cell) or (cell.text or "").strip()) for cell in cells
    )


def title_above(outline: PageIndex, member: Element) -> Element | None:
    """The heading just before the list that an element is in."""
    first = next(parent_or_root(member).iterchildren(str(member.tag)), member)
    place = outline.place[first]
    return next((e for e in outline.elements[max(0, place - 6) : place][::-1] if e.tag in HEADINGS), None)


def is_aside_title(outline: PageIndex, heading: Element | None) -> bool:
    """Whether a heading says that its list is an extra, as "You may also like" does."""
    return (
        heading is not None and heading.tag != "h1" and bool(_ASIDE_TITLE.search(outline.text(heading)[:60]))
    )


def is_header_or_total(outline: PageIndex, element: Element, others: Sequence[Element]) -> bool:
    """Whether the first or last of some like elements is their header or total, and no record."""
    if len(others) < 2 or len(cells := _cells(element)) < 2:
        return False
    if _HEADER.search(class_words(element)) and not any(
        _HEADER.search(class_words(other)) for other in others
    ):
        return True
    if outline.place[element] > outline.place[others[0]]:
        return any(_TOTAL.fullmatch(outline.text(cell)) for cell in cells[:2])
    if _is_bold(outline, element) and not any(_is_bold(outline, other) for other in others):
        return True
    texts = [outline.text(cell) for cell in cells]
    if any(len(text) > 40 or has_digit(text) for text in texts) or len({cell.tag for cell in cells}) > 1:
        return False
    return _count_header_signs(outline, element, texts, others) >= 2


def _count_header_signs(
    outline: PageIndex, element: Element, texts: list[str], others: Sequence[Element]
) -> int:
    """One mark alone may be a first record that says "Sold out" in place of a price."""
    below = zip(*(map(outline.text, _cells(other)) for other in others), strict=False)
    figures = sum(
        bool(text) and sum(map(has_digit, column)) > 1 for text, column in zip(texts, below, strict=False)
    )
    named = sum(_FIELD_NAME.search(text) is not None and len(text) < 20 for text in texts)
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
    """The parts that stand side by side, below any wrappers."""
    while len(cells := row.findall("*")) == 1:
        row = cells[0]
    return cells


def _is_bold(outline: PageIndex, row: Element) -> bool:
    cells = [cell for cell in _cells(row) if outline.text(cell)]
    return len(cells) > 1 and all(
        any(outline.text(bold) == outline.text(cell) for bold in cell.iter("b", "strong", "th"))
        for cell in cells
    )


@lru_cache(8192)
def _has_region_word(names: str) -> bool:
    return _MARGIN.search(names) is not None


@lru_cache(8192)
def _has_advert_word(names: str) -> bool:
    return _ADVERT.search(names) is not None
