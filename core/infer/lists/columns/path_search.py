"""The path that gives a column's clicked values, and the most fitting value in every other row."""

from collections.abc import Iterable, Iterator
from itertools import islice
from math import inf
from typing import NamedTuple

from pagepluck.core.document import Node, holder, literal
from pagepluck.core.extract import GridColumn, GridRow, Record
from pagepluck.core.infer.column_targets import ColumnTarget
from pagepluck.core.infer.features.node_features import grid_column
from pagepluck.core.infer.features.page_index import sample_evenly
from pagepluck.core.infer.lists.columns.field_match import FieldMatcher
from pagepluck.core.infer.lists.columns.relative_paths import exclusion_guards, join_paths, paths_to
from pagepluck.core.infer.lists.columns.row_sample import RowSample
from pagepluck.core.infer.selectors.steps import Test
from pagepluck.core.recipe import Column

_RISK = 0.12
"""What a unit of risk costs, where a fitting value in one row is worth 1."""
_CLICKED = 100.0
_CHECKED = 150
_CROWDED = 0.8
"""The risk of a path that matches several nodes of a row and relies on their order."""


class Way(NamedTuple):
    paths: tuple[str, ...]
    risk: float
    cell: int | None = None

    def column(self, name: str = "", ending: str = "") -> Column:
        return Column(name, " | ".join(path + ending for path in self.paths), cell=self.cell)


class _Scored(NamedTuple):
    way: Way
    score: float


