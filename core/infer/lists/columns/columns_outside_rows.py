"""Learns columns from outside the rows: a section's heading, or something that the page says once."""

from bisect import bisect
from collections.abc import Iterator

from pagepluck.core.document import (
    Element,
    Leaf,
    Node,
    as_node,
    chain,
    evaluate,
    holder,
    parent_or_root,
    self_and_ancestors,
)
from pagepluck.core.extract import Record
from pagepluck.core.infer.details.learn_columns import learn_details
from pagepluck.core.infer.features.page_index import HEADINGS, dice, sample_evenly
from pagepluck.core.infer.lists.columns.relative_paths import join_paths, paths_to, steps_to
from pagepluck.core.infer.lists.columns.row_sample import RowSample
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.picks_by_column import ColumnTarget
from pagepluck.core.infer.selectors.candidate import Candidate, best_first, combine, rate
from pagepluck.core.infer.selectors.xpath_steps import name_test, position_of
from pagepluck.core.recipe import Column, Take

WEIGHTS = {
    "each row with its own heading": 10.0,
    "a sibling by its content": -0.3,
    "a row with a merged cell": -0.8,
    "a row of one cell": -0.9,
    "each character of the step back": -0.02,
    "anywhere before": -2.0,
    "a named ancestor": -0.2,
    "each level up": -0.4,
}
_ANCESTOR_NAME_SHARE = 0.5
_SAME_CLASSES = 0.5
_LIMITS = {"sections": 20, "examples": 3, "paths": 30, "from the ancestor": 10, "in a sibling": 4, "gap": 4}


def learn_outer_column(rows: RowSample, target: ColumnTarget) -> Column | None:
    """Return a column that gives each clicked heading to the rows under it, or None if no path does."""
    likes = _similar_headings(rows, target)
    expected = _heading_of_each_row(rows, target, likes)
    if len({*expected.values()} - {None}) <= 1 and not _heads_section(rows, target):
        return _page_wide_column(rows, target)
    return _heading_column(rows, target, expected)


def _page_wide_column(rows: RowSample, target: ColumnTarget) -> Column | None:
    if len(target.wanted) > 1 and target.join is None:
        return None
    picks = [Pick(target.name, node, target.take, join=target.join) for node in target.wanted]
    column = learn_details(rows.page, picks)[0]
    return column.but(xpath=(column.xpath or ".") + target.ending)


def _heading_column(
    rows: RowSample, target: ColumnTarget, expected: dict[Record, Element | None]
) -> Column | None:
    clicked = [(node, _row_for(expected, node)) for node in target.wanted]
    examples = [(record, node) for node, record in clicked if record is not None]
    if len(examples) < len(clicked):
        return None
    firsts = list({like: record for record, like in reversed(expected.items())}.values())
    sample = [*rows.sample, *sample_evenly(firsts, _LIMITS["sections"])]
    paths = [path for example in examples[: _LIMITS["examples"]] for path in _paths(rows, *example)]
    paths = [path for path in paths if _gives(path.xpath, examples)]
    paths = paths or [path for path in _nearer_of_two(rows, examples) if _gives(path.xpath, examples)]

    def score(path: Candidate) -> float:
        right = sum(_owner(_first(path.xpath, row)) is expected[row] for row in sample)
        return path.plus(WEIGHTS, ("each row with its own heading", right)).score

    best = max(best_first(paths)[: _LIMITS["paths"]], key=score, default=None)
    return best and Column(target.name, best.xpath + target.ending)


def _nearer_of_two(rows: RowSample, examples: list[tuple[Record, Node]]) -> Iterator[Candidate]:
    """Yield paths for headings of two kinds, which take whichever is nearer."""
    one, other = (
        [p for p in _paths(rows, *each) if _gives(p.xpath, [each])][: _LIMITS["in a sibling"]]
        for each in (examples[0], examples[-1])
    )
    return (combine(f"({a.xpath} | {b.xpath})[last()]", a, b) for a in one for b in other)


def _first(xpath: str, record: Record) -> Node | None:
    return next(map(as_node, evaluate(xpath, record.element)), None)


def _gives(xpath: str, examples: list[tuple[Record, Node]]) -> bool:
    return all(_first(xpath, record) == node for record, node in examples)


def _owner(node: Node | None) -> Element | None:
    return None if node is None else holder(node)


def _row_for(expected: dict[Record, Element | None], node: Node) -> Record | None:
    return next((record for record, like in expected.items() if like is holder(node)), None)


def _similar_headings(rows: RowSample, target: ColumnTarget) -> list[Element]:
    """Return the clicked elements, and the others of their kind that are in no row."""
    index = rows.index
    clicked = [holder(node) for node in target.wanted]
    found = set(clicked)
    for model in clicked:
        for other in index.by_route[index.route[model]]:
            record = rows.around(other)
            outside = record is None or not index.holds(record.element, other)
            if outside and _is_like(rows, model, other):
                found.add(other)
    return sorted(found, key=index.place.__getitem__)


