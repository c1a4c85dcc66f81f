"""Filling in a site's search form from a table, or with every option of a dropdown."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox

from pagepluck.core.document import tidy
from pagepluck.core.errors import PluckError
from pagepluck.core.i18n import tr
from pagepluck.core.inputs import (
    SearchPlace,
    guess_field_sources,
    has_headings,
    load_search_places,
    names_of,
    no_search_form_error,
    parse_pasted_table,
    read_search_table,
    search_lines,
    with_searches,
)
from pagepluck.core.recipe import Recipe, Take, input_headings
from pagepluck.gui.features.fetch.base_dialog import Change, SettingsDialog
from pagepluck.gui.features.fetch.form_field_mapping import FieldSources
from pagepluck.gui.features.fetch.list_editor import ListEditor
from pagepluck.gui.widgets.forms import check_box
from pagepluck.gui.widgets.text import shorten
from pagepluck.gui.window_frame import Shell

_ROWS_LOOKED_AT = 10


class KeywordsDialog(SettingsDialog):
    """Edits a recipe's searches, and which form or address they are filled into."""

    def __init__(self, shell: Shell, places: list[SearchPlace]) -> None:
        purpose = tr(
            "The site is searched once for each line below, and all the results go in one table. "
            "A dropdown can also be searched with every one of its options."
        )
        super().__init__(shell, tr("Fill in the search form"), purpose, 600)
        self._read_task = self.task_slot()
        recipe = self.state.recipe
        self._places: list[SearchPlace] = []
        self.place = QComboBox()
        example = self.tr("Type one search on each line, or paste cells from a spreadsheet")
        self.lines = ListEditor(search_lines(recipe), self.tr("Searches"), example)
        self.lines.box.setTabStopDistance(170)
        self.headed = QCheckBox(self.tr("The first line holds headings"))
        self.fields = FieldSources()
        self.as_column = QCheckBox(self.tr("Show what was searched for in each row"))
        self.as_column.setChecked(
            not recipe.fetch.searches or any(c.take == Take.KEYWORD for c in recipe.columns)
        )
        self.form.addRow(self.lines)
        self.form.addRow(self.headed)
        self.form.addRow(self.tr("&Fill in"), self.place)
        self.form.addRow(self.fields)
        self.form.addRow(self.as_column)
        self.keep = check_box(
            self.tr("Keep the table's other columns beside the results"), recipe.kept_table is not None
        )
        self.form.addRow(self.keep)
        self.form.setRowVisible(self.keep, False)
        self.lines.box.setFocus()
        self._said_headed = len(input_headings(recipe)) > 1
        self.headed.setChecked(self._said_headed)
        self.lines.file_chosen.connect(self._read)
        self.lines.changed.connect(self._suggest)
        self.headed.clicked.connect(self._keep_headed)
        self.place.currentIndexChanged.connect(self._show_fields)
        self._offer(places)

    def change(self, recipe: Recipe) -> Change:
        lines, headed = (*self.lines.text().splitlines(), *self.lines.unshown), self.headed.isChecked()
        place = self._places[self.place.currentIndex()] if self._places else None
        sources, as_column = self.fields.sources(), self.as_column.isChecked()
        keep = self.keep.isChecked()

        return partial(
            with_searches, recipe, lines, place, sources, headed=headed, as_column=as_column, keep=keep
        )

    def applied(self, before: Recipe) -> None:
        self.shell.loader.open_start()

    def _names(self) -> set[str]:
        return {name for place in self._places for box in place.boxes for name in names_of(box)}

    def _read(self, path: str) -> None:
        names = self._names()
        self._read_task.start(
            lambda: ["\t".join(map(tidy, row)) for row in read_search_table(path, names)],
            self.lines.add,
            self.show_problem,
        )

    def _keep_headed(self) -> None:
        self._said_headed = True
        self._suggest()

    def _suggest(self) -> None:
        if not self._places:
            return
        table = parse_pasted_table(self.lines.text().splitlines()[:_ROWS_LOOKED_AT])
        if not (self._said_headed and table):
            self._said_headed = False
            self.headed.setChecked(has_headings(table, self._names()))
        headings, rows = (table[0], table[1:]) if table and self.headed.isChecked() else ([], table)
        place = self._places[self.place.currentIndex()]
        titles = [
            self.tr("The column “{}”").format(shorten(cell, 30))
            if headings
            else self.tr("Column {} ({}…)").format(number, shorten(cell, 20))
            for number, cell in enumerate(table[0] if table else (), 1)
        ]
        is_as_kept = place.sources and table[:1] == parse_pasted_table(search_lines(self.state.recipe, 1))[:1]
        kept = {name: source for name, source in place.sources.items() if not isinstance(source, int)}
        self.form.setRowVisible(self.keep, len(headings) > 1)
        self.fields.suggest(
            titles, place.sources if is_as_kept else kept | guess_field_sources(place.boxes, headings, rows)
        )

    def _show_fields(self) -> None:
        self.fields.show_fields(self._places[self.place.currentIndex()].boxes)
        self._suggest()

    def _offer(self, places: list[SearchPlace]) -> None:
        self._places = places
        words = {
            "form": self.tr("The page's form: {}"),
            "query": self.tr("The address: {}"),
            "fields": self.tr("The request's form: {}"),
            "marks": self.tr("The same place as before: {}"),
        }
        labels = [", ".join(box.label for box in place.boxes) for place in places]
        self.place.addItems(
            [words[p.kind].format(shorten(text, 50)) for p, text in zip(places, labels, strict=True)]
        )


def fill_in_search_form(shell: Shell) -> None:
    """Open the dialog, or say that the page has nothing to fill in."""
    state = shell.state

    def open_dialog(places: list[SearchPlace], problem: PluckError | None = None) -> None:
        # Searches that are there already can be edited or removed on any page.
        if places or state.recipe.fetch.searches:
            dialog = KeywordsDialog(shell, places)
            dialog.show_problem(problem)
            dialog.open()
        else:
            shell.error_notice.show(str(problem or no_search_form_error()), tone="warning")

    work = partial(load_search_places, state.page, state.recipe)
    shell.tasks.slot(until=state.recipe_replaced).start(work, open_dialog, partial(open_dialog, []))
