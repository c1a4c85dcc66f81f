"""What differs between HTML, XML and JSON pages. A `Page` chooses its format once, and asks it."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING

import turbohtml
from lxml import etree

from pagepluck.core.document.format_detection import DetectedFormat, Kind
from pagepluck.core.document.html_parser import parse_html
from pagepluck.core.document.json_tree import as_json, build_json_tree
from pagepluck.core.document.json_xml_nodes import data_parser_of
from pagepluck.core.document.nodes import Element
from pagepluck.core.document.spreadsheet_tree import build_table_tree, read_delimited, read_workbook
from pagepluck.core.document.tag_spans import TagSpans, html_tags, json_tags, xml_tags
from pagepluck.core.document.xml_tree import build_xml_tree

if TYPE_CHECKING:
    from pagepluck.core.document.page import Page

XML_NAMESPACE = "{http://www.w3.org/XML/1998/namespace}"


class DocumentFormat(ABC):
    """The behaviour of one kind of page. The defaults are those of data."""

    kind: Kind
    title_paths: tuple[str, ...] = ("title", "channel/title")

    @abstractmethod
    def parse(self, page: Page) -> Element:
        """Build the page's tree. Raises `MalformedError` if the page is not of this format."""

    @abstractmethod
    def tag_spans(self, page: Page) -> TagSpans:
        """Where each element starts and ends in the page's source."""

    @abstractmethod
    def pretty_source(self, page: Page) -> str:
        """The page's source with one node a line, indented."""

    def written_base(self, root: Element) -> str | None:
        """The address that the document itself says its links are relative to."""
        return root.get(f"{XML_NAMESPACE}base")

    def html_elements(self, root: Element, *tags: str) -> Iterator[Element]:
        """The HTML elements with these tags. In data, a `form` or an `a` is only a name."""
        return iter(())


class HtmlFormat(DocumentFormat):
    """An HTML page, parsed as a browser parses it."""

    kind = "html"
    title_paths = (".//title",)

    def parse(self, page: Page) -> Element:
        return page.build_html(page.text, page.style_sheets)

    def tag_spans(self, page: Page) -> TagSpans:
        return html_tags(page.source, page.root)

    def pretty_source(self, page: Page) -> str:
        return parse_html(page.source).serialize(turbohtml.Html(layout=turbohtml.Indent(2)))

    def written_base(self, root: Element) -> str | None:
        return next(filter(None, (node.get("href") for node in root.iter("base"))), None)

    def html_elements(self, root: Element, *tags: str) -> Iterator[Element]:
        return root.iter(*tags)


class TableFormat(HtmlFormat):
    """A CSV file or a workbook. Its tree is an HTML table, and its source stays the file's own text."""

    def __init__(self, *, is_workbook: bool) -> None:
        self._is_workbook = is_workbook

    def parse(self, page: Page) -> Element:
        if self._is_workbook:
            # Its numbers are written out with a decimal point.
            return build_table_tree(read_workbook(page.data, page.url), page.url, "en")
        return build_table_tree(read_delimited(page.source), page.url)

    def tag_spans(self, page: Page) -> TagSpans:
        return TagSpans()

    def pretty_source(self, page: Page) -> str:
        return page.source


class XmlFormat(DocumentFormat):
    """An XML document or feed."""

    kind = "xml"

    def parse(self, page: Page) -> Element:
        return build_xml_tree(page.source)

    def tag_spans(self, page: Page) -> TagSpans:
        return xml_tags(page.source, page.nodes)

    def pretty_source(self, page: Page) -> str:
        etree.indent(tree := copy.deepcopy(page.root.getroottree()))
        return etree.tostring(tree, encoding="unicode", pretty_print=True)


class JsonFormat(DocumentFormat):
    """A JSON document, or with `lines` one JSON value a line."""

    kind = "json"

    def __init__(self, lines: bool) -> None:
        self._lines = lines

    def parse(self, page: Page) -> Element:
        return build_json_tree(page.source, lines=self._lines)

    def tag_spans(self, page: Page) -> TagSpans:
        parser = data_parser_of(page.root)
        assert parser is not None
        return json_tags(page.source, page.root, parser)

    def pretty_source(self, page: Page) -> str:
        import msgspec

        try:
            return msgspec.json.format(as_json(page.root))
        except msgspec.DecodeError:  # NaN and Infinity are read, but are not JSON.
            return page.source


HTML = HtmlFormat()


def format_of(detected: DetectedFormat) -> DocumentFormat:
    """Return the behaviour of a detected format."""
    if detected.table:
        return TableFormat(is_workbook=detected.table == "workbook")
    return {"html": HTML, "xml": XmlFormat(), "json": JsonFormat(detected.lines)}[detected.kind]
