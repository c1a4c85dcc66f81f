"""Reading the columns that name a fact or a label, whose values are found without a selector."""

from collections.abc import Sequence

from pagepluck.core.document import HEADING, Element, Page, as_node, is_element, site_of, visible_text
from pagepluck.core.extract.facts.candidate_ranking import Fact
from pagepluck.core.extract.label_values import LabelPair, label_key, label_pairs, write_pairs
from pagepluck.core.recipe import OTHER_LABELS, Column


def site_column(page: Page, column: Column) -> Column | None:
    """Return the plain column that replaces a fact or label column on this page's site, if any."""
    site = site_of(page.url)
    if (selector := next((each for each in column.sites if each.site == site), None)) is None:
        return None
    return Column(column.name, selector.xpath or "/*[false()]", selector.take, selector.regex)


def find_value(page: Page, column: Column) -> Fact | None:
    """Return a fact's or a label's value on a page, with where it came from."""
    if column.fact:
        from pagepluck.core.extract.facts.finder import find_fact

        return find_fact(page, column.fact)
    pairs = pairs_for(page, column)
    if column.label == OTHER_LABELS:
        known = set(map(label_key, column.except_labels))
        text = write_pairs(pair for pair in pairs if label_key(pair.label) not in known)
        return Fact(text, "page") if text else None
    wanted = label_key(column.label or "")
    return next((Fact(p.value, "page", p.node) for p in pairs if label_key(p.label) == wanted), None)


def other_cells(page: Page, rows: Sequence[Element], column: Column) -> list[str | None]:
    """Return, for each row of a table file, its cells under the headings that have no column of their own."""
    headings = {cell.get(HEADING): visible_text(cell) for cell in page.root.iter("th")}
    others = {
        key: text.replace(": ", " ") for key, text in headings.items() if key not in column.except_labels
    }
    pairs = (
        (
            LabelPair(others[cell.get(HEADING)], visible_text(cell), cell, row)
            for cell in row
            if cell.get(HEADING) in others
        )
        for row in rows
    )
    return (
        [write_pairs(pair for pair in row if pair.value) or None for row in pairs]
        if others
        else [None] * len(rows)
    )


def pairs_for(page: Page, column: Column) -> list[LabelPair]:
    """Return the labels and values inside a column's XPath or, if it has none, the page's own."""
    if page.kind != "html":
        return []
    if column.xpath is None:
        from pagepluck.core.extract.facts.main_entity_labels import own_label_pairs

        return own_label_pairs(page)
    found = page.xpath(column.xpath)
    nodes = map(as_node, found if isinstance(found, list) else ())
    scopes = [node for node in nodes if isinstance(node, Element) and is_element(node)]
    return label_pairs(page, *scopes)
