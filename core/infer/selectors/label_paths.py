"""Writes XPaths that find a value by the words beside it, wherever on the page they are."""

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
from pagepluck.core.infer.features.label_finder import (
    cell_of,
    header_above,
    icon_beside,
    label_after,
    labels_beside,
    own_label,
)
from pagepluck.core.infer.features.labels import LIKELY_LABEL, MAX_LABEL_LENGTH, Label, text_of, texts_in
from pagepluck.core.infer.features.series import HAS_WORDS
from pagepluck.core.infer.features.value_types import has_digit
from pagepluck.core.infer.selectors.absolute_paths import (
    anchors,
    bare_step,
    is_everywhere,
    nodes_at,
    own_step,
    paths_down,
)
from pagepluck.core.infer.selectors.candidate import Candidate, Signal, rate
from pagepluck.core.infer.selectors.xpath_steps import exact_text_test, name_test, normalize_space

WEIGHTS = {
    "sure label": 4.2,
    "each text between": -1.6,
    "each level up": -0.2,
    "each sibling between": -0.4,
    "start of the label": -0.3,
    "end of the label may vary": 0.4,
    "scoped": -0.2,
    "all values up to the next label": 0.1,
    "icon": 2.3,
    "word in the value": 1.2,
    "form of the value": 0.4,
}
_LABELS_BEFORE = 3
# Sibling pages share many values, such as a brand in the breadcrumb, which must not pass for labels.
_LEAST_TRUST = 0.2
_DIGITS_OF_A_CODE = 5
_WORTH_SCOPING = 1.0
_MOST_SIBLINGS = 30
_COUNT = re.compile(r"[\s(]\d[\d,.]*\)?:?$")
_KEYWORD = re.compile(r"\b[a-z]{2,}\b|[$€£¥@%]")

Trust = Callable[[Label], float]
"""How surely a text is a label, given all that is known of the site."""


def paths_by_label(
    page: Page, node: Node, trust: Trust, *, many: bool = False, scoped: bool = True
) -> Iterator[Candidate]:
    """Yield paths to a node from the labels, headers and icons near it.

    With `scoped`, one that finds another node first is also tried inside the elements around this one.
    """
    if isinstance(node, Leaf) and node.kind == "attribute":
        step = Candidate("/" + bare_step(node))
        to_owner = paths_by_label(page, node.owner, trust, many=many, scoped=scoped)
        yield from (path.then(step) for path in to_owner)
        return
    for path in _page_wide_paths(page, node, trust, many):
        yield path
        if scoped and path.score > _WORTH_SCOPING and nodes_at(page, path.xpath)[:1] != [node]:
            yield from _scope_path(page, node, path)


def paths_by_content(page: Page, node: Node, is_common: Callable[[str], bool]) -> Iterator[Candidate]:
    """Yield paths to an unlabelled value by its unit, as in "27 mpg", or by the form of its digits."""
    text, step = text_of(node), bare_step(node)
    if len(text) > 2 * MAX_LABEL_LENGTH or not has_digit(text) or step.startswith("@"):
        return
    keywords = islice(filter(is_common, dict.fromkeys(_KEYWORD.findall(text))), 2)
    tests = {f"contains(.,{literal(word)})": "word in the value" for word in keywords}
    if (form := re.sub("[0-9]", "0", normalize_space(node))).count("0") >= _DIGITS_OF_A_CODE:
        tests[f"translate(normalize-space(),'123456789','000000000')={literal(form)}"] = "form of the value"
    innermost = "[not(*)]" if step in ("div", "td") else ""
    for test, signal in tests.items():
        yield from _scope_path(page, node, rate(f"//{step}{innermost}[{test}]", WEIGHTS, signal))


