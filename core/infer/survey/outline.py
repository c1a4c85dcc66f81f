"""One pass over a page that makes its elements quick to weigh and compare."""

import re
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import accumulate

from pagepluck.core.documents.nodes import Element
from pagepluck.core.documents.page import Page
from pagepluck.core.documents.per_page import per_page
from pagepluck.core.documents.text import visible_text
from pagepluck.core.infer.survey.names import MEANINGFUL, STATE, risk_of

HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
UNREAD = frozenset(("script", "style", "noscript", "template", "title"))
# A record is known by its first elements; reading all of a long one would make the work quadratic.
_MOST_READ = 250
_IMAGE_WEIGHT = 5.0
_STARTS_WITH_FIGURE = re.compile(r"\W{0,2}\d")
_ANY_HEADING = dict.fromkeys(HEADINGS, "h")
_NOTHING: frozenset[str] = frozenset()


class Outline:
    """Elements are numbered in order, so that what an element holds is a range of numbers."""

    def __init__(self, root: Element) -> None:
        self.elements = list(root.iter("*"))
        self.place = {element: place for place, element in enumerate(self.elements)}
        self.by_route: defaultdict[int, list[Element]] = defaultdict(list)
        self.by_class: defaultdict[tuple[str, str], list[Element]] = defaultdict(list)
        self.route: dict[Element | None, int] = {None: 0}
        """One number for each sequence of tags from the root."""
        self.classes = _repeated_classes(self.elements)
        self.titled = {above for title in root.iter("h1") for above in (title, *title.iterancestors())}
        """The elements that hold an `h1`."""
        self.kin: dict[tuple[Element, Element | None], dict[Element, float]] = {}
        """What `kin_of` has found here."""
        self._own: list[tuple[str, ...]] = []
        self._kinds: list[str] = []
        self._traits: dict[Element, frozenset[str]] = {}
        self._texts: dict[Element, str] = {}
        self._before = [0.0, *accumulate(self._survey())]
        self._ends = self._find_ends()

    def span(self, element: Element) -> range:
        place = self.place[element]
        return range(place, self._ends[place])

    def holds(self, outer: Element, inner: Element) -> bool:
        return self.place[inner] in self.span(outer)

    def weight(self, element: Element) -> float:
        """How much there is to see in an element. A long text counts for less than several short ones."""
        return self.weight_of(self.span(element))

    def weight_of(self, span: range) -> float:
        return self._before[span.stop] - self._before[span.start]

    def traits(self, element: Element) -> frozenset[str]:
        """How an element is built inside: its pairs of parent and child tags, classes and places for text."""
        if element not in self._traits:
            span = self.span(element)[:_MOST_READ]
            own = [trait for trait in self._own[span.start] if trait.endswith("'")]
            self._traits[element] = _NOTHING.union(own, *self._own[span.start + 1 : span.stop])
        return self._traits[element]

    def own_traits(self, element: Element) -> tuple[str, ...]:
        return self._own[self.place[element]]

    def is_named(self, element: Element) -> bool:
        """Whether an element has a class that says what it is."""
        return any(risk_of(name[1:]) == MEANINGFUL for name in self.classes[element])

    def variety(self, span: range) -> int:
        """How many kinds of value there are."""
        return len({*self._kinds[span.start : min(span.stop, span.start + _MOST_READ)]} - {""})

    def text(self, element: Element) -> str:
        """The visible text, or for a large element a stand-in that is just as plainly long."""
        if element not in self._texts:
            large = len(self.span(element)) > _MOST_READ
            self._texts[element] = "…" * _MOST_READ if large else visible_text(element)
        return self._texts[element]

    def _survey(self) -> list[float]:
        routes: dict[tuple[int, str], int] = {}
        weights = []
        for element in self.elements:
            tag, parent = str(element.tag), element.getparent()
            route = self.route[element] = routes.setdefault((self.route[parent], tag), len(routes) + 1)
            self.by_route[route].append(element)
            classes = self.classes[element]
            for name in classes:
                self.by_class[tag, name].append(element)
            text = "" if tag in UNREAD else _own_text(element)
            above = "" if parent is None else str(parent.tag)
            pair = f"{_ANY_HEADING.get(above, above)}/{_ANY_HEADING.get(tag, tag)}"
            self._own.append((pair, *classes, f"{_ANY_HEADING.get(tag, tag)}'") if text else (pair, *classes))
            shown = tag == "img" or len(text) > 1 or text.isalnum()
            self._kinds.append(
                f"{pair}{min(classes, default='')}{_STARTS_WITH_FIGURE.match(text) is None}" if shown else ""
            )
            weights.append(_IMAGE_WEIGHT if tag == "img" else min(len(text), 300) ** 0.7)
        return weights

    def _find_ends(self) -> list[int]:
        ends = list(range(1, len(self.elements) + 1))
        for place in range(len(ends) - 1, 0, -1):
            parent = self.elements[place].getparent()
            assert parent is not None
            above = self.place[parent]
            ends[above] = max(ends[above], ends[place])
        return ends


@per_page
def outline_of(page: Page) -> Outline:
    return Outline(page.root)


def overlap(one: frozenset[str], other: frozenset[str]) -> float:
    """From 0 for nothing shared to 1 for equal sets."""
    return 2 * len(one & other) / (len(one) + len(other)) if one or other else 1.0


def spread(elements: list[Element], most: int) -> list[Element]:
    """At most so many, from all along the list."""
    return elements[:: -(-len(elements) // most) or 1]


def usual_traits(outline: Outline, members: list[Element]) -> frozenset[str]:
    sample = spread(members, 40)
    counts = Counter(trait for member in sample for trait in outline.traits(member))
    return frozenset(trait for trait, count in counts.items() if 2 * count > len(sample))


def _own_text(element: Element) -> str:
    text = (element.text or "").strip()
    for child in element:
        if (tail := child.tail) and not tail.isspace():
            text += tail.strip()
    return text


def _repeated_classes(elements: list[Element]) -> dict[Element, frozenset[str]]:
    """Each element's classes, without states and without generated names that no other element has."""
    written = [element.get("class") or "" for element in elements]
    uses: Counter[str] = Counter()
    for text, count in Counter(written).items():
        uses.update(dict.fromkeys(text.split(), count))
    kept = {
        text: frozenset(
            _stem(name) for name in text.split() if risk_of(name) < (STATE if uses[name] > 1 else 2)
        )
        for text in set(written)
    }
    return {element: kept[text] for element, text in zip(elements, written, strict=True)}


@lru_cache(8192)
def _stem(name: str) -> str:
    """`row1` and `row2` are one class."""
    return "." + re.sub(r"(?<=[a-z]{2})\d$", "", name)
