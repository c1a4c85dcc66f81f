"""What a recipe must satisfy beyond having the right keys."""

from collections import Counter

from pagepluck.core.document import check_xpath, compile_regex
from pagepluck.core.errors import RecipeError, SelectorError
from pagepluck.core.i18n import tr
from pagepluck.core.recipe.columns import Column, Replace, Split, Take
from pagepluck.core.recipe.levels import Level
from pagepluck.core.recipe.row_rules import LineRows, RegexRows, TableRows


def check_levels(top: Level) -> None:
    """Raise `RecipeError` if a level, or one below it, cannot work on any page."""
    if not top.all_columns:
        raise RecipeError(
            tr("The recipe has no columns. Click a value in the page, or add a [[columns]] table.")
        )
    if top.deeper is not None:
        raise RecipeError(tr('"deeper" belongs to the pages that a menu leads to. Move it into [follow].'))
    for name, count in Counter(column.name for column in top.all_columns).items():
        if count > 1:
            raise RecipeError(
                tr('{} columns are named "{}". Give each a name of its own.').format(count, name)
            )
    for level in top.levels:
        if level is not top and {level.link, level.link_cell, level.link_group, level.click} == {None}:
            raise RecipeError(
                tr('A [follow] table has no link. Add the link to open, such as link = ".//a".')
            )
        for key, part in (
            ("link", level.link),
            ("click", level.click),
            ("rows", level.rows),
            ("next", level.next),
            ("total", level.total),
            ("deeper", level.deeper),
        ):
            _check_selectors(tr('In "{}"').format(key), part)
        for step in level.steps:
            _check_selectors(tr('In the step "{}"').format(step.do), step)
        for column in level.columns:
            check_column(column, level)
            if column.name_column not in (None, *(other.name for other in top.naming_columns(column))):
                raise RecipeError(
                    tr(
                        'Column "{}" names its files from "{}", which is no column of its page or of one '
                        "above. Choose another."
                    ).format(column.name, column.name_column)
                )


def check_column(column: Column, level: Level) -> None:
    """Raise `RecipeError` if a column cannot work in this level."""
    where = tr('Column "{}"').format(column.name)
    if not column.name.strip():
        raise RecipeError(tr("A column has no name. Give it one."))
    if column.take not in tuple(Take) and not (column.take.startswith("@") and column.take[1:]):
        raise RecipeError(
            tr('{} takes "{}". Use {}, or an attribute: @title.').format(where, column.take, ", ".join(Take))
        )
    has_selector = (column.xpath, column.regex, column.cell, column.group) != (None,) * 4
    if column.fact and (column.xpath, column.label, column.cell, column.group) != (None,) * 4:
        raise RecipeError(tr("{} has both a fact and a place in the page. Remove one of them.").format(where))
    if column.sites and not column.is_fact_or_label:
        raise RecipeError(tr('{} has "sites", which need a fact or a label. Use "otherwise".').format(where))
    for selector in column.sites:
        check_column(Column(column.name, selector.xpath or ".", selector.take, selector.regex), level)
    if (
        not (has_selector or column.is_fact_or_label)
        and column.take != Take.MAIN
        and not column.is_from_request
    ):
        raise RecipeError(
            tr("{} does not say where its value is. Give it an xpath or a regex.").format(where)
        )
    if column.since is not None and column.type != "date":
        raise RecipeError(
            tr("{} stops at a date, but holds none. Make its type date, or take all rows.").format(where)
        )
    if column.cell is not None and not isinstance(level.rows, TableRows | LineRows):
        raise RecipeError(
            tr('{} names a cell, which needs rows of kind "table". Use an xpath instead.').format(where)
        )
    if column.group is not None and not isinstance(level.rows, RegexRows):
        raise RecipeError(
            tr('{} names a group, which needs rows of kind "regex". Use an xpath instead.').format(where)
        )
    for selector_holder in (column, *column.otherwise):
        _check_selectors(where, selector_holder)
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