def _page_wide_paths(page: Page, node: Node, trust: Trust, many: bool) -> Iterator[Candidate]:
    def by(label: Label) -> Candidate:
        return rate("", WEIGHTS, ("sure label", trust(label)))

    if (own := own_label(node)) and normalize_space(node).startswith(own.text):
        test = f"[starts-with(normalize-space(),{literal(own.text)})]"
        yield from _paths_by_own_text(page, node, test, by(own))
    if not (many and _is_link(node)) and (header := header_above(node)):
        yield from _paths_under_header(page, node, header, by(header), many)
    for between, label in enumerate(_labels_before(node, many)):
        evidence = by(label).plus(WEIGHTS, ("each text between", between))
        if trust(label) >= _LEAST_TRUST:
            yield from _paths_across_siblings(page, node, label, evidence, before=True, many=many)
    if not many and (after := label_after(node)):
        yield from _paths_across_siblings(page, node, after, by(after), before=False, many=False)
    yield from _paths_beside_icon(page, node)


def _labels_before(node: Node, many: bool) -> list[Label]:
    """Return the texts before a node that may be its label. For one of `many` values, look further."""
    labels = list(islice(labels_beside(node), _MOST_SIBLINGS if many else _LABELS_BEFORE))
    sure = [label for label in labels if label.confidence >= LIKELY_LABEL]
    return sure[:1] if many and sure else labels[:_LABELS_BEFORE]


def _paths_across_siblings(
    page: Page, node: Node, label: Label, evidence: Candidate, *, before: bool, many: bool
) -> Iterator[Candidate]:
    """Yield paths from the label up to the value's level, along the siblings, and down to the value."""
    assert label.leaf is not None
    branch, label_branch = _branches(node, label.leaf)
    step, axis = bare_step(branch), "following-sibling" if before else "preceding-sibling"
    near = islice(siblings_of(branch, before=before), _MOST_SIBLINGS * 2)
    between = list(takewhile(lambda other: other != label_branch, near))
    if len(between) >= _MOST_SIBLINGS * 2:
        return
    place = 1 + sum(bare_step(other) == step for other in between)
    plural = not before or (_is_link(node) and label.text.endswith(":"))
    downs = list(paths_down(page, branch, node, many=many))
    for start, test in _paths_to_label(page, label, label_branch, evidence, plural):
        moves = [rate(f"/{axis}::{step}[{place}]", WEIGHTS, ("each sibling between", place - 1))]
        if many and before and _is_link(node) and step == bare_step(label_branch) and step in ("p", "tr"):
            moves = [Candidate(f"/{axis}::{step}")]
        elif many and test:
            # One value on this page may be several on the next, so the value itself is never counted out.
            moves = [] if branch == node and before else moves
            any_label = bare_step(label_branch) + f"[{HAS_WORDS}]" * isinstance(label_branch, Leaf)
            moves.append(
                rate(
                    f"/{axis}::{step}[preceding-sibling::{any_label}[1][{test}]]",
                    WEIGHTS,
                    "all values up to the next label",
                )
            )
        elif not isinstance(label_branch, Leaf) and _stands_alone(branch, label_branch, between):
            # With no value after this label, the next label's value must not be taken.
            moves = [Candidate(f"/{axis}::*[1][self::{step}]")]
        yield from (start.then(move).then(down) for move in moves for down in downs)


def _stands_alone(branch: Node, label_branch: Element, between: list[Node]) -> bool:
    """Tell whether the value is the very next element, in a run of sibling labels and values."""
    if isinstance(branch, Leaf) or branch.tag == label_branch.tag or any(map(is_element, between)):
        return False
    twins = (label_branch.itersiblings(str(label_branch.tag), preceding=way) for way in (True, False))
    return any(next(others, None) is not None for others in twins)


def _paths_to_label(
    page: Page, label: Label, top: Node, evidence: Candidate, plural: bool
) -> Iterator[tuple[Candidate, str]]:
    """Yield paths to `top`, which is or holds the label; each with its test if that is on `top`."""
    assert label.leaf is not None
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
    for test, signals in _label_tests(label, holder, plural):
        if is_everywhere(page, f"//{step}[{test}]"):
            continue
        path = evidence.at(f"//{step}[{test}]" + "/.." * ups).plus(WEIGHTS, *signals, ("each level up", ups))
        yield path, "" if ups else test


