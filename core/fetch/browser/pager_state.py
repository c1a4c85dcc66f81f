"""Reads the pager around a Next button: which page is shown, and whether there is a later one."""

import re
from itertools import islice
from typing import NamedTuple

from pagepluck.core.document import Element, Page, visible_text

_CURRENT = re.compile(r"(?<![a-z])(?:active|current|selected)(?![a-z])", re.IGNORECASE)
_PAGE_OF = re.compile(
    r"(?:page|seite|p[aá]gina|strona|страница)\s*(\d{1,6})\s*(?:of|von|sur|de|di|van|z|из|/)\s*(\d{1,6})(?![\d,.])",
    re.IGNORECASE,
)
_LEVELS = 5
_MOST_ELEMENTS = 200


class PagePosition(NamedTuple):
    shown: int
    has_later: bool


def page_position(page: Page, button_xpath: str) -> PagePosition | None:
    """Read the pager nearest to a button. None if it shows no current page."""
    found = page.xpath(button_xpath)
    if not (isinstance(found, list) and found and isinstance(found[0], Element)):
        return None
    for pager in islice(found[0].iterancestors(), _LEVELS):
        parts = list(islice(pager.iter("*"), _MOST_ELEMENTS))
        if len(parts) == _MOST_ELEMENTS or pager.tag == "body":
            break
        numbers = {part: int(text) for part in parts if _is_number(text := "".join(part.itertext()).strip())}
        # A class such as "active" may be on every button, for how it looks when pressed.
        marked = {n for part, n in numbers.items() if part.get("aria-current", "false") != "false"} or {
            n for part, n in numbers.items() if _CURRENT.search(part.get("class", ""))
        }
        values = set(numbers.values())
        # A choice of page sizes has a marked number too, but no neighbour.
        if len(marked) == 1 and values & {(shown := marked.pop()) - 1, shown + 1}:
            return PagePosition(shown, shown + 1 in values)
        if said := _PAGE_OF.search(visible_text(pager)):
            return PagePosition(int(said[1]), int(said[1]) < int(said[2]))
    return None


def _is_number(text: str) -> bool:
    return text.isdecimal() and len(text) < 7
