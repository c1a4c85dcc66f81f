"""Writing an expression or a whole recipe as a Python script, for "Copy as Python".

Whatever comes from a page or a user is written with `repr`, so it stays text.
"""

import re
from contextlib import suppress
from math import isfinite
from typing import Any

from lxml import etree, html

from pagepluck.core.document import Page, compile_regex
from pagepluck.core.extract import Language, css_to_xpath
from pagepluck.core.recipe import FrozenStruct, Recipe, Request, RowRule

_WIDTH = 100
_PRINT = """\
for match in found if isinstance(found, list) else [found]:
    print("".join(match.itertext()).strip() if hasattr(match, "itertext") else match)
"""


def expression_script(
    page: Page, request: Request, language: Language, expression: str, rows: RowRule | None = None
) -> str:
    """Write a script that fetches the page and prints the matches, a relative XPath's in each row."""
    imports, fetching = _fetch_code(request)
    if language == "regex":
        library, finding = _regex_lines(page, expression)
    else:
        xpath = css_to_xpath(expression, page) if language == "css" else expression
        rows_xpath = rows if isinstance(rows, str) else getattr(rows, "xpath", None)
        library, finding = _xpath_lines(page, xpath, rows_xpath if xpath.lstrip().startswith(".") else None)
    return f"{imports}\n{library}\n\n{fetching}\n{finding}"


def recipe_script(recipe: Recipe, output: str) -> str:
    """Write a script that runs the recipe. It imports only from `pagepluck.core`."""
    names = {"run"}
    code = _value_code(recipe, names, "")
    return (
        f"from pagepluck.core import {', '.join(sorted(names))}\n\nrecipe = {code}\n\n"
        "# A large run starts further processes, which import this file again.\n"
        'if __name__ == "__main__":\n'
        f"    summary = run(recipe, {output!r})\n"
        "    print(summary.headline)\n"
    )


def _fetch_code(request: Request) -> tuple[str, str]:
    if request.url.startswith("file:"):
        return "from urllib.request import urlopen", f"data = urlopen({request.url!r}).read()"
    body = f", data={request.body!r}, headers={{'Content-Type': {request.content_type!r}}}"
    call = f"requests.{request.method.lower()}({request.url!r}{body if request.body else ''}, timeout=30)"
    return "import requests", f"response = {call}\nresponse.raise_for_status()\ndata = response.content"


def _decode_code(page: Page) -> str:
    return f"data.decode({page.encoding!r}, 'replace')"


def _regex_lines(page: Page, pattern: str) -> tuple[str, str]:
    group = 1 if compile_regex(pattern).groups else 0
    library = "re"
    try:
        re.compile(pattern)
    except re.error:
        library = "regex"
    text = _decode_code(page) + (r".replace('\r\n', '\n')" if b"\r" in page.data else "")
    loop = f"for match in {library}.finditer({pattern!r}, text):\n    print(match[{group}])\n"
    return f"import {library}", f"text = {text}\n{loop}"


def _xpath_lines(page: Page, xpath: str, rows: str | None) -> tuple[str, str]:
    """Return the import and the code for an XPath, with lxml alone if its own parser gives the same."""
    wanted = _match_texts(page.xpath, xpath, rows)
    for choice in ((xpath, rows), (_without_tbody(xpath), rows and _without_tbody(rows))):
        with suppress(etree.LxmlError, ValueError, LookupError):
            library, parsing, tree = _lxml_tree(page)
            if _match_texts(tree.xpath, *choice) == wanted:
                return f"from lxml import {library}", f"tree = {library}.{parsing}\n{_find_code(*choice)}"
    parsing = f"Page.from_bytes(data, content_type={page.content_type!r}, encoding={page.encoding!r})"
    why = "# lxml alone finds other matches on this page, so PagePluck builds the tree."
    return "from pagepluck.core import Page", f"{why}\ntree = {parsing}\n{_find_code(xpath, rows)}"


def _lxml_tree(page: Page) -> tuple[str, str, Any]:
    if page.kind == "html":
        tree = html.document_fromstring(page.data.decode(page.encoding, "replace"))
        return "html", f"document_fromstring({_decode_code(page)})", tree
    return "etree", "fromstring(data)", etree.fromstring(page.data)


def _without_tbody(xpath: str) -> str:
    return re.sub(r"/tbody(?:\[1\])?(?=/)", "", xpath)


def _find_code(xpath: str, rows: str | None) -> str:
    if rows is None:
        return f"found = tree.xpath({xpath!r})\n{_PRINT}"
    each = "".join(f"    {line}\n" for line in _PRINT.splitlines())
    return f"for row in tree.xpath({rows!r}):\n    found = row.xpath({xpath!r})\n{each}"


def _match_texts(find: Any, xpath: str, rows: str | None) -> list[list[str]]:
    results = [row.xpath(xpath) for row in find(rows)] if rows else [find(xpath)]
    matches = (match for found in results for match in (found if isinstance(found, list) else [found]))
    return [
        ("".join(match.itertext()) if hasattr(match, "itertext") else str(match)).split() for match in matches
    ]


def _value_code(value: object, names: set[str], indent: str) -> str:
    """Write the Python that makes a value. `names` collects what it must import."""
    inner = indent + "    "
    if isinstance(value, FrozenStruct):
        kind = type(value)
        names.add(kind.__name__)
        start_first = sorted(value.given().items(), key=lambda field: field[0] != "start")
        parts = [f"{name}={_value_code(part, names, inner)}" for name, part in start_first]
        return _format_call(kind.__name__, parts, indent)
    if isinstance(value, tuple):
        return _format_call("", [_value_code(part, names, inner) for part in value], indent)
    return f"float({str(value)!r})" if isinstance(value, float) and not isfinite(value) else repr(value)


def _format_call(name: str, parts: list[str], indent: str) -> str:
    line = f"{name}({', '.join(parts)}{',' if len(parts) == 1 and not name else ''})"
    if "\n" not in line and len(indent + line) <= _WIDTH:
        return line
    return f"{name}(\n" + "".join(f"{indent}    {part},\n" for part in parts) + f"{indent})"
