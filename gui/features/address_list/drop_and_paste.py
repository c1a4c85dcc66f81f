"""Opens a list of addresses that is dropped, chosen or pasted."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog

from pagepluck.core.errors import PluckError
from pagepluck.core.inputs import (
    AddressTable,
    NoAddresses,
    is_list_file,
    page_address_table,
    parse_address_table,
    read_address_table,
)
from pagepluck.gui.features.address_list.sampler import AddressSampler
from pagepluck.gui.features.recipe import RecipeFiles
from pagepluck.gui.window_frame import Shell


class AddressListOpener(QObject):
    """Reads the list, and starts a new recipe on it. A table with no addresses opens as a page."""

    def __init__(self, shell: Shell, files: RecipeFiles, sampler: AddressSampler) -> None:
        super().__init__(shell)
        self.sampler = sampler
        self._shell, self._files = shell, files
        self._task = shell.tasks.slot()
        self._page_task = shell.tasks.slot(until=shell.state.visit_changed)
        self._notice = shell.notices.slot("address list")
        shell.add_action("file", self.tr("Open a &list of addresses…"), self.choose, icon="table-arrow-right")
        shell.importers.append(self._open_file)
        shell.text_importers.append(self._open_text)
        shell.state.visit_changed.connect(self._check_page_for_addresses)

    def choose(self) -> None:
        kinds = self.tr("Lists (*.txt *.csv *.tsv *.xlsx);;All files (*)")
        title = self.tr("Open a list of addresses")
        if path := QFileDialog.getOpenFileName(self._shell.window, title, "", kinds)[0]:
            self._task.start(partial(read_address_table, path), self._begin)

    def _open_file(self, path: Path) -> bool:
        def failed(error: PluckError) -> None:
            if isinstance(error, NoAddresses):
                self._shell.loader.open(str(path))
            else:
                self._shell.report(error)

        if found := is_list_file(path):
            self._task.start(partial(read_address_table, path), self._begin, failed)
        return found

    def _open_text(self, text: str) -> bool:
        if found := len(text.strip().splitlines()) > 1:
            self._task.start(partial(parse_address_table, text), self._begin)
        return found

    def _check_page_for_addresses(self) -> None:
        state = self._shell.state
        if state.page and state.page.is_table_file and state.recipe.is_blank and not state.recipe.kept_table:
            self._page_task.start(partial(page_address_table, state.page), self._offer)

    def _offer(self, table: AddressTable | None) -> None:
        if table:
            choices = {self.tr("Collect from its addresses"): partial(self._begin, table)}
            self._notice.show(self.tr("This table lists web addresses."), choices)

    def _begin(self, table: AddressTable) -> None:
        if self._files.new():
            self.sampler.begin(table)
