"""Writes the shortest, safest XPath for a set of rows.

Each row that a path loses or adds costs as much as the evidence about that row, so a doubtful row goes
whichever way makes the path simplest.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice, repeat
from math import fsum, inf
from typing import NamedTuple

from pagepluck.core.document import Element, Page, chain, evaluate, group_by_parent
from pagepluck.core.infer.features.page_index import HEADINGS, index_page, sample_evenly
from pagepluck.core.infer.lists.rows.similar_rows import CERTAIN_ROW, RowScores
from pagepluck.core.infer.lists.rows.xpath_predicates import exclusion_predicates, record_predicates
from pagepluck.core.infer.selectors.candidate import Candidate, combine, rate
from pagepluck.core.infer.selectors.xpath_steps import (
    attribute_tests,
    is_stable_step,
    name_test,
    named_steps,
    position_step,
    tag_steps,
    text_test,
)

_REQUIRED = 1e6
_LIMITS = {
    "paths": 3,
    "filters": 3,
    "filters for refused rows": 50,
    "names": 5,
    "filters tried": 60,
    "strays": 8,
    "names of a scope": 3,
    "steps from the scope": 5,
}
_LEVELS = {"above the row": 4, "above the list": 5}
_FILTERED = {"least hope": 0.1, "cost of strays": 0.5, "hopeful": 8, "tried": 3}
_MANY_GROUPS = 200
_ELEMENTS_TESTED_FOR_ONE_CALL = 3
"""libxml2 tests about so many elements in the time of one call from Python."""
_TELLING_TAGS = frozenset(("article", "main", "dl", "dt", "table", "tbody", "ol", "select", "figure"))
WEIGHTS = {
    "a telling tag alone": -1.2,
    "a tag alone": -4.0,
    "a name alone": -0.3,
    "any such tag in the scope": -0.7,
    "at any depth": -1.0,
    "any div": -0.5,
    "a name in the scope": -0.6,
    # A run would pay the quadratic time of `_in_scope`, which steps to children avoid.
    "descendants of many scopes": -2.0,
    "each step from the scope": -0.3,
    "each level skipped": -0.1,
    "scope by position": -4.5,
    "scope by a telling tag": -1.5,
    "scope by a tag": -2.5,
    "scope by a table's header": -1.0,
    "scope by its second header": -0.1,
    "scope by a heading": -2.8,
    "each filter": -0.3,
    "has a wanted value": -0.5,
    "evidence for its rows": 5.0,
}
_UNSCOPED_NAME_SHARE = 1.5
"""With no scope, a poor name counts so many times."""
_PER_POINT = 1 / WEIGHTS["evidence for its rows"]
# What a row is worth to a path, in units of the evidence about it.
_WORTH = {
    "beyond its evidence": 0.5,
    "most": 3.0,
    "most for a record": 5.0,
    "clicked": 6.0,
    "a second path": 1.5,
    "gain of a path": 1.0,
}


def build_row_xpath(
    page: Page,
    scores: RowScores,
    first: Element,
    rejected: Collection[Element] = (),
    values: Sequence[str] = (),
) -> str:
    """Return one XPath for the rows if one will do, or else one for each kind of row, joined by `|`.

    `values` are paths to what nearly every row has, which may serve as filters.
    """
    worth = _worth_of_rows(scores, rejected)
    paths: list[str] = []
    model: Element | None = first
    while model is not None:
        best = _RowPathSearch(page, worth | {model: _REQUIRED}, model, values).ranked()[0]
        gain = best.gain - _REQUIRED
        if not paths or scores[model] >= CERTAIN_ROW or gain + worth[model] > _WORTH["gain of a path"]:
            paths.append(best.path.xpath)
            worth |= dict.fromkeys(best.rows, 0.0)
        worth[model] = 0.0
        if rejected:
            # What a filter took away with the refused rows is not to come back by a second path.
            worth |= {
                row: 0.0 for row in scores if 0 < scores[row] < CERTAIN_ROW and _is_beside(row, rejected)
            }
        left = [row for row in worth if worth[row] > _WORTH["a second path"]]
        left = [row for row in left if len(paths) < _LIMITS["paths"] or scores[row] >= CERTAIN_ROW]
        model = max(left, key=worth.__getitem__, default=None)
        if gain < -_WORTH["most"]:
            worth |= {row: 0.0 for row in left if scores[row] < CERTAIN_ROW}
    return " | ".join(paths)


def rank_row_xpaths(page: Page, scores: RowScores, model: Element) -> list[Candidate]:
    """Return the XPaths that were tried for the rows like `model`, best first."""
    tried = _RowPathSearch(page, _worth_of_rows(scores, ()) | {model: _REQUIRED}, model).ranked()
    evidence = (each.gain - _REQUIRED - each.path.score * _PER_POINT for each in tried)
    return [
        each.path.plus(WEIGHTS, ("evidence for its rows", worth))
        for each, worth in zip(tried, evidence, strict=True)
    ]


def _worth_of_rows(scores: RowScores, rejected: Collection[Element]) -> dict[Element, float]:
    beyond, most = _WORTH["beyond its evidence"], _WORTH["most"]
    # A lost record is worse than a stray row, which the user can see.
    worth = {
        row: min(score + beyond, _WORTH["most for a record"]) if score > 0 else max(score - beyond, -most)
        for row, score in scores.items()
    }
    worth |= {row: _WORTH["clicked"] for row, score in scores.items() if score >= CERTAIN_ROW}
    return worth | dict.fromkeys(rejected, -_REQUIRED)


def _is_beside(row: Element, rejected: Collection[Element]) -> bool:
    return any(
        row.get("class") == other.get("class") and row.getparent() is other.getparent() for other in rejected
    )


_PlainPath = tuple[str, str, Candidate]
"""What comes before the row's tag, what comes after it, and their signals."""


