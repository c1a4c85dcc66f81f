"""Parses a browser's "Copy as cURL" command, in its bash and Windows spellings. Nothing is run."""

import re
from collections import defaultdict
from collections.abc import Iterator
from urllib.parse import quote_plus

from pagepluck.core.document import unescape_script
from pagepluck.core.errors import FetchError
from pagepluck.core.fetch import RequestDraft, header_entries, with_body
from pagepluck.core.i18n import tr
from pagepluck.core.secrets import RequestField, field_entry, query_encoding

_PIECE = re.compile(
    r"""\$'((?:\\.|[^'\\])*)'|'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)|([^\s'"\\$]+|\$)|(\s+)""", re.DOTALL
)
_OCTAL = re.compile(r"\\([0-7]{3})|\\.")
_SHORT = {
    "X": "request", "H": "header", "d": "data", "F": "form", "b": "cookie", "u": "user", "A": "user-agent",
    "e": "referer", "x": "proxy", "o": "output", "m": "max-time", "c": "cookie-jar", "w": "write-out",
    "T": "upload-file", "U": "proxy-user",
}  # fmt: skip
_DATA = ("data", "data-raw", "data-binary", "data-ascii", "data-urlencode", "json")
_OTHERS = ("url", "form-string", "connect-timeout", "retry", "max-redirs", "cacert")
_WITH_VALUE = {*_SHORT.values(), *_DATA, *_OTHERS}
_HOW = tr(
    'In the browser\'s developer tools, right-click the request under Network and choose "Copy as cURL".'
)


def read_curl(command: str, encoding: str = "utf-8") -> RequestDraft:
    """Parse a cURL command into a draft. `encoding` is tried for a query or form that is not UTF-8."""
    words = _words(command.strip().removeprefix("$ "))
    if not words or words[0].lower() not in ("curl", "curl.exe"):
        raise FetchError(tr("This is not a cURL command. {}").format(_HOW))
    options: defaultdict[str, list[str]] = defaultdict(list)
    for name, value in _options(iter(words[1:])):
        if name in _DATA:
            options["data"].append(_data(name, value))
        else:
            options[name].append(value)
        if name == "json":
            options["header"].insert(0, "Content-Type: application/json")
    if not options["url"]:
        raise FetchError(tr("The cURL command has no address. {}").format(_HOW))
    return _draft(options, encoding)


def _draft(options: defaultdict[str, list[str]], encoding: str) -> RequestDraft:
    address, body = options["url"][0], "&".join(options["data"])
    if options["get"] and options.pop("data", []):
        address += ("&" if "?" in address else "?") + body
    lines = [line.partition(":")[::2] for line in options["header"] if not line.startswith(":")]
    lines += [
        (name.title(), value) for name in ("user-agent", "referer", "cookie") for value in options[name]
    ]
    kind = next((value.strip() for name, value in reversed(lines) if name.lower() == "content-type"), None)
    parts = [part.partition("=")[::2] for part in options["form"] + options["form-string"]]
    user, _, password = "".join(options["user"][-1:]).partition(":")
    draft = RequestDraft(
        re.sub(r"\\([\[\]{}])", r"\1", address),
        method=(options["request"] or ["POST" if options["data"] or parts else "GET"])[-1].upper(),
        headers=header_entries(line for line in lines if line[0].lower() != "content-type"),
        fields=tuple(
            field_entry(name, value.strip('"')) for name, value in parts if value[:1] not in ("@", "<")
        ),
        # The path is left out: a pasted command must not choose which of the user's files is sent.
        files=tuple(RequestField(name) for name, value in parts if value[:1] in ("@", "<")),
        multipart=bool(parts),
        encoding=query_encoding(address, encoding),
        basic=(user, password) if user else None,
        proxy=next(iter(options["proxy"]), None),
    )
    if draft.method not in ("GET", "POST", "PUT", "PATCH"):
        raise FetchError(
            tr("The command uses {}, which fetches no rows. Copy a GET or POST request.").format(
                draft.method[:20]
            )
        )
    return with_body(draft, body, kind) if options["data"] else draft


def _options(words: Iterator[str]) -> Iterator[tuple[str, str]]:
    for word in words:
        if word in (";", "&", "&&", "|", ">"):
            return
        if word.startswith("--"):
            yield word[2:], next(words, "") if word[2:] in _WITH_VALUE else ""
        elif not word.startswith("-"):
            yield "url", word
        elif letters := re.match(rf"-([^{''.join(_SHORT)}]*)(.?)(.*)", word, re.DOTALL):
            if "G" in letters[1]:
                yield "get", ""
            if letters[2]:
                yield _SHORT[letters[2]], letters[3] or next(words, "")


def _data(option: str, value: str) -> str:
    if option != "data-raw" and value.startswith("@"):
        raise FetchError(
            tr("The command takes its body from the file {}. Paste that text under Body instead.").format(
                value[1:]
            )
        )
    if option != "data-urlencode":
        return value
    name, sign, text = value.partition("=")
    return f"{name}={quote_plus(text)}".removeprefix("=") if sign else quote_plus(value)


def _words(command: str) -> list[str]:
    if re.search(r'^\S+ +\^"|\^\r?\n', command):
        command = re.sub(r"\^(?:\r?\n|(.))", lambda found: found[1] or "", command)
    command = re.sub(r"(?<=\s)[\\`][ \t]*\r?\n", "", command)
    words, place = [""], 0
    while place < len(command):
        if (piece := _PIECE.match(command, place)) is None:
            raise FetchError(
                tr("The cURL command is cut short: a quote is never closed. Copy the whole of it.")
            )
        place = piece.end()
        if piece[6]:
            words.append("")
        else:
            words[-1] += _unquote(piece)
    return words if command else []


def _unquote(piece: re.Match[str]) -> str:
    if piece[1] is not None:
        # These escapes are JavaScript's, but for the octal ones that Firefox writes.
        return unescape_script(
            _OCTAL.sub(lambda code: f"\\u{int(code[1], 8):04x}" if code[1] else code[0], piece[1])
        )
    if piece[3] is not None:
        return re.sub(r'\\(["\\$`])', r"\1", piece[3])
    return piece[2] or piece[4] or piece[5] or ""
