"""Finds elements that pass for records one by one, but stand out once the whole list is seen."""

from collections import Counter, defaultdict
from collections.abc import Callable
from functools import partial
from itertools import chain, islice, pairwise

from pagepluck.core.document import (
    Element,
    group_by_parent,
    is_hidden,
    parent_or_root,
    self_and_ancestors,
    tidy,
)
from pagepluck.core.infer.features.boilerplate_regions import is_advert, is_header_or_total
from pagepluck.core.infer.features.page_index import PageIndex, dice, sample_evenly, usual_traits
from pagepluck.core.infer.features.value_types import url_pattern

# How much is read.
_LIMITS = {
    "rows at an edge": 4,
    "rows remembered": 200,
    "elements of a copy": 250,
    "groups": 12,
    "rows for the template": 40,
    "links": 6,
    "elements before a reply": 50,
}
_THRESHOLDS = {
    "nearly all": 0.75,
    "traits of one value": 2,
    "departure of an advert": 0.3,
    "share of a copy": 0.9,
    "share of a hidden copy": 0.5,
    "fewest rows": 6,
    "likeness of stripes": 0.9,
    "likeness of a reply": 0.5,
}


def describe_outliers(
    index: PageIndex, model: Element, members: list[Element]
) -> dict[Element, dict[str, float]]:
    """Return the signals of `SIMILAR_ROW` that the list as a whole gives against some of its members."""
    groups = group_by_parent(members)
    found = {
        "wraps a record, or is a part of one": _false_nesting(index, model, members),
        "header or total": _headers_and_totals(index, members, groups),
        "in a second copy of the list": {
            *_copies(index, model, groups),
            *_copies_in_other_markup(index, model, members),
        },
        "the other half of each record": _other_halves(index, model, members),
        "an opening or closing paragraph": _loose_paragraphs(index, members),
        "alone, away from the other rows": _loners(members, groups),
    }
    signals = _departures(index, model, members)
    for signal, elements in found.items():
        for element in elements:
            signals.setdefault(element, {})[signal] = 1
    return signals


def _departures(index: PageIndex, model: Element, members: list[Element]) -> dict[Element, dict[str, float]]:
    """Measure how far each row departs from what the example and nearly all the others have."""
    sample = sample_evenly(members, _LIMITS["rows for the template"])

    def shared_by_most(marks_of: Callable[[Element], frozenset[str]]) -> frozenset[str]:
        counts = Counter(chain.from_iterable(map(marks_of, sample)))
        return frozenset(
            mark for mark in marks_of(model) if counts[mark] >= _THRESHOLDS["nearly all"] * len(sample)
        )

    links = index.cached(_kinds_of_link)
    traits, classes = shared_by_most(index.traits), shared_by_most(index.classes.__getitem__)
    usual_links, is_known_advert = shared_by_most(links), index.cached(is_advert)
    signals: dict[Element, dict[str, float]] = {}
    for row in members:
        lacks = max(len(traits - index.traits(row)) - _THRESHOLDS["traits of one value"], 0) / (
            len(traits) + 1
        )
        unnamed = len(classes - index.classes[row]) / (len(classes) or 1)
        if lacks or unnamed:
            # A sponsored item in ordinary markup is a record.
            is_foreign = max(lacks, unnamed / 2) > _THRESHOLDS["departure of an advert"]
            signals[row] = {
                "lacks what nearly all rows have": lacks,
                "lacks a class that nearly all rows have": unnamed,
                "lacks the usual kind of link": bool(usual_links and links(row))
                and usual_links.isdisjoint(links(row)),
                "advert": is_foreign and is_known_advert(row) and not is_known_advert(model),
            }
    return signals


def _kinds_of_link(row: Element) -> frozenset[str]:
    return frozenset(url_pattern(link.get("href", "")) for link in islice(row.iter("a"), _LIMITS["links"]))


def _loners(members: list[Element], groups: list[list[Element]]) -> list[Element]:
    """Return the rows that are alone and outside the parent that nearly all the others share."""
    main = max(groups, key=len, default=[])
    if len(main) < max(_THRESHOLDS["nearly all"] * len(members), _THRESHOLDS["fewest rows"]):
        return []
    return [
        row
        for row, *others in groups
        if not others and parent_or_root(main[0]) not in self_and_ancestors(row)
    ]


