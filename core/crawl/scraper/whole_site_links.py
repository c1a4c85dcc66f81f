"""Which of a page's links a whole-site crawl follows."""

from fnmatch import fnmatchcase
from urllib.parse import unquote

from pagepluck.core.crawl.task_types import Task
from pagepluck.core.document import Page, clean_url, site_of
from pagepluck.core.extract import is_unsafe_address, page_links, suspect_addresses
from pagepluck.core.recipe import WholeSite


def links_to_follow(site: WholeSite, task: Task, page: Page) -> list[str]:
    """Return a page's same-site links that the depth limit and the patterns allow, if they are safe."""
    if task.depth >= site.depth:
        return []
    suspect = {clean_url(address, page.encoding) for address in suspect_addresses(page) if address}
    return [
        link
        for link in page_links(page, same_site=True)
        if (not site.include or _matches(link, site.include))
        and not _matches(link, site.exclude)
        and not (link in suspect or is_unsafe_address(link))
    ]


def leaves_the_site(task: Task, page: Page) -> bool:
    """Whether a followed link redirected to another site. A start address may redirect anywhere."""
    return task.depth > 0 and site_of(page.url) != site_of(task.request.url)


def _matches(url: str, patterns: tuple[str, ...]) -> bool:
    # Only * is special: ? and [ are ordinary parts of an address.
    shapes = (f"*{pattern.strip().replace('[', '[[]').replace('?', '[?]')}*" for pattern in patterns)
    return any(fnmatchcase(url, shape) or fnmatchcase(unquote(url), shape) for shape in shapes)
