"""A first click on the site's own menu is more often meant to go somewhere than to make a column."""

from pagepluck.core.documents.nodes import Element
from pagepluck.core.extract.roles import is_in_site_frame
from pagepluck.core.extract.takes.take import link_holder, take
from pagepluck.gui.editing.picking import Picker
from pagepluck.gui.shell import Shell
from pagepluck.gui.widgets.words import tr

_NOTICE = "menu link"


def offer_to_follow_menu_links(shell: Shell, picker: Picker) -> None:
    state = shell.state

    def go(address: str) -> None:
        state.undo.undo()
        shell.loader.open_link(address)

    def offer(element: Element) -> None:
        is_menu_link = is_in_site_frame(element) and link_holder(element) is not None
        if not (state.page and state.depth == 0 and len(state.recipe.all_columns) == 1 and is_menu_link):
            return
        if address := take(state.page, element, "link"):
            text = tr("That click made a column of the site's menu.")
            shell.notify(_NOTICE, text, {tr("Go to that page instead"): lambda: go(address)})

    picker.added.connect(offer)
    state.recipe_changed.connect(lambda: shell.dismiss(_NOTICE))
