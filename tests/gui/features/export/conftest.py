import pytest
from PySide6.QtWidgets import QFileDialog


@pytest.fixture
def open_dialog(user):
    """Choose an entry in a menu of the menu bar, and give the dialog that it opens."""

    def choose(menu, entry, kind):
        user.choose_from(menu, entry)
        user.settle()
        return next(dialog for dialog in user.window.findChildren(kind) if dialog.isVisible())

    return choose


@pytest.fixture
def saving_as(monkeypatch):
    """Answer the system's file dialog."""

    def answer(path, kind=""):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), kind))

    return answer
