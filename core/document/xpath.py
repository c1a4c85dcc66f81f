"""Running XPath 1.0, with its errors put in plain words."""

import re
import threading
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any

from lxml import etree

from pagepluck.core.document.embedded_json import embedded_json_at, holder_of, split_json_call
from pagepluck.core.document.nodes import Element
from pagepluck.core.errors import SelectorError
from pagepluck.core.i18n import QT_TR_NOOP, tr

_ADVICE = {
    "Unregistered function": QT_TR_NOOP(
        "it calls a function that XPath 1.0 does not have. Check the function's name"
    ),
    "Undefined namespace prefix": QT_TR_NOOP(
        "it has a name with a prefix. Write *[starts-with(name(), 'a:')] for a:*"
    ),
    "Undefined variable": QT_TR_NOOP("it uses a $variable. Put the value itself there"),
    "Invalid number of arguments": QT_TR_NOOP(
        "a function has too many or too few arguments. Check its commas"
    ),
    "Invalid type": QT_TR_NOOP(
        "a function or a / is given text or a number where it needs nodes. Check its arguments"
    ),
}
_PREFIXED = re.compile(r"""'[^']*'|"[^"]*"|(?<![\w.$-])([^\W\d][\w.-]*+:[^\W\d][\w.-]*+)(?!\s*\()""")


class _Compiled(threading.local):
    """A cache of compiled XPaths for each thread, since one is locked while it runs."""

    def __init__(self) -> None:
        self.get: Callable[[str], Callable[[Any], Any]] = lru_cache(2048)(_compile)


def _compile(expression: str) -> Callable[[Any], Any]:
    if call := split_json_call(expression):
        return partial(_evaluate_in_json, *map(_compile, call))
    # A prefix means what the document itself writes, so no namespace has to be declared.
    plain = _PREFIXED.sub(lambda found: f"*[name()='{found[1]}']" if found[1] else found[0], expression)
    # EXSLT's regular expressions are off: they cannot be timed out.
    return etree.XPath(plain, regexp=False, extensions=_FUNCTIONS if "alongside" in plain else None)


def _alongside(context: Any, arrays: object) -> list[Element]:
    """The XPath function `alongside`: the child of the first of `arrays` at the context node's index."""
    node = context.context_node
    parent, array = node.getparent(), arrays[0] if isinstance(arrays, list) and arrays else None
    if parent is None or not isinstance(array, Element):
        return []
    try:
        return [array[parent.index(node)]]
    except IndexError:
        return []


_FUNCTIONS: Any = {(None, "alongside"): _alongside}


def _evaluate_in_json(holders: Callable[[Any], Any], path: Callable[[Any], Any], context: Any) -> Any:
    results = [path(root) for root in embedded_json_at(holders(holder_of(context)))]
    if all(isinstance(result, list) for result in results):
        return [node for result in results for node in result]
    return results[0]


_compiled = _Compiled()


def evaluate(expression: str, context: Element | etree._ElementTree) -> Any:
    """Run an XPath from a node. Raises `SelectorError`, which says what is wrong with it."""
    try:
        return _compiled.get(expression)(context)
    except (etree.XPathError, ValueError) as error:
        raise SelectorError(
            tr("The XPath {} cannot be used: {}.").format(expression, _explain(expression, error))
        ) from error


def check_xpath(expression: str) -> None:
    """Raise `SelectorError` if the expression is broken whatever the page."""
    evaluate(expression, etree.Element("html"))


def find_separators(xpath: str, pattern: str) -> Iterator[re.Match[str]]:
    """Yield each match of a pattern, such as the slash between steps, outside quotes and brackets."""
    depth = 0
    for token in re.finditer(rf"""'[^']*'|"[^"]*"|(?P<cut>{pattern})|[\[(\])]""", xpath):
        if token["cut"] and depth == 0:
            yield token
        depth += (token[0] in "[(") - (token[0] in "])")


def split_with_separators(xpath: str, pattern: str) -> Iterator[tuple[str, str]]:
    """Yield each stretch between matches of `find_separators`, with the separator before it."""
    start, before = 0, ""
    for cut in find_separators(xpath, pattern):
        yield before, xpath[start : cut.start()]
        start, before = cut.end(), cut[0]
    yield before, xpath[start:]


def split_at(xpath: str, separator: str) -> list[str]:
    """Split outside quotes and brackets."""
    return [piece.strip() for _, piece in split_with_separators(xpath, re.escape(separator))]


def literal(text: str) -> str:
    """Any text as an XPath string. XPath has no escapes, so both kinds of quote need `concat`."""
    if "'" not in text:
        return f"'{text}'"
    if '"' not in text:
        return f'"{text}"'
    return "concat('" + "', \"'\", '".join(text.split("'")) + "')"


def _explain(expression: str, error: Exception) -> str:
    bare = re.sub(r"'[^']*'|\"[^\"]*\"", "", expression)
    if not expression.strip():
        return tr("it is empty. Click a value in the page to get one")
    if "'" in bare or '"' in bare:
        return tr("a quote is never closed. Add the closing quote")
    for opening, closing in ("[]", "()"):
        if bare.count(opening) > bare.count(closing):
            return tr("a {} is never closed. Add the {}").format(opening, closing)
        if bare.count(opening) < bare.count(closing):
            return tr("a {} has no {} before it. Remove it or add the {}").format(closing, opening, opening)
    if bare.rstrip().endswith(("/", "@", "::", "|")):
        return tr("it stops too soon. Add a name at the end")
    if re.search(r"\S.*\bjson\s*\(", bare):
        return tr("json(...) works only at the start. Put it first, and any test after it in [ ]")
    known = (tr(advice) for start, advice in _ADVICE.items() if str(error).startswith(start))
    return next(known, tr("it is not valid XPath. A valid one looks like //a[@class='title']"))
