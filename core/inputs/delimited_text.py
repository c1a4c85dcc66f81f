"""Splits lines of delimited text into rows of cells.

Commas and semicolons also occur inside addresses, where `csv.Sniffer` would take them for separators.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, tee

_CHECKED_LINES = 1000
_CHECKED_CHARACTERS = 100_000
_QUOTED_OR_LINK = r'"[^"]*"|\[[^][]*\]\([^)]*\)'


def split_cells(lines: Iterator[str], *, is_table: bool) -> Iterator[list[str]]:
    """Split lines, which have their line breaks, into cells.

    With `is_table`, for a .csv or .tsv file, weaker evidence of a separator is accepted.
    """
    head = list(islice(lines, _CHECKED_LINES))
    if head and (declared := re.fullmatch(r'"?sep=(.)"?\s*', head[0])):
        return _rows(chain(head[1:], lines), declared[1])
    sample = "".join(head)[:_CHECKED_CHARACTERS].splitlines()
    bare = [re.sub(_QUOTED_OR_LINK, '""', line) for line in sample if line.strip()]
    return _rows(chain(head, lines), max("\t;,|", key=lambda sign: _separator_score(bare, sign, is_table)))


def _separator_score(lines: list[str], sign: str, is_table: bool) -> int:
    """Count the lines that have this sign, if it behaves as a separator and not as part of an address."""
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


def _rows(lines: Iterator[str], separator: str) -> Iterator[list[str]]:
    """Yield each row's cells.

    A quoted cell may go on over lines, but a stray quote must not swallow those after it.
    """
    while line := next(lines, ""):
        if '"' not in line:
            yield line.rstrip("\n").split(separator)
            continue
        lines, ahead = tee(lines)
        reader = csv.reader(chain([line], ahead), delimiter=separator, skipinitialspace=True, strict=True)
        try:
            row, lines = next(reader), ahead
        except csv.Error:
            row = _loose_cells(line, separator)
        del reader, ahead  # Or they would hold on to every later line.
        yield row


def _loose_cells(line: str, separator: str) -> list[str]:
    """Split a line that is not valid CSV. Quotes are taken off only from around a whole cell."""
    sign = re.escape(separator)
    cells = map(str.strip, re.findall(rf'((?: *"[^"]*")*[^{sign}]*){sign}', line + separator))
    return [cell[1:-1].replace('""', '"') if re.fullmatch(r'".*"', cell) else cell for cell in cells]
