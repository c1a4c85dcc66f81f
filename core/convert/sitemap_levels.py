"""Converting a sitemap's tree of selectors to a recipe's nested levels."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from pagepluck.core.convert.jquery_to_xpath import jquery_to_xpath
from pagepluck.core.convert.sitemap_columns import VALUES, table_columns, value_columns
from pagepluck.core.convert.sitemap_file import PARENT, SitemapSelector
from pagepluck.core.convert.sitemap_nesting import RowScope, Scope
from pagepluck.core.convert.sitemap_paging import names_one_link, paging_of
from pagepluck.core.errors import SelectorError
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column, Level, Paging, ScrollPaging, Step
from pagepluck.core.unique_names import free_name

DEEPEST = 12


class SelectorTree:
    """A sitemap's selectors by parent, with those that were converted or left out so far."""

    def __init__(self, selectors: list[SitemapSelector]) -> None:
        self.met: set[SitemapSelector] = set()
        self.left_out: dict[SitemapSelector, str] = {}
        self.remarks: list[str] = []
        self.names: set[str] = set()
        self._children: dict[str, list[SitemapSelector]] = defaultdict(list)
        for selector in selectors:
            for parent in dict.fromkeys(selector.parent_selectors):
                self._children[parent] += [selector] if parent != selector.id else []

    def children(self, parent: str) -> list[SitemapSelector]:
        return self._children[parent]

    def waiting(self, parent: str) -> list[SitemapSelector]:
        """Return the children not yet converted, and those under paging, which is the same page."""
        found: dict[SitemapSelector, None] = {}
        parents = [parent]
        for name in parents:
            for child in self.children(name):
                if child not in self.met and child not in found:
                    found[child] = None
                    parents += [child.id] if self.is_paging(child) else []
        return list(found)

    def is_paging(self, selector: SitemapSelector) -> bool:
        if selector.kind != "Link":
            return selector.kind == "Pagination"
        # Numbered links are often set up with no loop: the list is both their child and their sibling.
        children, parents = self.children(selector.id), set(selector.parent_selectors)
        repeats_its_page = children and all(parents & set(child.parent_selectors) for child in children)
        return selector.id in parents or bool(repeats_its_page)

    @contextmanager
    def trying(self, selector: SitemapSelector) -> Iterator[None]:
        """Mark a selector as converted, or as left out if the block raises `SelectorError`."""
        self.met.add(selector)
        try:
            yield
        except SelectorError as error:
            self.left_out[selector] = str(error)


