"""What a regex finds, or why it cannot be used."""

from collections.abc import Sequence

from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QVBoxLayout, QWidget

from pagepluck.gui.widgets.text import plain_label, shorten

_MOST_ROWS = 200


class MatchTable(QWidget):
    """Shows a regex's matches, or its error."""

    def __init__(self) -> None:
        super().__init__()
        self.table = QTableWidget()
        self.table.setAccessibleName(self.tr("What it finds"))
        self.table.setWordWrap(False)
        self.table.setAlternatingRowColors(True)
        self.table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        self.table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.summary = plain_label(role="muted")
        self.problem = plain_label(role="error", wrap=True)
        self.problem.hide()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for part in (self.table, self.summary, self.problem):
            layout.addWidget(part)

    def show_rows(self, names: Sequence[str], rows: Sequence[Sequence[str | None]], summary: str) -> None:
        self.table.setColumnCount(len(names))
        self.table.setHorizontalHeaderLabels(list(names))
        self.table.setRowCount(min(len(rows), _MOST_ROWS))
        for number, row in enumerate(rows[:_MOST_ROWS]):
            for column, value in enumerate(row):
                self.table.setItem(number, column, QTableWidgetItem(shorten(value or "", 200)))
        self.summary.setText(summary)
        self.show_problem("")

    def show_problem(self, problem: str) -> None:
        self.problem.setText(problem if len(problem) < 400 else f"{problem[:150]} … {problem[-200:]}")
        self.problem.setVisible(bool(problem))
        self.summary.setVisible(not problem)