class _ScoredPath(NamedTuple):
    path: Candidate
    rows: set[Element]
    gain: float
    """The worth of its rows, plus its own score in the same units."""


class _Filter(NamedTuple):
    test: Candidate
    dropped: set[Element]
    gain: float


class _RowPathSearch:
    """Finds the XPath whose rows are worth most, among those that match one example row."""

    def __init__(
        self, page: Page, worth: dict[Element, float], model: Element, values: Sequence[str] = ()
    ) -> None:
        self.page = page
        self.worth = worth
        self.model = model
        self.values = [rate(xpath, WEIGHTS, "has a wanted value") for xpath in values]
        self.tag = name_test(model)
        self.wanted = [row for row in worth if worth[row] > 0 and row.tag == model.tag]
        self._ancestors = chain(None, model)[:-1]
        names = attribute_tests(page, model)[: _LIMITS["names"]]
        self._tests = [test.at(f"[{test.xpath}]") for test in names]
        self._found: dict[str, set[Element]] = {}
        self._passed: dict[tuple[Element, str], bool] = {}

    def ranked(self) -> list[_ScoredPath]:
        """Try paths until no later one could win, and return them best first."""
        ceiling = self._value(self.wanted)
        tried: list[_ScoredPath] = []
        top = -inf
        for scope, own, path in self._plain_paths():
            if ceiling + path.score * _PER_POINT <= top:
                break
            rows = self._in_scope(scope) & self._matches(f"//{self.tag}{own}")
            gain = self._value(rows) + path.score * _PER_POINT
            tried.append(_ScoredPath(path.at(f"{scope}{self.tag}{own}"), rows, gain))
            top = max(top, gain)
        tried += map(self._with_filters, self._paths_worth_filtering(tried, top))
        return sorted(tried, key=lambda each: -each.gain)

    def _paths_worth_filtering(self, tried: list[_ScoredPath], top: float) -> list[_ScoredPath]:
        """Return the paths that would win if a filter took their stray rows away."""
        harmless = {row for row, worth in self.worth.items() if worth >= 0}
        hopes = []
        for each in tried:
            kept = each.rows & harmless
            hope = self._value(kept) + each.path.score * _PER_POINT
            if hope > top + _FILTERED["least hope"]:
                hopes.append((hope - _FILTERED["cost of strays"] * (1 - len(kept) / len(each.rows)), each))
        hopeful = sorted(hopes, key=lambda hope: hope[0])[-int(_FILTERED["hopeful"]) :]
        distinct = {len(each.rows): each for _, each in hopeful}
        closest = sorted((each for _, each in hopes), key=lambda each: each.gain)[-1:]
        return [*list(distinct.values())[-int(_FILTERED["tried"]) :], *closest]

    def _worth(self, row: Element) -> float:
        return self.worth.get(row, -_WORTH["most"])

    def _value(self, rows: Collection[Element]) -> float:
        # A plain sum would round by the order of a set, and so break ties differently from run to run.
        return fsum(map(self.worth.get, rows, repeat(-_WORTH["most"])))

    def _matches(self, xpath: str) -> set[Element]:
        if xpath not in self._found:
            # No first step here counts positions, and libxml2 walks this axis in half the time of `//`.
            quick = f"/descendant::{xpath[2:]}" if xpath.startswith("//") else xpath
            self._found[xpath] = set(self.page.xpath(quick))
        return self._found[xpath]

    def _in_scope(self, scope: str) -> set[Element]:
        if scope == "//" or not scope.endswith("//"):
            return self._matches(scope + self.tag)
        # libxml2 takes quadratic time to merge the descendants of many elements.
        if scope not in self._found:
            tops = self._matches(scope[:-2])
            self._found[scope] = {row for top in tops for row in top.iterdescendants(str(self.model.tag))}
        return self._found[scope]

    def _plain_paths(self) -> Iterator[_PlainPath]:
        """Yield the paths with no filter, best first."""
        alone = "a telling tag alone" if self.model.tag in _TELLING_TAGS else "a tag alone"
        paths = [("//", "", rate("", WEIGHTS, alone))]
        paths += [
            ("//", t.xpath, t.scaled(_UNSCOPED_NAME_SHARE).plus(WEIGHTS, "a name alone")) for t in self._tests
        ]
        paths += self._paths_in(self._named_scopes())
        paths.sort(key=lambda path: -path[2].score)
        # A scope by position takes a search of the page for each ancestor, and is seldom reached.
        better = [path for path in paths if path[2].score > WEIGHTS["scope by position"]]
        yield from better
        rest = [*paths[len(better) :], *self._paths_in(self._positional_scopes())]
        yield from sorted(rest, key=lambda path: -path[2].score)

    def _paths_in(self, scopes: Iterable[Candidate]) -> Iterator[_PlainPath]:
        tag = self.model.tag
        is_scattered = len(group_by_parent(self.wanted)) > _MANY_GROUPS
        for start in scopes:
            is_deep = start.xpath.endswith("//")
            scope = start.plus(WEIGHTS, ("descendants of many scopes", is_scattered and is_deep))
            loose = ("at any depth", is_deep and tag not in ("tr", "article")), ("any div", tag == "div")
            yield scope.xpath, "", scope.plus(WEIGHTS, "any such tag in the scope", *loose)
            named = scope.plus(WEIGHTS, "a name in the scope")
            yield from ((scope.xpath, test.xpath, named.then(test)) for test in self._tests)

    @cached_property
    def _shared_depth(self) -> int:
        """The depth of the nearest ancestor that holds every wanted row."""
        index = index_page(self.page)
        places = [index.place[row] for row in self.wanted]
        first, last = min(places), max(places)
        spans = enumerate(map(index.span, self._ancestors))
        return max(depth for depth, span in spans if first in span and last in span)

    def _named_scopes(self) -> Iterator[Candidate]:
        """Yield starts of a path, each ending in / or //."""
        line = self._ancestors
        depths = {
            *range(len(line))[-_LEVELS["above the row"] :],
            *range(self._shared_depth + 1)[-_LEVELS["above the list"] :],
        }
        for depth in sorted(depths, reverse=True):
            between = line[depth + 1 :]
            for step in self._anchors(line[depth]):
                if len(between) <= _LIMITS["steps from the scope"]:
                    steps = step.at(f"//{step.xpath}/{tag_steps(between)}")
                    yield steps.plus(WEIGHTS, ("each step from the scope", len(between)))
                yield step.at(f"//{step.xpath}//").plus(WEIGHTS, ("each level skipped", len(between) + 1))

    def _positional_scopes(self) -> Iterator[Candidate]:
        line = self._ancestors
        for depth in {self._shared_depth, len(line) - 1}:
            xpath = f"{self._by_position(line[: depth + 1])}/{tag_steps(line[depth + 1 :])}"
            yield rate(xpath, WEIGHTS, "scope by position")

    def _anchors(self, element: Element) -> Iterator[Candidate]:
        tag = name_test(element)
        if element.tag not in ("html", "body"):
            yield from named_steps(self.page, element)[: _LIMITS["names of a scope"]]
        yield rate(
            tag, WEIGHTS, "scope by a telling tag" if element.tag in _TELLING_TAGS else "scope by a tag"
        )
        if element.tag == "table":
            for number, title in enumerate(islice(element.iter("caption", "th"), 2)):
                if test := text_test(title):
                    xpath = f"table[.//{title.tag!s}[{test}]]"
                    yield rate(
                        xpath, WEIGHTS, "scope by a table's header", ("scope by its second header", number)
                    )
        heading = next(element.itersiblings("*", preceding=True), None)
        if heading is not None and heading.tag in HEADINGS and (test := text_test(heading)):
            yield rate(f"{heading.tag!s}[{test}]/following-sibling::{tag}[1]", WEIGHTS, "scope by a heading")

    def _by_position(self, line: list[Element]) -> str:
        """Return numbered steps from the nearest ancestor that has a name of its own."""
        for depth in range(len(line) - 1, 1, -1):
            for step in named_steps(self.page, line[depth])[:2]:
                if is_stable_step(step) and len(self._matches(f"//{step.xpath}")) == 1:
                    return "/".join([f"//{step.xpath}", *map(position_step, line[depth + 1 :])])
        return "/" + "/".join(map(position_step, line))

    def _with_filters(self, tried: _ScoredPath) -> _ScoredPath:
        """Add a few filters against stray rows, and more against refused ones."""
        path, rows, gain = tried
        place = index_page(self.page).place
        for count in range(_LIMITS["filters for refused rows"]):
            strays = [row for row in rows if self._worth(row) < 0]
            strays.sort(key=lambda row: (self._worth(row), place[row]))
            if not strays or (count >= _LIMITS["filters"] and self._worth(strays[0]) > -_REQUIRED):
                break
            if (best := self._best_filter(rows, strays)) is None:
                break
            path = combine(f"{path.xpath}[{best.test.xpath}]", path, best.test)
            rows, gain = rows - best.dropped, gain + best.gain
        return _ScoredPath(path, rows, gain)

    def _best_filter(self, rows: set[Element], strays: list[Element]) -> _Filter | None:
        """Return the filter that gains most. Each is charged for the good rows that it drops."""
        best: _Filter | None = None
        place = index_page(self.page).place
        good = sorted(rows.difference(strays), key=place.__getitem__)
        # One look at each kind of row ends most filters early.
        good = list(
            dict.fromkeys([*{index_page(self.page).traits(row): row for row in good}.values(), *good])
        )
        for test, hope in self._filters(strays)[: _LIMITS["filters tried"]]:
            bar = best.gain if best else 0.0
            if hope <= bar:
                break
            dropped = self._failing(strays, test.xpath)
            gain = test.score * _PER_POINT - self._value(dropped)
            for row in good:
                if gain <= bar:
                    break
                if not self._passes(row, test.xpath):
                    gain -= self.worth[row]
                    dropped.add(row)
            if gain > bar:
                best = _Filter(test, dropped, gain)
        return best

    def _filters(self, strays: list[Element]) -> list[tuple[Candidate, float]]:
        """Return the filters that drop one of the worst strays, each with its gain on a sample of them."""
        worst = strays[: _LIMITS["filters"]]
        sample = list(dict.fromkeys([*worst, *sample_evenly(strays, _LIMITS["strays"])]))
        scale = self._value(strays) / self._value(sample)
        tests = {*self.values, *self._record_predicates}
        for stray in worst:
            tests.update(exclusion_predicates(self.page, stray, self.model))
        filters = []
        for test in {
            test.xpath: test for test in sorted(tests, key=lambda test: (test.score, test))
        }.values():
            if self._passes(self.model, test.xpath) and not all(
                self._passes(stray, test.xpath) for stray in worst
            ):
                dropped = [stray for stray in sample if not self._passes(stray, test.xpath)]
                rated = test.plus(WEIGHTS, "each filter")
                filters.append((rated, rated.score * _PER_POINT - scale * self._value(dropped)))
        return sorted(filters, key=lambda each: (-each[1], len(each[0].xpath), each[0].xpath))

    @cached_property
    def _record_predicates(self) -> list[Candidate]:
        return list(record_predicates(self.page, self.model))

    def _failing(self, rows: list[Element], test: str) -> set[Element]:
        if len(rows) * _ELEMENTS_TESTED_FOR_ONE_CALL < len(self._matches(f"//{self.tag}")):
            return {row for row in rows if not self._passes(row, test)}
        return self._matches(f"//{self.tag}[not({test})]").intersection(rows)

    def _passes(self, row: Element, test: str) -> bool:
        if (row, test) not in self._passed:
            self._passed[row, test] = bool(evaluate(f"boolean({test})", row))
        return self._passed[row, test]
