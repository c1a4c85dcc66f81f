"""Searches for the XPath that gives a column's clicked values, and the same field in other rows."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import islice
from math import inf
from typing import NamedTuple

from pagepluck.core.document import Leaf, Node, holder, literal, split_at
from pagepluck.core.extract import GridColumn, GridRow, Record
from pagepluck.core.infer.features.node_features import grid_column
from pagepluck.core.infer.lists.columns.field_paths import key_tests, paths_to_field, row_test
from pagepluck.core.infer.lists.columns.relative_paths import (
    exclusion_guards,
    join_paths,
    paths_to,
    paths_to_series,
)
from pagepluck.core.infer.lists.columns.row_sample import MOST_MATCHES, RowSample
from pagepluck.core.infer.lists.columns.same_field_scoring import FieldMatcher
from pagepluck.core.infer.picks_by_column import ColumnTarget
from pagepluck.core.infer.selectors.candidate import Candidate, best_first, combine, rate
from pagepluck.core.recipe import Column

WEIGHTS = {
    "each row without a fitting value": -1 / 0.12,
    "relies on the order of its matches": -0.8,
    "from a merged table's cell": -0.3,
    "two paths": -1.5,
    "a second path where the first finds nothing": -3.0,
    "lacks some words": -3.0,
    "is not some words": -3.1,
    "guard before the position": -0.05,
    "a case for one row": -10.0,
}
# In rows without a fitting value.
_SHORTFALL = {
    "a click broken": 100.0,
    "a wrong value in a clicked row": 0.5,
    "nothing to join": 2.0,
    "a series cut short": 50.0,
}
_GOOD_ENOUGH = -1.5
"""No longer path could score this much."""
_NOTICEABLE = 0.2
_WORST_UNASKED_GUARD = -1.6
_LIMITS = {
    "checks": 2,
    "gaps added": 4,
    "examples": 4,
    "rounds": 3,
    "second paths": 12,
    "fallbacks": 6,
    "guarded paths": 8,
    "letters quoted": 40,
}


class ColumnPath(NamedTuple):
    """A column's XPath, and the cell of a merged table that it starts from, if any."""

    path: Candidate
    cell: int | None = None

    def column(self, name: str = "", ending: str = "") -> Column:
        return Column(
            name, " | ".join(part + ending for part in union_parts(self.path.xpath)), cell=self.cell
        )


@lru_cache(4096)
def union_parts(xpath: str) -> tuple[str, ...]:
    """Split an XPath at each `|` outside quotes and brackets."""
    return tuple(split_at(xpath, "|")) if "|" in xpath else (xpath,)


class _Scored(NamedTuple):
    found: ColumnPath
    rated: Candidate
    """Its path, with the signals from the rows added."""


