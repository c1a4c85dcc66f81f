"""Writes XPaths from the top of a page to one node, by the names and places of its ancestors."""

import re
from collections.abc import Iterator
from itertools import islice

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
from pagepluck.core.infer.selectors.candidate import Candidate, best_first, rate
from pagepluck.core.infer.selectors.xpath_steps import (
    attribute_step,
    class_test,
    is_stable_step,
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
    "from the root, with all siblings": -3.0,
    "each step": -0.12,
    "each position": -0.5,
    # Being first survives most of what other pages add.
    "each first position": -0.2,
    "counted from the end": -0.15,
    "skips levels": -0.3,
}
_TELLING_TAGS = ("h1", "title", "address", "time", "article", "main", "caption")
_NAMED_ANCESTORS = 4
_TOO_MANY = 120
_NAME_SHARE = 0.6
"""How much of a step's own score counts."""
_STYLED_ANCESTORS = 3
_MAX_STYLE_LENGTH = 79
_LOOSE_STEPS = 4
_STYLE_ATTRIBUTES = ("style", "size", "color", "bgcolor", "width", "colspan", "align", "valign", "target")
_KIND_OF_LINK = re.compile(r"(mailto:|tel:)|(?:\w+://[^/]+)?(/[A-Za-z_-]+[/?.])")


def nodes_at(page: Page, xpath: str) -> list[Node]:
    """Return the nodes that an XPath matches. Cached: each click on a detail page asks them all again."""
    return get_or_compute(
        page, ("nodes", xpath), lambda: [n for n in map(as_node, page.xpath(xpath)) if n is not None]
    )


def is_everywhere(page: Page, xpath: str) -> bool:
    """Tell whether an XPath matches too much to start from. libxml2 would take quadratic time to go on."""
    return len(nodes_at(page, xpath)) > _TOO_MANY


def paths_by_name(page: Page, node: Node, *, many: bool = False) -> Iterator[Candidate]:
    """Yield paths to a node from its named ancestors. With `many` they leave out the last positions."""
    for top, start in anchors(page, node):
        yield from (start.then(path) for path in paths_down(page, top, node, many=many))
    yield rate("", WEIGHTS, "from the root").then(positional_path(None, node))
    if many and (parent := parent_of(node)) is not None:
        yield rate(
            f"{positional_path(None, parent).xpath}/{bare_step(node)}",
            WEIGHTS,
            "from the root, with all siblings",
        )


def paths_by_style(page: Page, node: Node) -> Iterator[Candidate]:
    """Yield paths for pages that name nothing: by a link's kind of address, by styling, or by tags."""
    element = element_of(node)
    for top in [] if element is None else self_and_ancestors(element, _STYLED_ANCESTORS):
        tag, down = name_test(top), next(paths_down(page, top, node))
        if kind := _KIND_OF_LINK.match(top.get("href", "")):
            test = f"contains(@href,{literal(kind[1] or kind[2])})"
            yield rate(f"//{tag}[{test}]", WEIGHTS, "kind of link").then(down)
        styles = [
            f"[@{name}={literal(top.get(name, ''))}]"
            for name in _STYLE_ATTRIBUTES
            if 0 < len(top.get(name, "")) <= _MAX_STYLE_LENGTH
        ]
        yield rate(f"//{tag}{''.join(styles[:2])}", WEIGHTS, "styled" if styles else "by its tags").then(down)


def unique_path(page: Page, node: Node) -> str:
    """Return the best XPath that matches this node and no other."""
    ranked = best_first(paths_by_name(page, node))
    return next(
        (r.xpath for r in ranked if nodes_at(page, r.xpath) == [node]), positional_path(None, node).xpath
    )


def anchors(page: Page, node: Node) -> Iterator[tuple[Element, Candidate]]:
    """Yield the node and its nearest ancestors that can be found by name, each with its `//step`."""
    owner = element_of(node)
    line = [] if owner is None else self_and_ancestors(owner)
    named = ((one, steps) for one in line if (steps := _steps_by_name(page, one)))
    for number, (element, steps) in enumerate(named):
        # Classes repeat all over a page, so the nearest id is tried however far up it is.
        if number < _NAMED_ANCESTORS or element.get("id"):
            starts = (step.at("//" + step.xpath) for step in steps)
            yield from (
                (element, one) for one in starts if element is node or not is_everywhere(page, one.xpath)
            )
        if number >= _NAMED_ANCESTORS and element.get("id"):
            return


def paths_down(page: Page, top: Node, node: Node, *, many: bool = False) -> Iterator[Candidate]:
    """Yield paths from `top` to a node in it, each starting with a slash."""
    if top == node or isinstance(top, Leaf):
        yield Candidate("")
    elif isinstance(node, Leaf) or not is_element(node):
        parent = parent_of(node)
        assert parent is not None
        for path in paths_down(page, top, parent, many=many):
            yield from (path.then(step) for step in _leaf_steps(node, many))
    else:
        yield from _paths_to_all_siblings(page, top, node) if many else _paths_to_element(page, top, node)


