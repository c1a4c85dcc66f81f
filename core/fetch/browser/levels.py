"""Which levels of a recipe need the browser."""

from pagepluck.core.recipe import ClickPaging, Fetch, Level, ScrollPaging


def needs_browser(level: Level, fetch: Fetch) -> bool:
    if level.steps or pages_in_browser(level):
        return True
    return fetch.render if level.render is None else level.render


def signs_in(level: Level) -> bool:
    return any(step.secret for step in level.steps)


def pages_in_browser(level: Level) -> bool:
    """Whether all of a level's pages come from one visit."""
    return isinstance(level.next, ClickPaging | ScrollPaging)
