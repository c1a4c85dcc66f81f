"""Where a run starts: addresses, ranges, lists from files, folders and sitemaps."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFileDialog

from pagepluck.core.errors import AddressError
from pagepluck.core.i18n import format_count, tr
from pagepluck.core.inputs import (
    AddressTable,
    parse_pasted_addresses,
    read_address_table,
    read_addresses,
    with_rows_for_starts,
)
from pagepluck.core.recipe import Recipe, count_starts
from pagepluck.core.secrets import redact_addresses
from pagepluck.gui.features.fetch.base_dialog import Change, SettingsDialog
from pagepluck.gui.features.fetch.list_editor import ListEditor
from pagepluck.gui.widgets.forms import check_box, push_button
from pagepluck.gui.widgets.text import plain_label, shorten
from pagepluck.gui.window_frame import Shell

_MOST_KEPT_ROWS = 100_000
"""A recipe holds the rows that it keeps, so a longer list gives only its addresses."""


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
            lambda path: self._read_task.start(partial(_read_file, path), self._add_file, self.show_problem)
        )
        self._recount()

    def change(self, recipe: Recipe) -> Change:
        text, unshown = self.lines.text(), self.lines.unshown
        table, keep = self._table, self.keep.isChecked()
        fetch = recipe.fetch.but(
            sitemap=self.sitemap.isChecked() or (False if recipe.fetch.sitemap is False else None)
        )

        def changed() -> Recipe:
            starts, count, _ = _read(text, unshown)
            if not count:
                raise AddressError(
                    tr("There is no address here. An address looks like https://shop.example/books.")
                )
            found = recipe.but(start=redact_addresses(starts), fetch=fetch)
            kept = table.for_recipe(redact_addresses) if table else recipe.kept_table
            if kept and kept.inputs:
                return found
            return with_rows_for_starts(found, kept) if kept and keep else found.but(input_table=None)

        return changed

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
            partial(_read, self.lines.text(), self.lines.unshown), self._show_count, self.show_problem
        )

    def _show_count(self, read: tuple[list[str], int, list[str]]) -> None:
        _, count, skipped = read
        text = format_count(count, self.tr("1 address."), self.tr("{} addresses."))
        if skipped:
            lines = format_count(len(skipped), self.tr("1 line is"), self.tr("{} lines are"))
            text += " " + self.tr("{} left out, with no address: “{}”").format(
                lines, shorten(" · ".join(skipped), 70)
            )
        self.count.setText(text)
        self.problem.hide()


def _read_file(path: str) -> tuple[list[str], AddressTable | None]:
    addresses = read_addresses(path)
    return addresses, read_address_table(path) if len(addresses) <= _MOST_KEPT_ROWS else None


def _read(text: str, unshown: Sequence[str]) -> tuple[list[str], int, list[str]]:
    typed, skipped = parse_pasted_addresses(text)
    starts = list(dict.fromkeys((*typed, *unshown)))
    return starts, count_starts(starts), skipped
