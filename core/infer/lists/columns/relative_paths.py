"""The ways in which a person might write the path from a row to one of its values."""

import re
from collections.abc import Iterator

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
from pagepluck.core.infer.column_targets import anchor
from pagepluck.core.infer.features.label_cues import Cue, find_cues
from pagepluck.core.infer.features.page_index import HEADINGS, index_page
from pagepluck.core.infer.selectors.steps import (
    Test,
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
_ADDRESS_START = re.compile(r"(?:\w+://[^/]+)?/?[A-Za-z_.-]+[/?:]")
_FILE_ENDING = re.compile(r"\.(?!html?|php|aspx?)[a-z]{3,4}$")
_NUMBERED = 1.6
_STEP = 0.25
# For a sure label, and for words that may only happen to be the same in this page's rows.
_CUE_RISKS = {
    "element before": (0.15, 2.6),
    "icon before": (0.15, 1.25),
    "text before": (0.3, 1.4),
    "start": (0.5, 2.6),
    "inside": (1.25, 1.25),
    "after": (1.25, 1.25),
}


def paths_to(page: Page, row: Element, node: Node) -> list[Test]:
    """Paths from a row to a node inside it or in a sibling after it, the safest first."""
    if index_page(page).holds(row, holder(node)):
        paths = _paths_inside(page, row, node)
    else:
        paths = _paths_to_sibling(page, row, node)
    risks: dict[str, float] = {}
    for xpath, risk in paths:
        risks[xpath] = min(risk + len(xpath) / 500, risks.get(xpath, 99))
    return sorted((Test(*entry) for entry in risks.items()), key=lambda path: path.risk)


def exclusion_guards(page: Page, row: Element, wrong: Node) -> Iterator[Test]:
    """Predicates that a wrongly matched node fails."""
    element = holder(wrong)
    for above in self_and_ancestors(element, 3):
        if above is row:
            break
        own = above is wrong
        if not own:
            yield Test(f"not(ancestor::{name_test(above)})", 0.2 if is_struck(above) else 1.5)
        for test in attribute_tests(page, above)[:4]:
            named = test.xpath if own else f"ancestor::{name_test(above)}[{test.xpath}]"
            yield Test(f"not({named})", 0.4 + min(test.risk, 2) + 2 * test.xpath.startswith("@id"))
    if not isinstance(wrong, Leaf):
        yield from (
            Test(f"not({attribute_step(name)})", 1.5 if name in ("class", "style") else 2)
            for name in wrong.attrib
        )
        yield from (Test(f"not({name_test(child)})", 1.5) for child in wrong.findall("*")[:2])


def join_paths(start: str, rest: str) -> str:
    """`rest`, which is relative, continued from `start`."""
    if rest == "." or start == ".":
        return start if rest == "." else rest
    return start + rest[1:] if rest.startswith("./") else f"{start}/{rest}"


def steps_to(page: Page, element: Element) -> list[Test]:
    """Single steps that match an element."""
    tag = name_test(element)
    steps = named_steps(page, element)[:4]
    steps.append(Test(tag, 0.1 if element.tag in _TELLING_TAGS else 0.9 if tag in ("img", "p") else 1.3))
    address = element.get("href", "") if element.tag == "a" else ""
    if start := _ADDRESS_START.match(address):
        steps.append(Test(f"a[starts-with(@href,{literal(start[0])})]", 1.4))
    if ending := _FILE_ENDING.search(address):
        steps.append(Test(f"a[contains(@href,{literal(ending[0])})]", 1.4))
    if "line-through" in element.get("style", ""):
        steps.append(Test(f"{tag}[contains(@style,'line-through')]", 0.3))
    looks = ((name, element.get(name)) for name in ("color", "size", "style", "target", "width"))
    return steps + [Test(f"{tag}[@{name}={literal(value)}]", 2.2) for name, value in looks if value][:2]


def _paths_inside(page: Page, top: Element, node: Node) -> Iterator[Test]:
    if isinstance(node, Leaf):
        yield from _paths_to_text(page, top, node)
    elif node is top:
        yield Test(".", 0)
    else:
        yield from _paths_to_element(page, top, node)
    for cue in find_cues(index_page(page), node, top):
        yield from _paths_by_label(page, cue, node, ".//")


def _paths_to_element(page: Page, top: Element, element: Element) -> Iterator[Test]:
    line = chain(top, element)
    own = steps_to(page, element)
    for step, risk in own:
        yield Test(f".//{step}", risk + 0.1)
        if len(line) == 1:
            yield Test(f"./{step}", risk + 0.15)
        if "[" in step:
            yield Test(f".//*{step[step.index('[') :]}", risk + 1.0)
    if not element.get("class"):
        yield Test(f".//{name_test(element)}[not(@class)]", 1.9)
    if not len(element) and (sign := re.search("[$£€¥₹]", element.text or "")):
        yield Test(f".//{own[0].xpath}[contains(.,'{sign[0]}')]", own[0].risk + _NUMBERED + 0.9)
    for depth in range(len(line) - 1)[-6:]:
        for start, risk in _starts(page, line, depth):
            yield from (Test(join_paths(start, rest), risk + more) for rest, more in _ends(line[depth:], own))
    yield from _ends([top, *line], [])


def _starts(page: Page, line: list[Element], depth: int) -> Iterator[Test]:
    above = line[depth]
    for step, risk in steps_to(page, above)[:3]:
        if "[" in step or above.tag in _TELLING_TAGS or depth == len(line) - 2:
            yield Test(f".//{step}", risk + _STEP + 0.02 * (len(line) - depth))
    if depth == 0 and above.tag == "td":
        yield Test(f"./td[{position_of(above)}]", 0.6)


def _ends(line: list[Element], own: list[Test]) -> Iterator[Test]:
    """Ways down from the first element of `line` to its last."""
    *between, element = line[1:]
    tag = name_test(element)
    plain = "./" + tag_steps(between)
    long = _STEP * len(between)
    cell = (between or [element])[0].tag in ("td", "th")
    for step, risk in own:
        yield Test(
            f"{'.//' if between else './'}{step}", min(risk, 0.6 if between else 0.3) if step == tag else risk
        )
    if between or not own:
        yield Test(plain + tag, long + (0.3 if own else 1.3))
    place = position_of(element)
    numbered = 0.6 if cell and not between else _NUMBERED
    yield Test(f"{plain}{tag}[{place}]", long + numbered)
    if next(element.itersiblings(str(element.tag)), None) is None:
        yield Test(f"{plain}{tag}[last()]", long + numbered + 0.4)
    if between:
        steps = [position_step(above) for above in between]
        risk = long + _NUMBERED + 0.2
        yield Test("/".join([".", *steps, tag]), risk)
        yield Test("/".join([".", *steps, f"{tag}[{place}]"]), risk + 0.5)
        yield Test(f"./{steps[0]}//{tag}", risk + 0.3)
    else:
        yield Test(f"./*[{1 + sum(1 for _ in element.itersiblings('*', preceding=True))}]", _NUMBERED + 1.2)
        for step, risk in own[:2]:
            if step != tag and element in (same := evaluate(step, line[0])):
                yield Test(f"./{step}[{same.index(element) + 1}]", risk + _NUMBERED - 0.1)


def _paths_to_text(page: Page, top: Element, leaf: Leaf) -> Iterator[Test]:
    parent = holder(leaf)
    texts = [as_node(text) for text in evaluate("text()[normalize-space()]", parent)]
    ends = [Test("text()", 0.9)]
    if leaf in texts:
        place = texts.index(leaf) + 1
        ends.append(Test("text()[normalize-space()]" + f"[{place}]" * (place > 1), 0.6 + 0.9 * (place > 1)))
        if place == len(texts):
            ends.append(Test("text()[normalize-space()][last()]", 1.7))
    if leaf.kind == "tail" and is_element(leaf.owner):
        numbered = Test(f"{name_test(leaf.owner)}[{position_of(leaf.owner)}]", 1.4)
        for step, risk in (*steps_to(page, leaf.owner)[:2], numbered):
            ends.append(Test(f"{step}/following-sibling::text()[1]", 0.5 + risk))
    for start, risk in paths_to(page, top, parent)[:8]:
        yield from (Test(join_paths(start, f"./{end}"), risk + more) for end, more in ends)


def _paths_by_label(page: Page, cue: Cue, node: Node, axis: str) -> Iterator[Test]:
    subject, words = cue.subject, literal(cue.words)
    risk = _CUE_RISKS[cue.where][not cue.certain]
    step = "text()" if isinstance(subject, Leaf) else name_test(subject)
    onward = "text()[normalize-space()]" if isinstance(subject, Leaf) else step
    down = _steps_down(subject, node)
    if cue.label is not None:
        tag = name_test(cue.label)
        for test in _label_tests(page, cue):
            yield Test(f"{axis}{tag}[{test}]/following-sibling::{onward}[1]{down}", risk)
    elif cue.where == "text before":
        yield Test(f"{axis}text()[contains(.,{words})]/following-sibling::{onward}[1]{down}", risk + 0.1)
    elif cue.where == "after":
        parent = parent_or_root(holder(subject))
        yield Test(
            f"{axis}{step}[following-sibling::node()[normalize-space()][1][contains(.,{words})]]{down}", 1.5
        )
        yield Test(f"{axis}{name_test(parent)}[contains(.,{words})]/{step}{down}", risk)
    else:
        test = f"starts-with(normalize-space(),{words})" if cue.where == "start" else f"contains(.,{words})"
        named = [] if isinstance(subject, Leaf) else steps_to(page, subject)[:1]
        yield Test(f"{axis}{step}[{test}]", risk + 0.1)
        yield from (Test(f"{axis}{each}[{test}]", risk + more) for each, more in named)


def _label_tests(page: Page, cue: Cue) -> list[str]:
    assert cue.label is not None
    if cue.where == "element before":
        return list(filter(None, [text_test(cue.label)]))
    named = [f"@{name}={literal(value)}" for name in ("alt", "title") if (value := cue.label.get(name))]
    return named + [test.xpath for test in attribute_tests(page, cue.label)[:3]]


def _steps_down(subject: Node, node: Node) -> str:
    if subject == node:
        return ""
    steps = "".join(f"/{position_step(inner)}" for inner in chain(holder(subject), holder(node)))
    return steps + "/text()[normalize-space()]" * isinstance(node, Leaf)


def _paths_to_sibling(page: Page, row: Element, node: Node) -> Iterator[Test]:
    axis = "following-sibling::"
    parent = row.getparent()
    for cue in find_cues(index_page(page), node, parent_or_root(row)):
        yield from _paths_by_label(page, cue, node, axis)
    if isinstance(node, Leaf) and holder(node) is parent:
        texts = [as_node(text) for text in evaluate(f"{axis}text()[normalize-space()][position()<30]", row)]
        if node in texts:
            yield Test(f"{axis}text()[normalize-space()][{texts.index(node) + 1}]", 1.0)
        if node.owner is row:
            yield Test(f"{axis}node()[1][self::text()]", 1.2)
        return
    sibling = chain(parent, anchor(node))[0]
    inner = paths_to(page, sibling, node)[:14]
    place = position_of(sibling) - sum(1 for _ in row.itersiblings(str(sibling.tag), preceding=True))
    place -= row.tag == sibling.tag
    starts = [Test(f"{step}[1]", risk) for step, risk in steps_to(page, sibling)]
    starts.append(Test(f"{name_test(sibling)}[{place}]", 0.3 if sibling.tag == "tr" else _NUMBERED))
    if not sibling.get("class"):
        starts.append(Test(f"{name_test(sibling)}[not(@class)][1]", 1.5))
    if sibling is not node:
        starts.append(Test(name_test(sibling), 1.0))
    elif index_page(page).text(node):
        starts.append(Test(name_test(sibling), 1.8))
    for start, risk in starts:
        yield from (Test(join_paths(axis + start, rest), risk + more) for rest, more in inner)