class ColumnPathSearch:
    """Searches for one column's XPath, in rows that are settled."""

    def __init__(self, rows: RowSample, target: ColumnTarget) -> None:
        self.rows = rows
        self.page, self.index = rows.page, rows.index
        self.many = target.join is not None
        self.examples = [(r, node) for node in target.wanted if (r := rows.around(node)) is not None]
        self.unwanted = [(r, node) for node in target.unwanted if (r := rows.around(node)) is not None]
        self.matcher = FieldMatcher(rows, self.examples, self.unwanted, target.take, self.many)
        clicked = [record for record, _ in (*self.examples, *self.unwanted)]
        self.sample = list(dict.fromkeys([*clicked, *rows.sample]))
        self._wanted = {r: {node for home, node in self.examples if home is r} for r, _ in self.examples}
        self._unwanted = {node for _, node in self.unwanted}
        self._paths: dict[Node, list[ColumnPath]] = {}
        self._attainable: dict[Record, float] = {}

    def best(self) -> ColumnPath | None:
        """Return the best path, or None if none satisfies every click."""
        found = self._best_for_sample()
        for _ in range(_LIMITS["checks"]):
            if found is None or not (mismatched := self._mismatched_rows(found.column())):
                break
            self.sample += mismatched
            found = self._best_for_sample()
        return found

    def _mismatched_rows(self, column: Column) -> list[Record]:
        """Return rows outside the sample in which a path misses the aligned value, or takes another."""
        marks, sample = self.index.own_traits(holder(self.examples[0][1])), set(self.sample)

        def is_mismatched(record: Record) -> bool:
            taken, aligned = self._nodes_taken(record, column), self.matcher.aligned_node(record)
            if not self.matcher.fields:
                return not taken and self.rows.traits(record).issuperset(marks)
            return (
                taken != ([] if aligned is None else [aligned])
                and self._shortfall(record, taken) > _NOTICEABLE
            )

        others = (record for record in self.matcher.alignment.records if record not in sample)
        return list(islice(filter(is_mismatched, others), _LIMITS["gaps added"]))

    def ranked(self) -> list[Candidate]:
        """Score the winner and every plain path on all the sample, for a developer to read."""
        paths = [*filter(None, [self.best()]), *self._paths_to(*self.examples[0])]
        return best_first(
            {rated.xpath: rated for path in paths if (rated := self._rate(path, -inf))}.values()
        )

    def _best_for_sample(self) -> ColumnPath | None:
        paths = [
            path for example in self.examples[: _LIMITS["examples"]] for path in self._paths_to(*example)
        ]
        best = self._best_of(paths, None)
        if best is not None and best.rated.score < _GOOD_ENOUGH:
            best = self._best_of(self._aligned_paths, best)
        for _ in range(_LIMITS["rounds"] + len(self.examples) + len(self.unwanted)):
            if best is None or best.rated.score >= _GOOD_ENOUGH:
                break
            if (better := self._best_of(self._variations(best.found), best)) is best:
                break
            best = better
        if best is None or self._satisfies(best.found):
            return best and best.found
        found = self._with_exceptions(best.found)
        return found if found and self._satisfies(found) else None

    def _with_exceptions(self, found: ColumnPath) -> ColumnPath | None:
        """Add a case for each clicked row that a path gets wrong, so that no correction is refused."""
        column, path = found.column(), found.path
        missed = [
            (record, node) for record, node in self.examples if node not in self._nodes_taken(record, column)
        ]
        refused = [
            (record, None) for record, node in self.unwanted if node in self._nodes_taken(record, column)
        ]
        cases: dict[str, str | None] = {}
        for record, node in (*refused, *missed):
            if found.cell or self.many or (test := row_test(self.rows, record)) is None:
                return None
            paths = [] if node is None else self._paths_to(record, node)
            own = (
                each.path.xpath
                for each in paths
                if not each.cell and node in self._nodes_taken(record, each.column())
            )
            cases[test] = next(own, None)
        usual = Candidate("self::*" + "".join(f"[not({test})]" for test in cases))
        parts = [join_paths(usual, Candidate(part)).xpath for part in union_parts(path.xpath)]
        parts += [
            join_paths(Candidate(f"self::*[{test}]"), Candidate(own)).xpath
            for test, own in cases.items()
            if own
        ]
        return ColumnPath(path.at(" | ".join(parts)).plus(WEIGHTS, ("a case for one row", len(cases))))

    @cached_property
    def _aligned_paths(self) -> list[ColumnPath]:
        """Return the paths that the alignment gives, which may rest on what the clicked row does not show."""
        paths: list[Candidate] = []
        for field in self.matcher.fields[: _LIMITS["examples"]]:
            record = next(record for record, _ in self.examples if record in field.nodes)
            paths += paths_to_field(self.page, self.matcher.alignment, field, record)
        return list(map(ColumnPath, paths))

    def _nodes_taken(self, record: Record, column: Column) -> list[Node]:
        return self.rows.found(record, column, self.many)

    def _satisfies(self, found: ColumnPath) -> bool:
        column = found.column()
        has_all = all(node in self._nodes_taken(record, column) for record, node in self.examples)
        return has_all and not any(
            node in self._nodes_taken(record, column) for record, node in self.unwanted
        )

    def _paths_to(self, record: Record, node: Node) -> list[ColumnPath]:
        if node in self._paths:
            return self._paths[node]
        paths = self._paths.setdefault(node, [])
        if not isinstance(record, GridColumn):
            paths += map(
                ColumnPath, paths_to(self.page, record.element, node, self.rows.features.is_template)
            )
            if self.many and not isinstance(node, Leaf):
                series = paths_to_series(self.page, record.element, node, self.rows.features.is_template)
                paths += map(ColumnPath, series)
        if (
            self.rows.has_merged_cells
            and isinstance(record, GridRow)
            and (place := grid_column(record, node))
        ):
            cell = record.cells[place - 1]
            assert cell is not None
            inside = paths_to(self.page, cell, node, self.rows.features.is_template)
            paths += [ColumnPath(path.plus(WEIGHTS, "from a merged table's cell"), place) for path in inside]
        return paths

    def _best_of(self, paths: Iterable[ColumnPath], best: _Scored | None) -> _Scored | None:
        for found in sorted(paths, key=lambda each: -each.path.score):
            if rated := self._rate(found, -inf if best is None else best.rated.score):
                best = _Scored(found, rated)
        return best

    def _rate(self, found: ColumnPath, bar: float) -> Candidate | None:
        """Add what a path matches in the sample to its signals. None as soon as it is below `bar`."""
        room = found.path.score - bar - 1e-8
        if room <= 0:
            return None
        column = found.column()
        per_row, per_order = (
            WEIGHTS["each row without a fitting value"],
            WEIGHTS["relies on the order of its matches"],
        )
        crowded, shortfall = False, 0.0
        for place, record in enumerate(self.sample):
            matches = self.rows.matches(record, column)
            crowded = crowded or (not self.many and len(matches) > 1)
            shortfall += self._shortfall(record, matches if self.many else matches[:1])
            if room + per_row * shortfall + per_order * crowded <= 0:
                # The row that ended this path is likely to end the next.
                self.sample.insert(0, self.sample.pop(place))
                return None
        signals = (
            ("each row without a fitting value", shortfall),
            ("relies on the order of its matches", crowded),
        )
        return found.path.plus(WEIGHTS, *signals)

    def _shortfall(self, record: Record, nodes: list[Node]) -> float:
        """Measure how much worse some matches are than the best that a row has: 1 for a missed value."""
        wanted = self._wanted.get(record)
        missed = len(wanted.difference(nodes)) if wanted else 0
        broken = _SHORTFALL["a click broken"] * (missed + len(self._unwanted.intersection(nodes)))
        if self.many:
            ratings = [self.matcher.rate(record, node) for node in nodes]
            fitting, unfitting = sum(r for r in ratings if r > 0), sum(r for r in ratings if r < 0)
            broken += _SHORTFALL["a series cut short"] * self._cuts_series_short(record, nodes)
            return broken + _SHORTFALL["nothing to join"] / (1 + fitting) - unfitting
        if wanted:
            # An empty cell is easier to correct than a wrong one.
            return broken + _SHORTFALL["a wrong value in a clicked row"] * bool(missed and nodes)
        if (rating := self.matcher.rate(record, nodes[0]) if nodes else 0) == 1:
            return broken
        if record not in self._attainable:
            best = self.matcher.expected_node(record)
            self._attainable[record] = (
                0 if best is None or best in self._unwanted else self.matcher.rate(record, best)
            )
        return broken + max(self._attainable[record] - rating, 0)

    def _cuts_series_short(self, record: Record, nodes: list[Node]) -> bool:
        """Tell whether a row's last match has a sibling just like it, which a joined cell would lose.

        A path by position does that, and may still fill more rows, with the dash that stands for "none".
        """
        if not nodes or len(nodes) == MOST_MATCHES or self._unwanted:
            return False
        if isinstance(node := nodes[-1], Leaf) or node is record.element:
            return False
        return any(
            self.index.classes[other] == self.index.classes[node] and self.matcher.rate(record, other) == 1
            for other in islice(node.itersiblings(str(node.tag)), 1)
            if node.tag not in ("td", "th") and self.rows.around(other) is record
        )

    def _variations(self, found: ColumnPath) -> Iterator[ColumnPath]:
        """Yield changes to a path that leave out a wrong match, or take in a missed one."""
        column = found.column()
        guarded = [
            each for wrong in self._wrong_matches(column)[:2] for each in self._with_guards(found, *wrong)
        ]
        yield from guarded
        for record, node, clicked in self._missed_values(column):
            paths = sorted(self._paths_to(record, node), key=lambda other: -other.path.score)
            giving = (other for other in paths if node in self._nodes_taken(record, other.column()))
            others = list(islice(giving, _LIMITS["second paths"]))
            yield from others
            yield from self._with_fallbacks(found, others) if clicked else ()
            most = _LIMITS["guarded paths"]
            for other in others:
                if other.cell == found.cell and (clicked or self._only_fills_gaps(column, other.column())):
                    for base, _ in (
                        found,
                        *(guarded if clicked or len(guarded) < most else guarded[: most // 2]),
                    ):
                        both = combine(f"{base.xpath} | {other.path.xpath}", base, other.path)
                        yield ColumnPath(both.plus(WEIGHTS, "two paths"), found.cell)

    def _with_fallbacks(self, found: ColumnPath, others: list[ColumnPath]) -> Iterator[ColumnPath]:
        """Yield unions that use one path in the rows where it finds something, and another in the rest."""
        for other in (other for other in others[: _LIMITS["fallbacks"]] if other.cell == found.cell):
            for first, second in ((found.path, other.path), (other.path, found.path)):
                unless = Candidate(f"self::*[not({first.xpath})]")
                rest = (join_paths(unless, Candidate(part)).xpath for part in union_parts(second.xpath))
                both = combine(" | ".join([first.xpath, *rest]), first, second)
                yield ColumnPath(
                    both.plus(WEIGHTS, "a second path where the first finds nothing"), found.cell
                )

    def _wrong_matches(self, column: Column) -> list[tuple[Record, Node]]:
        return [
            (record, node)
            for record in self.sample
            for node in self._nodes_taken(record, column)
            if node not in self._wanted.get(record, ())
            and (
                node in self._unwanted
                or (record in self._wanted and not self.many)
                or self.matcher.rate(record, node) < 0
            )
        ]

    def _with_guards(self, found: ColumnPath, record: Record, wrong: Node) -> Iterator[ColumnPath]:
        guards = list(exclusion_guards(self.page, record.element, wrong))
        guards += [test for field in self.matcher.fields[:1] for test in key_tests(field)]
        if wrong in self._unwanted or record in self._wanted:
            text = literal(self.index.text(wrong).split("\n")[0][: _LIMITS["letters quoted"]])
            guards.append(rate(f"not(contains(normalize-space(),{text}))", WEIGHTS, "lacks some words"))
            guards.append(rate(f"normalize-space()!={text}", WEIGHTS, "is not some words"))
        else:
            guards = [guard for guard in guards if guard.score > _WORST_UNASKED_GUARD]
        parts = ["self::*" if part == "." else part for part in union_parts(found.path.xpath)]
        for guard in guards:
            path = combine(" | ".join(f"{part}[{guard.xpath}]" for part in parts), found.path, guard)
            yield ColumnPath(path, found.cell)
            if any(part.endswith("[1]") for part in parts):
                # The first that passes, as against the first if it passes.
                sooner = path.at(path.xpath.replace(f"[1][{guard.xpath}]", f"[{guard.xpath}][1]"))
                yield ColumnPath(sooner.plus(WEIGHTS, "guard before the position"), found.cell)

    def _missed_values(self, column: Column) -> Iterator[tuple[Record, Node, bool]]:
        """Yield a clicked value that a column lacks, or else likely values in rows with no good one."""
        for record, node in self.examples:
            if node not in self._nodes_taken(record, column):
                yield record, node, True
                return
        clicked = {record for record, _ in (*self.examples, *self.unwanted)}
        seen = set()
        for record in self.sample:
            if record not in clicked and not self._is_filled(record, column):
                likely = self.matcher.expected_node(record)
                if (
                    likely is not None
                    and (markup := self.rows.features.of(record, likely).markup) not in seen
                ):
                    seen.add(markup)
                    yield record, likely, False
            if len(seen) == 2:
                return

    def _is_filled(self, record: Record, column: Column) -> bool:
        return any(self.matcher.rate(record, node) > 0 for node in self._nodes_taken(record, column))

    def _only_fills_gaps(self, column: Column, other: Column) -> bool:
        """Tell whether another path adds nothing to filled rows: two forms of a field never share one."""
        filled = (record for record in self.sample if self._is_filled(record, column))
        return all(
            {*self.rows.matches(record, other)} <= {*self.rows.matches(record, column)} for record in filled
        )
