"""Reading a sheet as the user left it: where its header, columns and rows are, and whose each row is."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from pagepluck.core.export.disk_lists import Spool
from pagepluck.core.export.xlsx.last_written_cells import Baseline, BaselineRow
from pagepluck.core.export.xlsx.merge.cell_tokens import hash_tokens, text_token, token_of
from pagepluck.core.export.xlsx.merge.sheet_reader import SheetReader
from pagepluck.core.export.xlsx.merge.zip_package import CannotMerge
from pagepluck.core.export.xlsx.row_xml import Token, XmlCell, XmlRow
from pagepluck.core.i18n import tr

NO_ROW = -1
NO_CELL: XmlCell = ("", "", None)
SAMPLED_ROWS = 300


class EditedSheet:
    """Matches a sheet's columns and rows with its baseline's, however they were sorted or moved."""

    def __init__(
        self, reader: SheetReader, old: Baseline, role: str, baseline: Spool[BaselineRow], rows: Spool[XmlRow]
    ) -> None:
        self.rows, self.baseline, self.info = rows, baseline, old.sheets[role]
        """`rows` are those under the header."""
        self.ids = array("q")
        """Those of the baseline's rows."""
        for row in old.read_rows(role):
            baseline.append(row)
            self.ids.append(row[0])
        remaining = iter(reader)
        first = list(islice(remaining, SAMPLED_ROWS))
        place = self._find_header(first)
        self.above, self.header = first[:place], first[place]
        self.headings = reader.texts(self.header[2])
        self.columns = self._match_columns(first[place + 1 :])
        """The sheet's column for each of the baseline's that is still there, by its place."""
        self.numbers = array("l")
        self.matches = array("l")
        """For each row, the place of its baseline row, or `NO_ROW`."""
        self.intact = bytearray()
        """For each row, whether all of PagePluck's cells are as it wrote them."""
        self.used_columns = {column for column, cell in self.header[2].items() if cell[2] is not None}
        self._match_intact_rows(chain(first[place + 1 :], remaining))
        self._match_corrected_rows()
        self.shell = reader.shell

    def _find_header(self, rows: list[XmlRow]) -> int:
        wanted = set(map(text_token, self.info.shown_headings))
        found = [len(wanted & {cell[2] for cell in cells.values()}) for _, _, cells in rows]
        if not any(found):
            raise CannotMerge(tr("the sheet “{}” no longer has its headings").format(self.info.name))
        return found.index(max(found))

    def _match_columns(self, sample: list[XmlRow]) -> dict[int, int]:
        """Find each column by its heading or, if it was renamed, by its values."""
        headed = {cell[2]: column for column, cell in sorted(self.header[2].items(), reverse=True)}
        tokens = enumerate(map(text_token, self.info.shown_headings))
        columns = {place: headed[token] for place, token in tokens if token in headed}
        if missing := [place for place in range(len(self.info.columns)) if place not in columns]:
            values: dict[int, list[Token]] = defaultdict(list)
            for column, cell in (pair for _, _, cells in sample for pair in cells.items()):
                values[column] += [] if cell[2] is None else [cell[2]]
            for place in missing:
                written = {token_of(cells[place]) for _, cells in self.baseline}
                for column, found in sorted(values.items()):
                    if column not in columns.values() and sum(t in written for t in found) * 2 > len(found):
                        columns[place] = column
                        break
        return dict(sorted(columns.items()))

    def _match_intact_rows(self, rows: Iterable[XmlRow]) -> None:
        # Equal rows form a chain, in order, so that each is matched once.
        first: dict[int, int] = {}
        following = array("l", [NO_ROW]) * len(self.baseline)
        for place, signature in reversed(list(enumerate(array("q", map(self._signature, self.baseline))))):
            following[place] = first.get(signature, NO_ROW)
            first[signature] = place
        columns, used = list(self.columns.values()), self.used_columns
        for row in rows:
            cells = row[2]
            signature = hash_tokens([cells.get(column, NO_CELL)[2] for column in columns])
            if (match := first.get(signature, NO_ROW)) != NO_ROW:
                first[signature] = following[match]
            self.rows.append(row)
            self.numbers.append(row[0])
            self.matches.append(match)
            self.intact.append(match != NO_ROW)
            if not cells.keys() <= used:
                used.update(column for column, cell in cells.items() if cell[2] is not None)

    def _signature(self, row: BaselineRow) -> int:
        cells = row[1]
        return hash_tokens([token_of(cells[place]) for place in self.columns])

    def _match_corrected_rows(self) -> None:
        """Match the other rows by key and then, as a key too can be corrected, by most of their cells."""
        key = [at for at, place in enumerate(self.columns) if place in self.info.key]
        by_key: dict[tuple[Token, ...], list[int]] = defaultdict(list)
        for place, tokens in self._unmatched_baseline() if key and NO_ROW in self.matches else ():
            if any(wanted := tuple(tokens[at] for at in key)):
                by_key[wanted].append(place)
        for number, tokens in self._unmatched_rows() if by_key else ():
            if len(places := by_key.get(tuple(tokens[at] for at in key), [])) == 1:
                self.matches[number] = places.pop()
        if NO_ROW in self.matches:
            self._match_by_likeness()

    def _match_by_likeness(self) -> None:
        written = dict(self._unmatched_baseline())
        holders: dict[tuple[int, Token], list[int]] = defaultdict(list)
        for place, tokens in written.items():
            for pair in enumerate(tokens):
                holders[pair].append(place)
        offers = []
        for number, tokens in self._unmatched_rows() if written else ():
            # Only a value that one row alone had can point to that row.
            lists = (holders.get(pair, []) for pair in enumerate(tokens) if pair[1] is not None)
            for place in Counter(places[0] for places in lists if len(places) == 1):
                filled = [
                    (old, new) for old, new in zip(written[place], tokens, strict=True) if old is not None
                ]
                if (share := sum(old == new for old, new in filled) / len(filled)) >= 0.5:
                    offers.append((-share, number, place))
        for _, number, place in sorted(offers):
            if self.matches[number] == NO_ROW and place in written:
                del written[place]
                self.matches[number] = place

    def _unmatched_baseline(self) -> Iterator[tuple[int, list[Token]]]:
        matched = set(self.matches)
        for place in range(len(self.baseline)):
            if place not in matched:
                cells = self.baseline[place][1]
                yield place, [token_of(cells[at]) for at in self.columns]

    def _unmatched_rows(self) -> Iterator[tuple[int, list[Token]]]:
        for number, match in enumerate(self.matches):
            if match == NO_ROW:
                cells = self.rows[number][2]
                yield number, [cells.get(column, NO_CELL)[2] for column in self.columns.values()]
