"""Regexes for the value of a node, as the page's source writes it."""

import re
from itertools import islice
from typing import NamedTuple

from pagepluck.core.document import Leaf, Node, Page, RegexBudget, Span, is_element, parent_of, positions_of
from pagepluck.core.infer.regexes.from_source import patterns_around
from pagepluck.core.infer.regexes.markup_patterns import trim_span
from pagepluck.core.infer.selectors.absolute_paths import bare_step

_TRIED = 5
_ATTRIBUTE_VALUE = re.compile(r"""=\s*(["']?)(?P<value>.*)\1$""", re.DOTALL)
_COMMENT_TEXT = re.compile(r"^<!--(?P<value>.*)-->$", re.DOTALL)


class NodeRegex(NamedTuple):
    pattern: str
    matches: int


def value_span(page: Page, node: Node) -> Span | None:
    """Return the span to capture: an element's content, or an image's address. None if that is blank."""
    start, end = trim_span(page.source, _written_value(page, node))
    return (start, end) if start < end else None


def regex_for_one(source: str, target: Span, budget: RegexBudget) -> NodeRegex | None:
    """Return the shortest pattern whose first match is the target."""
    for _, pattern in patterns_around(source, target, exact=True):
        if (first := budget.search(pattern, source)) and first.span(1) == target:
            return NodeRegex(pattern, len(budget.find_all(pattern, source)))
    return None


def regex_for_all(source: str, target: Span, alike: int, budget: RegexBudget) -> NodeRegex | None:
    """Return the pattern that finds the target, with a count of matches nearest to `alike`."""
    tried = []
    for _, pattern in islice(patterns_around(source, target, exact=False), _TRIED):
        spans = [match.span(1) for match in budget.find_all(pattern, source)]
        if target in spans:
            tried.append(NodeRegex(pattern, len(spans)))
            if len(spans) <= alike:
                break
    return min(tried, key=lambda found: abs(found.matches - alike), default=None)


def _written_value(page: Page, node: Node) -> Span:
    positions = positions_of(page)
    if not isinstance(node, Leaf) and is_element(node):
        start, end = positions.content(node)
        name = next((name for name in ("src", "content", "value", "href") if node.get(name)), None)
        if name is None or page.source[start:end].strip():
            return start, end
        node = Leaf(node, "attribute", name)
    start, end = positions.span(node)
    inside = None
    if isinstance(node, Leaf) and node.kind == "attribute":
        inside = _ATTRIBUTE_VALUE.search(page.source[start:end])
    elif bare_step(node) == "comment()" and parent_of(node) is not None:
        inside = _COMMENT_TEXT.search(page.source[start:end])
    return (start + inside.start("value"), start + inside.end("value")) if inside else (start, end)
