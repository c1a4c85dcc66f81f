"""XPaths that find a value by the words beside it, wherever on the page they are."""

import re
from collections.abc import Callable, Iterator
from itertools import islice, takewhile

from pagepluck.core.document import (
    Element,
    Leaf,
    Node,
    Page,
    element_of,
    is_element,
    literal,
    parent_of,
    self_and_ancestors,
    siblings_of,
)
from pagepluck.core.infer.features.labels import (
    LIKELY_LABEL,
    MAX_LABEL_LENGTH,
    Label,
    cell_of,
    header_above,
    icon_beside,
    label_after,
    labels_beside,
    own_label,
    text_of,
    texts_in,
)
from pagepluck.core.infer.features.value_types import has_digit
from pagepluck.core.infer.selectors.absolute_paths import (
    Route,
    anchors,
    bare_step,
    is_everywhere,
    nodes_at,
    own_step,
    paths_down,
)
from pagepluck.core.infer.selectors.steps import exact_text_test, name_test, normalize_space

WEIGHTS = {
    "sure label": 4.2,
    "each text between": -1.6,
    "each level up": -0.2,
    "each sibling between": -0.4,
    "start of the label": -0.3,
    "end of the label may vary": 0.4,
    "scoped": -0.2,
    "icon": 2.3,
    "word in the value": 1.2,
    "form of the value": 0.4,
}
_LABELS_BEFORE = 3
# Sibling pages share many values, such as a brand in the breadcrumb, which must not pass for labels.
_LEAST_TRUST = 0.2
_DIGITS_OF_A_CODE = 5
_MOST_SIBLINGS = 30
_COUNT = re.compile(r"[\s(]\d[\d,.]*\)?:?$")
_KEYWORD = re.compile(r"\b[a-z]{2,}\b|[$€£¥@%]")

Trust = Callable[[Label], float]
"""How surely a text is a label, given all that is known of the site."""


def paths_by_label(
    page: Page, node: Node, trust: Trust, *, many: bool = False, scoped: bool = True
) -> Iterator[Route]:
    """With `scoped`, one that finds another node first is also tried inside the elements around this one."""
    if isinstance(node, Leaf) and node.kind == "attribute":
        step = Route("/" + bare_step(node), 0)
        to_owner = paths_by_label(page, node.owner, trust, many=many, scoped=scoped)
        yield from (route.then(step) for route in to_owner)
        return
    for route in _page_wide_paths(page, node, trust, many):
        yield route
        if scoped and route.weight > 1 and nodes_at(page, route.xpath)[:1] != [node]:
            yield from _scope_path(page, node, route)


def paths_by_content(page: Page, node: Node, is_common: Callable[[str], bool]) -> Iterator[Route]:
    """For a value among others with no label: by its unit, as in "27 mpg", or by the form of its digits."""
    text, step = text_of(node), bare_step(node)
    if len(text) > 2 * MAX_LABEL_LENGTH or not has_digit(text) or step.startswith("@"):
        return
    keywords = islice(filter(is_common, dict.fromkeys(_KEYWORD.findall(text))), 2)
    tests = {f"contains(.,{literal(word)})": "word in the value" for word in keywords}
    if (form := re.sub("[0-9]", "0", normalize_space(node))).count("0") >= _DIGITS_OF_A_CODE:
        tests[f"translate(normalize-space(),'123456789','000000000')={literal(form)}"] = "form of the value"
    innermost = "[not(*)]" if step in ("div", "td") else ""
    for test, signal in tests.items():
        yield from _scope_path(page, node, Route(f"//{step}{innermost}[{test}]", WEIGHTS[signal]))


