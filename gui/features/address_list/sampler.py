"""Fetches a few of a list's addresses, and keeps the panel of sample rows up to date."""

from functools import partial

from PySide6.QtCore import QObject, QPoint

from pagepluck.core.errors import PluckError
from pagepluck.core.infer import PageType
from pagepluck.core.inputs import AddressTable
from pagepluck.core.preview import (
    Samples,
    choose_columns,
    complete_samples,
    recipe_for_addresses,
    sample_addresses,
    sample_rows,
)
from pagepluck.core.recipe import Recipe, Request, first_url
from pagepluck.core.secrets import count_unsaved_secrets
from pagepluck.gui.features.address_list.sample_panel import SamplePanel
from pagepluck.gui.window_frame import Shell


class AddressSampler(QObject):
    """Samples the recipe's table of addresses, and shows the panel while there is one."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self.panel = SamplePanel()
        self._table: AddressTable | None = None
        self._samples: Samples = {}
        self._task = shell.editing_slot()
        self._rows_task = shell.tasks.slot(until=shell.state.recipe_replaced)
        shell.tables.setTabVisible(shell.tables.addTab(self.panel, self.panel.accessibleName()), False)
        self.panel.page_type_chosen.connect(self._use_page_type)
        self.panel.column_chosen.connect(self._use_column)
        self.panel.row_clicked.connect(lambda start: shell.loader.open_level(Request(first_url(start)), 0))
        self.panel.menu_asked.connect(self._open_menu)
        shell.state.recipe_replaced.connect(self._reset)
        shell.state.recipe_changed.connect(self._update)

    def begin(self, table: AddressTable) -> None:
        """Make a recipe for a list, from what its first addresses give."""
        self._table, self._samples = table, {}
        self.panel.show_columns({n: table.cells.title(n) for n in table.choices}, table.cells.places[0])
        self.panel.show_waiting()
        self._show_panel(True)
        self._shell.tables.setCurrentWidget(self.panel)
        fetch = self._state.recipe.fetch.but(render_if_needed=True)
        done = partial(self._apply_sampled_recipe, unsaved=count_unsaved_secrets())
        self._task.start(partial(recipe_for_addresses, table, fetch), done, self._fail)

    def _apply_sampled_recipe(self, found: tuple[Recipe, Samples], unsaved: int) -> None:
        recipe, self._samples = found
        self._state.edit(self.tr("Open a list of addresses"), recipe)
        self._shell.warn_without_keyring(unsaved)
        shown = next(start for start, page in self._samples.items() if not isinstance(page, str))
        self._shell.loader.open_level(Request(first_url(shown)), 0)
        self._complete_samples()

    def _complete_samples(self) -> None:
        """Fetch again the samples for which the chosen columns need a browser or a contact page."""
        self._rows_task.cancel()
        self._show_rows()
        self._task.start(partial(complete_samples, self._state.recipe, self._samples), self._set_samples)

    def _set_samples(self, samples: Samples) -> None:
        self._samples = samples
        self._show_rows()

    def _open_menu(self, name: str, at: QPoint) -> None:
        recipe = self._state.recipe
        if any(column.name == name for column in recipe.all_columns):
            self._shell.column_menu_asked.emit(name, at)
            return
        menu = self._shell.new_menu()
        is_problem = name == recipe.output_columns[-1].name
        text = (
            self.tr("This column says why a row has no result")
            if is_problem
            else self.tr("This column comes from your list: change it there")
        )
        menu.addAction(text).setEnabled(False)
        menu.popup(at)

    def _use_page_type(self, page_type: PageType) -> None:
        if self._samples:
            recipe = choose_columns(self._state.recipe, self._samples, page_type)
            self._state.edit(self.tr("Change the columns"), recipe)
            self._complete_samples()

    def _use_column(self, place: int) -> None:
        if self._table:
            self.begin(self._table.using(place))

    def _update(self) -> None:
        recipe = self._state.recipe
        has_list = recipe.kept_table is not None and not recipe.kept_table.inputs
        self._show_panel(has_list)
        if not has_list:
            return
        if any(start in self._samples for start in recipe.start):
            self._show_rows()
        elif not (self._task.busy or recipe.fetch.send or recipe.fetch.searches):
            self.panel.show_waiting()
            self._task.start(partial(sample_addresses, recipe), self._set_samples, self._fail)

    def _show_rows(self) -> None:
        recipe = self._state.recipe
        work = partial(sample_rows, recipe, self._samples)
        self._rows_task.compute(work, partial(self.panel.show_rows, recipe), self._fail)

    def _fail(self, error: PluckError) -> None:
        self.panel.show_problem(str(error))

    def _show_panel(self, wanted: bool) -> None:
        tables = self._shell.tables
        tables.setTabVisible(tables.indexOf(self.panel), wanted)

    def _reset(self) -> None:
        self._table, self._samples = None, {}
        self.panel.show_columns({}, 0)
        self._show_panel(False)
