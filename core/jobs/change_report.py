"""The sheets that list a job's changes: Changes, Earlier changes, and Over time with its chart."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from decimal import Decimal

from msgspec import json
from xlsxwriter.worksheet import Worksheet

from pagepluck.core.export import SHEET_ROWS, RowPipeline, SheetContent, Table, WorkbookDraft, write_sheet
from pagepluck.core.i18n import tr
from pagepluck.core.jobs.change_types import Change, decode_cell
from pagepluck.core.jobs.job_settings import ChangeSettings
from pagepluck.core.jobs.row_diff import RowDiff
from pagepluck.core.jobs.row_history import JobHistory
from pagepluck.core.recipe import Column, ColumnType, Output
from pagepluck.core.unique_names import free_names
from pagepluck.core.values import Amount, Cell, Cells, amount, display_text

EARLIER_CHANGES = 10_000
CHECKS_SHOWN = 1000
ROWS_SHOWN = 200
ROWS_CHARTED = 8
OVER_TIME = tr("Over time")
_KINDS = {"new": tr("new"), "gone": tr("gone"), "changed": tr("changed")}
_CHART_WIDTH, _CHART_HEIGHT = 760, 420

Headers = Sequence[tuple[str, ColumnType]]


class ChangeReport:
    """Writes a job's changes as workbook sheets, or as a table for other outputs."""

    def __init__(self, history: JobHistory, settings: ChangeSettings, diff: RowDiff) -> None:
        self._history, self._settings, self._check = history, settings, diff.check
        self._name_row = diff.name_row

    def attach_to(self, table: Table) -> Table:
        """Return the table with the report, in both forms."""
        return table._replace(add_sheets=self._add_sheets, change_log=self._log())

    def _add_sheets(self, book: WorkbookDraft) -> None:
        check = self._check
        _write_report_sheet(
            book,
            tr("Changes"),
            self._headers()[1:],
            lambda: (row[1:] for row in self._changes(check, check, SHEET_ROWS)),
        )
        self._add_over_time(book)
        if next(self._changes(0, check - 1, 1), None):
            _write_report_sheet(
                book,
                tr("Earlier changes"),
                self._headers(),
                lambda: self._changes(0, check - 1, EARLIER_CHANGES),
            )

    def _log(self) -> Table:
        """Return all changes as text, newest first, for an output that has no further sheets."""
        headers: Headers = [(name, "text") for name, _ in self._headers()]
        return _table(headers, lambda: self._changes(0, self._check, SHEET_ROWS))

    def _headers(self) -> Headers:
        settings = self._settings
        label: Headers = [(settings.label, "text")] if settings.label else []
        return [
            (tr("Checked at"), "date"),
            (tr("Change"), "text"),
            *label,
            (", ".join(settings.key), "link"),
            (tr("Column"), "text"),
            (tr("Old value"), "number"),
            (tr("New value"), "number"),
            (tr("Difference"), "number"),
            (tr("Limit crossed"), "text"),
            (tr("Whole row"), "text"),
        ]

    def _changes(self, first: int, last: int, most: int) -> Iterator[Cells]:
        return (self._cells(time, change) for time, change in self._history.changes(first, last, most))

    def _cells(self, time: float, change: Change) -> Cells:
        old, new = decode_cell(change.old), decode_cell(change.new)
        label = [change.label or None] if self._settings.label else []
        values = change.column, old, new, _difference(old, new), change.limit_crossed, change.whole_row
        return (_to_datetime(time), _KINDS[change.kind], *label, change.key or None, *values)

    def _add_over_time(self, book: WorkbookDraft) -> None:
        db = self._history.db
        items = dict(self._most_changed(book))
        checks = db.execute(
            "SELECT id, time, rows FROM checks WHERE id > ? ORDER BY id", (self._check - CHECKS_SHOWN,)
        ).fetchall()
        series = [self._series(item, [check[0] for check in checks]) for item in items]
        rows = [
            (None, _to_datetime(time), Decimal(count), *values)
            for (_, time, count), *values in zip(checks, *series, strict=True)
        ]
        headers: Headers = [(tr("Chart"), "text"), (tr("Checked at"), "date"), (tr("Rows"), "number")]
        sheet = _write_report_sheet(
            book, OVER_TIME, [*headers, *((name, "number") for name in items.values())], lambda: iter(rows)
        )
        charted = range(len(headers), len(headers) + min(len(items), ROWS_CHARTED))
        _add_chart(
            book,
            sheet,
            self._settings.number if items else tr("Rows"),
            charted or [len(headers) - 1],
            len(rows),
        )

    def _most_changed(self, book: WorkbookDraft) -> Iterator[tuple[int, str]]:
        """Yield the rows whose number has had the most values, with their names."""
        found = self._history.db.execute(
            "SELECT item, cells, origin, count(*) OVER () FROM "
            "(SELECT item, count(DISTINCT value) AS kinds FROM numbers WHERE name = ? GROUP BY item) "
            "JOIN items ON id = item WHERE kinds ORDER BY kinds DESC, id LIMIT ?",
            (self._settings.number, ROWS_SHOWN),
        )
        for item, cells, origin, total in found:
            label, key = self._name_row(cells, origin)
            book.remarks[tr('Rows that change least, and have no column under "{}"').format(OVER_TIME)] = max(
                total - ROWS_SHOWN, 0
            )
            yield item, (label or key or tr("No name"))[:100]

    def _series(self, item: int, checks: list[int]) -> Iterator[Cell]:
        query = (
            "SELECT max(check_id, ?3), value FROM numbers WHERE name = ?1 AND item = ?2 AND check_id >= "
            "(SELECT ifnull(max(check_id), 0) FROM numbers WHERE name = ?1 AND item = ?2 AND check_id <= ?3)"
        )
        values = dict(self._history.db.execute(query, (self._settings.number, item, checks[0])))
        cell = None
        for check in checks:
            if check in values:
                cell = values[check] and decode_cell(json.decode(values[check]))
            yield cell


