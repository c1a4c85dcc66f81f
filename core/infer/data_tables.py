"""The lists in JSON and XML, each as a whole table, found with no click."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pagepluck.core.documents.data import is_json, key_of
from pagepluck.core.documents.nodes import Element, Leaf, Node, as_node
from pagepluck.core.documents.page import Page
from pagepluck.core.extract.data_values import data_text, in_feed
from pagepluck.core.extract.records import Record
from pagepluck.core.infer.data_columns import typed
from pagepluck.core.infer.data_names import data_name
from pagepluck.core.infer.data_routes import Route, Routes, list_of, relative, xpath_of
from pagepluck.core.model.columns import Column
from pagepluck.core.recipe.recipe import Recipe

_SAMPLE = 200
_MOST_COLUMNS = 100
_MOST_LONE_VALUES = 2000
_MOST_TABLES = 8
# Past this, more fields do not make a list more likely to be the one that is wanted.
_TELLING_FIELDS = 12
_BOOKKEEPING = ("@context", "@type", "__typename")
_MARKUP_ATTRIBUTES = ("rel", "isPermaLink")
_ADDRESS_KEY = re.compile(r"url|uri|link|href|image|cover|src|thumb|photo", re.IGNORECASE)
_ITS_KEY = "concat(@key, substring(name(), 1 div not(@key)))"


class DataList(NamedTuple):
    route: Route
    items: list[Element]
    fields: dict[Route, Node]
    """An example of each value in an item, also of those in lists inside it."""

    @property
    def xpath(self) -> str:
        return xpath_of(self.route)

    @property
    def own_fields(self) -> dict[Route, Node]:
        return {route: node for route, node in self.fields.items() if list_of(route) == self.route}


def suggest_data(page: Page) -> list[Recipe]:
    """Best first. In an HTML page, only the embedded lists that have something to them."""
    lists = data_lists(page)
    wanted = [found for found in lists if page.kind != "html" or _is_substantial(found)]
    return [_table(page, found, lists) for found in wanted[:_MOST_TABLES]]


def data_table_at(page: Page, clicked: object) -> Recipe | None:
    """The list that a node is in, or that it is."""
    lists = data_lists(page)
    node = as_node(clicked)
    route = () if node is None else Routes(page).to(node)
    inside = (found for found in lists if found.route[:-1] == route and found.own_fields)
    around = [found for found in lists if route[: len(found.route)] == found.route]
    records = [found for found in around if found.route not in found.fields] or around
    chosen = next(inside, None) or max(records, key=lambda found: len(found.route), default=None)
    return chosen and _table(page, chosen, lists)


def data_lists(page: Page) -> list[DataList]:
    """Best first."""
    routes = Routes(page)
    fields: dict[Route, dict[Route, Node]] = {}
    for node in _all_values(routes):
        route = routes.to(node)
        for length in (place for place, step in enumerate(route, 1) if step.repeats):
            fields.setdefault(route[:length], {}).setdefault(route, node)
    lists = {route: DataList(route, page.xpath(xpath_of(route)), known) for route, known in fields.items()}
    return sorted(lists.values(), key=lambda found: -_worth(found, lists))


def _all_values(routes: Routes) -> Iterator[Node]:
    page = routes.page
    seen: Counter[Route] = Counter()
    for root in page.embedded if page.kind == "html" else [page.root]:
        yield from _values(routes, root, seen)


def _values(routes: Routes, element: Element, seen: Counter[Route]) -> Iterator[Node]:
    """The filled values in a sample of each list's items."""
    route = routes.to(element)
    seen[route] += 1
    if seen[route] > _SAMPLE or key_of(element) in _BOOKKEEPING:
        return
    if not is_json(element):
        names = [name for name in element.attrib if not _is_markup(element, name, route)]
        yield from (Leaf(element, "attribute", name) for name in names)
    if (element.text or "").strip() or element.get("type") == "xhtml":
        yield element
    else:
        for child in element.iterchildren("*"):
            yield from _values(routes, child, seen)


