"""The inputs of a recipe's searches, and the columns that show them."""

from collections.abc import Sequence

from pagepluck.core.i18n import tr
from pagepluck.core.recipe.columns import Column, Take
from pagepluck.core.recipe.recipe import Recipe
from pagepluck.core.recipe.requests import inputs_wanted
from pagepluck.core.unique_names import free_names


def input_names(recipe: Recipe, number: int) -> list[str]:
    """List the names of an input, counted from 1: its columns', and then its field's."""
    columns = [c.name for c in recipe.all_columns if c.take == Take.KEYWORD and c.input == number]
    fields = recipe.fetch.search.inputs[number - 1 : number] if recipe.fetch.search else ()
    return [*columns, *fields] or [(tr("Keyword") + f" {number}").removesuffix(" 1")]


def input_headings(recipe: Recipe) -> list[list[str]]:
    """List, for each input that comes from a table, the headings that its column may have there."""
    count = inputs_wanted(recipe.fetch, next(iter(recipe.start), "")) or 1
    return [input_names(recipe, number + 1) for number in range(count)]


def with_input_columns(recipe: Recipe, names: Sequence[str]) -> Recipe:
    """Put a column for each input in front. One that is there under that name keeps its type and clean-up."""
    old = {column.name: column for column in recipe.columns if column.take == Take.KEYWORD}
    names = free_names(names, {column.name for column in recipe.all_columns} - old.keys())
    for gone in old.keys() - set(names):
        recipe = recipe.renamed(gone, None)
    inputs = (old.get(name, Column(name, take=Take.KEYWORD)).but(input=n) for n, name in enumerate(names, 1))
    others = (column for column in recipe.columns if column.take != Take.KEYWORD)
    return recipe.but(columns=(*inputs, *others))
