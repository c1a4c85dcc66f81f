"""Creating a new workbook with XlsxWriter."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.worksheet import Worksheet

from pagepluck.core.export.xlsx.cell_encoder import HEADER, LINK, PLAIN, WRAPPED, WRAPPED_LINK, CellEncoder
from pagepluck.core.export.xlsx.last_written_cells import Baseline
from pagepluck.core.unique_names import free_name

_STYLES = {
    HEADER: {"bold": True, "bottom": 1, "bg_color": "#EEF2F7"},
    WRAPPED: {"text_wrap": True},
    WRAPPED_LINK: {"text_wrap": True, "underline": 1, "font_color": "blue"},
}


class _StyleNumbers(dict[str, int]):
    """The number of each style's cell format, which is added to the workbook on first use."""

    def __init__(self, workbook: Workbook) -> None:
        super().__init__({PLAIN: 0})
        self._workbook = workbook

    def __missing__(self, style: str) -> int:
        if style == LINK:
            made = self._workbook.get_default_url_format()
        else:
            made = self._workbook.add_format(_STYLES.get(style, {"num_format": style}))
        self[style] = made._get_xf_index()
        return self[style]


class WorkbookDraft:
    """An XlsxWriter workbook in `folder`, with what its sheets share."""

    def __init__(self, workbook: Workbook, folder: Path, scratch: Path, baseline: Baseline) -> None:
        self.baseline = baseline
        self.workbook = workbook
        self.scratch = scratch
        self.styles = _StyleNumbers(workbook)
        self.encoder = CellEncoder(folder)
        self.remarks = self.encoder.remarks
        self.pictures = 0

    def free_sheet_name(self, name: str) -> str:
        return free_name(name, (info.name for info in self.baseline.sheets.values()))

    def count_drawing(self, sheet: Worksheet) -> None:
        """Note that a sheet has one more chart or picture of PagePluck's own."""
        role, info = next(pair for pair in self.baseline.sheets.items() if pair[1].name == sheet.get_name())
        self.baseline.update(role, drawings=info.drawings + 1)


@contextmanager
def create_workbook(path: Path, folder: Path, scratch: Path, baseline: Baseline) -> Iterator[WorkbookDraft]:
    """Yield an empty workbook, and write it unless the block fails. XlsxWriter's `with` would save half."""
    workbook = Workbook(path, {"constant_memory": True, "use_zip64": True, "tmpdir": scratch})
    yield WorkbookDraft(workbook, folder, scratch, baseline)
    try:
        workbook.close()
    except FileCreateError as error:
        raise error.args[0] from None
