"""The attributes of an element that will hold on a site's other pages, and XPath steps that name them."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pagepluck.core.documents.nodes import Element
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.xpath import literal

# How likely a class or id is to be different on the next page, or after the site's next release.
MEANINGFUL, LAYOUT, NUMBERED, GENERATED, STATE = 0.0, 0.8, 1.5, 3.5, 5.0

_STATE = re.compile(
    r"(?:^|[-_])(?:odd|even|alt|alternate|first|last|active|current|selected|hover|focus|open|closed|visited"
    r"|unread|loaded|lazyloaded|instock|outofstock|sticky|featured|sort|sorted)\d?$|^(?:is|has|no|not|ng)-|^(?:odd|even)"
    r"|^(?:zero|one|two|three|four|five)$|(?:stars?|rating|rated)[-_]?\d"
    r"|^(?:category|tag|author|status|product_cat|product_tag)-(?!name|link|list|title|item|product|label)",
    re.IGNORECASE,
)
_GENERATED = re.compile(
    r"^(?:css|sc|jsx|svelte|emotion|jss|astro)-|\d{3}|\d[a-zA-Z]+\d|[a-zA-Z]\d+[a-zA-Z]{2}|^_\w{4,}$|^:"
    r"|^(?=[a-zA-Z]{5,8}$)(?:[a-z]*[A-Z][a-z]?(?![a-z])){2}|^[a-z]?(?=.*\d)[0-9a-f]{6,}$"
)
_LAYOUT = re.compile(
    r"[:\[/]|^(?:col|cols|span|grid|flex|text|font|bg|border|rounded|shadow|pull|float|align|justify|items"
    r"|transition|duration|cursor|opacity|object|aspect|ring|min|max|shrink|grow|whitespace|line|Mui[A-Za-z]+"
    r"|gap|space|hidden|visible|small|medium|large|leading|tracking|overflow|[mp][trblxyse]?|[dwhz]|f[swlr])"
    r"(?:-|\d)|^(?:clearfix|clear|cf|row|col|left|right|center|flex|grid|block|inline|relative|absolute|bold"
    r"|small|container|wrapper|inner|border|rounded|shadow|truncate|nowrap|group|f[lr])$"
)
# CSS modules write Card_title__3xYz1: the start is the author's, the end is the build's.
_MODULE = re.compile(r"([A-Za-z][\w-]{3,}?__)(?=[\w-]*[A-Z\d])(?![a-z]+(?:[A-Z][a-z]{2,})*\d?$)[\w-]{5,8}")
_NAMING = ("itemprop", "itemtype", "data-testid", "data-test", "data-qa", "data-cy", "data-label", "data-th")
_DESCRIBING = ("data-field", "data-stat", "property", "headers", "role", "rel", "name")
_PLAIN_NAME = re.compile(r"[^\W\d][\w.-]*")


class Test(NamedTuple):
    """A piece of XPath, and how much is risked by relying on it: 0 for a name that says what a thing is."""

    xpath: str
    risk: float


@lru_cache(16384)
def risk_of(name: str) -> float:
    """How unsafe a class or an id is to rely on."""
    if _STATE.search(name):
        return STATE
    if _GENERATED.search(name) or _MODULE.fullmatch(name):
        return GENERATED
    if _LAYOUT.search(name):
        return LAYOUT
    return NUMBERED if any(map(str.isdigit, name)) else MEANINGFUL


def is_stable(name: str) -> bool:
    """Whether a class or an id is neither generated (`css-1x9f2k`, `post-1234`) nor a state (`odd`)."""
    return risk_of(name) < GENERATED


def stable_classes(element: Element) -> list[str]:
    """The element's stable classes, the most telling first."""
    return sorted(filter(is_stable, element.get("class", "").split()), key=risk_of)


def stable_id(element: Element) -> str | None:
    name = element.get("id")
    return name if name and is_stable(name) else None


def name_test(element: Element) -> str:
    """The element's tag, as XPath must write it."""
    tag = str(element.tag)
    return tag if _PLAIN_NAME.fullmatch(tag) else f"*[local-name()={literal(_local_name(tag))}]"


def attribute_step(name: str) -> str:
    return f"@{name}" if _PLAIN_NAME.fullmatch(name) else f"@*[local-name()={literal(_local_name(name))}]"


