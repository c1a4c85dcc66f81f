"""Lists of addresses, as people paste them or save them from an editor or a spreadsheet."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Any

from w3lib.encoding import html_to_unicode

from pagepluck.core.documents.text import tidy
from pagepluck.core.documents.urls import WEB, clean_url
from pagepluck.core.fetch.addresses.typed import complete
from pagepluck.core.fetch.failures import AddressError
from pagepluck.core.words import tr

Rows = list[list[str]]

_LARGEST = 2**30
_BULLET = re.compile(r"^(?:[-*•]|\d{1,4}[.)])\s+")
_ADDRESS_HEADING = re.compile(r"\b(?:urls?|links?|address(?:es)?|web ?sites?|pages?)\b", re.IGNORECASE)
_FILE_ENDING = re.compile(r"[^/:]*\.(?:xlsx?|csv|txt|pdf|docx?|jpe?g|png)", re.IGNORECASE)
_CHECKED_ROWS = 1000
# Nearly every line of a long list is like this, and has nothing to tidy.
_BARE = re.compile(r"https?://[\w.~%!$&()*+,;=:/?#-]+", re.ASCII)
_BLOCK = re.compile(r"(?s:.{1,65536})[^\n]*\n?")
# Only quotes around a whole cell hold a line break: a csv reader would let a stray one swallow the rest.
_LONE_CELL = re.compile(r' *"(?:[^"]++|"")*+" *(?![^\r\n])|[^\r\n]+')


def read_addresses(path: str | PathLike[str]) -> list[str]:
    """Each real address of a .txt, .csv or .xlsx file, once, in order."""
    return _once(each_address(path))


def each_address(path: str | PathLike[str]) -> Iterator[str]:
    """As `read_addresses`, but one at a time and with any repeats."""
    path = Path(path)
    for rows in tables_in(path, links=True):
        found = _addresses(rows, path.parent)
        if first := next(found, None):
            yield first
            yield from found
            return
    raise AddressError(
        tr("{} holds no addresses. Put one on each line, such as https://shop.example/books.").format(path)
    )


def pasted_addresses(text: str) -> tuple[list[str], list[str]]:
    """The addresses in pasted text, and the lines that hold none."""
    rows = list(_split(text, is_table=False))
    skipped = [" ".join(row).strip() for row in rows if not any(_address(cell, None) for cell in row)]
    return _once(_addresses(rows, None)), list(filter(None, skipped))


def _addresses(rows: Iterable[list[str]], folder: Path | None) -> Iterator[str]:
    remaining = iter(rows)
    checked = list(islice(remaining, _CHECKED_ROWS))
    place = _address_column(checked, folder)
    for row in chain(checked, remaining):
        for cell in row if place is None else row[place : place + 1]:
            if _BARE.fullmatch(cell):
                yield cell
            else:
                yield from filter(None, (_address(part, folder) for part in _several(cell)))


def _once(addresses: Iterable[str]) -> list[str]:
    found: dict[str, str] = {}
    for address in addresses:
        found.setdefault(
            (address.startswith(WEB) and "#" not in address and clean_url(address)) or address, address
        )
    return list(found.values())


def _address_column(rows: Rows, folder: Path | None) -> int | None:
    """The column to read where addresses stand beside other data; None where every cell may be one."""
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


def _several(cell: str) -> list[str]:
    return re.split(r"[\s,;]*\s(?=https?://)", cell) if cell.count("://") > 1 else [cell]


def _address(cell: str, folder: Path | None) -> str | None:
    text = _BULLET.sub("", tidy(cell)).strip("'")
    if not text or text.startswith("#") or _FILE_ENDING.fullmatch(text):
        return None
    if folder and "://" not in text and _is_beside(folder, text):
        return str((folder / text).absolute())
    if (inside := re.search(r"\s(https?://\S+)", text)) and "://" not in text[: inside.start()]:
        text = inside[1]
    try:
        address = complete(re.sub(r"\s+#\s.*", "", text))
    except AddressError:
        if text.startswith(WEB):
            raise
        return None
    is_word = not address.startswith((*WEB, "file:")) and not re.search(r"\w[/\\.]\w", text)
    return None if is_word else address


def _is_beside(folder: Path, name: str) -> bool:
    try:
        return (folder / name).is_file()
    except (OSError, ValueError):
        return False


def tables_in(path: Path, *, links: bool) -> Iterator[Iterable[list[str]]]:
    try:
        if not path.is_fifo() and path.stat().st_size > _LARGEST:
            raise AddressError(tr("{} is larger than 1 GB. Split the list into several files.").format(path))
        data = path.read_bytes()
    except OSError as error:
        raise AddressError(
            tr("The list {} cannot be opened: {}. Check its path.").format(path, error.strerror)
        ) from error
    if data.startswith(b"PK\3\4"):
        yield from _sheets(data, path, links)
        return
    text = html_to_unicode(None, data)[1]
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise _unreadable(path)
    if links or path.suffix.lower() in (".csv", ".tsv"):
        yield _split(text, is_table=path.suffix.lower() in (".csv", ".tsv"))
    else:
        yield [line.split("\t") for line in text.replace("\x1a", "").splitlines()]


def _split(text: str, *, is_table: bool) -> Iterator[list[str]]:
    """Commas and semicolons also occur inside addresses, so a sign must earn being the separator."""
    text = text.replace("\x1a", "")
    if declared := re.match(r'"?sep=(.)"?\s*\n', text):
        separator, text = declared[1], text[declared.end() :]
    else:
        lines = [
            re.sub(r'"[^"]*"', '""', line)
            for line in text[:100_000].splitlines()[:_CHECKED_ROWS]
            if line.strip()
        ]
        separator = max("\t;,|", key=lambda sign: _evidence(lines, sign, is_table))
        if not _evidence(lines, separator, is_table):
            if is_table and '"' in text:
                return ([_unquoted(cell[0])] for cell in _LONE_CELL.finditer(text))
            return ([_unquoted(line)] for block in _BLOCK.finditer(text) for line in block[0].splitlines())
    return _cells(text, separator)


def _cells(text: str, separator: str) -> Iterator[list[str]]:
    def lines() -> Iterator[str]:
        return chain.from_iterable(io.StringIO(block[0], newline="") for block in _BLOCK.finditer(text))

    reader, read = csv.reader(lines(), delimiter=separator, skipinitialspace=True), 0
    try:
        for row in reader:
            read = reader.line_num
            yield row
    except csv.Error:
        yield from (line.rstrip("\r\n").split(separator) for line in islice(lines(), read, None))


def _evidence(lines: list[str], sign: str, is_table: bool) -> int:
    """How many lines have this sign, if it behaves as a separator and not as part of an address."""
    having = [line for line in lines if sign in line]
    with_address = [line for line in having if re.search(r"\w\.\w|://", line)]
    outside = re.compile(rf'^[^/?]*[{sign}]|[{sign}](?:\s(?!https?://)|$|"|https?://|www\.)')
    signs = Counter(line.count(sign) for line in with_address)
    usual = max(signs, key=signs.__getitem__, default=None)
    heading = any(line.count(sign) == usual for line in set(having).difference(with_address))
    even = is_table and len(signs) == 1 and len(having) == len(lines) > 1
    shared = len(having) * 2 > len(lines) or len(with_address) * 2 > sum("://" in line for line in lines) > 0
    sure = sign == "\t" or (
        shared and (heading or even or not signs or any(map(outside.search, with_address)))
    )
    return len(having) if sure else 0


def _unquoted(line: str) -> str:
    line = line.strip()
    return line[1:-1].replace('""', '"') if len(line) > 1 and line[0] == line[-1] == '"' else line


def _sheets(data: bytes, path: Path, links: bool) -> list[Rows]:
    import warnings

    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):
            # Only the slow way of reading sees the address behind a cell's words.
            values = openpyxl.load_workbook(io.BytesIO(data), data_only=True)
            formulas = openpyxl.load_workbook(io.BytesIO(data), read_only=True)
            return [
                _sheet_rows(sheet, formulas[sheet.title], links)
                for sheet in values.worksheets
                if sheet.sheet_state == "visible"
            ]
    except Exception as error:  # A damaged workbook can fail anywhere in the library.
        raise _unreadable(path) from error


def _sheet_rows(values: Any, formulas: Any, links: bool) -> Rows:
    rows = [[_cell_text(cell, links) for cell in row] for row in values.iter_rows()]
    for merged in values.merged_cells.ranges:
        for row in rows[merged.min_row : merged.max_row]:
            row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
    formulas.reset_dimensions()
    for cell in (cell for row in formulas.iter_rows() for cell in row) if links else ():
        if link := re.match(r'=HYPERLINK\(\s*"([^"]+)"\s*[,;)]', str(cell.value), re.IGNORECASE):
            rows[cell.row - 1][cell.column - 1] = link[1]
    return rows


def _cell_text(cell: Any, links: bool) -> str:
    text = "" if cell.value is None else str(cell.value)
    if cell.data_type == "d":
        text = text.removesuffix(" 00:00:00")
    elif cell.data_type == "n" and text:
        # A postcode or an id whose leading zeros are only in the cell's format.
        zeros = re.fullmatch("0*", cell.number_format)
        text = text.removesuffix(".0").zfill(len(zeros[0]) if zeros else 0)
    target = links and cell.hyperlink and cell.hyperlink.target
    return target if target and not text.strip().startswith(WEB) else text


def _unreadable(path: Path) -> AddressError:
    return AddressError(
        tr("{} cannot be read as a list. Save it as .txt, .csv or .xlsx, without a password.").format(path)
    )
