"""Makes a table of a regex over the raw source: a row for each match, a column for each group."""

from typing import NamedTuple

from pagepluck.core.document import Leaf, Node, Page, compile_regex, element_of, positions_of
from pagepluck.core.extract import RegexMatch, Row, find_records, read_rows
from pagepluck.core.infer.lists.columns.column_naming import name_column
from pagepluck.core.recipe import Column, RegexRows, Take
from pagepluck.core.values import guess_type

MOST_SHOWN = 200
_TAKES = {"href": Take.LINK, "src": Take.IMAGE, "data-src": Take.IMAGE}


class GroupTable(NamedTuple):
    rows: RegexRows
    columns: tuple[Column, ...]
    shown: list[Row]
    """The first `MOST_SHOWN` rows."""
    matches: int


def group_table(page: Page, pattern: str) -> GroupTable:
    """Return the table of a pattern's matches. With no groups, the whole match is the one column."""
    compiled, rows = compile_regex(pattern), RegexRows(pattern)
    records = [record for record in find_records(page, rows) if isinstance(record, RegexMatch)]
    sample, named = records[:MOST_SHOWN], {number: name for name, number in compiled.groupindex.items()}
    columns: list[Column] = []
    for group in range(1, compiled.groups + 1) or [0]:
        spans = (record.match.span(group) for record in sample if record.match[group])
        names = {column.name for column in columns}
        columns.append(_column(page, named.get(group, group), next(spans, None), names))
    shown = read_rows(page, sample, columns)
    typed = (guess_type(c, (row[n] for row in shown), page.language) for n, c in enumerate(columns))
    return GroupTable(rows, tuple(typed), shown, len(records))


def _column(page: Page, group: int | str, span: tuple[int, int] | None, taken: set[str]) -> Column:
    """Make a group's column, named and read after the place of its first value."""
    node: Node = page.root if span is None else positions_of(page).node_at(span[0])
    take, named_as = Take.TEXT, ""
    if span and isinstance(node, Leaf) and node.kind == "attribute":
        is_whole = page.source[span[0] - 1] in "\"'=" and page.source[span[1] : span[1] + 1] in "\"' >"
        take = _TAKES.get(node.name, take) if is_whole else take
        named_as = f"@{node.name}" if take == Take.TEXT else ""
    own = isinstance(group, str) and group not in taken
    holder = element_of(node)
    name = (
        str(group)
        if own
        else name_column(page, page.root if holder is None else holder, named_as or take, taken)
    )
    return Column(name, take=take, group=group)
