"""XML as a tree, without its default namespaces, so that `//entry/title` finds an Atom feed's titles."""

import re
from html.entities import html5

from lxml import etree

from pagepluck.core.document.json_xml_nodes import (
    MAX_DEPTH,
    DataParser,
    MalformedError,
    make_xml_safe,
    nesting_error,
)
from pagepluck.core.i18n import tr

# The text is decoded already, and feeds often have a blank line before this, which XML forbids.
_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*>")
_AMPERSAND = re.compile(r"<!\[CDATA\[.*?(?:\]\]>|\Z)|&(#\d+;|#x[0-9a-fA-F]+;|[\w.-]+;)?", re.DOTALL)
_CONTROL = re.compile(r"#0*(?:[0-8]|1[124-9]|2\d|3[01]);|#x0*(?:[0-8bcef]|1[\da-f]);", re.IGNORECASE)
_OWN_ENTITY = re.compile(r"<!ENTITY\s+([\w.-]+)\s+[\"']")
_PAST_THE_LIMIT = "boolean(" + "/*" * (MAX_DEPTH + 1) + ")"


def build_xml_tree(source: str) -> etree._Element:
    """Parse XML to its tree. Raises `MalformedError`, which says where it is broken."""
    text = _DECLARATION.sub(lambda found: "\n" * found[0].count("\n"), source)
    try:
        root = etree.fromstring(text.encode(), DataParser("xml"))
    except etree.XMLSyntaxError:
        root = _repair_and_parse(text)
    if root.xpath(_PAST_THE_LIMIT):
        raise nesting_error("XML")
    if "xmlns=" in text or "xmlns =" in text:
        _drop_default_namespaces(root)
    return root


def _repair_and_parse(text: str) -> etree._Element:
    """Parse XML after mending only what loses nothing. lxml's own recovery drops text in silence."""
    known = {f"{name};" for name in ("amp", "lt", "gt", "quot", "apos", *_OWN_ENTITY.findall(text))}
    mended = _AMPERSAND.sub(lambda found: _rewrite_reference(found, known), make_xml_safe(text))
    try:
        return etree.fromstring(mended.encode(), DataParser("xml"))
    except etree.XMLSyntaxError as error:
        cause = re.sub(r",? line \d+, column \d+$", "", error.msg).strip()
        if "depth" in cause and "entity" not in cause:
            raise nesting_error("XML") from error
        if "amplification" in cause:
            cause = tr("its entities grow to many times the size of the document")
        raise MalformedError(
            tr(
                "The XML is broken at line {}: {}. "
                "If it is a file, correct it there; if not, load it again or check the address."
            ).format(error.lineno, cause)
        ) from error


def _rewrite_reference(found: re.Match[str], known: set[str]) -> str:
    """Rewrite one `&` for XML: HTML's entities as characters, and any unknown one as text."""
    name = found[1] or ""
    if _CONTROL.fullmatch(name):
        return " "
    if found[0].startswith("<") or name.startswith("#") or name in known:
        return found[0]
    return "".join(f"&#{ord(letter)};" for letter in html5[name]) if name in html5 else f"&amp;{name}"


def _drop_default_namespaces(root: etree._Element) -> None:
    for element in root.iter("*"):
        if element.prefix is None:
            element.tag = str(element.tag).rpartition("}")[2]
    etree.cleanup_namespaces(root)
