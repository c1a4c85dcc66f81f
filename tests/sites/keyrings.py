"""Keeps tests away from the user's keyring, and from each other's secrets and cookies."""

import keyring
import pytest
from keyring.backend import KeyringBackend

from pagepluck.core.fetch.http import cookies
from pagepluck.core.secrets import vault


class MemoryKeyring(KeyringBackend):
    priority = 0

    def __init__(self):
        super().__init__()
        self.entries = {}

    def get_password(self, service, username):
        return self.entries.get((service, username))

    def set_password(self, service, username, password):
        self.entries[service, username] = password

    def delete_password(self, service, username):
        del self.entries[service, username]


@pytest.fixture(autouse=True)
def private_secrets(monkeypatch):
    """The keyring that this test has."""
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.setattr(vault, "_unsaved", {})
    cookies._jar_for.cache_clear()
    keyring.set_keyring(backend := MemoryKeyring())
    return backend
