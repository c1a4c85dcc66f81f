"""Changes to a recipe that take more than setting a field."""

from collections.abc import Sequence

import msgspec

from pagepluck.core.document import site_of
from pagepluck.core.i18n import tr
from pagepluck.core.recipe.columns import Column, Take, is_same_in_every_row
from pagepluck.core.recipe.levels import Level, link_column, needs_browser
from pagepluck.core.recipe.recipe import Recipe
from pagepluck.core.recipe.requests import Request
from pagepluck.core.recipe.search_inputs import with_input_columns
from pagepluck.core.recipe.start_addresses import first_url
from pagepluck.core.unique_names import free_name, free_names


def with_table(recipe: Recipe, depth: int, table: Level) -> Recipe:
    """Give a level other rows and columns. What was the page's own stays, and repeats in each new row.

    The old rows' columns go, and so do the levels below, whose link those rows held.
    """
    level = recipe.levels[depth]
    is_whole_page = level.rows is None and not level.is_blank
    kept = [c for c in level.columns if level.is_blank or ((c.once or is_whole_page) and table.columns)]
    if is_whole_page and table.rows is not None:
        kept = [column.but(once=not column.is_from_request) for column in kept]
    wanted = (*kept, *table.columns)
    above = (column.name for upper in recipe.levels[:depth] for column in upper.columns)
    names = free_names((column.name for column in wanted), above)
    columns = tuple(column.but(name=name) for column, name in zip(wanted, names, strict=True))
    follow = level.follow if table.rows == level.rows else None
    return recipe.with_level(
        depth,
        columns=columns,
        follow=follow,
        **table.row_settings,
    )


def dropped_columns(before: Recipe, after: Recipe) -> list[str]:
    """Return the names of the columns, at any level, that an edit removed or gave another selector."""
    kept = {column.but(once=False) for column in after.all_columns}
    return [column.name for column in before.all_columns if column.but(once=False) not in kept]


def with_column(recipe: Recipe, depth: int, column: Column) -> Recipe:
    """Add a column to a level, under a free name."""
    name = free_name(column.name, {other.name for other in recipe.all_columns})
    return recipe.with_level(depth, columns=(*recipe.levels[depth].columns, column.but(name=name)))


def with_replacement(recipe: Recipe, name: str, column: Column | None) -> Recipe:
    """Replace the column of that name, at whatever level, and follow its new name. None deletes it."""
    for depth, level in enumerate(recipe.levels):
        if any(old.name == name for old in level.columns):
            columns = tuple(filter(None, (column if old.name == name else old for old in level.columns)))
            # With its last column a level forgets its list, so that the next click can choose another.
            rows = level.rows if columns or level.follow else None
            recipe = recipe.with_level(depth, columns=columns, rows=rows)
    return recipe.renamed(name, column.name if column else None)


def with_split_column(recipe: Recipe, column: Column, pieces: Sequence[Column], *, keep: bool) -> Recipe:
    """Put a column's pieces after it or, without `keep`, in its place."""
    depth = next(depth for depth, level in enumerate(recipe.levels) if column in level.columns)
    recipe = recipe if keep else recipe.renamed(column.name, None)
    columns = recipe.levels[depth].columns
    index = [each.name for each in columns].index(column.name)
    taken = (each.name for each in recipe.all_columns if keep or each.name != column.name)
    names = free_names((piece.name for piece in pieces), taken)
    named = (piece.but(name=name) for piece, name in zip(pieces, names, strict=True))
    return recipe.with_level(depth, columns=(*columns[: index + keep], *named, *columns[index + 1 :]))


def with_column_moved(recipe: Recipe, depth: int, column: Column, offset: int) -> Recipe:
    """Move a column to the right, or to the left if `offset` is negative, but not out of its level."""
    columns = list(recipe.levels[depth].columns)
    wanted = max(columns.index(column) + offset, 0)
    columns.remove(column)
    columns.insert(wanted, column)
    return recipe.with_level(depth, columns=tuple(columns))


