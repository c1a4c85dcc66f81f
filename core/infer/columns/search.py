"""The path that gives a column's clicked values, and the most fitting value in every other row."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from pagepluck.core.documents.nodes import Element, Leaf, Node, as_node
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.walks import holder
from pagepluck.core.documents.xpath import literal
from pagepluck.core.extract.records import GridColumn, GridRow, Record
from pagepluck.core.infer.columns.matching import Matcher
from pagepluck.core.infer.columns.paths import guards_against, joined, paths_to
from pagepluck.core.infer.paths.steps import Test
from pagepluck.core.infer.survey.cues import value_text
from pagepluck.core.infer.survey.looks import Looks, cell_of, nodes_in, tops_of
from pagepluck.core.infer.survey.outline import outline_of
from pagepluck.core.infer.targets import Target, anchor
from pagepluck.core.model.columns import Column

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


class Rows:
    """A page's records, with a sample that has every kind of them."""

    def __init__(self, page: Page, records: Sequence[Record], most: int = 36) -> None:
        self.page = page
        self.records = records
        self._owners = {top: record for record in records for top in tops_of(record)}
        self._matches: dict[tuple[Record, str | None, int | None], list[Node]] = {}
        self.sample = self._sample(most)
        self.looks = Looks(page, self.sample)
        self.merged = any(isinstance(record, GridRow) and record.is_merged for record in records)

    def found(self, record: Record, column: Column, many: bool) -> list[Node]:
        """What a column takes in a row."""
        return self.matches(record, column)[: None if many else 1]

    def matches(self, record: Record, column: Column) -> list[Node]:
        key = record, column.xpath, column.cell
        if key not in self._matches:
            nodes = map(as_node, record.matches(column)[:50])
            self._matches[key] = [node for node in nodes if node is not None]
        return self._matches[key]

    def traits(self, record: Record) -> frozenset[str]:
        outline = outline_of(self.page)
        tops = [top for top in tops_of(record)[:8] if top in outline.place]
        own = (trait for top in tops[1:] for trait in outline.own_traits(top))
        return frozenset(own).union(*map(outline.traits, tops))

    def around(self, node: Node) -> Record | None:
        element = anchor(node)
        line = (element, *element.iterancestors())
        return next((self._owners[above] for above in line if above in self._owners), None)

    def _sample(self, most: int) -> list[Record]:
        if len(self.records) <= most // 2:
            return list(self.records)
        outline = outline_of(self.page)
        kinds: dict[object, Record] = {}
        for record in self.records:
            size = len(outline.span(record.element)), len(tops_of(record))
            kinds.setdefault((self.traits(record), size), record)
        unusual = list(kinds.values())
        picked = [*unusual[:: len(unusual) // most + 1], *self.records[:: len(self.records) // 10 + 1]]
        return list(dict.fromkeys(picked))


class Search:
    def __init__(self, rows: Rows, target: Target) -> None:
        self.rows = rows
        self.page = rows.page
        self.many = target.join is not None
        self.examples = [(r, node) for node in target.wanted if (r := rows.around(node)) is not None]
        self.unwanted = [(r, node) for node in target.unwanted if (r := rows.around(node)) is not None]
        self.matcher = Matcher(rows.looks, self.examples, target.take, self.many)
        clicked = [record for record, _ in (*self.examples, *self.unwanted)]
        self.sample = list(dict.fromkeys([*clicked, *rows.sample]))
        self._wanted = {r: [node for home, node in self.examples if home is r] for r, _ in self.examples}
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
        marks = outline_of(self.page).own_traits(holder(self.examples[0][1]))
        records = self.rows.records[:: len(self.rows.records) // _CHECKED + 1]
        gaps = (r for r in records if r not in self.sample and not self._taken(r, column))
        return list(islice((record for record in gaps if self.rows.traits(record).issuperset(marks)), 4))

    def _best_for_sample(self) -> Way | None:
        ways = [way for example in self.examples[:4] for way in self._ways_to(*example)]
        best = self._best_of(ways, None)
        for _ in range(3 + len(self.examples) + len(self.unwanted)):
            if best is None or (better := self._best_of(self._mendings(best[1]), best)) is best:
                break
            best = better
        return best[1] if best and self._satisfies(best[1]) else None

    def _taken(self, record: Record, column: Column) -> list[Node]:
        return self.rows.found(record, column, self.many)

    def _satisfies(self, way: Way) -> bool:
        column = way.column()
        has_all = all(node in self._taken(record, column) for record, node in self.examples)
        return has_all and not any(node in self._taken(record, column) for record, node in self.unwanted)

    def _ways_to(self, record: Record, node: Node) -> list[Way]:
        turned = isinstance(record, GridColumn)
        ways = (
            [] if turned else [Way((path,), risk) for path, risk in paths_to(self.page, record.element, node)]
        )
        if self.rows.merged and isinstance(record, GridRow) and (place := cell_of(record, node)):
            cell = record.cells[place - 1]
            assert cell is not None
            ways += [Way((path,), risk + 0.3, place) for path, risk in paths_to(self.page, cell, node)]
        return ways

    def _best_of(self, ways: Iterable[Way], best: tuple[float, Way] | None) -> tuple[float, Way] | None:
        for way in sorted(ways, key=lambda way: way.risk):
            score = self._score(way, -1e9 if best is None else best[0])
            if score is not None:
                best = score, way
        return best

    def _score(self, way: Way, bar: float) -> float | None:
        """How far a path falls short of a fitting value in every row; None as soon as it is below `bar`."""
        score = -way.risk * _RISK
        if score <= bar:
            return None
        column = way.column()
        crowded = False
        for record in self.sample:
            if not (crowded or self.many) and len(self.rows.matches(record, column)) > 1:
                crowded = True
                score -= _CROWDED * _RISK
            score -= self._shortfall(record, self._taken(record, column))
            if score <= bar + 1e-9:
                return None
        return score

    def _shortfall(self, record: Record, nodes: list[Node]) -> float:
        missed = sum(node not in nodes for node in self._wanted.get(record, ()))
        broken = _CLICKED * (missed + len(self._unwanted.intersection(nodes)))
        if not self.many:
            if record in self._wanted or not nodes:
                return broken + (record not in self._wanted) + 0.5 * (missed and bool(nodes))
            return broken + 1 - self.matcher.rate(record, nodes[0])
        ratings = [self.matcher.rate(record, node) for node in nodes]
        return broken + 2 / (1 + sum(r for r in ratings if r > 0)) - sum(r for r in ratings if r < 0)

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
                paths = (*first.paths, *(joined(unless, path) for path in second.paths))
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
        guards = list(guards_against(self.page, record.element, wrong))
        outline = outline_of(self.page)
        if wrong in self._unwanted or record in self._wanted:
            text = value_text(outline, wrong).split("\n")[0][:40]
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
        seen = set()
        for record in self.sample:
            if record not in self._wanted and not self._is_filled(record, column):
                likely = self._stand_in(record)
                if likely is not None and (kind := self.rows.looks.of(record, likely).kind) not in seen:
                    seen.add(kind)
                    yield record, likely, False
            if len(seen) == 2:
                return

    def _is_filled(self, record: Record, column: Column) -> bool:
        return any(self.matcher.rate(record, node) > 0 for node in self._taken(record, column))

    def _stand_in(self, record: Record) -> Node | None:
        if any(home is record for home, _ in self.unwanted):
            return None
        example = self.examples[0][1]
        nodes = [node for node in nodes_in(record, like=example) if self._is_comparable(node, example)]
        likely = [node for node in nodes if self.matcher.could_replace(record, node)]
        return max(reversed(likely), key=lambda node: self.matcher.rate(record, node), default=None)

    def _is_comparable(self, node: Node, example: Node) -> bool:
        if isinstance(node, Leaf):
            return True
        outline, model = outline_of(self.page), holder(example)
        if outline.classes[node] & outline.classes[model]:
            return True
        return node.tag == model.tag or (_has_text(node) and _has_text(model) and self.matcher.take == "text")

    def _only_fills_gaps(self, column: Column, other: Column) -> bool:
        """Two forms of one field are never in the same row."""
        return not any(
            self._is_filled(record, column)
            and not set(self.rows.matches(record, other)) <= set(self.rows.matches(record, column))
            for record in self.sample
        )


def _has_text(element: Element) -> bool:
    return bool((element.text or "").strip())
