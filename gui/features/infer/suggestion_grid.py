"""A suggested list's rows, laid over the empty preview so that they can be judged before they are taken."""

from PySide6.QtWidgets import QWidget

from pagepluck.core.preview import Preview
from pagepluck.core.recipe import OTHER_LABELS
from pagepluck.gui.panels.preview_grid import PreviewGrid
from pagepluck.gui.widgets.layouts import in_a_column


class SuggestionGrid(PreviewGrid):
    """Shows a suggested list's rows over the empty preview."""

    def __init__(self, over: QWidget) -> None:
        super().__init__()
        self.setProperty("role", "muted")
        self.setAccessibleName(self.tr("The suggested list"))
        self.setSelectionMode(PreviewGrid.SelectionMode.NoSelection)
        in_a_column(over, self, stretch=self)
        self.hide()

    def show_rows(self, preview: Preview, first: int) -> None:
        """Show the rows. `first` is how many of the recipe's columns would come before these."""
        self.table.show(preview, first)
        for index, column in enumerate(preview.columns):
            is_unused = column.label == OTHER_LABELS and not any(row.raw[index] for row in preview.rows)
            self.setColumnHidden(index, is_unused)
            self.setColumnWidth(index, self.fitted_width(index))
        self.show()
