"""Start addresses as people type them: without `https://`, as paths, as folders, with ranges."""

import math
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from pagepluck.core.document import WEB, clean_url, route_of
from pagepluck.core.errors import AddressError
from pagepluck.core.i18n import tr
from pagepluck.core.recipe.local_paths import PAGE_SUFFIXES, expand_home, file_url_path, saved_pages

MOST_STARTS = 10_000_000
_RANGE = re.compile(r"\[(\d{1,18})[-–](\d{1,18})(?::(\d{1,18}))?\]", re.ASCII)
_SCHEME = re.compile(r"(https?):?/{1,3}|(https?):", re.IGNORECASE)
_PATH = re.compile(r"[/\\~]|\.\.?(?:[/\\]|$)|[A-Za-z]:[/\\]")
_HOST = re.compile(r"(?:[^\s/?#@:.,;]+\.)+[^\W\d_][\w-]+\.?(?::\d+)?(?:[/?#]|$)")
_NEARBY_HOST = re.compile(
    r"(?:localhost|\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:]+\]|[\w-]+(?=:\d))(?::\d+)?(?:[/?#]|$)"
)
_PASSWORD = re.compile(r"(?:https?://)?[^/?#@:\s]*:[^/?#\s]*@", re.IGNORECASE)
_AROUND = ' \t\r\n\xa0\u3000\u200b\u200e\u202a\u202c\ufeff"“”<>'


def to_url(typed: str) -> str:
    """Return the `http:`, `https:` or `file:` address that someone means."""
    text = complete_address(typed)
    if not text.startswith(WEB):
        return text if text.startswith("file:") else Path(text).as_uri()
    if (url := clean_url(text)) is None:
        raise _not_an_address(typed)
    return url + route_of(text)


def complete_address(typed: str) -> str:
    """Add the scheme or make the path absolute, and leave the rest as typed: ranges and `{keyword}` stay."""
    text = typed.strip(_AROUND)
    if (
        "@" in text
        and _PASSWORD.match(text)
        and not (_PATH.match(text) or text.lower().startswith("mailto:"))
    ):
        raise AddressError(
            tr(
                "The address of {} holds a password, which would be saved with the rows. "
                "Take it out, and set the user name and password under Login."
            ).format(text.rpartition("@")[2])
        )
    if text.startswith(WEB):
        return text
    if scheme := _SCHEME.match(text):
        return f"{(scheme[1] or scheme[2]).lower()}://{text[scheme.end() :]}"
    if text.lower().startswith("file:"):
        return "file:" + text[5:]
    if text.startswith("//") and _HOST.match(text, 2):
        return "https:" + text
    if _is_path(text):
        return str(expand_home(text).absolute())
    if _NEARBY_HOST.match(text):
        return "http://" + text
    if _HOST.match(text):
        return "https://" + text
    raise _not_an_address(typed)


def first_url(start: str) -> str:
    """Return the first address that a start stands for."""
    return to_url(next(expand_ranges(start), start))


def expand_starts(starts: Iterable[str]) -> Iterator[str]:
    """Yield every address that the starts stand for, in order. Repeats are left for the run to drop."""
    for start in starts:
        for address in expand_ranges(start):
            url = to_url(address)
            if url.startswith("file:") and file_url_path(url).is_dir():
                yield from (page.as_uri() for page in saved_pages(file_url_path(url)))
            else:
                yield url


def count_starts(starts: Iterable[str], times: int = 1, more: int = 0) -> int:
    """Count the addresses that `expand_starts` gives, plus `more`, without making them.

    Raises if any is bad, or if there are too many.
    """
    total = more
    for start in starts:
        if (first := next(expand_ranges(start), None)) is None:
            continue
        url = to_url(first)
        if ranges := _ranges(start):
            total += math.prod(len(numbers) for numbers, _ in ranges)
        else:
            total += 1 if url.startswith(WEB) else _count_files(file_url_path(url))
    if total * times > MOST_STARTS:
        raise AddressError(
            tr(
                "There are {:,} start addresses, and a run takes at most {:,}. "
                "Narrow the ranges, or split the job into several runs."
            ).format(total * times, MOST_STARTS)
        )
    return total * times


def _count_files(path: Path) -> int:
    if not _exists(str(path)):
        raise AddressError(
            tr("There is no file {}. Check its path, or start a web address with https://.").format(path)
        )
    return len(saved_pages(path)) if path.is_dir() else 1


def expand_ranges(start: str) -> Iterator[str]:
    """Yield one start with its ranges counted through; the last range runs fastest."""
    if ranges := _ranges(start):
        yield from _fill(_RANGE.split(start)[::4], ranges)
    elif start.strip(_AROUND):
        yield start


def _fill(pieces: list[str], ranges: list[tuple[range, int]]) -> Iterator[str]:
    # itertools.product would hold each range in memory.
    numbers, width = ranges[0]
    for number in numbers:
        head = f"{pieces[0]}{number:0{width}}{pieces[1]}"
        if len(ranges) == 1:
            yield head
        else:
            yield from _fill([head, *pieces[2:]], ranges[1:])


def _ranges(start: str) -> list[tuple[range, int]]:
    """Return each range's numbers and the width that they are padded to."""
    if "[" not in start or (not start.startswith(WEB) and _exists(start)):
        return []
    ranges = []
    for first, last, step in _RANGE.findall(start):
        if int(step or 1) == 0:
            raise AddressError(tr("The range in {} has a step of 0. Write it as [0-100:10].").format(start))
        sign = 1 if int(first) <= int(last) else -1
        width = max((len(end) for end in (first, last) if end.startswith("0")), default=1)
        ranges.append((range(int(first), int(last) + sign, int(step or 1) * sign), width))
    return ranges


def _is_path(text: str) -> bool:
    if _PATH.match(text) or _exists(text):
        return True
    head = re.split(r"[/\\]", text)[0]
    return text.lower().endswith((*PAGE_SUFFIXES, ".csv", ".tsv", ".xlsx")) and (
        head == text or not re.search(r"[.:]|^localhost$", head)
    )


def _exists(text: str) -> bool:
    try:
        return bool(text) and expand_home(text).exists()
    except (OSError, ValueError):
        return False


def _not_an_address(typed: str) -> AddressError:
    shown = (
        tr('"{}" is not a web address or a file.').format(typed.strip()[:200])
        if typed.strip()
        else tr("No address is given.")
    )
    return AddressError(tr("{} An address looks like https://shop.example/books.").format(shown))
