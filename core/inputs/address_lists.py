"""Reads lists of addresses that are pasted, or saved from an editor or a spreadsheet."""

import io
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from pagepluck.core.document import (
    WEB,
    Page,
    clean_url,
    drop_blanks,
    first_table_row,
    heading_key,
    is_data_row,
    tidy,
)
from pagepluck.core.errors import AddressError
from pagepluck.core.i18n import tr
from pagepluck.core.inputs.delimited_text import split_cells
from pagepluck.core.inputs.input_tables import UserTable, is_start, to_input_table
from pagepluck.core.inputs.table_file_reader import TextTable, read_tables
from pagepluck.core.recipe import Column, InputTable, complete_address
from pagepluck.core.secrets import SECRET_PLACEHOLDER

_BULLET = re.compile(r"^(?:[-*•]|\d{1,4}[.)])\s+")
_ADDRESS_HEADING = re.compile(
    r"\b(?:urls?|links?|address(?:es)?|web ?sites?|pages?)\b|网址|链接", re.IGNORECASE
)
_PICTURE_HEADING = re.compile(
    r"\b(?:images?|img|pictures?|photos?|thumb(?:nail)?s?|logos?|icons?)\b|图", re.IGNORECASE
)
_PICTURE = re.compile(r"\.(?:jpe?g|png|gif|webp|avif|svg)(?:[?#]|\s*$)", re.IGNORECASE)
_MARKDOWN_LINK = re.compile(r'\]\(\s*<?((?:[^\s()<>]|\([^\s()]*\))+)>?(?:\s+"[^"]*")?\s*\)')
_FILE_ENDING = re.compile(r"[^/:]*\.(?:xlsx?|csv|txt|pdf|docx?|jpe?g|png)", re.IGNORECASE)
_CHECKED_ROWS = 1000
# Nearly every line of a long list is like this, and has nothing to tidy.
_PLAIN_ADDRESS = re.compile(r"https?://[\w.~%!$&()*+,;=:/?#-]+", re.ASCII)


class NoAddresses(AddressError):
    """Raised for a list that holds no address."""


class AddressTable(NamedTuple):
    """A spreadsheet in which a column holds addresses."""

    cells: UserTable
    choices: tuple[int, ...]
    """The columns that have addresses, likeliest first."""
    folder: Path | None = None
    """Where the files that it names are."""
    is_trusted: bool = True
    """Whether the user made it. One from a site may lead only to the web, and may not name a secret."""

    def using(self, place: int) -> "AddressTable":
        """Return the table with its addresses in another column."""
        return self._replace(cells=self.cells._replace(places=(place,)))

    def for_recipe(
        self, redact: Callable[[list[str]], Sequence[str]], *, keep_columns: bool = True
    ) -> InputTable:
        """Return an input table with one complete address a row. `redact` takes their secrets out."""
        [place] = self.cells.places
        pairs = [(row, found) for row in self.cells.rows for found in _start_or_text(row[place], self.folder)]
        if not self.is_trusted:
            pairs = [
                (row, found if _is_plain_web(found) or not is_start(found) else "") for row, found in pairs
            ]
        starts = list(dict.fromkeys(found for _, found in pairs if is_start(found)))
        safe = dict(zip(starts, redact(starts), strict=True))
        last = [Column(self.cells.headings[place].strip() or tr("Address"), type="link")]
        if not keep_columns:
            return InputTable(tuple(last), tuple((start,) for start in safe.values()))
        cells = self.cells._replace(rows=[row for row, _ in pairs])
        return to_input_table(cells, last, [[safe.get(found, found)] for _, found in pairs])


def read_address_table(path: str | os.PathLike[str], column: str | None = None) -> AddressTable:
    """Read the first sheet that has addresses, with its other columns. `column` is their heading."""
    path = Path(path)
    for rows in read_tables(path, links=True):
        if table := _to_table(list(rows), path.parent, column):
            return table
    raise _no_addresses_error(path)


