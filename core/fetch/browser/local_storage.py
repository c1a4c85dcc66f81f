"""Carries sites' local storage, where many keep their sign-in, from one browser to the next.

Like the cookies of browsing, it lasts until PagePluck closes, and each proxy has its own.
"""

from pagepluck.core.document import origin_of
from pagepluck.core.fetch.browser.tab import Tab
from pagepluck.core.recipe import Fetch

_kept: dict[tuple[str | None, str], dict[str, str]] = {}


def keep_storage(tab: Tab, fetch: Fetch) -> None:
    for origin, items in tab.storage():
        _kept[fetch.proxy, origin] = items


def storage_for(url: str, fetch: Fetch) -> dict[str, str]:
    return _kept.get((fetch.proxy, origin_of(url)), {})
