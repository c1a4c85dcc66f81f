"""JSON as a tree. Saved recipes depend on this mapping, so it must not change."""

import json
import re
from functools import lru_cache
from html import escape
from typing import Any

from lxml import etree

from pagepluck.core.document.json_parser import JsonNumber, ParsedJson, read_json, read_script
from pagepluck.core.document.json_xml_nodes import (
    MAX_DEPTH,
    DataParser,
    MalformedError,
    key_of,
    make_xml_safe,
    nesting_error,
)
from pagepluck.core.i18n import tr

# ASCII alone, because XML parsers and XPath engines disagree about other letters.
_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]{0,199}")
_WHITE_SPACE = {ord(space): f"&#{ord(space)};" for space in "\t\n\r"}


def build_json_tree(source: str, *, lines: bool = False) -> etree._Element:
    """Parse JSON to its tree. Raises `MalformedError`, which says where it is broken."""
    try:
        return _build_tree(read_json(source, lines=lines), DataParser("json"))
    except RecursionError:
        raise nesting_error("JSON") from None
    except json.JSONDecodeError as error:
        raise MalformedError(_explain(error)) from error


def _explain(error: json.JSONDecodeError) -> str:
    found = error.doc[error.pos : error.pos + 20].strip().partition("\n")[0]
    if not found or error.msg.startswith("Unterminated"):
        return tr("The JSON stops before its end. Load it again; if it is a file, get a whole copy.")
    extra_comma = found[0] in "]}" and error.doc[: error.pos].rstrip().endswith(",")
    cause = (
        tr("a comma stands before {}").format(found[0])
        if extra_comma
        else tr("{} does not belong there").format(found)
    )
    return tr(
        "The JSON is broken at line {}, column {}: {}. "
        "If it is a file, correct it there; if not, check the address."
    ).format(error.lineno, error.colno, cause)


def script_tree(text: str, origin: DataParser) -> etree._Element | None:
    """The tree of the JSON in a script's text; None if it holds none."""
    try:
        found = read_script(text)
    except RecursionError:
        raise nesting_error("JSON") from None
    return None if found is None else _build_tree(found, origin)


def as_json(element: etree._Element) -> str:
    """A part of the tree, written as JSON again."""
    match element.get("type"):
        case "object":
            members = (f"{_quote(key_of(child))}: {as_json(child)}" for child in element)
            return "{" + ", ".join(members) + "}"
        case "array":
            return "[" + ", ".join(map(as_json, element)) + "]"
        case None:
            return _quote(element.text or "")
    return element.text or "null"


def _quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _build_tree(found: ParsedJson, origin: DataParser) -> etree._Element:
    # Writing XML for lxml to parse is several times as fast as making each element from Python.
    pieces: list[str] = []
    _write("<json", "</json>", found.value, pieces, MAX_DEPTH)
    origin.starts, origin.gathered = found.starts, found.gathered
    return etree.fromstring(make_xml_safe("".join(pieces)).replace("\r", "&#13;").encode(), origin)


def _write(opening: str, closing: str, value: Any, pieces: list[str], room: int) -> None:
    kind = type(value)
    if kind is str:
        pieces.append(f"{opening}>{escape(value, quote=False)}{closing}")
    elif kind is JsonNumber:
        pieces.append(f'{opening} type="number">{value}{closing}')
    elif kind is bool:
        pieces.append(f'{opening} type="boolean">{"true" if value else "false"}{closing}')
    elif value is None:
        pieces.append(f'{opening} type="null"/>')
    elif room == 0:
        raise nesting_error("JSON")
    elif kind is list:
        pieces.append(f'{opening} type="array">')
        for item in value:
            _write("<item", "</item>", item, pieces, room - 1)
        pieces.append(closing)
    else:
        pieces.append(f'{opening} type="object">')
        for key, member in value:
            start, end = _tags(key)
            _write(start, end, member, pieces, room - 1)
        pieces.append(closing)


@lru_cache(4096)
def _tags(key: str) -> tuple[str, str]:
    if key != "field" and _NAME.fullmatch(key):
        return f"<{key}", f"</{key}>"
    return f'<field key="{escape(key).translate(_WHITE_SPACE)}"', "</field>"
