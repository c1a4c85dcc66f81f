"""The lists of a page, found with no click and ranked by how likely a user is to have come for them."""

from collections import defaultdict
from itertools import islice
from math import log2
from statistics import fmean

from pagepluck.core.document import Element, is_hidden, parent_or_root, self_and_ancestors
from pagepluck.core.infer.features.class_names import class_words
from pagepluck.core.infer.features.page_index import (
    HEADINGS,
    UNREAD,
    PageIndex,
    dice,
    sample_evenly,
    usual_traits,
)
from pagepluck.core.infer.features.regions import (
    is_advert,
    is_aside_title,
    is_boilerplate_region,
    title_above,
)
from pagepluck.core.infer.features.value_types import value_type
from pagepluck.core.infer.features.weights import MAIN_LIST, weigh
from pagepluck.core.infer.lists.rows.row_set import RowSet
from pagepluck.core.infer.lists.rows.similar_rows import score_similar_rows
from pagepluck.core.infer.lists.rows.table_headers import headers_of

_MOST_TRIED = 30
_FULL_ROW = 120.0
"""A row with more content than this is no better for it."""


def rank_lists(outline: PageIndex) -> list[tuple[float, RowSet]]:
    """Each with its interest, best first, and none that is a part of a better one."""
    lists = [rows for rows in _row_sets(outline) if not rows.are_fields]
    lists = [rows for rows in lists if not any(rows.holds_list(inner) for inner in lists)]
    interest = {rows: weigh(MAIN_LIST, _signals(rows)) for rows in lists}
    ranked: list[RowSet] = []
    for rows in sorted(lists, key=interest.__getitem__, reverse=True):
        if not any(_covers(better, rows) for better in ranked):
            ranked.append(rows)
    return [(interest[rows], rows) for rows in ranked]


def _row_sets(outline: PageIndex) -> list[RowSet]:
    found: list[RowSet] = []
    covered: set[Element] = set()
    for group in repeated_groups(outline):
        # Elements with no class to part them may be of several lists, or the several lines of one.
        for _ in range(3):
            left = [element for element in group if element not in covered]
            if len(left) < 2 or len(found) == _MOST_TRIED:
                break
            model = most_typical(outline, left)
            rows = RowSet(outline, score_similar_rows(outline, model, model.find(".//a")), [model])
            # Seen from one of its own headers, a list is found a second time.
            is_new = len(covered.intersection(rows.members)) < 0.75 * len(rows.members)
            covered.update(rows.members)
            if is_new and len(rows.members) > 1:
                found.append(rows)
    return found


def most_typical(outline: PageIndex, group: list[Element]) -> Element:
    """The element that has most of what the others have. An edge of a list is often its header."""
    usual = usual_traits(outline, group)
    inner = sample_evenly(group[1:-1] or group[::-1], 12)

    def typicality(element: Element) -> tuple[float, int]:
        return dice(usual, outline.traits(element)) - is_advert(element), outline.variety(element)

    return max(inner, key=typicality)


