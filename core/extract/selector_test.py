"""Trying a typed XPath, CSS selector or regex on a page."""

from dataclasses import dataclass
from typing import Any, Literal

from pagepluck.core.document import (
    Element,
    Node,
    Page,
    RegexBudget,
    Span,
    as_node,
    check_xpath,
    evaluate,
    is_element,
    match_value,
    positions_of,
)
from pagepluck.core.errors import SelectorError
from pagepluck.core.extract.extractors.registry import extract_value, scalar_text
from pagepluck.core.extract.record_finder import find_records
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import RowRule

Language = Literal["xpath", "css", "regex"]

MOST_SHOWN = 5000
_MOST_READ = 500
_TEXT_LENGTH = 300


@dataclass(frozen=True)
class SelectorMatch:
    """One match of a tested selector."""

    text: str
    node: Node | None = None
    span: Span | None = None
    """Where a regex's value is in the source."""


@dataclass(frozen=True)
class SelectorResult:
    """What a tested selector gives: its matches, or one computed value."""

    count: int = 0
    matches: tuple[SelectorMatch, ...] = ()
    """The first `MOST_SHOWN`."""
    result: Literal["nodes", "text", "number", "boolean"] = "nodes"


def try_expression(
    page: Page, language: Language, expression: str, rows: RowRule | None = None
) -> SelectorResult:
    """Run a selector on a page. An XPath that starts with a dot runs in each of the `rows`."""
    if language == "regex":
        return _try_regex(page, expression)
    xpath = css_to_xpath(expression, page) if language == "css" else expression
    if rows is not None and xpath.lstrip().startswith("."):
        check_xpath(xpath)
        results = [evaluate(xpath, record.element) for record in find_records(page, rows)]
        return _list_matches(page, [item for r in results for item in (r if isinstance(r, list) else [r])])
    result = page.xpath(xpath)
    if isinstance(result, list):
        return _list_matches(page, result)
    if isinstance(result, str):
        return SelectorResult(1, (SelectorMatch(str(result)),), "text")
    kind: Literal["boolean", "number"] = "boolean" if isinstance(result, bool) else "number"
    return SelectorResult(1, (SelectorMatch(scalar_text(result) or "NaN"),), kind)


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


def _list_matches(page: Page, found: list[Any]) -> SelectorResult:
    matches = (
        SelectorMatch(_text(page, item, whole=place < _MOST_READ)[:_TEXT_LENGTH], as_node(item))
        for place, item in enumerate(found[:MOST_SHOWN])
    )
    return SelectorResult(len(found), tuple(matches))


def _text(page: Page, item: Any, whole: bool) -> str:
    if not isinstance(item, Element):
        return scalar_text(item)
    if not is_element(item):
        return item.text or ""
    # Reading the text under each of thousands of nested matches would take longer than finding them.
    text = extract_value(page, item, "text") if whole or len(item) == 0 else None
    return text or f"<{item.tag!s}>"


def _try_regex(page: Page, pattern: str) -> SelectorResult:
    found = RegexBudget().find_all(pattern, page.source)
    positions = positions_of(page)
    matches = []
    for match in found[:MOST_SHOWN]:
        value = match_value(match)
        span = match.span(1 if match.re.groups and value is not None else 0)
        matches.append(SelectorMatch((value or "")[:_TEXT_LENGTH], positions.node_at(span[0]), span))
    return SelectorResult(len(found), tuple(matches))
