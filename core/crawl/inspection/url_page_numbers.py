"""The page number in the addresses of a list's pages."""

import re

_NUMBER = re.compile(r"(\d+)")
_PARAMETER = re.compile(r"([A-Za-z_\-\[\]%]*[=/]?)\d+")
_DATE = re.compile(
    r"(?<!\d)(?:19|20)\d\d(?:[-/]?[01]\d(?:[-/]?[0-3]\d)?)(?!\d)|(?:month|week|day|date)=", re.I
)
_PAGE_NUMBER = re.compile(
    r"[?&/_-](?:p|pg|pag[ei]\w*|seite|sida|side|sivu|strona|stranka|sayfa|oldal|offset|start|skip)[=/_-]?\d",
    re.I,
)
_ORIGIN = re.compile(r"\w+://[^/]*")


def number_parameters(url: str) -> set[str]:
    """Return what stands before each number of an address, such as `page=`."""
    return set(_PARAMETER.findall(_ORIGIN.sub("", url, 1)))


def is_dated(url: str) -> bool:
    """Whether an address names a day or a month, as a calendar's pages do."""
    return _DATE.search(url) is not None


def counts_pages(url: str) -> bool:
    """Whether an address says that its number is that of a page or a row, and not of a week or the like."""
    return _PAGE_NUMBER.search(url) is not None


def _differing_number(url: str, following: str) -> tuple[list[str], int, int, int] | None:
    """Return the second address in pieces, and the place and both values of the one number that differs."""
    old, new = _NUMBER.split(url), _NUMBER.split(following)
    places = [n for n, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]]
    if (
        len(old) != len(new)
        or len(places) != 1
        or places[0] % 2 == 0
        or len(old[places[0]] + new[places[0]]) > 18
    ):
        return None
    return new, places[0], int(old[places[0]]), int(new[places[0]])


def page_step(url: str, following: str, rows: int) -> int | None:
    """Return which page of its list an address is, from how the next one's differs. None if unclear."""
    if (found := _differing_number(url, following)) is None or is_dated(url):
        return None
    _, _, now, then = found
    if then - now == 1:
        return max(now, 1)
    return now // rows + 1 if then - now == rows else None


def extrapolate_url(url: str, following: str) -> str | None:
    """Return the address after two that differ in one rising number, or None."""
    if (found := _differing_number(url, following)) is None:
        return None
    pieces, place, now, then = found
    pieces[place] = str(2 * then - now).zfill(len(pieces[place]) if pieces[place][0] == "0" else 0)
    return "".join(pieces) if then > now else None


def is_linked(source: str, url: str, other: str) -> bool:
    """Whether a page's source has a link with the part by which `other` differs from its own address."""
    own = set(re.split(r"[?&]", url))
    for part in re.split(r"[?&]", other):
        if part not in own and (numbers := list(_PARAMETER.finditer(_ORIGIN.sub("", part, 1)))):
            piece = numbers[-1].string[numbers[-1].start() :]
            if len(piece) > len(numbers[-1][0]) - len(numbers[-1][1]) + 1:
                return _has_whole(source, piece)
    return False


def _has_whole(source: str, piece: str) -> bool:
    """Whether `page=7` is there, and not merely `per_page=7` or `page=70`."""
    at = source.find(piece)
    while at > 0:
        if source[at - 1] in "?&;/\"'" and source[at + len(piece) : at + len(piece) + 1] in "\"'&#/> ":
            return True
        at = source.find(piece, at + 1)
    return False
