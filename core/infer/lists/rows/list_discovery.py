"""Finds a page's lists with no click, and ranks them by how likely a user is to have come for them."""

import re
from collections import defaultdict
from functools import partial
from itertools import islice
from math import log2
from statistics import fmean

from pagepluck.core.document import Element, is_hidden, parent_or_root, self_and_ancestors
from pagepluck.core.infer.features.boilerplate_regions import (
    is_advert,
    is_aside_title,
    is_boilerplate_region,
    is_header_or_footer,
    is_list_controls,
    title_above,
)
from pagepluck.core.infer.features.page_index import (
    HEADINGS,
    UNREAD,
    PageIndex,
    dice,
    sample_evenly,
    usual_traits,
)
from pagepluck.core.infer.features.stable_class_names import class_words
from pagepluck.core.infer.features.value_types import value_type
from pagepluck.core.infer.features.weights import MAIN_LIST, weigh
from pagepluck.core.infer.lists.rows.row_set import RowSet
from pagepluck.core.infer.lists.rows.similar_rows import score_similar_rows
from pagepluck.core.infer.lists.rows.table_headers import headers_of

_QUESTION = re.compile(r"[^.?？]{8,200}[?？]")
_MOST_TRIED = 30
_FULL_ROW = 120.0
"""A row with more content than this is no better for it."""
# How much is read.
_LIMITS = {
    "lists in a group": 3,
    "rows for the typical one": 12,
    "groups": 120,
    "rows": 12,
    "elements of a row": 80,
    "texts of a row": 40,
    "elements of a record": 1000,
    "elements of a section": 200,
}
_THRESHOLDS = {
    "share already found": 0.75,
    "no content": 0.5,
    "kinds in a run": 3,
    "items of an inner list": 4,
    "most kinds for promise": 5,
    "promise when apart": 0.2,
    "times behind the best group": 50,
    "most rows that count": 40,
    "most kinds that count": 6,
    "kinds beyond a menu": 4,
    "kinds beyond running text": 3,
    "share of linked headings": 0.5,
    "share of a page wrapper": 0.6,
    "share of links in a menu": 0.7,
    "content of a menu link": 9,
    "content of a control": 15,
}


def rank_lists(index: PageIndex) -> list[tuple[float, RowSet]]:
    """Return the lists with their scores, best first, and none that is a part of a better one."""
    scores = {rows: weigh(MAIN_LIST, signals) for rows, signals in describe_lists(index).items()}
    ranked: list[RowSet] = []
    for rows in sorted(scores, key=scores.__getitem__, reverse=True):
        if not any(_covers(better, rows) for better in ranked):
            ranked.append(rows)
    return [(scores[rows], rows) for rows in ranked]


def describe_lists(index: PageIndex) -> dict[RowSet, dict[str, float]]:
    """Return each list of the page with its signals of `MAIN_LIST`."""
    lists = [
        rows for rows in _row_sets(index) if not (rows.are_fields or _are_huge(rows) or _are_drawn(rows))
    ]
    return {rows: _signals(rows) for rows in lists if not any(map(rows.holds_list, lists))}


def _row_sets(index: PageIndex) -> list[RowSet]:
    found: list[RowSet] = []
    covered: set[Element] = set()
    for group in repeated_groups(index):
        # Elements with no class to part them may be of several lists, or the several lines of one.
        for _ in range(_LIMITS["lists in a group"]):
            left = [element for element in group if element not in covered]
            if len(left) < 2 or len(found) == _MOST_TRIED:
                break
            if _are_found_as_wrappers(index, left, found):
                break
            rows = _rows_like_typical(index, left)
            if not _is_in_sight(index, rows.models[0]) and _shown_first(index, rows.members) != rows.members:
                rows = _rows_like_typical(index, rows.members)
            # Seen from one of its own headers, a list is found a second time.
            is_new = len(covered.intersection(rows.members)) < _THRESHOLDS["share already found"] * len(
                rows.members
            )
            covered.update(rows.members)
            if is_new and len(rows.members) > 1:
                found.append(rows)
    return found


def _rows_like_typical(index: PageIndex, group: list[Element]) -> RowSet:
    model = most_typical(index, _shown_first(index, group))
    return RowSet(index, score_similar_rows(index, model, _main_link(index, model)), [model])


def _is_in_sight(index: PageIndex, element: Element) -> bool:
    return not any(map(index.cached(is_hidden), self_and_ancestors(element)))


def _are_found_as_wrappers(index: PageIndex, group: list[Element], found: list[RowSet]) -> bool:
    """Tell whether each of a group shows just what one row of a list that was found shows."""
    namesakes = (len(index.by_class[str(group[0].tag), name]) for name in index.classes[group[0]])
    is_all = min(namesakes, default=len(group)) == len(group)
    return is_all and any(
        len(rows.members) == len(group)
        and all(
            index.holds(row, inner) and index.weight(row) - index.weight(inner) < _THRESHOLDS["no content"]
            for row, inner in zip(rows.members, group, strict=True)
        )
        and not rows.start_runs
        for rows in found
    )


