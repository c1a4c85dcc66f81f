"""Names a column from what the page calls its values."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from pagepluck.core.document import (
    COLONS,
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
from pagepluck.core.infer.features.label_finder import find_labels
from pagepluck.core.infer.features.labels import Label, has_label_tag
from pagepluck.core.infer.features.page_index import HEADINGS, PageIndex, index_page, sample_evenly
from pagepluck.core.infer.features.running_text import is_text_box
from pagepluck.core.infer.features.stable_class_names import class_words, words_in
from pagepluck.core.infer.features.value_types import (
    FIGURES,
    FORMER_PRICE,
    NUMERIC,
    has_digit,
    url_pattern,
    value_type,
)
from pagepluck.core.infer.lists.columns.field_name_vocabulary import (
    FIELDS,
    field_linked,
    field_named,
    field_shown,
)
from pagepluck.core.infer.lists.columns.names_from_markup import further_names, known_fields
from pagepluck.core.infer.lists.columns.names_from_values import (
    DATE,
    NUMBER,
    TEXT,
    TITLE,
    capitalize,
    is_vague,
    name_by_form,
    suits_values,
)
from pagepluck.core.infer.lists.rows.table_headers import (
    aria_header_over,
    header_over,
    side_header,
    sideways_table_around,
)
from pagepluck.core.recipe import Take
from pagepluck.core.unique_names import free_name
from pagepluck.core.values import count_word

_AMOUNTS = frozenset(("salary", "shipping", "delivery", "discount", "savings", "deposit", "fee", "rent"))
_NAMES_A_RECORD = frozenset(
    ("name", "company", "employer", "brand", "subtitle", "location", "address", "category")
)
_WITH_UNIT = re.compile(r"[(+~]? ?(?!\d{5} [A-ZÄÖÜ])\d[\d., ]*[kKM+]? ?[^\W\d][^\d]{0,24}")
_BY = frozenset(("by", "von", "par", "por"))
_LAST_POST = re.compile(r"\blast ?(?:post|comment|reply)")
_BY_TAG = {
    "time": DATE,
    "address": tr("address"),
    "dt": tr("Term"),
    "option": tr("Option"),
}
URL_NAMES: dict[str, tuple[str, str]] = {
    Take.LINK: (tr("Link"), tr("{} link")),
    Take.IMAGE: (tr("Image"), tr("{} image")),
}
"""The name of a table's first link or picture, and the pattern for one that is named after a text."""
# How much is read.
_LIMITS = {
    "levels to a heading": 3,
    "levels to a last post": 5,
    "first cousins": 8,
    "other cousins": 12,
    "texts": 8,
    "names": 4,
    "wrappers": 3,
}
_THRESHOLDS = {
    "longest label after a figure": 25,
    "shortest title under a header": 20,
    "longest time": 9,
    "fewest cousins": 3,
    "share with labels": 0.7,
    "rows for each use of a label": 5,
    "share of rows with an unmarked label": 0.6,
    "longest abbreviation": 3,
    "extra content of a wrapper": 6,
}


def name_column(page: Page, node: Any, take: str, taken: Collection[str], values: Sequence[str] = ()) -> str:
    """Return a name, not among `taken`, for the column of a node. A guess must suit the column's `values`."""
    found = as_node(node)
    if found is not None and is_data(found):
        return data_name(found, taken, take)
    if found is None or element_of(found) not in index_page(page).place:
        return free_name(tr("Value"), taken)
    if isinstance(found, Leaf) and found.kind == "attribute":
        return name_column(page, found.owner, f"@{found.name}", taken)
    guessed = (name for name in _guessed_names(page, found) if suits_values(capitalize(name), values))
    names = list(islice(_names(chain(_stated_names(page, found), guessed, [TEXT]), take), _LIMITS["names"]))
    if take == Take.TEXT and names[0] != TEXT and _is_of_last_post(holder(found)):
        names.insert(1, tr("{} (last post)").format(names[0]))
    free = (name for name in names if name.casefold() not in map(str.casefold, taken))
    return next(free, None) or free_name(TEXT if names[0] == TITLE else names[0], taken)


def _names(of_text: Iterator[str], take: str) -> Iterator[str]:
    """Yield the best name, and then others for when that is taken."""
    plain = (capitalize(name) for name in of_text if name)
    if take in URL_NAMES:
        alone, after_name = URL_NAMES[take]
        yield alone
        yield from (
            after_name.format(name) for name in islice(plain, 1) if not is_vague(name) and name != TITLE
        )
    elif take == Take.HTML:
        yield f"{next(plain)} HTML"
    elif take.startswith("@"):
        yield capitalize(" ".join(words_in(take[1:].removeprefix("data-"))) or take[1:])
    else:
        first = next(plain)
        yield first
        yield from (name for name in plain if name not in (first, TEXT, NUMBER, TITLE))


def _stated_names(page: Page, node: Node) -> Iterator[str]:
    """Yield the names that the page shows a reader: a table's header, what is counted, or a label."""
    index, element = index_page(page), holder(node)
    text, cell = index.text(node), closest(element, "td", "th")
    if cell is None:
        yield aria_header_over(index, element)
    elif index.text(cell) == text:
        yield _header(page, cell)
    line = _close_ancestors(index, element)
    is_former = re.match(r"(?:was|statt|uvp) ?\W", text, re.IGNORECASE) is not None
    if value_type(text) == "money" and (
        is_former or any(is_struck(up) or FORMER_PRICE.search(class_words(up)) for up in line)
    ):
        yield tr("Old price")
    yield count_word(text)
    if not _is_in_heading(element):
        cues = (cue for cue in _confirmed_cues(index, node) if not _is_other_column(page, cue, cell))
        yield from (cue.words for cue in cues if cue.certain and len(cue.words) > 1)


