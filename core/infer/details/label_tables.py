"""Turns a specification or an infobox into one row, with a column for each label on any page of the run."""

from collections.abc import Iterable, Sequence

from pagepluck.core.document import Element, Page, self_and_ancestors
from pagepluck.core.extract import LabelPair, label_key, label_pairs, own_label_pairs
from pagepluck.core.i18n import tr
from pagepluck.core.infer.selectors.absolute_paths import own_step, unique_path
from pagepluck.core.recipe import OTHER_LABELS, Column, Level
from pagepluck.core.unique_names import free_names
from pagepluck.core.values import guess_type

LIMITS = {"columns": 80, "pairs that make a table": 2, "levels above a click": 5}


def label_table(page: Page, block: Element) -> Level | None:
    """Return one row with the labels and values inside an element, or None if it has too few."""
    pairs = label_pairs(page, block)
    if len(pairs) < LIMITS["pairs that make a table"]:
        return None
    return Level(columns=label_columns(page, pairs, _scope(page, block, pairs)))


def label_table_around(page: Page, element: Element, *, marked_only: bool) -> Level | None:
    """Return the table of labels and values that an element is in, or that it is."""
    line = self_and_ancestors(element, LIMITS["levels above a click"])
    own = [pair for pair in own_label_pairs(page) if pair.is_marked or not marked_only]
    blocks = (above for above in line if sum(pair.block is above for pair in own) > 1)
    block = next((above for above in blocks if above.tag not in ("body", "html")), None)
    return None if block is None else label_table(page, block)


def label_columns(
    page: Page,
    pairs: Sequence[LabelPair],
    scope: str | None,
    *,
    beside: Sequence[Column] = (),
    skip: Iterable[str] = (),
) -> tuple[Column, ...]:
    """Return a column for each pair but those to `skip`, and a last one for the labels of other pages."""
    skipped = set(map(label_key, skip))
    shown = [pair for pair in pairs if label_key(pair.label) not in skipped][: LIMITS["columns"]]
    *names, last = free_names([*(pair.label for pair in shown), tr("Other labels")], (c.name for c in beside))
    columns = (
        guess_type(Column(name, scope, label=pair.label), [pair.value], page.language)
        for name, pair in zip(names, shown, strict=True)
    )
    known = tuple(pair.label for pair in pairs if pair in shown or label_key(pair.label) in skipped)
    return (*columns, Column(last, scope, label=OTHER_LABELS, except_labels=known))


def _scope(page: Page, block: Element, pairs: Sequence[LabelPair]) -> str | None:
    """Return the XPath of the block on other pages, or None if the whole page gives the same pairs."""
    if step := own_step(page, block):
        return f"//{step}"
    own = {(pair.label, pair.value) for pair in own_label_pairs(page)}
    return None if own == {(pair.label, pair.value) for pair in pairs} else unique_path(page, block)
