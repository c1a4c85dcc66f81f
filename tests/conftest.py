import os

# Before any import of PagePluck, which looks some texts up as it loads.
os.environ["PAGEPLUCK_LANGUAGE"] = "en"

import PySide6.QtWebEngineWidgets  # noqa: F401  (it must be imported before the application is made)
import pytest
from hypothesis import HealthCheck, settings

from pagepluck.core import demo
from pagepluck.gui.startup.chromium import prepare_chromium
from sites import small
from sites.keyrings import private_secrets  # noqa: F401
from sites.schedulers import crontab  # noqa: F401
from sites.server import Site

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["QTWEBENGINE_CHROMIUM_FLAGS"] = (
    '--host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE 127.*, EXCLUDE localhost"'
)
prepare_chromium()

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def data_folder(tmp_path_factory, monkeypatch):
    """No test reads or writes the user's own runs and settings."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("PAGEPLUCK_DATA_DIR", str(folder))
    return folder


@pytest.fixture
def user(qtbot, qapp, data_folder):
    """Someone at a real window. See `driving.User`."""
    from driving import User

    person = User(qtbot, qapp)
    yield person
    person.leave()


@pytest.fixture
def practice_site():
    """Its address."""
    with demo.serve() as address:
        yield address


@pytest.fixture
def furniture(user):
    """The small shop, served and open in the window."""
    with Site(small.routes()) as site:
        user.open(site.url("/"))
        yield site
