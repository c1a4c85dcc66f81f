"""Small tables to save."""

from hypothesis import strategies as st

from pagepluck.core.export.table_types import Table
from pagepluck.core.recipe.columns import Column

_AWKWARD = [
    "=1+1",
    "+1",
    "-",
    "@a",
    "'",
    '"',
    "\r\n",
    "\r",
    "\t",
    " ",
    "\0",
    "\x1b",
    "_x000D_",
    "_x0041",
    "<r>",
]
_AWKWARD += ["</r>", "&amp;", "\ufffe", "\u2028", "\ufeff", "😀", "007", "%s", "\\", ",", ";", "http://a/"]
ANY_TEXT = st.lists(st.sampled_from(_AWKWARD) | st.text(min_size=1), min_size=1, max_size=4).map("".join)


def table_of(columns, rows, **more):
    """`columns` maps each name to its type, or lists whole columns."""
    if isinstance(columns, dict):
        columns = [Column(name, ".", type=kind) for name, kind in columns.items()]
    return Table(columns, lambda: iter(rows), **more)