class LevelBuilder:
    """Builds the level for the pages that one selector leads to."""

    def __init__(self, tree: SelectorTree, depth: int = 0) -> None:
        self._tree = tree
        self._depth = depth
        self._innermost = self._page = Scope()
        self._values: list[tuple[SitemapSelector, Scope]] = []
        self._lists: dict[SitemapSelector, Scope] = {}
        self._next: Paging | None = None
        self._steps: list[Step] = []
        self._followed: SitemapSelector | None = None

    def make(self, parent: str) -> Level:
        self._enter(parent, self._page, self._depth)
        used = {self._lists.get(selector, scope) for selector, scope in self._values}
        rows = RowScope(self._innermost, used)
        level = Level(rows=rows.xpath, next=self._next, steps=tuple(self._steps))
        for selector, scope in self._values:
            with self._tree.trying(selector):
                level = level.but(columns=(*level.columns, *self._columns(selector, scope, rows)))
        return level.but(follow=self._build_level_below(rows))

    def _enter(self, parent: str, scope: Scope, depth: int) -> None:
        tree = self._tree
        waiting = tree.waiting(parent)
        # A selector that is both here and in one of the elements here belongs to the element.
        elements = {selector.id for selector in waiting if selector.is_element}
        here = [s for s in waiting if elements.isdisjoint(set(s.parent_selectors) - {s.id})]
        tree.met.update(here)
        many = [s for s in here if self._is_many(s) and not tree.is_paging(s)]
        for selector in here:
            with tree.trying(selector):
                self._add_selector(selector, scope, depth, alone=many == [selector])

    def _add_selector(self, selector: SitemapSelector, scope: Scope, depth: int, *, alone: bool) -> None:
        if not selector.kind.strip():
            raise SelectorError(tr("it has no type"))
        if not (selector.kind in (*VALUES, "Table", "Pagination") or selector.is_element):
            raise SelectorError(tr("PagePluck has nothing like its type, {}").format(selector.type))
        jquery_to_xpath(selector.selector, scope.path)
        if depth > DEEPEST:
            raise SelectorError(tr("it is nested more than {} deep").format(DEEPEST))
        if self._tree.is_paging(selector):
            self._add_paging(selector, scope)
            if not names_one_link(selector.selector):
                self._remark(selector, tr("is taken as paging: of its matches, only the next page is opened"))
        elif selector.is_element:
            self._add_element(selector, scope, depth)
        else:
            self._add_value(selector, scope, alone=alone)

    def _add_element(self, selector: SitemapSelector, scope: Scope, depth: int) -> None:
        inner = None
        if self._tree.waiting(selector.id):
            many = self._is_many(selector)
            inner = self._list_in(scope, selector.selector) if many else Scope(selector.selector, scope)
        elif selector.kind == "Element" and not selector.scroll:
            raise SelectorError(tr("it has no selectors under it"))
        try:
            self._add_loading_steps(selector, scope)
        except SelectorError as error:
            self._remark(selector, tr("does not click or scroll, because {}").format(error))
        if inner:
            self._enter(selector.id, inner, depth + 1)

    def _add_loading_steps(self, selector: SitemapSelector, scope: Scope) -> None:
        if selector.element_limit not in (0, "0", ""):
            self._remark(
                selector, tr("takes every element, not only the first {}").format(selector.element_limit)
            )
        if selector.discard_initial_elements not in (False, "do-not-discard"):
            self._remark(selector, tr("also keeps the rows that are there before its first click"))
        if selector.kind == "ElementClick" and scope.lists:
            raise SelectorError(tr("PagePluck does not click inside each row"))
        self._add_paging(selector, scope)
        if selector.kind == "ElementClick" and paging_of(selector, scope.path) is None:
            button = jquery_to_xpath(selector.click_element_selector, scope.path)
            self._steps.append(Step("click", button, label=selector.id, optional=True))
        elif selector.kind == "ElementClick" and selector.click_type != "clickMore":
            self._remark(selector, tr("clicks its buttons as page numbers; tabs or variants would be missed"))

    def _add_paging(self, selector: SitemapSelector, scope: Scope) -> None:
        paging = paging_of(selector, scope.path)
        if paging is None or paging == self._next:
            return
        if isinstance(self._next, ScrollPaging) or (self._next and isinstance(paging, ScrollPaging)):
            self._steps.append(Step("scroll"))
            self._remark(
                selector, tr("is on a page that both scrolls and turns: only the first scrolls, once")
            )
        elif self._next:
            raise SelectorError(tr("its page already has another way to the next page"))
        if self._next is None or not isinstance(paging, ScrollPaging):
            self._next = paging

    def _add_value(self, selector: SitemapSelector, scope: Scope, *, alone: bool) -> None:
        leads_on = selector.kind == "Link" and bool(self._tree.waiting(selector.id))
        if selector.kind == "Table":
            tables = Scope(selector.selector, scope, self._is_many(selector))
            self._lists[selector] = self._list_in(tables, selector.table_data_row_selector or "tbody tr")
        elif leads_on and self._followed:
            raise SelectorError(
                tr('a recipe follows one link from a page, and "{}" is that one').format(self._followed.id)
            )
        elif self._is_many(selector) and (leads_on or (alone and self._can_list_in(scope))):
            self._lists[selector] = self._list_in(scope, selector.selector)
        elif self._is_many(selector):
            self._remark(selector, tr("has its matches joined in one cell, not in a row each"))
        if selector.kind == "Link" and selector.link_type != "linkFromHref":
            self._remark(
                selector, tr("takes the link's own address; {} is not converted").format(selector.link_type)
            )
        self._followed = selector if leads_on else self._followed
        self._values.append((selector, scope))

    def _can_list_in(self, scope: Scope) -> bool:
        return set(self._innermost.lists) <= set(scope.lists)

    def _list_in(self, scope: Scope, css: str) -> Scope:
        if not self._can_list_in(scope):
            raise SelectorError(tr("it is a second list on its page, and a recipe collects one"))
        jquery_to_xpath(css, scope.path)
        self._innermost = Scope(css, scope, repeats=True)
        return self._innermost

    def _columns(self, selector: SitemapSelector, scope: Scope, rows: RowScope) -> Iterator[Column]:
        xpath = self._xpath(selector, scope, rows)
        joined = self._is_many(selector) and selector not in self._lists
        is_table = selector.kind == "Table"
        for column in (
            table_columns(selector, xpath) if is_table else value_columns(selector, xpath, joined=joined)
        ):
            name = free_name(column.name.strip() or tr("Column"), self._tree.names)
            self._tree.names.add(name)
            yield column.but(name=name)

    def _xpath(self, selector: SitemapSelector, scope: Scope, rows: RowScope) -> str:
        own = self._lists.get(selector)
        return rows.path_to(own) if own else jquery_to_xpath(selector.selector, rows.path_to(scope))

    def _build_level_below(self, rows: RowScope) -> Level | None:
        if (link := self._followed) is None:
            return None
        level = LevelBuilder(self._tree, self._depth + 1).make(link.id)
        return (
            level.but(link=self._xpath(link, dict(self._values)[link], rows)) if level.all_columns else None
        )

    def _is_many(self, selector: SitemapSelector) -> bool:
        return selector.multiple and selector.kind != "Group" and selector.selector.strip() != PARENT

    def _remark(self, selector: SitemapSelector, what: str) -> None:
        self._tree.remarks.append(tr('"{}" {}.').format(selector.id, what))
