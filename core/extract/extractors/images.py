"""The address of an element's picture, however it is loaded."""

import re
from collections.abc import Iterator

from pagepluck.core.document import Element, Page

_LAZY = re.compile(
    r"data-(?!.*(?:fallback|err|default|placeholder|hover|alt))"
    r"(?:(?:.*-)?(?:src|original|lazy|lazyload|echo|bg)|(?:(?:img|image|lazy|original|src)-)?url)"
)
_PLACEHOLDER = re.compile(
    r"^data:|(?:^|[/_.-])(?:blank|spacer|gr[ae]y(?=\.gif)|placeholder|pixel|transparent|loading|lazy|1x1)[^/]*$",
    re.IGNORECASE,
)
_SRCSET_ENTRY = re.compile(r"([^\s,]\S*?)(?:\s+(\d*\.?\d+)[wx]\s*(?:,|$)|,\s+|\s*$)")
_BACKGROUND = re.compile(r"url\(\s*['\"]?([^'\")]+)")


def extract_image(page: Page, element: Element) -> str | None:
    """The absolute address of the real picture, and not of the placeholder shown while it loads."""
    image = next(element.iter("img"), element)
    source = image.get("content" if image.tag == "meta" else "src", "").strip()
    lazy = (value for name, value in image.items() if _LAZY.fullmatch(name) and re.search(r"[./]", value))
    address = next(lazy, None) or (source if not _PLACEHOLDER.search(source) else None)
    address = address or next(_srcset_addresses(image), source)
    if not address and (background := _BACKGROUND.search(image.get("style", ""))):
        address = background[1]
    return page.absolute(address) if address else None


def _srcset_addresses(image: Element) -> Iterator[str]:
    """The largest of each set of sizes: the image's own, then those of the `picture` around it."""
    sources = (source for picture in image.iterancestors("picture") for source in picture.iter("source"))
    for holder in (image, *sources):
        if address := _largest(holder.get("data-srcset") or holder.get("srcset") or ""):
            yield address


def _largest(srcset: str) -> str | None:
    entries = [(float(size or 1), address) for address, size in _SRCSET_ENTRY.findall(srcset)]
    return max((entry for entry in entries if not entry[1].startswith("data:")), default=(0, None))[1]
