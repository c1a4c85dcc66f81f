"""The parser and node names of JSON and XML trees. See docs/guide/reference/json-and-xml.md."""

import re
from typing import Any, Literal

from lxml import etree

from pagepluck.core.errors import PageError
from pagepluck.core.i18n import tr

MAX_DEPTH = 256
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class MalformedError(PageError):
    """The text is not the JSON or XML that it was taken for."""


class _EmptyResolver(etree.Resolver):
    """Answers every request for a DTD with nothing.

    With `collect_ids` off, libxml2 asks for a document's DTD even though `load_dtd` is off too.
    """

    def resolve(self, url: str | None, public_id: str | None, context: object, /) -> Any:
        return self.resolve_string("", context)


class DataParser(etree.XMLParser):
    """Builds one data tree and says where it came from.

    lxml keeps a tree's parser with the tree, so every node can reach this without its page.
    """

    def __init__(self, kind: Literal["json", "xml"]) -> None:
        # Only entities that the document spells out are expanded: none is loaded from a file or an address.
        super().__init__(  # type: ignore[call-arg]  # The stubs give these to __new__ alone.
            encoding="utf-8", resolve_entities="internal", no_network=True, huge_tree=True, collect_ids=False
        )
        self.resolvers.add(_EmptyResolver())
        self.kind = kind
        self.holder: etree._Element | None = None
        """For JSON inside a page: the element that holds it."""
        self.attribute: str | None = None
        """The holder's attribute with the JSON, when it is not in the holder's text."""
        self.starts: list[int] = []
        """Where in its text each of the outermost JSON values starts."""
        self.gathered = False
        """Whether the root gathers several values and is not itself written in the text."""


def data_parser_of(element: etree._Element) -> DataParser | None:
    """The parser that built an element's JSON or XML tree; None for HTML."""
    parser = element.getroottree().parser
    return parser if isinstance(parser, DataParser) else None


def is_data(node: object) -> bool:
    """Whether this node, or result of an XPath, is in a JSON or XML tree."""
    if isinstance(node, etree._Element):
        return data_parser_of(node) is not None
    owner = (
        node.getparent() if isinstance(node, etree._ElementUnicodeResult) else getattr(node, "owner", None)
    )
    return owner is not None and is_data(owner)


def is_json(element: etree._Element) -> bool:
    origin = data_parser_of(element)
    return origin is not None and origin.kind == "json"


def name_of(element: etree._Element, attribute: str | None = None) -> str:
    """An element's name, or its attribute's, as the source has it: `dc:creator`, not `{address}creator`."""
    name = attribute or str(element.tag)
    if not name.startswith("{"):
        return name
    space, _, local = name[1:].rpartition("}")
    known = (prefix for prefix, address in element.nsmap.items() if prefix and address == space)
    return f"{(None if attribute else element.prefix) or next(known, 'xml')}:{local}"


def key_of(element: etree._Element) -> str:
    """An element's JSON key or XML name."""
    key = element.get("key") if element.tag == "field" and is_json(element) else None
    return name_of(element) if key is None else key


def make_xml_safe(text: str) -> str:
    """The text with control characters as spaces, and lone surrogates replaced, so that XML can hold it."""
    return NOT_IN_XML.sub(lambda match: " " if match[0] < " " else "\ufffd", text)


def nesting_error(kind: str) -> PageError:
    """The error for JSON or XML that is nested too deeply."""
    return PageError(
        tr(
            "The {} is nested more than {} levels deep, which is more than PagePluck reads. "
            "Ask the site for a smaller part of the data."
        ).format(kind, MAX_DEPTH)
    )
