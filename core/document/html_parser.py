"""HTML to the tree that a browser builds.

lxml's own HTML parser is not a browser's, so turbohtml repairs the markup and lxml reads the result as XML.
"""

import re
from collections.abc import Iterator
from typing import cast

import turbohtml
from lxml import etree

from pagepluck.core.document.nodes import Element
from pagepluck.core.document.styles.cascade import Cascade, cascade_of
from pagepluck.core.document.styles.css_selectors import names_of
from pagepluck.core.document.styles.page_sheets import NO_SHEETS, SHEET_HOLDERS, SheetTexts, sheets_in

_AS_XML = turbohtml.Html(xml=True)
# With namespace declarations left in, `//a` would find nothing. The lookahead keeps the match inside a tag.
_NAMESPACE = re.compile(rb' xmlns(?::[^\s=]+)?="[^"]*"(?=(?: [^\s=<>"]+="[^"]*")*/?>)')


class HtmlTreeParser(etree.XMLParser):
    """Builds one tree and holds its styles. lxml keeps a tree's parser, so every element can reach them."""

    cascade: Cascade
    lacks_sheets: bool
    """Whether the page links to a sheet that it was not given."""
    cloaked: set[object] | None = None


def parse_html(source: str, *, locations: bool = False) -> turbohtml.Document:
    """Parse HTML as a browser does, into turbohtml's tree."""
    return turbohtml.parse(
        source, positions=False, source_locations=locations, allow_declarative_shadow_roots=False
    )


def html_tree(source: str, linked: SheetTexts = NO_SHEETS) -> Element:
    """Parse HTML to an lxml root that knows its styles. `linked` has the text of the linked sheets."""
    return _whole_tree(parse_html(source), linked)


def pruned_tree(document: turbohtml.Document, linked: SheetTexts, keep: str) -> Element | None:
    """Build only the matches of the selector `keep` and their ancestors; None if a style needs more."""
    top = document.root
    # `prune` looks only below the root.
    if top is None or top.matches(keep):
        return _whole_tree(document, linked)
    top.prune(f"{keep}, {SHEET_HOLDERS}")
    root = _as_lxml(top, linked)
    cascade = cast(HtmlTreeParser, root.getroottree().parser).cascade
    return None if cascade.depends_on_pruned(root, _names_around(top, keep)) else root


def _names_around(top: turbohtml.Element, keep: str) -> Iterator[set[str]]:
    """Yield the names of each element that is not inside a match."""
    yield from map(names_of, (top, *top.select(f":not(:is({keep}) *)")))


def _whole_tree(document: turbohtml.Document, linked: SheetTexts) -> Element:
    for node in tuple(document.children):
        if isinstance(node, turbohtml.Doctype):
            node.extract()
    return _as_lxml(document, linked)


def _as_lxml(node: turbohtml.Node, linked: SheetTexts) -> Element:
    xml = _NAMESPACE.sub(b"", node.encode(options=_AS_XML))
    parser = HtmlTreeParser(recover=True, huge_tree=True, resolve_entities=False, collect_ids=False)
    root = etree.fromstring(xml, parser)
    sheets, parser.lacks_sheets = sheets_in(root, linked)
    cascade = cascade_of(root, sheets, is_complete=not parser.lacks_sheets and None not in linked.values())
    parser.cascade = cascade.with_cache() if cascade.alters_text else cascade
    return root
