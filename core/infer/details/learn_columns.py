"""Learns columns from clicks on a detail page, so that they also work on the site's other detail pages.

Every path to a clicked node is a candidate. It must give each click back; then its own score and what it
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
from pagepluck.core.infer.details.value_plausibility import (
    ValueContext,
    is_common,
    label_confidence,
    score_plausibility,
    template_page,
    value_of,
)
from pagepluck.core.infer.features.labels import LIKELY_LABEL, texts_in
from pagepluck.core.infer.features.page_index import index_page, sample_evenly
from pagepluck.core.infer.features.running_text import PROSE_PARTS, section_head_of
from pagepluck.core.infer.features.value_similarity import text_similarity
from pagepluck.core.infer.picks import Pick
from pagepluck.core.infer.regexes.from_highlight import learn_part
from pagepluck.core.infer.selectors.absolute_paths import nodes_at, paths_by_name, paths_by_style, unique_path
from pagepluck.core.infer.selectors.candidate import Candidate, best_first, rate
from pagepluck.core.infer.selectors.label_paths import paths_by_content, paths_by_label
from pagepluck.core.infer.selectors.unlinked_values import also_unlinked
from pagepluck.core.infer.selectors.xpath_steps import exact_text_test, name_test
from pagepluck.core.recipe import Column, Take

WEIGHTS = {
    "other pages": 1.5,
    "one match": 0.0,
    "matches more than one": -0.9,
    "takes the wrapper": -0.25,
    "joins several": 2.0,
    "joins unlike things": -6.0,
    "all the text under its heading": 12.0,
    "needs a regex": -1.0,
    "part looks like the example": 4.0,
    "worth a second path": 1.8,
    "match count on another page": 0.5,
    "the path, when a part is compared": 0.1,
}
LIMITS = {
    "paths": 24,
    "paths with no page to try them on": 6,
    "pages": 8,
    "wrappers": 3,
    "joined values compared": 12,
    "characters sought in the main text": 40,
}


class _Click(NamedTuple):
    page: Page
    node: Node
    part: str | None


class _Choice(NamedTuple):
    column: Column
    score: float


def learn_details(page: Page, picks: Sequence[Pick], similar: Sequence[Page] = ()) -> tuple[Column, ...]:
    """Learn one column for each name. A pick may be on `page` or, as a correction, on one of `similar`."""
    pages = list(dict.fromkeys([page, *similar]))
    names = dict.fromkeys(pick.name for pick in picks)
    return tuple(_learn_column(pages, [pick for pick in picks if pick.name == name]) for name in names)


def _learn_column(pages: list[Page], picks: list[Pick]) -> Column:
    wanted = [pick for pick in picks if pick.wanted]
    if not wanted:
        raise LearnError(
            tr('Column "{}" has no example. Click a value that belongs in it.').format(picks[0].name)
        )
    if wanted[-1].take == Take.MAIN:
        return Column(wanted[-1].name, _main_text_xpath(_click(pages, wanted[-1])), take=Take.MAIN)
    # A later click on the same node replaces the earlier one.
    clicks = list({click.node: click for click in (_click(pages, pick) for pick in wanted)}.values())
    refused = [_click(pages, pick) for pick in picks if not pick.wanted]
    join = next((pick.join for pick in reversed(wanted) if pick.join is not None), None)
    if join is None and len({click.page for click in clicks}) < len(clicks):
        join = ", "
    blank = Column(wanted[-1].name, take=wanted[-1].take, join=join)
    searches = (
        _ColumnSearch(pages, blank, interpretation, refused)
        for interpretation in _interpretations(clicks, blank.take)
    )
    choices = [choice for search in searches if (choice := search.best())]
    if not choices:
        raise LearnError(
            tr(
                'No one rule gives column "{}" the values that you clicked and not those that you refused. '
                "Undo the last click, or make a column of its own for that value."
            ).format(blank.name)
        )
    column = max(choices, key=lambda choice: choice.score).column
    return also_unlinked(
        column, clicks[0].node, lambda each: [read_column(p, [WholePage(p.root)], each) for p in pages]
    )


def page_of(pages: Sequence[Page], pick: Pick) -> Page:
    """Return the page that a pick is on. Raises `LearnError` if it is a value on none of them."""
    node = as_node(pick.node)
    if node is not None and not (isinstance(node, Leaf) and node.kind == "doctype"):
        root = (node.owner if isinstance(node, Leaf) else node).getroottree().getroot()
        for page in pages:
            if page.root is root:
                return page
    raise LearnError(
        tr('The pick for column "{}" is not a value on this page. Click it again.').format(pick.name)
    )


def _click(pages: list[Page], pick: Pick) -> _Click:
    page, node = page_of(pages, pick), as_node(pick.node)
    assert node is not None
    return _Click(page, node, pick.part)


def _main_text_xpath(click: _Click) -> str:
    """Return the XPath of the whole page, unless the click was on a text outside its main text."""
    page, element = click.page, element_of(click.node)
    clicked = "".join(value_of(page, click.node, Take.TEXT).split())
    start = clicked[: LIMITS["characters sought in the main text"]]
    if (
        element is None
        or element.tag in ("html", "body")
        or start in "".join(value_of(page, page.root, Take.MAIN).split())
    ):
        return "//body"
    parent = element.getparent()
    return unique_path(page, parent if element.tag == "p" and parent is not None else element)


def _section_path(click: _Click, others: list[Page]) -> str | None:
    """Return the XPath of the paragraphs and lists under a heading, unless that names the page's subject."""
    index = index_page(click.page)
    if isinstance(click.node, Leaf) or (head := section_head_of(index, click.node)) is None:
        return None
    tag, test = name_test(head), exact_text_test(head)
    parts = " or ".join(f"self::{part}" for part in PROSE_PARTS)
    filled = f"*[{parts}][normalize-space()]"
    xpath = f"//{tag}[{test}]/following-sibling::{filled}[preceding-sibling::{tag}[1][{test}]]"
    if others:
        return xpath if any(nodes_at(page, xpath) for page in others) else None
    return None if any(index.text(title) in index.text(head) for title in index.main_headings) else xpath


