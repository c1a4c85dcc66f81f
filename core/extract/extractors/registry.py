"""What a column takes from a match: its text, link, image, markup or an attribute."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice

from lxml import etree

from pagepluck.core.document import COLONS, Element, Page, is_data, is_element, parse_html, tidy, visible_text
from pagepluck.core.extract.extractors.data_values import take_data
from pagepluck.core.extract.extractors.prices import current_price
from pagepluck.core.extract.extractors.scripted_links import is_scripted, scripted_address
from pagepluck.core.extract.menus import path_of

_LAZY = re.compile(
    r"data-(?!.*(?:fallback|err|default|placeholder|hover|alt))"
    r"(?:(?:.*-)?(?:src|original|lazy|lazyload|echo|bg)|(?:(?:img|image|lazy|original|src)-)?url)"
)
_PLACEHOLDER = re.compile(
    r"^data:|(?:^|[/_.-])(?:blank|spacer|gr[ae]y(?=\.gif)|placeholder|pixel|transparent|loading|lazy|1x1)[^/]*$",
    re.IGNORECASE,
)
_SRCSET_ENTRY = re.compile(r"([^\s,]\S*?)(?:\s+(\d*\.?\d+)[wx]\s*(?:,|$)|,\s+|\s*$)")
_NO_ADDRESS = re.compile(r"\s*(?:#*\s*$|javascript:)", re.IGNORECASE)
_BACKGROUND = re.compile(r"url\(\s*['\"]?([^'\")]+)")


def extract_value(page: Page, match: object, what: str) -> str | None:
    """None where the match has nothing of that kind."""
    if not isinstance(match, Element):
        text = scalar_text(match)
        return (page.absolute(text) if text and what in ("link", "image") else text) or None
    if is_data(match):
        return take_data(page, match, what)
    if what.startswith("@"):
        return (match.get(what[1:]) or match.get(what[1:].lower()) or "").strip() or None
    return _TAKERS[what](page, match) or None


def scalar_text(result: object) -> str:
    """A string, number or boolean, written as XPath writes it."""
    if isinstance(result, bool):
        return str(result).lower()
    if isinstance(result, float):
        return "" if math.isnan(result) else str(int(result) if result.is_integer() else result)
    return tidy(str(result))


def link_holder(element: Element) -> Element | None:
    """The element itself if it is a link, else the link around it, else the first one inside.

    Failing those, the nearest that may open something by script.
    """
    for candidates in ([element], element.iterancestors("a"), element.iter("a", "area")):
        for candidate in candidates:
            if candidate.get("href") is not None:
                return candidate
    return next(_scripted_elements(element), None)


def _scripted_elements(element: Element) -> Iterator[Element]:
    return filter(is_scripted, chain(element.iter("*"), islice(element.iterancestors(), 4)))


def _text(page: Page, element: Element) -> str:
    if element.tag in ("input", "meta"):
        return tidy(element.get("value") or element.get("content") or "")
    text = visible_text(element)
    if "…" in text or ".." in text:
        text = _restore_truncated(element, text)
    return current_price(element, text) if len(element) else text


def _restore_truncated(element: Element, text: str) -> str:
    """Words that end in "…" are made whole from a `title` that goes on from them."""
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


def _link(page: Page, element: Element) -> str | None:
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


def _image(page: Page, element: Element) -> str | None:
    image = next(element.iter("img"), element)
    source = image.get("content" if image.tag == "meta" else "src", "").strip()
    lazy = (value for name, value in image.items() if _LAZY.fullmatch(name) and re.search(r"[./]", value))
    address = next(lazy, None) or (source if not _PLACEHOLDER.search(source) else None)
    address = address or next(_alternatives(image), source)
    if not address and (background := _BACKGROUND.search(image.get("style", ""))):
        address = background[1]
    return page.absolute(address) if address else None


def _alternatives(image: Element) -> Iterator[str]:
    """The largest of each set of sizes: the image's own, then those of the `picture` around it."""
    sources = (source for picture in image.iterancestors("picture") for source in picture.iter("source"))
    for holder in (image, *sources):
        if address := _largest(holder.get("data-srcset") or holder.get("srcset") or ""):
            yield address


def _largest(srcset: str) -> str | None:
    entries = [(float(size or 1), address) for address, size in _SRCSET_ENTRY.findall(srcset)]
    return max((entry for entry in entries if not entry[1].startswith("data:")), default=(0, None))[1]


def _html(page: Page, element: Element) -> str:
    return etree.tostring(element, encoding="unicode", method="html", with_tail=False)


def _main(page: Page, element: Element) -> str:
    if not is_element(element):
        return _text(page, element)
    return parse_html(_html(page, element)).main_text().strip() or visible_text(element)


def _stars(page: Page, element: Element) -> str | None:
    from pagepluck.core.extract.extractors.stars import stars_of

    return stars_of(element)


_TAKERS: dict[str, Callable[[Page, Element], str | None]] = {
    "text": _text,
    "link": _link,
    "image": _image,
    "html": _html,
    "main": _main,
    "stars": _stars,
    "path": lambda page, element: path_of(element),
}
