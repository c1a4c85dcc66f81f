"""Writes candidate XPaths from a row to one of its values, as a person might."""

import re
from collections.abc import Callable, Iterator

from pagepluck.core.document import (
    Element,
    Leaf,
    Node,
    Page,
    as_node,
    chain,
    evaluate,
    holder,
    is_element,
    literal,
    parent_or_root,
    self_and_ancestors,
)
from pagepluck.core.extract import is_struck
from pagepluck.core.infer.features.label_finder import find_labels
from pagepluck.core.infer.features.labels import Label
from pagepluck.core.infer.features.page_index import HEADINGS, index_page
from pagepluck.core.infer.features.series import HAS_WORDS, series_around
from pagepluck.core.infer.picks_by_column import anchor
from pagepluck.core.infer.selectors.candidate import Candidate, best_first, combine, rate
from pagepluck.core.infer.selectors.xpath_steps import (
    attribute_step,
    attribute_tests,
    name_test,
    named_steps,
    position_of,
    position_step,
    tag_steps,
    text_test,
)

_TELLING_TAGS = HEADINGS | {
    "time",
    "cite",
    "address",
    "dd",
    "dt",
    "th",
    "figcaption",
    "del",
    "ins",
    "blockquote",
}
LabelTest = Callable[[Label], bool]
"""Says which of the labels around a value a path may quote."""

_TEXT = "text()[normalize-space()]"
_ADDRESS_START = re.compile(r"(?:\w+://[^/]+)?/?[A-Za-z_.-]+[/?:]")
_FILE_ENDING = re.compile(r"\.(?!html?|php|aspx?)[a-z]{3,4}$")
WEIGHTS = {
    "each character": -0.002,
    # One step.
    "a telling tag": -0.1,
    "a picture or paragraph": -0.9,
    "a plain tag": -1.3,
    "kind of address": -1.4,
    "crossed out": -0.3,
    "styled": -2.2,
    "no class": -1.9,
    "any tag": -1.0,
    "has a currency sign": -2.5,
    # From the row down.
    "at any depth": -0.1,
    "a child": -0.15,
    "each step": -0.25,
    "each level below the start": -0.02,
    "a tag in a named parent": -0.3,
    "a tag in a named ancestor": -0.6,
    "tags from the row": -1.3,
    "a table's cell": -0.6,
    "position": -1.6,
    "position from the end": -0.4,
    "positions on the way": -1.8,
    "position at the end too": -0.5,
    "position, then any depth": -0.3,
    "position among all children": -2.8,
    "position among its class": -1.5,
    # Text between elements.
    "any text": -0.9,
    "first text": -0.6,
    "later text": -1.5,
    "last text": -1.7,
    "text after an element": -0.5,
    "text after a numbered element": -1.4,
    # By a label. One that is not sure may only happen to be the same in this page's rows.
    "sure: element before": -0.15,
    "unsure: element before": -2.6,
    "sure: icon before": -0.15,
    "unsure: icon before": -1.25,
    "sure: text before": -0.4,
    "unsure: text before": -1.5,
    "sure: start": -0.5,
    "unsure: start": -2.6,
    "sure: inside": -1.25,
    "unsure: inside": -1.25,
    "sure: after": -1.25,
    "unsure: after": -1.25,
    "label in an unnamed step": -0.1,
    "unit in the next node": -1.5,
    "up to the next label": -0.5,
    "linked or not": 0.1,
    # In a later sibling of the row.
    "counted text among siblings": -1.0,
    "text straight after the row": -1.2,
    "a table's next row": -0.3,
    "next sibling with no class": -1.5,
    "inside any sibling": -1.0,
    "any sibling": -1.8,
    # Guards against a wrong match.
    "not crossed out": -0.2,
    "not inside a tag": -1.5,
    "lacks a name": -0.4,
    "lacks an id": -2.0,
    "lacks a class or style": -1.5,
    "lacks an attribute": -2.0,
    "lacks a child": -1.5,
}
_WORST_NAME = -2.0
"""A guard on a poor name does no harm on a page without it."""
_LIMITS = {
    "names": 4,
    "starts": 3,
    "levels": 6,
    "paths to a text": 8,
    "paths in a sibling": 14,
    "texts": 30,
    "letters of a style": 60,
}


def paths_to(page: Page, row: Element, node: Node, is_usable: LabelTest | None = None) -> list[Candidate]:
    """Return paths from a row to a node inside it or in a sibling after it, the safest first."""
    is_inside = index_page(page).holds(row, holder(node))
    best: dict[str, Candidate] = {}
    for path in (_paths_inside if is_inside else _paths_to_sibling)(page, row, node, is_usable):
        if path.xpath not in best or path.score > best[path.xpath].score:
            best[path.xpath] = path
    return best_first(path.plus(WEIGHTS, ("each character", len(xpath))) for xpath, path in best.items())


