"""The links and buttons of a page, and what each says of itself."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from pagepluck.core.documents.nodes import Element
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.text import tidy
from pagepluck.core.documents.urls import clean_url
from pagepluck.core.extract.forms import press
from pagepluck.core.extract.takes.scripted_links import scripted_address
from pagepluck.core.infer.paging import words
from pagepluck.core.infer.paging.numbers import target_of

_CONTROLS = (
    "//a | //area | //button | //link[@rel] | //input[@type='submit' or @type='image' or @type='button']"
)
_SCRIPTED = (
    "//*[@onclick or @role='button']"
    " | //*[@class][contains(@class,'next') or contains(@class,'more') or contains(@class,'pag')]"
    "[not(.//a or .//button or .//input or ancestor::a or ancestor::button)]"
    "/descendant-or-self::*[not(li or div or ul or span[2])][self::li or self::div or self::span]"
)
_ASKS = ".//select | .//textarea | .//input[not(@type='hidden' or @type='submit' or @type='image')]"
_HINTS = ("aria-label", "title", "alt")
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
        self.hints = [tidy(text) for part in self.parts for name in _HINTS if (text := part.get(name))]
        self.names = " ".join(name for part in self.parts for name in _names(part))
        self.is_rel_next = "next" in element.get("rel", "").lower().split()

    @cached_property
    def target(self) -> str | None:
        plain = target_of(self._page, self.element)
        if plain or self.text.isdecimal():
            return plain
        address = scripted_address(self._page, self.element)
        return address and clean_url(self._page.absolute(address) or "", self._page.encoding)

    @property
    def only_posts_back(self) -> bool:
        """A postback link, or the button of a form that asks for nothing, unlike a step of an order."""
        form = next(self.element.iterancestors("form"), None)
        if form is None or press(self._page, self.element) is None:
            return False
        return self.element.tag == "a" or not form.xpath(_ASKS)

    @cached_property
    def surroundings(self) -> str:
        around = (self.element, *islice(self.element.iterancestors(), 4))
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


def controls_of(page: Page) -> list[Control]:
    return [
        Control(page, element) for element in dict.fromkeys(page.xpath(_CONTROLS) + page.xpath(_SCRIPTED))
    ]


def _names(element: Element) -> Iterator[str]:
    yield from filter(None, map(element.get, ("class", "id", "name", "data-testid", "data-icon")))
    if element.tag in ("img", "input", "use"):
        yield (element.get("src") or element.get("href") or "")[-60:].rpartition("/")[2]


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
    return any(sayings(control)) or bool(
        words.NAMED_PAGER.search(control.names)
        or re.search(r"(?i)page[=/-]\d", control.element.get("href", ""))
    )


def sayings(control: Control) -> Iterator[str]:
    text = control.text
    if control.is_rel_next:
        yield "rel is next"
    if words.NEXT.search(text):
        yield "says next" if words.only_says(words.NEXT, text) else "has next among other words"
    elif words.OLDER.search(text):
        yield "says older" if words.only_says(words.OLDER, text) else "has next among other words"
    elif words.MORE.fullmatch(text.strip(" .…+")):
        yield "says load more"
    elif words.MORE_OF.search(text):
        yield "says more of something"
    if any(words.only_says(words.NEXT, hint) or words.only_says(words.OLDER, hint) for hint in control.hints):
        yield "hint says next"
    if words.NAMED_NEXT.search(control.names) and not words.NAMED_BACK.search(control.names):
        yield "named next"
    elif words.NAMED_RIGHT.search(control.names) and not any(map(str.isalnum, text)):
        yield "named right"
    signs = [text.replace(" ", ""), *control.hints]
    if any(map(words.ARROW.fullmatch, signs)):
        yield "arrow"
    elif any(map(words.DOUBLE_ARROW.fullmatch, signs)):
        yield "double arrow"


def objections_to(control: Control, *, numbered: bool) -> Iterator[str]:
    said = " ".join([control.text, *control.hints])
    if not words.NEXT.search(said) and not numbered:
        if words.PREVIOUS.search(said) or control.text[:1] in tuple("<‹«←") * (not words.OLDER.search(said)):
            yield "says previous"
        if words.ENDS.search(said) or (words.NAMED_END.search(control.names) and "next" not in control.names):
            yield "says first or last"
    if words.OTHER_THING.search(said):
        yield "next of another thing"
    if words.NAMED_SLIDER.search(control.surroundings):
        yield "in a slider or calendar"
