"""Changes whose sign is drawn as an arrow icon, as in tables of shares."""

import re

from pagepluck.core.document import Element, is_shown, parent_or_root, visible_text

_UNSIGNED = re.compile(r"\d[\d.,]* ?%|[$€£¥]\d[\d.,]*")
_ARROW = re.compile(r"(?:caret|arrow|triangle|trend(?:ing)?)[-_]?(?:drop[-_]?)?(up|down)", re.IGNORECASE)


def signed_by_arrow(element: Element, text: str) -> str | None:
    """An element's text with the sign of its falling arrow; None if it has no such arrow.

    An amount stays text, since the arrow may as well mark a price that has dropped to it.
    """
    if not _UNSIGNED.fullmatch(text) or _direction(element) != "down":
        return None
    return f"-{text}" if text[-1] == "%" else f"▼{text}"


def with_its_arrow(element: Element) -> Element:
    """The parent of a percentage if it adds only an arrow; else the element itself."""
    text, parent = visible_text(element), parent_or_root(element)
    is_change = text.endswith("%") and _UNSIGNED.fullmatch(text) and not _direction(element)
    is_alone = is_change and parent.tag not in ("tr", "body") and visible_text(parent) == text
    return parent if is_alone and _direction(parent) else element


def _direction(element: Element) -> str | None:
    """Where the arrow in an element points. That of a button opens a menu, and says nothing."""
    for icon in element.iter("i", "svg", "use", "img", "span"):
        found = _ARROW.search(" ".join((*icon.values(), icon.text or "")))
        if found and is_shown(icon, element) and next(icon.iterancestors("button"), None) is None:
            return found[1].lower()
    return None
