"""Pages on this computer, and which of them a crawl may read."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from pagepluck.core.errors import AddressError, FetchError
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import HTML_SUFFIXES, Request, file_url_path

_LINKED = (*HTML_SUFFIXES, ".jpg", ".jpeg", ".png", ".gif", ".webp", ".avif", ".svg")


class LocalFiles:
    """Opens the start files, and the pages and pictures beside them that they link to. Nothing else."""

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
