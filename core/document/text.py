"""The text that a reader sees in an element."""

import re
from functools import lru_cache

from pagepluck.core.document.html_parser import parse_html
from pagepluck.core.document.nodes import Element

BLOCKS = frozenset(
    "address article aside blockquote br caption center dd details dialog div dl dt fieldset figcaption "  # noqa: SIM905
    "figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol option p pre section summary "
    "table tr ul".split()
)
COLONS = (":", "：")
_UNSEEN = frozenset(("script", "style", "template", "noscript", "head", "title", "noframes", "noembed"))
_DISPLAY_NONE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
# Readings above ideographs, and what stands in for a picture or a player.
_BESIDE = frozenset(("rt", "rp", "desc", "video", "audio", "iframe"))
_INVISIBLE = re.compile(r"visibility\s*:\s*hidden", re.IGNORECASE)
_SMALL = frozenset(("sup", "span", "small", "a", "i"))
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_MARKS = ("[", "†", "‡", "*")
_ANNOTATION_CLASS = re.compile(
    r"(?<![a-z])(?:sort[-_]?key|edit[-_]?(?:section|link)|footnote[-_]ref|material-(?:icons|symbols))",
    re.IGNORECASE,
)
_ANNOTATION_LINK = re.compile(r"^#.|(?<![a-z])edit(?![a-z])")
# XML text cannot hold a NUL, so it can stand for a line break until the white space is tidied.
_BREAK = "\0"


def visible_text(element: Element) -> str:
    """Without scripts, hidden parts, footnote marks or edit links; one space between words, a line a block.

    The element itself is read even if it is hidden: someone asked for it.
    """
    if len(element) == 0 and element.tag not in ("pre", "textarea"):
        return tidy(element.text or "")
    pieces: list[str] = []
    _collect(element, pieces, keep_lines=False)
    return "\n".join(filter(None, map(tidy, "".join(pieces).split(_BREAK))))


def markup_text(markup: str) -> str:
    """The text of a stretch of source: tags removed, entities decoded."""
    if "<" not in markup and "&" not in markup:
        return tidy(markup)
    return tidy(parse_html(markup).text)


def utf16_length(text: str) -> int:
    """The length as Excel and Qt count it."""
    return len(text.encode("utf-16-le", "replace")) // 2


def tidy(text: str) -> str:
    """The text with single spaces, and without invisible characters."""
    return " ".join(text.replace("\u200b", "").replace("\ufeff", "").replace("\xad", "").split())


def is_hidden(element: Element) -> bool:
    """Whether the markup itself hides this element. Style sheets are not read."""
    if element.tag in _UNSEEN:
        return element.get("shadowrootmode") is None
    style = element.get("style")
    return element.get("hidden") is not None or bool(style and _DISPLAY_NONE.search(style))


def is_omitted_from_text(element: Element) -> bool:
    """Whether an element is left out of the text around it."""
    if is_hidden(element) or element.tag in _BESIDE or _INVISIBLE.search(element.get("style", "")):
        return True
    return element.tag in _SMALL and _is_annotation(element)


def _is_annotation(element: Element) -> bool:
    """A footnote mark, a key to sort by, an icon's name or an edit link: no part of the text."""
    if element.tag == "sup":
        link = element.find(".//a")
        marked = link is not None and link.get("href", "").startswith("#")
        return marked or "".join(element.itertext()).lstrip().startswith(_MARKS)
    if (names := element.get("class")) and _is_annotation_class(names):
        return True
    # "[edit]" and "[5]" as a link, or as a link in brackets.
    if not (element.text or "").startswith("[") or (link := next(element.iter("a"), None)) is None:
        return False
    text = "".join(element.itertext()).strip()
    return len(text) < 20 and text.endswith("]") and bool(_ANNOTATION_LINK.search(link.get("href", "")))


@lru_cache(4096)
def _is_annotation_class(names: str) -> bool:
    return _ANNOTATION_CLASS.search(names) is not None


def _superscript(sup: Element, before: list[str]) -> str | None:
    """Digits that are raised after a digit stay raised, or 10⁶ would be 106."""
    if not next(filter(None, reversed(before)), "")[-1:].isdecimal() or is_omitted_from_text(sup):
        return None
    text = "".join(sup.itertext())
    return text.translate(_RAISED) if re.fullmatch(r"[-−+]?\d[\d,/\s]*", text) else None


def _collect(element: Element, pieces: list[str], keep_lines: bool) -> None:
    keep_lines = keep_lines or element.tag in ("pre", "textarea")
    if text := element.text:
        pieces.append(text.replace("\n", _BREAK) if keep_lines else text)
    for child in element:
        tag = child.tag
        if tag == "sup" and (raised := _superscript(child, pieces)):
            pieces.append(raised)
        elif isinstance(tag, str) and not is_omitted_from_text(child):
            edge = _BREAK if tag in BLOCKS else " " if tag in ("td", "th") else ""
            pieces.append(edge)
            _collect(child, pieces, keep_lines)
            pieces.append(edge)
        if tail := child.tail:
            pieces.append(tail.replace("\n", _BREAK) if keep_lines else tail)
