"""The text that a reader sees in an element."""

import re
from functools import lru_cache

from pagepluck.core.document.html_parser import parse_html
from pagepluck.core.document.nodes import Element
from pagepluck.core.document.styles.cascade import PLAIN, Appearance, Cascade
from pagepluck.core.document.visibility import appearance_of, cascade_for, is_cloaked, is_never_shown

BLOCKS = frozenset(
    "address article aside blockquote br caption center dd details dialog div dl dt fieldset figcaption "  # noqa: SIM905
    "figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol option p pre section summary "
    "table tr ul".split()
)
COLONS = (":", "：")
# Readings above ideographs, and what stands in for a picture or a player.
_NOT_TEXT = frozenset(("rt", "rp", "desc", "video", "audio", "iframe"))
_ANNOTATION_TAGS = frozenset(("sup", "span", "small", "a", "i"))
_POPOVERS = frozenset(("div", "ul", "menu", "aside", "section", "nav", "tool-tip"))
_SUPERSCRIPTS = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_FOOTNOTE_MARKS = ("[", "†", "‡", "*")
_ANNOTATION_CLASS = re.compile(
    r"(?<![a-z])(?:sort[-_]?key|edit[-_]?(?:section|link)|footnote[-_]ref|material-(?:icons|symbols))",
    re.IGNORECASE,
)
_ANNOTATION_LINK = re.compile(r"^#.|(?<![a-z])edit(?![a-z])")
_KEEP_LINES = ("pre", "textarea")
_BEFORE_FIGURE = re.compile(r"[-−–+(]|[▼▲] ?|[-−(]?[A-Z]{0,3}[$£€¥₹₽₩]\s?|[A-Z]{3}\s|\d+")
_AFTER_FIGURE = re.compile(r"\s?(?:[%)$£€¥₹₽₩]|°?[^\W\d_]{1,4}\.?)|\d+")
_GENERATED_ALONE = re.compile(r"[-−+%$£€¥✓✔✗✘]|[★☆]+|\d+|(?:[^\W_]|[ .,%-]){2,}!?")
# XML text cannot hold a NUL, so it can stand for a line break until the white space is tidied.
_BREAK = "\0"


def visible_text(element: Element) -> str:
    """The text that a reader sees in an element, with one space between words and a line for each block.

    Scripts, hidden parts, footnote marks and edit links are left out. So are words for screen readers, unless
    there are no others. The element itself is read even if it is hidden: someone asked for it.
    """
    cascade = cascade_for(element)
    appearance = cascade.appearance(element) if cascade.alters_text else PLAIN
    if appearance is PLAIN and len(element) == 0 and element.tag not in _KEEP_LINES:
        return tidy(element.text or "")
    collector = _TextCollector(cascade)
    text = collector.read(element, appearance)
    if not text and collector.skipped_spoken:
        return _TextCollector(cascade, spoken=True).read(element, appearance)
    return text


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
    if text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join(text.replace("\u200b", "").replace("\ufeff", "").replace("\xad", "").split())


def is_omitted_from_text(element: Element) -> bool:
    """Whether an element is left out of the text around it."""
    appearance = appearance_of(element)
    return (
        _is_never_text(element)
        or appearance.for_screen_readers
        or cascade_for(element).is_hidden_by_colour(element)
        or (appearance.hidden and not is_cloaked(element))
    )


def selected_options(select: Element) -> list[Element]:
    """The options that a `select` shows as chosen."""
    options = list(select.iter("option"))
    chosen = [option for option in options if option.get("selected") is not None]
    if select.get("multiple") is None:
        return chosen[-1:] or [option for option in options if option.get("disabled") is None][:1]
    return chosen


def _is_never_text(element: Element) -> bool:
    tag = element.tag
    if tag in _ANNOTATION_TAGS:
        return _is_annotation(element)
    if tag == "dialog":
        return element.get("open") is None
    return (
        tag in _NOT_TEXT
        or is_never_shown(element)
        or (tag in _POPOVERS and element.get("popover") is not None)
    )


def _is_annotation(element: Element) -> bool:
    """Whether an element is a footnote mark, a sort key, an icon's name or an edit link."""
    if element.tag == "sup":
        link = element.find(".//a")
        marked = link is not None and link.get("href", "").startswith("#")
        return marked or "".join(element.itertext()).lstrip().startswith(_FOOTNOTE_MARKS)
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
    """Digits after a digit as superscript characters, so that 10⁶ is not read as 106; else None."""
    if not _ends_in_digit(before):
        return None
    text = "".join(sup.itertext())
    return text.translate(_SUPERSCRIPTS) if re.fullmatch(r"[-−+]?\d[\d,/\s]*", text) else None


