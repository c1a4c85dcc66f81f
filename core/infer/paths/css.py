"""CSS selectors for an element."""

from collections.abc import Iterator
from typing import NamedTuple

from turbohtml.query import escape_identifier

from pagepluck.core.documents.nodes import Element, Node
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.walks import lineage
from pagepluck.core.documents.xpath import evaluate, literal
from pagepluck.core.infer.paths.routes import nodes_at
from pagepluck.core.infer.paths.steps import name_test, position_of
from pagepluck.core.infer.survey.names import stable_classes, stable_id


class Selector(NamedTuple):
    css: str
    xpath: str
    """The same, for counting matches. What cssselect makes of `:nth-of-type` takes quadratic time."""

    def matches(self, page: Page) -> list[Node]:
        return nodes_at(page, f"//{self.xpath}")


def css_for_one(page: Page, element: Element) -> Selector:
    """The shortest that matches this element alone, or failing that the longest."""
    for selector in _narrowing(element):
        if selector.matches(page) == [element]:
            break
    return selector


def css_for_all(element: Element) -> Selector | None:
    """None if the element has no name to rely on."""
    step = _step(element)
    return None if step.css == element.tag else step


def _narrowing(element: Element) -> Iterator[Selector]:
    """From the element upwards: each step by its name, and by its place too if siblings share the name."""
    below: list[Selector] = []
    for one in lineage(element):
        step = _step(one)
        yield _joined([step, *below])
        if (parent := one.getparent()) is not None and evaluate(f"{step.xpath}[2]", parent):
            step = _step(one, position_of(one))
            yield _joined([step, *below])
        below.insert(0, step)


def _joined(steps: list[Selector]) -> Selector:
    return Selector(" > ".join(step.css for step in steps), "/".join(step.xpath for step in steps))


def _step(element: Element, place: int | None = None) -> Selector:
    name, test = "", ""
    if own := stable_id(element):
        name, test = f"#{escape_identifier(own)}", f"[@id={literal(own)}]"
    elif classes := stable_classes(element):
        name = f".{escape_identifier(classes[0])}"
        test = f"[contains(concat(' ',normalize-space(@class),' '),{literal(f' {classes[0]} ')})]"
    if place is not None:
        name, test = f"{name}:nth-of-type({place})", f"[{place}]{test}"
    return Selector(escape_identifier(str(element.tag)) + name, name_test(element) + test)
