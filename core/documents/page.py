"""A page: the bytes that arrived, their text, and the tree that every selector runs on."""

from __future__ import annotations

from functools import cached_property
from typing import Any, Literal
from urllib.parse import urljoin

from w3lib.encoding import html_to_unicode

from pagepluck.core.documents.html import html_tree
from pagepluck.core.documents.nodes import Element
from pagepluck.core.documents.xpath import evaluate

Kind = Literal["html", "xml", "json"]


class Page:
    """Build one with `from_bytes`. The tree is made on first use and must not be changed."""

    def __init__(self, data: bytes, url: str, content_type: str | None, encoding: str | None) -> None:
        self.data = data
        self.url = url
        self.content_type = content_type
        self.chosen_encoding = encoding
        header = f"text/html; charset={encoding}" if encoding else content_type
        self.encoding, self._text = html_to_unicode(header, data, url=url or None)
        self.kind: Kind = "html"

    @classmethod
    def from_bytes(
        cls, data: bytes, url: str = "", content_type: str | None = None, encoding: str | None = None
    ) -> Page:
        """`content_type` is the response's header; `encoding` overrules what the site declares."""
        return cls(data, url, content_type, encoding)

    def __reduce__(self) -> tuple[Any, ...]:
        return Page, (self.data, self.url, self.content_type, self.chosen_encoding)

    @cached_property
    def source(self) -> str:
        """The decoded text. As in a browser, every line ends in `\\n`."""
        return self._text.replace("\r\n", "\n").replace("\r", "\n")

    @cached_property
    def root(self) -> Element:
        return html_tree(self._text)

    @cached_property
    def nodes(self) -> list[Element]:
        """Every element, comment and instruction, in order. A node's place here is its number."""
        before = reversed(list(self.root.itersiblings(preceding=True)))
        return [*before, *self.root.iter(), *self.root.itersiblings()]

    @cached_property
    def numbers(self) -> dict[Element, int]:
        return {node: number for number, node in enumerate(self.nodes)}

    @cached_property
    def base_url(self) -> str:
        """What relative addresses are relative to."""
        base = next((node.get("href") for node in self.root.iter("base") if node.get("href")), None)
        return (base and _join(self.url, base)) or self.url

    @property
    def language(self) -> str | None:
        return self.root.get("lang") or None

    @property
    def title(self) -> str:
        return " ".join(self.root.findtext(".//title", "").split())

    def xpath(self, expression: str) -> Any:
        """Any XPath 1.0 result: a list of nodes, a string, a number or a boolean."""
        return evaluate(expression, self.root.getroottree())

    def absolute(self, address: str) -> str | None:
        """Where an address on this page leads; None if it cannot be read as one."""
        return _join(self.base_url, address)


def _join(base: str, address: str) -> str | None:
    try:
        return urljoin(base, address.strip())
    except ValueError:
        return None