def _copies(index: PageIndex, model: Element, groups: list[list[Element]]) -> list[Element]:
    """Return the groups that only repeat other rows: a list's copy for phones, or its other tabs.

    The clicked group counts as the original, and then those that are shown, in the page's order.
    """
    if not 1 < len(groups) <= _LIMITS["groups"]:
        return []
    is_closed, addresses_of = index.cached(_is_closed), index.cached(_addresses)

    def is_out_of_sight(row: Element) -> bool:
        return any(map(is_closed, self_and_ancestors(row)))

    seen: set[tuple[tuple[str, ...], str]] = set()
    copies = []
    for group in sorted(groups, key=lambda group: (model not in group, is_out_of_sight(group[0]))):
        rows = [
            row
            for row in group[: _LIMITS["rows remembered"]]
            if len(index.span(row)) < _LIMITS["elements of a copy"]
        ]
        names = [(addresses_of(row), tidy("".join(row.itertext()))) for row in rows]
        known, least, fewest = sum(name in seen for name in names), _THRESHOLDS["share of a copy"], 2
        if is_out_of_sight(group[0]):
            # Another tab may rank the same things differently, so there a row's links are enough.
            links = {addresses for addresses, _ in seen if addresses}
            known = sum(name in seen or name[0] in links for name in names)
            least, fewest = _THRESHOLDS["share of a hidden copy"], 0
        if len(names) > fewest and known >= least * len(names):
            copies += group
        seen.update(name for name in names if any(name))
    return copies


def _copies_in_other_markup(index: PageIndex, model: Element, members: list[Element]) -> list[Element]:
    """Return the rows that show a record again in another layout: for phones, in a popup or as featured."""
    layouts: defaultdict[object, list[Element]] = defaultdict(list)
    for row in members:
        layouts[index.route[row], index.classes[row], index.classes[parent_or_root(row)]].append(row)
    own = max(layouts.values(), key=lambda rows: (model in rows, len(rows)), default=[])
    if len(layouts) < 2 or not _THRESHOLDS["fewest rows"] <= len(own) <= _LIMITS["rows remembered"]:
        return []
    addresses_of = index.cached(_addresses)
    # A record is known by its first link only where no two share it.
    known = {addresses_of(row)[:1] for row in own}
    if len(known) < len(own):
        return []
    known.discard(())
    parents, copies = set(map(parent_or_root, own)), []
    for rows in layouts.values():
        repeated = [] if rows is own else [row for row in rows if addresses_of(row)[:1] in known]
        is_whole = len(repeated) >= _THRESHOLDS["share of a copy"] * len(own)
        copies += [row for row in repeated if is_whole or row.getparent() not in parents]
    return copies


def _addresses(row: Element) -> tuple[str, ...]:
    addresses = (link.get("href", "#") for link in islice(row.iter("a"), _LIMITS["links"]))
    return tuple(address for address in addresses if not address.startswith(("#", "javascript:")))


def _is_closed(element: Element) -> bool:
    """Tell whether an element is hidden, or is a tab that a style sheet will hide."""
    names = element.get("class", "").split()
    return (
        is_hidden(element)
        or element.get("aria-hidden") == "true"
        or ("tab-pane" in names and "active" not in names)
    )


def _headers_and_totals(
    index: PageIndex, members: list[Element], groups: list[list[Element]]
) -> set[Element]:
    near = _LIMITS["rows at an edge"]
    runs = (
        [*(group for group in groups if len(group) > 2), members]
        if members and members[0].tag == "tr"
        else groups
    )
    edges = (
        (edge, others) for run in runs for edge, others in ((run[0], run[1:near]), (run[-1], run[-near:-1]))
    )
    found = {edge for edge, others in edges if is_header_or_total(index, edge, others)}
    # A long table repeats its header.
    texts = set(map(index.text, found))
    return found.union(member for member in members if index.text(member) in texts) if found else found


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


def _false_nesting(index: PageIndex, model: Element, members: list[Element]) -> set[Element]:
    """Return one of each nested pair, unless both have values of their own as replies do."""
    found = set()
    for outer, inner in pairwise(members):
        if index.holds(outer, inner):
            start = index.place[outer] + 1
            before = index.elements[
                start : min(index.place[inner], start + _LIMITS["elements before a reply"])
            ]
            own = frozenset(trait for element in before for trait in index.own_traits(element))
            if dice(own, index.traits(inner)) < _THRESHOLDS["likeness of a reply"]:
                found.add(min(inner, outer, key=partial(_closeness, index, model)))
    return found


def _closeness(index: PageIndex, model: Element, row: Element) -> tuple[float, bool]:
    return dice(index.classes[row], index.classes[model]), index.route[row] == index.route[model]