class ColumnPathSearch:
    """For one column, in rows that are settled."""

    def __init__(self, rows: RowSample, target: ColumnTarget) -> None:
        self.rows = rows
        self.page, self.outline = rows.page, rows.outline
        self.many = target.join is not None
        self.examples = [(r, node) for node in target.wanted if (r := rows.around(node)) is not None]
        self.unwanted = [(r, node) for node in target.unwanted if (r := rows.around(node)) is not None]
        self.matcher = FieldMatcher(rows.looks, self.examples, target.take, self.many)
        clicked = [record for record, _ in (*self.examples, *self.unwanted)]
        self.sample = list(dict.fromkeys([*clicked, *rows.sample]))
        self._wanted = {r: {node for home, node in self.examples if home is r} for r, _ in self.examples}
        self._unwanted = {node for _, node in self.unwanted}

    def best(self) -> Way | None:
        """None if no path satisfies every click."""
        way = self._best_for_sample()
        if way is not None and (gaps := self._surprising_gaps(way.column())):
            self.sample += gaps
            return self._best_for_sample()
        return way

    def _surprising_gaps(self, column: Column) -> list[Record]:
        """Rows outside the sample that a path leaves empty, though they have the clicked markup."""
        marks = self.outline.own_traits(holder(self.examples[0][1]))
        records = sample_evenly(self.rows.records, _CHECKED)
        gaps = (r for r in records if r not in self.sample and not self._taken(r, column))
        return list(islice((record for record in gaps if self.rows.traits(record).issuperset(marks)), 4))

    def _best_for_sample(self) -> Way | None:
        ways = [way for example in self.examples[:4] for way in self._ways_to(*example)]
        best = self._best_of(ways, None)
        for _ in range(3 + len(self.examples) + len(self.unwanted)):
            if best is None or (better := self._best_of(self._mendings(best.way), best)) is best:
                break
            best = better
        return best.way if best and self._satisfies(best.way) else None

    def _taken(self, record: Record, column: Column) -> list[Node]:
        return self.rows.found(record, column, self.many)

    def _satisfies(self, way: Way) -> bool:
        column = way.column()
        has_all = all(node in self._taken(record, column) for record, node in self.examples)
        return has_all and not any(node in self._taken(record, column) for record, node in self.unwanted)

    def _ways_to(self, record: Record, node: Node) -> list[Way]:
        ways = []
        if not isinstance(record, GridColumn):
            ways += [Way((path,), risk) for path, risk in paths_to(self.page, record.element, node)]
        if self.rows.merged and isinstance(record, GridRow) and (place := grid_column(record, node)):
            cell = record.cells[place - 1]
            assert cell is not None
            ways += [Way((path,), risk + 0.3, place) for path, risk in paths_to(self.page, cell, node)]
        return ways

    def _best_of(self, ways: Iterable[Way], best: _Scored | None) -> _Scored | None:
        for way in sorted(ways, key=lambda way: way.risk):
            score = self._score(way, -inf if best is None else best.score)
            if score is not None:
                best = _Scored(way, score)
        return best

    def _score(self, way: Way, bar: float) -> float | None:
        """How far a path falls short of a fitting value in every row; None as soon as it is below `bar`."""
        score = -way.risk * _RISK
        if score <= bar:
            return None
        column = way.column()
        crowded = False
        for record in self.sample:
            matches = self.rows.matches(record, column)
            if not (crowded or self.many) and len(matches) > 1:
                crowded = True
                score -= _CROWDED * _RISK
            score -= self._shortfall(record, matches if self.many else matches[:1])
            if score <= bar + 1e-9:
                return None
        return score

    def _shortfall(self, record: Record, nodes: list[Node]) -> float:
        wanted = self._wanted.get(record)
        missed = len(wanted.difference(nodes)) if wanted else 0
        broken = _CLICKED * (missed + len(self._unwanted.intersection(nodes)))
        if self.many:
            ratings = [self.matcher.rate(record, node) for node in nodes]
            return broken + 2 / (1 + sum(r for r in ratings if r > 0)) - sum(r for r in ratings if r < 0)
        if wanted:
            # An empty cell is easier to mend than a wrong one.
            return broken + (0.5 if missed and nodes else 0)
        return broken + 1 - (self.matcher.rate(record, nodes[0]) if nodes else 0)

    def _mendings(self, way: Way) -> Iterator[Way]:
        """Variations that leave out a wrong match, or take in a missed one."""
        column = way.column()
        wrong = self._wrong_matches(column)
        guarded = [guard for record, node in wrong[:2] for guard in self._guarded(way, record, node)]
        yield from guarded
        for record, node, clicked in self._missed(column):
            others = sorted(self._ways_to(record, node), key=lambda other: other.risk)
            others = [other for other in others if node in self._taken(record, other.column())][:12]
            yield from others
            yield from self._either(way, others) if clicked else ()
            for other in others:
                if other.cell == way.cell and (clicked or self._only_fills_gaps(column, other.column())):
                    for base in (way, *(guarded if clicked or len(guarded) < 8 else guarded[:4])):
                        yield Way((*base.paths, *other.paths), base.risk + other.risk + 1.5, way.cell)

    def _either(self, way: Way, others: list[Way]) -> Iterator[Way]:
        """One path in the rows where it finds something, and the other in the rest."""
        for other in (other for other in others[:6] if other.cell == way.cell):
            for first, second in ((way, other), (other, way)):
                unless = f"self::*[not({' | '.join(first.paths)})]"
                paths = (*first.paths, *(join_paths(unless, path) for path in second.paths))
                yield Way(paths, way.risk + other.risk + 3, way.cell)

    def _wrong_matches(self, column: Column) -> list[tuple[Record, Node]]:
        return [
            (record, node)
            for record in self.sample
            for node in self._taken(record, column)
            if node not in self._wanted.get(record, ())
            and (
                node in self._unwanted
                or (record in self._wanted and not self.many)
                or self.matcher.rate(record, node) < 0
            )
        ]

    def _guarded(self, way: Way, record: Record, wrong: Node) -> Iterator[Way]:
        guards = list(exclusion_guards(self.page, record.element, wrong))
        if wrong in self._unwanted or record in self._wanted:
            text = self.outline.text(wrong).split("\n")[0][:40]
            said = f"contains(normalize-space(),{literal(text)})"
            guards.append(Test(f"not({said})", 3.0))
            guards.append(Test(f"normalize-space()!={literal(text)}", 3.1))
        else:
            guards = [guard for guard in guards if guard.risk < 1.6]
        for test, risk in guards:
            paths = tuple(f"{'self::*' if path == '.' else path}[{test}]" for path in way.paths)
            yield Way(paths, way.risk + risk, way.cell)
            if any(path.endswith("[1]") for path in way.paths):
                # The first that passes, as against the first if it passes.
                sooner = tuple(path.replace(f"[1][{test}]", f"[{test}][1]") for path in paths)
                yield Way(sooner, way.risk + risk + 0.05, way.cell)

    def _missed(self, column: Column) -> Iterator[tuple[Record, Node, bool]]:
        """Clicked values that a column lacks, or else likely values in the rows where it has no good one."""
        for record, node in self.examples:
            if node not in self._taken(record, column):
                yield record, node, True
                return
        clicked = {record for record, _ in (*self.examples, *self.unwanted)}
        seen = set()
        for record in self.sample:
            if record not in clicked and not self._is_filled(record, column):
                likely = self.matcher.stand_in(record)
                if likely is not None and (markup := self.rows.looks.of(record, likely).markup) not in seen:
                    seen.add(markup)
                    yield record, likely, False
            if len(seen) == 2:
                return

    def _is_filled(self, record: Record, column: Column) -> bool:
        return any(self.matcher.rate(record, node) > 0 for node in self._taken(record, column))

    def _only_fills_gaps(self, column: Column, other: Column) -> bool:
        """Two forms of one field are never in the same row."""
        filled = (record for record in self.sample if self._is_filled(record, column))
        return all(
            {*self.rows.matches(record, other)} <= {*self.rows.matches(record, column)} for record in filled
        )
