"""Suggests whole tables for a page's lists, with no click or with one."""

from typing import Any

from pagepluck.core.document import (
    Element,
    Page,
    closest,
    embedded_json_of,
    is_data,
    shorten_lists,
    visible_text,
)
from pagepluck.core.infer.data.table_discovery import data_table_at, suggest_data
from pagepluck.core.infer.details.label_tables import label_table_around
from pagepluck.core.infer.details.single_item_suggestion import (
    detect_page_type,
    is_plain_list_page,
    outranks_list,
    suggest_single_item,
)
from pagepluck.core.infer.features.boilerplate_regions import is_marked_header, table_of
from pagepluck.core.infer.features.page_index import index_page, records_of
from pagepluck.core.infer.level_defaults import complete_level
from pagepluck.core.infer.lists.all_columns_table import list_table, sideways_table
from pagepluck.core.infer.lists.css_grid_tables import find_flat_grid, grid_table
from pagepluck.core.infer.lists.preformatted_tables import (
    line_table_around,
    suggest_line_table,
    whole_line_table,
)
from pagepluck.core.infer.lists.rows.list_discovery import is_aside, rank_lists
from pagepluck.core.infer.lists.rows.row_choice import choose_rows
from pagepluck.core.infer.lists.rows.row_set import RowSet
from pagepluck.core.infer.lists.rows.similar_rows import score_similar_rows
from pagepluck.core.infer.lists.rows.table_headers import sideways_table_around, table_rows
from pagepluck.core.infer.picks_by_column import target_at
from pagepluck.core.infer.spreadsheet_recipes import suggest_file_tables
from pagepluck.core.recipe import Level, Recipe

_MOST = 5
_FAR_BEHIND = 7.0
_BEHIND_A_MAIN_LIST = 5.0
_LONG_JSON_LD = 1000
_MAX_MIDDLE_ROWS = 3
_MOST_ELEMENTS_IN_A_VALUE = 3
_PLAINLY_MAIN = {"content": 500, "kinds of value": 2}


def suggest(page: Page) -> list[Recipe]:
    """Return recipes for the page's lists and tables, and for its one thing if it shows one, best first."""
    if page.is_table_file:
        return suggest_file_tables([page])
    if page.kind != "html":
        return suggest_data(page)
    page = shorten_lists(page, for_learning=True)
    lists = suggest_lists(page)
    if (lists and is_plain_list_page(page, lists[0])) or detect_page_type(page) is None:
        return lists
    if (table := suggest_single_item(page)) is None:
        return lists
    is_first = not lists or outranks_list(page, lists[0])
    lists = [each for each in lists if each.rows is not None]
    return [_recipe(page, table), *lists] if is_first else [*lists, _recipe(page, table)]


def suggest_lists(page: Page) -> list[Recipe]:
    """Return recipes for an HTML page's lists and tables, best first."""
    ranked = rank_lists(index_page(page))
    levels: list[Level] = []
    for interest, rows in ranked[: 2 * _MOST]:
        if len(levels) == _MOST or (levels and interest < ranked[0][0] - _FAR_BEHIND):
            break
        is_minor = is_aside(rows) or interest < ranked[0][0] - _BEHIND_A_MAIN_LIST
        if levels and is_minor and _is_plainly_main(ranked[0][1]):
            continue
        if (level := _whole_table(page, rows, keep_constant=False)) and level not in levels:
            levels.append(level)
    # JSON in a script is slow to search, and mostly repeats a list that the page plainly shows.
    # JSON-LD is the exception: it often holds more than is shown.
    is_menu = levels and len(levels[0].columns) <= 2 and is_aside(ranked[0][1])
    embedded = suggest_data(page, _long_json_ld(page) if levels and _is_plainly_main(ranked[0][1]) else None)
    shown = [_recipe(page, level) for level in _with_line_table(page, levels)]
    return embedded + shown if is_menu else shown + embedded


def table_at(page: Page, node: Any, *, detail: bool = False) -> Recipe | None:
    """Return a recipe for the whole table or list that a node is in, or that it is.

    Labels with their values make one row. On a `detail` page, so does any table of two columns.
    """
    if is_data(node):
        return data_table_at(page, node)
    if lines := line_table_around(page, node):
        return _recipe(page, whole_line_table(page, lines))
    element = target_at(page, node).element
    is_table = closest(element, "table") is not None
    if (detail or not is_table) and (labels := label_table_around(page, element, marked_only=not detail)):
        return _recipe(page, labels)
    rows = _table_rows(page, element) or _list_rows(page, element)
    level = None if rows is None else _whole_table(page, rows, keep_constant=rows.models[0].tag == "tr")
    return None if level is None else _recipe(page, level)


def _long_json_ld(page: Page) -> list[Element]:
    """Return the roots of the page's JSON-LD that is long enough to hold a list."""
    scripts = (each for each in page.root.iter("script") if each.get("type") == "application/ld+json")
    listing = (each for each in scripts if each.text and len(each.text) > _LONG_JSON_LD and "[" in each.text)
    return [root for script in listing for root in embedded_json_of(script)]


def _with_line_table(page: Page, levels: list[Level]) -> list[Level]:
    """Add the page's table of lines, first if it is most of the page, in the place of any list inside it."""
    if (found := suggest_line_table(page)) is None:
        return levels
    lines, block = found
    others = [
        level for level in levels if block not in records_of(page, level.rows)[0].element.iterancestors()
    ]
    is_main = 2 * len(visible_text(block)) > len(visible_text(page.root))
    return [lines, *others] if is_main else [*others, lines]


def _whole_table(page: Page, rows: RowSet, keep_constant: bool) -> Level | None:
    model = rows.models[0]
    if grid := find_flat_grid(page, model):
        return grid_table(page, grid)
    table = sideways_table_around(page, model) if model.tag == "tr" else None
    return list_table(page, rows, keep_constant) if table is None else sideways_table(page, table)


def _table_rows(page: Page, element: Element) -> RowSet | None:
    """Return a table's body for a click on its header, caption or edge."""
    line = closest(element, "tr", "table")
    if line is None or (line.tag == "tr" and not is_marked_header(line) and line.getprevious() is not None):
        return None
    lines = table_rows(line if line.tag == "table" else table_of(line))
    body = [row for row in lines if not is_marked_header(row)]
    if not body or (body == lines and element.tag not in ("table", "tbody", "caption", "td")):
        return None
    model = max(body[len(body) // 2 :][:_MAX_MIDDLE_ROWS], key=len)
    index = index_page(page)
    return RowSet(index, score_similar_rows(index, model), [model])


def _list_rows(page: Page, element: Element) -> RowSet | None:
    index = index_page(page)
    around = choose_rows(index, [target_at(page, element)])
    if len(index.span(element)) > _MOST_ELEMENTS_IN_A_VALUE and not (around and around.is_list):
        inside = (rows for _, rows in rank_lists(index) if index.holds(element, rows.models[0]))
        return next(inside, around)
    return around


def _recipe(page: Page, level: Level) -> Recipe:
    return complete_level(page, Recipe(start=(page.url,), rows=level.rows, columns=level.columns), Level())


def _is_plainly_main(rows: RowSet) -> bool:
    is_rich = rows.weight > _PLAINLY_MAIN["content"] and rows.variety >= _PLAINLY_MAIN["kinds of value"]
    return is_rich and not is_aside(rows)
