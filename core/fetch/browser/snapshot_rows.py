"""Extracts a level's rows from one snapshot."""

import re
from functools import cached_property

from pagepluck.core.document import Element, visible_text
from pagepluck.core.extract import (
    Record,
    RegexMatch,
    Row,
    SiblingRun,
    columns_and_link,
    find_records,
    read_rows,
)
from pagepluck.core.fetch.browser.new_rows import SeenRow
from pagepluck.core.fetch.browser.snapshot import Snapshot
from pagepluck.core.recipe import Level

_TABLE_ROW = re.compile(r"(?:/|::)tr\b(?!-)")


class SnapshotRows:
    """The records of a snapshot, and the values that a level reads from them."""

    def __init__(self, snapshot: Snapshot, level: Level) -> None:
        self.snapshot = snapshot
        self.records = find_records(snapshot.page, level.rows)
        self.rows: list[Row] = read_rows(snapshot.page, self.records, columns_and_link(level))

    @cached_property
    def seen_rows(self) -> list[SeenRow]:
        """The rows that have a value. An empty row is a placeholder for one that is still loading."""
        return [
            SeenRow(place, self._node(record), _content(record), row)
            for place, (record, row) in enumerate(zip(self.records, self.rows, strict=True))
            if any(row)
        ]

    @property
    def nodes(self) -> list[str]:
        return [row.node for row in self.seen_rows if row.node]

    def _node(self, record: Record) -> str | None:
        return None if isinstance(record, RegexMatch) else self.snapshot.number_of(record.element)


def reads_grids_as_tables(level: Level) -> bool:
    """Whether data grids are written as tables for a level: unless its rows are elements other than `tr`."""
    xpath = level.rows if isinstance(level.rows, str) else getattr(level.rows, "xpath", "")
    return level.rows is None or bool(_TABLE_ROW.search(xpath))


def elements_of(record: Record) -> list[Element]:
    members = record.members if isinstance(record, SiblingRun) else [record.element]
    return [member for member in members if isinstance(member.tag, str)]


def _content(record: Record) -> str:
    if isinstance(record, RegexMatch):
        return record.match.group()
    elements = elements_of(record)
    links = [link.get("href", "") for element in elements for link in element.iter("a")]
    text = "\n".join([*map(visible_text, elements), *links])
    return text or " ".join(image.get("src", "") for element in elements for image in element.iter("img"))
