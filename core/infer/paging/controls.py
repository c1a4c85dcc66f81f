"""The links and buttons of a page, and what each says of itself."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import islice

from pagepluck.core.documents.nodes import Element
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.text import tidy
from pagepluck.core.documents.urls import clean_url
from pagepluck.core.documents.walks import lineage
from pagepluck.core.documents.xpath import evaluate
from pagepluck.core.extract.takes.scripted_links import scripted_address
from pagepluck.core.infer.paging import words
from pagepluck.core.infer.paging.addresses import target_of
from pagepluck.core.infer.survey.shapes import says_something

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
_LONGEST_TEXT = 60
_MENU_LINKS = 5


class Control:
    """A link or a button, and what it says of itself."""

    def __init__(self, page: Page, element: Element) -> None:
        self._page = page
        self.element = element
        self.text = tidy(element.get("value", "") if element.tag == "input" else "".join(element.itertext()))
        self.parts = list(islice(element.iter("*"), 6))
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
        around = lineage(self.element, 4)
        return " ".join(one.get(name, "") for one in around for name in ("class", "id", "aria-label"))

    @property
    def is_disabled(self) -> bool:
        near = (self.element, *islice(self.element.iterancestors("li", "span"), 1))
        return any(
            one.get("disabled") is not None
            or one.get("aria-disabled") == "true"
            or words.NAMED_DISABLED.search(one.get("class", ""))
            for one in near
        )


def controls_of(page: Page) -> Iterator[Control]:
    """Links and buttons, then what a script may have made into one."""
    # As one XPath this would take quadratic time: libxml2 compares every node of two sets to join them.
    inner = (part for named in page.xpath(_NAMED_LIKE_A_BUTTON) for part in evaluate(_INNERMOST, named))
    scripted = {*page.xpath(_CLICKED), *inner}
    plain = filter(_is_control, page.root.iter("a", "area", "button", "link", "input"))
    others = filter(scripted.__contains__, page.root.iter("*")) if scripted else ()
    return (Control(page, element) for element in dict.fromkeys([*plain, *others]))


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


def is_in_a_menu(control: Control) -> bool:
    menu = next(control.element.iterancestors("nav", "header"), None)
    if menu is None or words.NAMED_PAGER.search(control.surroundings):
        return False
    return len(list(islice(menu.iter("a"), _MENU_LINKS))) == _MENU_LINKS


def may_page(control: Control) -> bool:
    """A quick test that spares most links the full weighing."""
    if (len(control.text) > _LONGEST_TEXT or control.text.isdecimal()) and not control.is_rel_next:
        return False
    if any(sayings(control)) or words.NAMED_PAGER.search(control.names):
        return True
    return _PAGE_IN_ADDRESS.search(control.element.get("href", "")) is not None


def sayings(control: Control) -> Iterator[str]:
    text = control.text
    if control.is_rel_next:
        yield "rel is next"
    if worded := _words_say(text):
        yield worded
    if any(map(_hint_says_next, control.hints)):
        yield "hint says next"
    named = _names_say(control.names)
    if named == "named next" or (named and not says_something(text)):
        yield named
    signs = [text.replace(" ", ""), *control.hints]
    if any(map(words.ARROW.fullmatch, signs)):
        yield "arrow"
    elif any(map(words.DOUBLE_ARROW.fullmatch, signs)):
        yield "double arrow"


@lru_cache(1024)
def _words_say(text: str) -> str | None:
    if words.NEXT.search(text):
        return "says next" if words.only_says(words.NEXT, text) else "has next among other words"
    if words.OLDER.search(text):
        return "says older" if words.only_says(words.OLDER, text) else "has next among other words"
    if words.MORE.fullmatch(text.strip(" .…+")):
        return "says load more"
    return "says more of something" if words.MORE_OF.search(text) else None


def _hint_says_next(hint: str) -> bool:
    return words.only_says(words.NEXT, hint) or words.only_says(words.OLDER, hint)


@lru_cache(1024)
def _names_say(names: str) -> str | None:
    if words.NAMED_NEXT.search(names) and not words.NAMED_BACK.search(names):
        return "named next"
    return "named right" if words.NAMED_RIGHT.search(names) else None


def objections_to(control: Control, *, numbered: bool) -> Iterator[str]:
    said = " ".join([control.text, *control.hints])
    if not words.NEXT.search(said) and not numbered:
        points_back = control.text.startswith(_POINTS_BACK) and not words.OLDER.search(said)
        if points_back or words.PREVIOUS.search(said):
            yield "says previous"
        if words.ENDS.search(said) or (words.NAMED_END.search(control.names) and "next" not in control.names):
            yield "says first or last"
    if words.OTHER_THING.search(said):
        yield "next of another thing"
    if words.NAMED_SLIDER.search(control.surroundings):
        yield "in a slider or calendar"