def _write_report_sheet(
    book: WorkbookDraft, name: str, headers: Headers, rows: Callable[[], Iterator[Cells]]
) -> Worksheet:
    cells = ((0, row, ()) for row in rows())
    pipeline = RowPipeline(_table(headers, rows), Output())
    return write_sheet(book, SheetContent(name, book.free_sheet_name(name), pipeline, cells))


def _table(headers: Headers, rows: Callable[[], Iterator[Cells]]) -> Table:
    names = free_names(name for name, _ in headers)
    columns = [Column(name, type=kind) for name, (_, kind) in zip(names, headers, strict=True)]
    return Table(columns, lambda: (tuple(display_text(cell) or None for cell in row) for row in rows()))


def _add_chart(
    book: WorkbookDraft, sheet: Worksheet, title: str | None, places: Sequence[int], rows: int
) -> None:
    """Add the chart in a first column of its own, where it shows at once and hides no cell."""
    chart = book.workbook.add_chart({"type": "line"})
    for place in places:
        chart.add_series(
            {
                "name": [sheet.get_name(), 0, place],
                "categories": [sheet.get_name(), 1, 1, rows, 1],
                "values": [sheet.get_name(), 1, place, rows, place],
                "marker": {"type": "circle" if rows <= 60 else "none", "size": 5},
            }
        )
    # Starting with a word keeps a name such as "=A!B1" from being read as a formula.
    chart.set_title({"name": tr("Over time: {}").format(title).replace("!", " "), "name_font": {"size": 13}})
    chart.set_x_axis({"text_axis": True, "num_format": tr("d mmm hh:mm")})
    chart.set_y_axis({"major_gridlines": {"visible": True, "line": {"color": "#DDDDDD"}}})
    chart.set_legend({"position": "bottom"})
    chart.set_size({"width": _CHART_WIDTH, "height": _CHART_HEIGHT})
    book.count_drawing(sheet)
    sheet.set_column_pixels(0, 0, _CHART_WIDTH + 16)
    sheet.insert_chart(1, 0, chart, {"x_offset": 8, "y_offset": 8, "object_position": 3})


def _difference(old: Cell, new: Cell) -> Cell:
    if not (isinstance(old, Decimal) and isinstance(new, Decimal)):
        return None
    if not (isinstance(old, Amount) and isinstance(new, Amount)):
        return new - old
    same_unit = (old.before, old.after) == (new.before, new.after)
    return amount(new - old, new.before, new.after) if same_unit else None


def _to_datetime(time: float) -> datetime:
    return datetime.fromtimestamp(int(time))
