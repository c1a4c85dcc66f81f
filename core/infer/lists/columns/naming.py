"""Names a column from what the page calls its values."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import Any

from pagepluck.core.document import (
    Element,
    Leaf,
    Node,
    Page,
    as_node,
    closest,
    element_of,
    holder,
    is_data,
    own_texts,
    parent_or_root,
    self_and_ancestors,
)
from pagepluck.core.extract import is_struck
from pagepluck.core.i18n import tr
from pagepluck.core.infer.data.column_names import data_name
from pagepluck.core.infer.features.class_names import STATE, class_words, name_risk, words_in
from pagepluck.core.infer.features.label_finder import find_labels
from pagepluck.core.infer.features.labels import Label
from pagepluck.core.infer.features.page_index import HEADINGS, PageIndex, index_page, sample_evenly
from pagepluck.core.infer.features.value_types import ValueType, has_digit, url_pattern, value_type
from pagepluck.core.infer.lists.columns.field_words import FIELDS, field_linked, field_named, field_shown
from pagepluck.core.infer.lists.rows.table_headers import (
    aria_header_over,
    header_over,
    side_header,
    sideways_table_around,
)
from pagepluck.core.unique_names import free_name
from pagepluck.core.values import count_word

_LONGEST = 60
_TEXT, _TITLE, _NUMBER, _DATE = tr("Text"), tr("Title"), tr("Number"), tr("Date")
_BY_SHAPE = {"money": tr("price"), "date": _DATE, "number": _NUMBER, "prose": tr("description")}
_PEOPLE = (tr("author").capitalize(), tr("user").capitalize())
_COUNT = re.compile(r"\d[\d., ]* ([^\W\d]{4,})")
_BY = frozenset(("by", "von", "par", "por"))
_LAST_POST = re.compile(r"\blast ?(?:post|comment|reply)")
_BY_TAG = {
    "time": _DATE,
    "address": tr("address"),
    "cite": tr("source"),
    "dt": tr("Term"),
    "option": tr("Option"),
}
_BY_TAKE = {"link": (tr("Link"), tr("{} link")), "image": (tr("Image"), tr("{} image"))}
# How much is read.
_LIMITS = {
    "letters of a stem": 4,
    "levels to a heading": 3,
    "levels to a last post": 5,
    "first cousins": 8,
    "other cousins": 12,
    "texts": 8,
    "wrappers": 3,
}
_THRESHOLDS = {
    "least share of dates": 0.3,
    "longest date": 25,
    "nearly all": 0.9,
    "longest time": 9,
    "fewest cousins": 3,
    "share with labels": 0.7,
    "rows for each use of a label": 5,
    "longest abbreviation": 3,
    "extra content of a wrapper": 6,
}


def name_column(page: Page, node: Any, take: str, taken: Collection[str]) -> str:
    """Return a name for the column of a node that is not among `taken`."""
    found = as_node(node)
    if found is not None and is_data(found):
        return data_name(found, taken, take)
    if found is None or element_of(found) not in index_page(page).place:
        return free_name(tr("Value"), taken)
    if isinstance(found, Leaf) and found.kind == "attribute":
        return name_column(page, found.owner, f"@{found.name}", taken)
    names = list(islice(_names(_text_names(page, found), take), 2))
    if take == "text" and names[0] != _TEXT and _is_of_last_post(holder(found)):
        names.insert(1, tr("{} (last post)").format(names[0]))
    free = (name for name in names if name.casefold() not in map(str.casefold, taken))
    return next(free, None) or free_name(_TEXT if names[0] == _TITLE else names[0], taken)


def correct_name(name: str, values: Iterable[str | None], taken: Collection[str]) -> str:
    """Correct a name that came from one value, where the whole column belies it or says more."""
    filled = list(filter(None, values))

    def share(test: Callable[[str], object]) -> float:
        return fmean(bool(test(value)) for value in filled)

    dated = share(lambda value: value_type(value) == "date")
    stem = name.rstrip("0123456789 ")
    # A short date in a language that `value_type` does not know is still a date.
    if (
        stem == _DATE
        and dated < _THRESHOLDS["least share of dates"]
        and share(lambda value: len(value) < _THRESHOLDS["longest date"] and has_digit(value))
        < _THRESHOLDS["nearly all"]
    ):
        return free_name(_TEXT if taken else _TITLE, taken)
    if stem == _TEXT and (usual := _usual_name(filled)):
        return free_name(usual, taken)
    return free_name(_DATE, taken) if stem in _PEOPLE and dated > _THRESHOLDS["nearly all"] else name


def _usual_name(values: list[str]) -> str:
    """Return what most of the values are by their unit or their form, or nothing."""
    names = [found[1] if (found := _COUNT.fullmatch(value)) else _name_by_look(value) for value in values]
    # "Bath" and "Baths" count as one, and the plural is the name.
    start, count = Counter(name[: _LIMITS["letters of a stem"]] for name in names).most_common(1)[0]
    usual = max((name for name in names if name[: _LIMITS["letters of a stem"]] == start), key=len)
    return _capitalize(usual) if 2 * count > len(values) else ""


def _name_by_look(text: str) -> str:
    return tr(field) if (field := field_shown(text)) else _BY_SHAPE.get(value_type(text), "")


def _names(of_text: Iterator[str], take: str) -> Iterator[str]:
    """Yield the best name, and then others for when that is taken."""
    plain = (_capitalize(name) for name in of_text if name)
    if take in _BY_TAKE:
        alone, after_name = _BY_TAKE[take]
        yield alone
        yield from (after_name.format(name) for name in islice(plain, 1) if name not in (_TEXT, _TITLE))
    elif take == "html":
        yield f"{next(plain)} HTML"
    elif take.startswith("@"):
        yield _capitalize(" ".join(words_in(take[1:].removeprefix("data-"))) or take[1:])
    else:
        first = next(plain)
        yield first
        yield from (name for name in plain if name not in (first, _TEXT, _NUMBER))


def _text_names(page: Page, node: Node) -> Iterator[str]:
    """Yield names from what the page tells a reader, then from its markup, then from the value's form."""
    index, element = index_page(page), holder(node)
    text = index.text(node)
    shape = value_type(text)
    line = _close_ancestors(index, element)
    cues = _confirmed_cues(index, node)
    cell = closest(element, "td", "th")
    header = "" if cell is None else _header(page, cell)
    if header and cell is not None and index.text(cell) == text:
        yield header
    if cell is None and (header := aria_header_over(index, element)):
        yield header
    if shape == "money" and any(map(is_struck, line)):
        yield tr("Old price")
    yield count_word(text)
    titled = any(
        above.tag in HEADINGS for above in self_and_ancestors(element, _LIMITS["levels to a heading"])
    )
    if not titled:
        yield from (cue.words for cue in cues if cue.certain and len(cue.words) > 1)
    if shape == "number":
        yield from (tr(field_named(cue.words)) for cue in cues if cue.where == "after")
    if field_shown(text) == "email":
        yield tr("email")
    for name in _markup_names(line, shape, titled):
        yield _DATE if name == tr("time") and len(text) > _THRESHOLDS["longest time"] else name
    yield from (_unit_as_spelled(text, cue.words) for cue in cues if cue.where in ("inside", "after"))
    yield _name_by_look(text) if shape == "date" else _BY_TAG.get(str(element.tag), "")
    yield from (tr(field_linked(url_pattern(above.get("href", "")))) for above in line)
    if any(cue.where == "text before" and cue.words.split()[-1].lower() in _BY for cue in cues):
        yield tr("author")
    stands_out = any(above.tag in ("a", "b", "strong") for above in line) or _leads(element)
    if shape in ("words", "prose") and stands_out:
        yield _TITLE
    yield header
    yield _name_by_look(text) or _TEXT


