"""The rule that leads from each page of a list to the next, from a click or from none."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any
from urllib.parse import parse_qsl, urlsplit
from weakref import WeakKeyDictionary

from pagepluck.core.documents.data import is_data
from pagepluck.core.documents.nodes import Element, as_node, element_of
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.xpath import literal
from pagepluck.core.extract.forms import press
from pagepluck.core.extract.paging import next_request
from pagepluck.core.infer.data.paging import data_paging
from pagepluck.core.infer.paging import words
from pagepluck.core.infer.paging.addresses import same_address
from pagepluck.core.infer.paging.controls import Control
from pagepluck.core.infer.paging.numbers import Pager, number_rules, target_of
from pagepluck.core.infer.paging.weighing import Controls, Weighed
from pagepluck.core.infer.paths.label_routes import exact_text_test
from pagepluck.core.infer.paths.routes import anchors, only_route
from pagepluck.core.infer.paths.steps import class_test, name_test
from pagepluck.core.model.paging import ClickPaging, CounterPaging, FormPaging, Paging
from pagepluck.core.model.requests import Request

_CLICKABLE = ("a", "area", "button", "input")
_SCOPES = 5

_proposed: WeakKeyDictionary[Page, Paging | None] = WeakKeyDictionary()


def learn_next(page: Page, node: Any = None) -> Paging | None:
    """None if there is no next page, or if the clicked node is nothing that can be clicked."""
    if page.kind != "html" or is_data(node):
        return data_paging(page, as_node(node))
    if node is not None:
        return next(_rules(page, node), None)
    if page not in _proposed:
        _proposed[page] = next(_rules(page, None), None)
    return _proposed[page]


def find_next(page: Page) -> str | None:
    """The next page's address. None also when it has none, because a form or a script fetches it."""
    rule = learn_next(page)
    request = rule and _follow(page, rule)
    return request.url if request and request.method == "GET" else None


def check_next(page: Page, second_page: Page, rule: Paging) -> Paging | None:
    """The rule, or a mended one that leads to the second page and on. None if it goes back or in a circle."""
    first_step = _follow(page, rule)
    if page.kind != "html" or not isinstance(rule, str | FormPaging) or first_step is None:
        return rule
    if second_page.data == page.data or _goes_back(page, rule):
        return None
    if _leads_on(page, second_page, rule):
        return rule
    later = list(_rules(second_page, None))
    # A first page may say "More" where the others have a pager.
    either = [f"{one} | {rule}" for one in later if isinstance(one, str) and isinstance(rule, str)]
    for other in (*later, *_rules(page, None), *either):
        if _same_request(_follow(page, other), first_step) and _leads_on(page, second_page, other):
            return other
    # The second page is the last. The rule must end there, or be a Next whose circle a run will see.
    last = _weighed_match(second_page, rule)
    return rule if last is None or last.signals & {"says next", "hint says next", "named next"} else None


def _follow(page: Page, rule: Paging) -> Request | None:
    return next_request(page, rule, Request(page.url))


def _same_request(one: Request | None, other: Request) -> bool:
    return one is not None and (one.url, one.body) == (other.url, other.body)


def _weighed_match(page: Page, rule: str | FormPaging) -> Weighed | None:
    found = page.xpath(rule if isinstance(rule, str) else rule.xpath)
    element = _control_at(found[0]) if isinstance(found, list) and found else None
    return None if element is None else Controls(page).weigh(Control(page, element))


def _goes_back(page: Page, rule: str | FormPaging) -> bool:
    weighed = _weighed_match(page, rule)
    if weighed is None or "back in this list" not in weighed.signals:
        return False
    # Some sites number their pages from the oldest, so that Next counts down.
    return not weighed.signals & {"says next", "says older", "rel is next"}


def _leads_on(page: Page, second_page: Page, rule: Paging) -> bool:
    request = _follow(second_page, rule)
    if request is None or not isinstance(rule, str | FormPaging):
        return request is not None
    if request.method == "GET" and any(same_address(request.url, seen.url) for seen in (page, second_page)):
        return False
    weighed = _weighed_match(second_page, rule)
    wrong = weighed is not None and bool(weighed.signals & {"says previous", "skips pages"})
    return not wrong and not _goes_back(second_page, rule)


def _rules(page: Page, node: Any) -> Iterator[Paging]:
    """Best first."""
    controls = Controls(page)
    if node is None:
        for weighed in _worded_first(controls.ranked()):
            yield from _rules_for(page, controls, weighed)
    elif (element := _control_at(node)) is not None:
        yield from _clicked_rules(page, controls, controls.weigh(Control(page, element)))


def _worded_first(ranked: list[Weighed]) -> list[Weighed]:
    """Of the controls that lead to the best one's page, a Next makes a plainer rule than a number."""
    if not ranked:
        return []
    return sorted(
        ranked,
        key=lambda one: (
            one.control.target != ranked[0].control.target,
            not one.is_worded or one.pager is not None,
            one.pager is None,
        ),
    )


def _clicked_rules(page: Page, controls: Controls, clicked: Weighed) -> Iterator[Paging]:
    """A click on any page number, or on a link to the next block of them, means every page in turn."""
    pager = controls.pager_around(clicked.control.element)
    if pager and (clicked.control.text.strip("[]() ").isdecimal() or "skips pages" in clicked.signals):
        for other in _worded_first(controls.ranked()):
            if controls.pager_around(other.control.element) is pager:
                yield from _rules_for(page, controls, other)
        yield from _number_rules(page, controls, pager)
    else:
        yield from _rules_for(page, controls, clicked)
        yield _paging(page, clicked.control, only_route(page, clicked.control.element))


