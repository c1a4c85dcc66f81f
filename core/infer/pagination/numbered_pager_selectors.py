"""Writes XPaths for the link after the marked number of a pager."""

import re
from collections.abc import Iterator
from itertools import islice

from pagepluck.core.document import Element, Leaf, Page, holder, literal, self_and_ancestors, tidy
from pagepluck.core.infer.features.label_finder import texts_beside
from pagepluck.core.infer.pagination import vocabulary
from pagepluck.core.infer.pagination.numbered_pagers import NumberedPager, current_mark
from pagepluck.core.infer.pagination.page_urls import target_of
from pagepluck.core.infer.pagination.weights import Limits
from pagepluck.core.infer.selectors.absolute_paths import anchors, paths_down, positional_path
from pagepluck.core.infer.selectors.xpath_steps import class_test, name_test

_IS_NUMBER = "translate(.,'[]()|·,\xa0','')>0"
_IS_RANGE = "translate(.,'[]()|·,\xa0 -–','')>0"


def number_paths(page: Page, pager: NumberedPager) -> Iterator[str]:
    """Yield XPaths for the first link after the marked number, which may open the next block."""
    if pager.marker is None:
        return
    item, tests = _marked_item(page, pager)
    following = pager.next_link
    shows_ranges = bool(re.search(r"\d ?[-–] ?\d", pager.marker.leaf.value))
    tag = "a" if following is None else name_test(following)
    bare = following is not None and following.getparent() is pager.element
    move = f"following-sibling::{tag}[1]" if bare else f"following-sibling::*[.//{tag}][1]//{tag}"
    move += "".join(f"[not(contains(.,{literal(text)}))]" for text in _other_links(pager))
    for start in _pager_xpaths(page, pager, f"{'' if bare else '*/'}{tag}[{_IS_NUMBER}]"):
        for xpath in (f"{start}/{item}[{test}]/{move}" for test in tests):
            yield xpath.replace(_IS_NUMBER, _IS_RANGE) if shows_ranges else xpath


def gap_paths(page: Page, pager: NumberedPager) -> Iterator[str]:
    """Yield XPaths for a pager that leaves the shown page's number out: the link after that gap."""
    link = pager.next_link
    if link is None or any(one.value == pager.shown for one in pager.numbers):
        return
    bare = link.getparent() is pager.element
    links, others = ("a", "../a") if bare else ("*/a", "../../*/a")
    after_gap = f"{links}[not(. - 1 = {others})][. = 2 or . - 2 = {others}]"
    yield from (f"{start}/{after_gap}" for start in _pager_xpaths(page, pager, f"{links}[{_IS_NUMBER}]"))


def _pager_xpaths(page: Page, pager: NumberedPager, has_numbers: str) -> list[str]:
    """Return XPaths for a pager's element. Lists grow, so those that count elements come last."""
    named = [
        start.then(next(paths_down(page, top, pager.element))) for top, start in anchors(page, pager.element)
    ]
    named.sort(key=lambda way: -way.score - bool(vocabulary.NAMED_PAGER.search(way.xpath)))
    uncounted = [way.xpath for way in named if not re.search(r"\[\d+\]", way.xpath)]
    by_content = f"//{name_test(pager.element)}[{has_numbers}]"
    return [
        *uncounted[:3],
        by_content,
        *(way.xpath for way in named[:2]),
        positional_path(None, pager.element).xpath,
    ]


def _other_links(pager: NumberedPager) -> list[str]:
    """Return links such as "Show all", which come after the number of the last page."""
    texts = (
        tidy(leaf.value)
        for leaf in islice(texts_beside(pager.numbers[-1].leaf, before=False), Limits.LINKS_AFTER_THE_NUMBERS)
        if _is_linked(pager, leaf)
    )
    paging = (vocabulary.NEXT, vocabulary.ENDS, vocabulary.OLDER, vocabulary.MORE_OF)
    return [text for text in texts if not any(said.search(text) for said in paging)]


def _is_linked(pager: NumberedPager, leaf: Leaf) -> bool:
    around = self_and_ancestors(holder(leaf))
    return pager.element in around and any(one.tag == "a" for one in around)


def _marked_item(page: Page, pager: NumberedPager) -> tuple[str, list[str]]:
    """Return the step to the pager's child with the marker, and tests that only it passes."""
    assert pager.marker is not None
    wrappers = pager.marker.wrappers
    if not wrappers:
        return "text()", ["translate(.,'0123456789','')!=.][last()", _IS_NUMBER]
    item, tests = wrappers[0], []
    others = [wrapper for one in pager.numbers if one != pager.marker for wrapper in one.wrappers]
    for element in wrappers:
        for test in _marker_tests(page, element, others):
            tests.append(test if element is item else f".//{name_test(element)}[{test}]")
    if pager.marker.link is None:
        tests += [f"not(.//a) and {_IS_NUMBER}", f"not(.//a) and {_IS_NUMBER}][last()"]
    elif (href := pager.marker.link.get("href")) is None:
        tests.append(f"not(descendant-or-self::a/@href) and {_IS_NUMBER}")
    elif target_of(page, pager.marker.link) is None:
        tests.append(f"descendant-or-self::a/@href={literal(href)} and {_IS_NUMBER}")
    return name_test(item), tests


def _marker_tests(page: Page, element: Element, others: list[Element]) -> Iterator[str]:
    """Yield tests that only the marker passes: a name for "current", or a class of its own."""
    mark = current_mark(element)
    if mark == "@aria-current":
        yield f"{mark}={literal(element.get('aria-current', ''))}"
    common = {name for other in others for name in other.get("class", "").split()}
    names = [name for name in element.get("class", "").split() if name not in common]
    for name in sorted(names, key=lambda name: name != mark):
        if name == mark or not (vocabulary.NAMED_END.search(name) or re.search(r"\d$", name)):
            yield class_test(page, str(element.tag), name)
    if element.get("disabled") is not None:
        yield "@disabled and .>0"
    if element.tag in ("b", "strong") and all(other.tag != element.tag for other in others):
        yield ".>0"
