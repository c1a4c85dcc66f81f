"""How quickly the window answers: python tests/benchmarks/window.py [--pages FOLDER]

It drives a real window with mouse and key events. Ordinary pages are the .html files in FOLDER, or else the
practice shop; they are served on loopback, and every other host is blocked. The large page is 5 MB with
50,000 elements on one line. A stall is the longest gap between ticks of a 2 ms timer.
"""

import argparse
import os
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

START = """
import os
from pagepluck.gui import app, window
window.Window.paintEvent = lambda *_: (print("painted", flush=True), os._exit(0))
app.main([])
"""


def large_page():
    words = "oak steel linen compact classic modern travel kitchen garden lamp "
    row = (
        '<li class="item"><a class="name" href="/item/{0}">Item number {0}</a>'
        '<span class="price">${1}.50</span><p class="about">{2}<em>{0}</em></p></li>'
    )
    rows = "".join(row.format(n, n % 900, (words * 7)[n % 60 :][:355]) for n in range(10_000))
    return f"<!doctype html><title>Large</title><ul>{rows}</ul>".encode()


def block_other_hosts():
    """Keep the preview from asking for a saved page's style sheets. `conftest` does the same for Chromium."""
    look_up = socket.getaddrinfo

    def on_loopback(host, *more, **named):
        if host not in ("127.0.0.1", "localhost"):
            raise socket.gaierror(socket.EAI_NONAME, f"{host} is blocked")
        return look_up(host, *more, **named)

    socket.getaddrinfo = on_loopback
    os.environ["no_proxy"] = "*"


def start_seconds():
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-c", START], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as app:
        assert app.stdout.readline() == b"painted\n"
        return time.perf_counter() - began


class Stopwatch:
    def __init__(self, user):
        from PySide6.QtCore import Qt, QTimer

        self.user, self.times, self.last, self.stall = user, defaultdict(list), time.perf_counter(), 0
        self.timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer, timeout=self.tick)
        self.timer.start()

    def tick(self):
        now = time.perf_counter()
        self.stall, self.last = max(self.stall, now - self.last), now

    def time(self, name, act, signal, done=lambda: True):
        """From an action until a signal's listeners have run, with the longest stall until all is quiet."""
        ended = []

        def note():
            if done() and not ended:
                ended.append(time.perf_counter())

        signal.connect(note)
        self.stall, self.last = 0, time.perf_counter()
        began = self.last
        act()
        self.user.wait(lambda: ended)
        self.user.settle()
        signal.disconnect(note)
        self.times[name].append(ended[0] - began)
        self.times[f"stall: {name}"].append(self.stall)

    def time_until_painted(self, name, widget, signal):
        """From now until a widget is first painted after a signal."""
        from PySide6.QtCore import QEvent, QObject, Qt

        began, times = time.perf_counter(), self.times[name]

        class Painted(QObject):
            def eventFilter(self, watched, event):
                if event.type() == QEvent.Type.Paint:
                    times.append(time.perf_counter() - began)
                    widget.removeEventFilter(self)
                return False

        painted = Painted(widget)
        signal.connect(lambda: widget.installEventFilter(painted), Qt.ConnectionType.SingleShotConnection)

    def report(self, title):
        print(title)
        for name, seconds in sorted(self.times.items(), key=lambda item: item[0].startswith("stall")):
            median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
            print(f"  {name:34} median {median:6.0f} ms, worst {worst:6.0f} ms")
        self.times.clear()


def is_previewed(window):
    return not (window.picker.task.busy or window.preview_task.busy)


def use_page(watch, address):
    from PySide6.QtCore import QPoint, Qt
    from PySide6.QtTest import QTest

    from pagepluck.core import suggest

    user = watch.user
    state, window = user.state, user.window
    state.mark_saved(None)
    window.files.new()
    user.shell.inspectors.setCurrentWidget(window.source)
    watch.time("address to tree and source", lambda: user.shell.loader.open(address), state.visit_changed)
    user.shell.inspectors.setCurrentWidget(window.tree)
    [table, *_] = suggest(state.page)
    row = table.locate(state.page)[1]
    texts = dict.fromkeys(
        row[c.name] for c in table.columns if c.take == "text" and hasattr(row[c.name], "tag")
    )
    for node in list(texts)[:3]:
        _, x, _, y = user.place(node)
        clicks = []
        window.view.clicked.connect(clicks.append, Qt.ConnectionType.SingleShotConnection)

        def click(at=QPoint(round(x), round(y))):  # noqa: B008
            watch.time_until_painted("click to a first answer", window.node_bar, window.view.clicked)
            QTest.mouseClick(window.view.focusProxy(), Qt.MouseButton.LeftButton, pos=at)

        def shown(clicks=clicks):
            return clicks and is_previewed(window)

        if 0 < x < window.view.width() - 16 and 0 < y < window.view.height() - 16:
            watch.time("click to preview", click, user.shell.tasks.delivered, shown)
    user.type_into(window.tester.box, "//")
    user.settle()
    watch.time(
        "keystroke to highlights",
        lambda: QTest.keyClicks(window.tester.box, "a"),
        state.selector_result_changed,
    )


def crawl(watch, folder):
    import crawl_shop
    from crawl_rig import nginx

    from pagepluck.core import Column, Recipe
    from pagepluck.core.recipe.levels import Level
    from pagepluck.core.recipe.requests import Fetch

    crawl_shop.build(folder / "shop", 2860, 1)
    with nginx(folder / "shop") as address:
        recipe = Recipe(
            start=(f"{address.rstrip('/')}/list/1.html",),
            rows="//article[@class='product']",
            next="//a[@rel='next']",
            columns=(Column("Name", ".//h3/a"), Column("Price", ".//span[@class='price']", type="number")),
            follow=Level(link=".//h3/a", columns=(Column("Code", "//dd[@class='sku']"),)),
            fetch=Fetch(delay=0, connections=32),
        )
        watch.user.state.reset(recipe)
        runner = watch.user.window.runner
        watch.time("3,003 pages to a workbook", lambda: runner.start(str(folder / "shop.xlsx")), runner.ended)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=Path)
    pages = parser.parse_args().pages
    folder = Path(tempfile.mkdtemp())
    folder.chmod(0o755)
    os.environ["PAGEPLUCK_DATA_DIR"] = str(folder)
    block_other_hosts()
    import conftest  # noqa: F401
    import driving

    from pagepluck.core import demo
    from sites.server import Reply, Site

    print(f"Start to a painted window: median {statistics.median(start_seconds() for _ in range(5)):.2f} s")
    # The hidden browser may try a saved page's buttons for half a minute, which is not what is timed here.
    driving.PATIENCE *= 4
    user = driving.user_outside_pytest()
    user.settle()
    watch = Stopwatch(user)
    files = sorted(pages.glob("*.html")) if pages else []
    routes = {f"/{n}": Reply(file.read_bytes(), content_type="text/html") for n, file in enumerate(files)}
    with Site({**routes, "/large": large_page()}) as site, demo.serve() as shop:
        use_page(watch, shop)
        watch.report("The first page")
        for address in list(map(site.url, routes)) or [f"{shop}?page={n}" for n in range(2, 6)]:
            use_page(watch, address)
        watch.report("Ordinary pages")
        use_page(watch, site.url("/large"))
        watch.report("The large page")
        use_page(watch, shop)
        watch.times.clear()
        crawl(watch, folder)
        watch.report("A full-speed crawl")
    user.leave()
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
