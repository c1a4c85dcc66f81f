"""Detects a click on another instance of a column's value, such as a second comment's author."""

from pagepluck.core.document import Element, Node
from pagepluck.core.errors import LearnError
from pagepluck.core.extract import find_records, locate_column
from pagepluck.core.infer.clicks.learn_context import LearnContext
from pagepluck.core.infer.learn_recipe import is_in_list, learn
from pagepluck.core.infer.lists.columns.column_naming import name_column
from pagepluck.core.infer.picks import Pick
from pagepluck.core.recipe import Column


def find_repeated_column(context: LearnContext, node: Node, take: str) -> Column | None:
    """Return the column of a one-row level whose value is in the same list as the node, in another row."""
    page, level = context.page, context.level
    if level.rows is not None or not isinstance(node, Element):
        return None
    whole = find_records(page, None)
    for column in level.columns:
        first = locate_column(whole, column, page)[0] if column.xpath and column.take == take else None
        if not isinstance(first, Element) or first.tag != node.tag or column.join is not None:
            continue
        # The values of a table of facts are alike too, but each has a label of its own.
        if len({name_column(page, each, take, frozenset()) for each in (first, node)}) > 1:
            continue
        try:
            listed = learn(page, [Pick(column.name, first, column.take)]) if is_in_list(page, first) else None
        except LearnError:
            continue
        if (
            listed
            and listed.rows
            and node in locate_column(find_records(page, listed.rows), listed.columns[0], page)
        ):
            return column
    return None
