"""Learning where a page states how many results there are."""

import re
from collections.abc import Iterator
from itertools import islice

from pagepluck.core.documents.nodes import Element, Node, element_of
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.text import visible_text
from pagepluck.core.errors import LearnError
from pagepluck.core.extract.totals import total_in
from pagepluck.core.infer.paths.routes import exact_way
from pagepluck.core.infer.paths.steps import name_test, steps_for
from pagepluck.core.model.requests import inputs_of
from pagepluck.core.words import tr

_WORD = re.compile(
    r"(?<![a-z])(?:result|match|record|entr(?=y|ies)|item|hit|listing|found|total|treffer|ergebnis|résultat"
    r"|risultat)|共|件|条|результат|найдено",
    re.IGNORECASE,
)
_OF = re.compile(r"\d (?:(?:out )?of|von|sur|de|di) \d")
_LONGEST = 160
_HOLDERS = 4


def looks_like_total(page: Page, node: Node) -> bool:
    element = element_of(node)
    text = "" if element is None else visible_text(_sentence(element))
    return len(text) < _LONGEST and bool(
        (_WORD.search(text) or _OF.search(text)) and total_in(text, inputs_of(page.keyword))
    )


def learn_total(page: Page, node: Node) -> str:
    """An XPath that rests on no number and no searched word, so that it holds for every search."""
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
    yield from (f"//{step}" for step in steps_for(page, element)[:-1])
    if word := _WORD.search(visible_text(element)):
        test = f"[contains(normalize-space(), '{word[0]}')]"
        yield f"//{name_test(element)}{test}[not(.//{name_test(element)}{test})]"
    for above in islice(element.iterancestors(), _HOLDERS):
        down = exact_way(above, element).xpath
        yield from (f"//{step}{down}" for step in steps_for(page, above)[:-1])
    yield exact_way(None, element).xpath
