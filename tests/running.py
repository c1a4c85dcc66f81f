"""Running from the window as a person does."""

from contextlib import contextmanager

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from pagepluck.gui.features.jobs.job_dialog import JobDialog


@contextmanager
def answering(user, *answers):
    """A block in which dialogs open and hold up their caller. Each gets a button's text, or a file's path."""
    left = list(answers)

    def answer():
        dialog = QApplication.activeModalWidget()
        if not left or dialog is None or dialog.property("answered"):
            return
        dialog.setProperty("answered", True)
        if isinstance(dialog, QFileDialog):
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
            box = dialog.findChild(QLineEdit, "fileNameEdit")
            box.setText(str(left.pop(0)))
            QTest.keyClick(box, Qt.Key.Key_Return)
        else:
            user.press(left.pop(0))

    timer = QTimer(interval=10, timeout=answer)
    timer.start()
    try:
        yield
        user.wait(lambda: not left)
    finally:
        timer.stop()


def press_and_save_as(user, button, path):
    """Press a button that opens a file dialog, and type the path into it."""
    with answering(user, path):
        user.press(button)


def run_to(user, path):
    """Press Run, choose the file unless the job has it, and wait for the end. Gives the run's summary."""
    job = user.window.runner.job.find()
    with ending(user):
        if job is None:
            press_and_save_as(user, "Run", path)
        elif job.output == str(path):
            user.press("Run")
        else:
            user.open_menu("run")
            with answering(user, path):
                user.choose("Run to another file…")
    runner = user.window.runner
    assert runner.summary, runner.panel.remarks.text()
    return runner.summary


def open_job_settings(user, path):
    """Open the settings of a job that has no file yet, and give it this one. Gives the dialog."""
    user.open_menu("run")
    with answering(user, path):
        user.choose("Job settings…")
    user.wait(lambda: user.window.findChild(JobDialog))
    return user.dialog()


def drop_the_delay(user):
    """A test's own site needs no manners, and they would make the test slow."""
    recipe = user.state.recipe
    user.state.edit("No pause", recipe.but(fetch=recipe.fetch.but(delay=0)))


def ending(user):
    """A block after which the run has ended."""
    return user.qtbot.waitSignal(user.window.runner.ended, timeout=100_000)
