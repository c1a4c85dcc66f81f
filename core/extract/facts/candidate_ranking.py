"""Ranks the candidate values of a fact by a weighted sum of their signals."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal, NamedTuple

from pagepluck.core.document import Node
from pagepluck.core.extract.facts.text_regions import fold

Source = Literal["page", "JSON-LD", "microdata", "meta", "script", "address", "contact page", "click"]
Signals = dict[str, float]
_FACTORS = {"aside": 0.2, "hidden": 0.5, "far": 0.6}
"""What is left of a text's signals in each kind of place."""
_NEARNESS_WITH_NO_HEADING = 0.3


class Fact(NamedTuple):
    """A fact's value, and the part of the page that it came from."""

    value: str
    source: Source
    node: Node | None = None
    """Where the page shows it, if it does."""


class FactCandidate(NamedTuple):
    """A possible value of a fact, with the signals that rank it."""

    fact: Fact
    signals: Signals


def merge_by_value(
    candidates: Iterable[FactCandidate], key: Callable[[str], str] = fold
) -> list[FactCandidate]:
    """Merge the candidates that have the same value, keeping each signal at its strongest.

    The first candidate gives the spelling, and the first that is on the page gives the node.
    """
    merged: dict[str, FactCandidate] = {}
    for fact, signals in candidates:
        if name := key(fact.value):
            first, known = merged.get(name, FactCandidate(fact, {}))
            known |= {signal: max(strength, known.get(signal, 0)) for signal, strength in signals.items()}
            merged[name] = FactCandidate(
                first._replace(node=fact.node) if first.node is None else first, known
            )
    return list(merged.values())


def score(candidate: FactCandidate, weights: Mapping[str, float]) -> float:
    return weights["any value"] + sum(weights[name] * x for name, x in candidate.signals.items() if x)


def best_candidate(candidates: Iterable[FactCandidate], weights: Mapping[str, float]) -> FactCandidate | None:
    """Return the highest-scoring candidate, or None if none beats an empty cell, which scores 0."""
    best = max(candidates, key=lambda candidate: score(candidate, weights), default=None)
    return best if best is not None and score(best, weights) > 0 else None


def scale_by_position(signals: Signals, position_signals: Signals) -> Signals:
    """Scale a text's signals down if it is hidden, in boilerplate or far from the main heading."""
    aside = position_signals["in boilerplate"] or position_signals["in related content"]
    nearness = position_signals.get("near the heading", _NEARNESS_WITH_NO_HEADING)
    factor = _FACTORS["aside"] if aside else 1
    factor *= _FACTORS["hidden"] if position_signals["hidden"] else 1
    factor *= _FACTORS["far"] + (1 - _FACTORS["far"]) * nearness
    return {name: strength * factor for name, strength in signals.items()}
