"""The features through the window, for `features.py --window`.

Each step is a real click or keystroke, timed by the clock until its result shows, at a size and at ten times
that size. Its stall is the longest gap in the event loop until all background work has ended.
"""

import os
import sys
import tempfile
from functools import partial
from pathlib import Path
from unittest.mock import patch

sys.path.insert(0, str(Path(__file__).parents[1]))

import conftest  # noqa: F401  (it prepares Qt, and blocks every host but this one)
import features_pages as pages
from driving import LEFT, user_outside_pytest
from features import DATA, JOBS, LISTS, PLAIN, Auto, clicked_in
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog
from window import Stopwatch, is_previewed

from pagepluck.gui.features.regexes.builder import RegexBuilder
from sites.server import Site


class Session:
    """The window with a new recipe, and a folder for its files."""

    def __init__(self, user, watch, folder):
        self.user, self.watch, self.folder = user, watch, folder
        self.shell, self.state = user.shell, user.state
        self.state.mark_saved(None)
        user.window.files.new()
        user.settle()

    def time(self, step, act, done):
        self.watch.time(step, act, self.shell.tasks.delivered, done)

    def time_preview(self, step, act):
        """Until the preview shows the recipe that the action leads to."""
        before = self.state.recipe
        self.time(step, act, lambda: self.state.recipe != before and is_previewed(self.user.window))

    def has_rows(self, count):
        """Whether the preview has this many rows, with those that were cut from a very long page's middle."""
        missing, left_out = count - self.state.preview.count, self.state.page.left_out
        return left_out % missing == 0 < left_out if missing else not left_out

    def write(self, shape, count):
        (path := self.folder / "page.html").write_text(shape(count), encoding="utf-8")
        return path

    def entering(self, address):
        """Type an address or a path. Gives the action that opens it."""
        self.user.type_into(box := self.user.window.address.box, str(address))
        return partial(QTest.keyClick, box, Qt.Key.Key_Return)

    def open_with(self, recipe, shape, count):
        recipe.but(start=(str(self.write(shape, count)),)).save(self.folder / "recipe.toml")
        self.user.open(self.folder / "recipe.toml")


def suggesting(shape, session, count):
    user, opening = session.user, session.entering(session.write(shape, count))
    session.time("open, to the offer", opening, lambda: "suggestion" in session.user.notices())
    session.time_preview("take the list", partial(user.press, "Take this list"))
    assert session.has_rows(count)


def learning(shape, session, count):
    user = session.user
    user.open(session.write(shape, count))
    for step, target in zip(("first click", "second click"), clicked_in(shape), strict=True):
        _, x, _, y = user.place(target)
        at = QPoint(round(x), round(y))
        session.time_preview(step, partial(QTest.mouseClick, user.window.view.focusProxy(), LEFT, pos=at))
    assert session.has_rows(count) and len(user.names()) == 2


def learning_regex(session, count):
    user = session.user
    session.open_with(PLAIN, pages.cards, count)
    user.column_menu("note")
    session.time("open the dialog", partial(user.choose, "Keep only a part…"), lambda: True)
    dialog = user.dialog()
    user.drag_over(dialog.value, "AB-000000")
    session.time(
        "keep a part",
        partial(user.press, "Keep this part"),
        lambda: dialog.pattern.pattern and not dialog._test_task.busy,
    )
    session.time_preview("OK", partial(user.press, "OK"))
    assert session.state.preview.rows[7].raw[1] == "AB-000007"


def building_regex(session, count):
    user = session.user
    user.open(session.write(pages.cards, count))
    user.choose_from("recipe", "Regex builder…")
    builder = user.window.findChild(RegexBuilder)
    user.type_into(builder.pattern.line, '<h2><a href="(.*?)">(.*?)')
    user.settle()
    session.time("keystroke", partial(QTest.keyClicks, builder.pattern.line, "<"), lambda: True)
    session.time_preview("make rows", partial(user.press, builder.make_rows))
    assert session.has_rows(count)


def typing(session, count):
    session.open_with(PLAIN, pages.cards, count)
    for name, kind in (("price", "Number"), ("date", "Date and time")):
        session.user.column_menu(name)
        session.user.choose("Type")
        session.time_preview(kind.lower(), partial(session.user.choose, kind))
    assert not any(isinstance(value, str) for value in session.state.preview.rows[0].values[2:])


def rendering(session, count):
    def is_rendered():
        return session.state.visit and session.state.visit.rendered

    with Site({"/": pages.scripted(count)}) as site:
        # Left to itself, the window reads this page's rows from its script, with no browser.
        session.user.open(site.url())
        switch_on = partial(session.user.choose_from, "recipe", "Run JavaScript on this page")
        session.time("Run JavaScript", switch_on, is_rendered)
    assert len(session.state.page.xpath("//ol/li")) == count


def running(job, session, count):
    """To the summary, without the time that the system's file dialog takes."""
    user, runner = session.user, session.user.window.runner
    output = job.prepare(session.folder, count)[1]
    user.open(session.folder / "recipe.toml")
    with patch.object(QFileDialog, "getSaveFileName", return_value=(str(output), "")):
        if job.resumed:
            user.press("Run")
            user.notice("resume or afresh")
        button = "Resume" if job.resumed else "Run"
        session.watch.time(button, partial(user.press, button), runner.ended)
    assert runner.summary.rows == count
    user.wait(lambda: not runner.panel.results.tasks.busy())


ON_A_PAGE = {
    **{f"learn, {shape.__name__}": partial(learning, shape) for shape in (*LISTS, *DATA[:2])},
    **{f"suggest, {shape.__name__}": partial(suggesting, shape) for shape in (*LISTS, *DATA)},
    "learn a regex": learning_regex,
    "regex builder": building_regex,
    "typed columns": typing,
    "rendering": rendering,
}
RUNS = {name: job for name, job in JOBS.items() if not isinstance(job, Auto)}


def time_feature(user, watch, name, use, sizes):
    """A first try, which does not count, loads the modules."""
    for size in (sizes[0], *sizes):
        with tempfile.TemporaryDirectory() as folder:
            use(Session(user, watch, Path(folder)), size)
    for step in [step for step in watch.times if not step.startswith("stall")]:
        (_, *seconds), (_, *stalls) = watch.times[step], watch.times[f"stall: {step}"]
        figures = "".join(
            f"{size:>9,} rows{each:6.2f} s, stall{1000 * stall:5.0f} ms"
            for size, each, stall in zip(sizes, seconds, stalls, strict=True)
        )
        print(f"{name:26}{step:20}{figures}   growth {seconds[1] / seconds[0]:4.1f}", flush=True)
    watch.times.clear()


def time_in_window(is_chosen, rows):
    with tempfile.TemporaryDirectory() as data:
        os.environ["PAGEPLUCK_DATA_DIR"] = data
        user = user_outside_pytest()
        watch = Stopwatch(user)
        for name in filter(is_chosen, ON_A_PAGE):
            time_feature(user, watch, name, ON_A_PAGE[name], (rows, rows * 10))
        for name in filter(is_chosen, RUNS):
            time_feature(user, watch, name, partial(running, RUNS[name]), RUNS[name].sizes(rows))
        user.leave()
