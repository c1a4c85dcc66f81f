"""Parts of a page that are not its content: menus, sidebars, adverts, and a list's own header and total."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice

from pagepluck.core.documents.nodes import Element
from pagepluck.core.infer.outline import Outline
from pagepluck.core.infer.shapes import words_in

_MARGIN_TAGS = frozenset(("nav", "aside", "footer", "header"))
_MARGIN_ROLES = frozenset(("navigation", "complementary", "contentinfo", "banner", "menu", "menubar"))
_MARGIN = re.compile(
    r"\b(?:\w*nav|navbar|navigation|\w*menu|sidebar|side|aside|footer|foot|header|breadcrumbs?|pagination|pager"
    r"|related|recommend\w*|similar|upsell|widget|filters?|facets?|dropdown|cookie|popular|trending|viewed)\b"
)
_ADVERT = re.compile(r"\b(?:ads?|adv|advert\w*|adsbygoogle|sponsor\w*|promoted|promo|banner|werbung)\b")
_ADVERT_LABEL = re.compile(
    r"\W*(?:ad|advert(?:isement)?|sponsored(?: \w+)?|promoted|anzeige|werbung|gesponsert|publicité|sponsorisé"
    r"|publicidad|patrocinado|реклама|广告|廣告|広告|광고)\W*",
    re.IGNORECASE,
)
_HEADER = re.compile(r"\b(?:t?head|header|heading|hdr|titles|labels|total|totals|t?foot|footer)\b")
_TOTAL = re.compile(r"(?:(?:grand |sub-?)?totals?|summe|gesamt|итого|合计|总计|合計):?", re.IGNORECASE)


def names_of(element: Element) -> str:
    """The words of an element's classes and id."""
    return _spaced(f"{element.get('class', '')} {element.get('id', '')}")


def is_margin(element: Element) -> bool:
    if element.tag in _MARGIN_TAGS or element.get("role") in _MARGIN_ROLES:
        return True
    return _MARGIN.search(names_of(element)) is not None


def is_advert(element: Element) -> bool:
    if _ADVERT.search(names_of(element)):
        return True
    for inner in islice(element.iter("*"), 40):
        if inner.tag == "a" and "sponsored" in inner.get("rel", ""):
            return True
        if inner.text and len(text := inner.text.strip()) < 22 and _ADVERT_LABEL.fullmatch(text):
            return True
    return False


def cells_of(row: Element) -> list[Element]:
    return list(row.iterchildren("td", "th"))


def is_marked_header(row: Element) -> bool:
    """Whether a table's row is, by its markup, a header or a footer."""
    section = row.getparent()
    if section is not None and section.tag in ("thead", "tfoot"):
        return True
    cells = cells_of(row)
    return any(cell.tag == "th" for cell in cells) and not any(
        cell.tag == "td" and (len(cell) or (cell.text or "").strip()) for cell in cells
    )


def frames_list(outline: Outline, element: Element, others: Sequence[Element]) -> bool:
    """Whether the first or last of some like elements is their header or total, and no record."""
    if len(others) < 2 or len(outline.span(element)) < 3:
        return False
    if _HEADER.search(names_of(element)) and not any(_HEADER.search(names_of(other)) for other in others):
        return True
    if outline.place[element] > outline.place[others[0]]:
        return any(_TOTAL.fullmatch(outline.text(cell)) for cell in islice(element.iterchildren("*"), 2))
    if _is_bold(outline, element) and not any(_is_bold(outline, other) for other in others):
        return True
    if _has_digit(outline, element) or not all(_has_digit(outline, other) for other in others):
        return False
    short = all(len(outline.text(cell)) < 40 for cell in element.iterchildren("*"))
    return short and _same_cells(element, others) and not _links_like(outline, element, others[0])


def _same_cells(element: Element, others: Sequence[Element]) -> bool:
    """A first record with no price lacks the cell or leaves it empty; a header fills it."""
    filled = [sum(bool("".join(cell.itertext()).strip()) for cell in row) for row in (element, others[0])]
    return filled[0] >= max(filled[1], 2) and len({cell.tag for cell in element.iterchildren("*")}) == 1


def _links_like(outline: Outline, element: Element, other: Element) -> bool:
    return element.find(".//a") is not None and outline.traits(element) == outline.traits(other)


def _is_bold(outline: Outline, row: Element) -> bool:
    cells = [cell for cell in row.iterchildren("*") if outline.text(cell)]
    return len(cells) > 1 and all(
        any(outline.text(bold) == outline.text(cell) for bold in cell.iter("b", "strong", "th"))
        for cell in cells
    )


def _has_digit(outline: Outline, element: Element) -> bool:
    return any(map(str.isdigit, outline.text(element)))


@lru_cache(8192)
def _spaced(names: str) -> str:
    # "has-sidebar" and "no-ads" describe what is around an element, not the element.
    kept = (words for name in names.split() if not {"has", "with", "no"} & {*(words := words_in(name))})
    return " ".join(word for words in kept for word in words)
