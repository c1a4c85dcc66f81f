"""Asking which file to save the rows in."""

from pathlib import Path

from PySide6.QtCore import QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from pagepluck.core.i18n import tr
from pagepluck.core.jobs import find_job
from pagepluck.core.overwrite_guard import approve_replacing
from pagepluck.core.unique_names import numbered_paths
from pagepluck.gui.settings import settings

_FOLDER = "saving/folder"


def choose_output(
    parent: QWidget, suggested_name: str, *, adding: bool = False, fresh: bool = False
) -> str | None:
    """Ask for the file to save rows in.

    With `adding`, a file that exists is taken without a question. With `fresh`, the suggested name is one
    that no file or job has.
    """
    kinds = {
        tr("Excel workbook (*.xlsx)"): ".xlsx",
        tr("CSV (*.csv)"): ".csv",
        tr("JSON (*.json)"): ".json",
        tr("JSON Lines (*.jsonl)"): ".jsonl",
        tr("SQLite database (*.sqlite)"): ".sqlite",
    }
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (Path(str(settings().value(_FOLDER, documents))), Path.home())
    suggested = next(filter(Path.is_dir, folders), Path()) / suggested_name
    if fresh:
        suggested = next(path for path in numbered_paths(suggested) if not (path.exists() or find_job(path)))
    kind = next((kind for kind, suffix in kinds.items() if suffix == suggested.suffix), "")
    title = tr("Add the new rows to") if adding else tr("Save the rows")
    options = QFileDialog.Option.DontConfirmOverwrite if adding else QFileDialog.Option(0)
    name, kind = QFileDialog.getSaveFileName(parent, title, str(suggested), ";;".join(kinds), kind, options)
    if not name:
        return None
    path = Path(name)
    settings().setValue(_FOLDER, str(path.parent))
    if path.suffix.lower() in kinds.values():
        # A job's file is refreshed, which keeps the user's notes in it.
        if not (adding or find_job(path)):
            approve_replacing(path)  # If it exists, the dialog has asked.
        return name
    # The dialog did not see this name, so it has not asked whether to replace such a file.
    named = f"{name}{kinds.get(kind, '.xlsx')}"
    return choose_output(parent, named) if Path(named).exists() and not adding else named
