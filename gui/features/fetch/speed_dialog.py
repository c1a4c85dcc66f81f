"""How fast and how politely a run asks, and through which proxy."""

from PySide6.QtWidgets import QDoubleSpinBox, QLineEdit, QSpinBox

from pagepluck.core.fetch import USER_AGENT, save_proxy
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Recipe
from pagepluck.core.secrets import ProxyAddress
from pagepluck.gui.features.fetch.base_dialog import Change, SettingsDialog, password_box
from pagepluck.gui.widgets.forms import check_box
from pagepluck.gui.window_frame import Shell


class SpeedDialog(SettingsDialog):
    """Edits the recipe's delay, connections, retries, user agent and proxy."""

    def __init__(self, shell: Shell) -> None:
        purpose = tr(
            "A site that is asked too fast may turn you away. "
            "A run also slows down by itself when a site struggles."
        )
        super().__init__(shell, tr("Speed and manners"), purpose)
        fetch = self.state.recipe.fetch
        self.delay = self._seconds(0, fetch.delay, 0.25)
        self.connections = QSpinBox(minimum=1, maximum=256, value=fetch.connections)
        self.timeout = self._seconds(0.01, fetch.timeout, 5)
        self.retries = QSpinBox(minimum=0, maximum=100, value=fetch.retries)
        self.robots = check_box(self.tr("Obey robots.txt, the site's rules for programs"), fetch.robots)
        self.unsafe_links = check_box(
            self.tr("Follow a row's link even if it seems to delete something or sign out"),
            fetch.unsafe_links,
        )
        self.verify = check_box(
            self.tr("Check pages against each other, and lists against the site's totals"),
            self.state.recipe.verify,
        )
        self.user_agent = QLineEdit(fetch.user_agent or "", placeholderText=USER_AGENT)
        origin, user, password = ProxyAddress.split(fetch.proxy or "")
        self.proxy = QLineEdit(origin, placeholderText=self.tr("The system's, or proxy.example:8080"))
        self.proxy_user = QLineEdit(user)
        self.proxy_password = password_box(bool(user))
        self.proxy_password.setText(password)
        self._lay_out()
        self.proxy.textChanged.connect(self._follow_proxy)
        self._follow_proxy()

    def change(self, recipe: Recipe) -> Change:
        fetch = recipe.fetch.but(
            delay=self.delay.value(),
            connections=self.connections.value(),
            timeout=self.timeout.value(),
            retries=self.retries.value(),
            robots=self.robots.isChecked(),
            unsafe_links=self.unsafe_links.isChecked(),
            user_agent=self.user_agent.text().strip() or None,
        )
        proxy = self.proxy.text(), self.proxy_user.text().strip(), self.proxy_password.text()
        recipe = recipe.but(verify=self.verify.isChecked())
        return lambda: recipe.but(fetch=save_proxy(fetch, *proxy))

    def _seconds(self, least: float, value: float, step: float) -> QDoubleSpinBox:
        box = QDoubleSpinBox(minimum=least, maximum=86_400, singleStep=step, suffix=self.tr(" seconds"))
        box.setValue(value)
        return box

    def _lay_out(self) -> None:
        self.form.addRow(self.tr("&Wait between requests"), self.delay)
        self.form.addRow(self.tr("Requests at &once, for each site"), self.connections)
        self.form.addRow(self.tr("&Give up on a page after"), self.timeout)
        self.form.addRow(self.tr("&Tries again after a fault"), self.retries)
        self.form.addRow(self.robots)
        self.form.addRow(self.verify)
        self.form.addRow(self.unsafe_links)
        self.form.addRow(self.tr("User &agent"), self.user_agent)
        self.form.addRow(self.tr("&Proxy"), self.proxy)
        self.form.addRow(self.tr("Proxy &user name"), self.proxy_user)
        self.form.addRow(self.tr("Proxy pa&ssword"), self.proxy_password)

    def _follow_proxy(self) -> None:
        for box in (self.proxy_user, self.proxy_password):
            box.setEnabled(bool(self.proxy.text().strip()))
