"""Which parts of a page a level can reach, so that the rest of its tree need not be built.

A pruned tree holds the whole subtree of each match of a CSS selector, and the matches' ancestors with their
attributes. An XPath gives the same result on it if it has this shape:

1. steps down from the root that test only names and attributes, which ancestors keep;
2. an anchor step, for which the CSS matches at least what its name and leading attribute tests match,
   so that positions among those count the same;
3. steps and predicates that stay inside the anchor or, where the CSS matches its parent, inside that.

Anything else leaves the tree whole.
"""

import re
from collections.abc import Iterator

from pagepluck.core.document import BLOCKS, split_at
from pagepluck.core.extract.column_reader import columns_and_link
from pagepluck.core.extract.extractors.registry import extractor_for
from pagepluck.core.recipe import Column, CounterPaging, Level, RowRule, SiblingRows, TableRows

# Links depend on `base`, and CSS cannot see into a `template`.
_ALWAYS = ["base", "template"]
_USUAL_PARENTS = ", ".join([*sorted(BLOCKS), "a, b, body, font, label, span, strong, tbody, td, th, thead"])
_NAME = r"[a-z][a-z0-9-]*"
_TEXT = r"""('[^']*'|"[^"]*")"""
_ATTRIBUTE = rf"(?:concat\(' ', ?)?(?:normalize-space\()?@({_NAME})\)?(?:, ?' '\))?"
_ATTRIBUTE_TESTS = (
    re.compile(rf"{_ATTRIBUTE}(?: ?= ?{_TEXT})?"),
    re.compile(rf"(?:contains|starts-with)\({_ATTRIBUTE}, ?{_TEXT}\)"),
)
_LITERAL = re.compile(_TEXT)
_LEAVES = re.compile(
    r"\.\.|(?:ancestor|parent|preceding|following|namespace)[\w-]*\s*::|\b(?:id|lang|json)\s*\("
    r"|(?:^|[\s(\[,|=<>+-]|[^/:@]\*|(?:and|or|div|mod)(?<![/:@]div))/"
)
_STEP = re.compile(
    r"(?:((?:following|preceding)-sibling)::|descendant::|self::|@)?(?:[\w-]+|\*|(?:text|node)\(\))|\."
)


class _Unprovable(Exception):
    """Raised where a level may read outside what the selector keeps."""


def reachable_selector(level: Level) -> str | None:
    """A CSS selector for all that the level reads on a page, or None if that cannot be proved."""
    try:
        return ", ".join(dict.fromkeys([*_ALWAYS, *_level_selectors(level)]))
    except _Unprovable:
        return None


def _level_selectors(level: Level) -> Iterator[str]:
    _require(level.deeper is None)
    yield from ["table", '[role="row"]'] if level.headers else []
    if isinstance(level.rows, str):
        yield from _xpath_selectors(level.rows)
    elif isinstance(level.rows, SiblingRows):
        for path in split_at(level.rows.xpath, "|"):
            yield from _xpath_selectors(f"{path}/following-sibling::*")
    elif isinstance(level.rows, TableRows):
        yield from ("table", *_xpath_selectors(level.rows.xpath))
    else:
        # The end of paging is told by the text of the rows, which here is the whole page.
        _require(level.rows is None and level.next is None)
    for column in columns_and_link(level):
        for xpath in (column.xpath, *column.otherwise):
            yield from _column_selectors(column.but(xpath=xpath), None if column.once else level.rows)
    if level.total:
        yield from _xpath_selectors(level.total)
    if isinstance(level.next, str):
        # The link may be a button, which submits a form.
        yield from ("form", "input", "select", "textarea", "button", *_xpath_selectors(level.next))
    else:
        _require(level.next is None or isinstance(level.next, CounterPaging))


