"""Running regexes under a time limit, with their errors put in plain words.

The `regex` package is used because `re` cannot be timed out and holds the GIL while it runs.
"""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING

from pagepluck.core.errors import SelectorError
from pagepluck.core.i18n import tr

if TYPE_CHECKING:
    import regex

SECONDS_A_PAGE = 2.0


@lru_cache(256)
def compile_regex(pattern: str) -> regex.Pattern[str]:
    """Compile a user's regex. Raises `SelectorError`, which says what is wrong with it."""
    import regex

    try:
        return regex.compile(pattern)
    except (regex.error, RecursionError, OverflowError) as error:
        raise SelectorError(
            tr(
                "The regex {} cannot be used: {}. "
                "To match a bracket or another special sign itself, put \\ before it."
            ).format(pattern, error)
        ) from error


class RegexBudget:
    """The time that is left for regexes on one page, however many values they run on."""

    def __init__(self) -> None:
        self._left = SECONDS_A_PAGE

    def search(self, pattern: str, text: str) -> regex.Match[str] | None:
        with self._time_limit(pattern) as seconds:
            return compile_regex(pattern).search(text, timeout=seconds, concurrent=True)

    def find_all(self, pattern: str, text: str) -> list[regex.Match[str]]:
        with self._time_limit(pattern) as seconds:
            return list(compile_regex(pattern).finditer(text, timeout=seconds, concurrent=True))

    def replace(self, pattern: str, by: str, text: str) -> str:
        import regex

        with self._time_limit(pattern) as seconds:
            try:
                return compile_regex(pattern).sub(by, text, timeout=seconds, concurrent=True)
            except (regex.error, IndexError) as error:
                raise SelectorError(
                    tr("The replacement {} cannot be used: {}. Write \\1 for the first group.").format(
                        by, error
                    )
                ) from error

    def split(self, pattern: str, text: str) -> list[str]:
        with self._time_limit(pattern) as seconds:
            compiled = compile_regex(pattern)
            return compiled.split(text, timeout=seconds, concurrent=True)[:: compiled.groups + 1]

    @contextmanager
    def _time_limit(self, pattern: str) -> Iterator[float]:
        start = time.thread_time()
        try:
            yield max(self._left, 1e-6)
        except TimeoutError as error:
            raise SelectorError(
                tr(
                    "The regex {} took over {:g} seconds on this page. "
                    "Make it more exact, and avoid a repeat inside a repeat, such as (a+)+."
                ).format(pattern, SECONDS_A_PAGE)
            ) from error
        finally:
            self._left -= time.thread_time() - start


def match_value(match: regex.Match[str]) -> str | None:
    """A match's value: group 1 if the pattern has groups, or else the whole match."""
    return match.group(1 if match.re.groups else 0)
