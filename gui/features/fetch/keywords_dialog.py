"""Filling in a site's search form from a table, or with every option of a dropdown."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox

from pagepluck.core.document import Page, tidy
from pagepluck.core.errors import AddressError
from pagepluck.core.i18n import tr
from pagepluck.core.inputs import (
    Every,
    FieldSource,
    SearchPlace,
    UserTable,
    find_search_places,
    guess_field_sources,
    has_headings,
    names_of,
    open_page,
    parse_pasted_table,
    read_search_table,
    search_settings,
    with_search_table,
)
from pagepluck.core.recipe import (
    Recipe,
    Request,
    Take,
    first_url,
    input_headings,
    input_names,
    inputs_of,
    with_input_columns,
)
from pagepluck.gui.features.fetch.base_dialog import Change, SettingsDialog
from pagepluck.gui.features.fetch.form_field_mapping import FieldSources
from pagepluck.gui.features.fetch.list_editor import ListEditor
from pagepluck.gui.widgets.forms import check_box
from pagepluck.gui.widgets.text import shorten
from pagepluck.gui.window_frame import Shell

_ROWS_LOOKED_AT = 10


class KeywordsDialog(SettingsDialog):
    def __init__(self, shell: Shell) -> None:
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
        self.lines = ListEditor(_kept_lines(recipe), self.tr("Searches"), example)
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
        self.task_slot().start(partial(_places, self.state.page, recipe), self._offer, self.complain)

    def change(self, recipe: Recipe) -> Change:
        lines, headed = (*self.lines.text().splitlines(), *self.lines.unshown), self.headed.isChecked()
        place = self._places[self.place.currentIndex()] if self._places else None
        sources, as_column = self.fields.sources(), self.as_column.isChecked()
        keep = self.keep.isChecked()

        def changed() -> Recipe:
            table = parse_pasted_table(lines)
            is_marked = place is not None and place.kind != "form" and bool(place.sources)
            if recipe.fetch.searches and not (table or is_marked or Every.OPTION in sources.values()):
                return with_input_columns(recipe.but(fetch=recipe.fetch.but(keywords=(), search=None)), ())
            if place is None:
                raise _no_place()
            starts, fetch = search_settings(place, sources, table[headed:])
            names = _column_names(recipe, place, sources, table[0] if headed and table else [])
            found = with_input_columns(recipe.but(start=starts, fetch=fetch), names if as_column else ())
            typed = tuple(source for source in sources.values() if isinstance(source, int))
            if keep and headed and typed and len(table[0]) > len(set(typed)):
                return with_search_table(found, UserTable(table[0], table[1:], typed))
            is_same = fetch.keywords == recipe.fetch.keywords and len(table[0] if table else ()) <= len(typed)
            return found if is_same else found.but(input_table=None)

        return changed

    def applied(self, before: Recipe) -> None:
        self.shell.loader.open_start()

    def _names(self) -> set[str]:
        return {name for place in self._places for box in place.boxes for name in names_of(box)}

    def _read(self, path: str) -> None:
        names = self._names()
        self._read_task.start(
            lambda: ["\t".join(map(tidy, row)) for row in read_search_table(path, names)],
            self.lines.add,
            self.complain,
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
        is_as_kept = place.sources and table[:1] == parse_pasted_table(_kept_lines(self.state.recipe, 1))[:1]
        kept = {name: source for name, source in place.sources.items() if not isinstance(source, int)}
        self.form.setRowVisible(self.keep, len(headings) > 1)
        self.fields.suggest(
            titles, place.sources if is_as_kept else kept | guess_field_sources(place.boxes, headings, rows)
        )

    def _show_fields(self) -> None:
        self.fields.show_boxes(self._places[self.place.currentIndex()].boxes)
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
        if not places:
            self.complain(_no_place())


def _places(page: Page | None, recipe: Recipe) -> list[SearchPlace]:
    """Return the places to search. The form's page is fetched if the shown one has results instead."""
    if recipe.fetch.search and page and page.keyword is not None:
        start = Request(first_url(recipe.start[0]))
        page = open_page(start, recipe.fetch, recipe.start).page(recipe.fetch.encoding)
    return find_search_places(page, recipe.fetch, recipe.start)


def _kept_lines(recipe: Recipe, most: int | None = None) -> list[str]:
    headings = [names[0] for names in input_headings(recipe)]
    rows = map(inputs_of, recipe.fetch.keywords[:most])
    return ["\t".join(row) for row in ((headings, *rows) if len(headings) > 1 else rows)]


def _column_names(
    recipe: Recipe, place: SearchPlace, sources: Mapping[str, FieldSource], headings: Sequence[str]
) -> list[str]:
    """Return each input's name: its heading, or the name that its column had, or the field's label."""
    was = sorted(place.sources.items(), key=lambda pair: pair[1] if isinstance(pair[1], int) else 100)
    inputs = [name for name, source in was if not isinstance(source, str)]
    names = {box.name: box.label if place.kind == "form" else box.name for box in place.boxes}
    if len(place.boxes) == 1 and not place.boxes[0].options:
        names = dict.fromkeys(names, tr("Keyword"))
    names |= {name: input_names(recipe, number)[0] for number, name in enumerate(inputs, 1)}
    typed = [
        "".join(headings[source : source + 1]) or names[name]
        for name, source in sources.items()
        if isinstance(source, int)
    ]
    return typed + [names[name] for name, source in sources.items() if source is Every.OPTION]


def _no_place() -> AddressError:
    return AddressError(
        tr(
            "This page has no search form. Open the site's search page first, "
            "or search once in your browser and open the address of the results."
        )
    )
