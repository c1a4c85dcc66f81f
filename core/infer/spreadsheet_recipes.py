"""Recipes for a CSV file or a workbook. Columns go by their heading, so that many files combine."""

from collections.abc import Sequence

from pagepluck.core.document import HEADING, LAYOUT, Element, Page, literal
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import OTHER_LABELS, Column, Recipe
from pagepluck.core.unique_names import free_names
from pagepluck.core.values import guess_type

_SAMPLE_ROWS = 200


def suggest_file_tables(pages: Sequence[Page], *, more_files: bool = False) -> list[Recipe]:
    """Return a recipe for each layout of sheet in these files, with every heading that any of them has.

    With `more_files`, a last column takes the headings that only files which were not seen have.
    """
    layouts: dict[str, list[Element]] = {}
    for table in (table for page in pages for table in page.root.iter("table")):
        layouts.setdefault(table.get(LAYOUT, ""), []).append(table)
    return [
        Recipe(
            start=(pages[0].url,) if pages[0].url else (),
            rows=f"/html/body/table[@{LAYOUT}={layout}]/tbody/tr",
            columns=_columns(tables, pages[0].language, more_files),
        )
        for layout, tables in layouts.items()
    ]


def _columns(tables: Sequence[Element], language: str | None, more_files: bool) -> tuple[Column, ...]:
    headings: dict[str, str] = {}
    texts: dict[str, list[str | None]] = {}
    for table in tables:
        for cell in table.iterfind("thead/tr/th"):
            headings.setdefault(cell.get(HEADING, ""), "".join(cell.itertext()))
        for cell in table.xpath(f"tbody/tr[position() <= {_SAMPLE_ROWS}]/td"):
            texts.setdefault(cell.get(HEADING), []).append("".join(cell.itertext()).strip() or None)
    *names, last = free_names([*headings.values(), tr("Other columns")])
    others = [Column(last, label=OTHER_LABELS, except_labels=tuple(headings))] if more_files else []
    known = (
        guess_type(Column(name, f"td[@{HEADING}={literal(key)}]"), texts.get(key, []), language)
        for key, name in zip(headings, names, strict=True)
    )
    return (*known, *others)
