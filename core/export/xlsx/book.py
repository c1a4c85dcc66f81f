"""A workbook that is being written, and what its sheets share."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError
from xlsxwriter.format import Format

_MOST_FORMATS = 200


class WorkbookDraft:
    def __init__(self, workbook: Workbook, folder: Path, scratch: Path) -> None:
        self.workbook = workbook
        self.folder = folder
        self.scratch = scratch
        self.header = workbook.add_format({"bold": True, "bottom": 1, "bg_color": "#EEF2F7"})
        self.lines = workbook.add_format({"text_wrap": True})
        self.link_lines = workbook.add_format({"text_wrap": True, "underline": 1, "font_color": "blue"})
        self.remarks: Counter[str] = Counter()
        self.links = 0
        self.pictures = 0
        self._formats: dict[str, Format] = {}

    def format(self, pattern: str) -> Format | None:
        """None once Excel has room for no more."""
        if pattern not in self._formats and len(self._formats) < _MOST_FORMATS:
            self._formats[pattern] = self.workbook.add_format({"num_format": pattern})
        return self._formats.get(pattern)


@contextmanager
def create_workbook(path: Path) -> Iterator[WorkbookDraft]:
    """XlsxWriter's own `with` would save half a workbook after an error."""
    with TemporaryDirectory(prefix="pagepluck-", ignore_cleanup_errors=True) as scratch:
        workbook = Workbook(path, {"constant_memory": True, "use_zip64": True, "tmpdir": scratch})
        yield WorkbookDraft(workbook, path.parent, Path(scratch))
        try:
            workbook.close()
        except FileCreateError as error:
            raise error.args[0] from None
