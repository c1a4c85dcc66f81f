"""The columns that a Web Scraper selector gives, under the names that Web Scraper gives them."""

import re

from pagepluck.core.convert.jquery_to_xpath import jquery_to_xpath, match_test
from pagepluck.core.convert.sitemap_file import SitemapSelector
from pagepluck.core.document import compile_regex, literal
from pagepluck.core.errors import SelectorError
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Column, Take

VALUES = ("Text", "HTML", "Link", "Image", "ElementAttribute", "Group")
JOIN = ", "

_INSIDE_THE_TAG = r"(?s)^<[^>]*>(.*)</[^>]*>$"
_HEADER_ROWS = 4


def value_columns(selector: SitemapSelector, xpath: str, *, joined: bool) -> list[Column]:
    """Return a selector's columns. Raises `SelectorError` with the reason if there can be none."""
    name, attribute = selector.id, selector.extract_attribute.strip()
    text = Column(name, xpath, join=JOIN if joined or selector.kind == "Group" else None)
    match selector.kind:
        case "Link":
            return [text, text.but(name=f"{name}-href", take=Take.LINK, type="link")]
        case "Image":
            return [
                text.but(name=f"{name}-src", take=Take.IMAGE, type="link", download=selector.download_image)
            ]
        case "HTML":
            return [text.but(take=Take.HTML, regex=_in_markup(selector.regex))]
        case "ElementAttribute" if not attribute:
            raise SelectorError(tr("it names no attribute"))
        case "ElementAttribute":
            text = text.but(take=f"@{attribute}")
        case "Group" if attribute:
            return [text, text.but(name=f"{name}-{attribute}", take=f"@{attribute}")]
    return [text.but(regex=_whole_match(selector.regex) if selector.regex else None)]


def table_columns(table: SitemapSelector, row: str) -> list[Column]:
    """Return a table's columns. Each finds its cell by its header's words, wherever that stands."""
    columns = []
    for column in (column for column in table.columns if column.extract):
        words = literal(" ".join(column.header.split()))
        header = f"{_header_row(table)}/*[normalize-space(translate(., '\xa0', ' ')) = {words}][1]"
        cell = f"{row}/*[count({header}/preceding-sibling::*) + count({header})]"
        columns.append(Column(column.name or column.header, cell))
    if not columns:
        raise SelectorError(tr("none of its columns is included"))
    return columns


def _header_row(table: SitemapSelector) -> str:
    """Return the XPath of the header row. It runs for every cell, so it tries only the first rows."""
    css, rows = table.table_header_row_selector.strip() or "thead tr", "ancestor::table[1]/*/tr"
    jquery_to_xpath(css, "")
    first = " | ".join(f"{rows}[{number}]" for number in range(1, _HEADER_ROWS + 1))
    numbered = re.search(r":eq\((\d+)\)$", css)
    return f"({first})[self::{match_test(css)}][{int(numbered[1]) + 1 if numbered else 1}]"


def _whole_match(pattern: str, before: str = "") -> str:
    """Convert a JavaScript regex, whose value is its whole match, to one whose value is its first group."""

    def convert(piece: re.Match[str]) -> str:
        return rf"\g<{int(piece[1]) + 1}>" if piece[1] else r"[\s\S]" if piece[0] == "[^]" else piece[0]

    ours = re.sub(r"\\([1-9])|\\.|\[\^\]", convert, pattern)
    only_ascii = "(?a)" if re.search(r"\\[wWbB]", pattern) else ""
    try:
        compile_regex(grouped := f"{only_ascii}{before}({ours})")
        is_plain = compile_regex(grouped).groups == 1 and not before
        return only_ascii + ours if is_plain and compile_regex(ours) else grouped
    except SelectorError as error:
        raise SelectorError(tr("PagePluck cannot read its regex, {}").format(pattern)) from error


def _in_markup(pattern: str) -> str:
    """Return a regex that searches only inside an element, since `take = "html"` includes its own tags."""
    if not pattern:
        return _INSIDE_THE_TAG
    skipped = "" if pattern.startswith("^") else r"[\s\S]*?"
    inner = re.sub(r"(?<!\\)\$$", "(?=</[^>]*>$)", pattern.removeprefix("^"))
    return _whole_match(inner, before=f"^<[^>]*>{skipped}") + r"(?=[\s\S]*</[^>]*>$)"
