"""The table view that the preview and a suggested list share."""

from PySide6.QtCore import Qt

from pagepluck.core.values import display_text
from pagepluck.gui.panels.preview_model import PreviewModel
from pagepluck.gui.widgets.row_table import RowTable

_NARROWEST, _WIDEST = 90, 280


class PreviewGrid(RowTable):
    """A table view of a `Preview`."""

    def __init__(self) -> None:
        super().__init__()
        self.table = PreviewModel(self)
        self.setModel(self.table)
        self.setTabKeyNavigation(False)
        self.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        )

    def fitted_width(self, column: int) -> int:
        """Return the width that a column needs. Qt's own fitting asks for every role of every cell."""
        preview = self.table.preview
        # The letters after the name make room for its colour.
        header = preview.columns[column].name + "MM"
        texts = (display_text(row.values[column])[:60] for row in preview.rows[:20])
        widest = max(map(self.fontMetrics().horizontalAdvance, (header, *texts)))
        return min(max(widest + 20, _NARROWEST), _WIDEST)
