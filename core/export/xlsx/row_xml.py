"""A sheet's rows and cells as XML text, and the escapes in it."""

import re

from pagepluck.core.export.xlsx.a1_references import column_letters

Token = float | int | None
"""What a cell's value is compared by: a number itself, the hash of anything else, or None if it is empty."""
XmlCell = tuple[str, str, Token]
"""A cell's attributes apart from its place, its content, and its token."""
XmlRow = tuple[int, str, dict[int, XmlCell]]
"""A row's number, its other attributes, and its cells by column."""

PICTURE_ROW = ' ht="75" customHeight="1"'
"""The attributes of a row with thumbnails."""
_ENTITY = re.compile(r"&(#?\w+);")
_ENTITIES = {"amp": "&", "lt": "<", "gt": ">", "quot": '"', "apos": "'"}
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}[_\x00-\x1f\ufffe\uffff])")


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
    styled = f' s="{style}"' if style else ""
    if not isinstance(value, str):
        return styled, f"<v>{value:.15g}</v>", None
    if not value:
        return styled, "", None
    space = ' xml:space="preserve"' if value != value.strip() else ""
    return f'{styled} t="inlineStr"', f"<is><t{space}>{escape_xml(escape_characters(value))}</t></is>", None


def escape_characters(text: str) -> str:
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