def parse_address_table(text: str) -> AddressTable:
    """Return pasted lines or cells as a table of addresses."""
    if table := _to_table(list(split_cells(io.StringIO(text, newline=None), is_table=False)), None, None):
        return table
    raise NoAddresses(tr("There is no address here. An address looks like https://shop.example/books."))


def page_address_table(page: Page) -> AddressTable | None:
    """Return the table of addresses in a CSV file or a workbook that is open as a page, if it has one."""
    rows = [
        [next(iter(cell.xpath("a/@href")), None) or "".join(cell.itertext()) for cell in row]
        for row in page.xpath("/html/body/table[1]/*/tr")
    ]
    table = _to_table(rows, None, None)
    return table and table._replace(is_trusted=False)


def is_list_file(path: Path) -> bool:
    """Whether a file could be a list of addresses, going by its name and its first bytes."""
    with suppress(OSError, ValueError):
        if path.suffix.lower() in (".xlsx", ".xlsm", ".csv", ".tsv", ".txt") and path.is_file():
            with path.open("rb") as file:
                return re.match(rb'\s*(?:[{<]|\[\s*[{\["])', file.read(100)) is None
    return False


def read_addresses(path: str | os.PathLike[str]) -> list[str]:
    """Return each real address of a .txt, .csv or .xlsx file, once, in order."""
    return _deduplicate(iter_addresses(path))


def iter_addresses(path: str | os.PathLike[str]) -> Iterator[str]:
    """Yield a file's addresses one at a time, with any repeats."""
    path = Path(path)
    for rows in read_tables(path, links=True):
        found = _iter_row_addresses(rows, path.parent)
        if first := next(found, None):
            yield first
            yield from found
            return
    raise _no_addresses_error(path)


def _no_addresses_error(path: Path) -> AddressError:
    return NoAddresses(
        tr("{} holds no addresses. Put one on each line, such as https://shop.example/books.").format(path)
    )


def parse_pasted_addresses(text: str) -> tuple[list[str], list[str]]:
    """Return the addresses in pasted text, and the lines that hold none."""
    rows = list(split_cells(io.StringIO(text, newline=None), is_table=False))
    skipped = [" ".join(row).strip() for row in rows if not any(_parse_address(cell, None) for cell in row)]
    return _deduplicate(_iter_row_addresses(rows, None)), list(filter(None, skipped))


def _iter_row_addresses(rows: Iterable[list[str]], folder: Path | None) -> Iterator[str]:
    remaining = iter(rows)
    checked = list(islice(remaining, _CHECKED_ROWS))
    place = _address_column(checked, folder)
    for row in chain(checked, remaining):
        for cell in row if place is None else row[place : place + 1]:
            if _PLAIN_ADDRESS.fullmatch(cell):
                yield cell
            else:
                yield from filter(None, (_parse_address(part, folder) for part in _split_addresses(cell)))


def _deduplicate(addresses: Iterable[str]) -> list[str]:
    found: dict[str, str] = {}
    for address in addresses:
        sent = clean_url(address) if address.startswith(WEB) and "#" not in address else None
        found.setdefault(sent or address, address)
    return list(found.values())


def _address_column(rows: TextTable, folder: Path | None) -> int | None:
    """Return the column to read where addresses stand beside other data; None where every cell may be one."""
    ranked, stands_alone = _rank_columns(rows, folder)
    return None if stands_alone else ranked[0]


