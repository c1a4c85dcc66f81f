"""Telling a list that has outgrown its one page from a list of which the user wants only one page.

Neither has a next page in the recipe. They differ in whether the list went on when the job first read it.
"""

from collections.abc import Mapping
from contextlib import suppress
from typing import Literal

import msgspec

from pagepluck.core.atomic_write import atomic_write
from pagepluck.core.crawl import UnreadPages, digest
from pagepluck.core.document import Page
from pagepluck.core.errors import PluckError
from pagepluck.core.export import Target
from pagepluck.core.jobs import count_present_rows, job_folder, writing_to_job
from pagepluck.core.recipe import Paging, Recipe

_FILE = "lists.json"

_Extent = Literal["whole", "outgrown", "chosen"]
"""The list fits on its page; or no longer does, and the user was told; or its pages are as the user chose."""


def find_paging(page: Page) -> Paging | None:
    """Return the rule that leads to a page's next one, if it has any."""
    from pagepluck.core.infer import learn_next

    with suppress(PluckError):
        return learn_next(page)
    return None


class OnePageLists:
    """Remembers which of a job's lists have always fitted on one page.

    With `accept`, a list that the user was told has outgrown its page stays at that page from now on.
    """

    def __init__(self, recipe: Recipe, output: Target, *, accept: bool) -> None:
        self._recipe, self._output, self._accept = recipe, output, accept
        self._names = {
            depth: digest(recipe.start, recipe.fetch.keywords, recipe.verify, depth, level.rows).hex()
            for depth, level in enumerate(recipe.levels)
            if level.rows
        }
        self._before: dict[str, _Extent] = {}
        self._now: dict[str, _Extent] = {}
        with suppress(OSError, msgspec.DecodeError):
            data = (job_folder(output) / _FILE).read_bytes()
            self._before = msgspec.json.decode(data, type=dict[str, _Extent])

    def find_outgrown(self, unread: Mapping[int, UnreadPages]) -> list[int]:
        """Return the depths of the lists that have outgrown their page, given those that go on in a run."""
        self._now = {name: self._judge(depth, unread.get(depth)) for depth, name in self._names.items()}
        return [depth for depth, name in self._names.items() if self._now[name] == "outgrown"]

    def was_whole(self, depth: int) -> bool:
        """Whether the last refresh is known to have read the whole list from its one page."""
        return self._before.get(self._names[depth]) == "whole"

    def remember(self) -> None:
        """Store what `find_outgrown` found."""
        if self._now != self._before:
            with writing_to_job(self._output) as folder, atomic_write(folder / _FILE) as draft:
                draft.write_bytes(msgspec.json.encode(self._now))

    def _judge(self, depth: int, unread: UnreadPages | None) -> _Extent:
        before = self._before.get(self._names[depth])
        if before == "chosen" or self._recipe.levels[depth].next is not None:
            return "chosen"
        if unread is None:
            return "whole"
        if before is None:
            return "outgrown" if not self._before and self._had_room(unread) else "chosen"
        return "chosen" if before == "outgrown" and self._accept else "outgrown"

    def _had_room(self, unread: UnreadPages) -> bool:
        """Whether a job with no record of its lists has fewer rows than the page holds, and so had all."""
        options = self._recipe.output
        is_comparable = self._recipe.row_depth == 0 and not (options.filters or options.unique)
        return is_comparable and 0 < count_present_rows(self._output) < unread.rows_read