def _markup_names(line: list[Element], shape: ValueType, titled: bool) -> Iterator[str]:
    for above in line:
        stated = above.get("itemprop", "").removesuffix("url")
        words = " ".join(words_in(stated)).replace("headline", "title")
        yield above.get("data-label") or (tr(words) if words in FIELDS else words)
    fields = [field for above in line for field in map(field_named, _own_names(above)) if field]
    if shape == "money" and "salary" not in fields:
        yield tr("Price")
    if titled and "name" not in fields:
        yield _TITLE
    # A wrapper may say what is counted.
    yield from map(tr, sorted(fields, key=lambda field: field == "number"))


def _own_names(element: Element) -> list[str]:
    names = [name for key in ("class", "data-testid", "id", "rel") for name in element.get(key, "").split()]
    return [re.sub(r"(?<=[a-z])__\w*\d\w*$", "", name) for name in names if name_risk(name) < STATE]


def _is_of_last_post(element: Element) -> bool:
    """Tell whether a name or date in a forum's row is the last post's, and not the first's."""
    return any(
        _LAST_POST.search(class_words(above))
        for above in self_and_ancestors(element, _LIMITS["levels to a last post"])
    )


def _leads(element: Element) -> bool:
    """Tell whether an element is the first thing in a link that covers a whole record."""
    link = next(element.iterancestors("a"), None)
    return link is not None and next(filter(str.strip, link.itertext()), None) == element.text


