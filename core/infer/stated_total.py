"""Learns where a page states how many results there are."""

import re
from collections.abc import Iterator
from itertools import islice

from pagepluck.core.document import Element, Node, Page, element_of, visible_text
from pagepluck.core.errors import LearnError
from pagepluck.core.extract import total_in
from pagepluck.core.i18n import tr
from pagepluck.core.infer.selectors.absolute_paths import positional_path
from pagepluck.core.infer.selectors.xpath_steps import name_test, stable_steps
from pagepluck.core.recipe import inputs_of

_WORD = re.compile(
    r"(?<![a-z])(?:result|match|record|entr(?=y|ies)|item|hit|listing|found|total|treffer|ergebnis|résultat"
    r"|risultat)|共|件|条|результат|найдено",
    re.IGNORECASE,
)
_OF = re.compile(r"\d (?:(?:out )?of|von|sur|de|di) \d")
_LONGEST = 160
_HOLDERS = 4


def looks_like_total(page: Page, node: Node) -> bool:
    """Tell whether a node is in words such as "4,312 results"."""
    element = element_of(node)
    text = "" if element is None else visible_text(_sentence(element))
    return len(text) < _LONGEST and bool(
        (_WORD.search(text) or _OF.search(text)) and total_in(text, inputs_of(page.keyword))
    )


def learn_total(page: Page, node: Node) -> str:
    """Return the total's XPath. It rests on no number and no searched word, so it holds for any search."""
    clicked, inputs = element_of(node), inputs_of(page.keyword)
    if clicked is None or (total := total_in(visible_text(clicked), inputs)) is None:
        raise LearnError(tr("That holds no number of results. Click words such as “4,312 results”."))
    # Which of a sentence's bold numbers is the total may differ from search to search.
    element = _sentence(clicked)
    element = element if total_in(visible_text(element), inputs) == total else clicked
    return next(path for path in _paths(page, element) if page.xpath(path)[:1] == [element])


def _sentence(element: Element) -> Element:
    above = element.getparent()
    is_bare = not re.search(r"[^\W\d]", visible_text(element))
    return above if is_bare and above is not None and len(visible_text(above)) < _LONGEST else element


def _paths(page: Page, element: Element) -> Iterator[str]:
    yield from (f"//{step}" for step in stable_steps(page, element)[:-1])
    if word := _WORD.search(visible_text(element)):
        test = f"[contains(normalize-space(), '{word[0]}')]"
        yield f"//{name_test(element)}{test}[not(.//{name_test(element)}{test})]"
    for above in islice(element.iterancestors(), _HOLDERS):
        down = positional_path(above, element).xpath
        yield from (f"//{step}{down}" for step in stable_steps(page, above)[:-1])
    yield positional_path(None, element).xpath
