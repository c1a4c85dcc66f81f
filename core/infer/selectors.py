"""The ways to name one clicked node: XPath, CSS and regex."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from pagepluck.core.documents.data import is_data
from pagepluck.core.documents.nodes import Element, Leaf, Node, element_of, is_element
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.patterns import Budget
from pagepluck.core.documents.walks import chain, holder, lineage, wrapper_of
from pagepluck.core.documents.xpath import evaluate
from pagepluck.core.errors import SelectorError
from pagepluck.core.extract.trial import Language
from pagepluck.core.infer.data.routes import Routes, xpath_of
from pagepluck.core.infer.paths.css import css_for_all, css_for_one
from pagepluck.core.infer.paths.label_routes import label_routes
from pagepluck.core.infer.paths.routes import (
    exact_way,
    named_routes,
    nodes_at,
    only_route,
    own_step,
)
from pagepluck.core.infer.paths.steps import name_test, position_step
from pagepluck.core.infer.regexes.nodes import regex_for_all, regex_for_one, value_span
from pagepluck.core.infer.survey.names import stable_classes
from pagepluck.core.words import tr

_LEVELS_TO_A_ROW = 8
_SIBLINGS_SEEN = 50
_SURE_ENOUGH = 2.0


class Alternative(NamedTuple):
    label: str
    language: Language
    expression: str
    count: int  # type: ignore[assignment]


def alternatives(page: Page, node: Node) -> list[Alternative]:
    """Best first. The doctype has a regex only, since XPath cannot reach it."""
    if isinstance(node, Leaf) and node.kind == "doctype":
        return [Alternative(tr("Regex for this value"), "regex", "(?i)<!doctype[^>]*>", 1)]
    only, alike, labelled = _data_xpaths(page, node) if is_data(node) else _page_xpaths(page, node)
    xpaths = {tr("This node only"): only, tr("All like it"): alike, tr("By its label"): labelled}
    found = [
        Alternative(label, "xpath", way, len(nodes_at(page, way))) for label, way in xpaths.items() if way
    ]
    found += _css(page, node)
    found += _regexes(page, node, len(nodes_at(page, alike)) if alike else 1)
    distinct: dict[str, Alternative] = {}
    for one in found:
        distinct.setdefault(one.expression, one)
    return list(distinct.values())


def _page_xpaths(page: Page, node: Node) -> tuple[str, str | None, str | None]:
    return only_route(page, node), _all_like(page, node), _by_label(page, node)


def _data_xpaths(page: Page, node: Node) -> tuple[str, str | None, None]:
    if element_of(node) is None:
        return only_route(page, node), None, None
    routes = Routes(page)
    return xpath_of(routes.only(node)), xpath_of(routes.to(node)), None


def _all_like(page: Page, node: Node) -> str | None:
    """The same node in each sibling of the ancestor that repeats most."""
    if (element := element_of(node)) is None:
        return None
    rows = (row for row in lineage(element, _LEVELS_TO_A_ROW) if row.getparent() is not None)
    ways = ((row, _way_inside(page, row, node)) for row in rows)
    row, way = max(ways, key=lambda pair: _repeats(*pair), default=(None, ""))
    if row is None or _repeats(row, way) < 2:
        named = element is node and own_step(page, element)
        return f"//{named}" if named and len(nodes_at(page, f"//{named}")) > 1 else None
    parent, step = wrapper_of(row), own_step(page, row)
    if step and evaluate(f"{step}[2]", parent):
        xpath = f"//{step}{way}"
    else:
        xpath = f"{only_route(page, parent)}/{name_test(row)}{way}"
    others = [route.xpath for route in islice(named_routes(page, node, many=True), 6)]
    return next(
        one for one in sorted([xpath, *others], key=len) if nodes_at(page, one) == nodes_at(page, xpath)
    )


def _way_inside(page: Page, row: Element, node: Node) -> str:
    """By name where a step has one of its own, since rows differ in what else they hold."""
    element = holder(node)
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
    routes = label_routes(page, node, lambda label: label.sureness, scoped=False)
    ranked = sorted(routes, key=lambda route: -route.weight)
    sure = (route.xpath for route in ranked if route.weight >= _SURE_ENOUGH)
    return next((xpath for xpath in sure if node in nodes_at(page, xpath)), None)


def _css(page: Page, node: Node) -> Iterator[Alternative]:
    """CSS names elements only, so an attribute or a text gets the element that holds it."""
    element = element_of(node)
    if element is None or is_data(node):
        return
    selectors = {
        "CSS" if element is node else tr("CSS for its element"): css_for_one(page, element),
        tr("CSS for all like it"): css_for_all(element),
    }
    for label, selector in selectors.items():
        if selector:
            yield Alternative(label, "css", selector.css, len(selector.matches(page)))


def _regexes(page: Page, node: Node, alike: int) -> Iterator[Alternative]:
    if (target := value_span(page, node)) is None:
        return
    budget = Budget()
    # On a huge page a pattern may run out of time. It is then no alternative.
    with suppress(SelectorError):
        if one := regex_for_one(page.source, target, budget):
            yield Alternative(tr("Regex for this value"), "regex", *one)
        if (alike > 1 or not one) and (every := regex_for_all(page.source, target, max(alike, 2), budget)):
            yield Alternative(tr("Regex for all like it"), "regex", *every)
