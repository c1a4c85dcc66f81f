"""Pages as a browser builds them. The browser is a child process, so nothing here imports Qt."""

from pagepluck.core.model.levels import Level
from pagepluck.core.model.paging import ClickPaging, ScrollPaging
from pagepluck.core.model.requests import Fetch


def needs_browser(level: Level, fetch: Fetch) -> bool:
    if level.steps or pages_in_browser(level):
        return True
    return fetch.render if level.render is None else level.render


def signs_in(level: Level) -> bool:
    return any(step.secret for step in level.steps)


def pages_in_browser(level: Level) -> bool:
    """Whether all of a level's pages come from one visit."""
    return isinstance(level.next, ClickPaging | ScrollPaging)
