"""Everything about what is sent and received, as the window offers it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QMenu

from pagepluck.core.fetch.opening import next_search
from pagepluck.gui.fetching.certificates import Certificates
from pagepluck.gui.fetching.counter_dialog import CounterDialog
from pagepluck.gui.fetching.encodings import EncodingWatch
from pagepluck.gui.fetching.files import Files
from pagepluck.gui.fetching.keywords_dialog import KeywordsDialog
from pagepluck.gui.fetching.links_panel import LinksPanel
from pagepluck.gui.fetching.login_dialog import LoginDialog
from pagepluck.gui.fetching.offers import Offers
from pagepluck.gui.fetching.request_dialog import RequestDialog
from pagepluck.gui.fetching.speed_dialog import SpeedDialog
from pagepluck.gui.fetching.starts_dialog import StartsDialog
from pagepluck.gui.fetching.totals import offer_totals
from pagepluck.gui.shell import Group, Shell
from pagepluck.gui.widgets.words import tr


def install(shell: Shell) -> None:
    def add(group: Group, text: str, dialog: Callable[[Shell], QDialog], icon: str) -> QAction:
        return shell.add_action(group, text, lambda: dialog(shell).open(), icon=icon)

    starting = [
        add("pages", tr("&Start addresses…"), StartsDialog, "format-list-bulleted"),
        add("pages", tr("Fill in the search &form…"), KeywordsDialog, "magnify"),
        add("access", tr("&Login…"), LoginDialog, "key-outline"),
        add("expert", tr("Re&quest…"), RequestDialog, "swap-horizontal"),
    ]
    add("access", tr("Speed and &manners…"), SpeedDialog, "speedometer")
    encoding = shell.add_action("expert", tr("&Encoding…"), EncodingWatch(shell).choose, icon="translate")
    encoding.setEnabled(False)
    shell.state.visit_changed.connect(lambda: encoding.setEnabled(shell.state.page is not None))
    Certificates(shell)
    shell.inspectors.add_on_demand(LinksPanel(shell), tr("Links"))
    shell.level_menu.connect(partial(_add_to_level_menu, shell, starting))
    Files(shell)
    Offers(shell)
    offer_totals(shell)


def _add_to_level_menu(shell: Shell, starting: list[QAction], menu: QMenu, part: str) -> None:
    if part == "start":
        if shell.state.recipe.fetch.searches:
            menu.addAction(tr("Show the next search"), partial(_show_next_search, shell))
        menu.addActions(starting)
    elif part == "next" and (visit := shell.state.visit):
        menu.addAction(tr("Count up the page number…"), lambda: CounterDialog(shell, visit).open())


def _show_next_search(shell: Shell) -> None:
    recipe, page = shell.state.recipe, shell.state.page
    work = partial(next_search, recipe.fetch, recipe.start, page.keyword if page else None)
    shell.jobs.start("load", work, lambda request: shell.loader.open_level(request, 0))
