"""Running from the window as a person does."""

from contextlib import contextmanager

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from pagepluck.gui.running.runner import Runner


def press_and_save_as(user, button, path):
    """Press a button that opens a file dialog, and type the path into it."""
    with choosing_file(user, path):
        user.press(button)


@contextmanager
def choosing_file(user, path):
    """A block that opens a file dialog, into which the path is typed."""
    typed = []

    def answer():
        if isinstance(dialog := QApplication.activeModalWidget(), QFileDialog) and not typed:
            typed.append(path)
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
            box = dialog.findChild(QLineEdit, "fileNameEdit")
            box.setText(str(path))
            QTest.keyClick(box, Qt.Key.Key_Return)

    timer = QTimer(interval=10, timeout=answer)
    timer.start()
    yield
    user.wait(lambda: typed)
    timer.stop()


def run_to(user, path):
    """Press Run, choose the file and wait for the end. Gives the run's summary."""
    with ending(user):
        press_and_save_as(user, "Run", path)
    runner = user.shell.part(Runner)
    assert runner.summary, runner.panel.remarks.text()
    return runner.summary


def ending(user):
    """A block after which the run has ended."""
    return user.qtbot.waitSignal(user.shell.part(Runner).ended, timeout=100_000)
