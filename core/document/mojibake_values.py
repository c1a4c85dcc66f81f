"""Noticing a value that was read in the wrong encoding."""

import re
from functools import lru_cache
from itertools import filterfalse

from pagepluck.core.i18n import tr

GARBLED_ADVICE = tr(
    "The site may declare the wrong encoding. "
    'Choose another under Encoding in the window, or set one, such as encoding = "gbk", under [fetch] '
    "in the recipe."
)

_AFTER_LEAD = "\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ"
_SIGNS = re.compile(
    # Each sign is sought from its first foreign letter, which lets the search skip plain text quickly.
    "[^\0-\x7f](?:(?<=[\ufffd\x80-\x84\x86-\x9f])"  # bytes that the encoding has no letter for
    # UTF-8 read as Western
    f"|(?<=[ÂÃ])[{_AFTER_LEAD}](?<![A-Z]Ã[”’»\xa0])|(?<=â)€|(?<=[à-ï])[{_AFTER_LEAD}]{{2}}[à-ï]"
    # a Western word read as Cyrillic or Japanese
    "|(?<=[a-z][бгджзийлцчшщьыъэюя])[a-z]|(?<=[a-z][ｦ-ﾟ])[ｦ-ﾟ]?[a-z]"
    "|(?<=锟)斤拷|(?<=ï)¿½)"  # the replacement character, garbled in its turn
)
_WESTERN_RUN = re.compile("[¡-ÿƒ][¡-ÿƒ]{3,}")
_FOREIGN_RUN = re.compile(r"[^\0-\x7f][^\0-\x7f]*")
_MISREAD_AS = ("cp1252", "cp1251", "cp1250", "gb18030", "cp932", "big5hkscs", "cp949")


def looks_garbled(*texts: str) -> bool:
    """Whether any of these values shows the signs of text that was read in the wrong encoding."""
    foreign = list(filterfalse(str.isascii, texts))
    # No sign spans a space, so each word is searched only once.
    words = " ".join(filterfalse(str.isascii, set(" ".join(foreign).split(" "))))
    if _SIGNS.search(words) or any(len(set(run)) > 3 for run in _WESTERN_RUN.findall(words)):
        return True
    return any(
        _is_utf8_read_as(first_run.string, encoding)
        for first_run in filter(None, map(_FOREIGN_RUN.search, foreign))
        for encoding in _may_have_misread(first_run[0])
    )


@lru_cache(4096)
def _may_have_misread(run: str) -> list[str]:
    """The encodings in which a run of non-ASCII letters is valid UTF-8."""
    return [encoding for encoding in _MISREAD_AS if _as_utf8(run, encoding)]


def _is_utf8_read_as(text: str, encoding: str) -> bool:
    """Whether the text is UTF-8 that was read in this encoding.

    Real text is almost never valid UTF-8 when written in its own encoding, unless it is very short.
    """
    letters = [letter for letter in _as_utf8(text, encoding) if not letter.isascii()]
    if encoding.startswith("cp125"):
        return len(letters) > 1 or any(
            "\xa0" <= letter <= "\u017f" and letter.islower() for letter in letters
        )
    return sum(letter > "\u2fff" for letter in letters) > 1


def _as_utf8(text: str, encoding: str) -> str:
    try:
        return text.encode(encoding).decode()
    except UnicodeError:
        return ""
