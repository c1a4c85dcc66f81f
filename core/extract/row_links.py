"""The requests that a list's rows lead to."""

from collections.abc import Sequence

from pagepluck.core.document import Page
from pagepluck.core.extract.column_reader import read_column
from pagepluck.core.extract.links import link_request
from pagepluck.core.extract.record_finder import Record
from pagepluck.core.extract.unsafe_links import is_unsafe_address, marked_addresses
from pagepluck.core.recipe import Level, Request, link_column


def row_requests(page: Page, records: Sequence[Record], below: Level) -> list[Request | None]:
    """Return each row's request for its page of the level below. Unsafe ones are marked."""
    column = link_column(below)
    requests = []
    for link in read_column(page, records, column):
        request = link_request(page, link, column) if link else None
        if request and not below.click and (is_unsafe_address(request.url) or link in marked_addresses(page)):
            request = request.but(unsafe=True)
        requests.append(request)
    return requests
