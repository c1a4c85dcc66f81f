"""Taking a whole table for the shown level, and saying which columns that removes."""

from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Level, dropped_columns, with_table
from pagepluck.gui.widgets.text import shorten
from pagepluck.gui.window_frame import Shell


class TableTaker:
    """Gives the shown level a table's rows and columns, as one edit."""

    def __init__(self, shell: Shell) -> None:
        self._state = shell.state
        self._notice = shell.notices.slot("dropped columns", until="edit")

    def take(self, edit_name: str, table: Level) -> None:
        state, before = self._state, self._state.recipe
        after = with_table(before, state.depth, table)
        state.edit(edit_name, after.with_level(state.depth, next=state.level.next or table.next))
        if dropped := dropped_columns(before, after):
            text = tr("The new table has replaced these columns: {}.").format(shorten(", ".join(dropped), 70))
            self._notice.show(text, {tr("Undo"): state.undo.undo}, tone="warning")
