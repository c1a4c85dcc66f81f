"""Finds the way on in a scripted pager whose controls have no words: a bare icon, or the next number.

Their place in the pager is the only evidence, so they must be pressed before they are believed.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pagepluck.core.document import Element, Page, is_hidden, parent_or_root, self_and_ancestors, tidy
from pagepluck.core.extract import submits
from pagepluck.core.infer.features.value_types import has_alnum
from pagepluck.core.infer.pagination import vocabulary
from pagepluck.core.infer.pagination.links_and_buttons import PagingControl
from pagepluck.core.infer.pagination.numbered_pagers import current_mark
from pagepluck.core.infer.pagination.weights import Limits
from pagepluck.core.infer.selectors.absolute_paths import unique_path
from pagepluck.core.infer.selectors.xpath_steps import class_test, name_test

_FIRST_PAGE_OF_MANY = re.compile(
    r"\D{0,20}1(?: ?[-–~] ?\d+| \w{1,4} \d+)?(?: ?/ ?| \w{1,5} )\d[\d,.]*\D{0,20}"
)
"""Such as "1–25 of 230", "Page 1 of 10" and "1 / 10"."""
_STARTS_A_PAGER = (
    "//*[text()[contains(., '1')]][count(.//*) < 5][not(self::script or self::style or self::option)]"
)
_MAY_SHOW_A_SIGN = (
    "descendant-or-self::*[@role='button' or self::button or self::a or self::i or self::img"
    " or local-name()='svg']"
)


class PagerControl(NamedTuple):
    """An element that may lead to the next page."""

    element: Element
    xpath: str
    """It also finds the element on later pages, where the pager shows other numbers."""
    pager: Element


def find_unlabelled_controls(page: Page) -> Iterator[PagerControl]:
    """Yield the likely controls of each pager that shows its first page, a pager's best one first."""
    for start in page.xpath(_STARTS_A_PAGER):
        if (text := _text(start)) == "1":
            found = _in_numbered_pager(page, _outermost_wrapper(start))
        elif _FIRST_PAGE_OF_MANY.fullmatch(text):
            found = _beside_counter(page, start)
        else:
            continue
        yield from (control for control in found if _is_safe_to_press(page, control.element))


def _in_numbered_pager(page: Page, first: Element) -> Iterator[PagerControl]:
    """Yield the icons after the last page number, and then the number after the marked one."""
    second = next(first.itersiblings("*"), None)
    if second is None or _text(second) != "2":
        return
    pager = parent_or_root(first)
    last = [item for item in pager.iterchildren("*") if _text(item).isdecimal()][-1]
    icons, wrapper = _icons_after(last), _outermost_wrapper(pager)
    # The numbers may have a wrapper of their own, between the arrows.
    if not icons and any(map(_is_icon, islice(wrapper.itersiblings("*", preceding=True), 1))):
        icons = _icons_after(wrapper)
    yield from (PagerControl(icon, _xpath_from_the_end(page, icon), pager) for icon in icons)
    if test := _current_test(page, first, second):
        xpath = f"{unique_path(page, pager)}/*[{test}]/following-sibling::*[1][. > 0]"
        yield PagerControl(second, xpath, pager)


def _beside_counter(page: Page, counter: Element) -> Iterator[PagerControl]:
    """Yield the first usable icon after a page counter, if a disabled one beside it stands for Previous."""
    for item in self_and_ancestors(counter, Limits.LEVELS_TO_A_NAMED_PAGER):
        pager = parent_or_root(item)
        icons = _icons_after(item)
        before = [one for one in islice(item.itersiblings("*", preceding=True), 2) if _is_icon(one)]
        usable = [icon for icon in icons if not _is_disabled(page, icon)]
        if usable and any(_is_disabled(page, one) for one in (*before, *icons[: icons.index(usable[0])])):
            yield PagerControl(usable[0], _xpath_from_the_end(page, usable[0]), pager)
            return


def _icons_after(item: Element) -> list[Element]:
    """Return the wordless siblings that directly follow an element, with groups of buttons unpacked."""
    icons: list[Element] = []
    for sibling in islice(item.itersiblings("*"), Limits.LINKS_AFTER_THE_NUMBERS):
        if _has_words(sibling) or sibling.xpath("descendant-or-self::*[self::input or self::select]"):
            break
        if _is_icon(sibling):
            icons += sibling.xpath(".//button") or [sibling]
    return icons


def _is_icon(element: Element) -> bool:
    """Tell whether an element has no words but shows a sign, unlike a spacer."""
    if _has_words(element) or element.tag in ("script", "style"):
        return False
    return bool(_text(element) or element.xpath(_MAY_SHOW_A_SIGN))


def _xpath_from_the_end(page: Page, icon: Element) -> str:
    """Return an XPath that counts from the pager's end, as the numbers before an icon vary."""
    item = icon
    while (above := item.getparent()) is not None and len(above.findall("*")) == 1:
        item = above
    after = sum(1 for _ in item.itersiblings("*"))
    place = f"last() - {after}" if after else "last()"
    inner = "" if item is icon else f"//{name_test(icon)}"
    return f"{unique_path(page, parent_or_root(item))}/*[{place}][not(. > 0)]{inner}"


def _current_test(page: Page, current: Element, other: Element) -> str | None:
    """Return a predicate that tells the current page's item from another."""
    others = {name for part in other.iter("*") for name in part.get("class", "").split()}
    for part in current.iter("*"):
        if (mark := current_mark(part)) and mark not in others:
            is_aria = mark == "@aria-current"
            test = f"{mark} != 'false'" if is_aria else class_test(page, str(part.tag), mark)
            return test if part is current else f".//*[{test}]"
    return None


def _is_safe_to_press(page: Page, element: Element) -> bool:
    control = PagingControl(page, element)
    is_link = any(PagingControl(page, link).target for link in element.iter("a"))
    # One that has a label has been judged by it.
    is_labelled = not control.text.isdecimal() and any(map(has_alnum, control.hints))
    return not (
        is_link
        or is_labelled
        or _is_disabled(page, element)
        or any(submits(page, part) for part in element.iter("a", "button", "input"))
        or vocabulary.JUMP.fullmatch(control.text)
        or vocabulary.NAMED_SLIDER.search(control.surroundings)
        or any(map(is_hidden, self_and_ancestors(element)))
    )


def _is_disabled(page: Page, element: Element) -> bool:
    return any(PagingControl(page, part).is_disabled for part in (element, *element.iter("button")))


def _outermost_wrapper(element: Element) -> Element:
    """Return the highest ancestor that holds nothing but this element and decoration."""
    text = _text(element)
    for above in islice(element.iterancestors(), Limits.LEVELS_TO_THE_PAGER):
        if _text(above) != text or (len(above) > 1 and not text.isdecimal()) or len(above) > 4:
            break
        element = above
    return element


def _has_words(element: Element) -> bool:
    return has_alnum(_text(element))


def _text(element: Element) -> str:
    return tidy(" ".join(element.itertext()))