def _is_like(rows: RowSample, model: Element, other: Element) -> bool:
    classes = rows.index.classes
    if model.tag in ("td", "th") and len(parent_or_root(model)) != len(parent_or_root(other)):
        return False
    placed = (
        model.tag in HEADINGS
        or bool(classes[model])
        or position_of(model) == position_of(other)
        or _is_beside_rows(rows, other)
    )
    return placed and dice(classes[model], classes[other]) >= _SAME_CLASSES


def _is_beside_rows(rows: RowSample, element: Element) -> bool:
    after = next(element.itersiblings("*"), None)
    return after is not None and any(rows.around(inner) for inner in after.iter("*"))


def _heading_of_each_row(
    rows: RowSample, target: ColumnTarget, likes: list[Element]
) -> dict[Record, Element | None]:
    """Map each row to the last heading before it, unless that is inside another section."""
    index = rows.index
    places = [index.place[like] for like in likes]
    starts = [index.place[record.element] for record in rows.records]
    sections = {like: _section(rows, like, starts) for like in likes}
    within = {section: like for like, section in sections.items()}
    expected: dict[Record, Element | None] = {}
    previous = -1
    for record, start in zip(rows.records, starts, strict=True):
        at = bisect(places, start)
        like = likes[at - 1] if at else None
        if like is None or not index.holds(sections[like], record.element):
            ancestors = record.element.iterancestors() if len(within) == len(likes) else iter(())
            like = next((within[above] for above in ancestors if above in within), None)
        elif target.take == Take.IMAGE and 2 * len(likes) > len(starts) and places[at - 1] < previous:
            # A picture before most rows is each row's own, and does not carry on to the next.
            like = None
        expected[record], previous = like, start
    return expected


def _section(rows: RowSample, heading: Element, starts: list[int]) -> Element:
    """Return the smallest element that holds both a heading and a row."""
    index = rows.index
    for above in heading.iterancestors():
        span = index.span(above)
        if bisect(starts, span.start - 1) < bisect(starts, span.stop - 1):
            return above
    return rows.page.root


def _heads_section(rows: RowSample, target: ColumnTarget) -> bool:
    """Tell whether a lone heading stands right above the rows, as one of several may on another page."""
    index = rows.index
    element = target.element
    titled = any(above.tag in HEADINGS - {"h1"} for above in self_and_ancestors(element))
    gap = index.place[rows.records[0].element] - index.span(element).stop
    return titled and 0 <= gap < _LIMITS["gap"]


def _paths(rows: RowSample, record: Record, node: Node) -> Iterator[Candidate]:
    """Yield paths from a row to a node outside it: down from an ancestor, or back along the siblings."""
    page, row, element = rows.page, record.element, holder(node)
    index = rows.index
    shared = next(above for above in self_and_ancestors(row) if index.holds(above, element))
    line = chain(shared, row)
    inner = paths_to(page, shared, node)[: _LIMITS["from the ancestor"]]
    yield from (join_paths(start, rest) for start in _up_to(rows, shared, len(line)) for rest in inner)
    if element is shared or not line:
        return
    sibling = chain(shared, element)[0]
    inner = paths_to(page, sibling, node)[: _LIMITS["in a sibling"]]
    steps = steps_to(page, sibling)
    if sibling is not element:
        steps += [
            p.at(f"{name_test(sibling)}[{p.xpath}]").plus(WEIGHTS, "a sibling by its content") for p in inner
        ]
    if sibling.tag == "tr":
        steps.append(rate("tr[*[@colspan]]", WEIGHTS, "a row with a merged cell"))
        steps.append(rate("tr[count(*)=1]", WEIGHTS, "a row of one cell"))
    for start in _up_to(rows, line[0], len(line) - 1):
        for step in steps:
            for before in (f"{step.xpath}[1]", f"*[1]/self::{step.xpath}"):
                back = step.at(f"preceding-sibling::{before}").plus(
                    WEIGHTS, ("each character of the step back", len(before))
                )
                yield from (join_paths(join_paths(start, back), rest) for rest in inner)
    if not isinstance(node, Leaf):
        for step in steps_to(page, node):
            yield step.at(f"preceding::{step.xpath}[1]").plus(WEIGHTS, "anywhere before")


def _up_to(rows: RowSample, above: Element, levels: int) -> list[Candidate]:
    if levels == 0:
        return [Candidate(".")]
    steps = (step.scaled(_ANCESTOR_NAME_SHARE) for step in steps_to(rows.page, above)[:2])
    named = [step.at(f"ancestor::{step.xpath}[1]").plus(WEIGHTS, "a named ancestor") for step in steps]
    return [*named, rate("/".join([".."] * levels), WEIGHTS, ("each level up", levels))]
