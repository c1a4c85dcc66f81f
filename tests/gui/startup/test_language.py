"""A language is chosen once in a process, so the Chinese window runs in one of its own."""

import json
import os
import subprocess
import sys

import pytest

from pagepluck.gui.settings import settings

START = """
import json, os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialogButtonBox, QFileDialog
from pagepluck.core import cli
from pagepluck.gui import app

def look(application):
    window = next(each for each in application.topLevelWidgets() if hasattr(each, "shell"))
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
    files = QFileDialog(options=QFileDialog.Option.DontUseNativeDialog)
    seen = [
        window.shell.menus["file"].title(),
        window.start.practice.text(),
        buttons.buttons()[0].text(),
        files.labelText(QFileDialog.DialogLabel.LookIn),
        os.environ["PAGEPLUCK_LANGUAGE"],
    ]
    print(json.dumps(seen))
    window.close()

def make_application(make=app.make_application):
    application = make()
    QTimer.singleShot(0, lambda: look(application))
    return application

app.make_application = make_application
cli.main([])
"""
CHINESE = ["文件(&F)", "试试练习网站", "取消", "查找范围(&L)：", "zh_CN"]
ENGLISH = ["&File", "Try the practice site", "Cancel", "&Look in:", "en"]


def start(system):
    """The window's words, Qt's own words, and the language that child processes get."""
    environment = {**os.environ, "PAGEPLUCK_LANGUAGE": "", "LANGUAGE": system, "LC_ALL": f"{system}.UTF-8"}
    return json.loads(subprocess.check_output([sys.executable, "-c", START], env=environment))


@pytest.mark.skipif(sys.platform != "linux", reason="Only there do variables set the system's language")
def test_the_window_follows_the_system():
    assert start("zh_CN") == CHINESE


@pytest.mark.parametrize(
    ("entry", "system", "seen"), [("简体中文", "en_GB", CHINESE), ("English", "zh_CN", ENGLISH)]
)
def test_the_menu_overrules_the_system_at_the_next_start(user, entry, system, seen):
    user.choose_from("view", "Language", entry)
    assert "next start" in user.notice("language")
    settings().sync()
    assert start(system) == seen
