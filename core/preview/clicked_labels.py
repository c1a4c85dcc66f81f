"""Keeps a labelled value that was clicked out of the column of other labels."""

from dataclasses import replace

from pagepluck.core.document import Page, as_node, element_of, self_and_ancestors, tidy
from pagepluck.core.extract import WholePage, locate_column, read_column, read_pairs
from pagepluck.core.infer import Click, ClickResult, LearnContext, PickOptions, interpret_click
from pagepluck.core.recipe import OTHER_LABELS, Column


def learn_click(context: LearnContext, click: Click, options: PickOptions) -> ClickResult:
    """Do `interpret_click`. A label whose value has just got a column is no longer one of the others."""
    outcome = interpret_click(context, click, options)
    level = outcome.level
    if outcome.kind != "new" or level.rows is not None:
        return outcome
    new = next(column for column in level.columns if column.name == outcome.column)
    columns = tuple(
        _without_label(context.page, column, new, click) if column.label == OTHER_LABELS else column
        for column in level.columns
    )
    return replace(outcome, level=level.but(columns=columns))


def _without_label(page: Page, others: Column, new: Column, click: Click) -> Column:
    whole, element = [WholePage(page.root)], element_of(click.node)
    around = set() if element is None else set(self_and_ancestors(element))
    taken = tidy(read_column(page, whole, new)[0] or "")
    for label, value in read_pairs(read_column(page, whole, others)[0] or "").items():
        # A column that takes only a part of the value, or its link, does not repeat it.
        if taken in (tidy(value), tidy(f"{label}: {value}")):
            node = as_node(locate_column(whole, Column(label, others.xpath, label=label), page)[0])
            if node is not None and element_of(node) in around:
                return others.but(except_labels=(*others.except_labels, label))
    return others
