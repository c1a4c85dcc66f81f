"""Reading the rows of a sheet's XML as a stream.

Cells are cut out by regex and kept as text, so whatever they hold comes out as it went in. A tree would
need memory for the whole sheet.
"""

import io
import re
from array import array
from collections.abc import Iterator
from functools import lru_cache
from typing import IO

from pagepluck.core.export.xlsx.a1_references import column_number
from pagepluck.core.export.xlsx.merge.cell_tokens import number_token, text_token
from pagepluck.core.export.xlsx.merge.zip_package import CannotMerge, Element, WorkbookPackage, parse_xml
from pagepluck.core.export.xlsx.row_xml import XmlCell, XmlRow, decode_text, escape_xml, unescape_xml
from pagepluck.core.i18n import tr

_ROW = re.compile(r'<row ([^>]*?)\br="(\d+)"([^>]*?)(?:/>|>((?:[^<]++|<(?!/row>))*+)</row>)')
_CELL = re.compile(r'<c ([^>]*?)\br="([A-Z]+)\d+"([^>]*?)(?:/>|>((?:[^<]++|<(?!/c>))*+)</c>)')
_STRING = re.compile(r"<si>(?:<t>([^<]*)</t>|(.*?))</si>|<si ?/>", re.DOTALL)
_TEXT = re.compile(r"<rPh\b.*?</rPh>|<t(?: [^>]*)?(?<!/)>([^<]*)</t>", re.DOTALL)
_VALUE = re.compile(r"<v(?: [^>]*)?(?<!/)>([^<]*)</v>")
_FORMULA = re.compile(r"<f\b([^>]*?)(?:/>|>([^<]*)</f>)")
_ATTRIBUTE = re.compile(r'([\w:]+)="([^"]*)"')
_BLOCK = 2**20
_LONGEST_BLOCK = 2**28


class SharedStrings:
    """The workbook's table of texts. Only their tokens stay in memory."""

    def __init__(self, package: WorkbookPackage) -> None:
        self._package = package
        self.tokens = array("q", (text_token(text) or 0 for text in self._read()))

    def look_up(self, numbers: set[int]) -> dict[int, str]:
        pairs = zip(range(max(numbers, default=-1) + 1), self._read(), strict=False)
        return {number: text for number, text in pairs if number in numbers}

    def _read(self) -> Iterator[str]:
        for part in self._package.related(self._package.workbook_part, "sharedStrings"):
            with self._package.open(part) as file:
                for block in read_blocks(file, "</si>"):
                    for plain, rich in _STRING.findall(block):
                        yield decode_text(plain) if plain else _read_text(rich)


