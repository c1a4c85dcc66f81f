"""The columns of a sheet: its headings, their widths, and which cells a row's values go in."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pagepluck.core.document import fix_surrogates
from pagepluck.core.export.row_pipeline import OutputRow, RowPipeline
from pagepluck.core.export.xlsx.cell_encoder import PICTURE, PLAIN, CellEncoder, SheetRow, find_download
from pagepluck.core.export.xlsx.last_written_cells import SheetInfo
from pagepluck.core.i18n import tr
from pagepluck.core.unique_names import free_name
from pagepluck.core.values import Cells, display_text, plain_text

CELL_UNITS = 32_767
ROWS_MEASURED = 200
_WIDEST = 60


class SheetContent(NamedTuple):
    """The name and rows of one sheet that is to be written."""

    role: str
    """What the sheet is known by from run to run, whatever it is called."""
    name: str
    pipeline: RowPipeline
    rows: Iterable[OutputRow]
    table: str | None = None
    """The name of its Excel Table, for collected rows."""
    part: int = 0
    """Its number, if the rows are split over several sheets."""


class SheetLayout:
    """Gives each of a pipeline's columns a sheet column, and more for a long text or a thumbnail."""

    def __init__(self, content: SheetContent, encoder: CellEncoder) -> None:
        pipeline = content.pipeline
        self.headings: list[str] = []
        self.sources: list[int] = []
        """For each sheet column, the place of the pipeline's column that it comes from."""
        self._pipeline, self._remarks = pipeline, encoder.remarks
        # A report's column, such as "Old value", holds numbers of several kinds.
        self._places = pipeline.decimal_places if content.table else {}
        self._encoders = [
            encoder.for_column(column, pipeline.table.folder, self._places.get(place, {}))
            for place, column in enumerate(pipeline.columns)
        ]
        # A piece may end one unit short, before a character of two.
        self._spans = [max(0, (longest - 2) // (CELL_UNITS - 1)) for longest in pipeline.survey()]
        self._pictures = [column.download and pipeline.options.thumbnails for column in pipeline.columns]
        names = pipeline.headings
        for place, name in enumerate(names):
            self.headings.append(fix_surrogates(name))
            more = [tr("{} (continued)")] * self._spans[place] + [tr("{} (picture)")] * self._pictures[place]
            for text in more:
                self.headings.append(free_name(fix_surrogates(text.format(name)), [*self.headings, *names]))
            self.sources += [place] * (1 + len(more))
        self._is_widened = len(self.headings) > len(names)

    def describe(self, content: SheetContent) -> SheetInfo:
        """Return what a baseline notes of the sheet."""
        ids: list[str] = []
        for place, source in enumerate(self._pipeline.column_ids):
            ids += [source, *(f"{source} {number}" for number in range(self._spans[place]))]
            ids += [f"{source} {PICTURE}"] * self._pictures[place]
        identity = self._pipeline.table.identity
        key = [self.sources.index(place) for place in identity.key] if identity else []
        named = [ids[place] for place in key] if identity and identity.ids_from_key else []
        return SheetInfo(
            content.name, ids, self.headings, self.headings, key, content.table, content.part > 1, named
        )

    def encode(self, cells: Cells) -> SheetRow:
        pairs = zip(self._encoders, cells, strict=True)
        row: SheetRow = [None if cell is None else encode(cell) for encode, cell in pairs]
        return self._widen(row, cells) if self._is_widened else row

    def measure_widths(self, rows: Sequence[Cells]) -> list[int]:
        """Return a width for each sheet column that shows its heading and these rows."""
        # The filter's arrow covers the end of the heading.
        widths = [_text_width(name) + 3 for name in self.headings]
        for place, longest in enumerate(self._pipeline.survey()):
            # A number that is wider than its column shows as ####.
            slack = longest // 3 if self._pipeline.columns[place].type in ("number", "date") else 0
            slack += max(self._places.get(place, {}).values(), default=0)
            first, shown = self.sources.index(place), (_text_width(display_text(row[place])) for row in rows)
            widths[first] = max(widths[first], longest + slack, *shown)
        return [min(width + 2, _WIDEST) for width in widths]

    def _widen(self, row: SheetRow, cells: Cells) -> SheetRow:
        wide: SheetRow = []
        for place, cell in enumerate(row):
            pieces: SheetRow = [cell]
            if cell and self._spans[place] and len(texts := _split_text(str(cell[0]))) > 1:
                self._remarks[tr("Texts too long for a cell, which go on in the next column")] += 1
                pieces = [(text, PLAIN, None) for text in texts]
            wide += pieces + [None] * (self._spans[place] + 1 - len(pieces))
            if self._pictures[place]:
                column, folder = self._pipeline.columns[place], self._pipeline.table.folder
                path = cell and folder and find_download(column, folder, plain_text(cells[place]))
                wide.append(("", PICTURE, str(path)) if path else None)
        return wide


def _split_text(text: str) -> list[str]:
    """Cut a text into pieces that each fit a cell, which counts UTF-16 units. No character is cut in two."""
    pieces, start = [], 0
    while start < len(text):
        units = text[start : start + CELL_UNITS].encode("utf-16-le", "replace")[: CELL_UNITS * 2]
        end = start + len(units.decode("utf-16-le", "ignore"))
        pieces.append(text[start:end])
        start = end
    return pieces


def _text_width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text[:_WIDEST])
