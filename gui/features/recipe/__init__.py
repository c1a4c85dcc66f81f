"""The recipe's file (New, Open, Save and autosave), and the dialog that edits a column by hand."""

from PySide6.QtGui import QKeySequence

from pagepluck.core.i18n import tr
from pagepluck.gui.features.recipe.autosave import Autosave
from pagepluck.gui.features.recipe.column_dialog import ColumnDialog, take_titles
from pagepluck.gui.features.recipe.open_and_save import RecipeFiles, suggested_stem
from pagepluck.gui.window_frame import Shell

__all__ = ["ColumnDialog", "RecipeFiles", "install", "suggested_stem", "take_titles"]


def install(shell: Shell) -> RecipeFiles:
    files, key = RecipeFiles(shell), QKeySequence.StandardKey
    Autosave(shell, files)
    shell.add_action("file", tr("&New recipe"), files.new, icon="file-outline", shortcut=key.New)
    shell.add_action("file", tr("&Open…"), files.choose, icon="folder-open-outline", shortcut=key.Open)
    shell.add_action("file", tr("&Save recipe"), files.save, icon="content-save-outline", shortcut=key.Save)
    shell.add_action("file", tr("Save recipe &as…"), files.save_as, shortcut="Ctrl+Shift+S")
    shell.menus["file"].addSeparator()
    return files
