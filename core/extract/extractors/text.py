"""An element's text, main text and markup."""

import re
from contextlib import suppress
from itertools import chain, islice
from urllib.parse import unquote

from lxml import etree

from pagepluck.core.document import COLONS, Element, Page, is_element, tidy, visible_text
from pagepluck.core.extract.extractors.form_controls import chosen_labels, control_value
from pagepluck.core.extract.extractors.prices import current_price
from pagepluck.core.extract.extractors.trend_arrows import signed_by_arrow

_CUT_NAME = re.compile(r"(.{8,}?)(?:\.\.>|\.\.\.|…)")


def extract_text(page: Page, element: Element) -> str:
    """The text that a reader sees; of several prices, the one to pay."""
    if element.tag in ("input", "meta"):
        return tidy(element.get("value") or element.get("content") or "")
    text = visible_text(element)
    if not text:
        return (control_value(element) or "") if len(element) else ""
    if "protected]" in text:
        text = _reveal_addresses(element, text)
    if "…" in text or ".." in text:
        text = _restore_truncated(element, text)
    if not len(element):
        return text
    # Choices and arrows begin with a label or with something wordless. Most cells are spared the search.
    first = element[0]
    if not (first.text or "").strip() or first.tag in ("label", "legend") or text[-1] == "%":
        if (chosen := chosen_labels(element, text)) is not None:
            return chosen
        if (signed := signed_by_arrow(element, text)) is not None:
            return signed
    return current_price(element, text)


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
    return _restore_file_name(element, text)


def _restore_file_name(element: Element, text: str) -> str:
    """Complete a name that a file listing has cut short, from the link's own address."""
    link = next(element.iter("a"), None)
    if link is None or not (cut := _CUT_NAME.fullmatch(text)):
        return text
    folder, slash, _ = re.split(r"(/?)$", link.get("href", "").partition("?")[0], maxsplit=1)
    name = unquote(folder.rpartition("/")[2]) + slash
    return name if name.startswith(cut[1]) else text


def _reveal_addresses(element: Element, text: str) -> str:
    """Put back the e-mail addresses that Cloudflare scrambles, as its script does in a browser."""
    for part in element.iter("*"):
        with suppress(ValueError):
            key, *scrambled = bytes.fromhex(part.get("data-cfemail", ""))
            text = text.replace("[email protected]", bytes(byte ^ key for byte in scrambled).decode(), 1)
    return text


def extract_html(page: Page, element: Element) -> str:
    return etree.tostring(element, encoding="unicode", method="html", with_tail=False)


def extract_main(page: Page, element: Element) -> str:
    """The article inside the element, without menus and other surroundings."""
    if not is_element(element):
        return extract_text(page, element)
    from pagepluck.core.extract.main_text import main_text

    return main_text(page, element) or visible_text(element)
