"""Reading and writing the rows of a sheet's XML as a stream.

Cells are cut out by regex and kept as text, so whatever they hold comes out as it went in. A tree would
need memory for the whole sheet.
"""

import io
import re
from array import array
from collections.abc import Iterator
from functools import lru_cache
from typing import IO

from msgspec import msgpack

from pagepluck.core.export.xlsx.cell_encoder import SheetCell
from pagepluck.core.export.xlsx.merge.a1_references import column_letters, column_number
from pagepluck.core.export.xlsx.merge.zip_package import CannotMerge, Element, WorkbookPackage, parse_xml
from pagepluck.core.i18n import tr

Token = float | int | None
"""What a cell's value is compared by: a number itself, the hash of anything else, or None if it is empty."""
XmlCell = tuple[str, str, Token]
"""A cell's attributes apart from its place, its content, and its token."""
XmlRow = tuple[int, str, dict[int, XmlCell]]
"""A row's number, its other attributes, and its cells by column."""

_ROW = re.compile(r'<row ([^>]*?)\br="(\d+)"([^>]*?)(?:/>|>((?:[^<]++|<(?!/row>))*+)</row>)')
_CELL = re.compile(r'<c ([^>]*?)\br="([A-Z]+)\d+"([^>]*?)(?:/>|>((?:[^<]++|<(?!/c>))*+)</c>)')
_STRING = re.compile(r"<si>(?:<t>([^<]*)</t>|(.*?))</si>|<si ?/>", re.DOTALL)
_TEXT = re.compile(r"<rPh\b.*?</rPh>|<t(?: [^>]*)?(?<!/)>([^<]*)</t>", re.DOTALL)
_VALUE = re.compile(r"<v(?: [^>]*)?(?<!/)>([^<]*)</v>")
_FORMULA = re.compile(r"<f\b([^>]*?)(?:/>|>([^<]*)</f>)")
_DAY = 86_400
_FIRST_DAY, _LAST_DAY = 10_000, 100_000
"""The serial numbers of the years 1927 to 2173."""
_ATTRIBUTE = re.compile(r'([\w:]+)="([^"]*)"')
_ENTITY = re.compile(r"&(#?\w+);")
_ENTITIES = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}[_\x00-\x1f\ufffe\uffff])")
_FRAGILE = re.compile(r"[\x00-\x1f\ufffe\uffff]")
"""Characters that a spreadsheet may change by merely saving the file."""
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


def format_row(number: int, attributes: str, cells: dict[int, XmlCell]) -> str:
    content = "".join(
        [
            f'<c r="{column_letters(column)}{number}"{cell[0]}>{cell[1]}</c>'
            for column, cell in sorted(cells.items())
        ]
    )
    return f'<row r="{number}"{attributes}>{content}</row>'


def make_cell(value: str | float, style: int) -> XmlCell:
    """Return a cell with a value. Its text is inline, so that the shared strings need not change."""
    if not isinstance(value, str):
        return f' s="{style}"', f"<v>{value:.15g}</v>", None
    if not value:
        return f' s="{style}"', "", None
    space = ' xml:space="preserve"' if value != value.strip() else ""
    return f' s="{style}" t="inlineStr"', f"<is><t{space}>{escape_xml(encode_text(value))}</t></is>", None


def token_of(cell: SheetCell | None) -> Token:
    """Return the token that a cell which PagePluck wrote has when it is read back."""
    if cell is None:
        return None
    return text_token(value) if type(value := cell[0]) is str else number_token(value)


def number_token(value: str | float) -> float:
    """Return a number's token. Programs differ in the last digits of a time, so it is taken to the second."""
    number = float(value)
    if _FIRST_DAY < number < _LAST_DAY and abs((seconds := number * _DAY) - round(seconds)) < 0.001:
        return round(seconds) / _DAY
    return number


def text_token(text: str) -> int | None:
    return hash(text if text.isprintable() else _FRAGILE.sub("", text)) or None


def hash_tokens(tokens: list[Token]) -> int:
    """Return a hash of a row. That of a tuple would be the same for -1 and -2."""
    return hash(msgpack.encode(tokens))


@lru_cache(maxsize=4096)
def style_of(attributes: str) -> int:
    return int(dict(_ATTRIBUTE.findall(attributes)).get("s", 0))


def encode_text(text: str) -> str:
    """Write the characters that XML cannot hold as _x000D_."""
    if text.isprintable() and "_x" not in text:
        return text
    return _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


def decode_text(text: str) -> str:
    text = unescape_xml(text) if "&" in text else text
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text) if "_x" in text else text


def escape_xml(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def unescape_xml(text: str) -> str:
    def character(found: re.Match[str]) -> str:
        name = found[1]
        return _ENTITIES.get(name) or chr(int(name[2:], 16) if name[1] == "x" else int(name[1:]))

    return _ENTITY.sub(character, text)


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
