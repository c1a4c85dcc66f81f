"""Writes XPath steps and predicates for an element, from attributes that hold on other pages."""

import re
from collections.abc import Iterable, Iterator

from pagepluck.core.document import Element, Leaf, Node, Page, get_or_compute, literal
from pagepluck.core.infer.features.page_index import index_page
from pagepluck.core.infer.features.stable_class_names import CSS_MODULE, GENERATED, is_stable, name_risk
from pagepluck.core.infer.selectors.candidate import Candidate, best_first, rate

WEIGHTS = {
    "risk of the name": -1.0,
    "an id": 0.1,
    "an attribute for naming": 0.2,
    "an attribute that describes": -0.5,
    "start of a CSS module's class": -0.2,
    "start of a numbered id": -0.6,
    "end of a numbered id": -0.5,
}
_MAX_VALUE_LENGTH = 59
_MAX_LABEL_LENGTH = 40
_MAX_CLASSES = 12
_NAMING = ("itemprop", "itemtype", "data-testid", "data-test", "data-qa", "data-cy", "data-label", "data-th")
_DESCRIBING = ("data-field", "data-stat", "property", "headers", "role", "rel", "name")
# Sites name elements for their own tests and analytics: data-test-id, data-automation, data-component-name.
_NAMING_DATA = re.compile(
    r"data-(?:[a-z]+-)?(?:test|qa|cy|e2e|auto|automation|selenium|hook|marker|component|element|ui|role|locator)"
    r"(?:-?(?:id|name|type|selector|key))?"
)
_XML_SPACE = re.compile(r"[ \t\r\n]+")
_PLAIN_NAME = re.compile(r"[^\W\d][\w.-]*")


def name_test(element: Element) -> str:
    """Return the element's tag, as XPath must write it."""
    tag = str(element.tag)
    return tag if _PLAIN_NAME.fullmatch(tag) else f"*[local-name()={literal(_local_name(tag))}]"


def attribute_step(name: str) -> str:
    return f"@{name}" if _PLAIN_NAME.fullmatch(name) else f"@*[local-name()={literal(_local_name(name))}]"


def class_test(page: Page, tag: str, name: str) -> str:
    """Return a predicate for one class. It allows further classes, which other pages may add."""
    return get_or_compute(page, ("class test", tag, name), lambda: _class_test(page, tag, name))


def _class_test(page: Page, tag: str, name: str) -> str:
    by_tag = index_page(page).class_attributes
    holders = [
        text for each in (list(by_tag) if tag == "*" else [tag]) for text in by_tag[each] if name in text
    ]
    # "price" is also in "old-price", which a page with nothing on sale does not show.
    if len(name) > 2 and name.lower() != "price" and all(name in text.split() for text in holders):
        return f"contains(@class,{literal(name)})"
    spaced = "normalize-space(@class)" if any("\n" in text or "\t" in text for text in holders) else "@class"
    return f"contains(concat(' ',{spaced},' '),{literal(f' {name} ')})"


def attribute_tests(page: Page, element: Element) -> list[Candidate]:
    """Return predicates on an element's attributes that it passes, the safest first."""
    return get_or_compute(page, ("attribute tests", element), lambda: _attribute_tests(page, element))


def _attribute_tests(page: Page, element: Element) -> list[Candidate]:
    tests = [*_class_tests(page, element), *_id_tests(element)]
    for name, value in element.items():
        if (
            (signal := _naming_signal(name))
            and value not in ("", "true", "false")
            and len(value) <= _MAX_VALUE_LENGTH
        ):
            risk = "risk of the name", 0 if is_stable(value) else GENERATED
            tests.append(rate(f"@{name}={literal(value)}", WEIGHTS, signal, risk))
    return best_first(tests)


def is_naming_attribute(name: str) -> bool:
    """Tell whether an attribute is one that sites name their elements by, as `data-testid` is."""
    return name in _NAMING or _NAMING_DATA.fullmatch(name) is not None


def _naming_signal(name: str) -> str | None:
    if is_naming_attribute(name):
        return "an attribute for naming"
    return "an attribute that describes" if name in _DESCRIBING else None


def named_steps(page: Page, element: Element) -> list[Candidate]:
    """Return steps such as `p[@id='price']`, the safest first."""
    tag = name_test(element)
    return [test.at(f"{tag}[{test.xpath}]") for test in attribute_tests(page, element)]


def is_stable_step(step: Candidate) -> bool:
    """Tell whether one of `named_steps` rests on a name that is neither generated nor a state."""
    return step.score > GENERATED * WEIGHTS["risk of the name"]


def stable_steps(page: Page, element: Element) -> list[str]:
    """Return the steps that rest on stable attributes, best first, and then the bare tag."""
    return [*(step.xpath for step in named_steps(page, element) if is_stable_step(step)), name_test(element)]


def normalize_space(node: Node) -> str:
    """Return a node's text as XPath's `normalize-space()` has it: a no-break space stays."""
    if isinstance(node, Leaf):
        return _XML_SPACE.sub(" ", node.value).strip(" ")
    return str(node.xpath("normalize-space()"))


def exact_text_test(node: Node) -> str:
    return f"normalize-space()={literal(normalize_space(node))}"


def text_test(element: Element) -> str | None:
    """Return a predicate for an element's whole text, if that is short enough to be a label."""
    text = normalize_space(element)
    return exact_text_test(element) if text.strip() and len(text) <= _MAX_LABEL_LENGTH else None


def position_of(element: Element) -> int:
    """Return an element's position among the siblings with its tag, from 1."""
    return 1 + sum(1 for _ in element.itersiblings(str(element.tag), preceding=True))


def position_step(element: Element) -> str:
    """Return a step such as `li[3]`, or `li` for an only one."""
    place = position_of(element)
    alone = place == 1 and next(element.itersiblings(str(element.tag)), None) is None
    return name_test(element) if alone else f"{name_test(element)}[{place}]"


def tag_steps(line: Iterable[Element]) -> str:
    """Return steps such as `ul/li/` for elements that each hold the next."""
    return "".join(f"{name_test(element)}/" for element in line)


def _class_tests(page: Page, element: Element) -> Iterator[Candidate]:
    for name in element.get("class", "").split()[:_MAX_CLASSES]:
        if module := CSS_MODULE.fullmatch(name):
            yield rate(f"contains(@class,{literal(module[1])})", WEIGHTS, "start of a CSS module's class")
        else:
            yield rate(
                class_test(page, str(element.tag), name), WEIGHTS, ("risk of the name", name_risk(name))
            )


def _id_tests(element: Element) -> Iterator[Candidate]:
    if not (name := element.get("id")):
        return
    yield rate(f"@id={literal(name)}", WEIGHTS, "an id", ("risk of the name", name_risk(name)))
    if numbered := re.match(r"(\D{3,})\d", name):
        risk = "risk of the name", name_risk(numbered[1])
        yield rate(f"starts-with(@id,{literal(numbered[1])})", WEIGHTS, "start of a numbered id", risk)
    if ending := re.search(r"\d(_[A-Za-z_]{4,})$", name):
        yield rate(f"contains(@id,{literal(ending[1])})", WEIGHTS, "end of a numbered id")


def _local_name(name: str) -> str:
    return name.rpartition("}")[2]
