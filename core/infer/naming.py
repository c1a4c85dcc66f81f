"""A name for a column, from what the page calls its values."""

import re
from collections.abc import Collection, Iterator
from itertools import count, islice
from typing import Any

from pagepluck.core.documents.data import is_data
from pagepluck.core.documents.nodes import Element, Leaf, Node, as_node, element_of
from pagepluck.core.documents.page import Page
from pagepluck.core.extract.prices import is_struck
from pagepluck.core.infer.cues import cues_of, value_text
from pagepluck.core.infer.data_names import data_name
from pagepluck.core.infer.outline import HEADINGS, Outline, outline_of
from pagepluck.core.infer.shapes import address_shape, shape_of, words_in
from pagepluck.core.infer.steps import MEANINGFUL, risk_of
from pagepluck.core.infer.tables import header_over, side_header, sideways_table_around

_LONGEST = 60
_KNOWN = {
    **{
        word: word
        for word in "title name price author date time rating location address phone email company category "  # noqa: SIM905
        "description summary brand stock availability tags votes answers views replies comments posts salary "
        "score year size weight status reviews city country discount shipping subtitle subject type".split()
    },
    "headline": "title",
    "heading": "title",
    "desc": "description",
    "excerpt": "summary",
    "tel": "phone",
    "snippet": "summary",
    "byline": "author",
    "username": "user",
    "user": "user",
    "stars": "rating",
    "tag": "tags",
    "cat": "category",
    "published": "date",
    "sku": "SKU",
    "isbn": "ISBN",
}
_VAGUE = frozenset(
    "a b btn button light dark bold more get block body box card cell col column container content data default detail details el element entry "  # noqa: SIM905
    "field grid holder icon info inner item items js label left line link list listing main meta mini muted "
    "normal outer post primary product result right row secondary section small span text txt ui value wrap "
    "wrapper".split()
)
_PAGES = {
    **dict.fromkeys(("user", "users", "member", "members", "memberlist", "profile"), "user"),
    **{word: word for word in ("author", "category", "tag", "brand")},
}
_BY_SHAPE = {"money": "Price", "date": "Date", "number": "Number", "prose": "Description"}
_BY_TAG = {"time": "Date", "address": "Address", "cite": "Source", "dt": "Term", "option": "Option"}


def name_column(
    page: Page, node: Any, take: str, taken: Collection[str], labels: Collection[str] | None = None
) -> str:
    """A name that is not among `taken`. `labels` are the nearby words that are known to be labels, if any are."""
    found = as_node(node)
    if found is not None and is_data(found):
        return data_name(found, taken, take)
    element = None if found is None else element_of(found)
    if isinstance(found, Leaf) and found.kind == "attribute":
        found, take = found.owner, f"@{found.name}"
    if found is None or element is None or element not in outline_of(page).place:
        return unique_name("Value", taken)
    names = list(islice(_names(_text_names(page, found, element, labels), take), 2))
    free = (name for name in names if name.casefold() not in map(str.casefold, taken))
    return next(free, None) or unique_name("Text" if names[0] == "Title" else names[0], taken)


def unique_name(name: str, taken: Collection[str]) -> str:
    used = set(map(str.casefold, taken))
    numbered = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(each for each in numbered if each.casefold() not in used)


def _names(of_text: Iterator[str], take: str) -> Iterator[str]:
    """The best name, and then others for when that is taken."""
    plain = (_capital(name) for name in of_text if name)
    if take in ("link", "image"):
        yield take.capitalize()
        yield from (f"{name} {take}" for name in islice(plain, 1) if name not in ("Text", "Title", "Image"))
    elif take == "html":
        yield f"{next(plain)} HTML"
    elif take.startswith("@"):
        yield _capital(" ".join(words_in(take[1:].removeprefix("data-"))) or take[1:])
    else:
        first = next(plain)
        yield first
        yield from (name for name in plain if name not in (first, "Text", "Number"))


def _text_names(page: Page, node: Node, element: Element, labels: Collection[str] | None) -> Iterator[str]:
    outline = outline_of(page)
    text = value_text(outline, node)
    shape = shape_of(text)
    line = _close_ancestors(outline, element)
    titled = any(above.tag in HEADINGS for above in line)
    cues = [cue for cue in cues_of(outline, node, page.root) if labels is None or cue.words in labels]
    if titled or (element.tag == "a" and shape in ("words", "prose")):
        cues = [cue for cue in cues if cue.subject != node or cue.where not in ("start", "inside")]
    header = _header(page, element)
    fills_cell = line[-1].tag in ("td", "th") and outline.text(line[-1]) == text
    if fills_cell:
        yield header
    if shape == "money" and any(map(is_struck, line)):
        yield "Old price"
    yield from (cue.words for cue in cues if cue.certain and len(cue.words) > 1)
    for above in line:
        yield above.get("data-label") or _property(above)
    words = [word for above in line for word in reversed(_class_words(above))]
    if shape == "money" and "salary" not in words:
        yield "Price"
    if titled and "name" not in words:
        yield "Title"
    yield from map(_known, words)
    yield from (
        _plural(text, cue.words) for cue in cues if cue.where in ("inside", "after") and shape != "date"
    )
    yield _BY_TAG.get(str(element.tag), "")
    if shape == "date" or (shape == "prose" and element.tag != "a"):
        yield _BY_SHAPE[shape]
    yield from (
        _PAGES.get(word, "") for above in line for word in words_in(address_shape(above.get("href", "")))
    )
    yield next((word for word in words if word not in _VAGUE and len(word) > 2), "")
    yield header
    if shape in ("words", "prose") and any(above.tag in ("a", "b", "strong") for above in line):
        yield "Title"
    yield _BY_SHAPE.get(shape, "Text")


def _property(element: Element) -> str:
    name = element.get("itemprop", "")
    return "" if name == "url" else _KNOWN.get(name) or " ".join(words_in(name))


def _known(word: str) -> str:
    """Also for words that are run together, as in "threadtitle"."""
    return _KNOWN.get(word) or next(
        (_KNOWN[end] for end in _KNOWN if len(end) > 3 and word.endswith(end)), ""
    )


def _plural(text: str, stem: str) -> str:
    """The unit as the value spells it: "replies" for the stem "repl"."""
    spelled = re.search(rf"{re.escape(stem)}[^\W\d]*", text)
    return "" if len(stem) < 3 else spelled[0] if spelled else stem


def _close_ancestors(outline: Outline, element: Element) -> list[Element]:
    """An element and the wrappers that hold little besides it, innermost first."""
    line = [element]
    for above in islice(element.iterancestors(), 3):
        if line[-1].tag in ("td", "th") or outline.weight(above) > outline.weight(element) + 6:
            break
        line.append(above)
    return line


def _header(page: Page, element: Element) -> str:
    cell = next((above for above in (element, *element.iterancestors()) if above.tag in ("td", "th")), None)
    if cell is None or (row := cell.getparent()) is None:
        return ""
    if sideways_table_around(page, cell) is not None:
        return side_header(outline_of(page), row)
    return header_over(outline_of(page), cell)


def _class_words(element: Element) -> list[str]:
    names = [*element.get("class", "").split(), element.get("data-testid", ""), element.get("id", "")]
    return [
        word
        for name in reversed(names)
        if risk_of(name) == MEANINGFUL or "__" in name
        for word in _stem(name)
    ]


def _stem(name: str) -> tuple[str, ...]:
    return words_in(name if risk_of(name) == MEANINGFUL else name.rpartition("__")[0])


def _capital(name: str) -> str:
    name = " ".join(name.split())[:_LONGEST]
    return name[:1].upper() + name[1:]
