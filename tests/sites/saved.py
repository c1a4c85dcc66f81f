"""Reading back what was saved, with other libraries than those that wrote it."""

import json

from openpyxl import load_workbook


def sheets_in(path):
    """Each sheet's rows, from its header on, by its name."""
    return {sheet.title: list(sheet.values) for sheet in load_workbook(path)}


def table_in(path, sheet=0):
    """A sheet's rows, from its header on."""
    return list(load_workbook(path).worksheets[sheet].values)


def saved_rows(path, sheet=0):
    """The rows of a .jsonl file, or those under a sheet's header."""
    if path.suffix == ".jsonl":
        return [tuple(json.loads(line).values()) for line in path.read_text(encoding="utf-8").splitlines()]
    return table_in(path, sheet)[1:]
