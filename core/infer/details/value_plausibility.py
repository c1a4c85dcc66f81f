"""Scores whether a selector's match on an unclicked page is the same field as the clicked value."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from pagepluck.core.document import Leaf, Node, Page, cache_per_page, element_of, tidy
from pagepluck.core.extract import WholePage, extract_value
from pagepluck.core.infer.features.label_finder import icon_beside, label_of, labels_beside
from pagepluck.core.infer.features.labels import CERTAIN_LABEL, LIKELY_LABEL, Label
from pagepluck.core.infer.features.node_features import FeatureCache, NodeFeatures
from pagepluck.core.infer.features.page_index import index_page
from pagepluck.core.infer.features.value_similarity import text_similarity
from pagepluck.core.infer.features.value_types import has_digit
from pagepluck.core.infer.features.weights import weigh

# Finding nothing scores 0, so a find that adds up to less is judged to be another fact.
WEIGHTS = {
    "a find": -2.6,
    "looks like the example": 3.5,
    "shares its words": 1.0,
    "same label": 2.5,
    "another label": -5.5,
    "another text that may be no label": -2.75,
    "another icon": -3.5,
    "another unit": -1.5,
    "same text after": 0.4,
    "same names": 1.2,
    "same ancestors": 0.8,
    "in the title too": 1.0,
    "not in the title": -1.0,
    "is a label itself": -2.0,
}
# These scale the confidence in a label by how many of the other pages have it.
LABEL_FACTORS = {
    "unsure, and on some page": 0.65,
    "unsure, by its share of the pages": 0.65,
    "certain, but on no other page": 0.8,
    "on no other page": 0.2,
}
_UNIT = re.compile(r"\d ?([a-z]{2,})")
_WORD = re.compile(r"[^\W\d_]{2,}")


class ValueContext(NamedTuple):
    """A value with its label, icon and node features."""

    value: str
    label: Label | None
    icon: str | None
    after: str
    features: NodeFeatures
    in_title: bool

    @property
    def names(self) -> frozenset[str]:
        """The nearest tags, and the classes on the node and above it."""
        markup = self.features.markup
        return frozenset((markup.tag, *markup.route[:2], *markup.classes, *self.features.above))


class TemplatePage:
    """One page of a site's template, with its text and the features of its nodes cached."""

    def __init__(self, page: Page) -> None:
        self._root = page.root
        self._features, self._whole = FeatureCache(index_page(page), []), WholePage(page.root)
        self._title = _letters(page.title)
        self._contexts: dict[tuple[Node, str], ValueContext] = {}

    @cached_property
    def text(self) -> str:
        """Every text node on a line of its own."""
        return "\n" + "\n".join(filter(None, map(tidy, self._root.itertext()))) + "\n"

    def has(self, label: Label) -> bool:
        return re.search(rf"\n{re.escape(label.stem)}s?(?! ?[^\W\d]|\d)", self.text) is not None

    def context_of(self, page: Page, node: Node, take: str) -> ValueContext:
        if (node, take) not in self._contexts:
            self._contexts[node, take] = self._describe(node, value_of(page, node, take))
        return self._contexts[node, take]

    def _describe(self, node: Node, value: str) -> ValueContext:
        # A comment has no features of its own, so the element that holds it stands for it.
        element = element_of(node)
        described = node if element is not None and isinstance(node, Leaf) else element
        features = self._features.of(self._whole, self._root if described is None else described)
        after = next(labels_beside(node, before=False), None)
        icon = icon_beside(node)
        return ValueContext(
            value,
            label_of(node),
            icon.words if icon else None,
            after.text if after else "",
            features,
            len(_letters(value)) > 3 and _letters(value) in self._title,
        )


@cache_per_page
def template_page(page: Page) -> TemplatePage:
    return TemplatePage(page)


def value_of(page: Page, node: Node, take: str) -> str:
    return extract_value(page, node.value if isinstance(node, Leaf) else node, take) or ""


def label_confidence(label: Label, others: Sequence[Page]) -> float:
    """Return the confidence that a text is a label: a label recurs on the other pages, a value does not."""
    if not others or not label.confidence:
        return label.confidence
    share = sum(template_page(page).has(label) for page in others) / len(others)
    if share:
        factor = (
            LABEL_FACTORS["unsure, and on some page"]
            + LABEL_FACTORS["unsure, by its share of the pages"] * share
        )
        return label.confidence * (factor if label.confidence < LIKELY_LABEL else 1)
    # A fact that the few other pages all lack is rare; a value that looks like a label is not.
    certain = label.confidence >= CERTAIN_LABEL and not has_digit(label.text)
    return (
        label.confidence * LABEL_FACTORS["certain, but on no other page" if certain else "on no other page"]
    )


def is_common(word: str, others: Sequence[Page]) -> bool:
    return bool(others) and all(word in template_page(page).text for page in others)


def score_plausibility(found: ValueContext, example: ValueContext, trust: float) -> float:
    """Score a match against the clicked example. `trust` is the confidence in the example's label."""
    if not found.value:
        return 0.0
    same_label = _same_label(found.label, example.label)
    surely_labelled = found.label is not None and found.label.confidence >= LIKELY_LABEL
    units, others = (set(_UNIT.findall(context.value[:100])) for context in (example, found))
    signals = {
        "a find": 1,
        "looks like the example": text_similarity(found.value, example.value),
        "shares its words": _jaccard(_words(found.value), _words(example.value)),
        "same label": trust * same_label,
        "another label": trust**2 * (not same_label and surely_labelled),
        "another text that may be no label": trust**2 * (not same_label and not surely_labelled),
        "another icon": bool(found.icon and example.icon) and found.icon != example.icon,
        "another unit": bool(units and others) and units.isdisjoint(others),
        "same text after": found.after == example.after,
        "same names": _jaccard(found.names, example.names),
        "same ancestors": found.features.markup.route == example.features.markup.route,
        "in the title too": example.in_title and found.in_title,
        "not in the title": example.in_title and not found.in_title,
        "is a label itself": found.value.endswith(":") and not example.value.endswith(":"),
    }
    return weigh(WEIGHTS, signals)


def _same_label(one: Label | None, other: Label | None) -> bool:
    return one is not None and other is not None and _letters(one.stem) == _letters(other.stem)


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text[:300]).casefold()


def _words(text: str) -> frozenset[str]:
    return frozenset(word[0] for word in islice(_WORD.finditer(text), 30))


def _jaccard(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / (len(one | other) or 1)
