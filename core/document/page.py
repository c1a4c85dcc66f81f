"""A page: the bytes that arrived, their text, and the tree that every selector runs on."""

from __future__ import annotations

import re
import time
import weakref
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from w3lib.encoding import html_to_unicode

from pagepluck.core.document.embedded_json import EmbeddedJsonCache, embedded_json_of
from pagepluck.core.document.format_detection import DetectedFormat, Kind, detect_format, is_workbook
from pagepluck.core.document.html_parser import html_tree
from pagepluck.core.document.json_xml_nodes import MalformedError, is_data
from pagepluck.core.document.nodes import Element
from pagepluck.core.document.page_formats import HTML, XML_NAMESPACE, DocumentFormat, format_of
from pagepluck.core.document.styles.page_sheets import SheetTexts
from pagepluck.core.document.urls import join_url
from pagepluck.core.document.visibility import cascade_for
from pagepluck.core.document.xpath import evaluate

BuildHtml = Callable[[str, SheetTexts], Element]
"""Makes a tree from a page's text and its linked style sheets."""
_SAVED_FROM = re.compile(
    r"<!--\s*(?:saved from url=\(\d+\)|Page saved with \w+\s+url: )(https?://\S+?)\s*(?:-->|\s)"
)
ASSET_FOLDER_SUFFIXES = ("_files", "-Dateien", "_fichiers", "_archivos")
"""The endings of the folder in which a browser saves a page's pictures and frames."""
_SAVED_BESIDE = re.compile(rf"(?:\./)?[^/:?]+(?:{'|'.join(ASSET_FOLDER_SUFFIXES)})/")


@dataclass(frozen=True, eq=False, repr=False)
class Page:
    """An immutable page. Build one with `from_bytes`. It holds all that reading it needs, and sends nothing.

    The tree is made on first use and must not be changed.
    """

    data: bytes
    url: str
    content_type: str | None
    chosen_encoding: str | None
    keyword: str | tuple[str, ...] | None = None
    """The search keyword whose results this page shows."""
    scripts: str = ""
    """The text of those of its script files that say where its `onclick` links lead."""
    contact_pages: tuple[Page, ...] = ()
    """Those of its site's contact pages that give a contact fact which it lacks."""
    style_sheets: SheetTexts = field(default_factory=dict)
    """The text of its linked style sheets, by their addresses as written; None if one did not arrive."""
    fetched: float = field(default_factory=time.time)
    """When it arrived, which "3 days ago" is counted from."""
    left_out: int = 0
    """How many items were cut from its long lists, if it is a shortened copy."""
    build_html: BuildHtml = html_tree
    """A crawl gives one that builds only what it reads."""
    encoding: str = field(init=False)
    text: str = field(init=False)
    """The decoded bytes, with their own line endings."""
    _detected: DetectedFormat = field(init=False)

    def __post_init__(self) -> None:
        if is_workbook(self.data, self.content_type, self.url):
            vars(self).update(encoding="utf-8", text="", _detected=DetectedFormat("html", table="workbook"))
            return
        encoding = self.chosen_encoding
        # A site's JSON is UTF-8 by its standard, whatever a `meta` tag in one of its strings says.
        if self.content_type == "application/json" and self.url.startswith("http"):
            encoding = encoding or "utf-8"
        header = f"text/html; charset={encoding}" if encoding else self.content_type
        encoding, text = html_to_unicode(header, self.data, url=self.url or None)
        vars(self).update(
            encoding=encoding, text=text, _detected=detect_format(text, self.content_type, self.url)
        )

    @classmethod
    def from_bytes(
        cls, data: bytes, url: str = "", content_type: str | None = None, encoding: str | None = None
    ) -> Page:
        """Make a page. `content_type` is the response's header; `encoding` overrules the site's."""
        return cls(data, url, content_type, encoding)

    def but(self, **changes: Any) -> Page:
        """Return a changed copy, which builds a tree of its own."""
        return replace(self, **changes)

    def __reduce__(self) -> tuple[Any, ...]:
        return Page, (
            self.data,
            self.url,
            self.content_type,
            self.chosen_encoding,
            self.keyword,
            self.scripts,
            self.contact_pages,
            self.style_sheets,
            self.fetched,
            self.left_out,
        )

    @cached_property
    def source(self) -> str:
        """The decoded text. As in a browser, every line ends in `\\n`."""
        # Looking for one character is thirty times as quick as a `replace` that finds nothing.
        return self.text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in self.text else self.text

    @cached_property
    def format(self) -> DocumentFormat:
        """The page's format. What only looked like data, and cannot be read as that, is HTML."""
        guess = self._detected
        is_certain = guess.declared or guess.kind == "html" or is_data(self.root)
        return format_of(guess) if is_certain else HTML

    @property
    def kind(self) -> Kind:
        return self.format.kind

    @property
    def is_table_file(self) -> bool:
        """Whether it is a CSV, TSV or xlsx file."""
        return self._detected.table is not None

    @cached_property
    def root(self) -> Element:
        """The tree's root. Raises `PageError` for JSON or XML that is broken or nested too deeply."""
        root = self._build_tree()
        vars(self)["_embedded_json"] = EmbeddedJsonCache(root)
        return root

    @cached_property
    def nodes(self) -> list[Element]:
        """Every element, comment and instruction, in order, then those of `embedded`.

        A node's index here is its number.
        """
        before = reversed(list(self.root.itersiblings(preceding=True)))
        inside = (node for embedded in self.embedded for node in embedded.iter())
        return [*before, *self.root.iter(), *self.root.itersiblings(), *inside]

    @cached_property
    def embedded(self) -> list[Element]:
        """The root of each piece of JSON inside an HTML page."""
        holders = self.html_elements("*")
        return [embedded for holder in holders for embedded in embedded_json_of(holder)]

    @cached_property
    def numbers(self) -> dict[Element, int]:
        return {node: number for number, node in enumerate(self.nodes)}

    @cached_property
    def base_url(self) -> str:
        """The address against which relative addresses are resolved."""
        base = self.format.written_base(self.root)
        saved = self.url.startswith("file:") and _SAVED_FROM.search(self.text, 0, 4000)
        home = saved[1] if saved else self.url
        return (base and join_url(home, base)) or home

    @property
    def language(self) -> str | None:
        return self.root.get("lang") or self.root.get(f"{XML_NAMESPACE}lang") or None

    @property
    def title(self) -> str:
        return " ".join("".join(self.root.findtext(path, "") for path in self.format.title_paths).split())

    def html_elements(self, *tags: str) -> Iterator[Element]:
        """The elements with these tags, in order; none if the page is data."""
        return self.format.html_elements(self.root, *tags)

    def xpath(self, expression: str) -> Any:
        """Run an XPath from the root, and return a list of nodes, a string, a number or a boolean."""
        return evaluate(expression, self.root.getroottree())

    def absolute(self, address: str) -> str | None:
        """Resolve an address on this page to an absolute one; None if it cannot be read as one."""
        # A browser puts a saved page's pictures in a folder beside it.
        is_beside = self.url.startswith("file:") and _SAVED_BESIDE.match(address)
        return join_url(self.url if is_beside else self.base_url, address)

    def _build_tree(self) -> Element:
        try:
            root = format_of(self._detected).parse(self)
        except MalformedError:
            if self._detected.declared:
                raise
            root = HTML.parse(self)
        # The garbage collector cannot see a tree's size, and would let hundreds wait.
        if (cascade := cascade_for(root)).alters_text:
            weakref.finalize(self, cascade.drop_cache)
        return root
