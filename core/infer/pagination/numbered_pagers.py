"""Pagers made of page numbers: where they are, and which page each shows."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from pagepluck.core.document import Element, Leaf, Page, cache_per_page, chain, holder, siblings_of
from pagepluck.core.infer.features.labels import texts_in
from pagepluck.core.infer.pagination import vocabulary
from pagepluck.core.infer.pagination.page_urls import same_address, target_of, url_position
from pagepluck.core.infer.pagination.weights import Limits

_NUMBER = re.compile(r"\W*+(?:(?:page|seite|p[aá]gina|стр\w*|第)\W*+)?(\d{1,6})\W*+[页頁]?\W*", re.IGNORECASE)
_RANGE = re.compile(r"\W*(\d{1,6}) ?[-–] ?(\d{1,6})\W*")
_AFTER_A_CAPTION = re.compile(r"[^:：]{1,40}[:：]\W*(\d{1,6})\W*")


class PageNumber(NamedTuple):
    value: int
    leaf: Leaf
    wrappers: list[Element]
    """The elements between the pager and the number, outermost first."""
    link: Element | None


@dataclass(frozen=True)
class NumberedPager:
    element: Element
    numbers: list[PageNumber]
    shown: int
    """The number of this page."""
    marker: PageNumber | None
    """That number in the pager, if it stands out from the rest."""

    @property
    def is_a_block(self) -> bool:
        """Tell whether it shows pages such as 11 to 20, so that its Next may well lead to 21."""
        values = [one.value for one in self.numbers]
        return (
            len(values) in Limits.BLOCK_SIZES
            and values[0] % len(values) == 1
            and values[-1] % len(values) == 0
        )

    @cached_property
    def next_link(self) -> Element | None:
        """Return the number after that of this page."""
        links = (one.link for one in self.numbers if one.value == self.shown + 1 and one.link is not None)
        return next(links, None)


class Pagers:
    """Finds the pagers of a page. A list of forum threads has one in each row."""

    def __init__(self, page: Page) -> None:
        self.all = _find_pagers(page)
        self._inside = {pager.element: place for place, pager in enumerate(self.all)}
        self._beside: dict[Element, int] = {}
        for element, place in self._inside.items():
            for above in islice(element.iterancestors(), 2):
                self._beside.setdefault(above, place)

    def around(self, element: Element) -> NumberedPager | None:
        """Return the first pager that holds an element, or else stands beside it."""
        above = list(islice(element.iterancestors(), Limits.LEVELS_TO_THE_PAGER))
        wrappers = above[: 2 if above and len(above[0]) == 1 else 1]
        inside = [self._inside[one] for one in above if one in self._inside]
        places = inside or [self._beside[one] for one in wrappers if one in self._beside]
        return self.all[min(places)] if places else None


pagers_of = cache_per_page(Pagers)


def _find_pagers(page: Page) -> list[NumberedPager]:
    pagers: dict[Element, NumberedPager | None] = {}
    for link in page.root.iter("a", "button"):
        if len(link) >= Limits.NUMBER_CHILDREN or _page_number("".join(link.itertext())) is None:
            continue
        for element in islice(link.iterancestors(), Limits.LEVELS_TO_THE_PAGER):
            if element in pagers:
                break
            numbers = _numbers_in(element)
            if numbers is None or len(numbers) > 1:
                pagers[element] = _read_pager(page, element, numbers) if numbers else None
                break
    return [pager for pager in pagers.values() if pager]


def _numbers_in(element: Element) -> list[PageNumber] | None:
    """Return the page numbers in an element. None if it holds too much else to be a pager."""
    numbers, others = [], 0
    for leaf in islice(texts_in(element), Limits.PAGER_TEXTS):
        number = _page_number(leaf.value)
        if (number := _caption(leaf) if number is None else number) is not None:
            wrappers = chain(element, holder(leaf))
            link = next((one for one in wrappers if one.tag in ("a", "button")), None)
            numbers.append(PageNumber(number, leaf, wrappers, link))
        elif (others := others + 1) > Limits.OTHER_TEXTS:
            return None
    return numbers


def _page_number(text: str) -> int | None:
    """Return the page that a text stands for: its number, or the range of its rows, as "51-100" is page 2."""
    if found := _NUMBER.fullmatch(text):
        return int(found[1])
    if (found := _RANGE.fullmatch(text)) is None:
        return None
    first, last = map(int, found.groups())
    size = last - first + 1
    is_range_of_rows = size > 2 and last % size == 0 and first not in Limits.YEARS
    return last // size if is_range_of_rows else None


def _caption(leaf: Leaf) -> int | None:
    """Return the number in "Pages: [1]", when the link to page 2 comes straight after it."""
    found = _AFTER_A_CAPTION.fullmatch(leaf.value.strip())
    if found is None or int(found[1]) % min(Limits.BLOCK_SIZES) != 1:
        return None
    after = next(siblings_of(leaf, before=False), None)
    return int(found[1]) if isinstance(after, Element) and after.tag == "a" else None


def _read_pager(page: Page, element: Element, numbers: list[PageNumber]) -> NumberedPager | None:
    values = {one.value for one in numbers}
    linked = {one.value for one in numbers if one.link is not None}
    if not any(value + 1 in values for value in values) or len(values) * 2 < len(numbers):
        return None
    beside = [one for one in numbers if linked & {one.value - 1, one.value + 1}]
    for is_marked in (_is_aria_current, _is_named_current, _is_no_link, _leads_here):
        marked = [one for one in beside if is_marked(page, one)]
        # "Page 2 of 9" repeats numbers; the marker is the one that no link stands for.
        marked = [one for one in marked if one.link is not None or one.value not in linked]
        if len({one.value for one in marked}) == 1 and _is_in_order(marked[-1], numbers):
            return NumberedPager(element, numbers, marked[-1].value, marked[-1])
    shown = url_position(page.url).page or 1
    return NumberedPager(element, numbers, shown, None) if values & {shown - 1, shown + 1} else None


def _is_in_order(marker: PageNumber, numbers: list[PageNumber]) -> bool:
    """Tell whether the nearest links on both sides of the marker fit around it."""
    place = numbers.index(marker)
    before = [one.value for one in numbers[:place] if one.link is not None]
    after = [one.value for one in numbers[place + 1 :] if one.link is not None]
    return (not before or before[-1] < marker.value) and (not after or after[0] > marker.value)


def _is_aria_current(page: Page, number: PageNumber) -> bool:
    return "@aria-current" in map(current_mark, number.wrappers)


def _is_named_current(page: Page, number: PageNumber) -> bool:
    return any(map(current_mark, number.wrappers))


def _is_no_link(page: Page, number: PageNumber) -> bool:
    link = number.link
    return link is None or link.get("disabled") is not None or (link.tag == "a" and link.get("href") is None)


def _leads_here(page: Page, number: PageNumber) -> bool:
    target = None if number.link is None else target_of(page, number.link)
    return target is None or same_address(target, page.url)


def current_mark(element: Element) -> str | None:
    if element.get("aria-current", "false") != "false":
        return "@aria-current"
    return next(filter(vocabulary.NAMED_CURRENT.search, element.get("class", "").split()), None)
