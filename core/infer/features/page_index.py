"""An index of a page, built in one pass, that makes its elements quick to measure and compare."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain
from typing import TypeVar, cast

from pagepluck.core.document import (
    Element,
    Leaf,
    Node,
    Page,
    cache_per_page,
    self_and_ancestors,
    tidy,
    visible_text,
)
from pagepluck.core.infer.features.class_names import GENERATED, MEANINGFUL, STATE, name_risk

T = TypeVar("T")
Traits = frozenset[str]
"""How something is built: `li/a` for a parent and child, `.price` for a class, `a'` for a tag with text."""

HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
UNREAD = frozenset(("script", "style", "noscript", "template", "title"))
# A record is known by its first elements; reading all of a long one would make the work quadratic.
_MOST_READ = 250
_IMAGE_WEIGHT = 5.0
_STARTS_WITH_FIGURE = re.compile(r"\W{0,2}\d")
_MAX_ROWS_FOR_USUAL_TRAITS = 40
_LONGEST_TEXT = 300
_POWER_OF_A_TEXTS_LENGTH = 0.7
_MAX_ANSWERS = 64


class PageIndex:
    """A page's elements, numbered in order, so that what an element holds is a range of numbers."""

    def __init__(self, root: Element) -> None:
        self.elements = list(root.iter("*"))
        self.place = {element: place for place, element in enumerate(self.elements)}
        self.by_route: defaultdict[int, list[Element]] = defaultdict(list)
        self.by_class: defaultdict[tuple[str, str], list[Element]] = defaultdict(list)
        self.route: dict[Element | None, int] = {None: 0}
        """One number for each sequence of tags from the root."""
        self.classes = _repeated_classes(self.elements)
        self.titled = {above for title in root.iter("h1") for above in self_and_ancestors(title)}
        """The elements that hold an `h1`."""
        self._answers: dict[Hashable, object] = {}
        self._own: list[Traits] = []
        self._kinds: list[str | None] = []
        self._traits: dict[Element, Traits] = {}
        self._texts: dict[Element, str] = {}
        self._tests: dict[object, Callable[[Element], bool]] = {}
        self._before = [0.0, *accumulate(self._fill())]
        self._ends = self._find_ends()

    def span(self, element: Element) -> range:
        place = self.place[element]
        return range(place, self._ends[place])

    def holds(self, outer: Element, inner: Element) -> bool:
        start = self.place[outer]
        return start <= self.place[inner] < self._ends[start]

    def weight(self, element: Element) -> float:
        """Measure how much there is to see in an element. A long text counts less than several short."""
        place = self.place[element]
        return self._before[self._ends[place]] - self._before[place]

    def weight_of(self, span: range) -> float:
        return self._before[span.stop] - self._before[span.start]

    def variety(self, element: Element) -> int:
        """Count the kinds of value in an element."""
        return self.variety_of(self.span(element))

    def variety_of(self, span: range) -> int:
        return len({*self._kinds[span.start : min(span.stop, span.start + _MOST_READ)]} - {None})

    def traits(self, element: Element) -> Traits:
        """Return how an element is built inside, whatever its own tag and classes."""
        if element not in self._traits:
            start = self.place[element]
            stop = min(self._ends[start], start + _MOST_READ)
            self._traits[element] = _merge_traits(*self._own[start:stop])
        return self._traits[element]

    def own_traits(self, element: Element) -> Traits:
        return self._own[self.place[element]]

    def is_named(self, element: Element) -> bool:
        """Tell whether an element has a class that says what it is."""
        return any(name_risk(name[1:]) == MEANINGFUL for name in self.classes[element])

    def cousins(self, element: Element) -> list[Element]:
        """Return the elements under the same tags and with the same classes, itself among them."""
        classes = self.classes[element]
        return [other for other in self.by_route[self.route[element]] if self.classes[other] == classes]

    def text(self, node: Node) -> str:
        """Return the visible text, or for a large element a placeholder that is just as plainly long."""
        if isinstance(node, Leaf):
            return tidy(node.value)
        if node not in self._texts:
            large = len(self.span(node)) > _MOST_READ
            self._texts[node] = "…" * _MOST_READ if large else visible_text(node)
        return self._texts[node]

    def cached(self, test: Callable[[Element], bool]) -> Callable[[Element], bool]:
        """Wrap a test so that it runs only once on each element of this page."""
        if test not in self._tests:
            self._tests[test] = cache(test)
        return self._tests[test]

    def _fill(self) -> list[float]:
        """Fill the indexes, and return each element's own weight."""
        routes: dict[tuple[int, str], int] = {}
        tags = {0: ""}
        weights = []
        for element in self.elements:
            tag, above = str(element.tag), self.route[element.getparent()]
            route = self.route[element] = routes.setdefault((above, tag), len(routes) + 1)
            tags[route] = tag
            self.by_route[route].append(element)
            classes = self.classes[element]
            for name in classes:
                self.by_class[tag, name].append(element)
            text = "" if tag in UNREAD else _own_text(element)
            self._own.append(_own_traits(tags[above], tag, classes, bool(text)))
            shown = tag == "img" or len(text) > 1 or text.isalnum()
            is_figure = shown and _STARTS_WITH_FIGURE.match(text) is not None
            self._kinds.append(_value_kind(tags[above], tag, classes, is_figure) if shown else None)
            weights.append(
                _IMAGE_WEIGHT if tag == "img" else min(len(text), _LONGEST_TEXT) ** _POWER_OF_A_TEXTS_LENGTH
            )
        return weights

    def _find_ends(self) -> list[int]:
        ends = list(range(1, len(self.elements) + 1))
        for place in range(len(ends) - 1, 0, -1):
            parent = self.elements[place].getparent()
            assert parent is not None
            if ends[place] > ends[above := self.place[parent]]:
                ends[above] = ends[place]
        return ends

    def recall(self, question: Hashable, work_out: Callable[[], T]) -> T:
        """Return a cached answer. Only the latest are kept, since one may be as large as the page."""
        answer = self._answers.pop(question) if question in self._answers else work_out()
        self._answers[question] = answer
        if len(self._answers) > _MAX_ANSWERS:
            del self._answers[next(iter(self._answers))]
        return cast(T, answer)


