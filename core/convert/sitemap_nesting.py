"""Flattening a sitemap's nested elements, of any depth, to the one kind of row that a level has."""

from __future__ import annotations

from dataclasses import dataclass

from pagepluck.core.convert.jquery_to_xpath import jquery_to_xpath, match_test


@dataclass(frozen=True, eq=False)
class Scope:
    """The elements that a CSS selector finds in its parent's. The one with no parent is the page."""

    css: str = ""
    parent: Scope | None = None
    repeats: bool = False

    @property
    def lists(self) -> list[Scope]:
        """The repeating scopes down to this one, outermost first."""
        above = self.parent.lists if self.parent else []
        return [*above, self] if self.repeats else above

    @property
    def path(self) -> str:
        """The XPath of all its elements on the page."""
        if self.parent is None:
            return ""
        path = jquery_to_xpath(self.css, self.parent.path)
        return path if self.lists else f"({path})[1]"

    @property
    def test(self) -> str:
        """An XPath step that matches its elements."""
        return match_test(*self._selectors)

    @property
    def _selectors(self) -> list[str]:
        return [*self.parent._selectors, self.css] if self.parent else []


class RowScope:
    """A level's rows: the innermost list's elements, and outer ones that have values but none of those."""

    def __init__(self, innermost: Scope, used: set[Scope]) -> None:
        self._lists = innermost.lists
        holders = {scope.lists[-1] for scope in used if scope.lists}
        self._bare = [outer for outer in self._lists[:-1] if outer in holders]

    @property
    def xpath(self) -> str | None:
        if not self._lists:
            return None
        bare = (f"{outer.path}[not({self._path_to_inner(outer)})]" for outer in self._bare)
        return " | ".join([self._lists[-1].path, *bare])

    def path_to(self, scope: Scope) -> str:
        """Return the XPath from a row to the scope's element."""
        if scope.parent is None:
            return ""
        if not scope.repeats:
            return f"({jquery_to_xpath(scope.css, self.path_to(scope.parent))})[1]"
        if scope is not self._lists[-1]:
            return f"ancestor-or-self::{scope.test}[last()]"
        return f"self::*[ancestor::{self._bare[-1].test}]" if self._bare else "."

    def _path_to_inner(self, outer: Scope) -> str:
        """Return the XPath from an outer element to the next elements inside it that give rows."""
        inner = [*self._bare, self._lists[-1]][self._bare.index(outer) + 1]
        return _path_between(outer, inner)


def _path_between(outer: Scope, inner: Scope) -> str:
    return (
        "."
        if inner is outer or inner.parent is None
        else jquery_to_xpath(inner.css, _path_between(outer, inner.parent))
    )
