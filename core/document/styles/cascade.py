"""Working out from a page's style sheets how an element appears."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from pagepluck.core.document.nodes import Element
from pagepluck.core.document.styles.css_selectors import names_of, unescape
from pagepluck.core.document.styles.sheets import (
    StyleRule,
    alters_text,
    is_out_of_sight,
    parse_declarations,
    parse_sheet,
)

_CONTENT = re.compile(r""""((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|attr\(\s*([\w-]+)\s*\)|url\([^)]*\)|(/)""")
_BLOCK_DISPLAYS = ("block", "flex", "grid", "table", "list-item", "flow-root")
_MOST_CACHED = 20_000


class Appearance(NamedTuple):
    """What styles do to an element's own text. Its ancestors may hide it too."""

    hidden: bool = False
    for_screen_readers: bool = False
    """It is clipped to nothing, or placed off the screen."""
    struck: bool = False
    before: str = ""
    after: str = ""
    """The text of `::before` and `::after`."""


PLAIN = Appearance()


class _Candidates(NamedTuple):
    rules: list[StyleRule]
    """Those whose own names an element has, the weakest first."""
    alters_text: bool


class Cascade:
    """The rules of some sheets, in order. It refers to no element, so pages share it."""

    def __init__(self, sheets: Iterable[str]) -> None:
        self._sheets = [index for text in sheets if (index := parse_sheet(text))]
        self.has_sheets = bool(self._sheets)
        rules = (rule for index in self._sheets for listed in index.values() for rule in listed)
        named = {name for rule in rules for name in rule.selector.own_names}
        self._ids = {name[1:] for name in named if name[0] == "#"}
        self._attributes = {name[1:] for name in named if name[0] == "["}
        self._known: dict[object, _Candidates] = {}

    def appearance(self, element: Element) -> Appearance:
        style = element.get("style")
        is_marked = element.get("hidden") is not None or (style and _inline_alters_text(style))
        if not is_marked and not (self._sheets and self._candidates(element).alters_text):
            return PLAIN
        rules = self._matching(element)
        values = _winners(rules, "", element)
        is_positioned = values.get("position") in ("absolute", "fixed") or "text-indent" in values
        return Appearance(
            values.get("display") == "none" or values.get("visibility") in ("hidden", "collapse"),
            is_positioned and is_out_of_sight(values),
            "line-through" in values.get("text-decoration", ""),
            _generated_text(rules, "before", element),
            _generated_text(rules, "after", element),
        )

    def is_block(self, element: Element) -> bool:
        """Whether a style puts an element on a line of its own."""
        return _winners(self._matching(element), "", element).get("display") in _BLOCK_DISPLAYS

    def depends_on_siblings(self, root: Element) -> bool:
        """Whether any element's text may depend on its siblings, which a pruned tree does not all have."""
        for element in root.iter("*") if self._sheets else ():
            found = self._candidates(element)
            if found.alters_text and any(rule.selector.is_structural for rule in found.rules):
                above = set[str]().union(*map(names_of, element.iterancestors()))
                possible = [rule for rule in found.rules if rule.selector.ancestors_names <= above]
                if any(r.alters_text for r in possible) and any(r.selector.is_structural for r in possible):
                    return True
        return False

    def _matching(self, element: Element) -> list[StyleRule]:
        return [rule for rule in self._candidates(element).rules if rule.selector.matches(element)]

    def _candidates(self, element: Element) -> _Candidates:
        identifier = element.get("id")
        key = (
            element.tag,
            element.get("class"),
            identifier in self._ids and identifier,
            (self._attributes and frozenset(self._attributes.intersection(element.keys()))) or None,
        )
        if (found := self._known.get(key)) is None:
            if len(self._known) > _MOST_CACHED:
                self._known = {}
            found = self._known[key] = self._find_candidates(names_of(element))
        return found

    def _find_candidates(self, names: set[str]) -> _Candidates:
        found = [
            (number, rule)
            for number, index in enumerate(self._sheets)
            for name in ("", *names)
            for rule in index.get(name, ())
            if rule.selector.own_names <= names
        ]
        return _Candidates(
            [rule for _, rule in sorted(found, key=lambda pair: (pair[0], pair[1].place))],
            any(rule.alters_text for _, rule in found),
        )


@lru_cache(32)
def cascade_of(sheets: tuple[str, ...]) -> Cascade:
    return Cascade(sheets)


@lru_cache(4096)
def _inline_alters_text(style: str) -> bool:
    return alters_text(parse_declarations(style))


def _winners(rules: list[StyleRule], pseudo_element: str, element: Element) -> dict[str, str]:
    """The value that wins for each property, by importance, origin, layer, specificity and order."""
    own = (rule for rule in rules if rule.selector.pseudo_element == pseudo_element)
    blocks = [rule.declarations for rule in sorted(own, key=lambda r: (r.layer, r.selector.specificity))]
    values = {}
    if not pseudo_element:
        blocks.append(parse_declarations(element.get("style", "")))
        values = {} if element.get("hidden") is None else {"display": "none"}
    for important in (False, True):
        values |= {name: value for block in blocks for name, (value, i) in block.items() if i == important}
    return values


def _generated_text(rules: list[StyleRule], side: str, element: Element) -> str:
    """The text of a pseudo-element that stands in the line. Icons, tooltips and separators give none."""
    own = [rule for rule in rules if rule.selector.pseudo_element == side and "content" in rule.declarations]
    if not any(rule.alters_text for rule in own):
        return ""
    values = _winners(rules, side, element)
    is_apart = values.get("position") in ("absolute", "fixed") or "font-family" in values
    if is_apart or values.get("opacity") == "0" or values.get("display") == "none":
        return ""
    text = ""
    for double, single, attribute, slash in _CONTENT.findall(values["content"]):
        if slash:
            break  # What follows is for screen readers.
        text += element.get(attribute, "") if attribute else unescape(double or single)
    is_separator = any(rule.selector.is_structural for rule in own) and not any(map(str.isalnum, text))
    return "" if is_separator or values.get("visibility") == "hidden" else text