def _confirmed_cues(index: PageIndex, node: Node) -> list[Label]:
    """Return the labels that stand by most values like this one, or all if each has its own."""
    root, element = index.elements[0], holder(node)
    cues = find_labels(index, node, root)
    if not cues or len(cousins := index.cousins(element)) < _THRESHOLDS["fewest cousins"]:
        return cues
    sample = dict.fromkeys(
        [*cousins[: _LIMITS["first cousins"]], *sample_evenly(cousins, _LIMITS["other cousins"])]
    )
    seen = [
        [cue for like in _likes_in(cousin, node) for cue in find_labels(index, like, root)]
        for cousin in sample
    ]
    uses = Counter(words for each in seen for words in {cue.words for cue in each})
    all_labelled = sum(any(cue.certain for cue in each) for each in seen) > _THRESHOLDS[
        "share with labels"
    ] * len(seen)
    return [
        cue
        for cue in cues
        if uses[cue.words] >= max(2, len(seen) / _THRESHOLDS["rows for each use of a label"])
        or (all_labelled and cue.certain)
    ]


def _likes_in(cousin: Element, node: Node) -> Sequence[Node]:
    return own_texts(cousin)[: _LIMITS["texts"]] if isinstance(node, Leaf) else [cousin]


def _unit_as_spelled(text: str, stem: str) -> str:
    """Return the unit as the value spells it: "replies" for the stem "repl"."""
    spelled = re.search(rf"{re.escape(stem)}[^\W\d]*", text)
    word = spelled[0] if spelled else stem
    return word if len(word) > _THRESHOLDS["longest abbreviation"] else ""


def _close_ancestors(index: PageIndex, element: Element) -> list[Element]:
    """Return an element and the wrappers that hold little besides it, innermost first."""
    line = [element]
    for above in islice(element.iterancestors(), _LIMITS["wrappers"]):
        if (
            line[-1].tag in ("td", "th")
            or index.weight(above) > index.weight(element) + _THRESHOLDS["extra content of a wrapper"]
        ):
            break
        line.append(above)
    return line


def _header(page: Page, cell: Element) -> str:
    if sideways_table_around(page, cell) is not None:
        return side_header(index_page(page), parent_or_root(cell))
    return header_over(index_page(page), cell)


def _capitalize(name: str) -> str:
    name = " ".join(name.split())[:_LONGEST]
    return name[:1].upper() + name[1:]
