"""A column's type and clean-up, and the date at which paging stops."""

from pagepluck.gui.shell import Shell
from pagepluck.gui.values.column_menu import add_column_entries, add_paging_entries
from pagepluck.gui.values.questions import Questions


def install(shell: Shell) -> None:
    Questions(shell)
    shell.column_menu.connect(lambda menu, name: add_column_entries(shell, menu))
    shell.level_menu.connect(lambda menu, part: add_paging_entries(shell, menu, part))
