"""Lists of addresses, as people paste them or save them from an editor or a spreadsheet."""

import io
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

from pagepluck.core.document import WEB, clean_url, tidy
from pagepluck.core.errors import AddressError
from pagepluck.core.i18n import tr
from pagepluck.core.inputs.delimited_text import split_cells
from pagepluck.core.inputs.table_files import TextTable, read_tables
from pagepluck.core.recipe import complete_address

_BULLET = re.compile(r"^(?:[-*•]|\d{1,4}[.)])\s+")
_ADDRESS_HEADING = re.compile(r"\b(?:urls?|links?|address(?:es)?|web ?sites?|pages?)\b", re.IGNORECASE)
_FILE_ENDING = re.compile(r"[^/:]*\.(?:xlsx?|csv|txt|pdf|docx?|jpe?g|png)", re.IGNORECASE)
_CHECKED_ROWS = 1000
# Nearly every line of a long list is like this, and has nothing to tidy.
_BARE = re.compile(r"https?://[\w.~%!$&()*+,;=:/?#-]+", re.ASCII)


def read_addresses(path: str | os.PathLike[str]) -> list[str]:
    """Return each real address of a .txt, .csv or .xlsx file, once, in order."""
    return _deduplicate(iter_addresses(path))


def iter_addresses(path: str | os.PathLike[str]) -> Iterator[str]:
    """Yield a file's addresses one at a time, with any repeats."""
    path = Path(path)
    for rows in read_tables(path, links=True):
        found = _addresses(rows, path.parent)
        if first := next(found, None):
            yield first
            yield from found
            return
    raise AddressError(
        tr("{} holds no addresses. Put one on each line, such as https://shop.example/books.").format(path)
    )


def parse_pasted_addresses(text: str) -> tuple[list[str], list[str]]:
    """Return the addresses in pasted text, and the lines that hold none."""
    rows = list(split_cells(io.StringIO(text, newline=None), is_table=False))
    skipped = [" ".join(row).strip() for row in rows if not any(_address(cell, None) for cell in row)]
    return _deduplicate(_addresses(rows, None)), list(filter(None, skipped))


def _addresses(rows: Iterable[list[str]], folder: Path | None) -> Iterator[str]:
    remaining = iter(rows)
    checked = list(islice(remaining, _CHECKED_ROWS))
    place = _address_column(checked, folder)
    for row in chain(checked, remaining):
        for cell in row if place is None else row[place : place + 1]:
            if _BARE.fullmatch(cell):
                yield cell
            else:
                yield from filter(None, (_address(part, folder) for part in _split_addresses(cell)))


def _deduplicate(addresses: Iterable[str]) -> list[str]:
    found: dict[str, str] = {}
    for address in addresses:
        sent = clean_url(address) if address.startswith(WEB) and "#" not in address else None
        found.setdefault(sent or address, address)
    return list(found.values())


def _address_column(rows: TextTable, folder: Path | None) -> int | None:
    """Return the column to read where addresses stand beside other data; None where every cell may be one."""
    counts: Counter[int] = Counter()
    headed: set[int] = set()
    others = False
    for row in rows:
        places = [place for place, cell in enumerate(row) if _address(cell, folder)]
        if not places and not counts:
            headed |= {
                place for place, cell in enumerate(row) if _ADDRESS_HEADING.search(cell.replace("_", " "))
            }
        others = others or (bool(places) and len(places) < sum(bool(cell.strip()) for cell in row))
        counts.update({place: 2 if "://" in row[place] else 1 for place in places})
    most = max(counts.values(), default=0)
    if not (others or (headed and len(counts) > 1)):
        return None
    return min(counts, key=lambda place: (place not in headed, counts[place] * 2 <= most, place))


def _split_addresses(cell: str) -> list[str]:
    parts = re.split(r"[\s,;]*\s(?=https?://)", cell) if cell.count("://") > 1 else [cell]
    return [line for part in parts for line in part.splitlines()]


def _address(cell: str, folder: Path | None) -> str | None:
    text = _BULLET.sub("", tidy(cell)).strip("'")
    if not text or text.startswith("#") or _FILE_ENDING.fullmatch(text):
        return None
    if folder and "://" not in text and os.path.isfile(folder / text):  # noqa: PTH113 (it never raises)
        return str((folder / text).absolute())
    if (inside := re.search(r"\s(https?://\S+)", text)) and "://" not in text[: inside.start()]:
        text = inside[1]
    try:
        address = complete_address(re.sub(r"\s+#\s.*", "", text))
    except AddressError:
        if text.startswith(WEB):
            raise
        return None
    is_word = not address.startswith((*WEB, "file:")) and not re.search(r"\w[/\\.]\w", text)
    return None if is_word else address
