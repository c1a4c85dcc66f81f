"""What a recipe must satisfy beyond having the right keys."""

from collections import Counter

from pagepluck.core.documents.patterns import compile_regex
from pagepluck.core.documents.xpath import check_xpath
from pagepluck.core.errors import RecipeError, SelectorError
from pagepluck.core.model.columns import TAKES, Column, Replace, Split
from pagepluck.core.model.levels import Level
from pagepluck.core.model.rows import RegexRows, TableRows


def check_levels(top: Level) -> None:
    if not top.all_columns:
        raise RecipeError("The recipe has no columns. Click a value in the page, or add a [[columns]] table.")
    if top.deeper is not None:
        raise RecipeError('"deeper" belongs to the pages that a menu leads to. Move it into [follow].')
    for name, count in Counter(column.name for column in top.all_columns).items():
        if count > 1:
            raise RecipeError(f'{count} columns are named "{name}". Give each a name of its own.')
    for level in top.levels:
        if level is not top and (level.link, level.link_cell, level.link_group) == (None,) * 3:
            raise RecipeError('A [follow] table has no link. Add the link to open, such as link = ".//a".')
        for key, part in (
            ("link", level.link),
            ("rows", level.rows),
            ("next", level.next),
            ("total", level.total),
            ("deeper", level.deeper),
        ):
            _check_selectors(f'In "{key}"', part)
        for step in level.steps:
            _check_selectors(f'In the step "{step.do}"', step)
        for column in level.columns:
            check_column(column, level)
            if column.name_column not in (None, *(other.name for other in top.naming_columns(column))):
                raise RecipeError(
                    f'Column "{column.name}" names its files from "{column.name_column}", which is no '
                    "column of its page or of one above. Choose another."
                )


def check_column(column: Column, level: Level) -> None:
    where = f'Column "{column.name}"'
    if not column.name.strip():
        raise RecipeError("A column has no name. Give it one.")
    if column.take not in TAKES and not (column.take.startswith("@") and column.take[1:]):
        raise RecipeError(f'{where} takes "{column.take}". Use {", ".join(TAKES)}, or an attribute: @title.')
    placed = (column.xpath, column.regex, column.cell, column.group) != (None,) * 4
    if not placed and column.take not in ("main", "keyword", "address"):
        raise RecipeError(f"{where} does not say where its value is. Give it an xpath or a regex.")
    if column.since is not None and column.type != "date":
        raise RecipeError(f"{where} stops at a date, but holds none. Make its type date, or take all rows.")
    if column.cell is not None and not isinstance(level.rows, TableRows):
        raise RecipeError(f'{where} names a cell, which needs rows of kind "table". Use an xpath instead.')
    if column.group is not None and not isinstance(level.rows, RegexRows):
        raise RecipeError(f'{where} names a group, which needs rows of kind "regex". Use an xpath instead.')
    for way in (column, *column.otherwise):
        _check_selectors(where, way)
    for step in column.cleanup:
        if isinstance(step, Replace | Split) and step.regex:
            _check_selectors(where, RegexRows(step.find if isinstance(step, Replace) else step.at))


def _check_selectors(where: str, part: object) -> None:
    xpath = part if isinstance(part, str) else getattr(part, "xpath", None)
    try:
        if xpath is not None:
            check_xpath(xpath)
        if (pattern := getattr(part, "regex", None)) is not None:
            compile_regex(pattern)
    except SelectorError as error:
        raise SelectorError(f"{where}: {error}") from error
