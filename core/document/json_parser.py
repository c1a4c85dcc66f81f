"""Finding JSON in text: alone, one value a line, inside a JSONP call, or among a script's statements."""

import json
import re
from contextlib import suppress
from typing import Any, NamedTuple


class JsonNumber(str):
    """A number as it is written, so that no digit is lost."""


class ParsedJson(NamedTuple):
    """JSON's value and where it starts in the text.

    In `value`, an object is a tuple of its keys and values, an array is a list.
    """

    value: Any
    starts: list[int]
    gathered: bool = False


# Not strict: sites often leave a real line break inside a string.
_DECODER = json.JSONDecoder(
    parse_int=JsonNumber,
    parse_float=JsonNumber,
    parse_constant=JsonNumber,
    object_pairs_hook=tuple,
    strict=False,
)
_GAP = re.compile(r"[\s\x1e]*")
# Guards against JSON hijacking, and the comments that old pages put round a script's content.
_LEAD = re.compile(r"(?:\s|\)\]\}',?|while ?\(1\);|for ?\(;;\);|/\*[^*]{0,40}\*/|<!--|(?://)?<!\[CDATA\[)*+")
_TRAIL = re.compile(r"(?:[\s;)\x1e]|/\*[^*]{0,40}\*/|(?://)?(?:-->|\]\]>))*+\Z")
_CALL = re.compile(r"(?:[^\n{}\[\]<]{1,200}&&\s*|(?:var|let|const)\s+)?[\w$.]{1,200}\s*[(=]\s*(?=[\[{])")
_STATEMENT = re.compile(r"""[=(:,]\s*+(?:JSON\.parse\(\s*(?=(["'])[\[{])|(?=\{\s*"|\[\s*[\[{]))""")
_NAME_BEFORE = re.compile(r"""([^\W\d][\w$]*|\$[\w$]*)["'\]\s]*\Z""")
_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|(.))", re.DOTALL)
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f", "\n": ""}
# A failed try costs a pass over the text before it, and a script of mere code has thousands.
_MOST_FAILURES = 100

STRING = r""""(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'"""
_STRING = re.compile(STRING, re.DOTALL)


def looks_like_json(text: str) -> bool:
    return text.startswith(("{", "[", "\x1e"), _first_value_offset(text))


def read_json(text: str, *, lines: bool = False) -> ParsedJson:
    """Parse JSON.

    Raises `JSONDecodeError`. Several values, or with `lines` even one, are gathered in an array.
    """
    values = []
    starts: list[int] = []
    offset = _first_value_offset(text)
    while not (starts or lines) or not _TRAIL.match(text, offset):
        starts.append(_skip(_GAP, text, offset))
        value, offset = _DECODER.raw_decode(text, starts[-1])
        values.append(value)
    return (
        ParsedJson(values, starts, gathered=True)
        if lines or len(values) > 1
        else ParsedJson(values[0], starts)
    )


def read_script(text: str) -> ParsedJson | None:
    """Parse a script that is JSON, or gather the JSON in its statements by the name before each."""
    if text.startswith(("{", "["), _skip(_LEAD, text, 0)):
        with suppress(json.JSONDecodeError):
            return read_json(text)
    members, starts = [], []
    offset = failures = 0
    while failures < _MOST_FAILURES and (statement := _STATEMENT.search(text, offset)):
        start = statement.end()
        try:
            value, offset = (
                _parse_string_argument(text, start) if statement[1] else _DECODER.raw_decode(text, start)
            )
        except json.JSONDecodeError:
            offset, failures = start, failures + 1
            continue
        name = _NAME_BEFORE.search(text[max(statement.start() - 80, 0) : statement.start()])
        members.append((name[1] if name else "value", value))
        starts.append(start)
    return ParsedJson(tuple(members), starts, gathered=True) if members else None


def _parse_string_argument(text: str, start: int) -> tuple[Any, int]:
    """The value of `JSON.parse('...')`, whose string starts here, and where that string ends."""
    end = _skip(_STRING, text, start)
    return _DECODER.decode(unescape_script(text[start + 1 : end - 1])), end


def unescape_script(written: str) -> str:
    """The text of a JavaScript string, from what stands between its quotes."""
    return fix_surrogates(_ESCAPE.sub(_unescape, written))


def fix_surrogates(text: str) -> str:
    """The text with surrogate pairs joined, and lone halves replaced. JSON can carry both."""
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _unescape(escape: re.Match[str]) -> str:
    code = escape[1] or escape[2]
    return chr(int(code, 16)) if code else _CONTROLS.get(escape[3], escape[3])


def _first_value_offset(text: str) -> int:
    return _skip(_CALL, text, _skip(_LEAD, text, 0))


def _skip(pattern: re.Pattern[str], text: str, offset: int) -> int:
    match = pattern.match(text, offset)
    return match.end() if match else offset
