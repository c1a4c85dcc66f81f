"""Moving work in from Web Scraper, and out to Python."""

from pagepluck.gui.exchange.copying import add_copy_actions
from pagepluck.gui.exchange.importing import Importer
from pagepluck.gui.shell import Shell


def install(shell: Shell) -> None:
    Importer(shell)
    add_copy_actions(shell)
