"""Regex without knowing regex: keeping a part of a column's values, and making rows from the raw source."""

from pagepluck.gui.features.regexes.actions import RegexActions
from pagepluck.gui.window_frame import Shell


def install(shell: Shell) -> None:
    RegexActions(shell)
