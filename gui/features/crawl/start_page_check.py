"""Making sure, before a run, that it reads the page that the window shows."""

from collections.abc import Callable
from urllib.parse import unquote

from PySide6.QtCore import QObject

from pagepluck.gui.features.browser import ModeSwitch
from pagepluck.gui.widgets.forms import ask
from pagepluck.gui.widgets.text import shorten
from pagepluck.gui.window_frame import Shell


class StartCheck(QObject):
    """Asks which page is meant when the user has gone to one that the recipe does not reach."""

    def __init__(self, shell: Shell, modes: ModeSwitch) -> None:
        super().__init__(shell)
        self._shell, self._state, self._modes = shell, shell.state, modes
        self._wanted: Callable[[], object] | None = None
        """What was last asked for. A user who has to wait may press Run again."""

    def before(self, act: Callable[[], object]) -> Callable[[], None]:
        """Return a function that calls `act` once the recipe and the shown page agree."""

        def checked() -> None:
            self._modes.leave_browse()
            self._wanted = act
            self._shell.when_settled(self._ask)

        return checked

    def _ask(self) -> None:
        state, act, self._wanted = self._state, self._wanted, None
        if act is None:
            return
        recipe, shown = state.recipe, state.recipe_as_shown()
        if shown != recipe:
            if shown.start == recipe.start:
                text = self.tr(
                    "The page shows what you did in Browse mode, which the recipe does not repeat."
                )
            else:
                text = self.tr("The window shows\n{}\n\nbut the recipe starts at\n{}").format(
                    *(shorten(unquote("".join(each.start[:1])), 200) for each in (shown, recipe))
                )
            text += "\n\n" + self.tr("Which rows do you want?")
            answer = ask(
                self._shell.window, text, keep=self.tr("Those shown"), give_up=self.tr("The recipe's own")
            )
            if answer is None:
                return
            if answer == "keep":
                state.edit(self.tr("Change the start"), shown)
            else:
                state.routes.clear()
                self._shell.loader.open_start()
        act()
