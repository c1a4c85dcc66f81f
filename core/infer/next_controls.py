"""The links and buttons of a page, each weighed as the way to the next page."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from pagepluck.core.documents.nodes import Element
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.text import is_hidden, tidy
from pagepluck.core.infer import next_words as words
from pagepluck.core.infer.next_addresses import counts_up, pages_ahead, place_of, same_address, same_host
from pagepluck.core.infer.next_numbers import Pager, find_pagers, target_of

WEIGHTS = {
    # What it says
    "rel is next": 3.0,
    "says next": 3.2,
    "says older": 3.0,
    "says load more": 4.0,
    "says more of something": 1.6,
    "has next among other words": 1.0,
    "hint says next": 3.0,
    "named next": 2.0,
    "named right": 1.0,
    "arrow": 1.8,
    "double arrow": 1.2,
    "is the next number": 1.2,
    "in a run of numbers": 1.0,
    # Where it is
    "in a named pager": 1.2,
    "beside page numbers": 1.0,
    # Where it leads
    "to the next number": 2.5,
    "to the next page of this list": 3.0,
    "to the second page of a list": 1.5,
    "address counts up": 1.2,
    "further in this list": 1.5,
    "skips pages": -3.0,
    "back in this list": -9.0,
    "to another site": -4.0,
    "needs a script": -1.0,
    # What speaks against it
    "says previous": -5.0,
    "says first or last": -4.0,
    "next of another thing": -3.5,
    "in a slider or calendar": -4.0,
    "one pager of many": -3.0,
    "in the head": -0.4,
    "the page links back but not on": -4.0,
    "hidden": -0.5,
}
ENOUGH = 3.0

_CONTROLS = (
    "//a | //area | //button | //link[@rel] | //input[@type='submit' or @type='image' or @type='button']"
)
_SCRIPTED = "//*[@onclick or @role='button']"
_HINTS = ("aria-label", "title", "alt")
_LONGEST_TEXT = 60
_MANY_PAGERS = 3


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
        return target_of(self._page, self.element)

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


class Weighed(NamedTuple):
    control: Control
    signals: set[str]
    pager: Pager | None
    """The pager in which it is the next number."""

    @property
    def is_worded(self) -> bool:
        return any(_sayings(self.control))

    @property
    def score(self) -> float:
        return sum(WEIGHTS[name] for name in self.signals)


class Controls:
    """Weighs the controls of one page."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self.pagers = find_pagers(page)
        links = ((pager.link_to(pager.shown + 1), pager) for pager in self.pagers)
        self._next_numbers = {link: pager for link, pager in links if link is not None}
        self._crowded = len({target_of(page, link) for link in self._next_numbers}) >= _MANY_PAGERS

    def ranked(self) -> list[Weighed]:
        """Those that may well lead to the next page, best first."""
        elements = dict.fromkeys(self._page.xpath(_CONTROLS) + self._page.xpath(_SCRIPTED))
        weighed = [one for element in elements if (one := self._candidate(Control(self._page, element)))]
        return sorted((one for one in weighed if one.score >= ENOUGH), key=lambda one: -one.score)

    def weigh(self, control: Control) -> Weighed:
        pager = self._next_numbers.get(control.element)
        signals = {*_sayings(control), *self._place(control), *self._direction(control)}
        if pager:
            signals.add("is the next number")
            signals -= {"says first or last", "to the next number", "named right"}
            if pager.marker is None:
                signals.discard("beside page numbers")
            elif len(pager.numbers) > 2:
                signals.add("in a run of numbers")
        objections = set(_objections(control, numbered=pager is not None))
        if signals & {"to the next number", "to the next page of this list"}:
            # Its address overrules its words, but "Last" leads one page on only by chance.
            objections &= {"says first or last"}
        signals |= objections
        return Weighed(control, signals, pager)

    def pager_around(self, element: Element) -> Pager | None:
        near = set(islice(element.iterancestors(), 4))
        inside = (pager for pager in self.pagers if pager.element in near)
        parent = element.getparent()
        wrappers = {parent, None if parent is None or len(parent) > 1 else parent.getparent()}
        beside = (pager for pager in self.pagers if wrappers & set(islice(pager.element.iterancestors(), 2)))
        return next(inside, None) or next(beside, None)

    def _candidate(self, control: Control) -> Weighed | None:
        if control.element.tag == "link" and not control.is_rel_next:
            return None
        if not (control.element in self._next_numbers or _may_page(control)) or control.is_disabled:
            return None
        if control.target and same_address(control.target, self._page.url):
            return None
        if (
            control.element.tag == "a"
            and control.element.get("href") is None
            and not control.element.get("onclick")
        ):
            # On the last page, many sites keep Next and drop its address.
            pager = self.pager_around(control.element)
            if not pager or pager.link_to(pager.shown + 1) is None:
                return None
        return self.weigh(control)

    def _place(self, control: Control) -> Iterator[str]:
        if words.NAMED_PAGER.search(control.surroundings) or "Page$" in control.element.get("href", ""):
            yield "in a named pager"
        if self.pager_around(control.element):
            yield "beside page numbers"
        if control.element.tag == "link":
            yield "in the head"
            if self._ends_here():
                yield "the page links back but not on"
        elif any(map(is_hidden, (control.element, *control.element.iterancestors()))):
            yield "hidden"

    def _ends_here(self) -> bool:
        """Some sites name a next page in the head of their last one."""
        url = self._page.url
        if (place_of(url).page or 0) < 2:
            return False
        targets = {target_of(self._page, link) for link in self._page.root.iter("a")}
        ahead = {pages_ahead(url, target) for target in targets if target}
        return -1 in ahead and 1 not in ahead

    def _direction(self, control: Control) -> Iterator[str]:
        url, target = self._page.url, control.target
        if target is None:
            yield "needs a script"
            return
        if not same_host(url, target):
            yield "to another site"
        ahead, by_number = pages_ahead(url, target), self._numbers_ahead(control.element, target)
        if by_number == 1 and not (self._crowded and ahead is None):
            yield "to the next number"
        if (by_number or ahead or 0) < 0:
            yield "back in this list"
        elif (by_number or ahead or 0) > 1 and (by_number or self.pagers):
            yield "skips pages"
        elif ahead:
            yield (
                "to the next page of this list"
                if ahead == 1 and place_of(target).page
                else "further in this list"
            )
        elif counts_up(url, target):
            yield "address counts up"
        elif self._crowded and self.pager_around(control.element):
            yield "one pager of many"
        elif place_of(url).page is None and place_of(target).page in (1, 2):
            yield "to the second page of a list"

    def _numbers_ahead(self, element: Element, target: str) -> int | None:
        """How many pages ahead the target is, by the page numbers around the control."""
        pager = self.pager_around(element)
        if pager is None or pager.marker is None:
            return None
        for number in sorted(pager.numbers, key=lambda one: abs(one.value - pager.shown - 1))[:30]:
            if number.link is not None and target_of(self._page, number.link) == target:
                return number.value - pager.shown
        following = pager.link_to(pager.shown + 1)
        if following is None or not (following_target := target_of(self._page, following)):
            return None
        beyond = pages_ahead(following_target, target)
        if beyond is None and pager.is_a_block and not counts_up(self._page.url, target):
            return len(pager.numbers)
        return beyond + 1 if beyond and beyond > 0 else None


def _names(element: Element) -> Iterator[str]:
    yield from filter(None, map(element.get, ("class", "id", "name", "data-testid", "data-icon")))
    if element.tag in ("img", "input", "use"):
        yield (element.get("src") or element.get("href") or "")[-60:].rpartition("/")[2]


def _may_page(control: Control) -> bool:
    """A quick test that spares most links the full weighing."""
    if len(control.text) > _LONGEST_TEXT and not control.is_rel_next:
        return False
    return any(_sayings(control)) or bool(
        words.NAMED_PAGER.search(control.names)
        or re.search(r"(?i)page[=/-]\d", control.element.get("href", ""))
    )


def _sayings(control: Control) -> Iterator[str]:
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


def _objections(control: Control, *, numbered: bool) -> Iterator[str]:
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
