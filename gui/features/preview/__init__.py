"""The preview table at work: keeping it current, its column menus, and clicks on its cells."""

from pagepluck.gui.background_tasks import TaskSlot
from pagepluck.gui.features.infer import DetailPages, Picker
from pagepluck.gui.features.preview.cell_clicks import CellClicks
from pagepluck.gui.features.preview.column_actions import ColumnActions
from pagepluck.gui.features.preview.updater import keep_preview_current
from pagepluck.gui.panels.preview import PreviewPanel
from pagepluck.gui.window_frame import Shell


def install(shell: Shell, panel: PreviewPanel, picker: Picker, details: DetailPages) -> TaskSlot:
    """Install the preview's actions, and return the slot in which the preview is computed."""
    ColumnActions(shell, panel, picker, details)
    CellClicks(shell, panel, picker)
    return keep_preview_current(shell)
