"""Predicates that may tell a list's records from the stray rows that its path also finds."""

from collections.abc import Iterator
from itertools import islice

from pagepluck.core.document import Element, Page, chain, literal, parent_or_root, tidy
from pagepluck.core.infer.features.page_index import HEADINGS, index_page
from pagepluck.core.infer.selectors.steps import (
    Test,
    attribute_step,
    attribute_tests,
    name_test,
    named_steps,
    position_step,
    text_test,
)


def record_predicates(page: Page, model: Element) -> Iterator[Test]:
    """What a record has. The risk is that a record on another page lacks it, as it may lack a price."""
    for name in model.attrib:
        yield Test(attribute_step(name), 0.8 if name.startswith(("data-", "id", "item")) else 2.5)
    if model.tag == "tr":
        cells = len(model.findall("td"))
        yield from (Test("td", 0.0), Test("td[2]", 0.3), Test("td[3]", 0.6), Test(f"td[{cells}]", 1.2))
        yield Test(f"count(td)={cells}", 2.0)
    for number, inner in enumerate(islice(model.iterdescendants("*"), 30)):
        line = chain(model, inner)
        titled = inner.tag in HEADINGS or "title" in inner.get("class", "").lower()
        risk = 0.3 if titled else 0.9 if inner.tag == "a" else 1.4 + number / 50
        path = "/".join(map(name_test, line)) if len(line) < 3 else f".//{name_test(inner)}"
        yield Test(path, risk + 0.1 * len(line))
        for step, more in named_steps(page, inner)[:1]:
            yield Test(_axis(model, inner) + step, risk + 0.3 + more)
        if inner.tag == "a" and len(line) == 2 and line[0].tag == "td":
            yield Test(f"{position_step(line[0])}/a", 1.6)


def exclusion_predicates(page: Page, stray: Element, model: Element) -> Iterator[Test]:
    """Predicates that a stray fails: by its attributes, what is around it, what is in it, and its place."""
    for test, risk in attribute_tests(page, stray)[:5]:
        yield Test(f"not({test})", 0.2 + min(risk, 2.5) + 3 * test.startswith("@id"))
    for name in stray.attrib:
        yield Test(f"not({attribute_step(name)})", 0.8 if name.startswith("data-") else 2.2)
    for above in islice(stray.iterancestors(), 6):
        if index_page(page).holds(above, model):
            break
        yield Test(f"not(ancestor::{name_test(above)})", 1.2)
        yield from (Test(f"not(ancestor::{step})", 1.2 + risk) for step, risk in named_steps(page, above)[:2])
    for inner in islice(stray.iter("*"), 25):
        yield from _predicates_on_content(page, stray, inner)
    if parent_or_root(stray).find(str(stray.tag)) is stray:
        yield Test(f"preceding-sibling::{name_test(stray)}[1]", 3.0)
    yield Test(f"following-sibling::{name_test(stray)}[1]", 5.0)


def _predicates_on_content(page: Page, stray: Element, inner: Element) -> Iterator[Test]:
    step = "self::*" if inner is stray else _axis(stray, inner) + name_test(inner)
    if inner is not stray:
        yield Test(f"not({step})", 0.4 if inner.tag == "th" else 2.0)
        yield from (
            Test(f"not({step}[{test}])", 0.9 + risk) for test, risk in attribute_tests(page, inner)[:2]
        )
    if inner.get("colspan"):
        yield Test(f"not({step}[@colspan])", 1.0)
    if words := tidy(inner.text or ""):
        exact = text_test(inner) if len(inner) == 0 else None
        said = exact or f"contains(normalize-space(),{literal(words[:40])})"
        yield Test(f"not({said})" if inner is stray else f"not({step}[{said}])", 2.4 + len(words) / 50)
    if address := inner.get("href"):
        yield Test(f"not({step}[@href={literal(address)}])", 5.0)


def _axis(row: Element, inner: Element) -> str:
    return "" if inner.getparent() is row else ".//"
