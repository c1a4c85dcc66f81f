"""Finding a list again: its rows by what they hold, and a click for each of its columns."""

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
from pagepluck.core.infer.lists.columns.learning import ElementRows, resolve_row_set, resolve_rule
from pagepluck.core.infer.lists.columns.row_sample import RowSample
from pagepluck.core.infer.lists.rows.discovery import most_typical, repeated_groups
from pagepluck.core.infer.lists.rows.row_set import RowSet
from pagepluck.core.infer.lists.rows.similar_rows import score_similar_rows
from pagepluck.core.infer.repairs.fingerprinter import Fingerprinter
from pagepluck.core.infer.repairs.fingerprints import (
    Fingerprint,
    bag,
    compare_fingerprints,
    fingerprint_value,
    merge_fingerprints,
    words_of,
)
from pagepluck.core.infer.repairs.match_fields import (
    FieldMatch,
    FieldTable,
    RowField,
    field_similarity,
    match_field,
    rival_fields,
)
from pagepluck.core.infer.repairs.weights import LIST, ROW, THRESHOLDS
from pagepluck.core.recipe import Column, SiblingRows

_TRIED = 4
_AS_GOOD = 0.02
_ROWS_SAMPLED = 8
_LARGEST_ROW = 100


class ListMatch(NamedTuple):
    score: float
    rule: ElementRows
    sheet: FieldTable
    matches: dict[str, FieldMatch]


class OldList:
    """A list as it was, with the columns that had values inside its rows."""

    def __init__(self, painter: Fingerprinter, rule: ElementRows, columns: Sequence[Column]) -> None:
        self.rule = rule
        self.sheet = FieldTable(painter, resolve_rule(painter.page, rule).rows.records)
        self.fields = {c: field for c in columns if (field := _field(self.sheet, c)) is not None}
        self.rivals = {
            c: rival_fields(self.sheet, field, c.take, is_cut=bool(c.regex))
            for c, field in self.fields.items()
        }
        self._glance = _list_fingerprint(painter, self.sheet.records)
        outline = painter.outline
        inside = {e for record in self.sheet.records for top in top_elements(record) for e in top.iter("*")}
        apart = (e for e in outline.elements if e not in inside and len(outline.span(e)) < _LARGEST_ROW)
        self._elsewhere = {_text(painter, [element]) for element in apart}
        self._elsewhere -= {"", *(_text(painter, [record.element]) for record in self.sheet.records)}
        inside.update(above for record in self.sheet.records for above in record.element.iterancestors())
        others = (group for group in repeated_groups(outline) if inside.isdisjoint(group))
        self._other_lists = [_list_fingerprint(painter, _as_rows(painter, group)) for group in others]

    def was_elsewhere(self, new: Fingerprinter, record: Record) -> bool:
        """Whether the old page showed this too, and not as a row: a header, an advert, a sidebar's entry."""
        return _text(new, [record.element]) in self._elsewhere

    def find(self, new: Fingerprinter) -> ListMatch | None:
        found = [self._weigh(new, rule) for rule in dict.fromkeys([self.rule, *self._rules(new)])]
        best = max(filter(None, found), key=lambda each: each.score, default=None)
        return best if best and best.score >= THRESHOLDS["list"] else None

    def still_fit(self, found: ListMatch) -> set[Column]:
        """The columns whose own selectors, in the old rule's rows, do as well as what was found."""
        sheet = FieldTable(
            found.sheet.painter, resolve_rule(found.sheet.painter.page, self.rule).rows.records
        )
        if not 0 < len(found.sheet.records) <= len(sheet.records):
            return set()
        return {
            column
            for column, field in self.fields.items()
            if (match := found.matches.get(column.name))
            and (own := _field(sheet, column))
            and field_similarity(field, own) >= match.score - _AS_GOOD
        }

    def _rules(self, new: Fingerprinter) -> Iterator[ElementRows]:
        def promise(group: list[Element]) -> float:
            records = _as_rows(new, group)
            elsewhere = fmean(self.was_elsewhere(new, record) for record in records)
            return compare_fingerprints(ROW, self._glance, _list_fingerprint(new, records)) - elsewhere

        for group in nlargest(_TRIED, repeated_groups(new.outline), key=promise):
            model = most_typical(new.outline, group)
            rows = RowSet(new.outline, score_similar_rows(new.outline, model), [model])
            with suppress(LearnError):
                rule = resolve_row_set(new.page, rows).rule
                yield rule
                if rows.start_runs and isinstance(rule, str):
                    yield SiblingRows(rule)

    def _weigh(self, new: Fingerprinter, rule: ElementRows) -> ListMatch | None:
        records = resolve_rule(new.page, rule).rows.records
        if not records or records[0].element not in new.outline.place:
            return None
        sheet = FieldTable(new, [r for r in records if not self.was_elsewhere(new, r)] or records)
        matches = {
            column.name: match
            for column, field in self.fields.items()
            if (match := match_field(field, self.rivals[column], sheet, column.take))
        }
        counts = len(records), len(self.sheet.records)
        glance = _list_fingerprint(new, records)
        alike = compare_fingerprints(ROW, self._glance, glance)
        rival = max((compare_fingerprints(ROW, other, glance) for other in self._other_lists), default=0.0)
        signals = {
            "columns found": sum(min(match.score, 1) for match in matches.values()) / len(self.fields),
            "alike at a glance": alike,
            "more like another list of the old page": max(rival - alike, 0),
            "as many rows": min(counts) / max(counts),
            "the old rule finds it": rule == self.rule,
            "was elsewhere on the old page": fmean(self.was_elsewhere(new, r) for r in records[:50]),
        }
        return ListMatch(weigh(LIST, signals), rule, sheet, matches) if matches else None


