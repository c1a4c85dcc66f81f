"""Widens the path to a linked name, for pages on which that name is no link: a guest's, or a rare brand."""

import re
from collections.abc import Callable

from pagepluck.core.document import Leaf, Node, own_texts, parent_or_root, split_at
from pagepluck.core.infer.features.page_index import HEADINGS
from pagepluck.core.recipe import Column, Take

_LINK_IN_A_KNOWN_PLACE = re.compile(r"(.*\])/a")


def also_unlinked(column: Column, example: Node, read: Callable[[Column], object]) -> Column:
    """Return a column that also takes the link's holder where that has only text.

    `read` gives a column's values in the known rows or pages, which must stay as they are.
    """
    if column.take != Take.TEXT or column.join is not None or isinstance(example, Leaf) or example.tag != "a":
        return column
    holder, xpath = parent_or_root(example), column.xpath or ""
    if holder.tag in HEADINGS or len(holder) > 1 or any(own_texts(holder)) or len(split_at(xpath, "|")) > 1:
        return column
    if (found := _LINK_IN_A_KNOWN_PLACE.fullmatch(xpath)) is None:
        return column
    wider = column.but(xpath=f"{xpath} | {found[1]}[not(*)]")
    return wider if read(wider) == read(column) else column
