"""Whole tables for a page's lists, with no click or with one."""

from typing import Any

from pagepluck.core.documents.data import is_data
from pagepluck.core.documents.nodes import Element
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.walks import closest
from pagepluck.core.infer.columns.flat_grids import flat_grid, grid_table
from pagepluck.core.infer.columns.whole_tables import list_table, sideways_table
from pagepluck.core.infer.data.tables import data_table_at, suggest_data
from pagepluck.core.infer.rows.candidates import is_aside, ranked_lists
from pagepluck.core.infer.rows.kin import kin_of
from pagepluck.core.infer.rows.search import best_rows
from pagepluck.core.infer.rows.sets import RowSet
from pagepluck.core.infer.rows.tables import lines_of, sideways_table_around
from pagepluck.core.infer.survey.outline import outline_of
from pagepluck.core.infer.survey.regions import is_marked_header, table_of
from pagepluck.core.infer.targets import target_at
from pagepluck.core.model.levels import Level
from pagepluck.core.recipe.recipe import Recipe

_MOST = 5
_FAR_BEHIND = 9.0
_PLAINLY_MAIN = 19.0
_LISTED_JSON_LD = "//script[@type='application/ld+json'][contains(., '[')][string-length() > 1000]"


def suggest(page: Page) -> list[Recipe]:
    """Recipes for the page's lists and tables, best first."""
    if page.kind != "html":
        return suggest_data(page)
    ranked = ranked_lists(outline_of(page))
    levels: list[Level] = []
    for interest, rows in ranked[: 2 * _MOST]:
        if len(levels) == _MOST or (levels and interest < ranked[0][0] - _FAR_BEHIND):
            break
        if (level := _whole(page, rows, keep_constant=False)) and level not in levels:
            levels.append(level)
    # JSON in a script is slow to search, and mostly repeats a list that the page plainly shows.
    # JSON-LD is the exception: it often holds more than is shown.
    is_menu = levels and len(levels[0].columns) <= 2 and is_aside(ranked[0][1])
    is_plain = levels and not is_menu and ranked[0][0] > _PLAINLY_MAIN
    embedded = suggest_data(page) if not is_plain or page.xpath(_LISTED_JSON_LD) else []
    shown = [_recipe(page, level) for level in levels]
    return embedded + shown if is_menu else shown + embedded


def table_at(page: Page, node: Any) -> Recipe | None:
    """The whole table or list that a node is in, or that it is."""
    if is_data(node):
        return data_table_at(page, node)
    element = target_at(page, node).element
    rows = _table_rows(page, element) or _list_rows(page, element)
    level = None if rows is None else _whole(page, rows, keep_constant=rows.models[0].tag == "tr")
    return None if level is None else _recipe(page, level)


def _whole(page: Page, rows: RowSet, keep_constant: bool) -> Level | None:
    model = rows.models[0]
    if grid := flat_grid(page, model):
        return grid_table(page, grid)
    table = sideways_table_around(page, model) if model.tag == "tr" else None
    return list_table(page, rows, keep_constant) if table is None else sideways_table(page, table)


def _table_rows(page: Page, element: Element) -> RowSet | None:
    """A click on a table's header, caption or edge means its body."""
    line = closest(element, "tr", "table")
    if line is None or (line.tag == "tr" and not is_marked_header(line) and line.getprevious() is not None):
        return None
    lines = lines_of(line if line.tag == "table" else table_of(line))
    body = [row for row in lines if not is_marked_header(row)]
    if not body or (body == lines and element.tag not in ("table", "tbody", "caption", "td")):
        return None
    model = max(body[len(body) // 2 :][:3], key=len)
    outline = outline_of(page)
    return RowSet(outline, kin_of(outline, model), [model])


def _list_rows(page: Page, element: Element) -> RowSet | None:
    outline = outline_of(page)
    around = best_rows(outline, [target_at(page, element)])
    if len(outline.span(element)) > 3 and not (around and around.is_list):
        inside = (rows for _, rows in ranked_lists(outline) if outline.holds(element, rows.models[0]))
        return next(inside, around)
    return around


def _recipe(page: Page, level: Level) -> Recipe:
    return Recipe(start=(page.url,), rows=level.rows, columns=level.columns)
