"""The address that an element links to."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from pagepluck.core.document import Element, Page
from pagepluck.core.extract.extractors.scripted_links import is_scripted, scripted_address

_NO_ADDRESS = re.compile(r"\s*(?:#*\s*$|javascript:)", re.IGNORECASE)


def extract_link(page: Page, element: Element) -> str | None:
    """The absolute address of the element's link or frame."""
    if element.tag in ("iframe", "frame"):
        address = element.get("src")
    else:
        holder = link_holder(element)
        address = None if holder is None else holder.get("href")
        if holder is not None and _NO_ADDRESS.match(address or ""):
            scripted = (scripted_address(page, each) for each in (holder, *_scripted_elements(element)))
            address = next(filter(None, scripted), address)
    # A bare "#" is a button. Followed, it would give the list's own values as the row's details.
    return page.absolute(address) if address and address.strip("# \t\n") else None


def link_holder(element: Element) -> Element | None:
    """The element itself if it is a link, else the link around it, else the first one inside.

    Failing those, the nearest that may open something by script.
    """
    if element.get("href") is not None:
        return element
    for candidate in chain(element.iterancestors("a"), element.iter("a", "area")):
        if candidate.get("href") is not None:
            return candidate
    return next(_scripted_elements(element), None)


def _scripted_elements(element: Element) -> Iterator[Element]:
    return filter(is_scripted, chain(element.iter("*"), islice(element.iterancestors(), 4)))