class SheetReader:
    """Iterates over a sheet's rows, once. After that, `shell` is the sheet's XML with no rows."""

    def __init__(self, package: WorkbookPackage, part: str, strings: SharedStrings) -> None:
        self._package, self._part, self._strings = package, part, strings
        self._shared_formulas: dict[str, tuple[str, str]] = {}
        self.shell: Element

    def __iter__(self) -> Iterator[XmlRow]:
        head = tail = ""
        with self._package.open(self._part) as file:
            for block in read_blocks(file, "</row>"):
                head = head or block[: block.index("<sheetData")]
                tail = block
                rows = _ROW.findall(block)
                _check_count(len(rows), block, "row")
                for before, number, after, content in rows:
                    yield int(number), _row_attributes(before + after), self._read_cells(number, content)
        tail = re.split(r"</sheetData>|<sheetData ?/>", tail)[1]
        self.shell = parse_xml(f"{head}<sheetData/>{tail}".encode())

    def texts(self, cells: dict[int, XmlCell]) -> dict[int, str]:
        """Return the text of each of these cells that holds text."""
        shared = {
            column: int(found[1])
            for column, (attributes, content, _) in cells.items()
            if _type_of(attributes) == "s" and (found := _VALUE.search(content))
        }
        strings = self._strings.look_up(set(shared.values()))
        inline = {
            column: _read_text(content) for column, (_, content, _) in cells.items() if "<is" in content
        }
        return inline | {column: strings[number] for column, number in shared.items()}

    def _read_cells(self, number: str, content: str) -> dict[int, XmlCell]:
        cells: dict[int, XmlCell] = {}
        tokens = self._strings.tokens
        for before, letters, attributes, inner in _CELL.findall(content):
            if before:
                attributes = f" {before.rstrip()}{attributes}"
            kind, token = _type_of(attributes), None
            if inner[:3] == "<v>" and inner[-4:] == "</v>" and kind in "sn" and len(inner) > 7:
                token = tokens[int(inner[3:-4])] or None if kind == "s" else number_token(inner[3:-4])
            elif inner[:7] == "<is><t>" and inner[-9:] == "</t></is>":
                token = text_token(decode_text(inner[7:-9]))
            elif inner:
                attributes, inner, token = self._read_unusual(f"{letters}{number}", attributes, inner)
            cells[column_number(letters)] = attributes, inner, token
        _check_count(len(cells), content, "c")
        return cells

    def _read_unusual(self, place: str, attributes: str, inner: str) -> XmlCell:
        """Read a formula, which loses its last result, or a value that is not written in the usual way."""
        if formula := _FORMULA.search(inner):
            inner = self._read_formula(place, formula[1], formula[2] or "")
            return re.sub(r' (?:t|vm)="\w*"', "", attributes), inner, hash(inner)
        kind, value = _type_of(attributes), "".join(_VALUE.findall(inner)).strip()
        if kind == "inlineStr" or not value:
            return attributes, inner, text_token(_read_text(inner))
        if kind in "sn":
            return (
                attributes,
                inner,
                self._strings.tokens[int(value)] or None if kind == "s" else number_token(value),
            )
        return attributes, inner, text_token(decode_text(value)) if kind == "str" else hash((kind, value))

    def _read_formula(self, place: str, attributes: str, text: str) -> str:
        """Return a formula's element. One that is shared between cells is spelled out for this cell."""
        named = dict(_ATTRIBUTE.findall(attributes))
        if named.get("t") == "shared" and text:
            self._shared_formulas[named["si"]] = place, text
        elif named.get("t") == "shared":
            from pagepluck.core.export.xlsx.merge.formula_shifting import copy_formula

            origin, text = self._shared_formulas[named["si"]]
            text = escape_xml(copy_formula(unescape_xml(text), origin, place))
        elif named.get("t", "normal") != "normal":
            return f"<f{attributes}>{text}</f>"
        return f"<f>{text}</f>"


@lru_cache(maxsize=4096)
def style_of(attributes: str) -> int:
    return int(dict(_ATTRIBUTE.findall(attributes)).get("s", 0))


def _read_text(content: str) -> str:
    return decode_text("".join(_TEXT.findall(content)))


@lru_cache(maxsize=4096)
def _type_of(attributes: str) -> str:
    return str(dict(_ATTRIBUTE.findall(attributes)).get("t", "n"))


@lru_cache(maxsize=4096)
def _row_attributes(attributes: str) -> str:
    return "".join(f' {name}="{value}"' for name, value in _ATTRIBUTE.findall(attributes) if name != "spans")


def _check_count(found: int, xml: str, tag: str) -> None:
    if found != xml.count(f"<{tag} ") or f"<{tag}>" in xml or f"<{tag}/>" in xml or "<![CDATA[" in xml:
        raise CannotMerge(tr("the program that saved it writes cells in a way that PagePluck cannot read"))


def read_blocks(file: IO[bytes], end_tag: str) -> Iterator[str]:
    """Yield a part's text in blocks that each end with the tag, and then the rest."""
    text, rest = io.TextIOWrapper(file, encoding="utf-8-sig"), ""
    while more := text.read(_BLOCK):
        block, tag, rest = (rest + more).rpartition(end_tag)
        if len(rest) > _LONGEST_BLOCK:
            raise ValueError(end_tag)
        if tag:
            yield block + tag
    yield rest
