"""The possible values of a fact, and the choice among them by weighted signals."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from pagepluck.core.document import Node
from pagepluck.core.extract.facts.text_regions import fold

Source = Literal["page", "JSON-LD", "microdata", "meta", "script", "address", "contact page", "click"]
Signals = dict[str, float]


class Fact(NamedTuple):
    """A value, with where it came from."""

    value: str
    source: Source
    node: Node | None = None
    """Where the page shows it, if it does."""


class Mention(NamedTuple):
    """One place in which a page gives a possible value."""

    fact: Fact
    signals: Signals


def pool(mentions: Iterable[Mention], key: Callable[[str], str] = fold) -> list[Mention]:
    """Merge the mentions of each value, keeping each signal at its strongest.

    The first mention gives the spelling, and the first that is on the page gives the node.
    """
    pooled: dict[str, Mention] = {}
    for fact, signals in mentions:
        if name := key(fact.value):
            first, known = pooled.get(name, Mention(fact, {}))
            known |= {signal: max(strength, known.get(signal, 0)) for signal, strength in signals.items()}
            pooled[name] = Mention(first._replace(node=fact.node) if first.node is None else first, known)
    return list(pooled.values())


def score(mention: Mention, weights: Mapping[str, float]) -> float:
    return weights["any value"] + sum(weights[name] * x for name, x in mention.signals.items() if x)


def choose(mentions: Iterable[Mention], weights: Mapping[str, float]) -> Mention | None:
    """Return the best mention. An empty cell scores 0, so one that scores less is no answer."""
    best = max(mentions, key=lambda mention: score(mention, weights), default=None)
    return best if best is not None and score(best, weights) > 0 else None


def by_placement(signals: Signals, placement: Signals) -> Signals:
    """Weaken the signals of a text by how far it stands from the page's main thing."""
    aside = placement["in the site's frame"] or placement["among other things"]
    nearness = placement.get("near the heading", 0.3)
    factor = (0.2 if aside else 1) * (0.5 if placement["hidden"] else 1) * (0.6 + 0.4 * nearness)
    return {name: strength * factor for name, strength in signals.items()}
