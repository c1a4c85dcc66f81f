"""Trying a typed XPath, CSS selector or regex on a page."""

from dataclasses import dataclass
from typing import Any, Literal

from pagepluck.core.documents.nodes import Element, Node, as_node, is_element
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.patterns import Budget, captured
from pagepluck.core.documents.positions import positions_of
from pagepluck.core.documents.tags import Span
from pagepluck.core.documents.xpath import check_xpath, evaluate
from pagepluck.core.errors import SelectorError
from pagepluck.core.extract.records import find_records
from pagepluck.core.extract.takes.take import scalar_text, take
from pagepluck.core.model.rows import Rows
from pagepluck.core.words import tr

Language = Literal["xpath", "css", "regex"]

MOST_SHOWN = 5000
_MOST_READ = 500
_TEXT_LENGTH = 300


@dataclass(frozen=True)
class Match:
    text: str
    node: Node | None = None
    span: Span | None = None
    """Where a regex's value is in the source."""


@dataclass(frozen=True)
class Trial:
    count: int = 0
    matches: tuple[Match, ...] = ()
    """The first `MOST_SHOWN`."""
    result: Literal["nodes", "text", "number", "boolean"] = "nodes"


def try_expression(page: Page, language: Language, expression: str, rows: Rows | None = None) -> Trial:
    """An XPath that starts with a dot is tried in each of the `rows`, as a column's is."""
    if language == "regex":
        return _try_regex(page, expression)
    xpath = css_to_xpath(expression, page) if language == "css" else expression
    if rows is not None and xpath.lstrip().startswith("."):
        check_xpath(xpath)
        results = [evaluate(xpath, record.element) for record in find_records(page, rows)]
        return _listed(page, [item for r in results for item in (r if isinstance(r, list) else [r])])
    result = page.xpath(xpath)
    if isinstance(result, list):
        return _listed(page, result)
    if isinstance(result, str):
        return Trial(1, (Match(str(result)),), "text")
    kind: Literal["boolean", "number"] = "boolean" if isinstance(result, bool) else "number"
    return Trial(1, (Match(scalar_text(result) or "NaN"),), kind)


def css_to_xpath(selector: str, page: Page, prefix: str = "//") -> str:
    import cssselect

    translator = cssselect.HTMLTranslator() if page.kind == "html" else cssselect.GenericTranslator()
    try:
        return translator.css_to_xpath(selector, prefix=prefix)
    except (cssselect.SelectorError, RecursionError) as error:
        raise SelectorError(
            tr("The CSS selector {} cannot be used: {}. A valid one looks like div.item > a.").format(
                selector, error
            )
        ) from error


def _listed(page: Page, found: list[Any]) -> Trial:
    matches = (
        Match(_text(page, item, whole=place < _MOST_READ)[:_TEXT_LENGTH], as_node(item))
        for place, item in enumerate(found[:MOST_SHOWN])
    )
    return Trial(len(found), tuple(matches))


def _text(page: Page, item: Any, whole: bool) -> str:
    if not isinstance(item, Element):
        return scalar_text(item)
    if not is_element(item):
        return item.text or ""
    # Reading the text under each of thousands of nested matches would take longer than finding them.
    text = take(page, item, "text") if whole or len(item) == 0 else None
    return text or f"<{item.tag!s}>"


def _try_regex(page: Page, pattern: str) -> Trial:
    found = Budget().find_all(pattern, page.source)
    positions = positions_of(page)
    matches = []
    for match in found[:MOST_SHOWN]:
        value = captured(match)
        span = match.span(1 if match.re.groups and value is not None else 0)
        matches.append(Match((value or "")[:_TEXT_LENGTH], positions.node_at(span[0]), span))
    return Trial(len(found), tuple(matches))
