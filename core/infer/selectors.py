"""The ways to name one clicked node: XPath, CSS and regex."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Literal, NamedTuple

from pagepluck.core.documents.data import is_data
from pagepluck.core.documents.nodes import Element, Leaf, Node, element_of, is_element, parent_of
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.patterns import Budget
from pagepluck.core.documents.positions import positions_of
from pagepluck.core.documents.walks import chain
from pagepluck.core.documents.xpath import evaluate, literal
from pagepluck.core.errors import SelectorError
from pagepluck.core.infer.data.routes import Routes, xpath_of
from pagepluck.core.infer.paths.label_routes import label_routes
from pagepluck.core.infer.paths.routes import (
    bare_step,
    exact_way,
    named_routes,
    nodes_at,
    only_route,
    own_step,
)
from pagepluck.core.infer.paths.steps import name_test, position_of, position_step
from pagepluck.core.infer.regexes.snippets import Span, patterns_around
from pagepluck.core.infer.survey.names import stable_classes, stable_id
from pagepluck.core.words import tr

_LEVELS_TO_A_ROW = 8
_SIBLINGS_SEEN = 50
_SURE_ENOUGH = 2.0
_CSS_SPECIAL = re.compile(r"^-?\d|[^\w-]")


class Alternative(NamedTuple):
    label: str
    language: Literal["xpath", "css", "regex"]
    expression: str
    count: int  # type: ignore[assignment]


def alternatives(page: Page, node: Node) -> list[Alternative]:
    """Best first. The doctype has a regex only, since XPath cannot reach it."""
    if isinstance(node, Leaf) and node.kind == "doctype":
        return [Alternative(tr("Regex for this value"), "regex", "(?i)<!doctype[^>]*>", 1)]
    only, alike, labelled = _data_xpaths(page, node) if is_data(node) else _page_xpaths(page, node)
    xpaths = {tr("This node only"): only, tr("All like it"): alike, tr("By its label"): labelled}
    found = [
        Alternative(label, "xpath", xpath, len(page.xpath(xpath))) for label, xpath in xpaths.items() if xpath
    ]
    found += [] if is_data(node) else _css(page, node)
    found += _regexes(page, node, len(page.xpath(alike)) if alike else 1)
    return list({one.expression: one for one in reversed(found)}.values())[::-1]


def _page_xpaths(page: Page, node: Node) -> tuple[str, str | None, str | None]:
    return only_route(page, node), _all_like(page, node), _by_label(page, node)


def _data_xpaths(page: Page, node: Node) -> tuple[str, str | None, None]:
    if element_of(node) is None:
        return only_route(page, node), None, None
    routes = Routes(page)
    return xpath_of(routes.only(node)), xpath_of(routes.to(node)), None


def _all_like(page: Page, node: Node) -> str | None:
    """The same node in each sibling of the ancestor that repeats most."""
    element = element_of(node)
    lineage = [] if element is None else [element, *islice(element.iterancestors(), _LEVELS_TO_A_ROW)]
    ways = [(row, _way_inside(page, row, node)) for row in lineage if row.getparent() is not None]
    row, way = max(ways, key=lambda pair: _repeats(*pair), default=(None, ""))
    if row is None or _repeats(row, way) < 2:
        named = element is not None and element is node and own_step(page, element)
        return f"//{named}" if named and len(page.xpath(f"//{named}")) > 1 else None
    parent, step = row.getparent(), own_step(page, row)
    assert parent is not None
    if step and len(evaluate(step, parent)) > 1:
        xpath = f"//{step}{way}"
    else:
        xpath = f"{only_route(page, parent)}/{name_test(row)}{way}"
    found = nodes_at(page, xpath)
    shorter = (route.xpath for route in islice(named_routes(page, node, many=True), 6))
    return min([xpath, *(one for one in shorter if nodes_at(page, one) == found)], key=len)


def _way_inside(page: Page, row: Element, node: Node) -> str:
    """By name where a step has one of its own, since rows differ in what else they hold."""
    element = element_of(node)
    assert element is not None
    steps = []
    for one in chain(row, element):
        step, parent = position_step(one), one.getparent()
        if step.endswith("]") and parent is not None and (named := own_step(page, one)):
            step = named if evaluate(named, parent) == [one] else step
        steps.append(f"/{step}")
    return "".join(steps) + exact_way(element, node).xpath


def _repeats(row: Element, way: str) -> float:
    """A cell's siblings are other fields, so they count for little."""
    near = (
        islice(row.itersiblings(str(row.tag), preceding=before), _SIBLINGS_SEEN) for before in (True, False)
    )
    classes = stable_classes(row)[:1]
    twins = (one for side in near for one in side if stable_classes(one)[:1] == classes)
    count = sum(bool(evaluate(f".{way}", one)) for one in twins)
    return 1 + (min(count, 1) if row.tag in ("td", "th") else count * 1.01)


