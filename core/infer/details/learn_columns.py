"""From clicks on a page that shows one thing to columns that hold on the other pages like it.

Every route to a clicked node is a candidate. It must give each click back; then its own weight and what it
finds on the unlabelled pages decide.
"""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from math import sqrt
from typing import NamedTuple

from pagepluck.core.document import Leaf, Node, Page, as_node, element_of, is_element
from pagepluck.core.errors import LearnError
from pagepluck.core.extract import WholePage, read_column
from pagepluck.core.i18n import tr
from pagepluck.core.infer.details.plausibility import (
    ValueContext,
    is_common,
    label_confidence,
    score_plausibility,
    template_page,
    value_of,
)
from pagepluck.core.infer.features.labels import LIKELY_LABEL, texts_in
from pagepluck.core.infer.features.page_index import sample_evenly
from pagepluck.core.infer.features.similarity import text_similarity
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.regexes.from_highlight import learn_part
from pagepluck.core.infer.selectors.absolute_paths import nodes_at, paths_by_name, paths_by_style, unique_path
from pagepluck.core.infer.selectors.candidate import Candidate, best_first
from pagepluck.core.infer.selectors.label_paths import paths_by_content, paths_by_label
from pagepluck.core.recipe import Column

WEIGHTS = {
    "other pages": 1.5,
    "matches more than one": -0.9,
    "takes the wrapper": -0.25,
    "joins several": 2.0,
    "joins unlike things": -6.0,
    "needs a regex": -1.0,
    "part looks like the example": 4.0,
    "worth a second route": 1.8,
}
_MOST_ROUTES = 24
_MOST_PAGES = 8
_WRAPPERS = 3
_JOINED_SAMPLE = 12
_ENOUGH_TO_KNOW = 40


class _Click(NamedTuple):
    page: Page
    node: Node
    part: str | None


class _Choice(NamedTuple):
    column: Column
    score: float


def learn_details(page: Page, picks: Sequence[Pick], similar: Sequence[Page] = ()) -> tuple[Column, ...]:
    """One column for each name. A pick may be on `page` or, as a correction, on one of `similar`."""
    pages = list(dict.fromkeys([page, *similar]))
    names = dict.fromkeys(pick.name for pick in picks)
    return tuple(_learn_column(pages, [pick for pick in picks if pick.name == name]) for name in names)


def _learn_column(pages: list[Page], picks: list[Pick]) -> Column:
    wanted = [pick for pick in picks if pick.wanted]
    if not wanted:
        raise LearnError(
            tr('Column "{}" has no example. Click a value that belongs in it.').format(picks[0].name)
        )
    if wanted[-1].take == "main":
        return Column(wanted[-1].name, _main_holder(_click(pages, wanted[-1])), take="main")
    # A later click on the same node replaces the earlier one.
    clicks = list({click.node: click for click in (_click(pages, pick) for pick in wanted)}.values())
    refused = [_click(pages, pick) for pick in picks if not pick.wanted]
    join = next((pick.join for pick in reversed(wanted) if pick.join is not None), None)
    if join is None and len({click.page for click in clicks}) < len(clicks):
        join = ", "
    blank = Column(wanted[-1].name, take=wanted[-1].take, join=join)
    searches = (
        _ColumnSearch(pages, blank, reading, refused) for reading in _interpretations(clicks, blank.take)
    )
    choices = [choice for search in searches if (choice := search.best())]
    if not choices:
        raise LearnError(
            tr(
                'No one rule gives column "{}" the values that you clicked and not those that you refused. '
                "Undo the last click, or make a column of its own for that value."
            ).format(blank.name)
        )
    return max(choices, key=lambda choice: choice.score).column


def _click(pages: list[Page], pick: Pick) -> _Click:
    node = as_node(pick.node)
    if node is not None and not (isinstance(node, Leaf) and node.kind == "doctype"):
        root = (node.owner if isinstance(node, Leaf) else node).getroottree().getroot()
        for page in pages:
            if page.root is root:
                return _Click(page, node, pick.part)
    raise LearnError(
        tr('The pick for column "{}" is not a value on this page. Click it again.').format(pick.name)
    )


def _main_holder(click: _Click) -> str:
    """The whole page, unless the click was on a text that is no part of the page's main text."""
    page, element = click.page, element_of(click.node)
    start = "".join(value_of(page, click.node, "text").split())[:_ENOUGH_TO_KNOW]
    if (
        element is None
        or element.tag in ("html", "body")
        or start in "".join(value_of(page, page.root, "main").split())
    ):
        return "//body"
    parent = element.getparent()
    return unique_path(page, parent if element.tag == "p" and parent is not None else element)


