"""Pages on this computer, and which of them a crawl may read."""

import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import BinaryIO
from urllib.parse import urlsplit

from pagepluck.core.errors import AddressError, FetchError
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Request

_HTML = (".html", ".htm", ".xhtml", ".shtml")
PAGE_SUFFIXES = (*_HTML, ".xml", ".rss", ".atom", ".json")
_LINKED = (*_HTML, ".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".svg")


class LocalFiles:
    """The start files, and the pages and pictures beside them that they link to. Nothing else."""

    def __init__(self, starts: Iterable[str]) -> None:
        self._starts = starts

    def open(self, request: Request) -> BinaryIO:
        path = file_url_path(request.url)
        try:
            if not self._allows(path, request.referer):
                raise FetchError(
                    tr(
                        "A page links to the local file {}, which was not read. "
                        "To use that file, give it as a start address."
                    ).format(path)
                )
            if path.exists() and not path.is_file():
                raise FetchError(tr("{} is not a file. Choose a saved page.").format(path))
            return path.open("rb")
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise (FetchError if request.referer else AddressError)(
                tr("The file {} cannot be opened: {}. Check its path.").format(path, cause)
            ) from error

    def _allows(self, path: Path, referer: str | None) -> bool:
        if referer is None:
            return path in self._paths
        # Even looking at a path on another computer's share would make Windows sign in there.
        if not referer.startswith("file:") or path.anchor != file_url_path(referer).anchor:
            return False
        real = path.resolve()
        return path in self._paths or (
            real.suffix.lower() in _LINKED and not self._folders.isdisjoint(real.parents)
        )

    @cached_property
    def _paths(self) -> frozenset[Path]:
        return frozenset(file_url_path(url) for url in self._starts if url.startswith("file:"))

    @cached_property
    def _folders(self) -> frozenset[Path]:
        return frozenset(folder.resolve() for folder in {path.parent for path in self._paths})


def file_url_path(url: str) -> Path:
    from urllib.request import url2pathname

    parts = urlsplit(url)
    share = f"//{parts.netloc}" if parts.netloc not in ("", "localhost") else ""
    return Path(share + url2pathname(parts.path))


def saved_pages(folder: Path) -> list[Path]:
    """The pages in and below a folder, with page 2 before page 10. HTML wins where kinds are mixed."""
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
    return sorted([path for path in found if path.suffix.lower() in _HTML] or found, key=_natural_sort_key)


def _is_hidden_or_asset(path: Path) -> bool:
    """Hidden, or in the folder where a browser puts a saved page's frames and pictures."""
    return any(part.startswith(".") for part in path.parts) or any(
        part.endswith(("_files", "-Dateien", "_fichiers", "_archivos")) for part in path.parts[:-1]
    )


def _natural_sort_key(path: Path) -> list[str]:
    return [re.sub(r"\d+", lambda number: number[0].zfill(20), part.lower()) for part in path.parts]
