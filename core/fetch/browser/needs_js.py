"""Decides whether a page needs a browser, by comparing the fetched page with the rendered one."""

import re
import threading
from collections import Counter
from collections.abc import Iterator

from pagepluck.core.document import WEB, Element, Page, is_hidden, visible_text
from pagepluck.core.errors import FetchError, RequestCancelled
from pagepluck.core.fetch.block_detection import has_scripts, is_empty_shell
from pagepluck.core.fetch.browser.downloader import BrowserDownloader
from pagepluck.core.fetch.browser.row_batches import Rendered
from pagepluck.core.recipe import Level, Request

_WORD = re.compile(r"\w+")
_LEAST_SHARE = 0.25
"""Of the shown text. Scripts add a banner or a clock to most pages, and that is no reason to render."""
_LEAST_LETTERS = 12
_LEAST_ROWS = 5
_NOT_CONTENT = "//head | //nav | //footer | //select | //pre | //button | //object"
_BANNERS = (
    "//*[@role='dialog' or @role='alertdialog' or self::dialog or contains(@id, 'cookie') "
    "or contains(@id, 'consent') or contains(@id, 'onetrust') or contains(@class, 'cookie-') "
    "or contains(@class, 'consent')][ancestor::body]"
)


def may_need_browser(page: Page) -> bool:
    """Whether a page has scripts or frames.

    A saved file is nearly always finished, so it counts only if empty.
    """
    if page.kind != "html":
        return False
    if not page.url.startswith(WEB):
        return is_empty_shell(page)
    return has_scripts(page) or bool(page.xpath("//iframe[@src] | //frame[@src]"))


def find_banners(page: Page) -> list[Element]:
    """Return the page's pop-ups and cookie notices."""
    return list(page.xpath(_BANNERS))


def lacks_content(fetched: Page, shown: Page) -> bool:
    """Whether much of what the browser shows is missing from the fetched page, or one value of every row."""
    beside = sum((_words(visible_text(banner)) for banner in find_banners(shown)), Counter[str]())
    words = _words(visible_text(shown.root)) - beside
    missing = words - _words(visible_text(fetched.root))
    if not missing:
        return False
    if missing == words or _letters(missing) >= max(_LEAST_LETTERS, _LEAST_SHARE * _letters(words)):
        return True
    had = set(map(_kind, _text_elements(fetched)))
    new = (each for each in _text_elements(shown) if _kind(each) not in had)
    # Scripts also wrap words that were there already, such as a menu's, in elements of their own.
    added = (each for each in new if not missing.keys().isdisjoint(_words(visible_text(each))))
    return any(count >= _LEAST_ROWS for count in Counter(map(_kind, added)).values())


def _kind(element: Element) -> tuple[object, str]:
    return element.tag, element.get("class", "").partition(" ")[0]


def _text_elements(page: Page) -> Iterator[Element]:
    """Yield the elements that have text of their own, outside menus and banners."""
    aside = {inner for outer in (*find_banners(page), *page.xpath(_NOT_CONTENT)) for inner in outer.iter()}
    return (
        element
        for element in page.root.iter("*")
        if _WORD.search(element.text or "") and element not in aside and not is_hidden(element)
    )


def render_if_needed(
    renderer: BrowserDownloader,
    page: Page,
    cancel: threading.Event | None = None,
    request: Request | None = None,
) -> Rendered | None:
    """Render a page, and return it unless the fetched one is enough.

    Its `request` may name a view after #, which the address of a fetched page has lost.
    """
    if not may_need_browser(page):
        return None
    try:
        [rendered] = renderer.render(request or Request(page.url), Level(), cancel)
    except FetchError as error:
        if isinstance(error, RequestCancelled) or is_empty_shell(page):
            raise
        return None
    return rendered if lacks_content(page, rendered.page) else None


def _words(text: str) -> Counter[str]:
    return Counter(_WORD.findall(text))


def _letters(words: Counter[str]) -> int:
    return sum(len(word) * count for word, count in words.items())
