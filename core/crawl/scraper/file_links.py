"""The files that a page's rows lead to, and what each is to be called."""

from collections.abc import Iterator, Sequence

from pagepluck.core.crawl.task_types import FILE, RawRow, Task, digest
from pagepluck.core.document import Page
from pagepluck.core.export import files_in, surely_fails
from pagepluck.core.extract import Record, extract_value, link_request
from pagepluck.core.recipe import Column, Level, Output, Request, Take


def file_key(address: str, column: Column, level: Level, row: RawRow, page_url: str) -> bytes:
    """Return the key of a download: its address and, if it is named for its row, that row."""
    if column.name_column is None:
        return digest(FILE, address)
    return digest(FILE, address, page_url, _values(level, row).get(column.name_column))


def names_below(level: Level, row: RawRow, task: Task) -> dict[str, str]:
    """Return the values, of this row and those above it, that files of lower levels are named from."""
    wanted = {column.name_column for column in level.all_columns[len(level.columns) :]}
    return {name: value for name, value in (task.names | _values(level, row)).items() if name in wanted}


def file_tasks(
    page: Page, level: Level, record: Record, row: RawRow, task: Task
) -> Iterator[tuple[bytes, Task]]:
    """Yield a download task, with its key, for each file in a row."""
    for column, cell in zip(level.columns, row.values, strict=True):
        if not (column.download and cell):
            continue
        addresses = files_in(column, cell)
        if column.name_column is not None:
            names = _number_names((task.names | _values(level, row)).get(column.name_column), addresses)
        else:
            names = _link_texts(page, record, column) if column.name_from_link else {}
        for address in addresses:
            if (
                request := Request(address)
                if address.startswith("data:")
                else link_request(page, address, column)
            ):
                download = Task(request, FILE, file_name=names.get(address), encoding=page.encoding)
                yield file_key(address, column, level, row, page.url), download


def is_filtered_out(level: Level, row: RawRow, output: Output, language: str | None) -> bool:
    """Whether a row's own values keep it from being saved, so that its files are not wanted.

    A table that grows stores such rows for a later change of its filters, and so needs their files.
    """
    if output.add_new or not output.filters:
        return False
    cells = {
        c.name: (c, text or "")
        for c, text in zip(level.columns, row.values, strict=True)
        if not (c.download or c.once or c.take == Take.PATH)
    }
    rules = (rule for rule in output.filters if rule.column in cells)
    return any(surely_fails(rule, *cells[rule.column], language) for rule in rules)


def _values(level: Level, row: RawRow) -> dict[str, str]:
    return {column.name: value for column, value in zip(level.columns, row.values, strict=True) if value}


def _number_names(name: str | None, addresses: Sequence[str]) -> dict[str, str]:
    places = enumerate(dict.fromkeys(addresses) if name else (), 1)
    return {address: f"{name}" if number == 1 else f"{name} ({number})" for number, address in places}


def _link_texts(page: Page, record: Record, column: Column) -> dict[str, str]:
    pairs = (
        (extract_value(page, match, column.take), extract_value(page, match, "text"))
        for match in record.matches(column)
    )
    return {address: text for address, text in reversed(list(pairs)) if address and text}
