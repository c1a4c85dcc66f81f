"""Finds elements that pass for records one by one, but stand out once the whole list is seen."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from pagepluck.core.document import Element, group_by_parent
from pagepluck.core.infer.features.page_index import PageIndex, dice, usual_traits
from pagepluck.core.infer.features.regions import is_advert, is_header_or_total
from pagepluck.core.infer.features.value_types import url_pattern

# How much is read.
_LIMITS = {"rows at an edge": 4, "rows compared": 10, "links": 6, "elements before a reply": 50}
_THRESHOLDS = {
    "most groups with a copy": 3,
    "fewest rows": 6,
    "likeness of stripes": 0.9,
    "fewest linked rows": 8,
    "share with the usual link": 0.85,
    "likeness of a record": 0.7,
    "likeness of a reply": 0.5,
}


def find_outliers(index: PageIndex, model: Element, members: list[Element]) -> Iterator[tuple[str, Element]]:
    """Yield each outlier with the name of the signal against it."""
    groups = group_by_parent(members)
    found = {
        "advert": _adverts(index, model, members),
        "links to another kind of page": _linking_elsewhere(index, members),
        "wraps a record, or is a part of one": _false_nesting(index, model, members),
        "header or total": _headers_and_totals(index, members, groups),
        "in a second copy of the list": _copies(index, model, groups),
        "the other half of each record": _other_halves(index, model, members),
        "an opening or closing paragraph": _loose_paragraphs(index, members),
    }
    return ((signal, element) for signal, elements in found.items() for element in elements)


def _adverts(index: PageIndex, model: Element, members: list[Element]) -> list[Element]:
    """Return the adverts, unless most rows are called so, as in a list of small ads."""
    adverts = [] if is_advert(model) else list(filter(index.cached(is_advert), members))
    return adverts if 2 * len(adverts) <= len(members) else []


def _headers_and_totals(
    index: PageIndex, members: list[Element], groups: list[list[Element]]
) -> set[Element]:
    edges = (
        (edge, others)
        for g in groups
        for edge, others in (
            (g[0], g[1 : _LIMITS["rows at an edge"]]),
            (g[-1], g[-_LIMITS["rows at an edge"] : -1]),
        )
    )
    frames = {edge for edge, others in edges if is_header_or_total(index, edge, others)}
    # A long table repeats its header.
    texts = set(map(index.text, frames))
    return frames.union(member for member in members if index.text(member) in texts) if frames else frames


def _copies(index: PageIndex, model: Element, groups: list[list[Element]]) -> list[Element]:
    """Return the second copy of a list that is written twice, for wide screens and for phones."""
    own = next((group for group in groups if model in group), [])
    twins = [group for group in groups if group is not own and len(group) == len(own) > 2]
    if len(twins) != 1 or len(groups) > _THRESHOLDS["most groups with a copy"]:
        return []
    pairs = islice(zip(own, twins[0], strict=True), _LIMITS["rows compared"])
    return twins[0] if all(index.text(one) == index.text(other) != "" for one, other in pairs) else []


def _other_halves(index: PageIndex, model: Element, members: list[Element]) -> list[Element]:
    """Return every other row where two classes take turns and are two lines of a record, not stripes."""
    halves = members[::2], members[1::2]
    one, other = ({index.classes[member] for member in half} for half in halves)
    if len(members) < _THRESHOLDS["fewest rows"] or len(one) > 1 or len(other) > 1 or one == other:
        return []
    builds = (frozenset(t for t in usual_traits(index, half) if not t.startswith(".")) for half in halves)
    return [] if dice(*builds) > _THRESHOLDS["likeness of stripes"] else halves[model in halves[0]]


def _loose_paragraphs(index: PageIndex, members: list[Element]) -> list[Element]:
    if len(members) < _THRESHOLDS["fewest rows"] or members[0].tag != "p" or index.classes[members[0]]:
        return []
    usual = usual_traits(index, members)
    if any(not usual <= index.traits(member) for member in members[2:-2]):
        return []
    return [member for member in (*members[:2], *members[-2:]) if not usual <= index.traits(member)]


def _linking_elsewhere(index: PageIndex, members: list[Element]) -> list[Element]:
    """Return the rows with no class, and with links unlike nearly all the others'."""
    if len(members) < _THRESHOLDS["fewest linked rows"] or index.classes[members[len(members) // 2]]:
        return []
    shapes = {
        m: {url_pattern(link.get("href", "")) for link in islice(m.iter("a"), _LIMITS["links"])}
        for m in members
    }
    usual = Counter(shape for each in shapes.values() for shape in each).most_common(1)
    if not usual or usual[0][1] < _THRESHOLDS["share with the usual link"] * len(members):
        return []
    build = usual_traits(index, members)
    edges = {*members[:2], *members[-2:]}
    odd = (member for member in members if shapes[member] and usual[0][0] not in shapes[member])
    return [
        member
        for member in odd
        if member in edges or dice(build, index.traits(member)) < _THRESHOLDS["likeness of a record"]
    ]


def _false_nesting(index: PageIndex, model: Element, members: list[Element]) -> set[Element]:
    """Return one of each nested pair, unless both have values of their own as replies do."""
    found = set()
    for outer, inner in pairwise(members):
        if index.holds(outer, inner):
            before = index.elements[index.place[outer] + 1 : index.place[inner]][
                : _LIMITS["elements before a reply"]
            ]
            own = frozenset(trait for element in before for trait in index.own_traits(element))
            if dice(own, index.traits(inner)) < _THRESHOLDS["likeness of a reply"]:
                found.add(outer if index.route[inner] == index.route[model] else inner)
    return found
