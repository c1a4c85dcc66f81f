"""Finds an old list on a redesigned page, by what its rows hold."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from heapq import nlargest
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from pagepluck.core.document import Element, Node, as_node, holder
from pagepluck.core.errors import LearnError
from pagepluck.core.extract import Record, SiblingRun, locate_column
from pagepluck.core.infer.features.node_features import top_elements
from pagepluck.core.infer.features.page_index import sample_evenly
from pagepluck.core.infer.features.weights import weigh
from pagepluck.core.infer.lists.columns.learn_columns import ElementRows, resolve_row_set, resolve_rule
from pagepluck.core.infer.lists.columns.row_sample import RowSample
from pagepluck.core.infer.lists.rows.list_discovery import most_typical, repeated_groups
from pagepluck.core.infer.lists.rows.row_set import RowSet
from pagepluck.core.infer.lists.rows.similar_rows import score_similar_rows
from pagepluck.core.infer.repairs.fingerprints import (
    Fingerprint,
    compare_fingerprints,
    fingerprint_value,
    merge_fingerprints,
    token_set,
    word_tokens,
)
from pagepluck.core.infer.repairs.make_fingerprints import Fingerprinter
from pagepluck.core.infer.repairs.match_fields import (
    FieldMatch,
    FieldTable,
    RowField,
    field_similarity,
    match_field,
    rival_fields,
)
from pagepluck.core.infer.repairs.weights import LIST, MARGINS, ROW, SAMPLE_SIZES, THRESHOLDS, WRAPPER_SIZE
from pagepluck.core.recipe import Column, SiblingRows


class ListMatch(NamedTuple):
    score: float
    rule: ElementRows
    table: FieldTable
    matches: dict[str, FieldMatch]


class OldList:
    """A list as it was, with the columns that had values inside its rows."""

    def __init__(self, fingerprinter: Fingerprinter, rule: ElementRows, columns: Sequence[Column]) -> None:
        self.rule = rule
        self.table = FieldTable(fingerprinter, resolve_rule(fingerprinter.page, rule).rows.records)
        self.fields = {c: field for c in columns if (field := _field(self.table, c)) is not None}
        self.rivals = {
            c: rival_fields(self.table, field, c.take, is_cut=bool(c.regex))
            for c, field in self.fields.items()
        }
        self._fingerprint = _list_fingerprint(fingerprinter, self.table.records)
        index = fingerprinter.index
        inside = {e for record in self.table.records for top in top_elements(record) for e in top.iter("*")}
        apart = (
            e
            for e in index.elements
            if e not in inside and len(index.span(e)) < SAMPLE_SIZES["elements of the largest row"]
        )
        self._elsewhere = {_text(fingerprinter, [element]) for element in apart}
        self._elsewhere -= {"", *(_text(fingerprinter, [record.element]) for record in self.table.records)}
        inside.update(above for record in self.table.records for above in record.element.iterancestors())
        others = (group for group in repeated_groups(index) if inside.isdisjoint(group))
        self._other_lists = [
            _list_fingerprint(fingerprinter, _as_rows(fingerprinter, group)) for group in others
        ]

    def was_elsewhere(self, new: Fingerprinter, record: Record) -> bool:
        """Tell whether the old page showed this too, but not as a row: a header, an advert, a menu."""
        return _text(new, [record.element]) in self._elsewhere

    def find(self, new: Fingerprinter) -> ListMatch | None:
        """Return the new page's list that best matches this one, if any is alike enough."""
        found = [self._score(new, rule) for rule in dict.fromkeys([self.rule, *self._candidate_rules(new)])]
        best = max(filter(None, found), key=lambda each: each.score, default=None)
        return best if best and best.score >= THRESHOLDS["list"] else None

    def still_fit(self, found: ListMatch) -> set[Column]:
        """Return the columns whose old selectors do as well on the new page as the matched fields."""
        table = FieldTable(
            found.table.fingerprinter, resolve_rule(found.table.fingerprinter.page, self.rule).rows.records
        )
        if not 0 < len(found.table.records) <= len(table.records):
            return set()
        return {
            column
            for column, field in self.fields.items()
            if (match := found.matches.get(column.name))
            and (own := _field(table, column))
            and field_similarity(field, own) >= match.score - MARGINS["the old selector"]
        }

    def _candidate_rules(self, new: Fingerprinter) -> Iterator[ElementRows]:
        def quick_score(group: list[Element]) -> float:
            records = _as_rows(new, group)
            elsewhere = fmean(self.was_elsewhere(new, record) for record in records)
            return compare_fingerprints(ROW, self._fingerprint, _list_fingerprint(new, records)) - elsewhere

        # A row and its bare wrappers are one list, and would crowd out the others.
        distinct = {
            (len(group), round(sum(map(new.index.weight, group)))): group
            for group in sorted(repeated_groups(new.index), key=quick_score)
        }
        groups = nlargest(SAMPLE_SIZES["lists tried"], distinct.values(), key=quick_score)
        if self.table.records[0].element.tag == "tr" and all(group[0].tag != "tr" for group in groups):
            # A table of figures has little to be known by but its being a table.
            bodies = (body.findall("tr") for body in new.page.root.iter("tbody"))
            groups += nlargest(
                SAMPLE_SIZES["tables tried"], (rows for rows in bodies if len(rows) > 1), key=quick_score
            )
        for group in groups:
            model = most_typical(new.index, group)
            rows = RowSet(new.index, score_similar_rows(new.index, model), [model])
            with suppress(LearnError):
                rule = resolve_row_set(new.page, rows).rule
                yield rule
                if rows.start_runs and isinstance(rule, str):
                    yield SiblingRows(rule)

    def _score(self, new: Fingerprinter, rule: ElementRows) -> ListMatch | None:
        records = resolve_rule(new.page, rule).rows.records
        if not records or records[0].element not in new.index.place:
            return None
        table = FieldTable(new, [r for r in records if not self.was_elsewhere(new, r)] or records)
        matches = {
            column.name: match
            for column, field in self.fields.items()
            if (match := match_field(field, self.rivals[column], table, column.take))
        }
        counts = len(records), len(self.table.records)
        overall = _list_fingerprint(new, records)
        alike = compare_fingerprints(ROW, self._fingerprint, overall)
        rival = max((compare_fingerprints(ROW, other, overall) for other in self._other_lists), default=0.0)
        signals = {
            "columns found": sum(min(match.score, 1) for match in matches.values()) / len(self.fields),
            "alike at a glance": alike,
            "more like another list of the old page": max(rival - alike, 0),
            "as many rows": min(counts) / max(counts),
            "each row wraps a list": counts[0] < counts[1]
            and _size(table) > WRAPPER_SIZE * _size(self.table),
            "the old rule finds it": rule == self.rule,
            "was elsewhere on the old page": fmean(
                self.was_elsewhere(new, r)
                for r in records[: SAMPLE_SIZES["rows checked against the old page"]]
            ),
        }
        return ListMatch(weigh(LIST, signals), rule, table, matches) if matches else None


