"""Learns rows and columns from clicks on JSON or XML values."""

from collections.abc import Sequence

from pagepluck.core.document import (
    Element,
    Leaf,
    Page,
    holder,
    holder_of,
    is_data,
    name_of,
    self_and_ancestors,
    split_json_call,
)
from pagepluck.core.errors import LearnError
from pagepluck.core.extract import Record, extract_value, find_records, in_feed, read_column
from pagepluck.core.i18n import tr
from pagepluck.core.infer.data.column_types import infer_data_type
from pagepluck.core.infer.data.excluded_rows import node_of, row_around, without_rejected
from pagepluck.core.infer.data.key_paths import (
    KeyPath,
    KeyPaths,
    KeyStep,
    holder_test,
    list_of,
    relative_xpath,
    xpath_of,
)
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.regexes.from_highlight import learn_part
from pagepluck.core.recipe import Column, Level, Take


def data_repeats(page: Page, clicked: object) -> bool:
    node = node_of(Pick("", clicked))
    return bool(_rows_for(KeyPaths(page).to(node), holder(node)))


def has_data_rows(level: Level) -> bool:
    """Whether an HTML page's rows are in its embedded JSON."""
    return isinstance(level.rows, str) and split_json_call(level.rows) is not None


def learn_data(page: Page, picks: Sequence[Pick], single: bool, base: Level) -> Level:
    """Learn the rows and the picked columns. `base` has the rows that other columns already rely on."""
    routes = KeyPaths(page)
    examples: dict[str, list[Pick]] = {}
    for pick in picks:
        if pick.wanted:
            examples.setdefault(pick.name, []).append(pick)
    held = [] if single or base.rows is None else find_records(page, base.rows)
    if held and not is_data(held[0].element):
        columns = [_column_for_html_rows(routes, held, group[0]) for group in examples.values()]
        return _add_parts_and_types(page, Level(rows=base.rows, columns=tuple(columns)), examples)
    if not examples:
        return Level(
            rows=without_rejected(page, base.rows, picks) if isinstance(base.rows, str) else base.rows
        )
    paths = _paths(routes, examples, single)
    held_row = _existing_row_path(routes, [record.element for record in held], picks, paths)
    row = () if single else _common_row_path(paths, examples, held_row)
    columns = [_column(examples[name][0], row, route) for name, route in paths.items()]
    rows = base.rows if row and row == held_row else xpath_of(row) or None
    if isinstance(rows, str):
        rows = without_rejected(page, rows, picks)
    return _add_parts_and_types(page, Level(rows=rows, columns=tuple(columns)), examples)


def _paths(routes: KeyPaths, examples: dict[str, list[Pick]], single: bool) -> dict[str, KeyPath]:
    paths = {
        name: _merge_paths(name, [routes.to(node_of(p)) for p in group]) for name, group in examples.items()
    }
    nodes = {name: node_of(group[0]) for name, group in examples.items()}
    for name, route in dict(paths).items():
        # Two columns from one list of plain values, as in "point": [59.9, 10.7], go by their places in it.
        rivals = any(routes.to(node) == route and node != nodes[name] for node in nodes.values())
        if examples[name][0].join is None and (single or (rivals and list_of(route))):
            paths[name] = routes.only(nodes[name], below=0 if single else len(list_of(route)) - 1)
    return paths


def _merge_paths(name: str, found: list[KeyPath]) -> KeyPath:
    """Merge the key paths of a column's examples, which may be under different keys."""
    if len({len(route) for route in found}) > 1:
        raise LearnError(
            tr(
                'The values clicked for "{}" lie at different depths of the data. '
                "Give each a column of its own."
            ).format(name)
        )
    return tuple(map(_merge_steps, zip(*found, strict=True)))


def _merge_steps(steps: tuple[KeyStep, ...]) -> KeyStep:
    tests = dict.fromkeys(step.test for step in steps)
    if len(tests) == 1:
        return steps[0]
    if any(test.startswith(("json(", "@", "text(")) for test in tests):
        raise LearnError(
            tr("The values clicked for one column are of different kinds. Give each its own column.")
        )
    return KeyStep(
        f"*[{' or '.join(f'self::{test}' for test in tests)}]", any(step.repeats for step in steps)
    )