def _by_label(page: Page, node: Node) -> str | None:
    if not isinstance(node, Leaf) and not is_element(node):
        return None
    routes = sorted(label_routes(page, node, lambda label: label.sureness), key=lambda route: -route.weight)
    sure = (route.xpath for route in routes if route.weight >= _SURE_ENOUGH)
    return next((xpath for xpath in sure if node in nodes_at(page, xpath)), None)


def _css(page: Page, node: Node) -> list[Alternative]:
    """CSS names elements only, so an attribute or a text gets the element that holds it."""
    element = element_of(node)
    if element is None:
        return []
    css, xpath, found = "", "", []
    for one in (element, *element.iterancestors()):
        own_css, own_xpath = _css_step(one)
        css, xpath = own_css + (css and f" > {css}"), f"/{own_xpath}{xpath}"
        if one is element and own_css != one.tag:
            found.append(Alternative(tr("CSS for all like it"), "css", css, len(page.xpath("/" + xpath))))
        if page.xpath("/" + xpath) == [element]:
            break
        if (parent := one.getparent()) is not None and len(evaluate(own_xpath, parent)) > 1:
            place, tag = position_of(one), name_test(one)
            css = css.replace(own_css, f"{own_css}:nth-of-type({place})", 1)
            xpath = xpath.replace(tag, f"{tag}[{place}]", 1)
            if page.xpath("/" + xpath) == [element]:
                break
    label = "CSS" if element is node else tr("CSS for its element")
    return [Alternative(label, "css", css, len(page.xpath("/" + xpath))), *found]


def _css_step(element: Element) -> tuple[str, str]:
    """One step in CSS, and the same in XPath, which counts its matches."""
    tag, xpath = _css_name(str(element.tag)), name_test(element)
    if name := stable_id(element):
        return f"{tag}#{_css_name(name)}", f"{xpath}[@id={literal(name)}]"
    for name in stable_classes(element)[:1]:
        test = f"contains(concat(' ',normalize-space(@class),' '),{literal(f' {name} ')})"
        return f"{tag}.{_css_name(name)}", f"{xpath}[{test}]"
    return tag, xpath


def _css_name(name: str) -> str:
    return _CSS_SPECIAL.sub(lambda found: "".join(f"\\{ord(sign):x} " for sign in found[0]), name)


def _regexes(page: Page, node: Node, alike: int) -> Iterator[Alternative]:
    # On a huge page a pattern may run out of time. It is then no alternative.
    with suppress(SelectorError):
        yield from _patterns(page, node, alike)


def _patterns(page: Page, node: Node, alike: int) -> Iterator[Alternative]:
    start, end = _value_span(page, node)
    value = page.source[start:end]
    if not value.strip():
        return
    start, budget = start + len(value) - len(value.lstrip()), Budget()
    target = start, start + len(value.strip())
    for _, pattern in patterns_around(page.source, target, exact=True):
        if (first := budget.search(pattern, page.source)) and first.span(1) == target:
            yield Alternative(
                tr("Regex for this value"), "regex", pattern, len(budget.find_all(pattern, page.source))
            )
            break
    else:
        alike = max(alike, 2)
    tried = []
    for _, pattern in islice(patterns_around(page.source, target, exact=False), 5 if alike > 1 else 0):
        spans = [match.span(1) for match in budget.find_all(pattern, page.source)]
        if target in spans:
            tried.append(Alternative(tr("Regex for all like it"), "regex", pattern, len(spans)))
            if len(spans) <= alike:
                break
    yield from sorted(tried, key=lambda one: abs(one.count - alike))[:1]


def _value_span(page: Page, node: Node) -> Span:
    """What a regex should capture: an element's content, or an image's address."""
    positions = positions_of(page)
    if not isinstance(node, Leaf) and is_element(node):
        start, end = positions.content(node)
        holder = next((name for name in ("src", "content", "value", "href") if node.get(name)), None)
        if page.source[start:end].strip() or holder is None:
            return start, end
        node = Leaf(node, "attribute", holder)
    start, end = positions.span(node)
    inside = None
    if isinstance(node, Leaf) and node.kind == "attribute":
        inside = re.search(r"""(?s)=\s*(["']?)(.*)\1$""", page.source[start:end])
    elif bare_step(node) == "comment()" and parent_of(node) is not None:
        inside = re.search(r"(?s)^(<!--)(.*)-->$", page.source[start:end])
    return (start + inside.start(2), start + inside.end(2)) if inside else (start, end)
