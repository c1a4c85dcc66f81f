"""Finds the label-value pairs of a page's main entity, leaving out menus, reviews and related items."""

from collections import Counter

from pagepluck.core.document import Page, cache_per_page, holder
from pagepluck.core.extract.facts.main_entity import main_entity_of
from pagepluck.core.extract.facts.text_regions import Region
from pagepluck.core.extract.label_values import LabelPair, find_pairs, label_key, number_repeats

_MOST_USES = 2
"""A label with more values than this belongs to the records of a list."""


@cache_per_page
def own_label_pairs(page: Page) -> list[LabelPair]:
    """List the main entity's labels and values in reading order, those in closed tabs included."""
    main = main_entity_of(page)

    def is_own(pair: LabelPair) -> bool:
        element = holder(pair.node)
        apart = Region.RELATED | Region.BREADCRUMB
        if not pair.is_marked:
            # A heading with a slogan under it is built like a label with its value.
            if pair.value.endswith((".", "!")) and len(pair.value.split()) > 1:
                return False
            apart |= Region.BOILERPLATE | Region.HIDDEN | Region.LINK
        return not main.text.region(element) & apart and not main.is_in_listed_item(element)

    pairs = list(filter(is_own, find_pairs(page, page.root)))
    uses = Counter(label for label, _ in {(label_key(pair.label), pair.value) for pair in pairs})
    return list(number_repeats(pair for pair in pairs if uses[label_key(pair.label)] <= _MOST_USES))
