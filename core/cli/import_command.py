"""The `pagepluck import` command: convert a Web Scraper sitemap to a recipe file."""

from pathlib import Path

from pagepluck.core.cli.terminal_output import COMPLETE, save_recipe, say
from pagepluck.core.convert import import_sitemap
from pagepluck.core.errors import OutputError
from pagepluck.core.i18n import tr


def convert_sitemap(sitemap: str, output: str) -> int:
    if Path(output).resolve() == Path(sitemap).resolve():
        raise OutputError(tr("The recipe would take the sitemap's place. Give it a name that ends in .toml."))
    recipe, notes = import_sitemap(Path(sitemap))
    say(tr("Columns: {}").format(", ".join(column.name for column in recipe.all_columns)))
    for note in notes:
        say(note)
    save_recipe(recipe, output)
    return COMPLETE