@cache_per_page
def index_page(page: Page) -> PageIndex:
    return PageIndex(page.root)


def dice(one: frozenset[str], other: frozenset[str]) -> float:
    """Return the Dice coefficient: 0 for nothing shared, 1 for equal sets."""
    return 1.0 if one == other else 2 * len(one & other) / (len(one) + len(other))


def sample_evenly(items: Sequence[T], most: int) -> Sequence[T]:
    """Return at most so many items, from all along the list."""
    return items[:: len(items) // most + 1]


def usual_traits(index: PageIndex, members: list[Element]) -> Traits:
    """Return the traits that more than half of some elements have."""
    sample = sample_evenly(members, _MAX_ROWS_FOR_USUAL_TRAITS)
    counts = Counter(chain.from_iterable(map(index.traits, sample)))
    return frozenset(trait for trait, count in counts.items() if 2 * count > len(sample))


# A list's records are built in few ways, so the caches below let them share one object for each.
@lru_cache(8192)
def _own_traits(above: str, tag: str, classes: frozenset[str], has_text: bool) -> Traits:
    traits = classes | {_tag_pair(above, tag)}
    return traits | {f"{_any_level(tag)}'"} if has_text else traits


@lru_cache(8192)
def _value_kind(above: str, tag: str, classes: frozenset[str], is_figure: bool) -> str:
    return f"{_tag_pair(above, tag)}{min(classes, default='')}{is_figure}"


@lru_cache(2048)
def _merge_traits(own: Traits, *inside: Traits) -> Traits:
    return frozenset(trait for trait in own if trait.endswith("'")).union(*inside)


def _tag_pair(above: str, tag: str) -> str:
    return f"{_any_level(above)}/{_any_level(tag)}"


def _any_level(tag: str) -> str:
    return "h" if tag in HEADINGS else tag


def _own_text(element: Element) -> str:
    text = (element.text or "").strip()
    for child in element if len(element) else ():
        if (tail := child.tail) and not tail.isspace():
            text += tail.strip()
    return text


def _repeated_classes(elements: list[Element]) -> dict[Element, frozenset[str]]:
    """Map each element to its classes, less states and generated names that no other element has."""
    written = [element.get("class") or "" for element in elements]
    uses: Counter[str] = Counter()
    for text, count in Counter(written).items():
        for name in set(text.split()):
            uses[name] += count

    def is_kept(name: str) -> bool:
        return name_risk(name) < (STATE if uses[name] > 1 else GENERATED)

    kept = {text: frozenset(map(_stem, filter(is_kept, text.split()))) for text in set(written)}
    return {element: kept[text] for element, text in zip(elements, written, strict=True)}


@lru_cache(8192)
def _stem(name: str) -> str:
    """Drop a class's last digit, since `row1` and `row2` are one class."""
    return "." + re.sub(r"(?<=[a-z]{2})\d$", "", name)
