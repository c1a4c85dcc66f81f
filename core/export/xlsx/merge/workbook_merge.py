"""Refreshing a workbook in place: its sheets of rows are merged, its reports replaced, and the rest stays."""

import re
import zlib
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from lxml import etree

from pagepluck.core.export.row_pipeline import RowPipeline
from pagepluck.core.export.xlsx.last_written_cells import ROWS_ROLE, STAMP_PROPERTY, Baseline
from pagepluck.core.export.xlsx.merge.sheet_copy import copy_sheets, is_edited
from pagepluck.core.export.xlsx.merge.sheet_list import SheetList
from pagepluck.core.export.xlsx.merge.sheet_merge import MergeContext, SheetMerge
from pagepluck.core.export.xlsx.merge.sheet_reader import SharedStrings
from pagepluck.core.export.xlsx.merge.styles import WorkbookStyles
from pagepluck.core.export.xlsx.merge.zip_package import (
    MAIN,
    CannotMerge,
    Element,
    WorkbookPackage,
    insert_in_order,
)
from pagepluck.core.export.xlsx.new_workbook import WorkbookDraft, create_workbook
from pagepluck.core.export.xlsx.sheet_writer import write_sheet
from pagepluck.core.export.xlsx.writer import add_reports, row_sheets
from pagepluck.core.i18n import tr
from pagepluck.core.unique_names import free_name

_UNREADABLE = (BadZipFile, zlib.error, etree.XMLSyntaxError, LookupError, ValueError, StopIteration, EOFError)
_AFTER_CALCULATION = (
    "oleSize customWorkbookViews pivotCaches smartTagPr smartTagTypes webPublishing fileRecoveryPr "
    "webPublishObjects extLst"
)


def merge_workbook(
    path: Path, draft: Path, pipeline: RowPipeline, baselines: Sequence[Baseline], new: Baseline
) -> None:
    """Write to `draft` the workbook at `path` with the pipeline's rows in it, or raise `CannotMerge`.

    `baselines` are those that the workbook may descend from, newest first.
    """
    notes: list[str] = []
    try:
        with (
            ZipFile(path) as archive,
            TemporaryDirectory(prefix="pagepluck-", ignore_cleanup_errors=True) as temp,
        ):
            package, scratch = WorkbookPackage(archive), Path(temp, "scratch.xlsx")
            sheets, old = SheetList(package), _choose_baseline(package, baselines)
            with create_workbook(scratch, draft.parent, Path(temp), new) as book:
                context = MergeContext(
                    package, SharedStrings(package), WorkbookStyles(package), old, book, notes
                )
                merged = _merge_row_sheets(context, sheets, pipeline)
                add_reports(book, pipeline)
            copy_sheets(context, sheets, scratch, _assign_sheet_names(context, sheets, book, merged))
            _recalculate_on_load(package)
            if _shows_old_results(package, sheets, new):
                text = tr(
                    "LibreOffice may still show the old results of your formulas. "
                    "Press Ctrl+Shift+F9 there to work them out again."
                )
                notes.append(text)
            for stamp in _find_stamps(package):
                stamp.text = str(new.stamp)
            package.write(draft)
    except _UNREADABLE as error:
        raise CannotMerge(tr("it cannot be read as a workbook")) from error
    pipeline.remarks.update(book.remarks)
    pipeline.sentences += notes


def _choose_baseline(package: WorkbookPackage, baselines: Sequence[Baseline]) -> Baseline:
    """Return the baseline that the workbook was last saved with.

    Against a newer baseline than its own, a workbook's old values would pass for corrections.
    """
    for settings in package.tree(package.workbook_part).iter(f"{MAIN}workbookPr"):
        if settings.get("date1904") in ("1", "true"):
            raise CannotMerge(tr("it counts its dates from 1904"))
    stamps = [stamp.text for stamp in _find_stamps(package)]
    for baseline in baselines:
        if not stamps or str(baseline.stamp) in stamps:
            return baseline
    raise CannotMerge(tr("it is an older version than the one that PagePluck last saved"))


def _find_stamps(package: WorkbookPackage) -> list[Element]:
    entries = (entry for part in package.related("", "custom-properties") for entry in package.tree(part))
    return [entry[0] for entry in entries if entry.get("name") == STAMP_PROPERTY]


def _merge_row_sheets(context: MergeContext, sheets: SheetList, pipeline: RowPipeline) -> set[str]:
    """Merge the sheets of rows that the workbook has, and return their roles. Write the others whole."""
    main = context.old.sheets[ROWS_ROLE]
    if sheets.find(main) is None:
        raise CannotMerge(tr("it has no sheet “{}”").format(main.name))
    merged = set()
    for content in row_sheets(pipeline.output_rows(), pipeline):
        info = context.old.sheets.get(content.role)
        if info and not content.part and (name := sheets.find(info)):
            SheetMerge(context, sheets.parts[name], name, content).run()
            merged.add(content.role)
        else:
            write_sheet(context.book, content)
    return merged


def _assign_sheet_names(
    context: MergeContext, sheets: SheetList, book: WorkbookDraft, merged: set[str]
) -> dict[str, str]:
    """Return the name that each scratch sheet gets, having removed the sheets that are no longer written."""
    replaced = {}
    for role, info in context.old.sheets.items():
        if role in merged or (name := sheets.find(info)) is None:
            continue
        if not is_edited(context, sheets.parts[name], role):
            if role in book.baseline.sheets:
                replaced[role] = name
            elif not sheets.is_referred_to(name):
                sheets.remove(name)
        elif role.startswith(ROWS_ROLE):
            raise CannotMerge(tr("its rows are split over several sheets, and “{}” was edited").format(name))
        else:
            text = tr("You have edited the sheet “{}”, so it stays as it is, and is no longer updated.")
            context.notes.append(text.format(name))
    names: dict[str, str] = {}
    for role, info in list(book.baseline.sheets.items()):
        if role not in merged:
            names[info.name] = replaced.get(role) or free_name(info.name, [*sheets.parts, *names.values()])
            book.baseline.update(role, name=names[info.name])
    return names


def _recalculate_on_load(package: WorkbookPackage) -> None:
    """Have Excel work out every formula again. Its list of where formulas are is out of date."""
    root = package.tree(package.workbook_part)
    if (settings := root.find(f"{MAIN}calcPr")) is None:
        settings = insert_in_order(root, etree.Element(f"{MAIN}calcPr"), _AFTER_CALCULATION)
    settings.set("fullCalcOnLoad", "1")
    package.unrelate(package.workbook_part, set(package.targets(package.workbook_part, "calcChain")))


def _shows_old_results(package: WorkbookPackage, sheets: SheetList, new: Baseline) -> bool:
    """Whether LibreOffice, which ignores `fullCalcOnLoad`, saved formulas on a sheet of the user's."""
    versions = package.tree(package.workbook_part).iter(f"{MAIN}fileVersion")
    if not any(version.get("appName") == "Calc" for version in versions):
        return False
    ours = {info.name for info in new.sheets.values()}
    return any(
        any(package.search(part, re.compile(b"</f><v>")))
        for name, part in sheets.parts.items()
        if name not in ours
    )
