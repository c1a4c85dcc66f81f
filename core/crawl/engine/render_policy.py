"""Deciding site by site whether pages are rendered, for a recipe with `render_if_needed`."""

from collections import Counter

from pagepluck.core.crawl.task_types import Task, TaskReport
from pagepluck.core.document import origin_of

_USELESS_TRIES = 3
"""After a browser has added nothing to this many of a site's pages, no more of them are tried."""


class RenderPolicy:
    """Retries an incomplete page in the browser, and keeps the fuller result.

    Once the browser has helped on a site, that site's pages go straight to it.
    """

    def __init__(self) -> None:
        self._rendered: set[tuple[int, str]] = set()
        self._useless: Counter[tuple[int, str]] = Counter()
        self._fetched: dict[int, TaskReport] = {}

    def prepare(self, task: Task) -> None:
        """Mark a task that is about to start, if its site needs the browser."""
        if self._rendered and _site(task) in self._rendered and task.request.method == "GET":
            task.render = True

    def review(self, task: Task, report: TaskReport) -> TaskReport | None:
        """Return the report to record, or None if the task is to be done again in the browser."""
        if report.try_browser and self._useless[_site(task)] < _USELESS_TRIES:
            self._fetched[task.id], task.render = report, True
            return None
        if not task.render or (fetched := self._fetched.pop(task.id, None)) is None:
            return report
        if _is_fuller(report, fetched):
            self._rendered.add(_site(task))
            return report
        if report.fault and not fetched.batch:
            return report
        self._useless[_site(task)] += 1
        task.render = False
        return fetched


def _site(task: Task) -> tuple[int, str]:
    return task.level, origin_of(task.request.url)


def _is_fuller(rendered: TaskReport, fetched: TaskReport) -> bool:
    """Whether it fills more columns or, where the fetched page said only "Loading", has far more text."""
    (columns, letters), (columns_before, letters_before) = _size(rendered), _size(fetched)
    return columns > columns_before or (columns == columns_before and letters > 2 * letters_before)


def _size(report: TaskReport) -> tuple[int, int]:
    if report.batch is None:
        return 0, 0
    return len(report.batch.filled), sum(len(cell or "") for row in report.batch.rows for cell in row.values)
