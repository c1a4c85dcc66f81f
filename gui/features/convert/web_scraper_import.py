"""Opening a Web Scraper sitemap as a new recipe."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit

from pagepluck.core.convert import is_sitemap
from pagepluck.core.i18n import format_count, tr
from pagepluck.core.recipe import Recipe
from pagepluck.gui.features.recipe import RecipeFiles
from pagepluck.gui.widgets.forms import Button, Dialog, dialog_buttons
from pagepluck.gui.widgets.text import plain_label
from pagepluck.gui.window_frame import Shell

if TYPE_CHECKING:
    from pagepluck.core.convert import ImportedRecipe


class WebScraperImport(QObject):
    """Converts a sitemap that is chosen or dropped, and opens it as a new recipe."""

    def __init__(self, shell: Shell, files: RecipeFiles) -> None:
        super().__init__(shell)
        self._shell, self._files = shell, files
        self._task = shell.tasks.slot()
        shell.add_action("file", self.tr("&Import from Web Scraper…"), self._choose, icon="import")
        shell.importers.append(self._open)

    def _open(self, path: Path) -> bool:
        if found := is_sitemap(path):
            self._convert(path)
        return found

    def _choose(self) -> None:
        kinds = self.tr("Sitemaps (*.json *.txt);;All files (*)")
        chosen, _ = QFileDialog.getOpenFileName(self._shell.window, self.tr("Import a sitemap"), "", kinds)
        if chosen:
            self._convert(Path(chosen))

    def _convert(self, path: Path) -> None:
        from pagepluck.core.convert import import_sitemap

        self._task.start(partial(import_sitemap, path), self._show)

    def _show(self, imported: ImportedRecipe) -> None:
        shell = self._shell
        if self._files.may_open(imported.recipe) and self._files.new():
            shell.state.edit(self.tr("Import"), imported.recipe)
            shell.loader.open_start()
            if imported.notes:
                NotesDialog(shell, imported.recipe, imported.notes).open()


class NotesDialog(Dialog):
    """Lists where an imported recipe differs from its sitemap."""

    def __init__(self, shell: Shell, recipe: Recipe, notes: tuple[str, ...]) -> None:
        super().__init__(shell.window, tr("Sitemap imported"))
        columns = format_count(len(recipe.all_columns), self.tr("1 column"), self.tr("{} columns"))
        self.notes = QPlainTextEdit("\n\n".join(notes), readOnly=True)
        heading = self.tr("The recipe has {}. It differs from the sitemap here:").format(columns)
        self.stack(plain_label(heading), self.notes, dialog_buttons(self, Button.Ok))
        self.resize(600, 280)
