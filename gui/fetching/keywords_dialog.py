"""Running a site's search for each of a list of keywords."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QComboBox

from pagepluck.core.fetch.address_files import distinct_keywords, read_keywords
from pagepluck.core.fetch.failures import AddressError
from pagepluck.core.fetch.keywords import Place, keyword_places
from pagepluck.core.model.columns import Column
from pagepluck.core.recipe.recipe import Recipe
from pagepluck.gui.fetching.lines import Lines
from pagepluck.gui.fetching.settings import Change, SettingsDialog
from pagepluck.gui.shell import Shell
from pagepluck.gui.words import shortened, tr


class KeywordsDialog(SettingsDialog):
    def __init__(self, shell: Shell) -> None:
        purpose = tr("The site is searched for each keyword in turn, and all the results go in one table.")
        super().__init__(shell, tr("Search for keywords"), purpose)
        recipe = self.state.recipe
        self._places: list[Place] = []
        self.place = QComboBox()
        self.lines = Lines(recipe.fetch.keywords, self.tr("Keywords"), self.tr("One keyword on each line"))
        self.as_column = QCheckBox(self.tr("Add the keyword to each row, as a column"))
        self.as_column.setChecked(
            not recipe.fetch.keywords or any(c.take == "keyword" for c in recipe.columns)
        )
        self.form.addRow(self.tr("&Type them into"), self.place)
        self.form.addRow(self.lines)
        self.form.addRow(self.as_column)
        self.lines.box.setFocus()
        self.lines.file_chosen.connect(
            lambda path: self.work("read list", partial(read_keywords, path), self.lines.add)
        )
        self.work(
            "find boxes", partial(keyword_places, self.state.page, recipe.fetch, recipe.start), self._offer
        )

    def change(self, recipe: Recipe) -> Change:
        keywords = tuple(distinct_keywords((*self.lines.text().splitlines(), *self.lines.unshown)))
        place = self._places[self.place.currentIndex()] if self._places else None
        columns = _columns(recipe, bool(keywords) and self.as_column.isChecked())

        def changed() -> Recipe:
            if not keywords and (place is None or place.kind != "kept" or recipe.fetch.search):
                return recipe.but(fetch=recipe.fetch.but(keywords=(), search=None), columns=columns)
            if place is None or not keywords:
                raise _no_place() if keywords else AddressError(tr("Type at least one keyword."))
            return recipe.but(start=place.starts, fetch=place.fetch.but(keywords=keywords), columns=columns)

        return changed

    def applied(self, before: Recipe) -> None:
        self.shell.loader.open_start()

    def _offer(self, places: list[Place]) -> None:
        self._places = places
        words = {
            "kept": self.tr("The same place as before: {}"),
            "box": self.tr("The page's box “{}”"),
            "query": self.tr("The address, in place of {}"),
            "field": self.tr("The request's form, in place of {}"),
        }
        self.place.addItems([words[place.kind].format(shortened(place.label, 40)) for place in places])
        if not places:
            self.complain(_no_place())


def _columns(recipe: Recipe, wanted: bool) -> tuple[Column, ...]:
    others = tuple(column for column in recipe.columns if column.take != "keyword")
    if not wanted or others != recipe.columns:
        return recipe.columns if wanted else others
    taken = {column.name for column in recipe.all_columns}
    names = (f"{tr('Keyword')} {number}".removesuffix(" 1") for number in range(1, len(taken) + 2))
    return (Column(next(name for name in names if name not in taken), take="keyword"), *others)


def _no_place() -> AddressError:
    return AddressError(
        tr(
            "This page has no search box. Open the site's search page first, "
            "or search once in your browser and open the address of the results."
        )
    )
