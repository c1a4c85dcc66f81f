"""Aligns the nodes of a list's rows into fields, level by level from the row down."""

from collections.abc import Hashable, Sequence

from pagepluck.core.document import Element, Leaf, Node, holder, is_element, own_texts
from pagepluck.core.extract import GridColumn, GridRow, Record, SiblingRun
from pagepluck.core.infer.features.page_index import PageIndex
from pagepluck.core.infer.lists.columns.sibling_fields import Field, sort_into_fields

_TEXT = "text()"


class Alignment:
    """The fields of some rows. A level is worked out when it is first asked for, whichever row asks.

    With `own_words`, a node's only text may say which field it is, as "PDF" does of a link.
    """

    def __init__(self, index: PageIndex, records: Sequence[Record], *, own_words: bool) -> None:
        self.index, self.records, self._own_words = index, records, own_words
        self._rows = Field({record: record.element for record in records})
        # What follows a row that is made of siblings hangs from this.
        self._runs = Field({r: r.element for r in records if isinstance(r, SiblingRun)})
        self._found: dict[tuple[Record, Node], Field | None] = {}
        self._levels: dict[Hashable, dict[tuple[Record, Node], Field]] = {}

    def field_of(self, record: Record, node: Node) -> Field | None:
        """Return a node's field, or None if it is not in one of these rows."""
        if (record, node) not in self._found:
            self._found[record, node] = self._find_field(record, node)
        return self._found[record, node]

    def _find_field(self, record: Record, node: Node) -> Field | None:
        if record not in self._rows.nodes or isinstance(record, GridColumn):
            return None
        if node is record.element:
            return self._rows
        is_text = isinstance(node, Leaf)
        above = holder(node) if isinstance(node, Leaf) else node.getparent()
        if isinstance(record, GridRow) and node in record.cells:
            parent: Field | None = self._rows
        elif above is record.element.getparent():
            parent = self._runs
        else:
            parent = None if above is None else self.field_of(record, above)
        if parent is None:
            return None
        tag = _TEXT if is_text else "td" if holder(node).tag == "th" else str(holder(node).tag)
        if (parent, tag) not in self._levels:
            self._levels[parent, tag] = self._level(parent, tag)
        return self._levels[parent, tag].get((record, node))

    def is_run(self, field: Field) -> bool:
        """Tell whether a field's nodes are later siblings of their rows."""
        return field.parent is self._runs

    def _level(self, parent: Field, tag: str) -> dict[tuple[Record, Node], Field]:
        if parent is self._rows and tag == "td" and (columns := self._grid_columns()):
            fields = columns
        else:
            children = ((record, self._children(parent, record, tag)) for record in parent.nodes)
            siblings = {record: nodes for record, nodes in children if nodes}
            fields = sort_into_fields(self.index, siblings, own_words=self._own_words)
        for field in fields:
            field.parent, field.siblings = parent, fields
        return {cell: field for field in reversed(fields) for cell in field.nodes.items()}

    def _children(self, parent: Field, record: Record, tag: str) -> list[Node]:
        tags = ("td", "th") if tag == "td" else (tag,)
        if parent is self._runs and isinstance(record, SiblingRun):
            if tag == _TEXT:
                return [Leaf(member, "tail") for member in record.members if (member.tail or "").strip()]
            return [member for member in record.members[1:] if is_element(member) and member.tag in tags]
        element = parent.nodes[record]
        assert isinstance(element, Element)
        return list(own_texts(element) if tag == _TEXT else element.iterchildren(*tags))

    def _grid_columns(self) -> list[Field]:
        """Return a field for each column of a table, unless its rows leave cells out."""
        lines = [record for record in self.records if isinstance(record, GridRow)]
        widths = {len(line.cells) for line in lines}
        if not lines or (len(widths) > 1 and not any(line.is_merged for line in lines)):
            return []
        return [
            Field(
                {line: cell for line in lines for cell in line.cells[place : place + 1] if cell is not None}
            )
            for place in range(max(widths))
        ]