def _page_wide_paths(page: Page, node: Node, trust: Trust, many: bool) -> Iterator[Route]:
    if (own := own_label(node)) and normalize_space(node).startswith(own.text):
        test = f"[starts-with(normalize-space(),{literal(own.text)})]"
        yield from _paths_by_own_text(page, node, test, WEIGHTS["sure label"] * trust(own))
    if not (many and _is_link(node)) and (header := header_above(node)):
        yield from _paths_under_header(page, node, header, WEIGHTS["sure label"] * trust(header), many)
    for between, label in enumerate(_labels_before(node, many)):
        weight = WEIGHTS["sure label"] * trust(label) + WEIGHTS["each text between"] * between
        if trust(label) >= _LEAST_TRUST:
            yield from _paths_across_siblings(page, node, label, weight, before=True, many=many)
    if not many and (after := label_after(node)):
        yield from _paths_across_siblings(
            page, node, after, WEIGHTS["sure label"] * trust(after), before=False, many=False
        )
    yield from _paths_beside_icon(page, node)


def _labels_before(node: Node, many: bool) -> list[Label]:
    """Any of several values can be the one that was clicked, so their label may be well before it."""
    labels = list(islice(labels_beside(node), _MOST_SIBLINGS if many else _LABELS_BEFORE))
    sure = [label for label in labels if label.sureness >= LIKELY_LABEL]
    return sure[:1] if many and sure else labels[:_LABELS_BEFORE]


def _paths_across_siblings(
    page: Page, node: Node, label: Label, weight: float, *, before: bool, many: bool
) -> Iterator[Route]:
    """From the label up to the value's level, along the siblings, and down to the value."""
    branch, label_branch = _branches(node, label.leaf)
    step, axis = bare_step(branch), "following-sibling" if before else "preceding-sibling"
    near = islice(siblings_of(branch, before=before), _MOST_SIBLINGS * 2)
    between = list(takewhile(lambda other: other != label_branch, near))
    if len(between) >= _MOST_SIBLINGS * 2:
        return
    place = 1 + sum(bare_step(other) == step for other in between)
    plural = not before or (_is_link(node) and label.text.endswith(":"))
    downs = list(paths_down(page, branch, node, many=many))
    for start, test in _paths_to_label(page, label, label_branch, weight, plural):
        moves = [Route(f"/{axis}::{step}[{place}]", WEIGHTS["each sibling between"] * (place - 1))]
        if many and before and _is_link(node) and step == bare_step(label_branch) and step in ("p", "tr"):
            moves = [Route(f"/{axis}::{step}", 0)]
        elif many and test:
            # One value on this page may be several on the next, so the value itself is never counted out.
            moves = [] if branch == node and before else moves
            moves.append(
                Route(f"/{axis}::{step}[preceding-sibling::{bare_step(label_branch)}[1][{test}]]", 0.1)
            )
        elif not isinstance(label_branch, Leaf) and _stands_alone(branch, label_branch, between):
            # With no value after this label, the next label's value must not be taken.
            moves = [Route(f"/{axis}::*[1][self::{step}]", 0)]
        yield from (start.then(move).then(down) for move in moves for down in downs)


def _stands_alone(branch: Node, label_branch: Element, between: list[Node]) -> bool:
    """Whether the value is the very next element, in a run of labels and values that are all siblings."""
    if isinstance(branch, Leaf) or branch.tag == label_branch.tag or any(map(is_element, between)):
        return False
    twins = (label_branch.itersiblings(str(label_branch.tag), preceding=way) for way in (True, False))
    return any(next(others, None) is not None for others in twins)


def _paths_to_label(
    page: Page, label: Label, top: Node, weight: float, plural: bool
) -> Iterator[tuple[Route, str]]:
    """Ways to `top`, which is or holds the label; each with its test if that is on `top` itself."""
    line = [*takewhile(lambda one: one != top, _lineage(label.leaf)), top]
    whole = normalize_space(label.leaf)
    same = takewhile(lambda one: len(list(islice(texts_in(one), 2))) == 1, line)
    place = max(number for number, one in enumerate(same) if number == 0 or normalize_space(one) == whole)
    holder, ups = line[place], len(line) - 1 - place
    parent = parent_of(holder)
    step = (
        f"{bare_step(parent)}/text()"
        if isinstance(holder, Leaf) and parent is not None
        else bare_step(holder)
    )
    for test, extra in _label_tests(label, holder, plural):
        if is_everywhere(page, f"//{step}[{test}]"):
            continue
        route = Route(f"//{step}[{test}]" + "/.." * ups, weight + extra + WEIGHTS["each level up"] * ups)
        yield route, "" if ups else test