def _rank_columns(rows: Sequence[Sequence[str]], folder: Path | None) -> tuple[list[int], bool]:
    """Return the columns that have addresses, likeliest first, and whether nothing stands beside those."""
    counts: Counter[int] = Counter()
    pictures: Counter[int] = Counter()
    headed: set[int] = set()
    others = False
    for row in rows:
        places = [place for place, cell in enumerate(row) if _parse_address(cell, folder)]
        if not places and not counts:
            words = [re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", cell) for cell in row]
            headed |= {place for place, cell in enumerate(words) if _ADDRESS_HEADING.search(cell)}
            pictures.update(
                {n: 2 * len(rows) for n, cell in enumerate(words) if _PICTURE_HEADING.search(cell)}
            )
        others = others or (bool(places) and len(places) < sum(bool(cell.strip()) for cell in row))
        counts.update({place: 2 if "://" in row[place] else 1 for place in places})
        pictures.update({place: 2 for place in places if _PICTURE.search(row[place])})
    most = max(counts.values(), default=0)
    ranked = sorted(
        counts, key=lambda n: (pictures[n] * 2 > counts[n], n not in headed, counts[n] * 2 <= most, n)
    )
    return ranked, not (others or ((headed or pictures) and len(counts) > 1))


def _to_table(rows: TextTable, folder: Path | None, column: str | None) -> AddressTable | None:
    rows = drop_blanks(rows)
    later = [cell for row in rows[:_CHECKED_ROWS] for cell in row[1:] if cell]
    if sum(cell.startswith(" ") for cell in later) * 2 > len(later):
        # The space belongs to the separator.
        rows = [[cell.removeprefix(" ") if type(cell) is str else cell for cell in row] for row in rows]
    ranked, stands_alone = _rank_columns(rows[:_CHECKED_ROWS], folder)
    if not ranked:
        return None
    if stands_alone and len(ranked) > 1:
        return _to_table([[cell] for row in rows for cell in row], folder, None)
    first = next(number for number, row in enumerate(rows) if _parse_address(row[ranked[0]], folder))
    top = _heading_row(rows, first, ranked[0])
    headings = [""] * len(rows[0]) if top is None else rows[top]
    start = first_table_row(rows) if top is None and len(headings) > 1 else first
    below = [row for row in rows[min(start, first) if top is None else top + 1 :] if row != headings]
    used = [n for n in range(len(headings)) if headings[n].strip() or any(row[n].strip() for row in below)]
    choices = tuple(used.index(place) for place in ranked if place in used)
    cells = UserTable([headings[n] for n in used], [[row[n] for n in used] for row in below], choices[:1])
    table = AddressTable(cells, choices, folder)
    if column is None:
        return table
    named = (place for place in choices if heading_key(cells.title(place)) == heading_key(column))
    if (place := next(named, None)) is None:
        text = tr('No column of addresses is headed "{}". Choose from: {}.')
        raise AddressError(text.format(column, ", ".join(map(cells.title, choices))))
    return table.using(place)


def _heading_row(rows: TextTable, first: int, place: int) -> int | None:
    """Return the row of headings, which is above the `first` address, in the column at `place`."""
    above = [number for number in range(first) if rows[number][place].strip()]
    top = first_table_row(rows)
    named = [n for n in above if n >= top and _ADDRESS_HEADING.search(rows[n][place].replace("_", " "))]
    if len(rows[0]) == 1:
        return next((n for n in reversed(named) if len(rows[n][0].split()) < 4), None)
    if top < first and not is_data_row(rows[top], rows[first:]):
        return named[0] if named and top not in named and named[0] == first - 1 else top
    return named[-1] if named else None


def _is_file(path: str | Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (it never raises)


def _is_plain_web(address: str) -> bool:
    return address.startswith(WEB) and not SECRET_PLACEHOLDER.search(address)


def _start_or_text(cell: str, folder: Path | None) -> list[str]:
    """Return the addresses in a cell, or else its text."""
    found = filter(None, (_parse_address(part, folder) for part in _split_addresses(cell)))
    starts = [
        each if is_start(each) else Path(each).as_uri() for each in found if is_start(each) or _is_file(each)
    ]
    return starts or [cell.strip()]


def _split_addresses(cell: str) -> list[str]:
    if cell.count("](") > 1:
        return _MARKDOWN_LINK.findall(cell)
    parts = re.split(r"[\s,;]*\s(?=https?://)", cell) if cell.count("://") > 1 else [cell]
    return [line for part in parts for line in part.splitlines()]


def _parse_address(cell: str, folder: Path | None) -> str | None:
    text = _BULLET.sub("", tidy(cell)).strip("'")
    if "](" in text and (link := _MARKDOWN_LINK.search(text)):
        text = link[1]
    if not text or text.startswith("#") or _FILE_ENDING.fullmatch(text):
        return None
    if folder and "://" not in text and _is_file(folder / text):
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