def _rows_for(route: KeyPath, element: Element) -> KeyPath:
    """Return the key path of the rows for a value.

    A feed's rows are its entries, whatever lists they hold.
    """
    if in_feed(element):
        return route[: next((place for place, step in enumerate(route, 1) if step.repeats), 0)]
    return list_of(route)


def _existing_row_path(
    routes: KeyPaths, held: list[Element], picks: Sequence[Pick], paths: dict[str, KeyPath]
) -> KeyPath:
    """Return the key path of the existing rows; empty if there are none, or a new example widens them."""
    if not held:
        return ()
    row = next((row for pick in picks if (row := row_around(node_of(pick), held)) is not None), held[0])
    route = routes.to(row)
    others = (other for other in map(list_of, paths.values()) if other != route and len(other) == len(route))
    return () if any(row in routes.page.xpath(xpath_of(other)) for other in others) else route


def _common_row_path(paths: dict[str, KeyPath], examples: dict[str, list[Pick]], held: KeyPath) -> KeyPath:
    """Return the innermost list that every column is in, or around."""
    lists = [held]
    for name, route in paths.items():
        pick = examples[name][0]
        own = _rows_for(route, holder(node_of(pick)))
        lists.append(own if pick.join is None or own != list_of(route) else list_of(own[:-1]))
    deepest = max(lists, key=len)
    apart = [route for route in lists if deepest[: len(route)] != route]
    if not apart:
        return deepest
    shared = deepest
    while shared and any(route[: len(shared)] != shared for route in apart):
        shared = list_of(shared[:-1])
    if not shared:
        raise LearnError(
            tr(
                "These values are in separate lists, and nothing says which go together. "
                "Make a recipe for each list."
            )
        )
    return shared


def _column(pick: Pick, row: KeyPath, route: KeyPath) -> Column:
    several = list_of(route) != row[: len(list_of(route))]
    join = ", " if several and pick.join is None else pick.join
    return Column(pick.name, relative_xpath(row, route), _take(pick), join=join)


def _take(pick: Pick) -> str:
    """Return the take for a pick. An Atom link has no text, so a click on it means its address."""
    node = node_of(pick)
    if pick.take.startswith("@") and isinstance(node, Element):
        return f"@{name_of(node, pick.take[1:])}"
    bare_link = isinstance(node, Element) and node.get("href") and len(node) == 0 and not node.text
    return Take.LINK if bare_link and pick.take == Take.TEXT else pick.take


def _column_for_html_rows(routes: KeyPaths, records: list[Record], pick: Pick) -> Column:
    """Build a column that reads embedded JSON for rows of the page itself: each row's own, or the page's."""
    node = node_of(pick)
    root = holder(node).getroottree().getroot()
    around = set(self_and_ancestors(holder_of(root)))
    route = routes.only(node) if pick.join is None else routes.to(node)
    if any(record.element in around for record in records):
        route = (KeyStep(f"json(descendant-or-self::{holder_test(root)})"), *route[1:])
    elif list_of(routes.to(node)):
        raise LearnError(
            tr(
                "This value is in a list in the page's data, and the other columns are in the page itself. "
                "Take all the columns from one of the two."
            )
        )
    return Column(pick.name, xpath_of(route), pick.take, join=pick.join)


def _add_parts_and_types(page: Page, level: Level, examples: dict[str, list[Pick]]) -> Level:
    records = find_records(page, level.rows)
    columns = (_with_part(page, records, column, examples[column.name]) for column in level.columns)
    return level.but(columns=tuple(infer_data_type(page, records, column) for column in columns))


def _text(page: Page, pick: Pick, column: Column) -> str | None:
    return extract_value(page, pick.node.value if isinstance(pick.node, Leaf) else pick.node, column.take)


def _with_part(page: Page, records: list[Record], column: Column, picks: list[Pick]) -> Column:
    parts = [(_text(page, pick, column) or "", pick.part) for pick in picks if pick.part]
    if not parts:
        return column
    others = [text for text in read_column(page, records[:200], column) if text]
    return column.but(regex=learn_part(parts, others))
