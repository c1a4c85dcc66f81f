"""Matching a style rule's selector against one element.

A sheet has thousands of selectors and a page tries few, so each is only skimmed for its names at first.
cssselect parses it when an element has them.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from lxml import etree

from pagepluck.core.document.nodes import Element

if TYPE_CHECKING:
    import cssselect
    import turbohtml

_IDENTIFIER = r"(?:[\w-]|[^\0-\x7f]|\\[0-9a-fA-F]{1,6} ?|\\.)+"
_PIECE = re.compile(
    rf"""([.#]?{_IDENTIFIER})|\[\s*([\w-]+)(?:"[^"]*"|'[^']*'|[^\]])*\]|(::?[\w-]+)|([()])|(\s*[>+~]\s*|\s+)"""
)
_ESCAPE = re.compile(r"\\(?:([0-9a-fA-F]{1,6}) ?|(.))")
_PSEUDO_ELEMENT = re.compile(r"(?<!\\)::?(before|after)$", re.IGNORECASE)
_STRUCTURAL = re.compile(r"[+~](?!=)|:(?:nth-|first-|last-|only-|empty|has\()")
_SIMPLE = re.compile(r"[a-z0-9]*(?:\.[\w-]+)*")


class _Compiled(NamedTuple):
    condition: str
    specificity: tuple[int, int, int]


class Selector:
    """One selector of a rule. Names are written `div`, `.card`, `#main` and `[hidden`."""

    def __init__(self, text: str) -> None:
        pseudo = _PSEUDO_ELEMENT.search(text)
        self.pseudo_element = pseudo[1].lower() if pseudo else ""
        text = text[: pseudo.start()] if pseudo else text
        self.text = f"{text}*" if text[-1:] in ("", " ", ">", "+", "~") else text
        self.own_names, self.ancestors_names = _required_names(self.text)
        self.needed_names = self.own_names | self.ancestors_names
        self.classes_and_ids = frozenset(name for name in self.needed_names if name[0] in ".#")
        self.is_structural = _STRUCTURAL.search(text) is not None
        """Whether it looks at siblings or children, which a pruned tree may lack."""
        self._is_simple = _SIMPLE.fullmatch(text) is not None

    @property
    def key(self) -> str:
        """The rarest of the names that a matching element has; empty if it needs none."""
        return min(self.own_names, key=lambda name: ("#.[".find(name[0]) % 4, name), default="")

    @cached_property
    def structural_parts(self) -> list[frozenset[str]]:
        """The names that an element needs in each part that looks at that element's siblings or children."""
        if not self.is_structural:
            return []
        found, start, depth = [], 0, 0
        for piece in _PIECE.finditer(f"{self.text} "):
            depth += {"(": 1, ")": -1}.get(piece[0], 0)
            if piece[5] and depth and piece[5].strip() not in ("+", "~"):
                return [frozenset()]  # As in `:not(li:first-child a)`, it may be any element.
            if piece[5] and not depth:
                if _STRUCTURAL.search(part := self.text[start : piece.start()]):
                    found.append(_required_names(part)[0])
                start = piece.start()
        return found

    @cached_property
    def specificity(self) -> tuple[int, int, int]:
        if self._is_simple:
            return 0, self.text.count("."), int(not self.text.startswith("."))
        return self._compiled.specificity if self._compiled else (0, 0, 0)

    def matches(self, element: Element) -> bool:
        """Whether an element that has `own_names` matches. A selector that cannot be read matches none."""
        if self._is_simple:
            return True
        return self._compiled is not None and bool(_xpath(self._compiled.condition)(element))

    @cached_property
    def _compiled(self) -> _Compiled | None:
        import cssselect

        try:
            [parsed] = cssselect.parse(self.text)
            condition = f"boolean(self::{_translator().xpath(parsed.parsed_tree)})"
            _xpath(condition)(etree.Element("p"))
        except (cssselect.SelectorError, etree.XPathError, ValueError, RecursionError):
            return None
        return None if parsed.pseudo_element else _Compiled(condition, parsed.specificity())


def names_of(element: Element | turbohtml.Element) -> set[str]:
    """The names by which selectors can ask for an element, of lxml's tree or turbohtml's."""
    if isinstance(element, Element):
        return _names(element.tag, element.keys(), element.get("class"), element.get("id"))
    return _names(element.tag, element.attrs, element.attr("class"), element.attr("id"))


def _names(tag: Any, attributes: Iterable[str], classes: str | None, identifier: str | None) -> set[str]:
    return {
        tag,
        *[f"[{name}" for name in attributes],
        *[f".{name}" for name in (classes or "").split()],
        *([f"#{identifier}"] if identifier else ()),
    }


def attribute_values(root: Element, name: str) -> set[str]:
    """The values that an attribute has in a tree. It makes no Python object for any element."""
    return set(_xpath(f"//@{name}")(root))


def tree_has(root: Element, name: str) -> bool:
    """Whether any element of a tree has a tag, or an attribute written as `[hidden`."""
    try:
        if name[0] == "[":
            return bool(_xpath(f"boolean(//@{name[1:]})")(root))
        return next(root.iter(name), None) is not None
    except (etree.XPathError, ValueError):
        return False  # XML forbids such a name.


def _required_names(text: str) -> tuple[frozenset[str], frozenset[str]]:
    """The names that a match must have itself, and those that its ancestors must have between them."""
    own: set[str] = set()
    above: set[str] = set()
    depth = 0
    for name, attribute, _, bracket, combinator in _PIECE.findall(text):
        if bracket:
            depth += 1 if bracket == "(" else -1
        elif depth:
            continue
        elif name:
            own.add(_ESCAPE.sub(_unescape, name) if name[0] in ".#" else name.lower())
        elif attribute:
            own.add(f"[{attribute.lower()}")
        elif combinator:
            above |= set() if combinator.strip() in ("+", "~") else own
            own = set()
    return frozenset(own), frozenset(above)


def _unescape(escape: re.Match[str]) -> str:
    return chr(min(int(escape[1], 16), 0x10FFFF)) if escape[1] else escape[2]


def unescape(text: str) -> str:
    """CSS text with its backslash escapes replaced by their characters."""
    return _ESCAPE.sub(_unescape, text)


@lru_cache(4096)
def _xpath(condition: str) -> etree.XPath:
    return etree.XPath(condition, regexp=False, smart_strings=False)


@lru_cache(1)
def _translator() -> cssselect.HTMLTranslator:
    import cssselect
    from cssselect.parser import CombinedSelector, Element as AnyElement, Pseudo
    from cssselect.xpath import XPathExpr

    class UpwardTranslator(cssselect.HTMLTranslator):
        """Writes combinators as tests on the matched element, where cssselect writes paths down to it."""

        def xpath_combinedselector(self, combined: CombinedSelector) -> XPathExpr:
            """In `a b c`, only the nearest `b` is worth a try. Trying each takes exponential time."""
            left = combined.selector
            if not (isinstance(left, CombinedSelector) and combined.combinator == left.combinator == " "):
                return super().xpath_combinedselector(combined)
            rest = self.xpath(CombinedSelector(left.selector, " ", AnyElement()))
            nearest = f"ancestor::{self.xpath(left.subselector)}[1]/self::{rest}"
            return self.xpath(combined.subselector).add_condition(nearest)

        def xpath_descendant_combinator(self, left: XPathExpr, right: XPathExpr) -> XPathExpr:
            return right.add_condition(f"ancestor::{left}")

        def xpath_child_combinator(self, left: XPathExpr, right: XPathExpr) -> XPathExpr:
            return right.add_condition(f"parent::{left}")

        def xpath_direct_adjacent_combinator(self, left: XPathExpr, right: XPathExpr) -> XPathExpr:
            return right.add_condition(f"preceding-sibling::*[1]/self::{left}")

        def xpath_indirect_adjacent_combinator(self, left: XPathExpr, right: XPathExpr) -> XPathExpr:
            return right.add_condition(f"preceding-sibling::{left}[1]")

        def xpath_pseudo(self, pseudo: Pseudo) -> XPathExpr:
            """An unknown state, such as `:focus-visible`, is one that nothing is in."""
            try:
                return super().xpath_pseudo(pseudo)
            except cssselect.ExpressionError:
                return self.xpath(pseudo.selector).add_condition(
                    "true()" if pseudo.ident == "defined" else "0"
                )

    return UpwardTranslator()
