"""Reads the rows of a text file or a workbook. Text is read a block at a time, however long it is."""

import io
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from w3lib.encoding import html_to_unicode

from pagepluck.core.errors import AddressError, translate_os_errors
from pagepluck.core.i18n import tr
from pagepluck.core.inputs.delimited_text import split_cells

TextTable = list[list[str]]

_LARGEST = 2**30
_BLOCK = 2**16
_ENCODING_SAMPLE_LINES = 5000


def read_tables(path: Path, *, links: bool) -> Iterator[Iterable[list[str]]]:
    """Yield each sheet's rows. Read each before asking for the next. `links` is for a list of addresses."""
    is_table = path.suffix.lower() in (".csv", ".tsv")
    with _translate_errors(path), path.open("rb") as opened:
        # A pipe cannot be read twice.
        file = opened if opened.seekable() else io.BytesIO(opened.read())
        if file.seek(0, io.SEEK_END) > _LARGEST:
            raise AddressError(tr("{} is larger than 1 GB. Split the list into several files.").format(path))
        file.seek(0)
        if file.read(4) == b"PK\3\4":
            yield from _read_workbook(file, path, links)
        elif links or is_table:
            yield split_cells(
                chain.from_iterable(map(io.StringIO, _read_text_blocks(file, path))), is_table=is_table
            )
        else:
            yield [line.split("\t") for block in _read_text_blocks(file, path) for line in block.splitlines()]


def _read_text_blocks(file: BinaryIO, path: Path) -> Iterator[str]:
    """Yield blocks of whole lines, decoded.

    Only lines that go beyond ASCII tell the encoding, and they may come last.
    """
    with _translate_errors(path):
        file.seek(0)
        non_ascii = b"".join(islice((line for line in file if not line.isascii()), _ENCODING_SAMPLE_LINES))
        file.seek(0)
        with io.TextIOWrapper(file, html_to_unicode(None, non_ascii)[0], errors="replace") as text:
            while block := text.read(_BLOCK) + text.readline():
                if "\0" in block or block.startswith(("{\\rtf", "%PDF")):
                    raise _unreadable_error(path)
                yield block.removeprefix("\ufeff").replace("\x1a", "")


def _read_workbook(file: BinaryIO, path: Path, links: bool) -> list[TextTable]:
    from pagepluck.core.document import WorkbookTooLarge, read_sheets

    try:
        return list(read_sheets(file, links).values())
    except WorkbookTooLarge:
        raise AddressError(tr("The workbook {} is too large. Save its list as .csv.").format(path)) from None
    except Exception as error:  # A damaged workbook can fail anywhere in the library.
        raise _unreadable_error(path) from error


def _translate_errors(path: Path) -> AbstractContextManager[None]:
    return translate_os_errors(AddressError, tr("The list {} cannot be opened: {}. Check its path."), path)


def _unreadable_error(path: Path) -> AddressError:
    return AddressError(
        tr("{} cannot be read as a list. Save it as .txt, .csv or .xlsx, without a password.").format(path)
    )
