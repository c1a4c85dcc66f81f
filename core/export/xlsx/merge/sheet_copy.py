"""Copying whole sheets, with their links and charts, from a scratch workbook into the user's."""

import re
from collections import Counter
from pathlib import Path
from tempfile import mkdtemp
from zipfile import ZipFile

from pagepluck.core.export.xlsx.merge.cell_tokens import hash_tokens, text_token, token_of
from pagepluck.core.export.xlsx.merge.sheet_list import SheetList
from pagepluck.core.export.xlsx.merge.sheet_merge import MergeContext
from pagepluck.core.export.xlsx.merge.sheet_reader import SheetReader, read_blocks
from pagepluck.core.export.xlsx.merge.zip_package import WorkbookPackage
from pagepluck.core.export.xlsx.row_xml import escape_xml
from pagepluck.core.unique_names import numbered_names

_STYLE = re.compile(r'(<c r="\w+" s=")(\d+)')


def is_edited(context: MergeContext, part: str, role: str) -> bool:
    """Whether a sheet that is written whole has any value, comment or drawing of the user's."""
    package, info = context.package, context.old.sheets[role]
    drawn = sum(len(package.tree(drawing)) for drawing in package.related(part, "drawing"))
    if drawn > info.drawings or package.related(part, "comments") or package.related(part, "pivotTable"):
        return True
    written = Counter(
        hash_tokens(_trim(list(map(token_of, cells)))) for _, cells in context.old.read_rows(role)
    )
    written[hash_tokens(list(map(text_token, info.headings)))] += 1
    for _, _, cells in SheetReader(package, part, context.strings):
        if tokens := _trim([cells[n][2] if n in cells else None for n in range(max(cells, default=0) + 1)]):
            written[signature := hash_tokens(tokens)] -= 1
            if written[signature] < 0:
                return True
    return False


def copy_sheets(context: MergeContext, sheets: SheetList, scratch: Path, names: dict[str, str]) -> None:
    """Copy the scratch workbook's sheets. `names` has what each is called in the user's workbook."""
    package, book = context.package, context.book
    styles = {str(number): style for style, number in book.styles.items()}

    def restyle(found: re.Match[str]) -> str:
        return f"{found[1]}{context.styles.apply(styles[found[2]])}"

    def copy(part: str, data: bytes) -> Path:
        for old, new in names.items() if "/charts/" in part else ():
            data = data.replace(escape_xml(f"'{old}'!").encode(), escape_xml(f"'{new}'!").encode())
        (path := Path(mkdtemp(dir=book.scratch), "part")).write_bytes(data)
        return path

    with ZipFile(scratch) as archive:
        source = WorkbookPackage(archive)
        for name, origin in SheetList(source).parts.items():
            if name not in names:
                continue
            part, path = sheets.clear_or_add(names[name]), copy("", b"")
            others = list(sheets.tables().values())
            with source.open(origin) as xml, path.open("w", encoding="utf-8", newline="") as file:
                for block in read_blocks(xml, "</row>"):
                    file.write(_STYLE.sub(restyle, block).replace('<sheetView tabSelected="1"', "<sheetView"))
            package.put(part, path)
            package.copy_related(source, origin, part, copy)
            for table in map(package.tree, package.related(part, "table")):
                taken = {other.get("displayName", "").casefold() for other in others}
                free = next(
                    n for n in numbered_names(table.get("name", ""), "_") if n.casefold() not in taken
                )
                number = max((int(other.get("id", 0)) for other in others), default=0) + 1
                table.attrib.update({"id": str(number), "name": free, "displayName": free})


def _trim(tokens: list[float | int | None]) -> list[float | int | None]:
    while tokens and tokens[-1] is None:
        tokens.pop()
    return tokens
