"""The workbook's list of sheets: finding, adding and removing them."""

import re

from lxml import etree

from pagepluck.core.export.xlsx.last_written_cells import SheetInfo
from pagepluck.core.export.xlsx.merge.zip_package import MAIN, R_ID, Element, WorkbookPackage
from pagepluck.core.export.xlsx.row_xml import escape_xml

_SHEET_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml"


class SheetList:
    """Finds, adds and removes the sheets of a workbook package."""

    def __init__(self, package: WorkbookPackage) -> None:
        self._package = package
        self._root = package.tree(package.workbook_part)
        self._sheets = self._root.findall(f"{MAIN}sheets")[0]

    @property
    def parts(self) -> dict[str, str]:
        """Each sheet's part, by the sheet's name."""
        targets = self._package.targets(self._package.workbook_part)
        return {sheet.get("name", ""): targets[sheet.get(R_ID, "")] for sheet in self._sheets}

    def tables(self) -> dict[str, Element]:
        """Return every Excel Table's XML by its part."""
        package = self._package
        return {t: package.tree(t) for part in self.parts.values() for t in package.related(part, "table")}

    def find(self, info: SheetInfo) -> str | None:
        """Return the name that a sheet has now. One that was renamed is known by its table."""
        for name, part in self.parts.items():
            tables = map(self._package.tree, self._package.related(part, "table"))
            if any(table.get("displayName") == info.table for table in tables):
                return name
        return info.name if info.name in self.parts else None

    def clear_or_add(self, name: str) -> str:
        """Return the part for a sheet that is written whole, with nothing left that it referred to."""
        package = self._package
        if part := self.parts.get(name):
            package.unrelate(part, {entry.get("Id", "") for entry in package.relationships(part)})
            self._remove_names(name, "_xlnm._FilterDatabase")
            return part
        part = package.free_part("xl/worksheets/sheet1.xml")
        package.put(part, etree.Element(f"{MAIN}worksheet"), _SHEET_TYPE)
        number = max(int(sheet.get("sheetId", 0)) for sheet in self._sheets) + 1
        relationship = package.relate(package.workbook_part, "worksheet", part)
        etree.SubElement(
            self._sheets, f"{MAIN}sheet", {"name": name, "sheetId": str(number), R_ID: relationship}
        )
        return part

    def is_referred_to(self, name: str) -> bool:
        """Whether a formula on another sheet names this one."""
        pattern = re.compile(rb"%s(?:'|&apos;)?!" % re.escape(escape_xml(name).encode()))
        return any(
            any(self._package.search(part, pattern)) for other, part in self.parts.items() if other != name
        )

    def remove(self, name: str) -> None:
        place = list(self.parts).index(name)
        self._remove_names(name, "")
        for element in self._root.iter(f"{MAIN}definedName", f"{MAIN}workbookView"):
            for attribute in ("localSheetId", "activeTab", "firstSheet"):
                if (number := int(element.get(attribute, 0))) and number >= place:
                    element.set(attribute, str(number - 1))
        sheet = self._sheets[place]
        self._sheets.remove(sheet)
        self._package.unrelate(self._package.workbook_part, {sheet.get(R_ID, "")})

    def _remove_names(self, sheet: str, start: str) -> None:
        place = str(list(self.parts).index(sheet))
        for names in self._root.findall(f"{MAIN}definedNames"):
            names[:] = [
                n for n in names if n.get("localSheetId") != place or not n.get("name", "").startswith(start)
            ]
            if len(names) == 0:
                self._root.remove(names)
