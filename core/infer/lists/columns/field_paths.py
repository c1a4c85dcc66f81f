"""Writes XPaths for an aligned field: at each level, the step that picks it from its siblings."""

from collections.abc import Iterator
from itertools import islice

from pagepluck.core.document import Element, Leaf, Node, Page, as_node, evaluate, holder, literal
from pagepluck.core.extract import Record
from pagepluck.core.infer.lists.columns.alignment import Alignment
from pagepluck.core.infer.lists.columns.relative_paths import join_paths, steps_to
from pagepluck.core.infer.lists.columns.row_sample import RowSample
from pagepluck.core.infer.lists.columns.sibling_fields import Field
from pagepluck.core.infer.selectors.candidate import Candidate, best_first, combine, rate
from pagepluck.core.infer.selectors.xpath_steps import exact_text_test, name_test

WEIGHTS = {
    "key: label": -0.4,
    "key: name": -0.3,
    "key: icon": -0.8,
    "key: link": -1.0,
    "key: unit": -0.9,
    "key: neighbour": -1.4,
    "key of a sibling that it lacks": -0.6,
    "next to a sibling's key": -1.0,
    "position": -1.6,
    "position from the end": -2.0,
    "first of the rest": -0.3,
    "has an element": -1.2,
    "has no link": -0.5,
    "how many siblings": -2.5,
    "each step": -0.2,
    "at any depth": -0.1,
    "any link": -0.25,
    "each character": -0.002,
    "each row that a step gets wrong": -8.0,
}
_LIMITS = {"keys": 3, "keys of siblings": 5, "rows": 24, "further rows": 8, "names": 3, "letters quoted": 40}


def paths_to_field(page: Page, alignment: Alignment, field: Field, record: Record) -> Iterator[Candidate]:
    """Yield paths from a row to a field's node: one with every level, and shorter ones. `record` has one."""
    levels = []
    while field.parent is not None:
        levels.append(field)
        field = field.parent
    steps = [
        _best_step(page, alignment, level, record).plus(WEIGHTS, "each step") for level in reversed(levels)
    ]
    is_run = bool(levels) and alignment.is_run(levels[-1])
    for start in range(1 if is_run else len(steps)):
        path = rate("." if start == 0 else "./", WEIGHTS, ("at any depth", start > 0))
        for number, step in enumerate(steps[start:]):
            path = step if is_run and number == 0 else path.then(step.at(f"/{step.xpath}"))
            if number + start + 2 < len(steps) and "[" in step.xpath:
                yield _with_length(join_paths(path, steps[-1].at(f".//{steps[-1].xpath}")))
        # A later row may have another link in front, such as its author's.
        yield _with_length(path.plus(WEIGHTS, ("any link", path.xpath == ".//a")))


def key_tests(field: Field) -> list[Candidate]:
    """Return predicates that a field's nodes pass and their siblings fail."""
    keys = (key for key in field.keys if key.kind != "classes")
    return [rate(key.test, WEIGHTS, f"key: {key.kind}") for key in islice(keys, _LIMITS["keys"])]


def _with_length(path: Candidate) -> Candidate:
    return path.plus(WEIGHTS, ("each character", len(path.xpath)))


def _best_step(page: Page, alignment: Alignment, field: Field, record: Record) -> Candidate:
    assert field.parent is not None
    node, parents = field.nodes[record], field.parent.nodes
    axis = "following-sibling::" if alignment.is_run(field) else ""
    steps = [
        step.at(axis + step.xpath)
        for step in _steps(page, field, node, evaluate_in=parents[record], axis=axis)
    ]
    if len(field.siblings) == 1:
        return best_first(steps)[0]
    # Rows whose siblings are the same fields in the same order fare alike.
    layouts = {_layout(alignment, field, row): row for row in parents}
    distinct = dict.fromkeys([record, *layouts.values(), *islice(parents, _LIMITS["further rows"])])
    rows = list(distinct)[: _LIMITS["rows"]]
    best: Candidate | None = None
    for step in best_first(steps):
        for row in rows:
            if best is not None and step.score <= best.score:
                break
            found = [each for each in _matches(step.xpath, parents[row]) if alignment.field_of(row, each)]
            if found != ([field.nodes[row]] if row in field.nodes else []):
                step = step.plus(WEIGHTS, "each row that a step gets wrong")
        if best is None or step.score > best.score:
            best = step
    assert best is not None
    # The search that follows counts the wrong rows itself.
    return next(step for step in steps if step.xpath == best.xpath)


