"""Building no more of each page's tree than a level reads."""

import re
from contextlib import suppress

from pagepluck.core.document import (
    NO_SHEETS,
    Element,
    SheetTexts,
    cascade_for,
    evaluate,
    html_tree,
    parse_html,
    parse_prefix,
    pruned_tree,
)
from pagepluck.core.errors import SelectorError
from pagepluck.core.extract.reachable_nodes import reachable_selector
from pagepluck.core.extract.record_finder import is_shown_match
from pagepluck.core.recipe import Level

_FIRST_LENGTH = 8000
_GROWTH = 1.1
_MOST_MISSES = 3
_WORTHWHILE_SHARE = 0.7
_DEPENDS_ON_LATER = re.compile(r"last\s*\(|preceding")


class TreeBuilder:
    """Builds the trees of one level's pages, pruned to what the level can reach."""

    def __init__(self, level: Level) -> None:
        self._keep = reachable_selector(level)
        self._prefix_parser = _PrefixParser(level)
        self._misses = 0
        """The pages in a row whose styles needed the whole tree. After a few, pruning is given up."""

    def build(self, source: str, linked: SheetTexts = NO_SHEETS) -> Element:
        root = None
        if self._keep and self._misses < _MOST_MISSES:
            root = self._prefix_parser.try_parse(source, linked, self._keep)
            root = pruned_tree(parse_html(source), linked, self._keep) if root is None else root
            self._misses = self._misses + 1 if root is None else 0
        return html_tree(source, linked) if root is None else root


class _PrefixParser:
    """Parses only the start of a page, for a level whose columns each take their first match.

    How much that takes is learnt from the pages before. Each miss makes the next try longer, so little work
    is wasted on a site where it does not pay.
    """

    def __init__(self, level: Level) -> None:
        self._xpaths = _first_match_xpaths(level)
        self._all_match = " and ".join(f"({xpath})" for xpath in self._xpaths)
        self._skips_hidden = any(column.visible for column in level.columns)
        self._length = _FIRST_LENGTH

    def try_parse(self, source: str, linked: SheetTexts, keep: str) -> Element | None:
        """The tree of the page's start if every column has its match there; otherwise None."""
        if not self._xpaths or self._length >= len(source) * _WORTHWHILE_SHARE:
            return None
        root = parse_prefix(source, self._length, keep, linked)
        if root is not None and self._has_all(root):
            return root
        self._length = int(self._length * _GROWTH)
        return None

    def _has_all(self, root: Element) -> bool:
        # The column that has a faulty XPath reports it.
        with suppress(SelectorError):
            if not self._skips_hidden or cascade_for(root).is_plain:
                return bool(evaluate(self._all_match, root))
            results = (evaluate(xpath, root) for xpath in self._xpaths)
            return all(isinstance(each, list) and each and is_shown_match(each[0], root) for each in results)
        return False


def _first_match_xpaths(level: Level) -> list[str]:
    """The XPaths of a level that reads only their first matches. Empty for any other level."""
    if level.rows or level.follow or level.next or level.total:
        return []
    if any(column.join is not None for column in level.columns):
        return []
    xpaths = [xpath for column in level.columns for xpath in (column.xpath, *column.otherwise) if xpath]
    return [] if any(map(_DEPENDS_ON_LATER.search, xpaths)) else xpaths
