"""A set of like elements, and what it is: records, the sections that hold them, or their fields."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, islice, pairwise
from statistics import fmean, median

from pagepluck.core.document import Element, Node, group_by_parent, holder, parent_or_root
from pagepluck.core.infer.features.class_names import class_words
from pagepluck.core.infer.features.labels import leading_label
from pagepluck.core.infer.features.page_index import HEADINGS, PageIndex, dice, sample_evenly
from pagepluck.core.infer.features.regions import cells_of, is_marked_header, table_of
from pagepluck.core.infer.features.value_types import NUMERIC, has_letter, value_type
from pagepluck.core.infer.lists.rows.similar_rows import RowScores, accepted_rows

_RUNNING = frozenset(("p", "span", "font", "b", "i", "blockquote"))
ITEM_TAGS = frozenset(("li", "tr", "article", "option", "dt"))


@dataclass(eq=False)
class RowSet:
    outline: PageIndex
    kin: RowScores
    models: list[Element]
    """One record of each kind."""
    homes: dict[Node, Element] = field(default_factory=dict)
    """The row of each clicked node that is in one."""
    outer: list[str] = field(default_factory=list)
    """The columns whose values are outside the rows, such as a section's heading."""
    siblings: bool = False

    @cached_property
    def members(self) -> list[Element]:
        return accepted_rows(self.outline, self.kin)

    @cached_property
    def groups(self) -> list[list[Element]]:
        return group_by_parent(self.members)

    @cached_property
    def start_runs(self) -> bool:
        """Whether the same thing follows most rows, the last ones too, and so belongs to them."""
        if len(self.members) < 2 * len(self.groups) + (len(self.groups) > 1):
            return False
        model = self.models[0]
        is_whole_record = model.tag not in ("tr", "dt") and self.outline.variety(model) > 4
        if model.tag == "dd" or is_whole_record:
            return False
        nexts = [self._follower(member) for member in self.members]
        usual, count = Counter(nexts).most_common(1)[0]
        return usual is not None and 2 * count > len(nexts) and not self._start_mid_run()

    def _start_mid_run(self) -> bool:
        """Whether what comes before each row also comes before the first, and so is the true start."""
        group = max(self.groups, key=len)
        first, second = (self._previous(member) for member in (group[0], group[-1]))
        if first is None or second is None or not look_alike(self.outline, first, second):
            return False
        after = islice(group[-1].itersiblings("*"), 6)
        return not any(look_alike(self.outline, second, sibling, 0.8) for sibling in after)

    def _previous(self, member: Element) -> Element | None:
        before = islice(member.itersiblings("*", preceding=True), 12)
        return next((e for e in before if self.outline.weight(e) and self.kin.get(e, 0) <= 0), None)

    def _follower(self, member: Element) -> object:
        after = next(member.itersiblings("*"), None)
        if (member.tail or "").strip():
            return "text"
        if after is None or self.kin.get(after, 0) > 0:
            return None
        return after.tag, after.tag == "dd" or self.outline.classes[after]

    @cached_property
    def extents(self) -> list[range]:
        """What each row covers: its element, and the siblings after it if rows usually have some."""
        span = self.outline.span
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
        return sum(map(self.outline.weight_of, self.extents))

    @cached_property
    def variety(self) -> float:
        """How many kinds of value a row usually has."""
        return max(1, median(map(self.outline.variety_of, sample_evenly(self.extents, 20))))

    @cached_property
    def likeness(self) -> float:
        return fmean(min(self.kin[member], 4) / 4 for member in self.members if member is not self.models[0])

    @cached_property
    def are_fields(self) -> bool:
        """Whether these are the cells or the labelled facts of larger records."""
        tag = self.models[0].tag
        if tag in ("td", "th"):
            return self.variety < 2 or not self._fill_lines() or self._differ_by_place()
        if self.variety < 3 and self._fill_cells():
            return True
        if not HEADINGS.isdisjoint(inner.tag for inner in self.models[0].iterchildren()):
            return False
        if self.variety > 3 or len(self.groups) < 2:
            return self.likeness < 0.75 and self._differ_by_place()
        in_small_groups = len(self.members) <= len(self.groups) * min(len(self.groups), 6)
        lone_values = (in_small_groups or tag == "span") and tag not in ITEM_TAGS and self.variety < 2
        return lone_values or self._labelled() or self._differ_by_place()

    @property
    def is_list(self) -> bool:
        """Whether these are records, and not the paragraphs, panels or labelled facts of one thing."""
        model, sample = self.models[0], self.members[:12]
        labels = {self._wording(member) for member in sample if _is_fact(self.outline, member)}
        trail = any("crumb" in class_words(above) for above in islice(model.iterancestors(), 3))
        if (trail and len(self.members) < 9) or self.are_fields or 2 * len(labels) > len(sample):
            return False
        if model.tag in ITEM_TAGS or self.variety >= 3:
            return self.likeness > 0.3 if len(self.members) > 2 else self.variety >= 2 and self.likeness > 0.8
        named = bool(self.outline.classes[model]) or model.tag in ("a", "img", *HEADINGS)
        has_parts = self.variety > 1 or (model.tag != "p" and len(model) > 1)
        return len(self.members) > (2 if named or has_parts else 7) and self.likeness > 0.6

    def _fill_lines(self) -> bool:
        """Whether cells are all that their table has, as when it lays out a grid of cards."""
        lines = [parent_or_root(group[0]) for group in self.groups[:10]]
        cells = [cell for line in lines for cell in cells_of(line) if self.outline.weight(cell) > 1]
        first = next(lines[0].itersiblings("tr", preceding=True), None)
        headed = first is not None and is_marked_header(first) and len(cells_of(first)) > 1
        return not headed and sum(self.kin.get(cell, 0) > 0 for cell in cells) > 0.7 * len(cells)

    def _fill_cells(self) -> bool:
        """Whether members sit in several cells of one table row."""
        cells = {cell for member in self.members[:12] for cell in islice(member.iterancestors("td"), 1)}
        return len(cells) > 5 and len({cell.getparent() for cell in cells}) < len(cells)

    def _labelled(self) -> bool:
        """Whether rows start with words that are in every group but only once in each."""
        groups = [[self._wording(member) for member in group[:12]] for group in self.groups[:20]]
        once = [[words for words in group if words and group.count(words) == 1] for group in groups]
        uses = Counter(words for group in once for words in group)
        return 2 * sum(count for count in uses.values() if count > 1) > sum(map(len, groups))

    def _wording(self, member: Element) -> str:
        first = next((text for text in member.itertext() if has_letter(text)), "")
        label, colon, _ = first.partition(":")
        return re.sub(r"^[\W\d]+|s?\W*$", "", label) + colon

    def _differ_by_place(self) -> bool:
        """Whether members are more like those at their place in other groups than like their neighbours."""
        looks = [[self._look(member) for member in group[:8]] for group in self.groups[:12]]
        across = [a == b for group in looks for a, b in combinations(group, 2)]
        down = [a == b for one, other in pairwise(looks) for a, b in zip(one, other, strict=False)]
        return len(down) > 3 and bool(across) and fmean(down) > fmean(across) + 0.35

    def _look(self, member: Element) -> object:
        shape = value_type(self.outline.text(member))
        return self.outline.traits(member), shape if shape in NUMERIC and self.variety < 3 else ""

    def holds_list(self, inner: RowSet, headings: Sequence[Node] = ()) -> bool:
        """Whether these rows are only sections, or lines of a grid, whose content is the rows of `inner`."""
        start = self.outline.place[inner.models[0]]
        home = next((extent for extent in self.extents if start in extent), None)
        if inner is self or home is None or inner.are_fields:
            return False
        titles = sum(map(self.outline.weight, [holder(node) for node in headings] or self._titles(inner)))
        here = [extent for extent in inner.extents if extent.start in home]
        weight_here = sum(map(self.outline.weight_of, here))
        everywhere = inner.weight / max(self.weight - len(self.members) * titles, 1)
        each = len(inner.members) / len(self.members)
        if inner.variety >= 3 and each >= 3 and everywhere >= 0.15:
            return True
        tag = inner.models[0].tag
        listed = tag in ITEM_TAGS or (inner.variety >= 2 and tag not in _RUNNING)
        if tag in _RUNNING and inner.variety < 3 and self.variety >= inner.variety + 3:
            return False
        if each >= (1.3 if listed else 5) and everywhere >= 0.7:
            return True
        few = len(self.members) <= 4 or each >= 2 or self.likeness < 0.7
        fills_home = weight_here >= 0.7 * (self.outline.weight_of(home) - titles)
        return few and len(here) >= (3 if listed else 8) and fills_home

    def _titles(self, inner: RowSet) -> list[Element]:
        start, stop = (self.outline.place[rows.models[0]] for rows in (self, inner))
        before = self.outline.elements[start:stop]
        return [element for element in before[:20] if element.tag in HEADINGS][:1]


def _is_fact(outline: PageIndex, element: Element) -> bool:
    """Whether an element is a label and its value, such as "Weight: 2 kg"."""
    parts = [child for child in element.iterchildren("*") if outline.text(child)]
    if len(parts) > 2 or outline.variety(element) > 3:
        return False
    if element.tag == "tr" and len(parts) == 2 and parts[0].find(".//a") is None:
        headed = is_marked_header(next(table_of(element).iter("tr")))
        if not headed and (
            parts[0].tag == "th" or {"label", "key", "term"} & {*class_words(parts[0]).split()}
        ):
            return True
    return bool(leading_label(outline.text(element))) and element.find("a") is None


def look_alike(outline: PageIndex, one: Element, other: Element, least: float = 0.5) -> bool:
    same = one.tag == other.tag and outline.classes[one] == outline.classes[other]
    return same and dice(outline.traits(one), outline.traits(other)) > least
