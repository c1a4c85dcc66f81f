"""The attributes of an element that will hold on a site's other pages, and XPath steps that name them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from pagepluck.core.document import Element, Leaf, Node, Page, cache_per_page, literal
from pagepluck.core.infer.features.class_names import CSS_MODULE, GENERATED, is_stable, name_risk

_NAMING = ("itemprop", "itemtype", "data-testid", "data-test", "data-qa", "data-cy", "data-label", "data-th")
_DESCRIBING = ("data-field", "data-stat", "property", "headers", "role", "rel", "name")
_XML_SPACE = re.compile(r"[ \t\r\n]+")
_PLAIN_NAME = re.compile(r"[^\W\d][\w.-]*")


class Test(NamedTuple):
    """A piece of XPath, and how much is risked by relying on it: 0 for a name that says what a thing is."""

    xpath: str
    risk: float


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


def named_steps(page: Page, element: Element) -> list[Test]:
    """Steps such as `p[@id='price']`, the safest first."""
    tag = name_test(element)
    return [Test(f"{tag}[{test}]", risk) for test, risk in attribute_tests(page, element)]


def stable_steps(page: Page, element: Element) -> list[str]:
    """The steps that rest on stable attributes, best first, and then the bare tag."""
    return [*(step for step, risk in named_steps(page, element) if risk < GENERATED), name_test(element)]


def normalize_space(node: Node) -> str:
    """A node's text as XPath's `normalize-space()` has it: a no-break space stays."""
    if isinstance(node, Leaf):
        return _XML_SPACE.sub(" ", node.value).strip(" ")
    return str(node.xpath("normalize-space()"))


def exact_text_test(node: Node) -> str:
    return f"normalize-space()={literal(normalize_space(node))}"


def text_test(element: Element) -> str | None:
    """A predicate for an element's whole text, if that is short enough to be a label."""
    text = normalize_space(element)
    return exact_text_test(element) if text.strip() and len(text) <= 40 else None


def position_of(element: Element) -> int:
    """Its place among the siblings with its tag, from 1."""
    return 1 + sum(1 for _ in element.itersiblings(str(element.tag), preceding=True))


def position_step(element: Element) -> str:
    """`li[3]`, or `li` if it is the only one."""
    place = position_of(element)
    alone = place == 1 and next(element.itersiblings(str(element.tag)), None) is None
    return name_test(element) if alone else f"{name_test(element)}[{place}]"


def tag_steps(line: Iterable[Element]) -> str:
    """`ul/li/` for elements that each hold the next."""
    return "".join(f"{name_test(element)}/" for element in line)


def _class_tests(page: Page, element: Element) -> list[Test]:
    tests = []
    for name in element.get("class", "").split()[:12]:
        if module := CSS_MODULE.fullmatch(name):
            tests.append(Test(f"contains(@class,{literal(module[1])})", 0.2))
        else:
            tests.append(Test(class_test(page, str(element.tag), name), name_risk(name)))
    return tests


def _id_tests(element: Element) -> list[Test]:
    name = element.get("id")
    if not name:
        return []
    tests = [Test(f"@id={literal(name)}", name_risk(name) - 0.1)]
    if numbered := re.match(r"(\D{3,})\d", name):
        tests.append(Test(f"starts-with(@id,{literal(numbered[1])})", 0.6 + name_risk(numbered[1])))
    if ending := re.search(r"\d(_[A-Za-z_]{4,})$", name):
        tests.append(Test(f"contains(@id,{literal(ending[1])})", 0.5))
    return tests


def _local_name(name: str) -> str:
    return name.rpartition("}")[2]


@cache_per_page
def _class_attributes(page: Page) -> defaultdict[str, set[str]]:
    """The class attributes written on a page, by tag, and all of them under `*`."""
    found: defaultdict[str, set[str]] = defaultdict(set)
    for element in page.root.iter("*"):
        if text := element.get("class"):
            found[str(element.tag)].add(text)
    found["*"] = set().union(*found.values())
    return found
