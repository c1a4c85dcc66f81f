"""A suggested list's rows, laid over the empty preview so that they can be judged before they are taken."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTableView, QVBoxLayout

from pagepluck.core.preview import Preview
from pagepluck.gui.models.preview import PreviewTable

_WIDEST = 260


class Sample(QTableView):
    def __init__(self, over: QTableView) -> None:
        super().__init__(over, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.table = PreviewTable(self)
        self.setModel(self.table)
        self.setProperty("role", "muted")
        self.setAccessibleName(self.tr("The suggested list"))
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(over.verticalHeader().defaultSectionSize())
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setResizeContentsPrecision(20)
        header.setMaximumSectionSize(_WIDEST)
        layout = QVBoxLayout(over)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self)
        self.hide()

    def show_rows(self, preview: Preview) -> None:
        self.table.show(preview, 0)
        self.show()
        self.horizontalHeader().setResizeContentsPrecision(8)
        self.resizeColumnsToContents()