def most_typical(index: PageIndex, group: list[Element]) -> Element:
    """Return the element that has most of what the others have. An edge of a list is often its header."""
    usual = usual_traits(index, group)
    inner = sample_evenly(group[1:-1] or group[::-1], _LIMITS["rows for the typical one"])

    def typicality(element: Element) -> tuple[float, int]:
        return dice(usual, index.traits(element)) - is_advert(element), index.variety(element)

    return max(inner, key=typicality)


def repeated_groups(index: PageIndex) -> list[list[Element]]:
    """Group elements under the same tags and of the same class, those with most to see first."""
    groups: defaultdict[object, list[Element]] = defaultdict(list)
    for route, elements in index.by_route.items():
        if len(elements) > 1 and elements[0].tag not in UNREAD:
            for element in elements:
                if index.weight(element) > 0:
                    groups[route, _group_key(index, element)].append(element)

    def promise(group: list[Element]) -> float:
        content = sum(min(index.weight(element), _FULL_ROW) for element in group)
        side_by_side = len({element.getparent() for element in group}) < len(group)
        variety = index.variety(group[len(group) // 2])
        starts_runs = group[0].tag in ("dt", *HEADINGS) and side_by_side
        return (
            content
            * min(
                variety + _THRESHOLDS["kinds in a run"] * starts_runs, _THRESHOLDS["most kinds for promise"]
            )
            * (1 if side_by_side else _THRESHOLDS["promise when apart"])
        )

    rated = sorted(
        ((promise(group), group) for group in groups.values() if len(group) > 1), key=lambda e: -e[0]
    )
    # A list that is spread over many small tables is many groups, each of them slight by itself.
    together: defaultdict[object, float] = defaultdict(float)
    kinds = [(index.route[group[0]], index.classes[group[0]]) for _, group in rated]
    for kind, (rating, _) in zip(kinds, rated, strict=True):
        together[kind] += rating
    best = zip(kinds, rated[: _LIMITS["groups"]], strict=False)
    return [
        group
        for kind, (_, group) in best
        if together[kind] > rated[0][0] / _THRESHOLDS["times behind the best group"]
    ]


def _group_key(index: PageIndex, element: Element) -> object:
    if index.classes[element]:
        return index.commonest_class(element)
    parent = parent_or_root(element)
    return parent.getparent() if element.tag == "tr" else index.classes[parent]


def _covers(better: RowSet, rows: RowSet) -> bool:
    """Tell whether two lists show the same part of the page."""
    return any(
        one.index.place[other.models[0]] in extent
        for one, other in ((better, rows), (rows, better))
        for extent in one.extents
    )


def _signals(rows: RowSet) -> dict[str, float]:
    index, model = rows.index, rows.models[0]
    extents = sample_evenly(rows.extents, _LIMITS["rows"])
    contents = [
        index.elements[extent.start : min(extent.stop, extent.start + _LIMITS["elements of a row"])]
        for extent in extents
    ]
    texts = [
        " ".join(islice(index.elements[extent.start].itertext(), _LIMITS["texts of a row"]))
        for extent in extents
    ]
    line = self_and_ancestors(model)
    headers = headers_of(index, model) if model.tag == "tr" else []
    # Cells that are marked up alike are still different fields.
    kinds = max(rows.variety, len(headers))
    linked = fmean(any(element.tag == "a" for element in content) for content in contents)
    return {
        "doublings of content": log2(1 + sum(min(index.weight_of(e), _FULL_ROW) for e in rows.extents)),
        "doublings of rows": log2(min(len(rows.members), _THRESHOLDS["most rows that count"])),
        "doublings of kinds of value": log2(min(kinds, _THRESHOLDS["most kinds that count"])),
        "likeness": rows.likeness,
        "distinct rows": len(set(texts)) / len(texts),
        "has headings": fmean(any(element.tag in HEADINGS for element in content) for content in contents),
        "has links": linked,
        "has prices or dates": fmean(any(map(_is_figure, content)) for content in contents),
        "table with headers": bool(headers),
        "in the main part": any(
            above.tag == "main" or "main" in class_words(above).split() for above in line
        ),
        "in a menu, sidebar or footer": is_aside(rows),
        "in the site's header or footer": any(map(is_header_or_footer, _parts_around(index, model)[1:])),
        "before the page's heading": _precedes_heading(rows),
        "hidden": not _is_in_sight(index, model),
        "every row is a question": all(map(_opens_with_question, texts)),
        "only short links": rows.variety < _THRESHOLDS["kinds beyond a menu"]
        and fmean(map(partial(_is_menu_entry, index), extents, contents)),
        "form controls": fmean(_is_control(index, content) for content in contents),
        "running text": (
            model.tag in ("p", "span", "font") and rows.variety < _THRESHOLDS["kinds beyond running text"]
        )
        or (model.tag in HEADINGS and linked < _THRESHOLDS["share of linked headings"]) / 2,
        "only heads a record": model.tag in HEADINGS and fmean(map(_has_two_headings, contents)),
        "rows are sections with lists of their own": fmean(
            _share_in_inner_lists(index, extent) for extent in extents
        ),
        "only two rows": len(rows.members) == 2,
    }


def is_aside(rows: RowSet) -> bool:
    """Tell whether a list is in a menu, sidebar or footer, or is titled as an extra."""
    index, model = rows.index, rows.models[0]
    parts = _parts_around(index, model)
    if rows.start_runs and is_header_or_footer(model):
        # It heads a record, and not the page.
        parts = [part for part in parts if part is not model]
    is_plain = rows.variety < _THRESHOLDS["kinds beyond a menu"]
    return (
        any(map(index.cached(is_boilerplate_region), parts))
        or (is_plain and any(map(is_list_controls, parts)))
        or is_aside_title(index, title_above(index, model))
    )


def _parts_around(index: PageIndex, element: Element) -> list[Element]:
    """Return an element and its ancestors, less wrappers of most of the page, whose names say nothing."""
    most = _THRESHOLDS["share of a page wrapper"] * index.weight(index.elements[0])
    return [
        above for above in self_and_ancestors(element) if above.tag == "nav" or index.weight(above) <= most
    ]


def _precedes_heading(rows: RowSet) -> bool:
    """Tell whether a list ends before the page's first `h1`."""
    return any(rows.extents[-1].stop <= rows.index.place[each] for each in rows.index.main_headings[:1])


def _opens_with_question(text: str) -> bool:
    return _QUESTION.match(text) is not None


def _has_two_headings(content: list[Element]) -> bool:
    return sum(element.tag in HEADINGS for element in content) > 1


def _is_figure(element: Element) -> bool:
    return value_type((element.text or "").strip()) in ("money", "date")


def _is_menu_entry(index: PageIndex, extent: range, content: list[Element]) -> bool:
    links = [element for element in content if element.tag == "a"]
    weight = sum(map(index.weight, links))
    pictured = any(element.tag == "img" for element in content)
    mostly = weight > _THRESHOLDS["share of links in a menu"] * index.weight_of(extent)
    return (
        bool(links)
        and mostly
        and not pictured
        and weight / len(links) < _THRESHOLDS["content of a menu link"]
    )


def _is_control(index: PageIndex, content: list[Element]) -> bool:
    controls = any(element.tag in ("option", "input", "select", "label") for element in content)
    return content[0].tag in ("option", "optgroup", "select") or (
        controls and index.weight(content[0]) < _THRESHOLDS["content of a control"]
    )


def _main_link(index: PageIndex, row: Element) -> Element | None:
    """Return the link with most to see, which stands in for a click."""
    return max(islice(row.iterdescendants("a"), _LIMITS["texts of a row"]), key=index.weight, default=None)


def _share_in_inner_lists(index: PageIndex, extent: range) -> float:
    """Return how much of a row is in runs of like siblings that each have a link and more."""
    inside, place = 0.0, extent.start
    while place < min(extent.stop, extent.start + _LIMITS["elements of a section"]):
        element = index.elements[place]
        place += 1
        if len(element) >= _THRESHOLDS["items of an inner list"] and element.tag != "tr":
            children = element.findall("*")
            items = [c for c in children if index.cousins(c) is index.cousins(children[len(children) // 2])]
            if (
                sum(index.variety(item) > 1 and next(item.iter("a"), None) is not None for item in items)
                >= _THRESHOLDS["items of an inner list"]
            ):
                inside += sum(map(index.weight, items))
                place = index.span(element).stop
    return inside / (index.weight_of(extent) or 1)


def _shown_first(index: PageIndex, group: list[Element]) -> list[Element]:
    """Return those of a group that are shown, if any are, so that a closed tab is not taken for the list."""
    parents = {parent: _is_in_sight(index, parent) for parent in set(map(parent_or_root, group))}
    shown = [element for element in group if parents[parent_or_root(element)]]
    return shown if len(shown) > 1 else group


def _are_drawn(rows: RowSet) -> bool:
    """Tell whether rows are parts of a drawing, such as the labels on a chart's axes."""
    return next(rows.models[0].iterancestors("svg"), None) is not None


def _are_huge(rows: RowSet) -> bool:
    """Tell whether rows are so large that they are the sections of a page, and slow to search."""
    return fmean(map(len, rows.extents)) > _LIMITS["elements of a record"]
