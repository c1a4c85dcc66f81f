"""Detecting whether a page is HTML, XML or JSON, from its content as well as its label."""

import re
from typing import Literal, NamedTuple

from pagepluck.core.document.json_parser import looks_like_json
from pagepluck.core.document.spreadsheet_tree import has_even_columns

Kind = Literal["html", "xml", "json"]

_FIRST_TAG = re.compile(
    r"(?:\s++|<\?[^>]*+>|<!--.*?-->)*+<(?:!doctype\s+)?([^\s<>/\[]+)", re.IGNORECASE | re.DOTALL
)
_HTML_TAG = re.compile(r"html|head|body|meta|script|div", re.IGNORECASE)
_XML_ROOTS = ("rss", "feed", "rdf:RDF", "urlset", "sitemapindex")
_XML_LABEL = re.compile(r"(?<!xhtml)[/+]xml\b|\.(?:xml|rss|atom)$")
_LINES_LABEL = re.compile(r"ndjson\b|json-?l(?:ines)?\b|json-seq\b")
_JSON_LABEL = re.compile(r"json\b")
_TABLE_LABEL = re.compile(r"\bcsv\b|\btsv\b|(?:tab|comma)-separated|ms-?excel")
_WORKBOOK_LABEL = re.compile(r"spreadsheetml|\.xls[xm]$")
_PLAIN_LABEL = re.compile(r"(?:text/plain|\w+/octet-stream)?(?: \.(?!m?js$|css$)\w+)?$")
_SURELY_JSON = re.compile(r'\s*+(?:\[\s*+)?\{\s*"')


class DetectedFormat(NamedTuple):
    """A page's kind, as far as it can be told without parsing."""

    kind: Kind
    declared: bool = False
    """If not, a page that cannot be read as this kind is HTML after all."""
    lines: bool = False
    table: Literal["text", "workbook"] | None = None
    """For a table in a file, which is read as an HTML table."""


def detect_format(text: str, content_type: str | None, url: str) -> DetectedFormat:
    """The format that a page's first characters, content type and address point to."""
    label = _label(content_type, url)
    if first := _FIRST_TAG.match(text):
        return _markup_kind(text, first[1], label)
    if _is_named_table(content_type, url) and not _SURELY_JSON.match(text):
        return DetectedFormat("html", table="text")
    lines = bool(_LINES_LABEL.search(label))
    declared = lines or bool(_JSON_LABEL.search(label))
    if lines or (declared and text.strip()) or looks_like_json(text):
        return DetectedFormat("json", declared or bool(_SURELY_JSON.match(text)), lines)
    is_unlabelled = _PLAIN_LABEL.match(label) is not None
    return DetectedFormat("html", table="text" if is_unlabelled and has_even_columns(text) else None)


def is_workbook(start: bytes, content_type: str | None, url: str) -> bool:
    """Whether a file that starts with these bytes is an xlsx workbook."""
    return start.startswith(b"PK\3\4") and (
        b"xl/work" in start or _WORKBOOK_LABEL.search(_label(content_type, url)) is not None
    )


def _is_named_table(content_type: str | None, url: str) -> bool:
    return _TABLE_LABEL.search(f"{content_type or ''} {_label(None, url)}".lower()) is not None


def _markup_kind(text: str, root: str, label: str) -> DetectedFormat:
    if _HTML_TAG.fullmatch(root):
        return DetectedFormat("html")
    declared = bool(_XML_LABEL.search(label))
    if declared or root in _XML_ROOTS or text[:200].lstrip().startswith("<?xml"):
        return DetectedFormat("xml", declared or root in _XML_ROOTS or "html" not in label)
    return DetectedFormat("html")


def _label(content_type: str | None, url: str) -> str:
    """The media type, and the address's extension unless the type is HTML's."""
    media = (content_type or "").partition(";")[0].lower()
    if "html" in media:
        return media
    name = url.partition("?")[0].rpartition("/")[2]
    return f"{media} .{name.rpartition('.')[2].lower()}" if "." in name else media