def _label_tests(label: Label, holder: Node, plural: bool) -> Iterator[tuple[str, list[Signal]]]:
    """Yield predicates for a label, by its whole text and by its start, each with its signals."""
    yield exact_text_test(holder), []
    assert label.leaf is not None
    whole, stem = normalize_space(label.leaf), label.stem
    if len(stem) <= 2 or not whole.startswith(stem):
        return
    counted = _COUNT.search(label.text) is not None
    test = f"starts-with(normalize-space(),{literal(stem)})"
    if not (counted or whole.startswith(f"{stem} ") or (plural and ":" in whole)):
        # "Weight limit" is another fact, though "Weights" and "Weight (kg)" are not.
        test += f" and (not(contains(normalize-space(),{literal(f'{stem} ')})) or contains(.,'('))"
    yield test, ["start of the label", ("end of the label may vary", plural or counted)]


def _paths_by_own_text(page: Page, node: Node, test: str, evidence: Candidate) -> Iterator[Candidate]:
    """Yield paths to a node by a test on its own text, which an ancestor with its tag may pass too."""
    parent, step = parent_of(node), bare_step(node)
    if isinstance(node, Leaf):
        yield evidence.at(f"//{'*' if parent is None else name_test(parent)}/text(){test}")
    elif node.find(f".//{node.tag!s}") is None and next(node.iterancestors(str(node.tag)), None) is not None:
        yield evidence.at(f"//{step}{test}[not(.//{step})]")
    else:
        yield evidence.at(f"//{own_step(page, node) or step}{test}")


def _paths_under_header(
    page: Page, node: Node, header: Label, evidence: Candidate, many: bool
) -> Iterator[Candidate]:
    cell = cell_of(node)
    head = header.element
    assert cell is not None and head is not None
    step = f"th[{exact_text_test(head)}]"
    xpath = f"//tr[{step}]/following::tr[1]/td[count(../preceding::tr[1]/{step}/preceding-sibling::th)+1]"
    yield from (evidence.at(xpath).then(down) for down in paths_down(page, cell, node, many=many))


def _paths_beside_icon(page: Page, node: Node) -> Iterator[Candidate]:
    if (found := icon_beside(node)) and found.element is not None:
        icon, branch = found.element, found.subject
        for key in islice(filter(icon.get, ("alt", "class")), 1):
            step = f"{name_test(icon)}[@{key}={literal(icon.get(key, ''))}]"
            start = rate(f"//{step}/following-sibling::{bare_step(branch)}[1]", WEIGHTS, "icon")
            if not is_everywhere(page, f"//{step}"):
                yield start.then(next(paths_down(page, branch, node)))


def _scope_path(page: Page, node: Node, path: Candidate) -> Iterator[Candidate]:
    """Yield the path inside the nearest named element in which it finds this node first."""
    for top, start in anchors(page, node):
        scoped = path.at(start.xpath + path.xpath).plus(WEIGHTS, "scoped")
        if top is not node and nodes_at(page, scoped.xpath)[:1] == [node]:
            yield scoped
            return


def _branches(node: Node, other: Node) -> tuple[Node, Node]:
    """Return the two siblings that hold these two nodes."""
    by_parent = {parent_of(one): one for one in _lineage(other)}
    return next((one, by_parent[parent_of(one)]) for one in _lineage(node) if parent_of(one) in by_parent)


def _lineage(node: Node) -> list[Node]:
    parent = parent_of(node)
    return [node] if parent is None else [node, *self_and_ancestors(parent)]


def _is_link(node: Node) -> bool:
    element = element_of(node)
    return element is not None and element.tag == "a"
