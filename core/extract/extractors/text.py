"""An element's text, main text and markup."""

from itertools import chain, islice

from lxml import etree

from pagepluck.core.document import COLONS, Element, Page, is_element, tidy, visible_text
from pagepluck.core.extract.extractors.prices import current_price


def extract_text(page: Page, element: Element) -> str:
    """The text that a reader sees; of several prices, the one to pay."""
    if element.tag in ("input", "meta"):
        return tidy(element.get("value") or element.get("content") or "")
    text = visible_text(element)
    if "…" in text or ".." in text:
        text = _restore_truncated(element, text)
    return current_price(element, text) if len(element) else text


def _restore_truncated(element: Element, text: str) -> str:
    """Complete words that end in "…" from a `title` that goes on from them."""
    for node in chain(element.iter("*"), islice(element.iterancestors(), 2)):
        if not (title := node.get("title")):
            continue
        # A site that counts bytes leaves half a character before the dots.
        for cut in (text, visible_text(node)):
            stem = cut.rstrip(".… ").rstrip("\ufffd?") if cut.endswith(("..", "…")) and cut in text else ""
            for line in (*map(tidy, title.splitlines()), tidy(title)) if stem else ():
                label, _, rest = line.partition(stem)
                if rest.strip(".… ") and (not label or label.rstrip().endswith(COLONS)):
                    return text.replace(cut, stem + rest, 1)
    return text


def extract_html(page: Page, element: Element) -> str:
    return etree.tostring(element, encoding="unicode", method="html", with_tail=False)


def extract_main(page: Page, element: Element) -> str:
    """The article inside the element, without menus and other surroundings."""
    if not is_element(element):
        return extract_text(page, element)
    from pagepluck.core.extract.main_text import main_text

    return main_text(element) or visible_text(element)
