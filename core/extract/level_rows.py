"""The records that become a level's rows: under their headers, and without hidden templates and copies."""

import re
from collections.abc import Sequence
from itertools import compress, takewhile

from pagepluck.core.document import Element, Page, cascade_for
from pagepluck.core.extract.column_reader import Row, read_rows
from pagepluck.core.extract.record_finder import Record, find_records
from pagepluck.core.recipe import Level, is_same_in_every_row

_PLACEHOLDER = re.compile(r"\{\{.*\}\}|\$\{|<%|\{%|\[\[.*\]\]|^\W?\{\w+\}$|^(?:__\w+__|#\w+#|%\w+%)$")
_TEMPLATE_NAME = re.compile(r"template|prototype|empty-form|skeleton|placeholder", re.IGNORECASE)


def extract_rows(page: Page, level: Level) -> list[Row]:
    """One row of raw text for each of a level's records, with None for a missing value."""
    return read_rows(page, find_rows(page, level), level.columns)


def find_rows(page: Page, level: Level, among: Sequence[int] | None = None) -> list[Record]:
    """The records of a page that give rows. `among` limits them to these indexes in `find_records`."""
    records = find_records(page, level.rows)
    wanted = None if among is None else [records[index] for index in among]
    if page.kind != "html" or not (level.headers or level.hidden_rows != "all"):
        return records if wanted is None else wanted
    if level.headers:
        from pagepluck.core.extract.table_alignment import align_rows

        records = align_rows(records, level.headers)
    if level.hidden_rows != "all" and level.rows and records:
        records = _filter_hidden(page, level, records)
    if wanted is None:
        return records
    elements = {record.element for record in wanted}
    return [record for record in records if record.element in elements]


def _filter_hidden(page: Page, level: Level, records: list[Record]) -> list[Record]:
    hidden = _are_hidden([record.element for record in records])
    if not any(hidden):
        return records
    # A list that is hidden as a whole is waiting for a script to show it.
    is_cloaked = all(hidden)
    if level.hidden_rows == "none" and not is_cloaked:
        return [record for record, is_hidden in zip(records, hidden, strict=True) if not is_hidden]
    own = [c for c in level.columns if not (c.is_from_request or is_same_in_every_row(c))]
    if not own:
        return records
    rows = read_rows(page, records, own)
    seen = _SeenRows([row for row, is_hidden in zip(rows, hidden, strict=True) if not is_hidden])
    kept = []
    for record, row, is_hidden in zip(records, rows, hidden, strict=True):
        if is_hidden and (_is_template(record.element, row) or not (is_cloaked or seen.add(row))):
            continue
        record.is_hidden = is_hidden and not is_cloaked
        kept.append(record)
    return kept


def _are_hidden(elements: list[Element]) -> list[bool]:
    """Whether each is hidden, itself or by an ancestor that does not hold all the others too."""
    cascade = cascade_for(elements[0])
    around_all = set(elements[0].iterancestors()).intersection(elements[-1].iterancestors())
    known: dict[Element | None, bool] = dict.fromkeys((None, *around_all), False)

    def hides_itself(element: Element) -> bool:
        return element.tag == "template" or cascade.appearance(element).hidden

    def is_hidden(element: Element) -> bool:
        if (parent := element.getparent()) not in known:
            # Not by recursion: a closure that calls itself is a cycle, and would keep the tree alive.
            for above in reversed(list(takewhile(lambda each: each not in known, element.iterancestors()))):
                known[above] = known[above.getparent()] or hides_itself(above)
        return known[parent] or hides_itself(element)

    return list(map(is_hidden, elements))


def _is_template(element: Element, row: Row) -> bool:
    names = f"{element.get('class', '')} {element.get('id', '')}"
    values = list(filter(None, row))
    return not values or bool(_TEMPLATE_NAME.search(names)) or any(map(_PLACEHOLDER.search, values))


class _SeenRows:
    """Tells a new row from a copy, which may lack some of the original's values."""

    def __init__(self, rows: list[Row]) -> None:
        self._rows = rows
        self._by_filled: dict[tuple[bool, ...], set[Row]] = {}

    def add(self, row: Row) -> bool:
        """Remember a row, and return whether it is new."""
        filled = tuple(map(bool, row))
        if filled not in self._by_filled:
            self._by_filled[filled] = {tuple(compress(other, filled)) for other in self._rows}
        if tuple(compress(row, filled)) in self._by_filled[filled]:
            return False
        self._rows.append(row)
        for mask, known in self._by_filled.items():
            known.add(tuple(compress(row, mask)))
        return True
