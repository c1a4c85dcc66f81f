"""The shortest, safest XPath for a set of rows.

Each row that a path loses or adds costs as much as the evidence about that row, so a doubtful row goes
whichever way makes the path simplest.
"""

from collections.abc import Collection, Iterator
from itertools import islice

from pagepluck.core.documents.nodes import Element
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.text import tidy
from pagepluck.core.documents.walks import by_parent, chain, wrapper_of
from pagepluck.core.documents.xpath import evaluate, literal
from pagepluck.core.infer.paths.steps import (
    Test,
    attribute_step,
    attribute_tests,
    name_test,
    position_step,
    text_test,
)
from pagepluck.core.infer.rows.kin import SURE, Kin
from pagepluck.core.infer.survey.names import GENERATED
from pagepluck.core.infer.survey.outline import HEADINGS, outline_of

_RISK = 0.2
"""What a unit of risk costs, in units of evidence about one row."""
_MOST = 3.0
_REQUIRED = 1e6
_MANY_GROUPS = 200
_TELLING_TAGS = frozenset(("article", "main", "dl", "dt", "table", "tbody", "ol", "select", "figure"))


def row_path(page: Page, kin: Kin, first: Element, rejected: Collection[Element] = ()) -> str:
    """One path if one will do, or else one for each kind of row, joined by `|`."""
    worth = {
        row: min(abs(evidence) + 0.5, _MOST) * (1 if evidence > 0 else -1) for row, evidence in kin.items()
    }
    worth |= {row: 2 * _MOST for row, evidence in kin.items() if evidence >= SURE}
    worth |= dict.fromkeys(rejected, -_REQUIRED)
    paths: list[str] = []
    model: Element | None = first
    while model is not None:
        path, found, gain = _Search(page, worth | {model: _REQUIRED}, model).best()
        if not paths or kin[model] >= SURE or gain - _REQUIRED + worth[model] > 1:
            paths.append(path)
            worth |= dict.fromkeys(found, 0.0)
        worth[model] = 0.0
        if rejected:
            # What a filter took away with the refused rows is not to come back by a second path.
            worth |= {row: 0.0 for row in kin if 0 < kin[row] < SURE and _is_beside(row, rejected)}
        left = [row for row in worth if worth[row] > 1.5 and (len(paths) < 3 or kin[row] >= SURE)]
        model = max(left, key=worth.__getitem__, default=None)
        if gain < _REQUIRED - _MOST:
            worth |= {row: 0.0 for row in left if kin[row] < SURE}
    return " | ".join(paths)


def _is_beside(row: Element, rejected: Collection[Element]) -> bool:
    return any(
        row.get("class") == other.get("class") and row.getparent() is other.getparent() for other in rejected
    )


