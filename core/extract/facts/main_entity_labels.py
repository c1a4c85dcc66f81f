"""The labels and values that belong to a page's main thing, and not to its menus, reviews or other things."""

from collections import Counter

from pagepluck.core.document import Page, cache_per_page, holder
from pagepluck.core.extract.facts.main_entity import subject_of
from pagepluck.core.extract.facts.text_regions import Region
from pagepluck.core.extract.label_values import LabelPair, find_pairs, label_key, number_repeats

_MOST_USES = 2
"""A label with more values than this belongs to the records of a list."""


@cache_per_page
def own_label_pairs(page: Page) -> list[LabelPair]:
    """List the main thing's labels and values in reading order, those in closed tabs included."""
    subject = subject_of(page)

    def is_own(pair: LabelPair) -> bool:
        element = holder(pair.node)
        apart = Region.OTHER_THINGS | Region.BREADCRUMB
        if not pair.is_marked:
            # A heading with a slogan under it is built like a label with its value.
            if pair.value.endswith((".", "!")) and len(pair.value.split()) > 1:
                return False
            apart |= Region.FRAME | Region.HIDDEN | Region.LINK
        return not subject.text.region(element) & apart and not subject.is_in_card(element)

    pairs = list(filter(is_own, find_pairs(page, page.root)))
    uses = Counter(label for label, _ in {(label_key(pair.label), pair.value) for pair in pairs})
    return list(number_repeats(pair for pair in pairs if uses[label_key(pair.label)] <= _MOST_USES))
