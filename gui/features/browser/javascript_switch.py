"""Keeps the shown page rendered or not, as its level says, and offers rendering where it is needed."""

from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMenu

from pagepluck.core.errors import PluckError
from pagepluck.core.fetch import is_empty_shell
from pagepluck.core.preview import PageVisit, render_if_fuller
from pagepluck.core.recipe import Recipe, needs_browser, pages_in_browser
from pagepluck.gui.features.infer import DetailPages, ListSuggestions
from pagepluck.gui.window_frame import Shell


class JavaScriptSwitch(QObject):
    """Turns rendering on and off for the shown level, and tries it on a page that has scripts."""

    def __init__(self, shell: Shell, details: DetailPages, suggestions: ListSuggestions) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self._details, self._suggestions = details, suggestions
        self.compare_task = shell.tasks.slot()
        self._notice = shell.notices.slot("render")
        self._steps_shown = self._state.level.steps
        self._switched_off = False
        self._switch = shell.add_action("access", self.tr("Run &JavaScript on this page"), self._toggle)
        self._switch.setCheckable(True)
        shell.level_menu.connect(self._offer_switch)
        self._state.recipe_replaced.connect(self._forget_choice)
        self._state.visit_changed.connect(self._on_page_shown)
        # Later, because an edit is often followed at once by the page that goes with it.
        self._state.recipe_changed.connect(lambda: QTimer.singleShot(0, self, self._follow_recipe))
        self._show_switch()

    def show(self, text: str, recipe: Recipe, visit: PageVisit) -> None:
        """Change the recipe together with the page that it now gives."""
        self._state.edit(text, recipe)
        self._state.show(visit, self._state.depth)

    def _on_page_shown(self) -> None:
        state, visit = self._state, self._state.visit
        self.compare_task.cancel()
        self._steps_shown = state.level.steps
        self._show_switch()
        if visit and visit.scripted and visit.request.method == "GET":
            self.compare_task.start(partial(is_empty_shell, visit.page), partial(self._compare, visit))

    def _forget_choice(self) -> None:
        self._switched_off = False

    def _compare(self, visit: PageVisit, is_blank: bool) -> None:
        work = partial(render_if_fuller, visit, self._state.recipe)
        self.compare_task.start_cancellable(work, partial(self._offer_rendering, is_blank), self._show_error)
        if is_blank:
            self._notice.show(self.tr("This page is nearly empty. Trying it in a browser…"))

    def _offer_rendering(self, is_blank: bool, visit: PageVisit | None) -> None:
        self._notice.hide()
        state = self._state
        # A blank page leaves nothing to choose, unless the user has just undone this or switched it off.
        if visit and is_blank and not (state.undo.canRedo() or self._switched_off):
            self._use(visit)
        elif visit:
            self._suggestions.withdraw()
            self._notice.show(
                self.tr("A browser shows more than this: the page is built by JavaScript or of frames."),
                {self.tr("Run JavaScript"): partial(self._use, visit)},
                tone="warning",
            )

    def _show_error(self, error: PluckError) -> None:
        self._notice.show(str(error), tone="error")

    def _use(self, visit: PageVisit) -> None:
        state = self._state
        self.show(self.tr("Run JavaScript"), state.recipe.with_level(state.depth, render=True), visit)
        self._details.refetch_samples()

    def _toggle(self) -> None:
        state = self._state
        wanted = not needs_browser(state.level, state.recipe.fetch)
        self._switched_off = not wanted
        state.edit_level(
            self.tr("Run JavaScript"), render=None if wanted == state.recipe.fetch.render else wanted
        )

    def _follow_recipe(self) -> None:
        state, visit = self._state, self._state.visit
        self._show_switch()
        if visit is None or self._shell.loader.busy or self._shell.pages.currentIndex():
            return
        steps = state.level.steps
        if (visit.rendered, self._steps_shown) != (needs_browser(state.level, state.recipe.fetch), steps):
            self._steps_shown = steps
            self._shell.loader.reload()
            self._details.refetch_samples()

    def _show_switch(self) -> None:
        state, level = self._state, self._state.level
        self._switch.setChecked(needs_browser(level, state.recipe.fetch))
        self._switch.setEnabled(not level.steps and not pages_in_browser(level))

    def _offer_switch(self, menu: QMenu, part: str) -> None:
        if part in ("start", "rows"):
            menu.addAction(self._switch)
