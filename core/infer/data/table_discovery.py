"""Finds the lists in JSON and XML, and suggests a whole table for each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import islice
from typing import NamedTuple

from pagepluck.core.document import Element, Leaf, Node, Page, as_node, is_json, key_of
from pagepluck.core.extract import Record, data_text, in_feed
from pagepluck.core.i18n import tr
from pagepluck.core.infer.data.column_names import data_name
from pagepluck.core.infer.data.column_types import infer_data_type, plain_take
from pagepluck.core.infer.data.key_paths import KeyPath, KeyPaths, list_of, relative_xpath, xpath_of
from pagepluck.core.infer.data.thresholds import Lists
from pagepluck.core.infer.features.page_index import sample_evenly
from pagepluck.core.recipe import Column, Recipe

_SAMPLE = 200
_MOST_COLUMNS = 100
_MOST_LONE_VALUES = 2000
_MOST_TABLES = 8
_BOOKKEEPING = ("@context", "@type", "__typename")
_MARKUP_ATTRIBUTES = ("rel", "isPermaLink")
_ITS_KEY = "concat(@key, substring(name(), 1 div not(@key)))"
_TYPED_IN_A_PAGE = 12
"""A run settles guessed types, and the data in a page's scripts is mostly offered in vain."""
_SKIMMED = {"values": 15_000, "lists": 120}


class DataList(NamedTuple):
    route: KeyPath
    items: list[Element]
    fields: dict[KeyPath, Node]
    """An example of each value in an item, also of those in lists inside it."""
    own_fields: dict[KeyPath, Node]
    """Those of `fields` that are in no list inside it."""

    @property
    def xpath(self) -> str:
        return xpath_of(self.route)


def suggest_data(page: Page, roots: Sequence[Element] | None = None) -> list[Recipe]:
    """Return a recipe for each list in the data, best first.

    Of an HTML page's embedded lists, only substantial ones count. With `roots`, only those pieces of JSON are
    searched.
    """
    lists = data_lists(page, roots, skim=page.kind == "html")
    wanted = [found for found in lists if page.kind != "html" or _is_substantial(found)]
    return [_table(page, found, lists) for found in wanted[:_MOST_TABLES]]


def data_table_at(page: Page, clicked: object) -> Recipe | None:
    """Return a recipe for the list that a node is in, or that it is."""
    lists = data_lists(page)
    node = as_node(clicked)
    route = () if node is None else KeyPaths(page).to(node)
    inside = (found for found in lists if found.route[:-1] == route and found.own_fields)
    around = [found for found in lists if route[: len(found.route)] == found.route]
    records = [found for found in around if found.route not in found.fields] or around
    chosen = next(inside, None) or max(records, key=lambda found: len(found.route), default=None)
    return chosen and _table(page, chosen, lists)


def data_lists(page: Page, roots: Sequence[Element] | None = None, *, skim: bool = False) -> list[DataList]:
    """Return the lists in a page's data, best first. `skim` bounds the work on an app's whole state."""
    fields: dict[KeyPath, dict[KeyPath, Node]] = {}
    own: dict[KeyPath, dict[KeyPath, Node]] = {}
    for route, node in _examples(KeyPaths(page), roots, _SKIMMED["values"] if skim else None).items():
        own.setdefault(list_of(route), {})[route] = node
        for length in (place for place, step in enumerate(route, 1) if step.repeats):
            fields.setdefault(route[:length], {})[route] = node
    if skim:
        fullest = set(nlargest(_SKIMMED["lists"], fields, key=lambda route: len(fields[route])))
        fields = {route: known for route, known in fields.items() if route in fullest}
    lists = {
        route: DataList(route, page.xpath(xpath_of(route)), known, own.get(route, {}))
        for route, known in fields.items()
    }
    inside: dict[KeyPath, list[DataList]] = {}
    for found in lists.values():
        inside.setdefault(list_of(found.route[:-1]), []).append(found)
    scores: dict[KeyPath, float] = {}
    for route in sorted(lists, key=len):
        outer = list_of(route[:-1])
        scores[route] = _score_list(lists[route], lists.get(outer), scores.get(outer, 0), inside[outer])
    return sorted(lists.values(), key=lambda found: -scores[found.route])


def _examples(
    routes: KeyPaths, roots: Sequence[Element] | None = None, most: int | None = None
) -> dict[KeyPath, Node]:
    """Return an example value for each key path, in the data's order, preferring one that is not null."""
    page = routes.page
    sample = _Sample()
    if roots is None:
        roots = page.embedded if page.kind == "html" else [page.root]
    found: dict[KeyPath, Node] = {}
    for node in islice((node for root in roots for node in _values(routes, root, sample)), most):
        route = routes.to(node)
        if route not in found or _is_empty(found[route]):
            found[route] = node
    holders = {route[:length] for route in found for length in range(len(route))}
    return {route: node for route, node in found.items() if not (route in holders and _is_empty(node))}