def paths_to_series(page: Page, row: Element, item: Element, is_usable: LabelTest) -> Iterator[Candidate]:
    """Yield paths to all the items after a series' label: to their parent's end, or to the next label."""
    first, tag = series_around(item)[0], name_test(item)
    if first is row or not index_page(page).holds(row, first):
        return
    for cue in filter(is_usable, find_labels(index_page(page), first, row)):
        if cue.subject is not first or cue.where not in ("element before", "icon before", "text before"):
            continue
        by = rate("", WEIGHTS, f"{'sure' if cue.certain else 'unsure'}: {cue.where}")
        if cue.element is None:
            labels = [f"text()[contains(.,{literal(cue.words)})]"]
        else:
            labels = [f"{name_test(cue.element)}[{test}]" for test in _label_tests(page, cue)]
        is_label = f"not(self::{tag})][{HAS_WORDS} or @class"
        for label in labels:
            yield by.at(f".//{label}/following-sibling::{tag}")
            nearest = f"preceding-sibling::node()[{is_label}][1][self::{label}]"
            yield by.at(f".//{tag}[{nearest}]").plus(WEIGHTS, "up to the next label")


def exclusion_guards(page: Page, row: Element, wrong: Node) -> Iterator[Candidate]:
    """Yield predicates that a wrongly matched node fails."""
    for above in self_and_ancestors(holder(wrong), _LIMITS["starts"]):
        if above is row:
            break
        own, tag = above is wrong, name_test(above)
        if not own:
            yield rate(
                f"not(ancestor::{tag})",
                WEIGHTS,
                "not crossed out" if is_struck(above) else "not inside a tag",
            )
        for test in attribute_tests(page, above)[: _LIMITS["names"]]:
            guard = test.at(f"not({test.xpath})" if own else f"not(ancestor::{tag}[{test.xpath}])").at_least(
                _WORST_NAME
            )
            yield guard.plus(WEIGHTS, "lacks a name", ("lacks an id", test.xpath.startswith("@id")))
    if not isinstance(wrong, Leaf):
        for name in wrong.attrib:
            signal = "lacks a class or style" if name in ("class", "style") else "lacks an attribute"
            yield rate(f"not({attribute_step(name)})", WEIGHTS, signal)
        yield from (
            rate(f"not({name_test(child)})", WEIGHTS, "lacks a child") for child in wrong.findall("*")[:2]
        )


def join_paths(start: Candidate, rest: Candidate) -> Candidate:
    """Continue a path by one that is relative to its end."""
    first, second = start.xpath, rest.xpath
    if "." in (first, second):
        return combine(first if second == "." else second, start, rest)
    return combine(first + second[1:] if second.startswith("./") else f"{first}/{second}", start, rest)


def steps_to(page: Page, element: Element) -> list[Candidate]:
    """Return single steps that match an element, those by name first."""
    tag = name_test(element)
    plain = "a picture or paragraph" if tag in ("img", "p") else "a plain tag"
    steps = named_steps(page, element)[: _LIMITS["names"]]
    steps.append(rate(tag, WEIGHTS, "a telling tag" if element.tag in _TELLING_TAGS else plain))
    address = element.get("href", "") if element.tag == "a" else ""
    if start := _ADDRESS_START.match(address):
        steps.append(rate(f"a[starts-with(@href,{literal(start[0])})]", WEIGHTS, "kind of address"))
    if ending := _FILE_ENDING.search(address):
        steps.append(rate(f"a[contains(@href,{literal(ending[0])})]", WEIGHTS, "kind of address"))
    if "line-through" in element.get("style", ""):
        steps.append(rate(f"{tag}[contains(@style,'line-through')]", WEIGHTS, "crossed out"))
    styles = ((name, element.get(name)) for name in ("color", "size", "style", "target", "width"))
    return (
        steps
        + [
            rate(f"{tag}[@{name}={literal(value)}]", WEIGHTS, "styled")
            for name, value in styles
            if value and len(value) <= _LIMITS["letters of a style"]
        ][:2]
    )


def _paths_inside(page: Page, top: Element, node: Node, is_usable: LabelTest | None) -> Iterator[Candidate]:
    if isinstance(node, Leaf):
        yield from _paths_to_text(page, top, node, is_usable)
    elif node is top:
        yield Candidate(".")
    else:
        yield from _paths_to_element(page, top, node)
    for cue in filter(is_usable, find_labels(index_page(page), node, top)):
        yield from _paths_by_label(page, cue, node, ".//")


