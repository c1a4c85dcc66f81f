"""Moving work in from Web Scraper, and out to Python."""

from pagepluck.gui.features.convert.copy_as_python import add_copy_actions
from pagepluck.gui.features.convert.web_scraper_import import WebScraperImport
from pagepluck.gui.features.recipe import RecipeFiles
from pagepluck.gui.window_frame import Shell


def install(shell: Shell, files: RecipeFiles) -> None:
    WebScraperImport(shell, files)
    add_copy_actions(shell)
