"""The main text of a page or of a part of one, without menus, adverts and comments."""

import logging
import warnings

from lxml import etree

from pagepluck.core.document import Element

_SHORT_TEXT = 500
_SHORT_LINE = 40
_LINES_OF_A_COPY = 8
_SHARE_OF_A_COPY = 0.4

# With no handler, what the library says of an empty page would reach the terminal.
logging.getLogger("trafilatura").addHandler(logging.NullHandler())
# Nor is its downloader used, whose import warns of a missing option.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")


def main_text(element: Element) -> str:
    """Return the main text under an element, a paragraph a line. It is empty if there is none."""
    import trafilatura

    markup = etree.tostring(element, encoding="unicode", method="html", with_tail=False)
    markup = markup if element.tag == "html" else f"<html>{markup}</html>"
    text = trafilatura.extract(markup, include_comments=False) or ""
    if len(text) < _SHORT_TEXT:
        # In a forum's thread, the comments are the content.
        text = trafilatura.extract(markup, include_comments=True) or text
    return "\n".join(_without_copies(text.split("\n"))).strip()


def _without_copies(lines: list[str]) -> list[str]:
    """Drop the whole copies of its text that a page holds for other screen sizes. A refrain stays."""
    first = {line: index for index, line in reversed(list(enumerate(lines)))}
    copies = {index for index, line in enumerate(lines) if len(line) >= _SHORT_LINE and first[line] != index}
    is_copied = len({lines[index] for index in copies}) >= _LINES_OF_A_COPY and sum(
        len(lines[index]) for index in copies
    ) > _SHARE_OF_A_COPY * sum(map(len, lines))
    return [line for index, line in enumerate(lines) if not (is_copied and index in copies)]
