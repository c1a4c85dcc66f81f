"""The XPath tests by which a menu's rows name single categories: writing them, and reading them back."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pagepluck.core.document import find_separators, literal, split_at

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
    for branch in split_at(rows, " | "):
        starts = [found.start() for found in find_separators(branch, r"\[")]
        if not (branch.startswith("(") and branch.endswith("]") and starts):
            continue
        menu, tests = branch[: starts[-1]], branch[starts[-1] + 1 : -1]
        for test in split_at(tests, " or "):
            if found := _CATEGORY_TEST.match(test):
                name = "".join(map("".join, _QUOTED.findall(found[2] or found[1])))
                yield ChosenCategory(name.rstrip(" ([（"), f"{menu}[{test}]", menu)
