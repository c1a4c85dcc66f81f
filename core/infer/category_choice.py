"""Takes only some of a menu's categories."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from pagepluck.core.document import Element, Page, evaluate, literal
from pagepluck.core.errors import LearnError
from pagepluck.core.extract import entries_above, find_rows, is_marked_current, label_of, link_request
from pagepluck.core.i18n import tr
from pagepluck.core.infer.category_menus import OR_THE_PAGE, CategoryMenu, menus_at
from pagepluck.core.infer.selectors.absolute_paths import unique_path
from pagepluck.core.recipe import Recipe, category_test, find_chosen_categories


class Category(NamedTuple):
    """An entry of a menu, with those that are listed under it."""

    entry: Element
    label: str
    address: str
    below: tuple[Category, ...] = ()
    xpath: str | None = None
    """For an entry that is no link, as the shown page's own may be: how it is found."""

    def with_all_below(self) -> Iterator[Category]:
        yield self
        for category in self.below:
            yield from category.with_all_below()

    @property
    def ends(self) -> frozenset[Element]:
        """The entries at or under this one that have none under them."""
        return frozenset(each.entry for each in self.with_all_below() if not each.below)


class CategoryTree(NamedTuple):
    """The whole menu that a recipe's categories are in, and which of them it takes."""

    menu: CategoryMenu
    top: tuple[Category, ...]
    taken: frozenset[Element]
    """The taken entries that have none under them. Any other is taken if all those under it are."""

    @property
    def categories(self) -> list[Category]:
        return [each for category in self.top for each in category.with_all_below()]

    def at(self, element: Element) -> Category | None:
        """Return the category whose entry an element is, or is in."""
        around = {element, *element.iterancestors()}
        return next((each for each in reversed(self.categories) if each.entry in around), None)

    def takes(self, category: Category) -> bool:
        return category.ends <= self.taken

    def chosen(self) -> list[Category]:
        """Return the highest categories that are taken whole. A run begins at those."""

        def highest(categories: Sequence[Category]) -> Iterator[Category]:
            for category in categories:
                yield from [category] if self.takes(category) else highest(category.below)

        return list(highest(self.top))

    def partly_taken(self) -> list[Category]:
        """Return the categories whose own page is not read, though some under them are."""
        return [each for each in self.categories if each.ends & self.taken and not self.takes(each)]


def find_categories(page: Page, recipe: Recipe) -> CategoryTree | None:
    """Return the menu that a recipe's rows are in, or None if the page does not show it."""
    rows = [record.element for record in find_rows(page, recipe)]
    # The menu may still be there when none of the chosen categories is.
    chosen = find_chosen_categories(recipe.rows) if isinstance(recipe.rows, str) else ()
    shown = rows or [entry for each in chosen for entry in page.xpath(each.menu)]
    links = (link for row in shown for link in row.xpath("self::a | self::li/../li//a[@href]"))
    if (link := next(links, None)) is None:
        return None
    try:
        menu = menus_at(page, link)[-1]
    except LearnError:
        return None
    first = page.xpath(menu.rows)
    lower = list(filter(_leads_away, page.xpath(menu.deeper))) if menu.deeper else []
    own = _own_entries(page, [*first, *lower])
    entries = {*first, *lower, *own}
    under: dict[Element | None, list[Element]] = {}
    for entry in sorted(entries.difference(first), key=page.numbers.__getitem__):
        under.setdefault(next((e for e in entries_above(entry) if e in entries), None), []).append(entry)

    def category(entry: Element) -> Category:
        request = link_request(page, page.absolute(entry.get("href", "")) or "")
        below = tuple(map(category, under.get(entry, ())))
        return Category(entry, label_of(entry), request.url if request else page.url, below, own.get(entry))

    tree = CategoryTree(menu, tuple(map(category, first)), frozenset())
    taken = [each for each in tree.categories if each.entry in rows]
    if len(taken) < len(rows):
        return None
    return tree._replace(taken=frozenset(end for each in taken for end in each.ends))


def with_categories(recipe: Recipe, tree: CategoryTree) -> Recipe:
    """Make a recipe's menu give the categories that a tree takes.

    A category's page often lists its subcategories' products too. So one that is taken only in part gives
    way to its taken subcategories.
    """
    chosen = tree.chosen()
    if not chosen:
        raise LearnError(tr("That would leave no category. Take another one first."))
    first = [each for each in chosen if each in tree.top]
    others = [each for each in tree.top if each not in first]
    lower = [each for each in chosen if each not in first]
    parts, rows, deeper = [], tree.menu.rows, tree.menu.deeper
    # Who leaves out a few wants the rest, and with it any that the site adds later.
    if len(others) <= len(first):
        parts.append(f"({rows})[not({_any_of(rows, others)})]" if others else rows)
    elif first:
        parts.append(f"({rows})[{_any_of(rows, first)}]")
    if deeper and (links := [each for each in lower if not each.xpath]):
        parts.append(f"({deeper})[{_any_of(deeper, links)}]")
    parts += [each.xpath for each in lower if each.xpath]
    link = OR_THE_PAGE if any(each.entry.tag != "a" for each in chosen) else "."
    return recipe.but(rows=" | ".join(parts)).with_level(1, link=link)


def _any_of(menu: str, categories: Collection[Category]) -> str:
    by_href = {category.entry.get("href"): category for category in categories}
    return " or ".join(
        "not(@href)" if href is None else category_test(menu, href, _label_test(menu, category))
        for href, category in by_href.items()
    )


def _label_test(menu: str, category: Category) -> str | None:
    """Return a test of its label that no other category of the menu passes, if there is one."""
    entry, label = category.entry, literal(category.label)
    tests = [_words_test(entry, category.label), f"@title={label}", f".//img/@alt={label}"]
    if (above := next(iter(entries_above(entry)), None)) is not None:
        parent = f"starts-with(normalize-space(ancestor::li[2]), {literal(label_of(above))})"
        tests += [f"{test} and {parent}" for test in tests]
    for test in tests if category.label else ():
        if {each.get("href") for each in evaluate(f"({menu})[{test}]", entry)} == {entry.get("href")}:
            return test
    return None


def _words_test(entry: Element, label: str) -> str:
    """Return a test of an entry's words, up to any number of products that follows its label."""
    words = str(entry.xpath("normalize-space()")) or label
    if words.startswith(label) and (count := re.search(r"\d", words[len(label) :])):
        return f"starts-with(normalize-space(), {literal(words[: len(label) + count.start()])})"
    return f"normalize-space()={literal(words)}"


def _leads_away(link: Element) -> bool:
    return bool(label_of(link)) and not link.get("href", "#").startswith(("#", "javascript:"))


def _own_entries(page: Page, links: Sequence[Element]) -> dict[Element, str]:
    """Return the shown page's own entry with its XPath, if it is beside some of the links and is no link."""
    lists = {item.getparent() for link in links for item in islice(link.iterancestors("li"), 1)}
    items = (item for holder in lists if holder is not None for item in holder.xpath("li[not(.//a[@href])]"))
    return {item: unique_path(page, item) for item in items if is_marked_current(item)}