def is_unused(recipe: Recipe) -> bool:
    """Whether a recipe has no clicks or searches in it yet."""
    return recipe.is_blank and not (recipe.follow or recipe.fetch.searches)


def with_start(recipe: Recipe, start: str) -> Recipe:
    """Start at a typed address, dropping the last start's request and what belongs to another site."""
    fetch = recipe.fetch.for_plain_starts()
    if recipe.start and site_of(first_url(recipe.start[0])) != site_of(first_url(start)):
        fetch = fetch.for_another_site().but(login=None, encoding=None)
    recipe = with_input_columns(recipe, ())
    return recipe.but(start=(start,), fetch=fetch, render=None, steps=(), next=None)


def with_start_including(address: str, recipe: Recipe) -> Recipe:
    """Start at an address, unless the recipe does so already."""
    if address in recipe.start or address in map(first_url, recipe.start[:1]):
        return recipe
    return recipe.but(start=(address,))


def with_followed_link(recipe: Recipe, depth: int, column: Column) -> Recipe:
    """Open the link that a column's value is on. A level that is already below keeps its columns."""
    below = recipe.levels[depth].follow or Level()
    link = column.xpath or ("." if column.group is None else None)
    return recipe.with_level(
        depth, follow=below.but(link=link, link_cell=column.cell, link_group=column.group, click=None)
    )


def with_menu_above(recipe: Recipe, shown: Request, links: str, link: str, deeper: str | None) -> Recipe:
    """Put the recipe below the menu on the shown page, so that it is done for each of the links."""
    # Each of several start pages would give the menu again, and with it every row.
    if not recipe.fetch.searches:
        recipe = recipe.but(start=(shown.url,), fetch=recipe.fetch.but(sitemap=None))
    top = {name: getattr(recipe, name) for name in Level.__struct_fields__}
    # What is done to reach the first page, such as signing in, is still done there and only there.
    on_each_page = tuple(step for step in recipe.steps if step.do == "click-all")
    below = Level(**top).but(
        link=link,
        deeper=deeper,
        steps=on_each_page,
        render=True if needs_browser(recipe, recipe.fetch) else recipe.render,
        columns=tuple(column.but(once=is_same_in_every_row(column)) for column in recipe.columns),
    )
    name = free_name(tr("Category"), {column.name for column in recipe.all_columns})
    menu = Level(
        rows=links,
        columns=(Column(name, ".", take=Take.PATH),),
        render=recipe.render,
        steps=tuple(step for step in recipe.steps if step not in on_each_page),
        follow=below,
    )
    return recipe.but(site=None, **msgspec.structs.asdict(menu))


def for_trial(recipe: Recipe, pages: int) -> Recipe:
    """Limit a menu to its first links, since one page of a menu leads to a whole shop."""
    if not (recipe.is_menu and isinstance(recipe.rows, str)):
        return recipe
    return recipe.but(rows=f"({recipe.rows})[position() <= {pages}]").with_level(1, next=None, total=None)


def with_row_key(recipe: Recipe) -> tuple[Recipe, tuple[str, ...]]:
    """Return the columns that best tell rows apart, and the recipe with a column for the link if need be."""
    depth = recipe.row_depth
    level = recipe.levels[depth]
    if level.follow is None:
        return recipe, tuple(column.name for column in recipe.all_columns if not column.download)
    link = link_column(level.follow)
    if own := [
        column
        for column in level.columns
        if _column_target(column) == _column_target(link) and not column.download
    ]:
        return recipe, (own[0].name,)
    link = link.but(name=free_name(tr("Link"), (column.name for column in recipe.all_columns)), type="link")
    return recipe.with_level(depth, columns=(*level.columns, link)), (link.name,)


def _column_target(column: Column) -> object:
    return column.xpath, column.take, column.cell, column.group, column.fact, column.label
