"""Telling from its markup that an element is in the site's menus, or links to a document."""

import re

from pagepluck.core.document import Element, visible_text
from pagepluck.core.extract.extractors.links import link_holder

# An article has a header and a footer of its own, which hold its title and date.
_SITE_FRAME = (
    "ancestor::nav | ancestor::*[@role='navigation']"
    " | (ancestor::header | ancestor::footer)[not(ancestor::article or ancestor::main or ancestor::li)]"
)
_DOCUMENT = re.compile(r"\.(?:pdf|(?:doc|xls|ppt)x?|od[tsp]|rtf|csv|zip|rar|7z)(?![\w./-])", re.IGNORECASE)


def is_in_site_frame(element: Element) -> bool:
    """Whether an element is in a menu, or in the header or footer that all of a site's pages share."""
    return bool(element.xpath(_SITE_FRAME))


def links_to_document(element: Element) -> bool:
    """Whether an element's link names an office file or an archive, in its address or its text."""
    link = link_holder(element)
    return link is not None and bool(_DOCUMENT.search(f"{link.get('href', '')} {visible_text(link)}"))
