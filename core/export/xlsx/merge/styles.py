"""Adding PagePluck's cell styles to a workbook's stylesheet. Existing styles keep their numbers."""

from copy import deepcopy

from lxml import etree

from pagepluck.core.export.xlsx.cell_encoder import HEADER, LINK, PICTURE, PLAIN, WRAPPED, WRAPPED_LINK
from pagepluck.core.export.xlsx.merge.zip_package import MAIN, Element, WorkbookPackage

_FIRST_CUSTOM_FORMAT = 164
_BUILT_IN_FORMATS = {"0": "General", "1": "0", "2": "0.00", "9": "0%", "10": "0.00%"}
_NO_QUOTING = str.maketrans("", "", '"\\')


class WorkbookStyles:
    """Adds cell formats to a workbook's stylesheet, reusing equal ones."""

    def __init__(self, package: WorkbookPackage) -> None:
        self._root = package.tree(package.related(package.workbook_part, "styles")[0])
        self._applied: dict[tuple[str, int], int] = {}
        self._patterns: dict[int, str] = {}

    def apply(self, style: str, base: int = 0, *, is_number: bool = False) -> int:
        """Return the number of the cell format that is `base` with one of `CellEncoder`'s styles added."""
        if style == PLAIN and is_number and self._list("cellXfs")[base].get("numFmtId", "0") != "0":
            style = "General"
        if style in (PLAIN, PICTURE):
            return base
        if (style, base) not in self._applied:
            self._applied[style, base] = self._add("cellXfs", self._derive(style, base))
        return self._applied[style, base]

    def shows(self, number: int, style: str) -> bool:
        """Whether a cell format still has the number format that `CellEncoder` gave."""
        if number not in self._patterns:
            wanted = self._list("cellXfs")[number].get("numFmtId", "0")
            entries = self._root.iterfind(f"{MAIN}numFmts/{MAIN}numFmt")
            codes = (entry.get("formatCode", "") for entry in entries if entry.get("numFmtId") == wanted)
            self._patterns[number] = next(codes, _BUILT_IN_FORMATS.get(wanted, "")).translate(_NO_QUOTING)
        return self._patterns[number] == (style or "General").translate(_NO_QUOTING)

    def _derive(self, style: str, base: int) -> Element:
        xf = deepcopy(self._list("cellXfs")[base])
        if style in (HEADER, LINK, WRAPPED_LINK):
            font = deepcopy(self._list("fonts")[int(xf.get("fontId", 0))])
            _set_child(font, "b" if style == HEADER else "u")
            if style != HEADER:
                _set_child(font, "color", rgb="FF0000FF")
            xf.attrib.update({"fontId": str(self._add("fonts", font)), "applyFont": "1"})
        elif style != WRAPPED:
            xf.attrib.update({"numFmtId": self._add_number_format(style), "applyNumberFormat": "1"})
        if style == HEADER:
            fill = etree.Element(f"{MAIN}fill")
            _set_child(_set_child(fill, "patternFill", patternType="solid"), "fgColor", rgb="FFEEF2F7")
            xf.attrib.update({"fillId": str(self._add("fills", fill)), "applyFill": "1"})
        if style in (WRAPPED, WRAPPED_LINK):
            alignment = xf.find(f"{MAIN}alignment")
            (_set_child(xf, "alignment") if alignment is None else alignment).set("wrapText", "1")
            xf.set("applyAlignment", "1")
        return xf

    def _add_number_format(self, pattern: str) -> str:
        if pattern == "General":
            return "0"
        formats = self._root.find(f"{MAIN}numFmts")
        if formats is None:
            formats = _set_child(self._root, "numFmts")
        numbers = {entry.get("formatCode"): entry.get("numFmtId", "0") for entry in formats}
        if pattern not in numbers:
            taken = (int(entry.get("numFmtId", 0)) + 1 for entry in self._root.iter(f"{MAIN}numFmt"))
            numbers[pattern] = str(max([_FIRST_CUSTOM_FORMAT, *taken]))
            self._add(
                "numFmts", etree.Element(f"{MAIN}numFmt", numFmtId=numbers[pattern], formatCode=pattern)
            )
        return numbers[pattern]

    def _add(self, name: str, entry: Element) -> int:
        entries, wanted = self._list(name), _describe(entry)
        for number, other in enumerate(entries):
            if other.attrib == entry.attrib and _describe(other) == wanted:
                return number
        entries.append(entry)
        entries.set("count", str(len(entries)))
        return len(entries) - 1

    def _list(self, name: str) -> Element:
        return self._root.findall(MAIN + name)[0]


def _set_child(parent: Element, name: str, **attributes: str) -> Element:
    """Replace a child, or add it as the first."""
    child, old = etree.Element(MAIN + name, attributes), parent.find(MAIN + name)
    if old is None:
        parent.insert(0, child)
    else:
        parent.replace(old, child)
    return child


def _describe(entry: Element) -> list[tuple[object, dict[str, str]]]:
    return [(each.tag, dict(each.attrib)) for each in entry.iter()]