class _Sample:
    """Selects each list's first items, and any later one that has other fields than those."""

    def __init__(self) -> None:
        self._counts: Counter[KeyPath] = Counter()
        self._forms: dict[KeyPath, set[object]] = {}

    def takes(self, route: KeyPath, item: Element) -> bool:
        self._counts[route] += 1
        if self._counts[route] <= _SAMPLE:
            return True
        forms = self._forms.setdefault(route, set())
        known = len(forms)
        forms.update(
            item.attrib, [(each.tag, *each.attrib, not each.text) for each in item.iterdescendants("*")]
        )
        forms.update(each.get("key") for each in item.iterdescendants("field"))
        return len(forms) > known


def _values(routes: KeyPaths, element: Element, sample: _Sample) -> Iterator[Node]:
    route = routes.to(element)
    if key_of(element) in _BOOKKEEPING or (route[-1].repeats and not sample.takes(route, element)):
        return
    if not is_json(element):
        names = [name for name in element.attrib if not _is_markup(element, name, route)]
        yield from (Leaf(element, "attribute", name) for name in names)
    if not _is_empty(element) or (len(element) == 0 and (is_json(element) or not element.attrib)):
        yield element
    else:
        for child in element.iterchildren("*"):
            yield from _values(routes, child, sample)


def _is_empty(node: Node) -> bool:
    return isinstance(node, Element) and not (node.text or "").strip() and node.get("type") != "xhtml"


def _is_markup(element: Element, attribute: str, route: KeyPath) -> bool:
    in_step = f"[@{attribute}=" in route[-1].test
    return in_step or attribute in _MARKUP_ATTRIBUTES or (attribute == "type" and in_feed(element))


def _score_list(found: DataList, outer: DataList | None, around: float, inside: list[DataList]) -> float:
    """Score a list by about its number of cells.

    An inner list wins only if the outer one merely groups it. That has the score `around`, and holds the
    lists `inside`.
    """
    cells = len(found.items) * min(len(found.own_fields), Lists.MOST_SCORED_FIELDS)
    if outer is None:
        return cells * (1 if found.route in found.fields and len(found.fields) == 1 else Lists.RECORD_WEIGHT)
    return cells + around if _merely_groups(outer, found, inside) else min(cells, around * Lists.INNER_SHARE)


def _merely_groups(outer: DataList, inner: DataList, inside: list[DataList]) -> bool:
    """Whether the outer list only groups the inner, as provinces do cities and books do not their tags."""
    if len(outer.items) == 1 and len(inner.items) > len(outer.own_fields) * Lists.LONE_ITEM_SHARE:
        return not in_feed(outer.items[0])
    beside = [each for each in inside if len(each.fields) > 1] or inside
    if len(beside) != 1 or beside[0] is not inner:
        return False
    texts = [data_text(item) or str(item.values()) for item in inner.items[:_SAMPLE]]
    plain = len(inner.fields) == 1
    return (
        not in_feed(outer.items[0])
        and len(inner.items) > len(outer.items)
        and len(set(texts)) > len(texts) * Lists.DISTINCT_SHARE
        and len(outer.own_fields) <= Lists.GROUP_FIELDS + (0 if plain else len(inner.own_fields))
    )


def _is_substantial(found: DataList) -> bool:
    is_trail = "BreadcrumbList" in found.xpath
    return len(found.items) > 1 and len(found.own_fields) > 1 and not is_trail


def plain_columns(found: DataList, lists: Sequence[DataList]) -> tuple[Column, ...]:
    """Return a text column for each value in a list's items, after those of the lists around it."""
    outer = [each for each in lists if each is not found and found.route[: len(each.route)] == each.route]
    inherited = [
        field for each in sorted(outer, key=lambda one: one.route) for field in each.own_fields.items()
    ]
    columns = {column.name: column for column in _key_columns(found)}
    # The row's own values are named first, so that they get the short names.
    for route, node in [*found.fields.items(), *inherited][:_MOST_COLUMNS]:
        column = Column(data_name(node, columns), relative_xpath(found.route, route), plain_take(node))
        columns[column.name] = column.but(join=", ") if len(list_of(route)) > len(found.route) else column
    return tuple(sorted(columns.values(), key=lambda column: not (column.xpath or "").startswith("..")))


def lone_columns(page: Page) -> tuple[Column, ...]:
    """Return a column for each value of a page's data, for a page that is one row."""
    routes = KeyPaths(page)
    paths = [xpath_of(routes.only(node)) for node in _examples(routes).values()]
    return tuple(Column(path, path) for path in paths[:_MOST_LONE_VALUES])


def _table(page: Page, found: DataList, lists: Sequence[DataList]) -> Recipe:
    items = sample_evenly(found.items, _TYPED_IN_A_PAGE) if page.kind == "html" else found.items
    records = [Record(item) for item in items]
    columns = tuple(infer_data_type(page, records, column) for column in plain_columns(found, lists))
    return Recipe(start=(page.url,), rows=found.xpath, columns=columns)


def _key_columns(found: DataList) -> list[Column]:
    """Return a column for the keys of a map such as {"EUR": ..., "USD": ...}, which are values too."""
    return [Column(tr("Key"), _ITS_KEY)] if found.route[-1].test == "*" else []
