"""HTML to the tree that a browser builds.

lxml's own HTML parser is not a browser's, so turbohtml repairs the markup and lxml reads the result as XML.
"""

import re

import turbohtml
from lxml import etree

from pagepluck.core.document.nodes import Element

_AS_XML = turbohtml.Html(xml=True)
# With namespace declarations left in, `//a` would find nothing. The lookahead keeps the match inside a tag.
_NAMESPACE = re.compile(rb' xmlns(?::[^\s=]+)?="[^"]*"(?=(?: [^\s=<>"]+="[^"]*")*/?>)')


def parse_html(source: str, *, locations: bool = False) -> turbohtml.Document:
    """Parse HTML as a browser does, into turbohtml's tree."""
    return turbohtml.parse(
        source, positions=False, source_locations=locations, allow_declarative_shadow_roots=False
    )


def html_tree(source: str, keep: str | None = None) -> Element:
    """Parse HTML to an lxml root. With the selector `keep`, only its matches and their ancestors."""
    return as_lxml(parse_html(source), keep)


def as_lxml(document: turbohtml.Document, keep: str | None) -> Element:
    """Convert turbohtml's tree to lxml's, pruned to the matches of `keep` if it is given."""
    for node in tuple(document.children):
        if isinstance(node, turbohtml.Doctype):
            node.extract()
    # `prune` looks only below the root.
    if keep and document.root and not document.root.matches(keep):
        document.root.prune(keep)
    xml = _NAMESPACE.sub(b"", document.encode(options=_AS_XML))
    parser = etree.XMLParser(recover=True, huge_tree=True, resolve_entities=False, collect_ids=False)
    return etree.fromstring(xml, parser)