def _column_selectors(column: Column, rows: RowRule | None) -> Iterator[str]:
    in_row, in_run = rows is not None, isinstance(rows, SiblingRows)
    if column.is_from_request:
        return
    _require(not column.is_fact_or_label)
    if (others := extractor_for(column.take).also_reads) is None:
        raise _Unprovable
    yield from others
    if column.xpath is None:
        # A regex on a row's source needs every element's position; on the page's source it needs no tree.
        _require(column.cell is not None or in_row == (column.regex is None))
        return
    for path in split_at(column.xpath, "|"):
        if in_row and not path.lstrip("(").startswith("/"):
            _require(_looks_down(path) or _stays_inside(split_at(path, "/"), with_siblings=in_run))
        else:
            yield from _xpath_selectors(path, context_is_root=not in_row)


def _xpath_selectors(xpath: str, *, context_is_root: bool = False) -> Iterator[str]:
    for path in split_at(xpath, "|"):
        if nth := re.fullmatch(r"\((.+)\)\[(?:\d+|last\(\))\]((?:/@?[\w-]+)*)", path):
            _require(split_at(path, "[")[0] == f"({nth[1]})")
            yield from _xpath_selectors(nth[1], context_is_root=context_is_root)
        else:
            _require(path.startswith("/") or (context_is_root and path.startswith("./")))
            yield from _step_selectors([step for step in split_at(path, "/")[1:] if step])


def _step_selectors(steps: list[str]) -> list[str]:
    above: list[str] = []
    for step in steps:
        name, predicates = _split_step(step)
        if not re.fullmatch(rf"{_NAME}|\*", name):
            break
        tests = [_attribute_css(predicate) for predicate in predicates]
        leading = tests[: tests.index(None)] if None in tests else tests
        above.append(name + "".join(filter(None, leading)))
        if None in tests:
            _require(all(map(_looks_down, predicates)))
            break
    _require(bool(above))
    anchor, rest = above[-1], steps[len(above) :]
    _require(len(above) > 1 or anchor not in ("*", "html", "body"))
    if _stays_inside(rest):
        # No `>`: an element whose name XML forbids is unwrapped, which gives its children a new parent.
        return [" ".join(above)]
    _require(_stays_inside(rest, with_siblings=True))
    # For the same reason, a parent with an unusual name makes the root match, and so keeps the whole tree.
    return [f":has(> {anchor})", f"html:has(:not({_USUAL_PARENTS}) > {anchor})"]


def _attribute_css(predicate: str) -> str | None:
    """CSS that matches wherever a test of attributes alone holds; None for any other predicate."""
    css = ""
    for test in split_at(predicate, " and "):
        negated = re.fullmatch(r"not\((.*)\)", test)
        found = next(
            filter(None, (form.fullmatch(negated[1] if negated else test) for form in _ATTRIBUTE_TESTS)), None
        )
        if found is None:
            return None
        # Letter by letter, because control characters between them are dropped when the tree is built.
        letters = () if negated else dict.fromkeys(re.findall(r"[A-Za-z0-9]", found[2] or ""))
        css += "".join(f'[{found[1]}*="{letter}"]' for letter in letters)
    return css


def _stays_inside(steps: list[str], *, with_siblings: bool = False) -> bool:
    """Whether plain steps never leave the element that they start from, or else it and its siblings."""
    below = with_siblings
    for name, predicates in map(_split_step, filter(None, steps)):
        step = _STEP.fullmatch(name)
        if not step or (step[1] and not below) or not all(map(_looks_down, predicates)):
            return False
        below = below or bool(re.fullmatch(rf"{_NAME}|\*|text\(\)", name))
    return True


def _looks_down(expression: str) -> bool:
    return not _LEAVES.search(_LITERAL.sub("''", expression))


def _split_step(step: str) -> tuple[str, list[str]]:
    """A step's name test and its predicates."""
    name, *predicates = split_at(step, "[")
    _require(all(predicate.endswith("]") for predicate in predicates))
    return name, [predicate[:-1].strip() for predicate in predicates]


def _require(condition: bool) -> None:
    if not condition:
        raise _Unprovable