def _layout(alignment: Alignment, field: Field, row: Record) -> tuple[Field, ...]:
    present = (each for each in field.siblings if row in each.nodes)
    return tuple(sorted(present, key=lambda each: alignment.index.place[holder(each.nodes[row])]))


def _matches(xpath: str, parent: Node) -> list[Node]:
    return [node for node in map(as_node, evaluate(xpath, holder(parent))) if node is not None]


def _steps(page: Page, field: Field, node: Node, evaluate_in: Node, axis: str) -> Iterator[Candidate]:
    """Yield steps that match a node among its siblings: by name, by key, by others' keys, by position."""
    bare = Candidate("text()[normalize-space()]" if isinstance(node, Leaf) else name_test(node))
    named = (
        []
        if isinstance(node, Leaf)
        else [s for s in steps_to(page, node) if "[" in s.xpath][: _LIMITS["names"]]
    )
    if len(field.siblings) == 1:
        yield bare
        return
    rests = [bare, *named]
    yield from rests
    for test in key_tests(field):
        rests.append(test.at(f"{bare.xpath}[{test.xpath}]"))
        yield rests[-1]
    others = [test for each in field.siblings if each is not field for test in key_tests(each)[:1]]
    if 0 < len(others) <= _LIMITS["keys of siblings"]:
        lacks = "".join(f"[not({test.xpath})]" for test in others)
        rests.append(rate(bare.xpath + lacks, WEIGHTS, ("key of a sibling that it lacks", len(others))))
        yield rests[-1]
    if any("@href" in test.xpath for test in others):
        # The folder in a link's address may be another in the site's next section.
        yield rate(f"{bare.xpath}[not(.//a)]", WEIGHTS, "has no link")
    for test in others[: _LIMITS["keys of siblings"]]:
        for side in ("preceding", "following"):
            beside = f"{bare.xpath}[{side}-sibling::{bare.xpath}[1][{test.xpath}]]"
            yield test.at(beside).plus(WEIGHTS, "next to a sibling's key")
    if isinstance(node, Element):
        for inner in islice(node.iterchildren("*"), 2):
            for step in steps_to(page, inner)[:1]:
                yield combine(f"{bare.xpath}[{step.xpath}]", bare, step).plus(WEIGHTS, "has an element")
    for rest in rests:
        if node in (same := _matches(axis + rest.xpath, evaluate_in)):
            place, after = same.index(node) + 1, len(same) - same.index(node) - 1
            yield rest.at(f"{rest.xpath}[{place}]").plus(
                WEIGHTS, "first of the rest" if place == 1 and rest is not bare else "position"
            )
            if not axis:
                last = f"last()-{after}" if after else "last()"
                yield rest.at(f"{rest.xpath}[{last}]").plus(WEIGHTS, "position from the end")
                yield rest.at(f"{rest.xpath}[last()>={len(same)}][{place}]").plus(
                    WEIGHTS, "how many siblings"
                )
                yield rest.at(f"{rest.xpath}[last()>={len(same)}][{last}]").plus(
                    WEIGHTS, "how many siblings", "first of the rest"
                )


def row_test(rows: RowSample, record: Record) -> str | None:
    """Return a predicate that only this row passes: on one of its links, or on its words."""
    element = record.element
    links = (f".//a[@href={literal(link.get('href', ''))}]" for link in element.iterdescendants("a"))
    texts = filter(None, map(str.strip, element.itertext()))
    words = (f"contains(.,{literal(text[: _LIMITS['letters quoted']])})" for text in texts)
    tests = [*islice(links, _LIMITS["names"]), *islice(words, _LIMITS["rows"]), exact_text_test(element)]
    others = [other.element for other in rows.records if other is not record]
    return next(
        (test for test in tests if not any(evaluate(f"boolean({test})", other) for other in others)), None
    )
