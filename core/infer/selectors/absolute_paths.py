"""XPaths from the top of a page to one node, by the names and places of the elements around it."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from lxml import etree

from pagepluck.core.document import (
    Element,
    Leaf,
    Node,
    Page,
    as_node,
    chain,
    element_of,
    get_or_compute,
    is_element,
    literal,
    parent_of,
    self_and_ancestors,
    siblings_of,
)
from pagepluck.core.infer.features.class_names import GENERATED
from pagepluck.core.infer.selectors.steps import (
    attribute_step,
    class_test,
    name_test,
    named_steps,
    position_step,
)

WEIGHTS = {
    "named": 2.6,
    "only one of its tag": 2.2,
    "kind of link": 1.7,
    "styled": 1.3,
    "by its tags": 0.7,
    "from the root": -1.0,
    "risky name": -0.6,
    "each step": -0.12,
    "each position": -0.5,
    "counted from the end": -0.15,
    "skips levels": -0.3,
}
_TELLING_TAGS = ("h1", "title", "address", "time", "article", "main", "caption")
_NAMED_ANCESTORS = 4
_TOO_MANY = 120
_LOOKS = ("style", "size", "color", "bgcolor", "width", "colspan", "align", "valign", "target")
_KIND_OF_LINK = re.compile(r"(mailto:|tel:)|(?:\w+://[^/]+)?(/[A-Za-z_-]+[/?.])")


class Route(NamedTuple):
    xpath: str
    weight: float
    """How likely it is to hold on other pages, before any is seen."""

    def then(self, other: "Route") -> "Route":
        return Route(self.xpath + other.xpath, self.weight + other.weight)


def nodes_at(page: Page, xpath: str) -> list[Node]:
    """Remembered, because each click on a detail page learns all of its columns again."""
    return get_or_compute(
        page, ("nodes", xpath), lambda: [n for n in map(as_node, page.xpath(xpath)) if n is not None]
    )


def is_everywhere(page: Page, xpath: str) -> bool:
    """Such a start names no one thing, and libxml2 takes quadratic time to go on from it."""
    return len(nodes_at(page, xpath)) > _TOO_MANY


def paths_by_name(page: Page, node: Node, *, many: bool = False) -> Iterator[Route]:
    """Each leads to the node, and perhaps to others. With `many` they leave out the last positions."""
    for top, start in anchors(page, node):
        yield from (start.then(way) for way in paths_down(page, top, node, many=many))
    yield Route("", WEIGHTS["from the root"]).then(positional_path(None, node))
    if many and (parent := parent_of(node)) is not None:
        yield Route(f"{positional_path(None, parent).xpath}/{bare_step(node)}", 3 * WEIGHTS["from the root"])


def paths_by_style(page: Page, node: Node) -> Iterator[Route]:
    """For pages that name nothing: by a link's kind of address, by styling, or by the last few tags."""
    element = element_of(node)
    for top in [] if element is None else self_and_ancestors(element, 3):
        tag, down = name_test(top), next(paths_down(page, top, node))
        if kind := _KIND_OF_LINK.match(top.get("href", "")):
            test = f"contains(@href,{literal(kind[1] or kind[2])})"
            yield Route(f"//{tag}[{test}]", WEIGHTS["kind of link"]).then(down)
        looks = [
            f"[@{name}={literal(top.get(name, ''))}]" for name in _LOOKS if 0 < len(top.get(name, "")) < 80
        ]
        yield Route(f"//{tag}{''.join(looks[:2])}", WEIGHTS["styled" if looks else "by its tags"]).then(down)


def unique_path(page: Page, node: Node) -> str:
    """The best XPath that matches this node and no other."""
    ranked = sorted(paths_by_name(page, node), key=lambda route: -route.weight)
    return next(
        (r.xpath for r in ranked if nodes_at(page, r.xpath) == [node]), positional_path(None, node).xpath
    )


def anchors(page: Page, node: Node) -> Iterator[tuple[Element, Route]]:
    """The node and its nearest ancestors that can be found by name, each with its `//step`."""
    owner = element_of(node)
    line = [] if owner is None else self_and_ancestors(owner)
    named = ((one, steps) for one in line if (steps := _steps_by_name(page, one)))
    for number, (element, steps) in enumerate(named):
        # Classes repeat all over a page, so the nearest id is tried however far up it is.
        if number < _NAMED_ANCESTORS or element.get("id"):
            starts = (Route("//" + step.xpath, step.weight) for step in steps)
            yield from (
                (element, one) for one in starts if element is node or not is_everywhere(page, one.xpath)
            )
        if number >= _NAMED_ANCESTORS and element.get("id"):
            return


