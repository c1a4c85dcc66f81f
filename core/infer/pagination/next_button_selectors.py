"""Writes XPaths that find a Next control again on the later pages."""

import re
from collections.abc import Iterator

from pagepluck.core.document import Element, Page, literal
from pagepluck.core.infer.pagination import vocabulary
from pagepluck.core.infer.pagination.links_and_buttons import PagingControl
from pagepluck.core.infer.pagination.next_link_scoring import ScoredControl
from pagepluck.core.infer.pagination.page_urls import target_of
from pagepluck.core.infer.pagination.weights import Limits
from pagepluck.core.infer.selectors.absolute_paths import anchors
from pagepluck.core.infer.selectors.xpath_steps import class_test, exact_text_test, name_test


def control_paths(page: Page, scored: ScoredControl) -> Iterator[str]:
    control = scored.control
    steps = [f"//{name_test(control.element)}[{test}]" for test in _tests(page, control)]
    scopes = [start.xpath for top, start in anchors(page, control.element) if top is not control.element]
    scoped = [scope + step for scope in scopes[: Limits.SCOPES] for step in steps]
    # An arrow alone also stands in menus and sliders, which other pages may have.
    plain = not scored.signals & {"arrow", "double arrow"} or scored.signals & {"rel is next", "named next"}
    in_pager = [] if plain else [xpath for xpath in scoped if vocabulary.NAMED_PAGER.search(xpath)]
    for xpath in (*in_pager, *steps, *scoped, *(f"({step})[last()]" for step in steps)):
        if finds(page, xpath, control):
            yield xpath


def finds(page: Page, xpath: str, control: PagingControl) -> bool:
    """Tell whether the first match is the control, or its twin in a second pager."""
    found = page.xpath(xpath)
    if not found or found[0] is control.element:
        return bool(found)
    if control.target:
        return target_of(page, found[0]) == control.target
    return control.element in found and dict(found[0].attrib) == dict(control.element.attrib)


def _tests(page: Page, control: PagingControl) -> Iterator[str]:
    """Yield predicates for the control that a Previous in its place would not pass, the safest first."""
    element = control.element
    if control.is_rel_next:
        yield "@rel='next'" if element.get("rel") == "next" else f"@rel={literal(element.get('rel', ''))}"
    inner = [(part, _predicate_template(element, part)) for part in control.parts]
    yield from (way.format(test) for part, way in inner for test in _attribute_tests(page, part, sure=True))
    if element.tag == "input" and control.text:
        yield f"@value={literal(element.get('value', ''))}"
    elif stem := re.match(r"(\D*[^\d\s])\s*\d", control.text):
        yield f"starts-with(normalize-space(),{literal(stem[1])})"
        yield f"contains(.,{literal(max(stem[1].split(), key=len))})"
    elif control.text and not control.text.isdecimal():
        yield exact_text_test(element)
    yield from (way.format(test) for part, way in inner for test in _attribute_tests(page, part, sure=False))


def _predicate_template(element: Element, part: Element) -> str:
    """Return a template that puts a test on a part of the control, or on its parent."""
    if part is element:
        return "{}"
    return f"{'parent::' if part is element.getparent() else './/'}{name_test(part)}[{{}}]"


def _attribute_tests(page: Page, element: Element, *, sure: bool) -> Iterator[str]:
    """Yield predicates on attributes that say "next", or without `sure` that may mark an arrow."""
    for name in element.get("class", "").split():
        if _says_next(name) if sure else vocabulary.NAMED_RIGHT.search(name):
            yield class_test(page, str(element.tag), name)
    for key in ("aria-label", "id", "name", "data-testid", "title", "alt"):
        value = element.get(key, "")
        if value and (_says_next(value) or not sure) and (stem := re.match(r"\D*", value)):
            if stem[0] == value or key in ("id", "name"):
                yield f"@{key}={literal(value)}"
            elif _says_next(stem[0]):
                yield f"starts-with(@{key},{literal(stem[0])})"
    picture = element.get("src", "").partition("?")[0].rpartition("/")[2]
    if picture and len(picture) < 60 and (_says_next(picture) or not sure):
        yield f"contains(@src,{literal(picture)})"


def _says_next(text: str) -> bool:
    said = vocabulary.NAMED_NEXT.search(text) or vocabulary.NEXT.search(text)
    return bool(said) and not vocabulary.NAMED_BACK.search(text)