def class_test(page: Page, tag: str, name: str) -> str:
    """A predicate for one class. It allows further classes, which other pages may add."""
    written = _class_attributes(page)[tag]
    holders = [text for text in written if name in text]
    # "price" is also in "old-price", which a page with nothing on sale does not show.
    if len(name) > 2 and name.lower() != "price" and all(name in text.split() for text in holders):
        return f"contains(@class,{literal(name)})"
    spaced = "normalize-space(@class)" if any("\n" in text or "\t" in text for text in holders) else "@class"
    return f"contains(concat(' ',{spaced},' '),{literal(f' {name} ')})"


def attribute_tests(page: Page, element: Element) -> list[Test]:
    """Predicates that the element passes, the safest first. Those below `GENERATED` in risk are stable."""
    tests = [*_class_tests(page, element), *_id_tests(element)]
    for names, risk in ((_NAMING, -0.2), (_DESCRIBING, 0.5)):
        values = ((name, element.get(name)) for name in names)
        tests += [
            Test(f"@{name}={literal(value)}", risk + (0 if is_stable(value) else GENERATED))
            for name, value in values
            if value and len(value) < 60
        ]
    return sorted(tests, key=lambda test: test.risk)


def steps_for(page: Page, element: Element) -> list[str]:
    """Steps such as `p[@id='price']` that rest on stable attributes, best first, and then the bare tag."""
    tag = name_test(element)
    return [
        *(f"{tag}[{test.xpath}]" for test in attribute_tests(page, element) if test.risk < GENERATED),
        tag,
    ]


def text_test(element: Element) -> str | None:
    """A predicate for an element's whole text, if that is short enough to be a label."""
    text = str(element.xpath("normalize-space()"))
    return f"normalize-space()={literal(text)}" if text.strip() and len(text) <= 40 else None


def position_of(element: Element) -> int:
    """Its place among the siblings with its tag, from 1."""
    return 1 + sum(1 for _ in element.itersiblings(str(element.tag), preceding=True))


def position_step(element: Element) -> str:
    """`li[3]`, or `li` if it is the only one."""
    place = position_of(element)
    alone = place == 1 and next(element.itersiblings(str(element.tag)), None) is None
    return name_test(element) if alone else f"{name_test(element)}[{place}]"


def wrapper_of(element: Element) -> Element:
    """The parent; for the root, the root."""
    parent = element.getparent()
    return element if parent is None else parent


def chain(top: Element | None, element: Element) -> list[Element]:
    """The elements below `top` on the way down to `element`; from the root if `top` is None."""
    found = []
    node: Element | None = element
    while node is not None and node is not top:
        found.append(node)
        node = node.getparent()
    return found[::-1]


def _class_tests(page: Page, element: Element) -> list[Test]:
    tests = []
    for name in element.get("class", "").split()[:12]:
        if module := _MODULE.fullmatch(name):
            tests.append(Test(f"contains(@class,{literal(module[1])})", 0.2))
        else:
            tests.append(Test(class_test(page, str(element.tag), name), risk_of(name)))
    return tests


def _id_tests(element: Element) -> list[Test]:
    name = element.get("id")
    if not name:
        return []
    tests = [Test(f"@id={literal(name)}", risk_of(name) - 0.1)]
    if numbered := re.match(r"(\D{3,})\d", name):
        tests.append(Test(f"starts-with(@id,{literal(numbered[1])})", 0.6 + risk_of(numbered[1])))
    if ending := re.search(r"\d(_[A-Za-z_]{4,})$", name):
        tests.append(Test(f"contains(@id,{literal(ending[1])})", 0.5))
    return tests


def _local_name(name: str) -> str:
    return name.rpartition("}")[2]


_written: WeakKeyDictionary[Page, defaultdict[str, set[str]]] = WeakKeyDictionary()


def _class_attributes(page: Page) -> defaultdict[str, set[str]]:
    """The class attributes written on a page, by tag, and all of them under `*`."""
    if page not in _written:
        found: defaultdict[str, set[str]] = defaultdict(set)
        for element in page.root.iter("*"):
            if text := element.get("class"):
                found[str(element.tag)].add(text)
        found["*"] = set().union(*found.values())
        _written[page] = found
    return _written[page]