def _is_other_column(page: Page, cue: Label, cell: Element | None) -> bool:
    """Tell whether a seeming label is the cell before, in a table whose columns have headers."""
    if cell is None or cue.element is None or cue.element.getparent() is not cell.getparent():
        return False
    return sideways_table_around(page, cell) is None and bool(header_over(index_page(page), cell))


def _is_in_heading(element: Element) -> bool:
    return any(above.tag in HEADINGS for above in self_and_ancestors(element, _LIMITS["levels to a heading"]))


def _guessed_names(page: Page, node: Node) -> Iterator[str]:
    """Yield names from a value's markup, and then from its form."""
    index, element = index_page(page), holder(node)
    text, titled = index.text(node), _is_in_heading(element)
    shape, line, cues = value_type(text), _close_ancestors(index, element), _confirmed_cues(index, node)
    header = "" if (cell := closest(element, "td", "th")) is None else _header(page, cell)
    if shape == "number":
        yield from (tr(field_named(cue.words)) for cue in cues if cue.where == "after")
    if field_shown(text) == "email":
        yield tr("email")
    for name in _markup_names(line, text, titled):
        yield DATE if name == tr("time") and len(text) > _THRESHOLDS["longest time"] else name
    if shape in NUMERIC and not isinstance(node, Leaf):
        yield _shared_label_after(index, node)
    is_count = _WITH_UNIT.fullmatch(text) is not None
    units = (
        cue
        for cue in cues
        if (cue.where == "inside" and is_count) or (cue.where == "after" and text[:1].isdigit())
    )
    yield from (_unit_as_spelled(cue.text, cue.words) for cue in units)
    yield name_by_form(text) if shape == "date" else _BY_TAG.get(str(element.tag), "")
    if any(above.get("datetime") for above in line):
        yield DATE
    yield from (tr(field_linked(url_pattern(above.get("href", "")))) for above in line)
    if any(cue.where == "text before" and cue.words.split()[-1].lower() in _BY for cue in cues):
        yield tr("author")
    if element.tag == "cite":
        yield tr("source" if "." in text else "author")
    yield tr(field_shown(text))
    # The icon or the odd class beside a price is about the product.
    yield from () if shape == "money" else further_names(page, line, text)
    stands_out = any(above.tag in ("a", "b", "strong") for above in line) or _leads(element)
    is_long = len(text) >= _THRESHOLDS["shortest title under a header"]
    if shape in ("words", "prose") and stands_out and (is_long or not header):
        yield TITLE
    yield header
    yield name_by_form(text) or (tr("Description") if is_text_box(index, element) else TEXT)
    if shape == "prose":
        yield tr("Details")


def _markup_names(line: list[Element], text: str, titled: bool) -> Iterator[str]:
    for above in line:
        # The property of a nested item, such as `offers`, names that item and not the value.
        is_item = above.get("itemscope") is not None and above.get("itemprop") not in FIELDS
        stated = "" if is_item else above.get("itemprop", "").removesuffix("url").strip()
        words = " ".join(words_in(stated.rpartition(" ")[2])).replace("headline", "title")
        yield above.get("data-label") or (tr(words) if words in FIELDS else words)
    # Blogs give a category's link rel="tag" too.
    if any(
        field_linked(url_pattern(above.get("href", ""))) == "category"
        for above in line
        if "tag" in above.get("rel", "")
    ):
        yield tr("category")
    fields = known_fields(line, text)
    if value_type(text) == "money" and _AMOUNTS.isdisjoint(fields):
        yield tr(field_shown(text)) if field_shown(text) in _AMOUNTS else tr("Price")
    if titled and _NAMES_A_RECORD.isdisjoint(fields) and value_type(text) not in FIGURES:
        yield TITLE
    # A wrapper may say what is counted.
    yield from (tr(field) for field in fields if field != "number")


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
    # A row of like facts has several cousins, each with a label of its own.
    each_row = max(
        index.count_cousins(element, index.span(above))
        for above in self_and_ancestors(element, 2)
        if above is element or len(index.cousins(above)) > 2
    )
    each_row *= len(_likes_in(element, node))
    labelled = sum(any(cue.certain for cue in each) for each in seen)
    all_labelled = labelled > _THRESHOLDS["share with labels"] * len(seen)
    return [
        cue
        for cue in cues
        if uses[cue.words] >= max(2, len(seen) / _THRESHOLDS["rows for each use of a label"])
        or (all_labelled and cue.certain)
        if _is_marked(cue)
        or uses[cue.words] >= _THRESHOLDS["share of rows with an unmarked label"] * len(seen) / each_row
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


def _is_marked(cue: Label) -> bool:
    return (
        cue.text.endswith(COLONS)
        or cue.confidence == 1
        or (cue.element is not None and has_label_tag(cue.element))
    )


def _shared_label_after(index: PageIndex, element: Element) -> str:
    """Return the words after a figure, as in `<b>80 m²</b> living area`, if other rows have them too."""
    after = element.getnext()
    if (
        after is None
        or after not in index.place
        or after.getnext() is not None
        or element.getprevious() is not None
    ):
        return ""
    text = index.text(after)
    if (
        has_digit(text)
        or not 2 < len(text) < _THRESHOLDS["longest label after a figure"]
        or text.endswith(COLONS)
        or after.tag == "a"
    ):
        return ""
    texts = Counter(map(index.text, sample_evenly(index.cousins(after), _LIMITS["other cousins"] * 2)))
    return text if texts[text] > 1 and 3 * len(texts) <= texts.total() else ""
