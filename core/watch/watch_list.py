"""The list of watches that the window looks after."""

import msgspec

from pagepluck.core.data_folder import data_folder
from pagepluck.core.files import atomic_write
from pagepluck.core.watch.storage import translate_history_errors, watch_folder

_FILE = "entry.json"


class WatchEntry(msgspec.Struct, frozen=True):
    recipe: str
    """The recipe's file. It is read for each check, so an edit counts once it is saved."""
    output: str
    every: str | None = None
    """None: only when asked."""
    checked: float = 0
    news: str = ""
    """What the last check said."""
    trouble: bool = False


def read_entries() -> list[WatchEntry]:
    entries = []
    for path in sorted((data_folder() / "watches").glob(f"*/{_FILE}")):
        with translate_history_errors(path.parent):
            entries.append(msgspec.json.decode(path.read_bytes(), type=WatchEntry))
    return entries


def write_entry(entry: WatchEntry) -> None:
    folder = watch_folder(entry.output)
    with translate_history_errors(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with atomic_write(folder / _FILE) as draft:
            draft.write_bytes(msgspec.json.encode(entry))


def remove_entry(entry: WatchEntry) -> None:
    """Its history stays, and goes on if the same output is watched again."""
    folder = watch_folder(entry.output)
    with translate_history_errors(folder):
        (folder / _FILE).unlink(missing_ok=True)
