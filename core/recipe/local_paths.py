"""Start addresses on this computer: `file:` addresses, and folders of saved pages."""

import re
from os import PathLike
from pathlib import Path
from urllib.parse import urlsplit

from pagepluck.core.document import ASSET_FOLDER_SUFFIXES
from pagepluck.core.errors import AddressError
from pagepluck.core.i18n import tr

HTML_SUFFIXES = (".html", ".htm", ".xhtml", ".shtml")
PAGE_SUFFIXES = (*HTML_SUFFIXES, ".xml", ".rss", ".atom", ".json")


def file_url_path(url: str) -> Path:
    """Return the path that a `file:` address names."""
    from urllib.request import url2pathname

    parts = urlsplit(url)
    share = f"//{parts.netloc}" if parts.netloc not in ("", "localhost") else ""
    return Path(share + url2pathname(parts.path))


def expand_home(path: str | PathLike[str]) -> Path:
    """Replace a leading `~` by the home folder. Another name that starts with one, as `~$a.xlsx`, stays."""
    given = Path(path)
    try:
        # Windows makes a home folder of any name, whether or not there is such a user.
        is_home = str(given).startswith("~") and Path(given.parts[0]).expanduser().is_dir()
    except RuntimeError:
        return given
    return given.expanduser() if is_home or given.parts[:1] == ("~",) else given


def saved_pages(folder: Path) -> list[Path]:
    """List the pages in and below a folder, with page 2 before page 10. HTML wins where kinds are mixed."""
    found = [
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in PAGE_SUFFIXES
        and path.is_file()
        and not _is_hidden_or_asset(path.relative_to(folder))
    ]
    if not found:
        raise AddressError(
            tr("The folder {} holds no saved pages (.html, .xml or .json). Choose another.").format(folder)
        )
    return sorted(
        [path for path in found if path.suffix.lower() in HTML_SUFFIXES] or found, key=_natural_sort_key
    )


def _is_hidden_or_asset(path: Path) -> bool:
    """Whether a file is hidden, or in the folder where a browser puts a saved page's frames and pictures."""
    return any(part.startswith(".") for part in path.parts) or any(
        part.endswith(ASSET_FOLDER_SUFFIXES) for part in path.parts[:-1]
    )


def _natural_sort_key(path: Path) -> list[str]:
    return [re.sub(r"\d+", lambda number: number[0].zfill(20), part.lower()) for part in path.parts]