def _paths_to_element(page: Page, top: Element, element: Element) -> Iterator[Candidate]:
    line = chain(top, element)
    own = steps_to(page, element)
    for step in own:
        yield step.at(f".//{step.xpath}").plus(WEIGHTS, "at any depth")
        if len(line) == 1:
            yield step.at(f"./{step.xpath}").plus(WEIGHTS, "a child")
        if "[" in step.xpath:
            yield step.at(f".//*{step.xpath[step.xpath.index('[') :]}").plus(WEIGHTS, "any tag")
    if not element.get("class"):
        yield rate(f".//{name_test(element)}[not(@class)]", WEIGHTS, "no class")
    if not len(element) and (sign := re.search("[$£€¥₹]", element.text or "")):
        yield own[0].at(f".//{own[0].xpath}[contains(.,'{sign[0]}')]").plus(WEIGHTS, "has a currency sign")
    for depth in range(len(line) - 1)[-_LIMITS["levels"] :]:
        if starts := list(_starts(page, line, depth)):
            ends = list(_ends(line[depth:], own))
            yield from (join_paths(start, end) for start in starts for end in ends)
    yield from _ends([top, *line], [])


def _starts(page: Page, line: list[Element], depth: int) -> Iterator[Candidate]:
    """Yield paths from the row to one of a node's ancestors."""
    above = line[depth]
    for step in steps_to(page, above)[: _LIMITS["starts"]]:
        if "[" in step.xpath or above.tag in _TELLING_TAGS or depth == len(line) - 2:
            yield step.at(f".//{step.xpath}").plus(
                WEIGHTS, "each step", ("each level below the start", len(line) - depth)
            )
    if depth == 0 and above.tag == "td":
        yield rate(f"./td[{position_of(above)}]", WEIGHTS, "a table's cell")


def _ends(line: list[Element], own: list[Candidate]) -> Iterator[Candidate]:
    """Yield paths down from the first element of `line` to its last, whose steps are `own`."""
    *between, element = line[1:]
    tag = name_test(element)
    plain = rate(f"./{tag_steps(between)}{tag}", WEIGHTS, ("each step", len(between)))
    for step in own:
        path = step.at(f"{'.//' if between else './'}{step.xpath}")
        inside = "a tag in a named ancestor" if between else "a tag in a named parent"
        yield (
            rate(path.xpath, WEIGHTS, inside) if step.xpath == tag and WEIGHTS[inside] > step.score else path
        )
    if between or not own:
        yield plain.plus(WEIGHTS, "a tag in a named parent" if own else "tags from the row")
    place = position_of(element)
    numbered = plain.plus(WEIGHTS, "a table's cell" if tag in ("td", "th") and not between else "position")
    yield numbered.at(f"{plain.xpath}[{place}]")
    if next(element.itersiblings(str(element.tag)), None) is None:
        yield numbered.at(f"{plain.xpath}[last()]").plus(WEIGHTS, "position from the end")
    if between:
        steps = [position_step(above) for above in between]
        counted = plain.at("/".join([".", *steps, tag])).plus(WEIGHTS, "positions on the way")
        yield counted
        yield counted.at(f"{counted.xpath}[{place}]").plus(WEIGHTS, "position at the end too")
        yield counted.at(f"./{steps[0]}//{tag}").plus(WEIGHTS, "position, then any depth")
    else:
        before = sum(1 for _ in element.itersiblings("*", preceding=True))
        yield rate(f"./*[{before + 1}]", WEIGHTS, "position among all children")
        for step in own[:2]:
            if step.xpath != tag and element in (same := evaluate(step.xpath, line[0])):
                yield step.at(f"./{step.xpath}[{same.index(element) + 1}]").plus(
                    WEIGHTS, "position among its class"
                )


def _paths_to_text(page: Page, top: Element, leaf: Leaf, is_usable: LabelTest | None) -> Iterator[Candidate]:
    parent = holder(leaf)
    texts = [as_node(text) for text in evaluate(_TEXT, parent)]
    ends = [rate("./text()", WEIGHTS, "any text")]
    if leaf in texts:
        place = texts.index(leaf) + 1
        ends.append(
            rate(f"./{_TEXT}", WEIGHTS, "first text")
            if place == 1
            else rate(f"./{_TEXT}[{place}]", WEIGHTS, "later text")
        )
        if place == len(texts):
            ends.append(rate(f"./{_TEXT}[last()]", WEIGHTS, "last text"))
    if leaf.kind == "tail" and is_element(leaf.owner):
        numbered = f"{name_test(leaf.owner)}[{position_of(leaf.owner)}]"
        for step in (
            *steps_to(page, leaf.owner)[:2],
            rate(numbered, WEIGHTS, "text after a numbered element"),
        ):
            ends.append(
                step.at(f"./{step.xpath}/following-sibling::text()[1]").plus(WEIGHTS, "text after an element")
            )
    for start in paths_to(page, top, parent, is_usable)[: _LIMITS["paths to a text"]]:
        yield from (join_paths(start, end) for end in ends)


