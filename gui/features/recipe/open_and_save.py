"""New, Open and Save. Nothing here loses work without asking."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog

from pagepluck.core.data_folder import data_folder
from pagepluck.core.errors import PluckError
from pagepluck.core.fetch import name_after_page
from pagepluck.core.inputs import approve
from pagepluck.core.jobs import is_in_job_folder
from pagepluck.core.recipe import Recipe, expand_home, with_start_including
from pagepluck.gui.features.recipe.approval_dialog import ask_approval
from pagepluck.gui.settings import settings
from pagepluck.gui.state import WindowState
from pagepluck.gui.widgets.forms import ask
from pagepluck.gui.window_frame import Shell

SUFFIX = ".toml"
_RECENT = 6


def suggested_stem(state: WindowState) -> str:
    """Return a name for a file that goes with the recipe: the recipe's own, or else its page's."""
    if state.path and state.starts_as_saved:
        return state.path.stem
    return name_after_page(state.title_at(0), next(iter(state.recipe.start), ""))


class RecipeFiles(QObject):
    """Creates, opens and saves recipes, and asks before unsaved work is lost."""

    renamed = Signal(Path, Path)
    """Save as has given the recipe another file: the old one and the new."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self._other_page_notice = shell.notices.slot("strayed")
        shell.close_guards.append(self.may_discard)
        shell.loader.left_start.connect(self._offer_new_start)

    def open_any(self, typed: str) -> None:
        """Open a recipe, a page's file or an address."""
        if any(take(typed) for take in self._shell.text_importers):
            return
        name = typed.strip().strip('"')
        if name.lower().endswith(SUFFIX) and "://" not in name:
            self.open_recipe(expand_home(name))
        elif name and not any(take(expand_home(name)) for take in self._shell.importers):
            self._shell.loader.open(typed)

    def choose(self) -> None:
        kinds = self.tr(
            "Recipes and pages (*.toml *.html *.htm *.xhtml *.xml *.json *.jsonl *.txt *.csv *.tsv *.xlsx)"
            ";;All files (*)"
        )
        chosen, _ = QFileDialog.getOpenFileName(self._shell.window, self.tr("Open"), self._folder(), kinds)
        self.open_any(chosen)

    def open_recipe(self, path: Path) -> None:
        try:
            recipe = Recipe.load(path)
        except PluckError as error:
            self._shell.report(error)
            return
        if (is_in_job_folder(path) or self.may_open(recipe)) and self.may_discard():
            self.replace(recipe, path.resolve())
            self._add_to_recent(path)
            self._shell.loader.open_start()

    def may_open(self, recipe: Recipe) -> bool:
        """Return whether a recipe from a file may send its requests, asking if it came from elsewhere."""
        return ask_approval(self._shell.window, recipe)

    def new(self) -> bool:
        if agreed := self.may_discard():
            self.replace(Recipe(), None)
        return agreed

    def save(self) -> bool:
        return self.write(self._state.path) if self._state.path else self.save_as()

    def save_as(self) -> bool:
        dialog = QFileDialog(
            self._shell.window, self.tr("Save the recipe"), self._folder(), self.tr("Recipes (*.toml)")
        )
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(SUFFIX)
        dialog.selectFile(suggested_stem(self._state) + SUFFIX)
        chosen = dialog.selectedFiles() if dialog.exec() else []
        dialog.deleteLater()
        old = self._state.path if self._state.starts_as_saved else None
        if not (chosen and self.write(new := Path(chosen[0]).resolve())):
            return False
        if old and old != new:
            self.renamed.emit(old, new)
        return True

    def may_discard(self) -> bool:
        if not self._state.unsaved:
            return True
        text = self.tr("Save this recipe first? It holds your clicks, so that you can run it again.")
        answer = ask(self._shell.window, text, keep=self.tr("Save"), give_up=self.tr("Don't save"))
        return self.save() if answer == "keep" else answer == "give up"

    def recent(self) -> list[Path]:
        return [Path(line) for line in str(settings().value("recent", "")).splitlines()]

    def replace(self, recipe: Recipe, path: Path | None) -> None:
        self._shell.loader.stop()
        self._state.visits.clear()
        self._state.show(None, 0)
        self._state.reset(recipe, path)

    def write(self, path: Path) -> bool:
        try:
            self._state.recipe.save(path)
        except PluckError as error:
            self._shell.report(error)
            return False
        approve(self._state.recipe)
        self._state.mark_saved(path)
        self._add_to_recent(path)
        self._shell.say(self.tr("Saved the recipe as {}").format(path))
        return True

    def _add_to_recent(self, path: Path) -> None:
        if path.resolve().is_relative_to(data_folder().resolve()):
            return
        paths = dict.fromkeys([path.resolve(), *self.recent()])
        settings().setValue("recent", "\n".join(map(str, list(paths)[:_RECENT])))

    def _folder(self) -> str:
        return str(next((path.parent for path in self.recent()), Path.home()))

    def _offer_new_start(self, address: str) -> None:
        state = self._state
        if (visit := state.visit) is None:
            return

        def afresh() -> None:
            if self.new():
                state.start_afresh(Recipe(start=(address,)))
                state.show(visit, 0)

        def start_here() -> None:
            state.edit(self.tr("Change the start"), state.recipe.but(start=(address,)))

        state.routes[0] = partial(with_start_including, address)

        self._other_page_notice.show(
            self.tr("Your recipe is being tried on this page, but Run still starts at its own address."),
            {self.tr("New recipe for this page"): afresh, self.tr("Start here"): start_here},
            holds=lambda: address not in state.recipe.start,
        )
