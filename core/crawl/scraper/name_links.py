"""Finding the link that a row's name is written on, by which a job knows the row under another name."""

from pagepluck.core.crawl.task_types import digest
from pagepluck.core.document import Page
from pagepluck.core.extract import Record


def hash_name_link(page: Page, record: Record, name: str | None) -> bytes | None:
    """Return a hash of the address of the row's link that says its name, or else has it among its words."""
    if not name or page.kind != "html":
        return None
    wanted, around = "".join(name.split()), None
    for link in (link for member in record.elements for link in member.iter("a")):
        href = link.get("href", "")
        if href.strip("#") and not href.startswith("javascript:"):
            words = "".join("".join(link.itertext()).split())
            start = words.rstrip(".…>")
            # A cell has the whole of a name that the page cuts short.
            if words == wanted or ("" != start != words and wanted.startswith(start)):
                return digest(page.absolute(href))
            around = around or (href if wanted in words else None)
    return digest(page.absolute(around)) if around else None
