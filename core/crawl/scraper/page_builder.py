"""Making a level's pages from responses, with the linked files that reading them needs."""

from pagepluck.core.document import Page, SheetTexts, html_tree, lacks_sheets
from pagepluck.core.extract import (
    TreeBuilder,
    calls_unknown_function,
    columns_and_link,
    find_records,
    next_request,
    read_rows,
)
from pagepluck.core.fetch import ContactPages, FetchSheets, LinkedScripts, Response, contact_facts
from pagepluck.core.recipe import Recipe, Request, Take


class PageBuilder:
    """Builds one level's pages from responses.

    Its fetchers of files let go of the parse lock while they wait.
    """

    def __init__(
        self, recipe: Recipe, depth: int, scripts: LinkedScripts, contacts: ContactPages, sheets: FetchSheets
    ) -> None:
        self._sheets, self._has_late_sheets = sheets, False
        self._level = level = recipe.levels[depth]
        self._encoding = recipe.fetch.encoding
        self._scripts = scripts
        self._contacts = contacts if contact_facts(level) else None
        self._links = [column for column in columns_and_link(level) if column.take == Take.LINK]
        # A crawl of a whole site reads every link of its top level.
        self._tree = None if recipe.site and not depth else TreeBuilder(level)

    def fetch_sheets(self, response: Response) -> SheetTexts:
        """Return a page's linked style sheets. Only heads are searched, until a page has one below."""
        end = -1 if self._has_late_sheets else response.data.find(b"<body")
        return self._sheets(response.data if end < 0 else response.data[:end], response.url)

    def decode(self, response: Response, sheets: SheetTexts) -> Page:
        """Return a response's page, whose tree is still to be built."""
        build_html = html_tree if self._tree is None else self._tree.build
        return response.page(self._encoding, style_sheets=sheets, build_html=build_html)

    def build(self, page: Page, response: Response) -> Page:
        """Build a page's tree, and return the page with any further style sheets that this shows."""
        if page.kind != "html" or not lacks_sheets(page.root):
            return page
        # Once for a level, and for the pages already fetched, a request is sent from here after all.
        self._has_late_sheets = True
        found = self.fetch_sheets(response)
        return page if found == page.style_sheets else page.but(style_sheets=found)

    def may_need_files(self, data: bytes) -> bool:
        """Whether a page may need linked files. It is a quick look, which spares most pages any more."""
        if self._contacts:
            return True
        if not (self._links or self._level.next):
            return False
        lowered = data.lower()
        return b"onclick" in lowered or b"javascript:" in lowered

    def add_linked_files(self, page: Page, sent: Request) -> Page:
        """Return the page with the contact pages and script files that the level turns out to need."""
        if self._contacts:
            page = self._contacts.attach(page, self._level)
        if self._links:
            read_rows(page, find_records(page, self._level.rows), self._links)
        if self._level.next:
            next_request(page, self._level.next, sent)
        return self._scripts.attach(page) if calls_unknown_function(page) else page
