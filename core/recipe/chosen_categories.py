"""The XPath tests by which a menu's rows name single categories: writing them, and reading them back."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pagepluck.core.document import literal

_TEXT = r"""concat\((?:(?:'[^']*'|"[^"]*")(?:, )?)+\)|'[^']*'|"[^"]*\""""
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")
_CATEGORY_TEST = re.compile(rf"""\(?@href=({_TEXT})(?: or [^'"]*?({_TEXT}))?""")


class ChosenCategory(NamedTuple):
    name: str
    """Its label, or its address if it is known by that alone."""
    xpath: str
    menu: str
    """The XPath of the entries that it was chosen from."""


def category_test(menu: str, href: str, label_test: str | None) -> str:
    """Return a test for a menu's entry: by its address or, once no entry has that, by its label.

    The label is the first text in `label_test`.
    """
    by_address = f"@href={literal(href)}"
    return f"({by_address} or {label_test} and not(({menu})[{by_address}]))" if label_test else by_address


def find_chosen_categories(rows: str) -> Iterator[ChosenCategory]:
    """Yield the categories that a menu's XPath takes by name. Those that it leaves out are not among them."""
    for branch in _split(rows, " | "):
        starts = [at for at in _outermost(branch) if branch[at] == "["]
        if not (branch.startswith("(") and branch.endswith("]") and starts):
            continue
        menu, tests = branch[: starts[-1]], branch[starts[-1] + 1 : -1]
        for test in _split(tests, " or "):
            if found := _CATEGORY_TEST.match(test):
                name = "".join(map("".join, _QUOTED.findall(found[2] or found[1])))
                yield ChosenCategory(name.rstrip(" ([（"), f"{menu}[{test}]", menu)


def _split(expression: str, operator: str) -> list[str]:
    cuts = [at for at in _outermost(expression) if expression.startswith(operator, at)]
    starts = [0, *(at + len(operator) for at in cuts)]
    return [expression[start:end] for start, end in zip(starts, [*cuts, len(expression)], strict=True)]


def _outermost(expression: str) -> Iterator[int]:
    """Yield the places that are in no brackets and no quotes."""
    depth = 0
    for at, character in enumerate(_QUOTED.sub(lambda text: "_" * len(text[0]), expression)):
        if depth == 0 and character != "_":
            yield at
        depth += (character in "([") - (character in ")]")
