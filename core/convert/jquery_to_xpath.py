"""Translating jQuery's selectors to XPath. cssselect does the CSS in them; what jQuery adds is done here."""

import re
from itertools import islice, product

import cssselect

from pagepluck.core.convert.sitemap_file import PARENT
from pagepluck.core.document import check_xpath
from pagepluck.core.errors import SelectorError
from pagepluck.core.i18n import tr

_STRING = r"""\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_UNQUOTED = re.compile(
    rf"""{_STRING}|(:contains\()([^"')][^)]*)(?=\))|(\[[\w-]+[~|^$*!]?=)([^"'\]]+)(?=\])"""
)
_POSITION = re.compile(r":(first|last|even|odd|eq|gt|lt)(?![\w-])(\(_+\))?")
_POSITION_TESTS = {
    "first": "[1]",
    "last": "[last()]",
    "even": "[position() mod 2 = 1]",
    "odd": "[position() mod 2 = 0]",
    "eq": "[{}]",
    "gt": "[position() > {}]",
    "lt": "[position() < {}]",
}
_AXES = {">": "/", "~": "/following-sibling::", "+": "/following-sibling::*[1]/self::", " ": "/descendant::"}
_MOST_ALTERNATIVES = 100
_COMBINATOR = re.compile(r"[\s>+~]")


def jquery_to_xpath(selector: str, base: str) -> str:
    """Return the XPath of what a selector finds under the XPath `base`. An empty base is the page."""
    if selector.strip() == PARENT:
        return base or "/html"
    if not selector.strip():
        raise SelectorError(tr("its CSS selector is empty"))
    try:
        paths = [_translate_selector(part, base) for part in _split_at_commas(_quote_arguments(selector))]
        xpath = paths[0] if len(paths) == 1 else f"({' | '.join(paths)})"
        check_xpath(xpath)
    except (cssselect.SelectorError, SelectorError, ValueError, RecursionError) as error:
        raise SelectorError(
            tr("PagePluck cannot read its CSS selector, {}").format(selector.strip())
        ) from error
    return xpath


def match_test(*selectors: str) -> str:
    """Return an XPath step that tests whether an element is a match of these nested selectors.

    Positions such as `:eq(2)` are ignored: it serves to tell which ancestor of a match is which.
    """
    nested = [
        _split_at_commas(_strip_positions(_quote_arguments(css)))
        for css in selectors
        if css.strip() != PARENT
    ]
    descendant_selectors = (
        " ".join(parts).lstrip(" >") for parts in islice(product(*nested), _MOST_ALTERNATIVES)
    )
    others = "".join(f":not({parts})" for parts in descendant_selectors)
    return f"*[not(self::{_translate_css('*' + others)})]"


def _strip_positions(css: str) -> str:
    for position in reversed(list(_POSITION.finditer(_mask_brackets(css)))):
        before = css[: position.start()]
        css = before + "*" * (not before.rpartition(",")[2] or before[-1] in " >+~") + css[position.end() :]
    return css


def _translate_selector(css: str, base: str) -> str:
    """Translate one selector. A position such as `:eq(2)` counts among all the matches so far."""
    css, start = f" {css.strip()}", 0
    for position in _POSITION.finditer(_mask_brackets(css)):
        stretch = css[start : position.start()]
        path = _extend_path(base, stretch + "*" * bool(_COMBINATOR.match(stretch[-1:])))
        # A single step counts inside each element of the base, as jQuery does for each parent.
        single = not start and not _COMBINATOR.search(_mask_brackets(stretch).lstrip(" >"))
        base = (path if single else f"({path})") + _position_test(position[1], css[slice(*position.span(2))])
        start = position.end()
    path = _extend_path(base, css[start:])
    return re.sub(r"^(\.?)/descendant::", r"\1//", path) if base in ("", ".") else path


def _extend_path(base: str, css: str) -> str:
    if not css:
        return base
    if not _COMBINATOR.match(css):
        return f"{base}/self::{_translate_css(css)}"
    css = css.strip()
    axis, css = (css[0], css[1:]) if css[:1] in (">", "+", "~") else (" ", css)
    return f"{base or ('' if axis == ' ' else '/html')}{_AXES[axis]}{_translate_css(css)}"


def _position_test(name: str, argument: str) -> str:
    number = int(argument.strip("()")) if "{}" in _POSITION_TESTS[name] else 0
    return _POSITION_TESTS[name].format(number + 1 if number >= 0 else f"last() - {-number - 1}")


def _translate_css(css: str) -> str:
    return cssselect.HTMLTranslator().css_to_xpath(css, prefix="")


def _quote_arguments(css: str) -> str:
    """Add the quotes that jQuery lets `:contains(two words)` and `[page=2]` go without."""

    def quote(found: re.Match[str]) -> str:
        opening, text = found[1] or found[3], found[2] or found[4]
        return f'{opening}"{text.strip()}"' if opening and text.strip() else found[0]

    # A selector that was copied from a forum may have non-breaking spaces.
    return re.sub(rf"{_STRING}|(\s)", lambda found: " " if found[1] else found[0], _UNQUOTED.sub(quote, css))


def _split_at_commas(css: str) -> list[str]:
    commas = [found.start() for found in re.finditer(",", _mask_brackets(css))]
    return [css[after + 1 : end] for after, end in zip([-1, *commas], [*commas, len(css)], strict=True)]


def _mask_brackets(css: str) -> str:
    """Return a text of the same length, with `_` for whatever is in quotes or brackets."""
    letters, depth = [], 0
    for letter in re.sub(_STRING, lambda found: "_" * len(found[0]), css):
        depth -= letter in ")]"
        letters.append("_" if depth else letter)
        depth += letter in "(["
    return "".join(letters)