def _label_tests(label: Label, holder: Node, plural: bool) -> Iterator[tuple[str, float]]:
    """By the whole text, and by its start; each with what it adds to a route's weight."""
    yield exact_text_test(holder), 0.0
    whole, stem = normalize_space(label.leaf), label.stem
    if len(stem) <= 2 or not whole.startswith(stem):
        return
    counted = _COUNT.search(label.text) is not None
    test = f"starts-with(normalize-space(),{literal(stem)})"
    if not (counted or whole.startswith(f"{stem} ") or (plural and ":" in whole)):
        # "Weight limit" is another fact, though "Weights" and "Weight (kg)" are not.
        test += f" and (not(contains(normalize-space(),{literal(f'{stem} ')})) or contains(.,'('))"
    yield test, WEIGHTS["start of the label"] + WEIGHTS["end of the label may vary"] * (plural or counted)


def _paths_by_own_text(page: Page, node: Node, test: str, weight: float) -> Iterator[Route]:
    """The node by a test on its own text. An ancestor with its tag may start with the same words."""
    parent, step = parent_of(node), bare_step(node)
    if isinstance(node, Leaf):
        yield Route(f"//{'*' if parent is None else name_test(parent)}/text(){test}", weight)
    elif node.find(f".//{node.tag!s}") is None and next(node.iterancestors(str(node.tag)), None) is not None:
        yield Route(f"//{step}{test}[not(.//{step})]", weight)
    else:
        yield Route(f"//{own_step(page, node) or step}{test}", weight)


def _paths_under_header(page: Page, node: Node, header: Label, weight: float, many: bool) -> Iterator[Route]:
    cell = cell_of(node)
    head = next(one for one in _lineage(header.leaf) if not isinstance(one, Leaf) and one.tag == "th")
    assert cell is not None
    step = f"th[{exact_text_test(head)}]"
    xpath = f"//tr[{step}]/following::tr[1]/td[count(../preceding::tr[1]/{step}/preceding-sibling::th)+1]"
    yield from (Route(xpath, weight).then(down) for down in paths_down(page, cell, node, many=many))


def _paths_beside_icon(page: Page, node: Node) -> Iterator[Route]:
    if found := icon_beside(node):
        icon, branch = found
        for key in islice(filter(icon.get, ("alt", "class")), 1):
            step = f"{name_test(icon)}[@{key}={literal(icon.get(key, ''))}]"
            start = Route(f"//{step}/following-sibling::{bare_step(branch)}[1]", WEIGHTS["icon"])
            if not is_everywhere(page, f"//{step}"):
                yield start.then(next(paths_down(page, branch, node)))


def _scope_path(page: Page, node: Node, route: Route) -> Iterator[Route]:
    """The route inside the nearest named element in which it finds this node first."""
    for top, start in anchors(page, node):
        scoped = Route(start.xpath + route.xpath, route.weight + WEIGHTS["scoped"])
        if top is not node and nodes_at(page, scoped.xpath)[:1] == [node]:
            yield scoped
            return


def _branches(node: Node, other: Node) -> tuple[Node, Node]:
    """The two siblings that hold these two nodes."""
    by_parent = {parent_of(one): one for one in _lineage(other)}
    return next((one, by_parent[parent_of(one)]) for one in _lineage(node) if parent_of(one) in by_parent)


def _lineage(node: Node) -> list[Node]:
    parent = parent_of(node)
    return [node] if parent is None else [node, *self_and_ancestors(parent)]


def _is_link(node: Node) -> bool:
    element = element_of(node)
    return element is not None and element.tag == "a"
