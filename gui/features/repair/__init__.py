"""Repairing a recipe after a site's redesign."""

from pagepluck.gui.features.repair.repairer import Repairer
from pagepluck.gui.shell import Shell


def install(shell: Shell) -> None:
    Repairer(shell)