def cells_of(records: Sequence[Record], column: Column) -> dict[Record, Node]:
    nodes = map(as_node, locate_column(records, column))
    return {record: node for record, node in zip(records, nodes, strict=True) if node is not None}


def _field(sheet: FieldTable, column: Column) -> RowField | None:
    """What a column takes inside the rows."""
    painter, rows = sheet.painter, RowSample(sheet.painter.page, sheet.records)
    cells = {
        record: node
        for record, node in cells_of(sheet.records, column).items()
        if holder(node) in painter.outline.place and rows.around(node) and painter.value(node, column.take)
    }
    is_inside = 2 * sum(rows.around(node) is record for record, node in cells.items()) > len(cells)
    return sheet.field(cells, column.take, len(sheet.records)) if is_inside else None


def _as_rows(painter: Fingerprinter, group: list[Element]) -> list[Record]:
    starts = set(group)
    runs = RowSet(painter.outline, dict.fromkeys(group, 1.0), group[:1]).start_runs
    return [
        SiblingRun(element, starts) if runs else Record(element)
        for element in sample_evenly(group, _ROWS_SAMPLED)
    ]


def _text(painter: Fingerprinter, tops: Sequence[Element]) -> str:
    return " ".join(painter.texts_in(tops))


def _list_fingerprint(painter: Fingerprinter, records: Sequence[Record]) -> Fingerprint:
    return merge_fingerprints(
        [_row_fingerprint(painter, top_elements(r)) for r in sample_evenly(records, _ROWS_SAMPLED)]
    )


def _row_fingerprint(painter: Fingerprinter, tops: list[Element]) -> Fingerprint:
    tops = [top for top in tops if top in painter.outline.place]
    texts = painter.texts_in(tops)
    elements = list(islice((element for top in tops for element in top.iter("*")), 60))
    addresses = " ".join(element.get("href") or element.get("src") or "" for element in elements)
    pieces = merge_fingerprints([fingerprint_value(text) for text in texts[:20]])
    return pieces | {
        "length": fingerprint_value(" ".join(texts[:200]))["length"],
        "addresses": bag(words_of(addresses[:600])),
        "names": painter.names(elements),
    }
