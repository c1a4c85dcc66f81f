"""A secret that the user must give before a recipe can go on, in the words of the window."""

from typing import NamedTuple

from pagepluck.core.document import origin_of
from pagepluck.core.errors import MissingSecret, PasswordRefused
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Fetch

SESSION = "browsing_session"
"""The name of the secret that holds a remembered sign-in's cookies."""


class WantedSecret(NamedTuple):
    """A site's secret that this computer lacks, or that the site has refused."""

    site: str
    name: str
    refusal: str | None = None
    """What came of signing in with it."""

    @property
    def is_password(self) -> bool:
        return self.refusal is not None or self.name == "proxy" or self.name.startswith("password")

    @property
    def is_session(self) -> bool:
        """Whether it is a remembered sign-in, which nobody can type."""
        return self.name == SESSION

    def __str__(self) -> str:
        if self.refusal:
            return self.refusal
        if self.is_session:
            return tr("Your sign-in at {} is no longer remembered.").format(self.site)
        if self.is_password:
            return tr("PagePluck needs your password for {}.").format(self.site)
        return tr('PagePluck needs the secret "{}" for {}.').format(self.name, self.site)


def secret_wanted_by(error: BaseException | None, fetch: Fetch) -> WantedSecret | None:
    """Return the secret that would mend an error, if any would."""
    if isinstance(error, MissingSecret):
        return WantedSecret(error.site, error.name)
    if isinstance(error, PasswordRefused) and fetch.login:
        return WantedSecret(origin_of(fetch.login.url), fetch.login.secret, str(error))
    return None
