"""Indexes a page in one pass, so that its elements are quick to measure and compare."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache
from itertools import accumulate, chain
from typing import Any, TypeVar, cast

from pagepluck.core.document import (
    Element,
    Leaf,
    Node,
    Page,
    cache_per_page,
    get_or_compute,
    self_and_ancestors,
    tidy,
    visible_text,
)
from pagepluck.core.extract import Record, find_records
from pagepluck.core.infer.features.stable_class_names import GENERATED, MEANINGFUL, STATE, name_risk
from pagepluck.core.recipe import RowRule

T = TypeVar("T")
Traits = frozenset[str]
"""How something is built: `li/a` for a parent and child, `.price` for a class, `a'` for a tag with text."""

_Markup = tuple[int, str, frozenset[str], list[list[Element]], tuple[Traits, Traits], tuple[str, str]]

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
        self.place = dict(zip(self.elements, range(len(self.elements)), strict=True))
        self.by_route: defaultdict[int, list[Element]] = defaultdict(list)
        self.by_class: defaultdict[tuple[str, str], list[Element]] = defaultdict(list)
        self.route: dict[Element | None, int] = {None: 0}
        """One number for each sequence of tags from the root."""
        self.classes: dict[Element, frozenset[str]] = {}
        self.class_attributes: defaultdict[str, set[str]] = defaultdict(set)
        """The class attributes as written, by tag."""
        self.main_headings = list(root.iter("h1"))
        self.titled = {above for title in self.main_headings for above in self_and_ancestors(title)}
        """The elements that hold an `h1`."""
        self._answers: dict[Hashable, object] = {}
        self._own: list[Traits] = []
        self._kinds: list[str | None] = []
        self._cousins: list[list[Element]] = []
        self._traits: dict[Element, Traits] = {}
        self._varieties: dict[range, int] = {}
        self._commonest: dict[object, str] = {}
        self._texts: dict[Element, str] = {}
        self._functions: dict[object, Callable[[Element], Any]] = {}
        parents = [0, *map(self.place.__getitem__, map(Element.getparent, self.elements[1:]))]  # type: ignore[arg-type]
        self._before = [0.0, *accumulate(self._fill(parents))]
        self._ends = _find_ends(parents)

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
        if span not in self._varieties:
            kinds = self._kinds[span.start : min(span.stop, span.start + _MOST_READ)]
            self._varieties[span] = len({*kinds} - {None})
        return self._varieties[span]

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

    def commonest_class(self, element: Element) -> str:
        """Return that class of an element which most others with its tag have."""
        tag, classes = key = str(element.tag), self.classes[element]
        if key not in self._commonest:
            self._commonest[key] = max(sorted(classes), key=lambda name: len(self.by_class[tag, name]))
        return self._commonest[key]

    def cousins(self, element: Element) -> list[Element]:
        """Return the elements under the same tags and with the same classes, itself among them."""
        return self._cousins[self.place[element]]

    def count_cousins(self, element: Element, span: range) -> int:
        """Count an element's cousins in a stretch of the page."""
        return self._count(self.cousins(element), span)

    def count_alike(self, element: Element, span: range) -> int:
        """Count an element's cousins in a stretch, or with none, what has its tag and rarest class."""
        if count := self.count_cousins(element, span):
            return count
        tag = str(element.tag)
        if named := min((self.by_class[tag, name] for name in self.classes[element]), key=len, default=None):
            return self._count(named, span)
        return any(
            each.tag == tag for each in self.elements[span.start : min(span.stop, span.start + _MOST_READ)]
        )

    def _count(self, elements: list[Element], span: range) -> int:
        key = self.place.__getitem__
        return bisect_left(elements, span.stop, key=key) - bisect_left(elements, span.start, key=key)

    def text(self, node: Node) -> str:
        """Return the visible text, or for a large element a placeholder that is just as plainly long."""
        if isinstance(node, Leaf):
            return tidy(node.value)
        if node not in self._texts:
            large = len(self.span(node)) > _MOST_READ
            self._texts[node] = "…" * _MOST_READ if large else visible_text(node)
        return self._texts[node]

    def cached(self, function: Callable[[Element], T]) -> Callable[[Element], T]:
        """Wrap a function so that it runs only once on each element of this page."""
        if function not in self._functions:
            self._functions[function] = cache(function)
        return self._functions[function]

    def _fill(self, parents: list[int]) -> list[float]:
        """Fill the indexes, and return each element's own weight. Equal markup is worked out once."""
        written = [element.get("class") or "" for element in self.elements]
        kept = _repeated_classes(written)
        texts = [(element.text or "").strip() for element in self.elements]
        for node in self.elements[0].iterdescendants():
            if (tail := node.tail) and not tail.isspace():
                texts[self.place[node.getparent()]] += tail.strip()  # type: ignore[index]
        routes: dict[tuple[int, str], int] = {}
        tags, route_at, weights = [""], [0] * len(texts), [0.0] * len(texts)
        cousins: defaultdict[object, list[Element]] = defaultdict(list)
        known: dict[tuple[int, object, str], _Markup] = {}
        for place, element in enumerate(self.elements):
            key = route_at[parents[place]], element.tag, written[place]
            if (markup := known.get(key)) is None:
                tag, classes = str(key[1]), kept[key[2]]
                if (route := routes.setdefault((key[0], tag), len(tags))) == len(tags):
                    tags.append(tag)
                self.class_attributes[tag].add(key[2])
                groups = [
                    cousins[route, classes],
                    self.by_route[route],
                    *(self.by_class[tag, name] for name in classes),
                ]
                markup = known[key] = (
                    route,
                    tag,
                    classes,
                    groups,
                    *_traits_and_kinds(tags[key[0]], tag, classes),
                )
            route, tag, classes, groups, traits, kinds = markup
            route_at[place] = self.route[element] = route
            self.classes[element] = classes
            for group in groups:
                group.append(element)
            self._cousins.append(groups[0])
            text = "" if tag in UNREAD else texts[place]
            self._own.append(traits[bool(text)])
            if tag == "img":
                weights[place] = _IMAGE_WEIGHT
            elif text:
                weights[place] = min(len(text), _LONGEST_TEXT) ** _POWER_OF_A_TEXTS_LENGTH
            is_shown = tag == "img" or len(text) > 1 or text.isalnum()
            self._kinds.append(kinds[_STARTS_WITH_FIGURE.match(text) is not None] if is_shown else None)
        return weights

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


