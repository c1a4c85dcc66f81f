"""What to colour in a stretch of source, found without reading the source from its start."""

import re
from collections.abc import Iterator

Token = tuple[str, int, int]
"""A field of the theme's `Colours`, and where the token starts and ends. It may reach past the stretch."""

_LOOK_BACK = 3000
_LOOK_AHEAD = 600
_MARKUP = re.compile(r"<!--.*?(?:-->|\Z)|<[!?/]?[A-Za-z](?:\"[^\"]*\"|'[^']*'|[^<>\"'])*>?", re.DOTALL)
_IN_TAG = re.compile(
    r"(?P<tag>^<[!?/]?[^\s/>]*|/?>$)|(?P<string>\"[^\"]*\"|'[^']*')|(?P<attribute>[^\s=>\"']+)"
)
_JSON = re.compile(
    r'(?P<tag>"(?:[^"\\\n]|\\.)*"(?=\s*:))|(?P<string>"(?:[^"\\\n]|\\.)*")|(?P<attribute>[\w.-]+)'
)


def json_tokens(text: str, start: int, end: int) -> Iterator[Token]:
    floor = max(start - _LOOK_BACK, 0)
    # Before a key there is no open string, so the quotes pair up rightly from there.
    begin = max(text.rfind("\n", floor, start), text.rfind(',"', floor, start), floor)
    for token in _JSON.finditer(text, begin, end + _LOOK_AHEAD):
        yield token.lastgroup or "", *token.span()


def markup_tokens(text: str, start: int, end: int) -> Iterator[Token]:
    floor = max(start - _LOOK_BACK, 0)
    comment = text.rfind("<!--", floor, start)
    in_comment = comment >= 0 and text.find("-->", comment, start) < 0
    begin = comment if in_comment else max(text.rfind("<", floor, start + 1), floor)
    for tag in _MARKUP.finditer(text, begin, end + _LOOK_AHEAD):
        if tag[0].startswith("<!--"):
            yield "muted", *tag.span()
        elif tag.start() < end:
            for token in _IN_TAG.finditer(tag[0]):
                yield token.lastgroup or "", tag.start() + token.start(), tag.start() + token.end()
