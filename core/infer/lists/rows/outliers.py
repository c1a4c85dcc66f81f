"""Elements that pass for records one by one, but stand out once the whole list is seen."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise

from pagepluck.core.document import Element, group_by_parent
from pagepluck.core.infer.features.page_index import PageIndex, dice, usual_traits
from pagepluck.core.infer.features.regions import is_advert, is_header_or_total
from pagepluck.core.infer.features.value_types import url_pattern


def find_outliers(
    outline: PageIndex, model: Element, members: list[Element]
) -> Iterator[tuple[str, Element]]:
    """Each with the name of the signal against it."""
    groups = group_by_parent(members)
    found = {
        "advert": _adverts(outline, model, members),
        "links to another kind of page": _linking_elsewhere(outline, members),
        "wraps a record, or is a part of one": _false_nesting(outline, model, members),
        "header or total": _headers_and_totals(outline, members, groups),
        "in a second copy of the list": _copies(outline, model, groups),
        "the other half of each record": _other_halves(outline, model, members),
        "an opening or closing paragraph": _loose_paragraphs(outline, members),
    }
    return ((signal, element) for signal, elements in found.items() for element in elements)


def _adverts(outline: PageIndex, model: Element, members: list[Element]) -> list[Element]:
    """In a list of small ads, every record is called one."""
    adverts = [] if is_advert(model) else list(filter(outline.remembering(is_advert), members))
    return adverts if 2 * len(adverts) <= len(members) else []


def _headers_and_totals(
    outline: PageIndex, members: list[Element], groups: list[list[Element]]
) -> set[Element]:
    edges = ((edge, others) for g in groups for edge, others in ((g[0], g[1:4]), (g[-1], g[-4:-1])))
    frames = {edge for edge, others in edges if is_header_or_total(outline, edge, others)}
    # A long table repeats its header.
    texts = set(map(outline.text, frames))
    return frames.union(member for member in members if outline.text(member) in texts) if frames else frames


def _copies(outline: PageIndex, model: Element, groups: list[list[Element]]) -> list[Element]:
    """Some sites write a list twice, for wide screens and for phones."""
    own = next((group for group in groups if model in group), [])
    twins = [group for group in groups if group is not own and len(group) == len(own) > 2]
    if len(twins) != 1 or len(groups) > 3:
        return []
    pairs = islice(zip(own, twins[0], strict=True), 10)
    return twins[0] if all(outline.text(one) == outline.text(other) != "" for one, other in pairs) else []


def _other_halves(outline: PageIndex, model: Element, members: list[Element]) -> list[Element]:
    """Two classes that take turns are stripes if both are built alike, and else the two lines of a record."""
    halves = members[::2], members[1::2]
    one, other = ({outline.classes[member] for member in half} for half in halves)
    if len(members) < 6 or len(one) > 1 or len(other) > 1 or one == other:
        return []
    builds = (frozenset(t for t in usual_traits(outline, half) if not t.startswith(".")) for half in halves)
    return [] if dice(*builds) > 0.9 else halves[model in halves[0]]


def _loose_paragraphs(outline: PageIndex, members: list[Element]) -> list[Element]:
    if len(members) < 6 or members[0].tag != "p" or outline.classes[members[0]]:
        return []
    usual = usual_traits(outline, members)
    if any(not usual <= outline.traits(member) for member in members[2:-2]):
        return []
    return [member for member in (*members[:2], *members[-2:]) if not usual <= outline.traits(member)]


def _linking_elsewhere(outline: PageIndex, members: list[Element]) -> list[Element]:
    """Those with no class to vouch for them, and with links unlike nearly all the others'."""
    if len(members) < 8 or outline.classes[members[len(members) // 2]]:
        return []
    shapes = {m: {url_pattern(link.get("href", "")) for link in islice(m.iter("a"), 6)} for m in members}
    usual = Counter(shape for each in shapes.values() for shape in each).most_common(1)
    if not usual or usual[0][1] < 0.85 * len(members):
        return []
    build = usual_traits(outline, members)
    edges = {*members[:2], *members[-2:]}
    odd = (member for member in members if shapes[member] and usual[0][0] not in shapes[member])
    return [member for member in odd if member in edges or dice(build, outline.traits(member)) < 0.7]


def _false_nesting(outline: PageIndex, model: Element, members: list[Element]) -> set[Element]:
    """Replies nest inside comments, each with values of its own. Of other nested pairs, one is no record."""
    found = set()
    for outer, inner in pairwise(members):
        if outline.holds(outer, inner):
            before = outline.elements[outline.place[outer] + 1 : outline.place[inner]][:50]
            own = frozenset(trait for element in before for trait in outline.own_traits(element))
            if dice(own, outline.traits(inner)) < 0.5:
                found.add(outer if outline.route[inner] == outline.route[model] else inner)
    return found
