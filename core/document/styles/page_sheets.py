"""Finding the style sheets that a page has or links to. Nothing here sends a request."""

import html
import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache

from pagepluck.core.document.nodes import Element
from pagepluck.core.document.styles.media_queries import matches_desktop

SheetTexts = Mapping[str, str | None]
"""A page's linked sheets, by their addresses as written. None stands for one that did not arrive."""
NO_SHEETS: SheetTexts = {}

SHEET_HOLDERS = "style, link[rel*=stylesheet i]"
"""The CSS selector for what a pruned tree must keep, for its styles to be those of the whole page."""

_IMPORT = re.compile(r"""@import\s*(?:url\(\s*)?["']?([^"')\s;]{1,2000}+)["']?\s*+\)?([^;{}@]{0,500}+);""")
_LINK = re.compile(rb"<link\s[^<>]*>", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_BASE = re.compile(rb"<(?i:base)\s[^<>]*>")
_SPELLINGS = (b"tylesheet", b"TYLESHEET", b"tyleSheet")
_MOST_SHEETS = 40
_USUAL_RULES = """@layer usual {
    .d-none:not([class*="d-sm"]):not([class*="d-md"]):not([class*="d-lg"]):not([class*="d-xl"]),
    .hidden:not([class*=":"]), .hide, .is-hidden { display: none }
    .sr-only, .visually-hidden, .visuallyhidden, .screen-reader-text, .offscreen {
        position: absolute; left: -9999px
    }
}"""
"""Stand in for a sheet that did not arrive. These classes mean the same on any site."""


def sheets_in(root: Element, linked: SheetTexts) -> tuple[tuple[str, ...], bool]:
    """The text of each sheet that applies, in order, and whether `linked` lacks any that it should have."""
    sheets, missing = [_USUAL_RULES] if None in linked.values() else [], []

    def read(address: str) -> str:
        if address and address not in linked:
            missing.append(address)
        return linked.get(address) or ""

    for element in root.iter("style", "link"):
        attributes = tuple(element.items())
        address = _linked_address(attributes) if element.tag == "link" else None
        if address == "" or next(element.iterancestors("noscript", "template", "svg"), None) is not None:
            continue
        if address:
            sheets.append(read(address))
        elif element.text and _is_for_desktop(dict(attributes)):
            sheets.append(expand_imports(element.text, read))
    return tuple(filter(None, sheets)), bool(missing)


def linked_addresses(data: bytes) -> list[str]:
    """The addresses of the sheets that a page links to or imports, as written. It needs no tree."""
    found = list(map(_address_in_tag, _link_tags(data)))
    offset = data.find(b"@import", at) if (at := data.find(b"@")) >= 0 else at
    while offset >= 0 and len(found) < _MOST_SHEETS:
        imported = _IMPORT.match(data[offset : offset + 2000].decode(errors="replace"))
        found += [imported[1]] if imported else []
        offset = data.find(b"@import", offset + 1)
    return list(dict.fromkeys(filter(None, found)))[:_MOST_SHEETS]


def written_base(data: bytes) -> str:
    """The address in a page's `base` tag, or nothing. It needs no tree."""
    found = _BASE.search(data, 0, max(data.find(b"<body"), 0) or len(data))
    return _attributes(found[0]).get("href", "") if found else ""


def expand_imports(text: str, read: Callable[[str], str]) -> str:
    """A sheet with each `@import` replaced by the sheet that `read` gives for its address."""

    def replace(found: re.Match[str]) -> str:
        media = re.sub(r"layer(?:\([^)]*\))?|supports\([^)]*\)", "", found[2])
        return read(found[1]) if matches_desktop(media) else ""

    return _IMPORT.sub(replace, text, _MOST_SHEETS) if "@import" in text else text


def _link_tags(data: bytes) -> Iterator[bytes]:
    # A search for the rare word is many times as quick as one that stops at every tag.
    word = next((word for word in _SPELLINGS if word in data), None)
    offset, tried = data.find(word) if word else -1, 0
    while word and offset >= 0 and tried < 10 * _MOST_SHEETS:
        if tag := _LINK.match(data, max(data.rfind(b"<", max(offset - 4000, 0), offset), 0)):
            yield tag[0]
        offset, tried = data.find(word, offset + 1), tried + 1


@lru_cache(256)
def _address_in_tag(tag: bytes) -> str:
    return _sheet_address(_attributes(tag))


def _attributes(tag: bytes) -> dict[str, str]:
    pairs = _ATTRIBUTE.findall(tag.decode(errors="replace"))
    return {name.lower(): html.unescape("".join(values)) for name, *values in pairs}


@lru_cache(256)
def _linked_address(attributes: tuple[tuple[str, str], ...]) -> str:
    return _sheet_address(dict(attributes))


def _sheet_address(attributes: Mapping[str, str]) -> str:
    kinds = attributes.get("rel", "").lower().split()
    is_used = "stylesheet" in kinds and "alternate" not in kinds and _is_for_desktop(attributes)
    return attributes.get("href", "").strip() if is_used else ""


def _is_for_desktop(attributes: Mapping[str, str]) -> bool:
    # A sheet for print that has `onload` is a sheet for screens that is loaded late.
    return "onload" in attributes or matches_desktop(attributes.get("media", ""))