def _interpretations(clicks: list[_Click], take: str) -> Iterator[list[_Click]]:
    """Yield the ways to read a highlighted part: as a text node of its own, or cut out by a regex."""
    if take == Take.TEXT and any(click.part for click in clicks):
        narrowed = [_narrow_to_text_node(click) for click in clicks]
        if all(new.node != old.node for new, old in zip(narrowed, clicks, strict=True) if old.part):
            yield narrowed
    yield clicks


def _narrow_to_text_node(click: _Click) -> _Click:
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
        clicked = {click.page for click in clicks}
        self._unlabelled = [page for page in pages if page not in clicked][: LIMITS["pages"]]
        self._examples = [self._example(click) for click in clicks]

    def best(self) -> _Choice | None:
        paths = self._paths()
        complete = [path for path in paths if self._satisfies(path.xpath, self._clicks)]
        ranked = best_first(map(self._score_path, complete or self._combine_paths(paths)))
        if not ranked:
            return None
        path = self._add_fallback(ranked[0], ranked[1:])
        return self._add_regex(self._blank.but(xpath=path.xpath), path.score)

    def _example(self, click: _Click) -> tuple[ValueContext, float]:
        context = self._context(click.page, click.node)
        return context, label_confidence(context.label, self._others(click.page)) if context.label else 0.0

    def _others(self, page: Page) -> list[Page]:
        return [other for other in self._pages if other is not page][: LIMITS["pages"]]

    def _context(self, page: Page, node: Node) -> ValueContext:
        return template_page(page).context_of(page, node, self._blank.take)

    def _matches(self, page: Page, xpath: str) -> list[Node]:
        return nodes_at(page, xpath)[: None if self._many else 1]

    def _paths(self) -> list[Candidate]:
        """Return the best paths of each click that give that click back."""
        paths: dict[str, Candidate] = {}
        for click in self._clicks:
            paths |= {
                path.xpath: path for path in self._paths_matching_click(click) if path.xpath not in paths
            }
        return list(paths.values())

    def _paths_matching_click(self, click: _Click) -> Iterator[Candidate]:
        others = self._others(click.page)
        ranked = best_first(self._candidates(click))
        fitting = (path for path in ranked if self._satisfies(path.xpath, [click]))
        yield from islice(
            fitting, LIMITS["paths" if others or self._many else "paths with no page to try them on"]
        )
        if others and not self._many:
            # These weigh too little to be among the best, but the other pages may bear them out.
            by_content = paths_by_content(click.page, click.node, lambda word: is_common(word, others))
            yield from (path for path in by_content if self._satisfies(path.xpath, [click]))

    def _candidates(self, click: _Click) -> Iterator[Candidate]:
        page, others = click.page, self._others(click.page)
        if self._many and (section := _section_path(click, others)):
            yield rate(section, WEIGHTS, "all the text under its heading")
        for level, node in enumerate(self._same_text_wrappers(click)):
            paths = [
                *paths_by_name(page, node, many=self._many),
                *paths_by_style(page, node),
                *paths_by_label(page, node, lambda label: label_confidence(label, others), many=self._many),
            ]
            yield from (path.plus(WEIGHTS, ("takes the wrapper", level)) for path in paths)

    def _same_text_wrappers(self, click: _Click) -> list[Node]:
        """Return the node and the wrappers that add no text: elsewhere the value may be no link."""
        node = click.node
        if isinstance(node, Leaf) or not is_element(node) or self._blank.take != Take.TEXT:
            return [node]
        if self._many or len(self._pages) == 1 or not (value := value_of(click.page, node, Take.TEXT)):
            return [node]
        above = islice(node.iterancestors(), LIMITS["wrappers"])
        return [node, *takewhile(lambda one: value_of(click.page, one, Take.TEXT) == value, above)]

    def _satisfies(self, xpath: str, clicks: list[_Click]) -> bool:
        def gives(click: _Click) -> bool:
            taken = self._matches(click.page, xpath)
            return click.node in taken or (bool(taken) and taken[0] in self._same_text_wrappers(click))

        return all(map(gives, clicks)) and not any(map(gives, self._refused))

    def _combine_paths(self, paths: list[Candidate]) -> list[Candidate]:
        """Join one path for each click, where no single path reaches them all, as with two layouts."""
        chosen: list[Candidate] = []
        for number, click in enumerate(self._clicks, 1):
            if chosen and self._satisfies(_union(chosen).xpath, self._clicks[:number]):
                continue
            own = sorted(
                (r for r in paths if self._satisfies(r.xpath, [click])),
                key=lambda r: -self._score_path(r).score,
            )
            fitting = (r for r in own if self._satisfies(_union([*chosen, r]).xpath, self._clicks[:number]))
            early = (
                r for r in fitting if all(self._does_not_preempt(r, later) for later in self._clicks[number:])
            )
            if (path := next(early, None)) is None:
                return []
            chosen.append(path)
        return [_union(chosen)]

    def _does_not_preempt(self, path: Candidate, click: _Click) -> bool:
        """Tell whether the path matches nothing before the clicked node, which would win in a union."""
        found = self._matches(click.page, path.xpath)
        numbers, element = click.page.numbers, element_of(click.node)
        first = element_of(found[0]) if found else None
        return self._many or first is None or element is None or numbers[first] >= numbers[element]

    def _score_path(self, path: Candidate) -> Candidate:
        """Add to a path the signals of what it finds on the clicked pages and on the others."""
        evidence = sum(self._plausibility_on(page, path.xpath) for page in self._unlabelled)
        counts = (self._count_signal(click.page, path.xpath) for click in self._clicks)
        on_clicked = min(counts, key=WEIGHTS.__getitem__)
        return path.plus(WEIGHTS, on_clicked, ("other pages", evidence / sqrt(len(self._unlabelled) or 1)))

    def _plausibility_on(self, page: Page, xpath: str) -> float:
        found = nodes_at(page, xpath)
        if not found:
            return 0.0
        context = self._context(page, found[0])
        similarity = max(score_plausibility(context, example, trust) for example, trust in self._examples)
        count = WEIGHTS[self._count_signal(page, xpath)] if self._many else 0
        return similarity + WEIGHTS["match count on another page"] * count

    def _count_signal(self, page: Page, xpath: str) -> str:
        """Name the signal that the number and kind of a path's matches give."""
        found = nodes_at(page, xpath)
        if len(found) < 2:
            return "one match"
        if not self._many:
            return "matches more than one"
        contexts = [
            self._context(page, node) for node in sample_evenly(found, LIMITS["joined values compared"])
        ]
        labels = {s.label.text for s in contexts[1:] if s.label and s.label.confidence >= LIKELY_LABEL}
        labels -= {contexts[0].label.text} if contexts[0].label else set()
        alike = (
            not labels and len({(context.features.markup.route, context.names) for context in contexts}) == 1
        )
        return "joins several" if alike else "joins unlike things"

    def _add_fallback(self, best: Candidate, rest: list[Candidate]) -> Candidate:
        """Add a second path for the pages where the best finds nothing, if it surely finds the value."""
        missed = [page for page in self._unlabelled if not nodes_at(page, best.xpath)]
        for other in rest if missed else ():
            both = best.at(f"{best.xpath} | {other.xpath}")
            gains = [
                self._plausibility_on(page, other.xpath) for page in missed if nodes_at(page, other.xpath)
            ]
            if gains and min(gains) >= WEIGHTS["worth a second path"]:
                kept = (page for page in self._pages if page not in missed)
                if all(self._matches(page, both.xpath) == self._matches(page, best.xpath) for page in kept):
                    return both if self._satisfies(both.xpath, self._clicks) else best
        return best

    def _add_regex(self, column: Column, score: float) -> _Choice | None:
        texts = [context.value for context, _ in self._examples]
        examples = [(text, click.part or text) for text, click in zip(texts, self._clicks, strict=True)]
        if any(text.split() != part.split() for text, part in examples):
            found = ((page, node) for page in self._pages for node in self._matches(page, column.xpath or ""))
            others = [value_of(page, node, column.take) for page, node in found]
            column = column.but(regex=learn_part(examples, others))
            score += WEIGHTS["needs a regex"]
        if any(click.part for click in self._clicks):
            values = (read_column(page, [WholePage(page.root)], column)[0] for page in self._unlabelled)
            similarity = [text_similarity(value or "", examples[0][1]) for value in values]
            # The two interpretations see different texts, so only what they give in the end can be compared.
            score = (
                WEIGHTS["needs a regex"] * bool(column.regex)
                + WEIGHTS["the path, when a part is compared"] * score
            )
            score += WEIGHTS["part looks like the example"] * sum(similarity)
        return _Choice(column, score)


def _union(paths: list[Candidate]) -> Candidate:
    return best_first(paths)[-1].at(" | ".join(path.xpath for path in paths))
