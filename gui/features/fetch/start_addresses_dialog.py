"""Where a run starts: addresses, ranges, lists from files, folders and sitemaps."""

from functools import partial

from PySide6.QtWidgets import QFileDialog

from pagepluck.core.i18n import format_count, tr
from pagepluck.core.inputs import AddressTable, TypedStarts, parse_starts, read_start_file, with_typed_starts
from pagepluck.core.recipe import Recipe
from pagepluck.gui.features.fetch.base_dialog import Change, SettingsDialog
from pagepluck.gui.features.fetch.list_editor import ListEditor
from pagepluck.gui.widgets.forms import check_box, push_button
from pagepluck.gui.widgets.text import plain_label, shorten
from pagepluck.gui.window_frame import Shell


class StartsDialog(SettingsDialog):
    """Edits the recipe's start addresses, and counts them as they are typed."""

    def __init__(self, shell: Shell) -> None:
        purpose = tr(
            "One address on each line. For numbered pages write a range: shop.example/books?page=[1-50]"
        )
        super().__init__(shell, tr("Start addresses"), purpose, 660)
        self._count_task = self.task_slot()
        self._read_task = self.task_slot()
        recipe = self.state.recipe
        self.folder = push_button(self.tr("Add a folder of saved pages…"), self._choose_folder)
        self.lines = ListEditor(
            recipe.start, self.tr("Start addresses"), "https://shop.example/books", self.folder
        )
        self.count = plain_label(wrap=True)
        self.sitemap = check_box(
            self.tr("These are sitemaps: start at the pages that they list"), bool(recipe.fetch.sitemap)
        )
        self._table: AddressTable | None = None
        self.keep = check_box(
            self.tr("Keep the table's other columns beside the results"), recipe.kept_table is not None
        )
        for widget in (self.lines, self.count, self.keep, self.sitemap):
            self.form.addRow(widget)
        self.form.setRowVisible(self.keep, recipe.kept_table is not None and not recipe.kept_table.inputs)
        self.lines.changed.connect(self._recount)
        self.lines.file_chosen.connect(
            lambda path: self._read_task.start(
                partial(read_start_file, path), self._add_file, self.show_problem
            )
        )
        self._recount()

    def change(self, recipe: Recipe) -> Change:
        text, unshown = self.lines.text(), self.lines.unshown
        table, keep = self._table, self.keep.isChecked()
        fetch = recipe.fetch.but(
            sitemap=self.sitemap.isChecked() or (False if recipe.fetch.sitemap is False else None)
        )
        return lambda: with_typed_starts(
            recipe.but(fetch=fetch), parse_starts(text, unshown), table, keep=keep
        )

    def applied(self, before: Recipe) -> None:
        recipe = self.state.recipe
        if (before.start[:1], before.fetch) != (recipe.start[:1], recipe.fetch) or self.state.page is None:
            self.shell.loader.open_start()

    def _add_file(self, read: tuple[list[str], AddressTable | None]) -> None:
        addresses, table = read
        self.lines.add(addresses)
        if table and len(table.cells.headings) > 1 and not self.state.recipe.fetch.searches:
            self._table = table
            self.form.setRowVisible(self.keep, True)

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, self.tr("Add a folder of saved pages")):
            self.lines.add([folder])

    def _recount(self) -> None:
        self.count.clear()
        self._count_task.start(
            partial(parse_starts, self.lines.text(), self.lines.unshown), self._show_count, self.show_problem
        )

    def _show_count(self, typed: TypedStarts) -> None:
        _, count, skipped = typed
        text = format_count(count, self.tr("1 address."), self.tr("{} addresses."))
        if skipped:
            lines = format_count(len(skipped), self.tr("1 line is"), self.tr("{} lines are"))
            text += " " + self.tr("{} left out, with no address: “{}”").format(
                lines, shorten(" · ".join(skipped), 70)
            )
        self.count.setText(text)
        self.problem.hide()
