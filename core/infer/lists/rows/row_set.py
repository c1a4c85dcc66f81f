"""Holds a set of like elements, and tests whether they are records, sections or fields."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, islice, pairwise
from statistics import fmean, median

from pagepluck.core.document import Element, Node, group_by_parent, holder, parent_or_root
from pagepluck.core.infer.features.boilerplate_regions import is_marked_header, own_cells, table_of
from pagepluck.core.infer.features.labels import leading_label
from pagepluck.core.infer.features.page_index import HEADINGS, PageIndex, dice, sample_evenly
from pagepluck.core.infer.features.stable_class_names import class_words
from pagepluck.core.infer.features.value_types import NUMERIC, has_letter, value_type
from pagepluck.core.infer.lists.rows.similar_rows import RowScores, accepted_rows
from pagepluck.core.infer.lists.rows.table_cells import table_line_of
from pagepluck.core.infer.picks_by_column import ColumnTarget

_RUNNING = frozenset(("p", "span", "font", "b", "i", "blockquote"))
ITEM_TAGS = frozenset(("li", "tr", "article", "option", "dt"))
# How much is read.
_LIMITS = {
    "siblings after": 6,
    "siblings before": 12,
    "rows for kinds": 20,
    "rows": 12,
    "levels to a breadcrumb": 3,
    "lines": 10,
    "groups for labels": 20,
    "rows of a group": 8,
    "groups": 12,
    "elements up to a title": 20,
}
_THRESHOLDS = {
    "kinds beyond a run's start": 4,
    "likeness of a run's start": 0.8,
    "sure score": 4,
    "kinds of a record": 3,
    "likeness of fields": 0.75,
    "largest group of fields": 6,
    "most fields of a run": 4,
    "steps beyond a breadcrumb": 9,
    "likeness of items": 0.3,
    "likeness of two items": 0.8,
    "most plain rows": 7,
    "likeness of plain rows": 0.6,
    "share of a line": 0.7,
    "most cells of one row": 5,
    "fewest pairs": 3,
    "lead of places": 0.35,
    "records in a section": 3,
    "share of records": 0.15,
    "kinds beyond running text": 3,
    "items in a section": 1.3,
    "other things in a section": 5,
    "share that fills": 0.7,
    "most sections": 4,
    "likeness of sections": 0.7,
    "items in one section": 3,
    "other things in one section": 8,
    "likeness of look-alikes": 0.5,
}


@dataclass(eq=False)
class RowSet:
    """Elements that may be a list's rows, with the score of each."""

    index: PageIndex
    scores: RowScores
    models: list[Element]
    """One record of each kind."""
    row_of: dict[Node, Element] = field(default_factory=dict)
    """The row of each clicked node that is in one."""
    outer: set[Node] = field(default_factory=set)
    """The first click of each column that is outside the rows, such as a section's heading."""
    siblings: bool = False

    def copy(self) -> RowSet:
        """Return an equal set whose scores can be changed. What was worked out about it is kept."""
        other = copy(self)
        other.scores = dict(self.scores)
        return other

    def is_outer(self, target: ColumnTarget) -> bool:
        return target.wanted[0] in self.outer

    @cached_property
    def members(self) -> list[Element]:
        return accepted_rows(self.index, self.scores)

    @cached_property
    def groups(self) -> list[list[Element]]:
        return group_by_parent(self.members)

    @cached_property
    def start_runs(self) -> bool:
        """Tell whether the same thing follows most rows, the last ones too, and so belongs to them."""
        if len(self.members) < 2 * len(self.groups) + (len(self.groups) > 1):
            return False
        model = self.models[0]
        is_whole_record = (
            model.tag not in ("tr", "dt")
            and self.index.variety(model) > _THRESHOLDS["kinds beyond a run's start"]
        )
        if model.tag == "dd" or is_whole_record:
            return False
        nexts = [self._follower(member) for member in self.members]
        usual, count = Counter(nexts).most_common(1)[0]
        return usual is not None and 2 * count > len(nexts) and not self._start_mid_run()

    def _start_mid_run(self) -> bool:
        """Tell whether what precedes each row also precedes the first, and so is the true start."""
        group = max(self.groups, key=len)
        first, second = (self._previous(member) for member in (group[0], group[-1]))
        if first is None or second is None or not look_alike(self.index, first, second):
            return False
        after = islice(group[-1].itersiblings("*"), _LIMITS["siblings after"])
        return not any(
            look_alike(self.index, second, sibling, _THRESHOLDS["likeness of a run's start"])
            for sibling in after
        )

    def _previous(self, member: Element) -> Element | None:
        before = islice(member.itersiblings("*", preceding=True), _LIMITS["siblings before"])
        return next((e for e in before if self.index.weight(e) and self.scores.get(e, 0) <= 0), None)

    def _follower(self, member: Element) -> object:
        after = next(member.itersiblings("*"), None)
        if (member.tail or "").strip():
            return "text"
        if after is None or self.scores.get(after, 0) > 0:
            return None
        return after.tag, after.tag == "dd" or self.index.classes[after]

    @cached_property
    def extents(self) -> list[range]:
        """Return what each row covers: its element, and the siblings after it if rows usually have some."""
        span = self.index.span
        if not self.siblings and not self.start_runs:
            return [span(member) for member in self.members]
        gaps = [span(b).start - span(a).stop for group in self.groups for a, b in pairwise(group)]
        usual = int(median(gaps or [0]))
        extents = []
        for group in self.groups:
            parent = parent_or_root(group[0])
            last = min(span(group[-1]).stop + usual, span(parent).stop) if gaps else span(parent).stop
            edges = [*(span(member).start for member in group), last]
            extents += [range(start, stop) for start, stop in pairwise(edges)]
        return extents

    @cached_property
    def weight(self) -> float:
        return sum(map(self.index.weight_of, self.extents))

    @cached_property
    def variety(self) -> float:
        """Count the kinds of value that a row usually has."""
        return max(
            1, median(map(self.index.variety_of, sample_evenly(self.extents, _LIMITS["rows for kinds"])))
        )

    @cached_property
    def likeness(self) -> float:
        """Rate from 0 to 1 how surely the other rows are like the first example."""
        return fmean(
            min(self.scores[member], _THRESHOLDS["sure score"]) / _THRESHOLDS["sure score"]
            for member in self.members
            if member is not self.models[0]
        )

    @cached_property
    def table_line(self) -> Element | None:
        """Return the table's line that has the first example, if several of its cells are members."""
        if (line := table_line_of(self.index, self.models[0])) is None:
            return None
        return line if sum(self.scores.get(part, 0) > 0 for part in line.iterdescendants()) > 1 else None

    @cached_property
    def are_fields(self) -> bool:
        """Tell whether these are the cells or the labelled facts of larger records."""
        tag = self.models[0].tag
        if self.variety < 2 and self.table_line is not None:
            return True
        if (
            tag == "tr"
            and len(own_cells(self.models[0])) > 2
            and len(self.groups[0]) > _THRESHOLDS["largest group of fields"]
        ):
            return False
        if tag in ("td", "th"):
            return self.variety < 2 or not self._fill_lines() or self._differ_by_place()
        if self.variety < _THRESHOLDS["kinds of a record"] and self._fill_cells():
            return True
        if not HEADINGS.isdisjoint(inner.tag for inner in self.models[0].iterchildren()):
            return False
        if self.variety > _THRESHOLDS["kinds of a record"] or len(self.groups) < 2:
            return self.likeness < _THRESHOLDS["likeness of fields"] and self._differ_by_place()
        in_small_groups = len(self.members) <= len(self.groups) * min(
            len(self.groups), _THRESHOLDS["largest group of fields"]
        )
        lone_values = (in_small_groups or tag == "span") and tag not in ITEM_TAGS and self.variety < 2
        return lone_values or self._are_labelled() or self._differ_by_place()

    @property
    def is_list(self) -> bool:
        """Tell whether these are records, and not the paragraphs, panels or labelled facts of one thing."""
        model, sample = self.models[0], self.members[: _LIMITS["rows"]]
        labels = {self._opening_words(member) for member in sample if _is_fact(self.index, member)}
        trail = any(
            "crumb" in class_words(above)
            for above in islice(model.iterancestors(), _LIMITS["levels to a breadcrumb"])
        )
        if (
            (trail and len(self.members) < _THRESHOLDS["steps beyond a breadcrumb"])
            or self.are_fields
            or 2 * len(labels) > len(sample)
        ):
            return False
        if model.tag in ITEM_TAGS or self.variety >= _THRESHOLDS["kinds of a record"]:
            return (
                self.likeness > _THRESHOLDS["likeness of items"]
                if len(self.members) > 2
                else self.variety >= 2 and self.likeness > _THRESHOLDS["likeness of two items"]
            )
        named = bool(self.index.classes[model]) or model.tag in ("a", "img", *HEADINGS)
        has_parts = self.variety > 1 or (model.tag != "p" and len(model) > 1)
        return (
            len(self.members) > (2 if named or has_parts else _THRESHOLDS["most plain rows"])
            and self.likeness > _THRESHOLDS["likeness of plain rows"]
        )

    def _fill_lines(self) -> bool:
        """Tell whether cells are all that their table has, as when it lays out a grid of cards."""
        lines = [parent_or_root(group[0]) for group in self.groups[: _LIMITS["lines"]]]
        cells = [cell for line in lines for cell in own_cells(line) if self.index.weight(cell) > 1]
        first = next(lines[0].itersiblings("tr", preceding=True), None)
        headed = first is not None and is_marked_header(first) and len(own_cells(first)) > 1
        taken = sum(self.scores.get(cell, 0) > 0 for cell in cells)
        return not headed and taken > _THRESHOLDS["share of a line"] * len(cells)

    def _fill_cells(self) -> bool:
        """Tell whether members sit in several cells of one table row."""
        cells = {
            cell
            for member in self.members[: _LIMITS["rows"]]
            for cell in islice(member.iterancestors("td"), 1)
        }
        lines = {cell.getparent() for cell in cells}
        return len(cells) > max(_THRESHOLDS["most cells of one row"], len(lines))

    def _are_labelled(self) -> bool:
        """Tell whether rows start with words that are in every group but only once in each."""
        groups = [
            [self._opening_words(member) for member in group[: _LIMITS["rows"]]]
            for group in self.groups[: _LIMITS["groups for labels"]]
        ]
        once = [[words for words in group if words and group.count(words) == 1] for group in groups]
        uses = Counter(words for group in once for words in group)
        return 2 * sum(count for count in uses.values() if count > 1) > sum(map(len, groups))

    def _opening_words(self, member: Element) -> str:
        first = next((text for text in member.itertext() if has_letter(text)), "")
        label, colon, _ = first.partition(":")
        return re.sub(r"^[\W\d]+|s?\W*$", "", label) + colon

    def _are_fields_of(self, outer: RowSet) -> bool:
        """Tell whether members follow each of other rows in the same few kinds, as two `dd` follow a `dt`."""
        if self.variety >= _THRESHOLDS["kinds of a record"] or not (outer.siblings or outer.start_runs):
            return False
        places = [self.index.place[member] for member in self.members]
        runs = [
            self.members[bisect_left(places, extent.start) : bisect_left(places, extent.stop)]
            for extent in outer.extents[: _LIMITS["groups"]]
        ]
        return max(map(len, runs)) <= _THRESHOLDS["most fields of a run"] and self._differ_by_place(runs)

    def _differ_by_place(self, groups: list[list[Element]] | None = None) -> bool:
        """Tell whether members are more like those at their place in other groups than their neighbours."""
        looks = [
            [self._build_and_shape(member) for member in group[: _LIMITS["rows of a group"]]]
            for group in (groups or self.groups)[: _LIMITS["groups"]]
        ]
        across = [a == b for group in looks for a, b in combinations(group, 2)]
        down = [a == b for one, other in pairwise(looks) for a, b in zip(one, other, strict=False)]
        return (
            len(down) > _THRESHOLDS["fewest pairs"]
            and bool(across)
            and fmean(down) > fmean(across) + _THRESHOLDS["lead of places"]
        )

    def _build_and_shape(self, member: Element) -> object:
        is_value = self.variety < _THRESHOLDS["kinds of a record"]
        shape = value_type(self.index.text(member)) if is_value else ""
        return self.index.traits(member), shape if shape in NUMERIC else ""

    def holds_list(self, inner: RowSet, headings: Sequence[Node] = ()) -> bool:
        """Tell whether these rows are only sections, or lines of a grid, that hold the rows of `inner`."""
        start = self.index.place[inner.models[0]]
        home = next((extent for extent in self.extents if start in extent), None)
        if inner is self or home is None or inner.are_fields or inner._are_fields_of(self):
            return False
        titles = sum(map(self.index.weight, [holder(node) for node in headings] or self._titles(inner)))
        here = [extent for extent in inner.extents if extent.start in home]
        weight_here = sum(map(self.index.weight_of, here))
        everywhere = inner.weight / max(self.weight - len(self.members) * titles, 1)
        each = len(inner.members) / len(self.members)
        if (
            inner.variety >= _THRESHOLDS["kinds of a record"]
            and each >= _THRESHOLDS["records in a section"]
            and everywhere >= _THRESHOLDS["share of records"]
        ):
            return True
        tag = inner.models[0].tag
        listed = tag in ITEM_TAGS or (inner.variety >= 2 and tag not in _RUNNING)
        if (
            tag in _RUNNING
            and inner.variety < _THRESHOLDS["kinds of a record"]
            and self.variety >= inner.variety + _THRESHOLDS["kinds beyond running text"]
        ):
            return False
        if (
            each
            >= (_THRESHOLDS["items in a section"] if listed else _THRESHOLDS["other things in a section"])
            and everywhere >= _THRESHOLDS["share that fills"]
        ):
            return True
        few = (
            len(self.members) <= _THRESHOLDS["most sections"]
            or each >= 2
            or self.likeness < _THRESHOLDS["likeness of sections"]
        )
        fills_home = weight_here >= _THRESHOLDS["share that fills"] * (self.index.weight_of(home) - titles)
        return (
            few
            and len(here)
            >= (_THRESHOLDS["items in one section"] if listed else _THRESHOLDS["other things in one section"])
            and fills_home
        )

    def _titles(self, inner: RowSet) -> list[Element]:
        start, stop = (self.index.place[rows.models[0]] for rows in (self, inner))
        before = self.index.elements[start:stop]
        return [
            element for element in before[: _LIMITS["elements up to a title"]] if element.tag in HEADINGS
        ][:1]


def _is_fact(index: PageIndex, element: Element) -> bool:
    """Tell whether an element is a label and its value, such as "Weight: 2 kg"."""
    parts = [child for child in element.iterchildren("*") if index.text(child)]
    if len(parts) > 2 or index.variety(element) > _THRESHOLDS["kinds of a record"]:
        return False
    if element.tag == "tr" and len(parts) == 2 and parts[0].find(".//a") is None:
        headed = is_marked_header(next(table_of(element).iter("tr")))
        if not headed and (
            parts[0].tag == "th" or {"label", "key", "term"} & {*class_words(parts[0]).split()}
        ):
            return True
    return bool(leading_label(index.text(element))) and element.find("a") is None


def look_alike(
    index: PageIndex, one: Element, other: Element, least: float = _THRESHOLDS["likeness of look-alikes"]
) -> bool:
    same = one.tag == other.tag and index.classes[one] == index.classes[other]
    return same and dice(index.traits(one), index.traits(other)) > least
