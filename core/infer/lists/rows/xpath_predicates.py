"""Predicates that may tell a list's records from the stray rows that its path also finds."""

from collections.abc import Iterator
from itertools import islice

from pagepluck.core.document import Element, Page, chain, literal, parent_or_root, tidy
from pagepluck.core.infer.features.page_index import HEADINGS, index_page
from pagepluck.core.infer.selectors.candidate import Candidate, combine, rate
from pagepluck.core.infer.selectors.xpath_steps import (
    attribute_step,
    attribute_tests,
    name_test,
    named_steps,
    position_step,
    text_test,
)

WEIGHTS = {
    # What a record has. The risk is that one on another page lacks it, as it may lack a price.
    "has a data attribute": -0.8,
    "has another attribute": -2.5,
    "has a second cell": -0.3,
    "has a third cell": -0.6,
    "has the last cell": -1.2,
    "has as many cells": -2.0,
    "has a title": -0.3,
    "has a link": -0.9,
    "has another element": -1.4,
    "has a link in a cell": -1.6,
    "each element before it": -0.02,
    "each level down": -0.1,
    "has a named element": -0.3,
    # What only a stray row has.
    "lacks a name": -0.2,
    "lacks an id": -3.0,
    "lacks a data attribute": -0.8,
    "lacks another attribute": -2.2,
    "is not inside": -1.2,
    "lacks a header cell": -0.4,
    "lacks an element": -2.0,
    "lacks a named element": -0.9,
    "lacks a merged cell": -1.0,
    "lacks some words": -7.0,
    "each letter": -0.02,
    "lacks a link": -11.0,
    "is not the first": -3.0,
    "is not the last": -5.0,
}
_WORST_NAME = -2.5
"""Leaving out rows by a poor name does no harm on a page without it."""
_MAX_ELEMENTS = {"record": 30, "stray": 25}
_MAX_NAMES = 5
_MAX_ANCESTORS = 6
_MAX_QUOTED = 40
_STEPS_WRITTEN_AS_ANY_DEPTH = 3


def record_predicates(page: Page, model: Element) -> Iterator[Candidate]:
    """Yield predicates that a record passes: on its attributes, its cells and the elements in it."""
    for name in model.attrib:
        is_data = name.startswith(("data-", "id", "item"))
        yield rate(
            attribute_step(name), WEIGHTS, "has a data attribute" if is_data else "has another attribute"
        )
    if model.tag == "tr":
        cells = len(model.findall("td"))
        yield Candidate("td")
        yield rate("td[2]", WEIGHTS, "has a second cell")
        yield rate("td[3]", WEIGHTS, "has a third cell")
        yield rate(f"td[{cells}]", WEIGHTS, "has the last cell")
        yield rate(f"count(td)={cells}", WEIGHTS, "has as many cells")
    for number, inner in enumerate(islice(model.iterdescendants("*"), _MAX_ELEMENTS["record"])):
        line = chain(model, inner)
        path = (
            "/".join(map(name_test, line))
            if len(line) < _STEPS_WRITTEN_AS_ANY_DEPTH
            else f".//{name_test(inner)}"
        )
        if inner.tag in HEADINGS or "title" in inner.get("class", "").lower():
            has = rate(path, WEIGHTS, "has a title")
        elif inner.tag == "a":
            has = rate(path, WEIGHTS, "has a link")
        else:
            has = rate(path, WEIGHTS, "has another element", ("each element before it", number))
        yield has.plus(WEIGHTS, ("each level down", len(line)))
        for step in named_steps(page, inner)[:1]:
            yield combine(_axis(model, inner) + step.xpath, has, step).plus(WEIGHTS, "has a named element")
        if inner.tag == "a" and len(line) == 2 and line[0].tag == "td":
            yield rate(f"{position_step(line[0])}/a", WEIGHTS, "has a link in a cell")


def exclusion_predicates(page: Page, stray: Element, model: Element) -> Iterator[Candidate]:
    """Yield predicates that a stray row fails: on its attributes, ancestors, content and position."""
    for test in attribute_tests(page, stray)[:_MAX_NAMES]:
        lacks = test.at(f"not({test.xpath})").at_least(_WORST_NAME)
        yield lacks.plus(WEIGHTS, "lacks a name", ("lacks an id", test.xpath.startswith("@id")))
    for name in stray.attrib:
        signal = "lacks a data attribute" if name.startswith("data-") else "lacks another attribute"
        yield rate(f"not({attribute_step(name)})", WEIGHTS, signal)
    for above in islice(stray.iterancestors(), _MAX_ANCESTORS):
        if index_page(page).holds(above, model):
            break
        for step in (Candidate(name_test(above)), *named_steps(page, above)[:2]):
            yield step.at(f"not(ancestor::{step.xpath})").plus(WEIGHTS, "is not inside")
    for inner in islice(stray.iter("*"), _MAX_ELEMENTS["stray"]):
        yield from _predicates_on_content(page, stray, inner)
    if parent_or_root(stray).find(str(stray.tag)) is stray:
        yield rate(f"preceding-sibling::{name_test(stray)}[1]", WEIGHTS, "is not the first")
    yield rate(f"following-sibling::{name_test(stray)}[1]", WEIGHTS, "is not the last")


def _predicates_on_content(page: Page, stray: Element, inner: Element) -> Iterator[Candidate]:
    step = "self::*" if inner is stray else _axis(stray, inner) + name_test(inner)
    if inner is not stray:
        yield rate(
            f"not({step})", WEIGHTS, "lacks a header cell" if inner.tag == "th" else "lacks an element"
        )
        for test in attribute_tests(page, inner)[:2]:
            yield test.at(f"not({step}[{test.xpath}])").plus(WEIGHTS, "lacks a named element")
    if inner.get("colspan"):
        yield rate(f"not({step}[@colspan])", WEIGHTS, "lacks a merged cell")
    if words := tidy(inner.text or ""):
        exact = text_test(inner) if len(inner) == 0 else None
        said = exact or f"contains(normalize-space(),{literal(words[:_MAX_QUOTED])})"
        lacks = f"not({said})" if inner is stray else f"not({step}[{said}])"
        yield rate(lacks, WEIGHTS, "lacks some words", ("each letter", len(words)))
    if address := inner.get("href"):
        yield rate(f"not({step}[@href={literal(address)}])", WEIGHTS, "lacks a link")


def _axis(row: Element, inner: Element) -> str:
    return "" if inner.getparent() is row else ".//"
