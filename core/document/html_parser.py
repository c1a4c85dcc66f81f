"""HTML to the tree that a browser builds.

lxml's own HTML parser is not a browser's, so turbohtml repairs the markup and lxml reads the result as XML.
"""

import re

import turbohtml
from lxml import etree

from pagepluck.core.document.nodes import Element
from pagepluck.core.document.styles.cascade import Cascade, cascade_of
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


def html_tree(source: str, linked: SheetTexts = NO_SHEETS, *, keep: str | None = None) -> Element:
    """Parse HTML to an lxml root that knows its styles. `linked` has the text of the linked sheets.

    With the selector `keep`, only its matches and their ancestors are built, unless a style needs more.
    """
    root = as_lxml(parse_html(source), linked, keep)
    return html_tree(source, linked) if root is None else root


def as_lxml(document: turbohtml.Document, linked: SheetTexts, keep: str | None) -> Element | None:
    """Convert turbohtml's tree to lxml's, pruned to `keep`; None if its styles depend on what was pruned."""
    for node in tuple(document.children):
        if isinstance(node, turbohtml.Doctype):
            node.extract()
    # `prune` looks only below the root.
    if keep and document.root and not document.root.matches(keep):
        document.root.prune(f"{keep}, {SHEET_HOLDERS}")
    xml = _NAMESPACE.sub(b"", document.encode(options=_AS_XML))
    parser = HtmlTreeParser(recover=True, huge_tree=True, resolve_entities=False, collect_ids=False)
    root = etree.fromstring(xml, parser)
    sheets, parser.lacks_sheets = sheets_in(root, linked)
    cascade = cascade_of(root, sheets, is_complete=not parser.lacks_sheets and None not in linked.values())
    parser.cascade = cascade.with_cache() if cascade.alters_text and not keep else cascade
    return None if keep and cascade.depends_on_siblings(root) else root
