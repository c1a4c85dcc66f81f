"""Explaining a site's faulty certificate, and trusting it if the user says so."""

from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QMenu, QMessageBox

from pagepluck.core.errors import PluckError
from pagepluck.core.fetch import BadCertificate, certificate_warning, trust_certificate, trusted_certificates
from pagepluck.gui.widgets.text import menu_text
from pagepluck.gui.window_frame import Shell


class CertificateTrust(QObject):
    """Offers to trust a faulty certificate, and lists the trusted ones so that they can be withdrawn."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._shell = shell
        self._notice = shell.notices.slot("trusted")
        menu, end = shell.group_ends["access"]
        self._withdraw = QMenu(self.tr("Stop trusting a certificate"), menu)
        menu.insertMenu(end, self._withdraw)
        menu.aboutToShow.connect(self._list)
        # Queued, so that this comes after the plain notice that it replaces.
        shell.loader.failed.connect(self._failed, Qt.ConnectionType.QueuedConnection)

    def _failed(self, error: PluckError, address: str) -> None:
        if isinstance(error, BadCertificate):
            choices = {self.tr("More about this…"): partial(self._ask, error, address)}
            self._shell.error_notice.show(error.problem, choices, tone="error")

    def _ask(self, error: BadCertificate, address: str) -> None:
        box = QMessageBox(self._shell.window)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.setWindowTitle(self.tr("The site's certificate"))
        box.setIcon(QMessageBox.Icon.Warning)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(certificate_warning(error))
        agree = box.addButton(self.tr("Trust it for this site"), QMessageBox.ButtonRole.AcceptRole)
        box.setDefaultButton(box.addButton(QMessageBox.StandardButton.Cancel))
        work = partial(trust_certificate, error.origin, error.fingerprint)
        agree.clicked.connect(lambda: self._shell.tasks.start(work, lambda _: self._retry(address)))
        box.open()

    def _retry(self, address: str) -> None:
        shell = self._shell
        if address in shell.state.recipe.start:
            shell.loader.open_start()
        elif shell.state.recipe.follow is None:
            shell.loader.open(address)
        else:
            self._notice.show(self.tr("The certificate is trusted. Open the page again."))

    def _list(self) -> None:
        self._withdraw.clear()
        for origin in trusted_certificates():
            forget = partial(self._shell.tasks.start, partial(trust_certificate, origin, None))
            self._withdraw.addAction(menu_text(origin), forget)
        self._withdraw.menuAction().setVisible(not self._withdraw.isEmpty())
