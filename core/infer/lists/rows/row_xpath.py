"""The shortest, safest XPath for a set of rows.

Each row that a path loses or adds costs as much as the evidence about that row, so a doubtful row goes
whichever way makes the path simplest.
"""

from collections.abc import Collection, Iterator
from itertools import islice, repeat
from typing import NamedTuple

from pagepluck.core.document import Element, Page, chain, evaluate, group_by_parent
from pagepluck.core.infer.features.class_names import GENERATED
from pagepluck.core.infer.features.page_index import HEADINGS, index_page
from pagepluck.core.infer.lists.rows.predicates import exclusion_predicates, record_predicates
from pagepluck.core.infer.lists.rows.similar_rows import CERTAIN_ROW, RowScores
from pagepluck.core.infer.selectors.steps import (
    Test,
    attribute_tests,
    name_test,
    named_steps,
    position_step,
    tag_steps,
    text_test,
)

_RISK = 0.2
"""What a unit of risk costs, in units of evidence about one row."""
_MOST = 3.0
_REQUIRED = 1e6
_MANY_GROUPS = 200
_TELLING_TAGS = frozenset(("article", "main", "dl", "dt", "table", "tbody", "ol", "select", "figure"))


def build_row_xpath(page: Page, kin: RowScores, first: Element, rejected: Collection[Element] = ()) -> str:
    """One path if one will do, or else one for each kind of row, joined by `|`."""
    worth = {
        row: min(abs(evidence) + 0.5, _MOST) * (1 if evidence > 0 else -1) for row, evidence in kin.items()
    }
    worth |= {row: 2 * _MOST for row, evidence in kin.items() if evidence >= CERTAIN_ROW}
    worth |= dict.fromkeys(rejected, -_REQUIRED)
    paths: list[str] = []
    model: Element | None = first
    while model is not None:
        path, found, _, gain = _RowPathSearch(page, worth | {model: _REQUIRED}, model).best()
        if not paths or kin[model] >= CERTAIN_ROW or gain - _REQUIRED + worth[model] > 1:
            paths.append(path)
            worth |= dict.fromkeys(found, 0.0)
        worth[model] = 0.0
        if rejected:
            # What a filter took away with the refused rows is not to come back by a second path.
            worth |= {row: 0.0 for row in kin if 0 < kin[row] < CERTAIN_ROW and _is_beside(row, rejected)}
        left = [row for row in worth if worth[row] > 1.5 and (len(paths) < 3 or kin[row] >= CERTAIN_ROW)]
        model = max(left, key=worth.__getitem__, default=None)
        if gain < _REQUIRED - _MOST:
            worth |= {row: 0.0 for row in left if kin[row] < CERTAIN_ROW}
    return " | ".join(paths)


def _is_beside(row: Element, rejected: Collection[Element]) -> bool:
    return any(
        row.get("class") == other.get("class") and row.getparent() is other.getparent() for other in rejected
    )


class _ScoredPath(NamedTuple):
    path: str
    rows: set[Element]
    risk: float
    gain: float
    """The worth of its rows, less the cost of its risk."""


class _Filter(NamedTuple):
    test: str
    dropped: set[Element]
    gain: float


