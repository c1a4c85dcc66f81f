"""Repairing a recipe after a site's redesign."""

from pagepluck.gui.features.repair.repairer import Repairer
from pagepluck.gui.window_frame import Shell

__all__ = ["Repairer", "install"]


def install(shell: Shell) -> Repairer:
    return Repairer(shell)
