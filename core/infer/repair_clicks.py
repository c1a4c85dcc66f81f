"""Teaching a list that was found again, as a user would: a click for each column, then corrections."""

from collections.abc import Sequence

from pagepluck.core.documents.nodes import Node
from pagepluck.core.errors import LearnError
from pagepluck.core.infer.learn import learn
from pagepluck.core.infer.lists import records_of
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.repair_lists import Found, OldList, cells_of
from pagepluck.core.infer.repair_portraits import likeness
from pagepluck.core.infer.repair_signals import FIELD
from pagepluck.core.model.columns import Column
from pagepluck.core.model.levels import Level


def pick_for(column: Column, node: Node, *, wanted: bool = True) -> Pick:
    return Pick(column.name, node, column.take, join=column.join, wanted=wanted)


def teach(old: OldList, found: Found, outer: Sequence[Pick]) -> Level | None:
    """`outer` are the clicks for columns outside the rows."""
    page = found.sheet.painter.page
    picks = [*_first_picks(old, found), *outer]
    try:
        return learn(page, picks)
    except LearnError:
        return None


def _first_picks(old: OldList, found: Found) -> list[Pick]:
    """In the row that is most like the old ones, and for what that lacks, in the next best."""
    painter = found.sheet.painter
    columns = [column for column in old.fields if column.name in found.matches]
    fits = {
        column: {
            record: likeness(
                FIELD, old.fields[column].portrait, painter.of(node, record.element, column.take)
            )
            for record, node in found.matches[column.name].field.cells.items()
        }
        for column in columns
    }
    order = sorted(found.sheet.sample, key=lambda row: -sum(fit.get(row, 0) for fit in fits.values()))
    return [
        pick_for(c, found.matches[c.name].field.cells[next(row for row in order if row in fits[c])])
        for c in columns
    ]