def positional_path(top: Element | None, node: Node) -> Candidate:
    """Return the path by tags and positions from `top`, or from the root, to a node."""
    if isinstance(node, Leaf) or not is_element(node):
        parent = parent_of(node)
        to_parent = Candidate("") if parent is None else positional_path(top, parent)
        return to_parent.then(next(_leaf_steps(node, many=False)))
    return _path([position_step(element) for element in chain(top, node)])


def bare_step(node: Node) -> str:
    """Return the step for a node's kind alone: its tag, `text()` or `@name`."""
    if isinstance(node, Leaf):
        return attribute_step(node.name) if node.kind == "attribute" else "text()"
    if is_element(node):
        return name_test(node)
    return "comment()" if isinstance(node, etree._Comment) else "processing-instruction()"


def own_step(page: Page, element: Element) -> str | None:
    """Return a step such as `p[@id='price']`, if the element has a name to rely on."""
    return next((step.xpath for step in _steps_by_name(page, element) if "[" in step.xpath), None)


def _steps_by_name(page: Page, element: Element) -> list[Candidate]:
    tag = name_test(element)
    named = [] if tag in ("html", "body") else named_steps(page, element)[:2]
    steps = [step.scaled(_NAME_SHARE).plus(WEIGHTS, "named") for step in named if is_stable_step(step)]
    return [*steps, rate(tag, WEIGHTS, "only one of its tag")] if tag in _TELLING_TAGS else steps


def _paths_to_element(page: Page, top: Element, node: Element) -> Iterator[Candidate]:
    elements = chain(top, node)
    steps = [position_step(element) for element in elements]
    yield _path(steps)
    for place, element in enumerate(elements):
        if steps[place].endswith("]") and next(element.itersiblings(str(element.tag)), None) is None:
            path = _path([*steps[:place], f"{name_test(element)}[last()]", *steps[place + 1 :]])
            yield path.plus(WEIGHTS, "counted from the end")
        if test := _selected_test(page, element):
            yield _path([*steps[:place], f"{name_test(element)}[{test}]", *steps[place + 1 :]])
    named = own_step(page, node)
    if named or len(elements) > 1:
        xpath = ("//" if len(elements) > 1 else "/") + (named or name_test(node))
        yield rate(xpath, WEIGHTS, "each step", ("skips levels", not named))


def _selected_test(page: Page, element: Element) -> str | None:
    """Return a predicate for a chosen option or tab, which on a detail page marks the size or section."""
    if element.get("selected") is not None:
        return "@selected"
    names = (name for name in element.get("class", "").split() if name in ("active", "current", "selected"))
    return next((class_test(page, str(element.tag), name) for name in names), None)


def _paths_to_all_siblings(page: Page, top: Element, node: Element) -> Iterator[Candidate]:
    """Yield paths in which one of the last steps takes every sibling."""
    elements = chain(top, node)
    steps = [position_step(element) for element in elements]
    for place, element in islice(reversed(list(enumerate(elements))), _LOOSE_STEPS):
        for step in filter(None, (own_step(page, element), name_test(element))):
            yield _path([*steps[:place], step, *steps[place + 1 :]])


def _leaf_steps(node: Node, many: bool) -> Iterator[Candidate]:
    step = bare_step(node)
    if step.startswith("@"):
        yield _path([step])
        return
    before, after = (
        [other for other in siblings_of(node, before=path) if bare_step(other) == step]
        for path in (True, False)
    )
    if isinstance(node, Leaf) and _is_not_blank(node) and (before or after):
        # White space between tags comes and goes with the template's branches.
        step += "[normalize-space()]"
        before, after = ([*filter(_is_not_blank, others)] for others in (before, after))
    yield _path([step if many or not (before or after) else f"{step}[{len(before) + 1}]"])
    if before and not after and not many:
        path = _path([f"{step}[last()]"])
        yield path.plus(WEIGHTS, "counted from the end")


def _is_not_blank(node: Node) -> bool:
    return isinstance(node, Leaf) and bool(node.value.strip(" \t\r\n"))


def _path(steps: list[str]) -> Candidate:
    counted = (
        "each first position" if s.endswith("[1]") else "each position" for s in steps if _is_counted(s)
    )
    return rate("".join(f"/{step}" for step in steps), WEIGHTS, ("each step", len(steps)), *counted)


def _is_counted(step: str) -> bool:
    return step.endswith("[last()]") or (step.endswith("]") and step[-2].isdigit())