def _is_markup(element: Element, attribute: str, route: Route) -> bool:
    in_step = f"[@{attribute}=" in route[-1].test
    return in_step or attribute in _MARKUP_ATTRIBUTES or (attribute == "type" and in_feed(element))


def _worth(found: DataList, lists: dict[Route, DataList]) -> float:
    """About the number of cells. A list inside another comes first only if the outer one merely groups it."""
    cells = len(found.items) * min(len(found.own_fields), _TELLING_FIELDS)
    outer = lists.get(list_of(found.route[:-1]))
    if outer is None:
        return cells * (1 if found.route in found.fields and len(found.fields) == 1 else 2)
    around = _worth(outer, lists)
    return cells + around if _merely_groups(outer, found, lists) else min(cells, around / 2)


def _merely_groups(outer: DataList, inner: DataList, lists: dict[Route, DataList]) -> bool:
    """Provinces group their cities. Books do not group their tags, which come again and again."""
    if len(outer.items) == 1 and len(inner.items) > len(outer.own_fields) / 2:
        return not in_feed(outer.items[0])
    beside = [route for route in lists if list_of(route[:-1]) == outer.route]
    texts = [data_text(item) or str(item.values()) for item in inner.items[:_SAMPLE]]
    plain = len(inner.fields) == 1
    return (
        len(beside) == 1
        and not in_feed(outer.items[0])
        and len(inner.items) > len(outer.items)
        and len(set(texts)) > len(texts) * 0.9
        and len(outer.own_fields) <= (2 if plain else len(inner.own_fields) + 2)
    )


def _is_substantial(found: DataList) -> bool:
    is_trail = "BreadcrumbList" in found.xpath
    return len(found.items) > 1 and len(found.own_fields) > 1 and not is_trail


def plain_columns(found: DataList, lists: Sequence[DataList]) -> tuple[Column, ...]:
    """A column of text for each value in a list's items, after those of the lists around it."""
    outer = [each for each in lists if each is not found and found.route[: len(each.route)] == each.route]
    inherited = [
        field for each in sorted(outer, key=lambda one: one.route) for field in each.own_fields.items()
    ]
    columns = {column.name: column for column in _key_columns(found)}
    # The row's own values are named first, so that they get the short names.
    for route, node in [*found.fields.items(), *inherited][:_MOST_COLUMNS]:
        column = Column(data_name(node, columns), relative(found.route, route), _take_for(node))
        columns[column.name] = column.but(join=", ") if len(list_of(route)) > len(found.route) else column
    return tuple(sorted(columns.values(), key=lambda column: not (column.xpath or "").startswith("..")))


def lone_columns(page: Page) -> tuple[Column, ...]:
    """A column for each value of a page's data, when the page is one row."""
    routes = Routes(page)
    examples = {routes.to(node): node for node in reversed(list(_all_values(routes)))}
    paths = [xpath_of(routes.only(node)) for node in reversed(examples.values())]
    return tuple(Column(path, path) for path in paths[:_MOST_LONE_VALUES])


def _table(page: Page, found: DataList, lists: Sequence[DataList]) -> Recipe:
    records = [Record(item) for item in found.items]
    columns = tuple(typed(page, records, column) for column in plain_columns(found, lists))
    return Recipe(start=(page.url,), rows=found.xpath, columns=columns)


def _key_columns(found: DataList) -> list[Column]:
    """In {"EUR": ..., "USD": ...} the keys are values too."""
    return [Column("Key", _ITS_KEY)] if found.route[-1].test == "*" else []


def _take_for(node: Node) -> str:
    key, text = (node.name, node.value) if isinstance(node, Leaf) else (key_of(node), node.text or "")
    return "link" if text.startswith("/") and _ADDRESS_KEY.search(key) else "text"
