"""Tells a button or a tab, which the user may have meant to press, from a value."""

from itertools import islice

from pagepluck.core.document import Element, Node, Page, element_of, is_data, self_and_ancestors, visible_text
from pagepluck.core.infer.learn_recipe import is_in_list

_LEVELS = 4
_LONGEST_LABEL = 40
_PEERS = 200
_LEAST_VALUES = 3
"""Like controls in a list that say so many different things show the rows' values."""


def button_at(page: Page, node: Node) -> Element | None:
    """Return the button or tab that a node labels. A card or a title that is pressed is a value."""
    element = element_of(node)
    if element is None or page.kind != "html" or is_data(element):
        return None
    button = next(filter(is_button, self_and_ancestors(element, _LEVELS)), None)
    if button is None or is_tab(button):
        return button
    if len(visible_text(button)) > _LONGEST_LABEL or len(_texts(button)) > 1:
        return None
    peers = (other for other in page.root.iter(str(button.tag)) if other.get("class") == button.get("class"))
    labels = {visible_text(other) for other in islice(peers, _PEERS) if is_button(other)}
    return None if len(labels) >= _LEAST_VALUES and is_in_list(page, node) else button


def is_button(element: Element) -> bool:
    if element.tag == "button" or element.get("role") == "button" or is_tab(element):
        return True
    if element.tag == "input":
        return element.get("type") in ("submit", "button")
    href = element.get("href", "").strip().lower()
    leads_nowhere = href in ("", "#") or href.startswith("javascript:")
    return element.tag == "a" and leads_nowhere and element.get("name") is None


def is_tab(element: Element) -> bool:
    toggles = (value for name, value in element.items() if name.endswith("toggle"))
    return element.get("role") == "tab" or "tab" in toggles


def _texts(element: Element) -> list[str]:
    return [text for text in element.itertext() if any(map(str.isalnum, text))]
