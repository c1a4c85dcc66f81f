"""Explaining a regex in plain words, one line a piece."""

import re
from collections.abc import Iterator

from pagepluck.core.i18n import tr

_REPEAT = r"(?:[*+?]|\{\d*,?\d*\})[?+]?"
_PLAIN = r"(?:[^\\\[()|.^$*+?{]|\\\W)"
_CAPTURING = re.compile(r"\((?:\?P?<\w+>)?")
_PIECE = re.compile(
    rf"(?P<flags>\(\?[a-zA-Z]+\))|(?P<open>\((?:\?(?:P?<\w+>|<?[=!]|[a-z-]*:|>))?)"
    rf"|(?P<words>(?:{_PLAIN}(?!{_REPEAT}))+)"
    rf"|(?P<one>\[\^?\]?(?:\\.|[^\]\\])*\]|\\[pP]\{{\w+\}}|\\.|.)(?P<repeat>{_REPEAT})?",
    re.DOTALL,
)


def explain_regex(pattern: str) -> list[str]:
    return list(_explain_pieces(pattern))


def _explain_pieces(pattern: str) -> Iterator[str]:
    depth = groups = 0
    for piece in _PIECE.finditer(pattern):
        indent = "    " * depth
        if piece["flags"]:
            yield from (_flags().get(flag, tr("The option {}").format(flag)) for flag in piece[0][2:-1])
        elif piece["open"]:
            captures = _CAPTURING.fullmatch(piece[0]) is not None
            groups += captures
            depth += 1
            yield indent + (tr("Keep as group {}:").format(groups) if captures else _describe_group(piece[0]))
        elif piece["one"] == ")":
            depth = max(depth - 1, 0)
            if piece["repeat"]:
                yield indent + _describe_repeat(tr("All of that"), piece["repeat"])
        else:
            yield indent + _describe_repeat(_describe_piece(piece["words"] or piece["one"]), piece["repeat"])


def _flags() -> dict[str, str]:
    return {
        "i": tr("Capitals and small letters count as the same"),
        "s": tr("“Any character” includes line breaks"),
        "m": tr("The start and the end are those of each line"),
    }


def _describe_group(bracket: str) -> str:
    lookarounds = {
        "(?=": tr("Only if this comes next:"),
        "(?!": tr("Only if this does not come next:"),
        "(?<=": tr("Only if this came before:"),
        "(?<!": tr("Only if this did not come before:"),
    }
    return lookarounds.get(bracket, tr("Together:"))


def _describe_piece(piece: str) -> str:
    signs = {
        ".": tr("Any character"),
        "|": tr("Or else"),
        "^": tr("The start"),
        "$": tr("The end"),
        r"\d": tr("A digit"),
        r"\D": tr("Anything but a digit"),
        r"\w": tr("A letter or digit"),
        r"\W": tr("Anything but a letter or digit"),
        r"\s": tr("A space or line break"),
        r"\S": tr("Anything but a space"),
        r"\b": tr("The edge of a word"),
        r"\n": tr("A line break"),
    }
    if piece.startswith("[^"):
        return tr("Any character but these: {}").format(piece[2:-1])
    if piece.startswith("[") and piece.endswith("]"):
        return tr("One of these: {}").format(piece[1:-1])
    if piece in signs or re.match(r"\\\w", piece):
        return signs.get(piece, piece)
    return tr("The text “{}”").format(re.sub(r"\\(.)", r"\1", piece))


def _describe_repeat(what: str, repeat: str | None) -> str:
    if not repeat:
        return what
    times = {"*": tr("any number of times"), "+": tr("once or more"), "?": tr("or nothing")}
    least, comma, most = repeat.strip("{}?+").partition(",")
    counted = tr("{} to {} times") if most else tr("{} times or more") if comma else tr("{} times")
    line = tr("{}, {}").format(what, times.get(repeat[0]) or counted.format(least or 0, most))
    return tr("{}, as few as will do").format(line) if len(repeat) > 1 and repeat.endswith("?") else line
