"""The results table at a million rows: python tests/benchmarks/results_table.py [ROWS]

For each action: how long it takes, and the longest that the window went without answering, while it is
scrolled to a new place and repainted all the time.
"""

import random
import resource
import sys
import time

from export import TYPES, rows
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from pagepluck.core.export.exporter import Column, Table
from pagepluck.gui.panels.results.table import ResultsTable


def main(count):
    app = QApplication(["benchmark", "-platform", "offscreen"])
    results = ResultsTable()
    results.resize(1366, 400)
    results.show()
    table = Table([Column(name, type=kind) for name, kind in TYPES.items()], lambda: rows(count, typed=False))
    actions = {
        "load": lambda: results.show_table(table),
        "scroll": lambda: None,
        "select all": results.view.selectAll,
        "sort by price": lambda: results.header.setSortIndicator(4, Qt.SortOrder.DescendingOrder),
        "filter": lambda: results.words.setText("number 77"),
    }
    places = random.Random(1)
    for name, act in actions.items():
        start = last = time.perf_counter()
        act()
        frames = []
        while results.tasks.busy() or len(frames) < 20:
            results.view.verticalScrollBar().setValue(places.randrange(results.model.rowCount() + 1))
            app.processEvents()
            frames.append(time.perf_counter() - last)
            time.sleep(0.05)
            last = time.perf_counter()
        median, longest = 1000 * sorted(frames)[len(frames) // 2], 1000 * max(frames)
        print(f"{name:14} {last - start:5.1f} s; a frame: median {median:.0f} ms, longest {longest:.0f} ms")
    print(f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