def records_of(page: Page, rule: RowRule | None) -> list[Record]:
    """Return `find_records`, cached: learning, completing and ranking a table each ask for its rows."""
    return get_or_compute(page, ("records", rule), lambda: find_records(page, rule))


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
def _traits_and_kinds(
    above: str, tag: str, classes: frozenset[str]
) -> tuple[tuple[Traits, Traits], tuple[str, str]]:
    """Return an element's traits without and with text, and its kind of value as words and as a figure."""
    pair = _tag_pair(above, tag)
    traits, kind = classes | {pair}, f"{pair}{min(classes, default='')}"
    return (traits, traits | {f"{_any_level(tag)}'"}), (kind, f"{kind} 0")


def _find_ends(parents: list[int]) -> list[int]:
    """Return, for each element, the place after the last element in it."""
    ends = list(range(1, len(parents) + 1))
    for place in range(len(ends) - 1, 0, -1):
        if ends[place] > ends[above := parents[place]]:
            ends[above] = ends[place]
    return ends


@lru_cache(2048)
def _merge_traits(own: Traits, *inside: Traits) -> Traits:
    return frozenset(trait for trait in own if trait.endswith("'")).union(*inside)


def _tag_pair(above: str, tag: str) -> str:
    return f"{_any_level(above)}/{_any_level(tag)}"


def _any_level(tag: str) -> str:
    return "h" if tag in HEADINGS else tag


def _repeated_classes(written: list[str]) -> dict[str, frozenset[str]]:
    """Map each class attribute to its classes, less states and generated names that are used only once."""
    attributes = Counter(written)
    uses: Counter[str] = Counter()
    for text, count in attributes.items():
        for name in set(text.split()):
            uses[name] += count
    kept = {name: _stem(name) for name in uses if name_risk(name) < (STATE if uses[name] > 1 else GENERATED)}
    return {text: frozenset(kept[name] for name in text.split() if name in kept) for text in attributes}


@lru_cache(8192)
def _stem(name: str) -> str:
    """Drop a class's last digit, since `row1` and `row2` are one class."""
    return "." + re.sub(r"(?<=[a-z]{2})\d$", "", name)
