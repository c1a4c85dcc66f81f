import pytest

from pagepluck.core.secrets import system_keyring
from pagepluck.core.secrets.system_keyring import delete_entry, read_entry, write_entry


@pytest.fixture(autouse=True)
def pieces_as_on_windows(monkeypatch):
    monkeypatch.setattr(system_keyring, "_PIECE", 640)


@pytest.mark.parametrize("length", [0, 1, 639, 640, 641, 1280, 5000])
def test_a_long_secret_is_kept_in_entries_that_windows_can_hold(private_secrets, length):
    value = "".join(chr(0x1F300 + place % 700) for place in range(length))
    assert write_entry("cookies", value)
    assert read_entry("cookies") == value
    assert max(len(piece.encode("utf-16-le")) for piece in private_secrets.entries.values()) <= 2560


def test_no_piece_outlives_its_secret(private_secrets):
    write_entry("cookies", "x" * 5000)
    write_entry("cookies", "short")
    assert list(private_secrets.entries.values()) == ["short"]
    write_entry("cookies", "x" * 5000)
    delete_entry("cookies")
    assert private_secrets.entries == {}
    assert read_entry("cookies") is None
