"""Where a paging rule leads from a page."""

from pagepluck.core.documents.page import Page
from pagepluck.core.extract.records import WholePage
from pagepluck.core.extract.table import read_column
from pagepluck.core.model.columns import Column
from pagepluck.core.model.paging import Paging
from pagepluck.core.model.requests import Request


def next_request(page: Page, rule: Paging, request: Request) -> Request | None:
    """The request for the page after this one, which `request` fetched. None on the last page."""
    if not isinstance(rule, str):
        return None
    [address] = read_column(page, [WholePage(page.root)], Column("the next page", rule, take="link"))
    return Request(address, referer=page.url) if address else None