class _RowPathSearch:
    def __init__(self, page: Page, worth: dict[Element, float], model: Element) -> None:
        self.page = page
        self.worth = worth
        self.model = model
        self.tag = name_test(model)
        self.wanted = [row for row in worth if worth[row] > 0 and row.tag == model.tag]
        self._found: dict[str, set[Element]] = {}

    def best(self) -> _ScoredPath:
        ceiling = self._value(self.wanted)
        tried: list[_ScoredPath] = []
        top = -_REQUIRED * 1e3
        for scope, own, risk in self._plain_paths():
            if ceiling - risk * _RISK <= top:
                break
            rows = self._in_scope(scope) & self._matches(f"//{self.tag}{own}")
            tried.append(_ScoredPath(f"{scope}{self.tag}{own}", rows, risk, self._value(rows) - risk * _RISK))
            top = max(top, tried[-1].gain)
        tried += map(self._filtered, self._promising(tried, top))
        return max(tried, key=lambda each: each.gain)

    def _promising(self, tried: list[_ScoredPath], top: float) -> list[_ScoredPath]:
        """The paths that would win if a filter took their stray rows away."""
        harmless = {row for row, worth in self.worth.items() if worth >= 0}
        hopes = []
        for each in tried:
            kept = list(filter(harmless.__contains__, each.rows))
            hope = self._value(kept) - each.risk * _RISK
            if hope > top + 0.1:
                hopes.append((hope - 0.5 * (len(each.rows) - len(kept)) / len(each.rows), each))
        distinct = {len(each.rows): each for _, each in sorted(hopes, key=lambda hope: hope[0])[-8:]}
        closest = sorted((each for _, each in hopes), key=lambda each: each.gain)[-1:]
        return [*list(distinct.values())[-3:], *closest]

    def _worth(self, row: Element) -> float:
        return self.worth.get(row, -_MOST)

    def _value(self, rows: Collection[Element]) -> float:
        return sum(map(self.worth.get, rows, repeat(-_MOST)))

    def _matches(self, xpath: str) -> set[Element]:
        if xpath not in self._found:
            self._found[xpath] = set(self.page.xpath(xpath))
        return self._found[xpath]

    def _in_scope(self, scope: str) -> set[Element]:
        if scope == "//" or not scope.endswith("//"):
            return self._matches(scope + self.tag)
        # libxml2 takes quadratic time to merge the descendants of many elements.
        if scope not in self._found:
            tops = self._matches(scope[:-2])
            self._found[scope] = {row for top in tops for row in top.iterdescendants(str(self.model.tag))}
        return self._found[scope]

    def _plain_paths(self) -> list[tuple[str, str, float]]:
        """What comes before the row's tag, what comes after it, and the risk; the safest first."""
        tests = attribute_tests(self.page, self.model)[:5]
        bare = 1.2 if self.model.tag in _TELLING_TAGS else 4.0
        paths = [("//", "", bare), *(("//", f"[{test.xpath}]", 0.3 + 1.5 * test.risk) for test in tests)]
        is_scattered = len(group_by_parent(self.wanted)) > _MANY_GROUPS
        for scope, own_risk in self._scopes():
            # Each run would pay the quadratic time of `_in_scope`, which steps to children avoid.
            risk = own_risk + 2 * (is_scattered and scope.endswith("//"))
            loose = scope.endswith("//") and self.model.tag not in ("tr", "article")
            paths.append((scope, "", risk + 0.7 + loose + 0.5 * (self.model.tag == "div")))
            paths += [(scope, f"[{test.xpath}]", risk + 0.6 + test.risk) for test in tests]
        return sorted(paths, key=lambda path: path[2])

    def _scopes(self) -> Iterator[Test]:
        """Starts of a path, each ending in / or //."""
        line = chain(None, self.model)[:-1]
        outline = index_page(self.page)
        places = [outline.place[row] for row in self.wanted]
        ends = min(places), max(places)
        shared = max(n for n, above in enumerate(line) if all(end in outline.span(above) for end in ends))
        for depth in sorted({*range(len(line))[-4:], *range(shared + 1)[-5:]}, reverse=True):
            between = tag_steps(line[depth + 1 :])
            far = 0.1 * (len(line) - depth - 1)
            for step, risk in self._anchors(line[depth]):
                if between.count("/") < 6:
                    yield Test(f"//{step}/{between}", risk + 3 * far)
                yield Test(f"//{step}//", risk + far + 0.1)
        for depth in {shared, len(line) - 1}:
            between = tag_steps(line[depth + 1 :])
            yield Test(f"{self._by_position(line[: depth + 1])}/{between}", 4.5)

    def _anchors(self, element: Element) -> Iterator[Test]:
        tag = name_test(element)
        if element.tag not in ("html", "body"):
            yield from named_steps(self.page, element)[:3]
        yield Test(tag, 1.5 if element.tag in _TELLING_TAGS else 2.5)
        if element.tag == "table":
            for number, title in enumerate(islice(element.iter("caption", "th"), 2)):
                if test_of_text := text_test(title):
                    yield Test(f"table[.//{title.tag!s}[{test_of_text}]]", 1.0 + number / 10)
        heading = next(element.itersiblings("*", preceding=True), None)
        if heading is not None and heading.tag in HEADINGS and (test_of_text := text_test(heading)):
            yield Test(f"{heading.tag!s}[{test_of_text}]/following-sibling::{tag}[1]", 2.8)

    def _by_position(self, line: list[Element]) -> str:
        """Numbered steps from the nearest ancestor that has a name of its own."""
        for depth in range(len(line) - 1, 1, -1):
            for step, risk in named_steps(self.page, line[depth])[:2]:
                if risk < GENERATED and len(self._matches(f"//{step}")) == 1:
                    return "/".join([f"//{step}", *map(position_step, line[depth + 1 :])])
        return "/" + "/".join(map(position_step, line))

    def _filtered(self, tried: _ScoredPath) -> _ScoredPath:
        """With up to three filters against stray rows, and more against refused ones."""
        path, rows, risk, gain = tried
        place = index_page(self.page).place
        for count in range(50):
            strays = [row for row in rows if self._worth(row) < 0]
            strays.sort(key=lambda row: (self._worth(row), place[row]))
            if not strays or (count >= 3 and self._worth(strays[0]) > -_REQUIRED):
                break
            if (best := self._best_filter(rows, strays)) is None:
                break
            path, rows, gain = f"{path}[{best.test}]", rows - best.dropped, gain + best.gain
        return _ScoredPath(path, rows, risk, gain)

    def _best_filter(self, rows: set[Element], strays: list[Element]) -> _Filter | None:
        """Each filter is charged for the good rows that it drops, until it can no longer be the best."""
        best: _Filter | None = None
        good = rows.difference(strays)
        for test, dropped, gain in self._filters(strays):
            bar = best.gain if best else 0.0
            for row in good:
                if gain <= bar:
                    break
                if not _passes(row, test):
                    gain -= self.worth[row]
                    dropped.add(row)
            if gain > bar:
                best = _Filter(test, dropped, gain)
        return best

    def _filters(self, strays: list[Element]) -> list[_Filter]:
        """The best first, by the strays alone."""
        tests = {*record_predicates(self.page, self.model)}
        for stray in strays[:3]:
            tests.update(exclusion_predicates(self.page, stray, self.model))
        filters = []
        for test, risk in sorted(tests):
            if _passes(self.model, test) and not all(_passes(stray, test) for stray in strays[:3]):
                dropped = {stray for stray in strays if not _passes(stray, test)}
                filters.append(_Filter(test, dropped, -self._value(dropped) - (risk + 0.3) * _RISK))
        return sorted(filters, key=lambda each: (-each.gain, len(each.test)))


def _passes(row: Element, test: str) -> bool:
    return bool(evaluate(f"boolean({test})", row))