def paths_down(page: Page, top: Node, node: Node, *, many: bool = False) -> Iterator[Route]:
    """Paths from `top` to a node in it, each starting with a slash."""
    if top == node or isinstance(top, Leaf):
        yield Route("", 0)
    elif isinstance(node, Leaf) or not is_element(node):
        parent = parent_of(node)
        assert parent is not None
        for way in paths_down(page, top, parent, many=many):
            yield from (way.then(step) for step in _leaf_steps(node, many))
    else:
        yield from _paths_to_all_siblings(page, top, node) if many else _paths_to_element(page, top, node)


def positional_path(top: Element | None, node: Node) -> Route:
    if isinstance(node, Leaf) or not is_element(node):
        parent = parent_of(node)
        to_parent = Route("", 0) if parent is None else positional_path(top, parent)
        return to_parent.then(next(_leaf_steps(node, many=False)))
    return _path([position_step(element) for element in chain(top, node)])


def bare_step(node: Node) -> str:
    if isinstance(node, Leaf):
        return attribute_step(node.name) if node.kind == "attribute" else "text()"
    if is_element(node):
        return name_test(node)
    return "comment()" if isinstance(node, etree._Comment) else "processing-instruction()"


def own_step(page: Page, element: Element) -> str | None:
    """`p[@id='price']`, if the element has a name to rely on."""
    return next((step.xpath for step in _steps_by_name(page, element) if "[" in step.xpath), None)


def _steps_by_name(page: Page, element: Element) -> list[Route]:
    tag = name_test(element)
    named = [] if tag in ("html", "body") else named_steps(page, element)[:2]
    steps = [
        Route(step, WEIGHTS["named"] + WEIGHTS["risky name"] * risk)
        for step, risk in named
        if risk < GENERATED
    ]
    return [*steps, Route(tag, WEIGHTS["only one of its tag"])] if tag in _TELLING_TAGS else steps


def _paths_to_element(page: Page, top: Element, node: Element) -> Iterator[Route]:
    elements = chain(top, node)
    steps = [position_step(element) for element in elements]
    yield _path(steps)
    for place, element in enumerate(elements):
        if steps[place].endswith("]") and next(element.itersiblings(str(element.tag)), None) is None:
            way = _path([*steps[:place], f"{name_test(element)}[last()]", *steps[place + 1 :]])
            yield Route(way.xpath, way.weight + WEIGHTS["counted from the end"])
        if test := _selected_test(page, element):
            yield _path([*steps[:place], f"{name_test(element)}[{test}]", *steps[place + 1 :]])
    named = own_step(page, node)
    if named or len(elements) > 1:
        weight = WEIGHTS["each step"] + (0 if named else WEIGHTS["skips levels"])
        yield Route(("//" if len(elements) > 1 else "/") + (named or name_test(node)), weight)


def _selected_test(page: Page, element: Element) -> str | None:
    """In a list such a state is noise. On a page about one thing it marks that thing's size or section."""
    if element.get("selected") is not None:
        return "@selected"
    names = (name for name in element.get("class", "").split() if name in ("active", "current", "selected"))
    return next((class_test(page, str(element.tag), name) for name in names), None)


def _paths_to_all_siblings(page: Page, top: Element, node: Element) -> Iterator[Route]:
    """Paths in which one of the last steps takes every sibling."""
    elements = chain(top, node)
    steps = [position_step(element) for element in elements]
    for place, element in islice(reversed(list(enumerate(elements))), 4):
        for step in filter(None, (own_step(page, element), name_test(element))):
            yield _path([*steps[:place], step, *steps[place + 1 :]])


def _leaf_steps(node: Node, many: bool) -> Iterator[Route]:
    step = bare_step(node)
    if step.startswith("@"):
        yield _path([step])
        return
    before, after = (
        [other for other in siblings_of(node, before=way) if bare_step(other) == step]
        for way in (True, False)
    )
    if isinstance(node, Leaf) and _is_not_blank(node) and (before or after):
        # White space between tags comes and goes with the template's branches.
        step += "[normalize-space()]"
        before, after = ([*filter(_is_not_blank, others)] for others in (before, after))
    yield _path([step if many or not (before or after) else f"{step}[{len(before) + 1}]"])
    if before and not after and not many:
        way = _path([f"{step}[last()]"])
        yield Route(way.xpath, way.weight + WEIGHTS["counted from the end"])


def _is_not_blank(node: Node) -> bool:
    return isinstance(node, Leaf) and bool(node.value.strip(" \t\r\n"))


def _path(steps: list[str]) -> Route:
    # Being first survives most of what other pages add.
    positions = sum(0.4 if step.endswith("[1]") else 1 for step in steps if _is_counted(step))
    weight = WEIGHTS["each step"] * len(steps) + WEIGHTS["each position"] * positions
    return Route("".join(f"/{step}" for step in steps), weight)


def _is_counted(step: str) -> bool:
    return step.endswith("[last()]") or (step.endswith("]") and step[-2].isdigit())
