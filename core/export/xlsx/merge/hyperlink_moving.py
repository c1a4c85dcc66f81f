"""Moving a sheet's hyperlinks with their cells, and adding those of new cells."""

from collections import defaultdict
from copy import copy
from itertools import count

from lxml import etree

from pagepluck.core.export.xlsx.a1_references import CellRange, column_letters
from pagepluck.core.export.xlsx.cell_encoder import MOST_LINKS
from pagepluck.core.export.xlsx.merge.zip_package import MAIN, R_ID, Element, WorkbookPackage, insert_in_order

AFTER_DRAWING = (
    "legacyDrawing legacyDrawingHF drawingHF picture oleObjects controls webPublishItems tableParts extLst"
)
_AFTER_LINKS = (
    "printOptions pageMargins pageSetup headerFooter rowBreaks colBreaks customProperties cellWatches "
    f"ignoredErrors smartTags drawing {AFTER_DRAWING}"
)


class SheetLinks:
    """Takes the links in `moving` out of the sheet. Those that are not put back are dropped by `finish`."""

    def __init__(self, package: WorkbookPackage, part: str, shell: Element, moving: CellRange) -> None:
        self._package, self._part, self._shell = package, part, shell
        self._kept: list[Element] = []
        self._by_row: dict[int, dict[int, Element]] = defaultdict(dict)
        self._relationships = package.relationships(part)
        taken = {entry.get("Id") for entry in self._relationships}
        self._names = (name for number in count(1) if (name := f"rId{number}") not in taken)
        self._old_names: set[str] = set()
        for link in shell.iterfind(f"{MAIN}hyperlinks/{MAIN}hyperlink"):
            cells = CellRange.parse(link.get("ref", ""))
            self._old_names.add(link.get(R_ID, ""))
            if not cells.overlaps(moving):
                self._kept.append(link)
                continue
            for row in range(cells.top, min(cells.bottom, moving.bottom) + 1):
                for column in range(cells.left, min(cells.right, moving.right) + 1):
                    self._by_row[row][column] = link if cells[:2] == cells[2:] else copy(link)

    def move_row(self, old: int, new: int, replaced: dict[int, str | None]) -> None:
        """Move a row's links. `replaced` has the new target, or None, of each cell that was written."""
        for column, link in self._by_row.pop(old, {}).items():
            if column not in replaced:
                link.set("ref", f"{column_letters(column)}{new}")
                self._kept.append(link)
        for column, target in replaced.items():
            if target and len(self._kept) < MOST_LINKS:
                self._add(f"{column_letters(column)}{new}", target)

    def finish(self) -> None:
        for old in self._shell.findall(f"{MAIN}hyperlinks"):
            old.clear()
            self._shell.remove(old)
        if self._kept:
            insert_in_order(self._shell, etree.Element(f"{MAIN}hyperlinks"), _AFTER_LINKS).extend(self._kept)
        self._package.unrelate(self._part, self._old_names - {link.get(R_ID, "") for link in self._kept})

    def _add(self, place: str, target: str) -> None:
        address, _, fragment = (target, "", "") if target.startswith("mailto:") else target.partition("#")
        name = next(self._names)
        entry = self._package.add_relationship(self._relationships, name, "hyperlink", address)
        entry.set("TargetMode", "External")
        attributes = {"ref": place, R_ID: name} | ({"location": fragment} if fragment else {})
        self._kept.append(etree.Element(f"{MAIN}hyperlink", attributes))