def _ends_in_digit(pieces: list[str]) -> bool:
    return _last_piece(pieces)[-1:].isdecimal()


def _last_piece(pieces: list[str]) -> str:
    return next(filter(None, reversed(pieces)), "")


def _generated_text(text: str, element: Element, is_before: bool) -> str:
    """The `::before` or `::after` text if it is part of a figure or is the element's only text."""
    own = "".join(element.itertext()).strip()
    if not own:
        return text if _GENERATED_ALONE.fullmatch(text) else ""
    if not is_before:
        return text if re.search(r"\d%?$", own) and _AFTER_FIGURE.fullmatch(text) else ""
    is_point = text in ".," and len(own) == 2 and own.isdecimal()
    is_bullet = element.tag == "li" and text in "-−–+"
    is_figure = re.match(r"[$£€¥]?\d", own) and _BEFORE_FIGURE.fullmatch(text)
    return text if is_point or (is_figure and not is_bullet) else ""


class _TextCollector:
    """Gathers the pieces of one element's text."""

    def __init__(self, cascade: Cascade, spoken: bool = False) -> None:
        self._cascade, self._spoken = cascade, spoken
        self._pieces: list[str] = []
        self._last_closed: Element | None = None
        self.skipped_spoken = False

    def read(self, element: Element, appearance: Appearance) -> str:
        self._add(element, appearance, keep_lines=False)
        return "\n".join(filter(None, map(tidy, "".join(self._pieces).split(_BREAK))))

    def _add(self, element: Element, appearance: Appearance, keep_lines: bool) -> None:
        pieces = self._pieces
        if element.tag == "select":
            chosen = (each.get("label") or "".join(each.itertext()) for each in selected_options(element))
            pieces.append(f" {', '.join(map(tidy, chosen))} ")
            return
        if element.tag == "sup" and (raised := _superscript(element, pieces)):
            pieces.append(raised)
            return
        keep_lines = keep_lines or element.tag in _KEEP_LINES
        if appearance.before:
            pieces.append(_generated_text(appearance.before, element, is_before=True))
        if text := element.text:
            self._add_text(text, element, keep_lines)
        for child in element:
            if (own := self._appearance_if_read(child)) is not None:
                tag = child.tag
                edge = _BREAK if tag in BLOCKS else " " if tag in ("td", "th") else ""
                pieces.append(edge)
                if tag != "details" or child.get("open") is not None:
                    self._add(child, own, keep_lines)
                elif (summary := child.find("summary")) is not None:
                    self._add(summary, PLAIN, keep_lines)
                pieces.append(edge)
                self._last_closed = child
            if tail := child.tail:
                self._add_text(tail, None, keep_lines)
        if appearance.after:
            pieces.append(_generated_text(appearance.after, element, is_before=False))

    def _appearance_if_read(self, child: Element) -> Appearance | None:
        if not isinstance(child.tag, str) or _is_never_text(child):
            return None
        appearance = self._cascade.appearance(child)
        is_unseen = appearance.for_screen_readers or self._cascade.is_hidden_by_colour(child)
        if is_unseen and not (appearance.hidden or self._spoken):
            self.skipped_spoken = True
            return None
        return None if appearance.hidden else appearance

    def _add_text(self, text: str, opened: Element | None, keep_lines: bool) -> None:
        if text[0].isalnum() and (before := _last_piece(self._pieces))[-1:].isalnum():
            self._pieces.append(self._gap(before, text, opened))
        self._last_closed = None
        self._pieces.append(text.replace("\n", _BREAK) if keep_lines else text)

    def _gap(self, before: str, text: str, opened: Element | None) -> str:
        """What parts two words or figures that touch in the markup, if a style sets them apart."""
        are_digits = before[-1].isdecimal() and text[0].isdecimal()
        if not are_digits and any(
            len(each.strip()) == 1 and each.strip().isalpha() for each in (before, text)
        ):
            return ""  # A drop cap, or a word whose letters move one by one.
        cascade, closed = self._cascade, self._last_closed
        if closed is None or opened is None:
            edge = opened if closed is None else closed
            return _BREAK if edge is not None and cascade.is_block(edge) else ""
        # Digits side by side may be a price and its cents.
        if (
            not are_digits
            and (parent := closed.getparent()) is not None
            and cascade.lays_out_children(parent)
        ):
            return " "
        return _BREAK if cascade.is_block(opened) or cascade.is_block(closed) else ""
