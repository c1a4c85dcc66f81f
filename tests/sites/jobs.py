"""A job whose rows are handed to it, with no site, and a user who edits its workbook."""

from contextlib import contextmanager
from zipfile import ZipFile

import openpyxl

from pagepluck.core.jobs.job_output import save_job_rows
from pagepluck.core.recipe.columns import Column
from pagepluck.core.recipe.recipe import Recipe
from sites.programs import libreoffice_convert
from sites.saved import table_in
from sites.tables import table_of

GOODS = (Column("Name", "./a"), Column("Price", "./b", type="number"), Column("Link", "./a", take="link"))


def goods(*entries):
    """Rows for `GOODS`, each from a name and a price, such as "oak 5"."""
    pairs = (entry.split() for entry in entries)
    return [(name, f"£{price}.00", f"http://shop.example/{name}") for name, price in pairs]


class HandFedJob:
    def __init__(self, path, columns=GOODS):
        self.path, self.recipe = path, Recipe(rows="//li", columns=columns)
        self.saved = self.changes = None

    def set(self, **options):
        self.recipe = self.recipe.but(output=self.recipe.output.but(**options))

    def refresh(self, rows, accept=False, **more):
        """Return what the user is told."""
        table = table_of(self.recipe.all_columns, rows, **more)
        self.saved, self.changes = save_job_rows(table, self.recipe, self.path, accept=accept)
        return " ".join(self.saved.notes)

    @contextmanager
    def editing(self):
        book = openpyxl.load_workbook(self.path)
        yield book.worksheets[0]
        book.save(self.path)

    def cells(self, *names, sheet=0, path=None):
        """The rows under the header, in the named columns."""
        header, *rows = table_in(path or self.path, sheet)
        return [tuple(row[header.index(name)] for name in names) for row in rows]

    def parts(self):
        with ZipFile(self.path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}

    def files(self):
        return sorted(path.name for path in self.path.parent.iterdir())


def save_with_libreoffice(path, scratch):
    libreoffice_convert(path, "xlsx", scratch)
    (scratch / path.name).replace(path)


def recalculated(path, scratch):
    """Each sheet's values, as LibreOffice works them out. openpyxl first drops the stored results."""
    openpyxl.load_workbook(path).save(copy := scratch / "copy.xlsx")
    libreoffice_convert(copy, "xlsx", scratch / "out")
    book = openpyxl.load_workbook(scratch / "out" / copy.name, data_only=True)
    return {sheet.title: list(sheet.values) for sheet in book}


def sort_rows(sheet, column, reverse=False):
    """Sort as Excel does: a formula's references to its own row move with it."""
    from openpyxl.formula.translate import Translator

    rows = [
        [(c.value, c.coordinate, c._style, c.hyperlink) for c in row] for row in sheet.iter_rows(min_row=2)
    ]
    rows.sort(key=lambda row: (row[column][0] is None, row[column][0]), reverse=reverse)
    for cells, row in zip(sheet.iter_rows(min_row=2), rows, strict=True):
        for cell, (value, origin, style, link) in zip(cells, row, strict=True):
            is_formula = isinstance(value, str) and value.startswith("=")
            cell.hyperlink, cell._style = link and link.target, style
            cell.value = Translator(value, origin).translate_formula(cell.coordinate) if is_formula else value
