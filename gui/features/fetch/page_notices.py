"""The notices for an address that gives a file, a login, a form or a sitemap instead of rows."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog

from pagepluck.core.document import Element
from pagepluck.core.errors import FetchError, NotAPage, PluckError, SignedOut
from pagepluck.core.extract import asks_password, find_password_field, form_of, is_search_page
from pagepluck.core.fetch import Response, file_name, is_login_redirect
from pagepluck.core.inputs import is_sitemap, save_address
from pagepluck.core.preview import PageVisit
from pagepluck.core.recipe import Recipe, is_unused
from pagepluck.core.secrets import WantedSecret, secret_wanted_by
from pagepluck.gui.features.fetch.keywords_dialog import fill_in_search_form
from pagepluck.gui.features.fetch.login_dialog import LoginDialog
from pagepluck.gui.features.fetch.secret_dialog import SecretDialog, entry_button_text
from pagepluck.gui.widgets.notices import NoticeSlot
from pagepluck.gui.widgets.text import shorten
from pagepluck.gui.window_frame import Shell


class PageNotices(QObject):
    """Offers the next step when a load fails, or gives a file, a login, a form or a sitemap."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell, self._state = shell, shell.state
        self._form_task = shell.tasks.slot()
        self._sitemap_notice = shell.notices.slot("sitemap")
        self._saved_notice = shell.notices.slot("saved file")
        self._login_notice = shell.notices.slot("login")
        self._search_notice = shell.notices.slot("search form", until="run")
        self._size_notice = shell.notices.slot("shortened")
        self._held_notice = shell.notices.slot("held back")
        shell.loader.held_back.connect(self._offer_to_send)
        # Queued, so that these come after the plain notice that they replace.
        shell.loader.failed.connect(self._on_load_failed, Qt.ConnectionType.QueuedConnection)
        self._state.visit_changed.connect(self._on_page_shown)
        shell.box_clicked.connect(self._offer_for_box)

    def _offer_to_send(self, address: str, send: Callable[[], object]) -> None:
        text = self.tr("The request for {} may change something on the site, so it was not sent.")
        self._held_notice.show(text.format(shorten(address, 80)), {self.tr("Send it"): send}, tone="warning")

    def _on_load_failed(self, error: PluckError, address: str) -> None:
        shell = self._shell
        if isinstance(error, NotAPage) and error.response and not address.startswith("file:"):
            shell.error_notice.show(str(error), {self.tr("Save it…"): partial(self._save, error.response)})
            return
        if (wanted := secret_wanted_by(error, self._state.recipe.fetch)) and not wanted.refusal:
            self._offer_secret(wanted)
            return
        if isinstance(error, SignedOut) or (isinstance(error, FetchError) and error.status == 401):
            asks = error.response and "basic" in error.response.headers.get("WWW-Authenticate", "").lower()
            choices = {
                self.tr("Set the login…"): lambda: LoginDialog(shell, address if asks else None).open()
            }
        elif (
            isinstance(error, FetchError) and error.status == 403 and error.response and not error.block_kind
        ):
            choices = {self.tr("Try PagePluck's browser"): partial(self._use_browser, address)}
        else:
            return
        shell.error_notice.show(str(error), choices, tone="error")

    def _offer_secret(self, wanted: WantedSecret) -> None:
        def ask() -> None:
            SecretDialog(self._shell, wanted, self._state.recipe, self._shell.loader.open_start).open()

        choices = (
            {self.tr("Sign in again"): self._drop_session}
            if wanted.is_session
            else {entry_button_text(wanted): ask}
        )
        self._shell.error_notice.show(str(wanted), choices, tone="warning")

    def _drop_session(self) -> None:
        """Open the start page without the remembered sign-in, so that the site asks for a new one."""
        recipe = self._state.recipe
        self._state.edit(self.tr("Sign in again"), recipe.but(fetch=recipe.fetch.but(cookies=None)))
        self._shell.loader.open_start()

    def _use_browser(self, address: str) -> None:
        """Render every level, as a site that refuses one plain request will refuse the others."""
        state, loader = self._state, self._shell.loader
        recipe = (
            state.recipe
            if state.recipe.start and not is_unused(self._state.recipe)
            else Recipe(start=(address,), fetch=state.recipe.fetch)
        )
        state.edit(self.tr("Run JavaScript"), recipe.but(fetch=recipe.fetch.but(render=True)))
        if address in recipe.start:
            loader.open_start()
        elif recipe.follow is None:
            loader.open(address)

    def _on_page_shown(self) -> None:
        visit = self._state.visit
        if visit is None:
            return
        if visit.page.left_out:
            text = self.tr(
                "This page is very long, so {:,} items in its middle are not shown. Run collects them too."
            )
            self._size_notice.show(text.format(visit.page.left_out))
        if is_login_redirect(visit.response):
            self._offer_login()
        elif is_sitemap(visit.page) and self._state.depth == 0:
            choices = {self.tr("Start at its pages"): partial(self._use_sitemap, visit.request.url)}
            self._sitemap_notice.show(self.tr("This is a sitemap: a list of the site's pages."), choices)
        elif is_unused(self._state.recipe):
            page = visit.page
            self._form_task.start(
                lambda: (find_password_field(page), is_search_page(page)),
                partial(self._offer_form, visit),
            )

    def _offer_form(self, visit: PageVisit, found: tuple[Element | None, bool]) -> None:
        password, is_search = found
        if visit is not self._state.visit or not is_unused(self._state.recipe):
            return
        if password is not None:
            self._offer_for_box(password)
        elif is_search:
            self._offer_search()

    def _offer_for_box(self, box: Element) -> None:
        form = form_of(box)
        if form is None or not box.get("name"):
            text = self.tr("This form works only in a browser. Fill it in there, then press Pick at the top.")
            self._offer(self._login_notice, text, self.tr("Open it in Browse"), self._shell.browse_asked.emit)
        elif asks_password(form):
            self._offer_login()
        else:
            self._offer_search()

    def _offer_login(self) -> None:
        text = self.tr("The site wants you to sign in first.")
        self._offer(
            self._login_notice, text, self.tr("Set the login…"), lambda: LoginDialog(self._shell).open()
        )

    def _offer_search(self) -> None:
        text = self.tr("This is a search form. It can be filled in from a spreadsheet, many times over.")
        state, button, offered_for = self._state, self.tr("Fill it in…"), self._state.recipe
        self._search_notice.show(
            text,
            {button: lambda: fill_in_search_form(self._shell)},
            holds=lambda: is_unused(state.recipe) or state.recipe is offered_for,
        )
        if is_unused(offered_for):
            hint = self.tr("Press “{}”, or click each value that you want.")
            self._shell.say(hint.format(button), about=self._search_notice)

    def _offer(self, notice: NoticeSlot, text: str, button: str, act: Callable[[], object]) -> None:
        notice.show(text, {button: act})
        self._shell.say(self.tr("Press “{}” to go on.").format(button), about=notice)

    def _use_sitemap(self, url: str) -> None:
        recipe = self._state.recipe
        self._state.edit(
            self.tr("Change the start"), recipe.but(start=(url,), fetch=recipe.fetch.but(sitemap=True))
        )
        self._shell.loader.open_start()

    def _save(self, response: Response) -> None:
        folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DownloadLocation)
        name = file_name(response.url, response.content_type, response.headers.get("Content-Disposition"))
        if chosen := QFileDialog.getSaveFileName(
            self._shell.window, self.tr("Save the file"), str(Path(folder, name))
        )[0]:
            recipe = self._state.recipe
            self._shell.say(self.tr("Saving {}…").format(chosen))
            work = partial(save_address, response.request, Path(chosen), recipe.fetch, recipe.start)
            self._shell.tasks.start(work, partial(self._saved, chosen))

    def _saved(self, path: str, _: None) -> None:
        self._shell.say("")
        self._saved_notice.show(self.tr("Saved as {}").format(path))