def repeated_groups(outline: PageIndex) -> list[list[Element]]:
    """Elements under the same tags and of the same class, those with the most to see first."""
    groups: defaultdict[object, list[Element]] = defaultdict(list)
    for route, elements in outline.by_route.items():
        if len(elements) > 1 and elements[0].tag not in UNREAD:
            for element in elements:
                if outline.weight(element) > 0:
                    groups[route, _group_key(outline, element)].append(element)

    def promise(group: list[Element]) -> float:
        content = sum(min(outline.weight(element), _FULL_ROW) for element in group)
        side_by_side = len({element.getparent() for element in group}) < len(group)
        variety = outline.variety(group[len(group) // 2])
        starts_runs = group[0].tag in ("dt", *HEADINGS) and side_by_side
        return content * min(variety + 3 * starts_runs, 5) * (1 if side_by_side else 0.2)

    rated = sorted(
        ((promise(group), group) for group in groups.values() if len(group) > 1), key=lambda e: -e[0]
    )
    # A list that is spread over many small tables is many groups, each of them slight by itself.
    together: defaultdict[object, float] = defaultdict(float)
    kinds = [(outline.route[group[0]], outline.classes[group[0]]) for _, group in rated]
    for kind, (rating, _) in zip(kinds, rated, strict=True):
        together[kind] += rating
    best = zip(kinds, rated[:120], strict=False)
    return [group for kind, (_, group) in best if together[kind] > rated[0][0] / 50]


def _group_key(outline: PageIndex, element: Element) -> object:
    parent, classes = parent_or_root(element), outline.classes[element]
    if classes:
        return max(sorted(classes), key=lambda name: len(outline.by_class[str(element.tag), name]))
    return parent.getparent() if element.tag == "tr" else outline.classes[parent]


def _covers(better: RowSet, rows: RowSet) -> bool:
    """Whether two lists show the same part of the page."""
    return any(
        one.outline.place[other.models[0]] in extent
        for one, other in ((better, rows), (rows, better))
        for extent in one.extents
    )


def _signals(rows: RowSet) -> dict[str, float]:
    outline, model = rows.outline, rows.models[0]
    extents = sample_evenly(rows.extents, 12)
    contents = [outline.elements[extent.start : min(extent.stop, extent.start + 80)] for extent in extents]
    texts = [" ".join(islice(outline.elements[extent.start].itertext(), 40)) for extent in extents]
    line = self_and_ancestors(model)
    linked = fmean(any(element.tag == "a" for element in content) for content in contents)
    return {
        "doublings of content": log2(1 + sum(min(outline.weight_of(e), _FULL_ROW) for e in rows.extents)),
        "doublings of rows": log2(min(len(rows.members), 40)),
        "doublings of kinds of value": log2(min(rows.variety, 6)),
        "likeness": rows.likeness,
        "distinct rows": len(set(texts)) / len(texts),
        "has headings": fmean(any(element.tag in HEADINGS for element in content) for content in contents),
        "has links": linked,
        "has prices or dates": fmean(any(map(_is_figure, content)) for content in contents),
        "table with headers": model.tag == "tr" and bool(headers_of(outline, model)),
        "in the main part": any(
            above.tag == "main" or "main" in class_words(above).split() for above in line
        ),
        "in a menu, sidebar or footer": is_aside(rows),
        "hidden": any(map(is_hidden, line)),
        "only short links": rows.variety < 4 and fmean(_is_menu_entry(outline, each) for each in contents),
        "form controls": fmean(_is_control(outline, content) for content in contents),
        "running text": (model.tag in ("p", "span", "font") and rows.variety < 3)
        or (model.tag in HEADINGS and linked < 0.5) / 2,
        "only heads a record": model.tag in HEADINGS and fmean(map(_has_two_headings, contents)),
        "only two rows": len(rows.members) == 2,
    }


def is_aside(rows: RowSet) -> bool:
    """Whether a list is in a menu, sidebar or footer, or is titled as an extra."""
    outline, model = rows.outline, rows.models[0]
    in_margin = any(_is_boilerplate(outline, above) for above in self_and_ancestors(model))
    return in_margin or is_aside_title(outline, title_above(outline, model))


def _is_boilerplate(outline: PageIndex, element: Element) -> bool:
    """A wrapper around most of the page may be named after the menu or sidebar that it has."""
    large = outline.weight(element) > 0.6 * outline.weight(outline.elements[0])
    return is_boilerplate_region(element) and (element.tag == "nav" or not large)


def _has_two_headings(content: list[Element]) -> bool:
    return sum(element.tag in HEADINGS for element in content) > 1


def _is_figure(element: Element) -> bool:
    return value_type((element.text or "").strip()) in ("money", "date")


def _is_menu_entry(outline: PageIndex, content: list[Element]) -> bool:
    links = [element for element in content if element.tag == "a"]
    weight = sum(map(outline.weight, links))
    pictured = any(element.tag == "img" for element in content)
    mostly = weight > 0.7 * outline.weight(content[0])
    return bool(links) and mostly and not pictured and weight / len(links) < 9


def _is_control(outline: PageIndex, content: list[Element]) -> bool:
    controls = any(element.tag in ("option", "input", "select", "label") for element in content)
    return content[0].tag in ("option", "optgroup", "select") or (
        controls and outline.weight(content[0]) < 15
    )
