"""Finds the label-value pairs of a page's main entity, leaving out menus, reviews and related items."""

import re
from collections import Counter

from pagepluck.core.document import Element, Node, Page, cache_per_page, holder, self_and_ancestors
from pagepluck.core.extract.facts.main_entity import MainEntity, main_entity_of
from pagepluck.core.extract.facts.text_regions import Region, name_words
from pagepluck.core.extract.label_values import LabelPair, find_pairs, label_key, number_repeats

_MOST_USES = 2
"""A label with more values than this belongs to the records of a list."""
_MOST_AFTER_A_FOOTER = 5
"""In text nodes."""
_FRAME_NAME = re.compile(
    r"(?:(?:site|global)[-_]?)?(?:header|footer)|masthead|top[-_]?bar"
    r"|mini[-_]?(?:cart|basket)|(?:cart|basket)[-_]?mini",
    re.IGNORECASE,
)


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
        return not (
            main.text.region(element) & apart
            or main.is_in_listed_item(element)
            or _is_the_sites(main, element)
        )

    pairs = list(filter(is_own, find_pairs(page, page.root)))
    uses = Counter(label for label, _ in {(label_key(pair.label), pair.value) for pair in pairs})
    return list(number_repeats(pair for pair in pairs if uses[label_key(pair.label)] <= _MOST_USES))


def is_labelled_once(page: Page, node: Node) -> bool:
    """Tell whether a node is the whole value of a label that the page has once, as in an infobox."""
    element, text, pairs = holder(node), main_entity_of(page).text, own_label_pairs(page)
    line = [node, *(above for above in self_and_ancestors(element) if text.size(above) == text.size(element))]
    labels = {pair.label for pair in pairs}
    # A label that comes again is numbered.
    return any(
        pair.is_marked and pair.node in line and f"{pair.label.removesuffix(' 2')} 2" not in labels
        for pair in pairs
    )


def _is_the_sites(main: MainEntity, element: Element) -> bool:
    """Tell whether an element is in the site's header or footer, and not in those of the item or a panel."""
    is_framed = False
    for above in self_and_ancestors(element):
        if main.text.holds_heading(above):
            return is_framed and not above.xpath(
                "ancestor-or-self::*[self::main or self::article or @role='main']"
            )
        names = [above.get("id", ""), *above.get("class", "").split()]
        if above.tag == "header" or above.get("role") == "banner" or any(map(_FRAME_NAME.fullmatch, names)):
            is_framed = is_framed or _is_at_an_end(main, above)
    return is_framed


def _is_at_an_end(main: MainEntity, element: Element) -> bool:
    """Tell whether an element is above the main heading, or is the last of the page but for small print."""
    span = main.text.spans.get(element)
    if span is None or main.place is None:
        return False
    return span.stop <= main.place or (
        "footer" in name_words(element) and len(main.text.nodes) - span.stop <= _MOST_AFTER_A_FOOTER
    )
