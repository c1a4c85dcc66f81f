"""The dialogs and notices for start addresses, searches, logins, requests and downloads."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QMenu

from pagepluck.core.i18n import tr
from pagepluck.core.inputs import next_search
from pagepluck.gui.features.fetch.certificate_prompt import CertificateTrust
from pagepluck.gui.features.fetch.downloads import DownloadActions
from pagepluck.gui.features.fetch.encoding_chooser import EncodingIndicator
from pagepluck.gui.features.fetch.keywords_dialog import fill_in_search_form
from pagepluck.gui.features.fetch.links_panel import LinksPanel
from pagepluck.gui.features.fetch.login_dialog import LoginDialog
from pagepluck.gui.features.fetch.page_counter_dialog import CounterDialog
from pagepluck.gui.features.fetch.page_notices import PageNotices
from pagepluck.gui.features.fetch.request_dialog import RequestDialog
from pagepluck.gui.features.fetch.result_count import offer_totals
from pagepluck.gui.features.fetch.secret_dialog import SecretDialog, entry_button_text
from pagepluck.gui.features.fetch.speed_dialog import SpeedDialog
from pagepluck.gui.features.fetch.start_addresses_dialog import StartsDialog
from pagepluck.gui.features.infer import Picker
from pagepluck.gui.window_frame import Group, Shell

__all__ = ["SecretDialog", "entry_button_text", "install"]


def install(shell: Shell, picker: Picker) -> None:
    def add(group: Group, text: str, dialog: Callable[[Shell], QDialog], icon: str) -> QAction:
        return shell.add_action(group, text, lambda: dialog(shell).open(), icon=icon)

    starting = [
        add("pages", tr("&Start addresses…"), StartsDialog, icon="format-list-bulleted"),
        shell.add_action(
            "pages", tr("Fill in the search &form…"), partial(fill_in_search_form, shell), icon="magnify"
        ),
        add("access", tr("&Login…"), LoginDialog, icon="key-outline"),
        add("expert", tr("Re&quest…"), RequestDialog, icon="swap-horizontal"),
    ]
    add("access", tr("Speed and &manners…"), SpeedDialog, icon="speedometer")
    encoding = shell.add_action("expert", tr("&Encoding…"), EncodingIndicator(shell).choose, icon="translate")
    encoding.setEnabled(False)
    shell.state.visit_changed.connect(lambda: encoding.setEnabled(shell.state.page is not None))
    CertificateTrust(shell)
    shell.inspectors.add_on_demand(LinksPanel(shell), tr("Links"))
    shell.level_menu.connect(partial(_add_to_level_menu, shell, starting))
    DownloadActions(shell, picker)
    PageNotices(shell)
    offer_totals(shell, picker)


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
    shell.loader.open_computed(work)