def locate_cells(records: Sequence[Record], column: Column) -> dict[Record, Node]:
    """Return a column's node in each row that has one."""
    nodes = map(as_node, locate_column(records, column))
    return {record: node for record, node in zip(records, nodes, strict=True) if node is not None}


def _field(table: FieldTable, column: Column) -> RowField | None:
    """Return the field that a column takes, or None if its values are outside the rows."""
    fingerprinter, rows = table.fingerprinter, RowSample(table.fingerprinter.page, table.records)
    cells = {
        record: node
        for record, node in locate_cells(table.records, column).items()
        if holder(node) in fingerprinter.index.place
        and rows.around(node)
        and fingerprinter.value(node, column.take)
    }
    is_inside = 2 * sum(rows.around(node) is record for record, node in cells.items()) > len(cells)
    return table.field(cells, column.take, len(table.records)) if is_inside else None


def _as_rows(fingerprinter: Fingerprinter, group: list[Element]) -> list[Record]:
    starts = set(group)
    runs = RowSet(fingerprinter.index, dict.fromkeys(group, 1.0), group[:1]).start_runs
    return [
        SiblingRun(element, starts) if runs else Record(element)
        for element in sample_evenly(group, SAMPLE_SIZES["rows for a list's fingerprint"])
    ]


def _size(table: FieldTable) -> float:
    """Return how many elements a row has, on average."""
    index = table.fingerprinter.index
    return fmean(
        sum(len(index.span(top)) for top in top_elements(row) if top in index.place) for row in table.sample
    )


def _text(fingerprinter: Fingerprinter, tops: Sequence[Element]) -> str:
    return " ".join(fingerprinter.texts_in(tops))


def _list_fingerprint(fingerprinter: Fingerprinter, records: Sequence[Record]) -> Fingerprint:
    return merge_fingerprints(
        [
            _row_fingerprint(fingerprinter, top_elements(r))
            for r in sample_evenly(records, SAMPLE_SIZES["rows for a list's fingerprint"])
        ]
    )


def _row_fingerprint(fingerprinter: Fingerprinter, tops: list[Element]) -> Fingerprint:
    tops = [top for top in tops if top in fingerprinter.index.place]
    texts = fingerprinter.texts_in(tops)
    elements = list(
        islice(
            (element for top in tops for element in top.iter("*")),
            SAMPLE_SIZES["elements of a row for its fingerprint"],
        )
    )
    addresses = " ".join(element.get("href") or element.get("src") or "" for element in elements)
    pieces = merge_fingerprints([fingerprint_value(text) for text in texts[: SAMPLE_SIZES["texts of a row"]]])
    return pieces | {
        "length": fingerprint_value(" ".join(texts[:200]))["length"],
        "addresses": token_set(word_tokens(addresses[:600])),
        "names": fingerprinter.names(elements),
    }