def _interpretations(clicks: list[_Click], what: str) -> Iterator[list[_Click]]:
    """A highlighted part is a text node of its own, or it is cut out of the element's text."""
    if what == "text" and any(click.part for click in clicks):
        narrowed = [_narrow(click) for click in clicks]
        if all(new.node != old.node for new, old in zip(narrowed, clicks, strict=True) if old.part):
            yield narrowed
    yield clicks


def _narrow(click: _Click) -> _Click:
    leaves = list(texts_in(click.node))
    part = "".join((click.part or "").split())
    holders = [leaf for leaf in leaves if part in "".join(leaf.value.split())]
    if not part or len(leaves) < 2 or not holders:
        return click
    return click._replace(node=min(holders, key=lambda leaf: len(leaf.value.strip())))


class _ColumnSearch:
    """The search for one column's XPath."""

    def __init__(self, pages: list[Page], blank: Column, clicks: list[_Click], refused: list[_Click]) -> None:
        self._blank, self._clicks, self._refused = blank, clicks, refused
        self._many = blank.join is not None
        self._pages = pages
        self._unlabelled = [page for page in pages if all(page is not c.page for c in clicks)][:_MOST_PAGES]
        self._examples = [self._example(click) for click in clicks]

    def best(self) -> _Choice | None:
        routes = self._routes()
        complete = [route for route in routes if self._satisfies(route.xpath, self._clicks)]
        ranked = sorted(complete or self._combined(routes), key=self._score, reverse=True)
        if not ranked:
            return None
        route = self._with_fallback(ranked[0], ranked[1:])
        return self._with_regex(self._blank.but(xpath=route.xpath), self._score(route))

    def _example(self, click: _Click) -> tuple[ValueContext, float]:
        sight = self._see(click.page, click.node)
        return sight, label_confidence(sight.label, self._others(click.page)) if sight.label else 0.0

    def _others(self, page: Page) -> list[Page]:
        return [other for other in self._pages if other is not page][:_MOST_PAGES]

    def _see(self, page: Page, node: Node) -> ValueContext:
        return template_page(page).see(page, node, self._blank.take)

    def _taken(self, page: Page, xpath: str) -> list[Node]:
        return nodes_at(page, xpath)[: None if self._many else 1]

    def _routes(self) -> list[Candidate]:
        """The best routes of each click that give that click back."""
        routes: dict[str, Candidate] = {}
        for click in self._clicks:
            routes |= {route.xpath: route for route in self._fitting(click) if route.xpath not in routes}
        return list(routes.values())

    def _fitting(self, click: _Click) -> Iterator[Candidate]:
        others = self._others(click.page)
        ranked = best_first(self._candidates(click))
        fitting = (route for route in ranked if self._satisfies(route.xpath, [click]))
        yield from islice(fitting, _MOST_ROUTES if others or self._many else _MOST_ROUTES // 4)
        if others and not self._many:
            # These weigh too little to be among the best, but the other pages may bear them out.
            by_content = paths_by_content(click.page, click.node, lambda word: is_common(word, others))
            yield from (route for route in by_content if self._satisfies(route.xpath, [click]))

    def _candidates(self, click: _Click) -> Iterator[Candidate]:
        page, others = click.page, self._others(click.page)
        for level, node in enumerate(self._stand_ins(click)):
            routes = [
                *paths_by_name(page, node, many=self._many),
                *paths_by_style(page, node),
                *paths_by_label(page, node, lambda label: label_confidence(label, others), many=self._many),
            ]
            yield from (route.plus(WEIGHTS, ("takes the wrapper", level)) for route in routes)

    def _stand_ins(self, click: _Click) -> list[Node]:
        """The node, and the wrappers that add no text to it: on another page the value may be no link."""
        node = click.node
        if isinstance(node, Leaf) or not is_element(node) or self._blank.take != "text":
            return [node]
        if self._many or len(self._pages) == 1 or not (value := value_of(click.page, node, "text")):
            return [node]
        above = islice(node.iterancestors(), _WRAPPERS)
        return [node, *takewhile(lambda one: value_of(click.page, one, "text") == value, above)]

    def _satisfies(self, xpath: str, clicks: list[_Click]) -> bool:
        def gives(click: _Click) -> bool:
            taken = self._taken(click.page, xpath)
            return click.node in taken or (bool(taken) and taken[0] in self._stand_ins(click))

        return all(map(gives, clicks)) and not any(map(gives, self._refused))

    def _combined(self, routes: list[Candidate]) -> list[Candidate]:
        """For clicks that no single route reaches, as on pages with two layouts: one route for each."""
        chosen: list[Candidate] = []
        for number, click in enumerate(self._clicks, 1):
            if chosen and self._satisfies(_union(chosen).xpath, self._clicks[:number]):
                continue
            own = sorted(
                (r for r in routes if self._satisfies(r.xpath, [click])), key=self._score, reverse=True
            )
            fitting = (r for r in own if self._satisfies(_union([*chosen, r]).xpath, self._clicks[:number]))
            early = (r for r in fitting if all(self._spares(r, later) for later in self._clicks[number:]))
            if (route := next(early, None)) is None:
                return []
            chosen.append(route)
        return [_union(chosen)]

    def _spares(self, route: Candidate, click: _Click) -> bool:
        """Whether the route leaves this click's page to another route, or gives the click itself."""
        found = self._taken(click.page, route.xpath)
        numbers, element = click.page.numbers, element_of(click.node)
        first = element_of(found[0]) if found else None
        return self._many or first is None or element is None or numbers[first] >= numbers[element]

    def _score(self, route: Candidate) -> float:
        evidence = sum(self._evidence(page, route.xpath) for page in self._unlabelled)
        on_clicked = min(self._crowd(click.page, route.xpath) for click in self._clicks)
        return route.score + on_clicked + WEIGHTS["other pages"] * evidence / sqrt(len(self._unlabelled) or 1)

    def _evidence(self, page: Page, xpath: str) -> float:
        found = nodes_at(page, xpath)
        if not found:
            return 0.0
        sight = self._see(page, found[0])
        likeness = max(score_plausibility(sight, example, trust) for example, trust in self._examples)
        return likeness + (self._crowd(page, xpath) / 2 if self._many else 0)

    def _crowd(self, page: Page, xpath: str) -> float:
        """What it says of a route that it has several matches."""
        found = nodes_at(page, xpath)
        if len(found) < 2:
            return 0.0
        if not self._many:
            return WEIGHTS["matches more than one"]
        sights = [self._see(page, node) for node in sample_evenly(found, _JOINED_SAMPLE)]
        labels = {s.label.text for s in sights[1:] if s.label and s.label.sureness >= LIKELY_LABEL}
        labels -= {sights[0].label.text} if sights[0].label else set()
        alike = not labels and len({(sight.ancestors, sight.names) for sight in sights}) == 1
        return WEIGHTS["joins several" if alike else "joins unlike things"]

    def _with_fallback(self, best: Candidate, rest: list[Candidate]) -> Candidate:
        """Where the best route finds nothing, and another finds what is surely the value, use both."""
        missed = [page for page in self._unlabelled if not nodes_at(page, best.xpath)]
        for other in rest if missed else ():
            both = best.at(f"{best.xpath} | {other.xpath}")
            gains = [self._evidence(page, other.xpath) for page in missed if nodes_at(page, other.xpath)]
            if gains and min(gains) >= WEIGHTS["worth a second route"]:
                kept = (page for page in self._pages if page not in missed)
                if all(self._taken(page, both.xpath) == self._taken(page, best.xpath) for page in kept):
                    return both if self._satisfies(both.xpath, self._clicks) else best
        return best

    def _with_regex(self, column: Column, score: float) -> _Choice | None:
        texts = [sight.value for sight, _ in self._examples]
        examples = [(text, click.part or text) for text, click in zip(texts, self._clicks, strict=True)]
        if any(text.split() != part.split() for text, part in examples):
            found = ((page, node) for page in self._pages for node in self._taken(page, column.xpath or ""))
            others = [value_of(page, node, column.take) for page, node in found]
            column = column.but(regex=learn_part(examples, others))
            score += WEIGHTS["needs a regex"]
        if any(click.part for click in self._clicks):
            values = (read_column(page, [WholePage(page.root)], column)[0] for page in self._unlabelled)
            likeness = [text_similarity(value or "", examples[0][1]) for value in values]
            # The two readings see different texts, so only what they give in the end can be compared.
            score = WEIGHTS["needs a regex"] * bool(column.regex) + score / 10
            score += WEIGHTS["part looks like the example"] * sum(likeness)
        return _Choice(column, score)


def _union(routes: list[Candidate]) -> Candidate:
    return best_first(routes)[-1].at(" | ".join(route.xpath for route in routes))
