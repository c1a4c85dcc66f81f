"""A column's type and clean-up, and the date at which paging stops."""

from pagepluck.gui.features.values.ambiguous_values import AmbiguousValuePrompt
from pagepluck.gui.features.values.column_menu import add_column_entries, add_paging_entries
from pagepluck.gui.window_frame import Shell


def install(shell: Shell) -> None:
    AmbiguousValuePrompt(shell)
    shell.column_menu.connect(lambda menu, name: add_column_entries(shell, menu))
    shell.level_menu.connect(lambda menu, part: add_paging_entries(shell, menu, part))
