"""Lists a page's links and buttons, with their texts, names and targets."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice

from pagepluck.core.document import Element, Page, clean_url, evaluate, self_and_ancestors, tidy
from pagepluck.core.extract import scripted_address
from pagepluck.core.infer.features.value_types import has_alnum
from pagepluck.core.infer.pagination import vocabulary
from pagepluck.core.infer.pagination.page_urls import target_of
from pagepluck.core.infer.pagination.weights import Limits

_BUTTON_TYPES = ("submit", "image", "button")
_CLICKED = "/descendant::*[@onclick or @role='button']"
_NAMED_LIKE_A_BUTTON = (
    "/descendant::*[@class][contains(@class,'next') or contains(@class,'more') or contains(@class,'pag')]"
    "[not(.//a or .//button or .//input or ancestor::a or ancestor::button)]"
)
_INNERMOST = "descendant-or-self::*[not(li or div or ul or span[2])][self::li or self::div or self::span]"
_HINTS = ("aria-label", "title", "alt")
_NAMES = ("class", "id", "name", "data-testid", "data-icon")
_PAGE_IN_ADDRESS = re.compile(r"page[=/-]\d", re.IGNORECASE)
_PICTURES = ("img", "input", "use")
_POINTS_BACK = ("<", "‹", "«", "←")


class PagingControl:
    """A link or a button, with its text, hints, class names and target."""

    def __init__(self, page: Page, element: Element) -> None:
        self._page = page
        self.element = element
        self.text = tidy(element.get("value", "") if element.tag == "input" else "".join(element.itertext()))
        self.parts = list(islice(element.iter("*"), Limits.CONTROL_PARTS))
        parent = element.getparent()
        if parent is not None and len(parent) == 1 and not (parent.text or "").strip():
            self.parts.append(parent)
        attributes = [pair for part in self.parts for pair in part.items() if pair[1]]
        self.hints = [tidy(value) for name, value in attributes if name in _HINTS]
        names = [value for name, value in attributes if name in _NAMES]
        self.names = " ".join(names + [_file_name(part) for part in self.parts if part.tag in _PICTURES])
        self.is_rel_next = "next" in element.get("rel", "").lower().split()

    @cached_property
    def target(self) -> str | None:
        plain = target_of(self._page, self.element)
        if plain or self.text.isdecimal():
            return plain
        address = scripted_address(self._page, self.element)
        return address and clean_url(self._page.absolute(address) or "", self._page.encoding)

    @cached_property
    def surroundings(self) -> str:
        around = self_and_ancestors(self.element, Limits.LEVELS_OF_SURROUNDINGS)
        return " ".join(one.get(name, "") for one in around for name in ("class", "id", "aria-label"))

    @property
    def is_disabled(self) -> bool:
        near = (self.element, *islice(self.element.iterancestors("li", "span"), 1))
        return any(
            one.get("disabled") is not None
            or one.get("aria-disabled") == "true"
            or vocabulary.NAMED_DISABLED.search(one.get("class", ""))
            for one in near
        )


def controls_of(page: Page) -> Iterator[PagingControl]:
    """Return the page's links and buttons, then the elements that a script may have made into one."""
    # As one XPath this would take quadratic time: libxml2 compares every node of two sets to join them.
    inner = (part for named in page.xpath(_NAMED_LIKE_A_BUTTON) for part in evaluate(_INNERMOST, named))
    scripted = {*page.xpath(_CLICKED), *inner}
    plain = filter(_is_control, page.root.iter("a", "area", "button", "link", "input"))
    others = filter(scripted.__contains__, page.root.iter("*")) if scripted else ()
    return (PagingControl(page, element) for element in dict.fromkeys([*plain, *others]))


def _is_control(element: Element) -> bool:
    if element.tag == "input":
        return element.get("type") in _BUTTON_TYPES
    return element.tag != "link" or element.get("rel") is not None


def _file_name(picture: Element) -> str:
    return (picture.get("src") or picture.get("href") or "")[-60:].rpartition("/")[2]


def looks_inert(element: Element) -> bool:
    if element.tag in ("button", "input") or element.get("role") == "button":
        return False
    return element.get("href") is None and not element.get("onclick")


def is_in_a_menu(control: PagingControl) -> bool:
    menu = next(control.element.iterancestors("nav", "header"), None)
    if menu is None or vocabulary.NAMED_PAGER.search(control.surroundings):
        return False
    return len(list(islice(menu.iter("a"), Limits.MENU_LINKS))) == Limits.MENU_LINKS


def jumps_ahead(control: PagingControl) -> bool:
    """Tell whether it stands for a gap in the page numbers, or says that it leads several pages on."""
    return any(map(vocabulary.JUMP.fullmatch, (control.text, *control.hints)))


def may_page(control: PagingControl) -> bool:
    """Tell quickly whether a control may be for paging, which spares most links the full scoring."""
    if (len(control.text) > Limits.CONTROL_TEXT or control.text.isdecimal()) and not control.is_rel_next:
        return False
    if any(wording_signals(control)) or vocabulary.NAMED_PAGER.search(control.names):
        return True
    return _PAGE_IN_ADDRESS.search(control.element.get("href", "")) is not None


def wording_signals(control: PagingControl) -> Iterator[str]:
    text = control.text
    if control.is_rel_next:
        yield "rel is next"
    if worded := _words_say(text):
        yield worded
    if any(map(_hint_says_next, control.hints)):
        yield "hint says next"
    named = _names_say(control.names)
    if named == "named next" or (named and not has_alnum(text)):
        yield named
    signs = [text.replace(" ", ""), *control.hints]
    if any(map(vocabulary.ARROW.fullmatch, signs)):
        yield "arrow"
    elif any(map(vocabulary.DOUBLE_ARROW.fullmatch, signs)):
        yield "double arrow"


@lru_cache(1024)
def _words_say(text: str) -> str | None:
    if vocabulary.NEXT.search(text):
        return "says next" if vocabulary.only_says(vocabulary.NEXT, text) else "has next among other words"
    if vocabulary.OLDER.search(text):
        return "says older" if vocabulary.only_says(vocabulary.OLDER, text) else "has next among other words"
    if vocabulary.MORE.fullmatch(text.strip(" .…+")):
        return "says load more"
    return "says more of something" if vocabulary.MORE_OF.search(text) else None


def _hint_says_next(hint: str) -> bool:
    return vocabulary.only_says(vocabulary.NEXT, hint) or vocabulary.only_says(vocabulary.OLDER, hint)


@lru_cache(1024)
def _names_say(names: str) -> str | None:
    if vocabulary.NAMED_NEXT.search(names) and not vocabulary.NAMED_BACK.search(names):
        return "named next"
    return "named right" if vocabulary.NAMED_RIGHT.search(names) else None


def negative_signals(control: PagingControl, *, numbered: bool) -> Iterator[str]:
    said = " ".join([control.text, *control.hints])
    if not vocabulary.NEXT.search(said) and not numbered:
        points_back = control.text.startswith(_POINTS_BACK) and not vocabulary.OLDER.search(said)
        if points_back or vocabulary.PREVIOUS.search(said):
            yield "says previous"
        if vocabulary.ENDS.search(said) or (
            vocabulary.NAMED_END.search(control.names) and "next" not in control.names
        ):
            yield "says first or last"
    if vocabulary.OTHER_THING.search(said):
        yield "next of another thing"
    if vocabulary.NAMED_SLIDER.search(control.surroundings):
        yield "in a slider or calendar"
