"""Makes a column of an expression that was typed for the whole page."""

import re

from pagepluck.core.document import Page, as_node, compile_regex, find_separators
from pagepluck.core.extract import (
    Language,
    css_to_xpath,
    find_records,
    locate_column,
    read_column,
    try_expression,
)
from pagepluck.core.i18n import tr
from pagepluck.core.infer.lists.columns.column_naming import name_column
from pagepluck.core.recipe import Column, Level, RegexRows, RowRule, Take
from pagepluck.core.values import guess_type


def column_from_expression(
    page: Page, level: Level, language: Language, expression: str
) -> tuple[RowRule | None, Column]:
    """Return the level's rows and the column. A first one with several matches makes a row of each."""
    trial = try_expression(page, language, expression, level.rows)
    node = trial.matches[0].node if trial.matches else None
    name = tr("Value") if node is None or language == "regex" else name_column(page, node, Take.TEXT, ())
    makes_rows = level.rows is None and level.is_blank and trial.count > 1
    rows = level.rows
    if language == "regex" and makes_rows:
        rows, column = RegexRows(expression), Column(name, group=min(compile_regex(expression).groups, 1))
    elif language == "regex":
        column = Column(name, regex=expression)
    else:
        xpath = css_to_xpath(expression, page) if language == "css" else expression.strip()
        rows, xpath = _own_rows(xpath) if makes_rows else (rows, _in_rows(page, level, xpath))
        column = Column(name, xpath)
    return rows, guess_type(column, read_column(page, find_records(page, rows), column), page.language)


def _own_rows(xpath: str) -> tuple[str, str]:
    """Split an XPath into the rows' and the column's. A row is an element, so text or an attribute is cut."""
    ending = re.fullmatch(r"(.*[^/])/(@[\w:-]+|text\(\))", xpath, re.DOTALL)
    return (f"{ending[1]}[{ending[2]}]", ending[2]) if ending else (xpath, ".")


def _in_rows(page: Page, level: Level, xpath: str) -> str:
    """Drop the steps that lead to a row. A path to a value outside the rows stays as it is."""
    found = page.xpath(xpath) if level.rows is not None and xpath.startswith("/") else None
    if not isinstance(found, list):
        return xpath
    records, wanted = find_records(page, level.rows), set(map(as_node, found))
    best, most = xpath, 0
    for slashes in find_separators(xpath, "/+"):
        relative = ".//" + xpath[slashes.end() :]
        nodes = set(map(as_node, locate_column(records, Column("", relative)))) - {None}
        if nodes <= wanted and len(nodes) > most:
            best, most = relative, len(nodes)
    if most == 0 and wanted.issuperset(record.element for record in records):
        return "."
    return best