def _control_at(result: Any) -> Element | None:
    node = as_node(result)
    element = None if node is None else element_of(node)
    if element is None or element.tag in ("html", "body"):
        return None
    around = (one for one in (element, *element.iterancestors()) if one.tag in _CLICKABLE)
    inside = list(islice(element.iterdescendants(*_CLICKABLE), 2))
    return next(around, inside[0] if len(inside) == 1 else None if inside else element)


def _rules_for(page: Page, controls: Controls, weighed: Weighed) -> Iterator[Paging]:
    if weighed.pager:
        yield from _number_rules(page, controls, weighed.pager)
    else:
        yield from (_paging(page, weighed.control, xpath) for xpath in _xpaths(page, weighed))


def _xpaths(page: Page, weighed: Weighed) -> Iterator[str]:
    control = weighed.control
    steps = [f"//{name_test(control.element)}[{test}]" for test in _tests(page, control)]
    scopes = [start.xpath for top, start in anchors(page, control.element) if top is not control.element]
    scoped = [scope + step for scope in scopes[:_SCOPES] for step in steps]
    # An arrow alone also stands in menus and sliders, which other pages may have.
    plain = not weighed.signals & {"arrow", "double arrow"} or weighed.signals & {"rel is next", "named next"}
    in_pager = [] if plain else [xpath for xpath in scoped if words.NAMED_PAGER.search(xpath)]
    for xpath in (*in_pager, *steps, *scoped, *(f"({step})[last()]" for step in steps)):
        if _finds(page, xpath, control):
            yield xpath


def _number_rules(page: Page, controls: Controls, pager: Pager) -> Iterator[Paging]:
    link = pager.link_to(pager.shown + 1)
    if link is None:
        return
    control = Control(page, link)
    onward = (xpath for one in controls.beyond(pager) for xpath in _xpaths(page, one))
    or_next_block = "".join(f" | {xpath}" for xpath in islice(onward, 1))
    for xpath in (rule + or_next_block for rule in number_rules(page, pager)):
        if _finds(page, xpath, control):
            yield _paging(page, control, xpath)
    if control.target:
        yield from _counters(page, pager, control.target)


def _counters(page: Page, pager: Pager, target: str) -> Iterator[Paging]:
    """With no mark on the page that is shown, only the address can tell which comes next."""
    parts, number = urlsplit(target), str(pager.shown + 1)
    names = [key for key, value in parse_qsl(parts.query) if value == number]
    in_path = re.search(rf"(/[^/\d]*/?){number}(?!\d)(?!.*\d)", parts.path)
    for name in (*names, *([f"{in_path[1]}{{}}"] if in_path else [])):
        request = _follow(page, CounterPaging(name))
        if request and same_address(request.url, target):
            yield CounterPaging(name)


def _finds(page: Page, xpath: str, control: Control) -> bool:
    """Whether the first match is the control, or its twin in a pager that the page shows twice."""
    found = page.xpath(xpath)
    if not found or found[0] is control.element:
        return bool(found)
    if control.target:
        return target_of(page, found[0]) == control.target
    return control.element in found and dict(found[0].attrib) == dict(control.element.attrib)


def _paging(page: Page, control: Control, xpath: str) -> Paging:
    if control.target:
        return xpath
    return FormPaging(xpath) if press(page, control.element) else ClickPaging(xpath)


def _tests(page: Page, control: Control) -> Iterator[str]:
    """Predicates for the control that a Previous in its place would not pass, the safest first."""
    element = control.element
    if control.is_rel_next:
        yield "@rel='next'" if element.get("rel") == "next" else f"@rel={literal(element.get('rel', ''))}"
    inner = [(part, _reach(element, part)) for part in control.parts]
    yield from (way.format(test) for part, way in inner for test in _attribute_tests(page, part, sure=True))
    if element.tag == "input" and control.text:
        yield f"@value={literal(element.get('value', ''))}"
    elif stem := re.match(r"(\D*[^\d\s])\s*\d", control.text):
        yield f"starts-with(normalize-space(),{literal(stem[1])})"
        yield f"contains(.,{literal(max(stem[1].split(), key=len))})"
    elif control.text and not control.text.isdecimal():
        yield exact_text_test(element)
    yield from (way.format(test) for part, way in inner for test in _attribute_tests(page, part, sure=False))


def _reach(element: Element, part: Element) -> str:
    """A template that puts a test on a part of the control, or on its parent."""
    if part is element:
        return "{}"
    return f"{'parent::' if part is element.getparent() else './/'}{name_test(part)}[{{}}]"


def _attribute_tests(page: Page, element: Element, *, sure: bool) -> Iterator[str]:
    """With `sure`, those that say "next"; without, any that may tell an unworded arrow from the others."""
    for name in element.get("class", "").split():
        if _says_next(name) if sure else words.NAMED_RIGHT.search(name):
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
    said = words.NAMED_NEXT.search(text) or words.NEXT.search(text)
    return bool(said) and not words.NAMED_BACK.search(text)