class _Search:
    def __init__(self, page: Page, worth: dict[Element, float], model: Element) -> None:
        self.page = page
        self.worth = worth
        self.model = model
        self.tag = name_test(model)
        self.wanted = [row for row in worth if worth[row] > 0 and row.tag == model.tag]
        self._found: dict[str, set[Element]] = {}

    def best(self) -> tuple[str, set[Element], float]:
        """The path, its rows, and their worth less the path's risk."""
        ceiling = self._value(self.wanted)
        tried: list[tuple[float, str, set[Element], float]] = []
        top = -_REQUIRED * 1e3
        for scope, own, risk in self._plain_paths():
            if ceiling - risk * _RISK <= top:
                break
            found = self._in_scope(scope) & self._matches(f"//{self.tag}{own}")
            tried.append((self._value(found) - risk * _RISK, f"{scope}{self.tag}{own}", found, risk))
            top = max(top, tried[-1][0])
        tried += [self._filtered(*entry) for entry in self._promising(tried, top)]
        gain, path, found, _ = max(tried, key=lambda entry: entry[0])
        return path, found, gain

    def _promising(
        self, tried: list[tuple[float, str, set[Element], float]], top: float
    ) -> list[tuple[float, str, set[Element], float]]:
        """The paths that would win if a filter took their stray rows away."""
        hopes = []
        for entry in tried:
            _, _, found, risk = entry
            kept = [row for row in found if self.worth.get(row, -_MOST) >= 0]
            hope = self._value(kept) - risk * _RISK
            if hope > top + 0.1:
                hopes.append((hope - min(1.0, 0.5 * (len(found) - len(kept)) / len(found)), entry))
        distinct = {len(entry[2]): entry for _, entry in sorted(hopes, key=lambda hope: hope[0])[-8:]}
        closest = sorted((entry for _, entry in hopes), key=lambda entry: entry[0])[-1:]
        return [*list(distinct.values())[-3:], *closest]

    def _value(self, rows: Collection[Element]) -> float:
        return sum(self.worth.get(row, -_MOST) for row in rows)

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
        tests = attribute_tests(self.page, self.model)[:5]
        bare = 1.2 if self.model.tag in _TELLING_TAGS else 4.0
        paths = [("//", "", bare), *(("//", f"[{test.xpath}]", 0.3 + 1.5 * test.risk) for test in tests)]
        is_scattered = len(by_parent(self.wanted)) > _MANY_GROUPS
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
        outline = outline_of(self.page)
        places = [outline.place[row] for row in self.wanted]
        ends = min(places), max(places)
        shared = max(n for n, above in enumerate(line) if all(end in outline.span(above) for end in ends))
        for depth in sorted({*range(len(line))[-4:], *range(shared + 1)[-5:]}, reverse=True):
            between = "".join(f"{name_test(above)}/" for above in line[depth + 1 :])
            far = 0.1 * (len(line) - depth - 1)
            for step, risk in self._anchors(line[depth]):
                if between.count("/") < 6:
                    yield Test(f"//{step}/{between}", risk + 3 * far)
                yield Test(f"//{step}//", risk + far + 0.1)
        for depth in {shared, len(line) - 1}:
            between = "".join(f"{name_test(above)}/" for above in line[depth + 1 :])
            yield Test(f"{self._by_position(line[: depth + 1])}/{between}", 4.5)

    def _anchors(self, element: Element) -> Iterator[Test]:
        tag = name_test(element)
        if element.tag not in ("html", "body"):
            for test in attribute_tests(self.page, element)[:3]:
                yield Test(f"{tag}[{test.xpath}]", test.risk)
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
            for test in attribute_tests(self.page, line[depth])[:2]:
                start = f"//{name_test(line[depth])}[{test.xpath}]"
                if test.risk < GENERATED and len(self._matches(start)) == 1:
                    return "/".join([start, *map(position_step, line[depth + 1 :])])
        return "/" + "/".join(map(position_step, line))

    def _filtered(
        self, gain: float, path: str, found: set[Element], risk: float
    ) -> tuple[float, str, set[Element], float]:
        for count in range(50):
            strays = [row for row in found if self.worth.get(row, -_MOST) < 0]
            strays.sort(key=lambda row: (self.worth.get(row, -_MOST), outline_of(self.page).place[row]))
            if not strays or (count >= 3 and self.worth.get(strays[0], 0) > -_REQUIRED):
                break
            if (best := self._best_filter(found, strays)) is None:
                break
            improvement, test, dropped = best
            gain, path, found = gain + improvement, f"{path}[{test}]", found - dropped
        return gain, path, found, risk

    def _best_filter(
        self, found: set[Element], strays: list[Element]
    ) -> tuple[float, str, set[Element]] | None:
        tests = {*_marks_of_records(self.page, self.model)}
        for stray in strays[:3]:
            tests.update(_marks_of_strays(self.page, stray, self.model))
        hopes = []
        for test, risk in sorted(tests):
            if _passes(self.model, test) and not all(_passes(stray, test) for stray in strays[:3]):
                dropped = {stray for stray in strays if not _passes(stray, test)}
                hopes.append((-self._value(dropped) - (risk + 0.3) * _RISK, test, dropped))
        best: tuple[float, str, set[Element]] | None = None
        kept = found.difference(strays)
        for hope, test, dropped in sorted(hopes, key=lambda hope: (-hope[0], len(hope[1]))):
            bar = best[0] if best else 0
            for row in kept:
                if hope <= bar:
                    break
                if not _passes(row, test):
                    hope -= self.worth[row]
                    dropped.add(row)
            if hope > bar:
                best = hope, test, dropped
        return best


def _passes(row: Element, test: str) -> bool:
    return bool(evaluate(f"boolean({test})", row))


def _marks_of_records(page: Page, model: Element) -> Iterator[Test]:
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
        for test in attribute_tests(page, inner)[:1]:
            yield Test(f"{'.//' * (len(line) > 1)}{name_test(inner)}[{test.xpath}]", risk + 0.3 + test.risk)
        if inner.tag == "a" and len(line) == 2 and line[0].tag == "td":
            yield Test(f"{position_step(line[0])}/a", 1.6)


def _marks_of_strays(page: Page, stray: Element, model: Element) -> Iterator[Test]:
    for test in attribute_tests(page, stray)[:5]:
        yield Test(f"not({test.xpath})", 0.2 + min(test.risk, 2.5) + 3 * test.xpath.startswith("@id"))
    for name in stray.attrib:
        yield Test(f"not({attribute_step(name)})", 0.8 if name.startswith("data-") else 2.2)
    for above in chain(None, stray)[-2::-1][:6]:
        if outline_of(page).holds(above, model):
            break
        yield Test(f"not(ancestor::{name_test(above)})", 1.2)
        for test in attribute_tests(page, above)[:2]:
            yield Test(f"not(ancestor::{name_test(above)}[{test.xpath}])", 1.2 + test.risk)
    for inner in islice(stray.iter("*"), 25):
        step = (
            "self::*" if inner is stray else f"{'.//' * (inner.getparent() is not stray)}{name_test(inner)}"
        )
        if inner is not stray:
            yield Test(f"not({step})", 0.4 if inner.tag == "th" else 2.0)
            yield from (
                Test(f"not({step}[{t.xpath}])", 0.9 + t.risk) for t in attribute_tests(page, inner)[:2]
            )
        if inner.get("colspan"):
            yield Test(f"not({step}[@colspan])", 1.0)
        if words := tidy(inner.text or ""):
            exact = text_test(inner) if len(inner) == 0 else None
            said = exact or f"contains(normalize-space(),{literal(words[:40])})"
            yield Test(
                f"not({step}[{said}])" if inner is not stray else f"not({said})", 2.4 + len(words) / 50
            )
        if address := inner.get("href"):
            yield Test(f"not({step}[@href={literal(address)}])", 5.0)
    if wrapper_of(stray).find(str(stray.tag)) is stray:
        yield Test(f"preceding-sibling::{name_test(stray)}[1]", 3.0)
    yield Test(f"following-sibling::{name_test(stray)}[1]", 5.0)
