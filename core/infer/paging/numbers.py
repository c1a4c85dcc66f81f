"""Pagers made of page numbers: which page is shown, and a rule for the one after it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from pagepluck.core.documents.nodes import Element, Leaf, Node, parent_of
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.urls import clean_url
from pagepluck.core.documents.walks import chain, siblings_of
from pagepluck.core.documents.xpath import literal
from pagepluck.core.infer.paging import words
from pagepluck.core.infer.paging.addresses import place_of, same_address
from pagepluck.core.infer.paths.routes import anchors, exact_way, ways_down
from pagepluck.core.infer.paths.steps import class_test, name_test
from pagepluck.core.infer.survey.labels import labels_beside, texts_in

_NUMBER = re.compile(r"\W*(?:(?:page|seite|p[aá]gina|стр\w*|第)\W*)?(\d{1,6})\W*[页頁]?\W*", re.IGNORECASE)
_AFTER_A_CAPTION = re.compile(r"[^:：]{1,40}[:：]\W*(\d{1,6})\W*")
_LEVELS_TO_THE_PAGER = 4
_LONGEST_PAGER = 3000
_OTHER_TEXTS = 14
_IS_NUMBER = "translate(.,'[]()|·,\xa0','')>0"


class Number(NamedTuple):
    value: int
    leaf: Leaf
    link: Element | None


@dataclass(frozen=True)
class Pager:
    element: Element
    numbers: list[Number]
    shown: int
    """The number of this page."""
    marker: Number | None
    """That number in the pager, if it stands out from the rest."""

    @property
    def is_a_block(self) -> bool:
        """Whether it shows pages such as 11 to 20, so that its Next may well lead to 21."""
        values = [one.value for one in self.numbers]
        return len(values) in (5, 10) and values[0] % len(values) == 1 and values[-1] % len(values) == 0

    def link_to(self, value: int) -> Element | None:
        return next((one.link for one in self.numbers if one.value == value and one.link is not None), None)


def target_of(page: Page, link: Element) -> str | None:
    """Where a link leads; None if it needs a script or stays on the page."""
    href = link.get("href", "").strip()
    address = page.absolute(href) if href and not href.startswith("#") else None
    if address and not page.url and ":" not in address:
        return address
    return address and clean_url(address, page.encoding)


def find_pagers(page: Page) -> list[Pager]:
    pagers: dict[Element, Pager | None] = {}
    for link in page.root.iter("a", "button"):
        if len(link) < 4 and _NUMBER.fullmatch("".join(link.itertext())):
            for element in islice(link.iterancestors(), _LEVELS_TO_THE_PAGER):
                if element not in pagers:
                    if (numbers := _numbers_in(element)) is not None and len(numbers) < 2:
                        continue
                    pagers[element] = _read_pager(page, element, numbers) if numbers else None
                break
    return [pager for pager in pagers.values() if pager]


def number_rules(page: Page, pager: Pager) -> Iterator[str]:
    """The first link after the marked number: at the end of a block of ten, the link to the next block."""
    if pager.marker is None:
        return
    item, tests = _marked_item(page, pager)
    following = pager.link_to(pager.shown + 1)
    tag = "a" if following is None else name_test(following)
    bare = following is not None and following.getparent() is pager.element
    move = f"following-sibling::{tag}[1]" if bare else f"following-sibling::*[.//{tag}][1]//{tag}"
    move += "".join(f"[not(contains(.,{literal(text)}))]" for text in _other_links(pager))
    for start in _ways_to(page, pager, f"{'' if bare else '*/'}{tag}[{_IS_NUMBER}]"):
        yield from (f"{start}/{item}[{test}]/{move}" for test in tests)


def _ways_to(page: Page, pager: Pager, has_numbers: str) -> list[str]:
    """Lists grow and shrink, so a way that counts elements comes last."""
    named = [
        start.then(next(ways_down(page, top, pager.element))) for top, start in anchors(page, pager.element)
    ]
    named.sort(key=lambda way: -way.weight - bool(words.NAMED_PAGER.search(way.xpath)))
    uncounted = [way.xpath for way in named if not re.search(r"\[\d+\]", way.xpath)]
    by_content = f"//{name_test(pager.element)}[{has_numbers}]"
    return [
        *uncounted[:3],
        by_content,
        *(way.xpath for way in named[:2]),
        exact_way(None, pager.element).xpath,
    ]


def _other_links(pager: Pager) -> list[str]:
    """Links such as "Show all", which come after the number of the last page."""
    texts = (
        label.text
        for label in islice(labels_beside(pager.numbers[-1].leaf, before=False), 4)
        if _is_linked(pager, label.leaf)
    )
    paging = (words.NEXT, words.ENDS, words.OLDER, words.MORE_OF)
    return [text for text in texts if not any(said.search(text) for said in paging)]


def _is_linked(pager: Pager, leaf: Leaf) -> bool:
    holder = parent_of(leaf)
    lineage = [] if holder is None else [holder, *holder.iterancestors()]
    return pager.element in lineage and any(one.tag == "a" for one in lineage)


def _numbers_in(element: Element) -> list[Number] | None:
    """None if the element holds too much else to be a pager."""
    numbers, others = [], 0
    for leaf in islice(texts_in(element), _LONGEST_PAGER):
        holder = parent_of(leaf)
        assert holder is not None
        if found := _NUMBER.fullmatch(leaf.value) or _caption(leaf):
            link = next((one for one in chain(element, holder) if one.tag in ("a", "button")), None)
            numbers.append(Number(int(found[1]), leaf, link))
        elif (others := others + 1) > _OTHER_TEXTS:
            return None
    return numbers


def _caption(leaf: Leaf) -> re.Match[str] | None:
    """The number in "Pages: [1]", when the link to page 2 comes straight after it."""
    found, after = _AFTER_A_CAPTION.fullmatch(leaf.value.strip()), next(siblings_of(leaf, before=False), None)
    linked = found and after is not None and not isinstance(after, Leaf) and after.tag == "a"
    return found if found and linked and int(found[1]) % 5 == 1 else None


def _read_pager(page: Page, element: Element, numbers: list[Number]) -> Pager | None:
    values = {one.value for one in numbers}
    linked = {one.value for one in numbers if one.link is not None}
    if not any(value + 1 in values for value in values) or len(values) * 2 < len(numbers):
        return None
    beside = [one for one in numbers if linked & {one.value - 1, one.value + 1}]
    for is_marked in (_is_named_current, _is_no_link, _leads_here):
        marked = [one for one in beside if is_marked(page, element, one)]
        # "Page 2 of 9" repeats numbers; the marker is the one that no link stands for.
        marked = [one for one in marked if one.link is not None or one.value not in linked]
        if len({one.value for one in marked}) == 1 and _is_in_order(marked[-1], numbers):
            return Pager(element, numbers, marked[-1].value, marked[-1])
    shown = place_of(page.url).page or 1
    return Pager(element, numbers, shown, None) if values & {shown - 1, shown + 1} else None


def _is_in_order(marker: Number, numbers: list[Number]) -> bool:
    """Whether the nearest links on both sides of the marker fit around it."""
    place = numbers.index(marker)
    before, after = (
        [one.value for one in side if one.link is not None]
        for side in (numbers[:place], numbers[place + 1 :])
    )
    return all(value < marker.value for value in before[-1:]) and all(
        value > marker.value for value in after[:1]
    )


def _is_named_current(page: Page, pager: Element, number: Number) -> bool:
    return any(map(_current_mark, _wrappers(pager, number)))


def _is_no_link(page: Page, pager: Element, number: Number) -> bool:
    link = number.link
    return link is None or link.get("disabled") is not None or (link.tag == "a" and link.get("href") is None)


def _leads_here(page: Page, pager: Element, number: Number) -> bool:
    target = None if number.link is None else target_of(page, number.link)
    return target is None or same_address(target, page.url)


def _wrappers(pager: Element, number: Number) -> list[Element]:
    holder = parent_of(number.leaf)
    return [] if holder is None else chain(pager, holder)


def _current_mark(element: Element) -> str | None:
    if element.get("aria-current", "false") != "false":
        return "@aria-current"
    return next(filter(words.NAMED_CURRENT.search, element.get("class", "").split()), None)


def _marked_item(page: Page, pager: Pager) -> tuple[str, list[str]]:
    """The step to the pager's child that holds the marker, and tests that tell it from the others."""
    assert pager.marker is not None
    wrappers = _wrappers(pager.element, pager.marker)
    if not wrappers:
        return "text()", ["translate(.,'0123456789','')!=.][last()", _IS_NUMBER]
    item, tests = wrappers[0], []
    others: list[Node] = [
        w for one in pager.numbers if one != pager.marker for w in _wrappers(pager.element, one)
    ]
    for element in wrappers:
        for test in _marks(page, element, [one for one in others if not isinstance(one, Leaf)]):
            tests.append(test if element is item else f".//{name_test(element)}[{test}]")
    if pager.marker.link is None:
        tests += [f"not(.//a) and {_IS_NUMBER}", f"not(.//a) and {_IS_NUMBER}][last()"]
    elif (href := pager.marker.link.get("href")) is None:
        tests.append(f"not(descendant-or-self::a/@href) and {_IS_NUMBER}")
    elif target_of(page, pager.marker.link) is None:
        tests.append(f"descendant-or-self::a/@href={literal(href)} and {_IS_NUMBER}")
    return name_test(item), tests


def _marks(page: Page, element: Element, others: list[Element]) -> Iterator[str]:
    """Tests that only the marker passes: a name for "current", or else any class that the others lack."""
    mark = _current_mark(element)
    if mark == "@aria-current":
        yield f"{mark}={literal(element.get('aria-current', ''))}"
    common = {name for other in others for name in other.get("class", "").split()}
    names = [name for name in element.get("class", "").split() if name not in common]
    for name in sorted(names, key=lambda name: name != mark):
        if name == mark or not (words.NAMED_END.search(name) or re.search(r"\d$", name)):
            yield class_test(page, str(element.tag), name)
    if element.get("disabled") is not None:
        yield "@disabled and .>0"
    if element.tag in ("b", "strong") and all(other.tag != element.tag for other in others):
        yield ".>0"
