"""Lists the selectors that the window offers for one clicked node: XPath, CSS and regex."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from pagepluck.core.document import (
    Element,
    Leaf,
    Node,
    Page,
    RegexBudget,
    chain,
    element_of,
    evaluate,
    holder,
    is_data,
    is_element,
    parent_or_root,
    self_and_ancestors,
)
from pagepluck.core.errors import SelectorError
from pagepluck.core.extract import Language
from pagepluck.core.i18n import tr
from pagepluck.core.infer.data.key_paths import KeyPaths, xpath_of
from pagepluck.core.infer.features.stable_class_names import stable_classes
from pagepluck.core.infer.regexes.from_node import regex_for_all, regex_for_one, value_span
from pagepluck.core.infer.selectors.absolute_paths import (
    nodes_at,
    own_step,
    paths_by_name,
    positional_path,
    unique_path,
)
from pagepluck.core.infer.selectors.candidate import best_first
from pagepluck.core.infer.selectors.css import css_for_all, css_for_one
from pagepluck.core.infer.selectors.label_paths import paths_by_label
from pagepluck.core.infer.selectors.xpath_steps import name_test, position_step

_LEVELS_TO_A_ROW = 8
_SIBLINGS_SEEN = 50
_SURE_ENOUGH = 2.0
_MAX_PATHS_BY_NAME = 6
_A_ROW_AGAINST_A_CELL = 1.01


class SelectorChoice(NamedTuple):
    label: str
    language: Language
    expression: str
    count: int  # type: ignore[assignment]


def list_selectors(page: Page, node: Node) -> list[SelectorChoice]:
    """Return the selectors for a node, best first. The doctype has a regex only: XPath cannot reach it."""
    if isinstance(node, Leaf) and node.kind == "doctype":
        return [SelectorChoice(tr("Regex for this value"), "regex", "(?i)<!doctype[^>]*>", 1)]
    only, alike, labelled = _data_xpaths(page, node) if is_data(node) else _page_xpaths(page, node)
    xpaths = {tr("This node only"): only, tr("All like it"): alike, tr("By its label"): labelled}
    found = [
        SelectorChoice(label, "xpath", way, len(nodes_at(page, way))) for label, way in xpaths.items() if way
    ]
    found += _css(page, node)
    found += _regexes(page, node, len(nodes_at(page, alike)) if alike else 1)
    distinct: dict[str, SelectorChoice] = {}
    for one in found:
        distinct.setdefault(one.expression, one)
    return list(distinct.values())


def _page_xpaths(page: Page, node: Node) -> tuple[str, str | None, str | None]:
    return unique_path(page, node), _all_like(page, node), _by_label(page, node)


def _data_xpaths(page: Page, node: Node) -> tuple[str, str | None, None]:
    if element_of(node) is None:
        return unique_path(page, node), None, None
    routes = KeyPaths(page)
    return xpath_of(routes.only(node)), xpath_of(routes.to(node)), None


def _all_like(page: Page, node: Node) -> str | None:
    """Return an XPath for the same node in each sibling of the ancestor that repeats most."""
    if (element := element_of(node)) is None:
        return None
    rows = (row for row in self_and_ancestors(element, _LEVELS_TO_A_ROW) if row.getparent() is not None)
    ways = ((row, _way_inside(page, row, node)) for row in rows)
    row, way = max(ways, key=lambda pair: _repeats(*pair), default=(None, ""))
    if row is None or _repeats(row, way) < 2:
        named = element is node and own_step(page, element)
        return f"//{named}" if named and len(nodes_at(page, f"//{named}")) > 1 else None
    parent, step = parent_or_root(row), own_step(page, row)
    if step and evaluate(f"{step}[2]", parent):
        xpath = f"//{step}{way}"
    else:
        xpath = f"{unique_path(page, parent)}/{name_test(row)}{way}"
    others = [route.xpath for route in islice(paths_by_name(page, node, many=True), _MAX_PATHS_BY_NAME)]
    return next(
        one for one in sorted([xpath, *others], key=len) if nodes_at(page, one) == nodes_at(page, xpath)
    )


def _way_inside(page: Page, row: Element, node: Node) -> str:
    """Return steps from a row to a node, by name where possible, since rows differ in what they hold."""
    element = holder(node)
    steps = []
    for one in chain(row, element):
        step, parent = position_step(one), one.getparent()
        if step.endswith("]") and parent is not None and (named := own_step(page, one)):
            step = named if evaluate(named, parent) == [one] else step
        steps.append(f"/{step}")
    return "".join(steps) + positional_path(element, node).xpath


def _repeats(row: Element, way: str) -> float:
    """Count the siblings that have a match. A cell's siblings are other fields, so they count for little."""
    near = (
        islice(row.itersiblings(str(row.tag), preceding=before), _SIBLINGS_SEEN) for before in (True, False)
    )
    classes = stable_classes(row)[:1]
    twins = (one for side in near for one in side if stable_classes(one)[:1] == classes)
    count = sum(bool(evaluate(f".{way}", one)) for one in twins)
    return 1 + (min(count, 1) if row.tag in ("td", "th") else count * _A_ROW_AGAINST_A_CELL)


def _by_label(page: Page, node: Node) -> str | None:
    if not isinstance(node, Leaf) and not is_element(node):
        return None
    routes = paths_by_label(page, node, lambda label: label.confidence, scoped=False)
    ranked = best_first(routes)
    sure = (route.xpath for route in ranked if route.score >= _SURE_ENOUGH)
    return next((xpath for xpath in sure if node in nodes_at(page, xpath)), None)


def _css(page: Page, node: Node) -> Iterator[SelectorChoice]:
    """Yield CSS selectors. They name only elements, so an attribute or a text gets its element."""
    element = element_of(node)
    if element is None or is_data(node):
        return
    selectors = {
        "CSS" if element is node else tr("CSS for its element"): css_for_one(page, element),
        tr("CSS for all like it"): css_for_all(element),
    }
    for label, selector in selectors.items():
        if selector:
            yield SelectorChoice(label, "css", selector.css, len(selector.matches(page)))


def _regexes(page: Page, node: Node, alike: int) -> Iterator[SelectorChoice]:
    if (target := value_span(page, node)) is None:
        return
    budget = RegexBudget()
    # On a huge page a pattern may run out of time. It is then no alternative.
    with suppress(SelectorError):
        if one := regex_for_one(page.source, target, budget):
            yield SelectorChoice(tr("Regex for this value"), "regex", *one)
        if (alike > 1 or not one) and (every := regex_for_all(page.source, target, max(alike, 2), budget)):
            yield SelectorChoice(tr("Regex for all like it"), "regex", *every)