def _paths_by_label(page: Page, cue: Label, node: Node, axis: str) -> Iterator[Candidate]:
    subject, words = cue.subject, literal(cue.words)
    by = rate("", WEIGHTS, f"{'sure' if cue.certain else 'unsure'}: {cue.where}")
    step = "text()" if isinstance(subject, Leaf) else name_test(subject)
    onward = _TEXT if isinstance(subject, Leaf) else step
    down = _steps_down(subject, node)
    if cue.element is not None:
        tag = name_test(cue.element)
        for test in _label_tests(page, cue):
            yield by.at(f"{axis}{tag}[{test}]/following-sibling::{onward}[1]{down}")
            if step in ("a", "text()") and not down:
                either = "node()[normalize-space()][1][self::a or self::text()]"
                yield by.at(f"{axis}{tag}[{test}]/following-sibling::{either}").plus(WEIGHTS, "linked or not")
    elif cue.where == "text before":
        yield by.at(f"{axis}text()[contains(.,{words})]/following-sibling::{onward}[1]{down}")
    elif cue.where == "after":
        unit = f"following-sibling::node()[normalize-space()][1][contains(.,{words})]"
        yield rate(f"{axis}{step}[{unit}]{down}", WEIGHTS, "unit in the next node")
        yield by.at(f"{axis}{name_test(parent_or_root(holder(subject)))}[contains(.,{words})]/{step}{down}")
    else:
        test = f"starts-with(normalize-space(),{words})" if cue.where == "start" else f"contains(.,{words})"
        named = [] if isinstance(subject, Leaf) else steps_to(page, subject)[:1]
        yield by.at(f"{axis}{step}[{test}]").plus(WEIGHTS, "label in an unnamed step")
        yield from (combine(f"{axis}{each.xpath}[{test}]", by, each) for each in named)


def _label_tests(page: Page, cue: Label) -> list[str]:
    assert cue.element is not None
    if cue.where == "element before":
        return list(filter(None, [text_test(cue.element)]))
    named = [f"@{name}={literal(value)}" for name in ("alt", "title") if (value := cue.element.get(name))]
    return named + [test.xpath for test in attribute_tests(page, cue.element)[: _LIMITS["starts"]]]


def _steps_down(subject: Node, node: Node) -> str:
    if subject == node:
        return ""
    steps = "".join(f"/{position_step(inner)}" for inner in chain(holder(subject), holder(node)))
    return steps + "/text()[normalize-space()]" * isinstance(node, Leaf)


def _paths_to_sibling(
    page: Page, row: Element, node: Node, is_usable: LabelTest | None
) -> Iterator[Candidate]:
    axis = "following-sibling::"
    parent = row.getparent()
    for cue in filter(is_usable, find_labels(index_page(page), node, parent_or_root(row))):
        yield from _paths_by_label(page, cue, node, axis)
    if isinstance(node, Leaf) and holder(node) is parent:
        texts = [as_node(text) for text in evaluate(f"{axis}{_TEXT}[position()<{_LIMITS['texts']}]", row)]
        if node in texts:
            yield rate(f"{axis}{_TEXT}[{texts.index(node) + 1}]", WEIGHTS, "counted text among siblings")
        if node.owner is row:
            yield rate(f"{axis}node()[1][self::text()]", WEIGHTS, "text straight after the row")
        return
    sibling = chain(parent, anchor(node))[0]
    tag = name_test(sibling)
    inner = paths_to(page, sibling, node, is_usable)[: _LIMITS["paths in a sibling"]]
    place = position_of(sibling) - sum(1 for _ in row.itersiblings(str(sibling.tag), preceding=True))
    place -= row.tag == sibling.tag
    starts = [step.at(f"{step.xpath}[1]") for step in steps_to(page, sibling)]
    starts.append(
        rate(f"{tag}[{place}]", WEIGHTS, "a table's next row" if sibling.tag == "tr" else "position")
    )
    if not sibling.get("class"):
        starts.append(rate(f"{tag}[not(@class)][1]", WEIGHTS, "next sibling with no class"))
    if sibling is not node:
        starts.append(rate(tag, WEIGHTS, "inside any sibling"))
    elif index_page(page).text(node):
        starts.append(rate(tag, WEIGHTS, "any sibling"))
    yield from (join_paths(start.at(axis + start.xpath), rest) for start in starts for rest in inner)
