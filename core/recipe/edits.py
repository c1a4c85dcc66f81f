"""Changes to a recipe that take more than setting a field."""

from collections.abc import Collection

from pagepluck.core.model.columns import Column
from pagepluck.core.model.levels import Level
from pagepluck.core.recipe.recipe import Recipe


def free_name(name: str, taken: Collection[str]) -> str:
    """The name itself, or the name with the first number that makes it new."""
    numbered = (f"{name} {number}" for number in range(2, len(taken) + 3))
    return next(choice for choice in (name, *numbered) if choice not in taken)


def with_table(recipe: Recipe, depth: int, table: Level) -> Recipe:
    """Other rows and columns for a level. The levels below go with the old rows, which held their link."""
    taken = {column.name for level in recipe.levels[:depth] for column in level.columns}
    columns = []
    for column in table.columns:
        columns.append(column.but(name=free_name(column.name, taken)))
        taken.add(columns[-1].name)
    level = recipe.levels[depth]
    follow = level.follow if table.rows == level.rows else None
    return recipe.with_level(depth, rows=table.rows, columns=tuple(columns), follow=follow)


def with_column(recipe: Recipe, depth: int, column: Column) -> Recipe:
    name = free_name(column.name, {other.name for other in recipe.all_columns})
    return recipe.with_level(depth, columns=(*recipe.levels[depth].columns, column.but(name=name)))


def following(recipe: Recipe, depth: int, column: Column) -> Recipe:
    """Open the link that a column's value is on. A level that is already below keeps its columns."""
    below = recipe.levels[depth].follow or Level()
    link = column.xpath or ("." if column.group is None else None)
    return recipe.with_level(
        depth, follow=below.but(link=link, link_cell=column.cell, link_group=column.group)
    )
