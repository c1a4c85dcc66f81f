"""Resizing what spans a sheet's rows: its Excel Table, filter, conditional formats and validation."""

import re

from lxml import etree

from pagepluck.core.export.xlsx.a1_references import CellRange
from pagepluck.core.export.xlsx.merge.zip_package import MAIN, Element, WorkbookPackage
from pagepluck.core.export.xlsx.row_xml import decode_text, escape_characters, escape_xml

_EXTENSION_RANGE = "{http://schemas.microsoft.com/office/excel/2006/main}sqref"
_RANGE = re.compile(r"\b[A-Z]+\d+(?::[A-Z]+\d+)?")


def resize_table(table: Element, headings: dict[int, str], new: CellRange) -> None:
    """Fit the table to the rows, and let it take in the columns that now follow it."""
    old = CellRange.parse(table.get("ref", ""))
    entries = table.findall(f"{MAIN}tableColumns")[0]
    existing = {decode_text(escape_xml(entry.get("name", ""))).casefold(): entry for entry in entries}
    left = next(column for column in range(old.left, new.right + 1) if column in headings)
    names: dict[str, str] = {}
    # Excel repairs a table whose columns' names are not its header's texts, or are not all different.
    for column in range(left, new.right + 1):
        if column not in headings or headings[column].casefold() in names or len(headings[column]) > 255:
            break
        names[headings[column].casefold()] = headings[column]
    renamed = {place: entry for place, (name, entry) in enumerate(existing.items()) if name not in names}
    next_id = max(int(entry.get("id", 0)) for entry in entries) + 1
    entries[:] = []
    for place, (lowercase, name) in enumerate(names.items()):
        if (entry := existing.get(lowercase, renamed.get(place))) is None:
            entry = etree.Element(f"{MAIN}tableColumn", id=str(next_id + place))
        entry.set("name", escape_characters(name).replace("\n", "_x000a_"))
        entries.append(entry)
    entries.set("count", str(len(names)))
    span = CellRange(left, new.top - 1, left + len(names) - 1, new.bottom)
    table.set("ref", str(span._replace(bottom=span.bottom + int(table.get("totalsRowCount", 0)))))
    for auto_filter in table.findall(f"{MAIN}autoFilter"):
        auto_filter.set("ref", str(span))
    _resize_sorting(table, new)


def resize_sheet_ranges(shell: Element, old: CellRange, new: CellRange) -> None:
    """Let ranges that ended at the last row do so again, and move those under it."""

    def resize(found: re.Match[str]) -> str:
        cells, growth = CellRange.parse(found[0]), new.bottom - old.bottom
        if cells.left > old.right or cells.right < old.left:
            return found[0]
        if cells.top < old.bottom == cells.bottom or cells.top == cells.bottom == old.top == old.bottom:
            return str(cells._replace(bottom=max(cells.top, new.bottom)))
        is_footer = cells.top > old.bottom and cells.bottom < old.bottom + 1000
        return (
            str(cells._replace(top=cells.top + growth, bottom=cells.bottom + growth))
            if is_footer
            else found[0]
        )

    for element in shell.iter() if new.bottom != old.bottom else ():
        if element.tag == _EXTENSION_RANGE:
            element.text = _RANGE.sub(resize, element.text or "")
        elif name := "ref" if element.tag == f"{MAIN}mergeCell" else "sqref" if element.get("sqref") else "":
            element.set(name, _RANGE.sub(resize, element.get(name, "")))
    for auto_filter in shell.findall(f"{MAIN}autoFilter"):
        if (cells := CellRange.parse(auto_filter.get("ref", ""))).top == old.top - 1:
            auto_filter.set("ref", str(cells._replace(right=max(cells.right, new.right), bottom=new.bottom)))
    _resize_sorting(shell, new)


def has_fixed_range(package: WorkbookPackage, part: str, sheet: str, end: int) -> bool:
    """Whether a part names the rows by a range that ends at this row, and so will not grow."""
    name = re.escape(escape_xml(sheet).replace("'", "''").encode())
    cells = rb"\$?[A-Z]+\$?\d+:\$?[A-Z]+\$?%d" % end
    pattern = rb"""\b%s(?:'|&apos;)?!%s\b|ref="%s" sheet="%s\"""" % (name, cells, cells, name)
    return any(package.search(part, re.compile(pattern)))


def _resize_sorting(root: Element, new: CellRange) -> None:
    for element in root.iter(f"{MAIN}sortState", f"{MAIN}sortCondition"):
        if (cells := CellRange.parse(element.get("ref", ""))).left <= new.right:
            element.set("ref", str(cells._replace(bottom=max(cells.top, new.bottom))))
