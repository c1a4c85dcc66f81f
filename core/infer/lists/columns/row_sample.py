"""Samples a list's records, and caches what candidate paths match in them."""

from collections.abc import Hashable, Sequence
from functools import cached_property

from pagepluck.core.document import Node, Page, as_node, self_and_ancestors
from pagepluck.core.extract import GridRow, Record, read_column
from pagepluck.core.infer.features.node_features import FeatureCache, top_elements
from pagepluck.core.infer.features.page_index import Traits, index_page, sample_evenly
from pagepluck.core.infer.lists.columns.alignment import Alignment
from pagepluck.core.infer.picks_by_column import anchor
from pagepluck.core.recipe import Column, Take

MOST_MATCHES = 50
# How much is read.
_LIMITS = {
    "kinds of row": 36,
    "further rows": 10,
    "siblings of a row": 8,
    "elements of a row": 2000,
    "aligned rows for each kind": 3,
}


class RowSample:
    """Runs paths on a list's records, and caches what they match."""

    def __init__(self, page: Page, records: Sequence[Record], most: int = _LIMITS["kinds of row"]) -> None:
        self.page = page
        self.index = index_page(page)
        self.records = records
        self._most = most
        self._alignments: dict[Hashable, Alignment] = {}
        self._values: dict[Hashable, list[str | None]] = {}
        self._matches: dict[tuple[Record, str | None, int | None], list[Node]] = {}

    @cached_property
    def sample(self) -> list[Record]:
        """Return one of each kind of record, up to `most`, and some more from all along the list."""
        records = self._usual_records
        if len(records) <= self._most // 2:
            return list(records)
        kinds: dict[object, Record] = {}
        for record in records:
            size = len(self.index.span(record.element)), len(top_elements(record))
            kinds.setdefault((self.traits(record), size), record)
        return list(
            dict.fromkeys(
                [
                    *sample_evenly([*kinds.values()], self._most),
                    *sample_evenly(records, _LIMITS["further rows"]),
                ]
            )
        )

    @cached_property
    def features(self) -> FeatureCache:
        return FeatureCache(self.index, self.sample)

    @cached_property
    def has_merged_cells(self) -> bool:
        """Tell whether these are the rows of a table with merged cells."""
        return any(isinstance(record, GridRow) and record.is_merged for record in self.records)

    def found(self, record: Record, column: Column, many: bool) -> list[Node]:
        """Return what a column takes in a row."""
        return self.matches(record, column)[: None if many else 1]

    def matches(self, record: Record, column: Column) -> list[Node]:
        key = record, column.xpath, column.cell
        if (known := self._matches.get(key)) is None:
            nodes = map(as_node, record.matches(column)[:MOST_MATCHES])
            known = self._matches[key] = [node for node in nodes if node is not None]
        return known

    def read(self, records: Sequence[Record], column: Column) -> list[str | None]:
        """Return a column's values in some of the rows. Judging, naming and typing it all ask for them."""
        key = column.but(name=""), *records
        if key not in self._values:
            self._values[key] = read_column(self.page, records, column)
        return self._values[key]

    def traits(self, record: Record) -> Traits:
        index = self.index
        tops = [top for top in top_elements(record)[: _LIMITS["siblings of a row"]] if top in index.place]
        if len(tops) == 1:
            return index.traits(tops[0])
        return Traits().union(*map(index.own_traits, tops[1:]), *map(index.traits, tops))

    def around(self, node: Node) -> Record | None:
        """Return the record that a node is in."""
        return next(
            (self._owners[above] for above in self_and_ancestors(anchor(node)) if above in self._owners), None
        )

    @cached_property
    def _owners(self) -> dict[object, Record]:
        return {top: record for record in self.records for top in top_elements(record)}

    def alignment(self, clicked: Sequence[Record], take: str) -> Alignment:
        """Return the fields of the sample, of more rows from all along the list, and of the clicked rows."""
        added = tuple(dict.fromkeys(record for record in clicked if record not in self._records_to_align))
        key = added, take == Take.LINK
        if key not in self._alignments:
            self._alignments[key] = Alignment(
                self.index, [*self._records_to_align, *added], own_words=take == Take.LINK
            )
        return self._alignments[key]

    @cached_property
    def _records_to_align(self) -> dict[Record, None]:
        further = sample_evenly(self._usual_records, self._most * _LIMITS["aligned rows for each kind"])
        return dict.fromkeys([*further, *self.sample])

    @cached_property
    def _usual_records(self) -> Sequence[Record]:
        """Return the records less any huge one, in which each path would take very long."""
        most = _LIMITS["elements of a row"]
        return [
            record for record in self.records if len(self.index.span(record.element)) <= most
        ] or self.records[:1]
