"""From clicks to a recipe."""

from collections.abc import Sequence
from typing import Any

from pagepluck.core.documents.nodes import Element, as_node, element_of
from pagepluck.core.documents.page import Page
from pagepluck.core.errors import LearnError
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.steps import chain, name_test, position_step, steps_for
from pagepluck.core.model.columns import Column
from pagepluck.core.model.levels import Level
from pagepluck.core.recipe.recipe import Recipe


def learn(
    page: Page,
    picks: Sequence[Pick],
    *,
    single: bool = False,
    similar: Sequence[Page] = (),
    keep: Level | None = None,
) -> Recipe:
    if single:
        from pagepluck.core.infer.details import learn_details

        return Recipe(start=(page.url,), columns=learn_details(page, picks, similar))
    row = _row(picks[0].node)
    if row is None:
        raise LearnError("This value is not in a list.")
    xpath = f"//{steps_for(page, row.getparent())[0]}/{name_test(row)}"
    rows = set(page.xpath(xpath))
    columns = {column.name: column for column in (keep.columns if keep else ())}
    for pick in picks:
        element = element_of(as_node(pick.node))
        top = next((above for above in chain(None, element) if above in rows), None)
        if pick.wanted and top is not None:
            path = "/".join([".", *map(position_step, chain(top, element))])
            columns[pick.name] = Column(pick.name, path, pick.take)
    return Recipe(start=(page.url,), rows=xpath, columns=tuple(columns.values()))


def repeats(page: Page, node: Any) -> bool:
    return _row(node) is not None


def _row(node: Any) -> Element | None:
    above = chain(None, element_of(as_node(node)))[:0:-1]
    return next((e for e in above if e.tag != "td" and len(e.getparent().findall(e.tag)) > 3), None)
