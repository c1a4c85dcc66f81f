"""Finding a list again: its rows by what they hold, and a click for each of its columns."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from heapq import nlargest
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from pagepluck.core.documents.nodes import Element, Node, as_node
from pagepluck.core.documents.walks import holder
from pagepluck.core.errors import LearnError
from pagepluck.core.extract.records import Record, SiblingRun
from pagepluck.core.extract.table import locate_column
from pagepluck.core.infer.columns.lists import ElementRows, records_of, settle_rows
from pagepluck.core.infer.columns.sampling import Rows
from pagepluck.core.infer.repair.fields import Field, Match, Sheet, field_likeness, match_field, rivals_of
from pagepluck.core.infer.repair.painter import Painter
from pagepluck.core.infer.repair.portraits import Portrait, bag, blend, likeness, of_value, words_of
from pagepluck.core.infer.repair.signals import LEAST, LIST, ROW
from pagepluck.core.infer.rows.candidates import likely_groups, typical
from pagepluck.core.infer.rows.kin import kin_of
from pagepluck.core.infer.rows.sets import RowSet
from pagepluck.core.infer.survey.looks import tops_of
from pagepluck.core.infer.survey.outline import spread
from pagepluck.core.infer.survey.signals import weigh
from pagepluck.core.model.columns import Column
from pagepluck.core.model.rows import SiblingRows

_TRIED = 4
_AS_GOOD = 0.02
_GLANCED = 8
_LARGEST_ROW = 100


class Found(NamedTuple):
    score: float
    rule: ElementRows
    sheet: Sheet
    matches: dict[str, Match]


class OldList:
    """A list as it was, with the columns that had values inside its rows."""

    def __init__(self, painter: Painter, rule: ElementRows, columns: Sequence[Column]) -> None:
        self.rule = rule
        self.sheet = Sheet(painter, records_of(painter.page, rule).rows.records)
        self.fields = {c: field for c in columns if (field := _field(self.sheet, c)) is not None}
        self.rivals = {
            c: rivals_of(self.sheet, field, c.take, is_cut=bool(c.regex)) for c, field in self.fields.items()
        }
        self._glance = _glance(painter, self.sheet.records)
        outline = painter.outline
        inside = {e for record in self.sheet.records for top in tops_of(record) for e in top.iter("*")}
        apart = (e for e in outline.elements if e not in inside and len(outline.span(e)) < _LARGEST_ROW)
        self._elsewhere = {_text(painter, [element]) for element in apart}
        self._elsewhere -= {"", *(_text(painter, [record.element]) for record in self.sheet.records)}
        inside.update(above for record in self.sheet.records for above in record.element.iterancestors())
        others = (group for group in likely_groups(outline) if inside.isdisjoint(group))
        self._other_lists = [_glance(painter, _as_rows(painter, group)) for group in others]

    def was_elsewhere(self, new: Painter, record: Record) -> bool:
        """Whether the old page showed this too, and not as a row: a header, an advert, a sidebar's entry."""
        return _text(new, [record.element]) in self._elsewhere

    def find(self, new: Painter) -> Found | None:
        found = [self._weigh(new, rule) for rule in dict.fromkeys([self.rule, *self._rules(new)])]
        best = max(filter(None, found), key=lambda each: each.score, default=None)
        return best if best and best.score >= LEAST["list"] else None

    def still_fit(self, found: Found) -> set[Column]:
        """The columns whose own selectors, in the old rule's rows, do as well as what was found."""
        sheet = Sheet(found.sheet.painter, records_of(found.sheet.painter.page, self.rule).rows.records)
        if not 0 < len(found.sheet.records) <= len(sheet.records):
            return set()
        return {
            column
            for column, field in self.fields.items()
            if (match := found.matches.get(column.name))
            and (own := _field(sheet, column))
            and field_likeness(field, own) >= match.score - _AS_GOOD
        }

    def _rules(self, new: Painter) -> Iterator[ElementRows]:
        def promise(group: list[Element]) -> float:
            records = _as_rows(new, group)
            elsewhere = fmean(self.was_elsewhere(new, record) for record in records)
            return likeness(ROW, self._glance, _glance(new, records)) - elsewhere

        for group in nlargest(_TRIED, likely_groups(new.outline), key=promise):
            model = typical(new.outline, group)
            rows = RowSet(new.outline, kin_of(new.outline, model), [model])
            with suppress(LearnError):
                rule = settle_rows(new.page, rows).rule
                yield rule
                if rows.start_runs and isinstance(rule, str):
                    yield SiblingRows(rule)

    def _weigh(self, new: Painter, rule: ElementRows) -> Found | None:
        records = records_of(new.page, rule).rows.records
        if not records or records[0].element not in new.outline.place:
            return None
        sheet = Sheet(new, [r for r in records if not self.was_elsewhere(new, r)] or records)
        matches = {
            column.name: match
            for column, field in self.fields.items()
            if (match := match_field(field, self.rivals[column], sheet, column.take))
        }
        counts = len(records), len(self.sheet.records)
        glance = _glance(new, records)
        alike = likeness(ROW, self._glance, glance)
        rival = max((likeness(ROW, other, glance) for other in self._other_lists), default=0.0)
        signals = {
            "columns found": sum(min(match.score, 1) for match in matches.values()) / len(self.fields),
            "alike at a glance": alike,
            "more like another list of the old page": max(rival - alike, 0),
            "as many rows": min(counts) / max(counts),
            "the old rule finds it": rule == self.rule,
            "was elsewhere on the old page": fmean(self.was_elsewhere(new, r) for r in records[:50]),
        }
        return Found(weigh(LIST, signals), rule, sheet, matches) if matches else None


def cells_of(records: Sequence[Record], column: Column) -> dict[Record, Node]:
    nodes = map(as_node, locate_column(records, column))
    return {record: node for record, node in zip(records, nodes, strict=True) if node is not None}


def _field(sheet: Sheet, column: Column) -> Field | None:
    """What a column takes inside the rows."""
    painter, rows = sheet.painter, Rows(sheet.painter.page, sheet.records)
    cells = {
        record: node
        for record, node in cells_of(sheet.records, column).items()
        if holder(node) in painter.outline.place and rows.around(node) and painter.value(node, column.take)
    }
    is_inside = 2 * sum(rows.around(node) is record for record, node in cells.items()) > len(cells)
    return sheet.field(cells, column.take, len(sheet.records)) if is_inside else None


def _as_rows(painter: Painter, group: list[Element]) -> list[Record]:
    starts = set(group)
    runs = RowSet(painter.outline, dict.fromkeys(group, 1.0), group[:1]).start_runs
    return [SiblingRun(element, starts) if runs else Record(element) for element in spread(group, _GLANCED)]


def _text(painter: Painter, tops: Sequence[Element]) -> str:
    return " ".join(painter.texts_in(tops))


def _glance(painter: Painter, records: Sequence[Record]) -> Portrait:
    return blend([_row_portrait(painter, tops_of(r)) for r in spread(records, _GLANCED)])


def _row_portrait(painter: Painter, tops: list[Element]) -> Portrait:
    tops = [top for top in tops if top in painter.outline.place]
    texts = painter.texts_in(tops)
    elements = list(islice((element for top in tops for element in top.iter("*")), 60))
    addresses = " ".join(element.get("href") or element.get("src") or "" for element in elements)
    pieces = blend([of_value(text) for text in texts[:20]])
    return pieces | {
        "length": of_value(" ".join(texts[:200]))["length"],
        "addresses": bag(words_of(addresses[:600])),
        "names": painter.names(elements),
    }
