"""Finding the address that an `onclick` or a `javascript:` link opens. The script is never run.

An address is given only when it is made of texts, numbers and the arguments of one of the page's own
functions. Whatever depends on anything else gives none, as a wrong address would give a wrong row.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from urllib.parse import quote, unquote

from pagepluck.core.document import Element, Page, cache_per_page, unescape_script

Tokens = list[str]
Names = dict[str, str | None]

_TOKEN = re.compile(
    r"""//[^\n]*|/\*.*?\*/|("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[\w$.]+|[-+=!<>]?=+|\+\+|--|\S)""",
    re.DOTALL,
)
_WINDOW = r"(?:(?:window|document|self|top|parent)\.)*"
_OPENS = re.compile(rf"{_WINDOW}(?:open|showModalDialog|navigate|location\.(?:assign|replace))")
_LOCATION = re.compile(rf"{_WINDOW}location(?:\.href)?")
_OPENER = re.compile(r"open|show|view|down|jump|win|link|detail|^go", re.IGNORECASE)
_CALL = re.compile(r"""(?:onclick\s*=\s*["']?|javascript:)\s*(?:return\s+)?([\w$]+)\((?!\))""", re.IGNORECASE)
_ADDRESS = re.compile(r"(?:https?:/|\.{0,2})/\S+|[\w/-]+\.(?:s?html?|aspx?|php|jsp|do)(?:\?.*)?")
_UNESCAPED = {"encodeURIComponent": "!*'()", "encodeURI": "!*'();/?:@&=+$,#"}
_ATTRIBUTES = ("data-href", "data-url")
_LONGEST = 4000


def is_scripted(element: Element) -> bool:
    return any(element.get(name) for name in ("onclick", *_ATTRIBUTES))


def scripted_address(page: Page, element: Element) -> str | None:
    """The address that an element's script or data attribute opens. It may be relative."""
    scheme, _, code = element.get("href", "").strip().partition(":")
    scripts = (element.get("onclick", ""), unquote(code) if scheme.lower() == "javascript" else "")
    own: Names = {"this.id": element.get("id")}
    found = (_destination(page, _tokenize(script), dict(own), calls=2) for script in scripts if script)
    return next(filter(None, (*found, *map(element.get, _ATTRIBUTES))), None)


def link_functions(page: Page) -> set[str]:
    """The functions that the page's clicks call with an argument, and whose names suggest a link."""
    return {
        name for name in _CALL.findall(page.source) if _OPENER.search(name) and not _OPENS.fullmatch(name)
    }


def find_function(source: str, name: str) -> re.Match[str] | None:
    """Find a function's head in a script, with its parameters as group 1."""
    spelled = re.escape(name)
    head = rf"(?:function\s+{spelled}|{spelled}(?<![\w$]{spelled})\s*=\s*function)\s*\(([^()]*)\)\s*\{{"
    return re.search(head, source)


def _tokenize(script: str) -> Tokens:
    return [token for token in _TOKEN.findall(script[:_LONGEST]) if token]


def _destination(page: Page, tokens: Tokens, names: Names, calls: int) -> str | None:
    found = set(_destinations(page, tokens, names, calls))
    return found.pop() if len(found) == 1 else None


def _destinations(page: Page, tokens: Tokens, names: Names, calls: int) -> Iterator[str | None]:
    branched = False
    for index, (word, sign) in enumerate(pairwise(tokens)):
        branched = branched or word in ("if", "switch", "for", "while", "?")
        if sign == "=" and _LOCATION.fullmatch(word):
            yield _evaluate(tokens[index + 2 :], names)
        elif sign in ("=", "+=", "-=", "++", "--"):
            certain = sign == "=" and not (branched and word in names)
            names[word] = _evaluate(tokens[index + 2 :], names) if certain else None
        elif sign == "(":
            arguments = [_evaluate(argument, names) for argument in _arguments(tokens[index + 2 :])]
            yield from _follow_call(page, word, arguments, calls)


def _follow_call(page: Page, name: str, arguments: list[str | None], calls: int) -> Iterator[str | None]:
    if _OPENS.fullmatch(name):
        yield arguments[0]
    elif function := _read_function(page, name):
        if calls:
            yield from _destinations(
                page, function[1], dict(zip(function[0], arguments, strict=False)), calls - 1
            )
    elif _OPENER.search(name) and "." not in name and _ADDRESS.fullmatch(arguments[0] or ""):
        # The function was not found, but its name and its argument leave little doubt.
        yield arguments[0]


@cache_per_page
def _functions_read(page: Page) -> dict[str, tuple[Tokens, Tokens] | None]:
    return {}


def calls_unknown_function(page: Page) -> bool:
    """Whether a link that was read from this page calls a function that the page does not define."""
    return None in _functions_read(page).values()


def _read_function(page: Page, name: str) -> tuple[Tokens, Tokens] | None:
    """A function's parameters and body.

    They are read from the source, as a run's tree may hold no scripts.
    """
    known = _functions_read(page)
    if name not in known:
        found = find_function(page.source, name) or find_function(page.scripts, name)
        body = _tokenize(found.string[found.end() : found.end() + _LONGEST]) if found else []
        known[name] = found and (re.findall(r"[\w$]+", found[1]), body[: _find_closing(body, "}")])
    return known[name]


def _find_closing(tokens: Tokens, *ends: str) -> int:
    """The index of the first of `ends` that is outside any brackets."""
    depth = 0
    for index, token in enumerate(tokens):
        if depth == 0 and token in ends:
            return index
        depth += (token in ("(", "[", "{")) - (token in (")", "]", "}"))
    return len(tokens)


def _arguments(tokens: Tokens) -> Iterator[Tokens]:
    while True:
        end = _find_closing(tokens, ",", ")")
        yield tokens[:end]
        if tokens[end : end + 1] != [","]:
            return
        tokens = tokens[end + 1 :]


def _evaluate(tokens: Tokens, names: Names) -> str | None:
    """The text of the leading terms that are joined by `+`; None if any is unknown."""
    parts: list[str] = []
    while tokens:
        term, *tokens = tokens
        if term in _UNESCAPED and tokens[:1] == ["("] and tokens[2:3] == [")"]:
            part = _evaluate_term(tokens[1], names)
            part, tokens = part and quote(part, _UNESCAPED[term]), tokens[3:]
        else:
            part = _evaluate_term(term, names)
        # Two numbers would be added, not joined.
        if part is None or (len(parts) == 1 and f"{parts[0]}{part}".isdecimal()):
            return None
        parts.append(part)
        if tokens[:1] != ["+"]:
            ended = not tokens or tokens[0] in (";", ",", ")", "}") or tokens[0][0].isalpha()
            return "".join(parts)[:_LONGEST] if ended else None
        tokens = tokens[1:]
    return None


def _evaluate_term(token: str, names: Names) -> str | None:
    if len(token) > 1 and token[0] in "'\"":
        return unescape_script(token[1:-1])
    return token if token.isdecimal() else names.get(token)
