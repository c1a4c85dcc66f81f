"""Writes CSS selectors for an element."""

from collections.abc import Iterator
from typing import NamedTuple

from turbohtml.query import escape_identifier

from pagepluck.core.document import Element, Node, Page, evaluate, literal, self_and_ancestors
from pagepluck.core.infer.features.stable_class_names import stable_classes, stable_id
from pagepluck.core.infer.selectors.absolute_paths import nodes_at
from pagepluck.core.infer.selectors.xpath_steps import name_test, position_of


class CssSelector(NamedTuple):
    css: str
    xpath: str
    """The same, for counting matches. What cssselect makes of `:nth-of-type` takes quadratic time."""

    def matches(self, page: Page) -> list[Node]:
        return nodes_at(page, f"//{self.xpath}")


def css_for_one(page: Page, element: Element) -> CssSelector:
    """Return the shortest selector that matches this element alone, or else the longest."""
    for selector in _narrower_selectors(element):
        if selector.matches(page) == [element]:
            break
    return selector


def css_for_all(element: Element) -> CssSelector | None:
    """Return a selector for every element with this one's name, or None if it has no stable one."""
    step = _step(element)
    return None if step.css == element.tag else step


def _narrower_selectors(element: Element) -> Iterator[CssSelector]:
    """Yield ever longer selectors, from the element upwards, by name and then by position too."""
    below: list[CssSelector] = []
    for one in self_and_ancestors(element):
        step = _step(one)
        yield _join_steps([step, *below])
        if (parent := one.getparent()) is not None and evaluate(f"{step.xpath}[2]", parent):
            step = _step(one, position_of(one))
            yield _join_steps([step, *below])
        below.insert(0, step)


def _join_steps(steps: list[CssSelector]) -> CssSelector:
    return CssSelector(" > ".join(step.css for step in steps), "/".join(step.xpath for step in steps))


def _step(element: Element, place: int | None = None) -> CssSelector:
    name, test = "", ""
    if own := stable_id(element):
        name, test = f"#{escape_identifier(own)}", f"[@id={literal(own)}]"
    elif classes := stable_classes(element):
        name = f".{escape_identifier(classes[0])}"
        test = f"[contains(concat(' ',normalize-space(@class),' '),{literal(f' {classes[0]} ')})]"
    if place is not None:
        name, test = f"{name}:nth-of-type({place})", f"[{place}]{test}"
    return CssSelector(escape_identifier(str(element.tag)) + name, name_test(element) + test)
