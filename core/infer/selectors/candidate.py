"""Defines `Candidate`: an XPath with the signals for and against it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping
from operator import attrgetter
from typing import NamedTuple

Signal = str | tuple[str, float]
"""A name in a table of weights, with its strength unless that is 1."""


class Candidate(NamedTuple):
    """An XPath, or a piece of one. The higher its score, the likelier it is to hold on other pages."""

    xpath: str
    signals: tuple[tuple[str, float], ...] = ()
    """Each signal's name, and the points that it gave."""
    score: float = 0.0
    """The sum of those points."""

    def then(self, other: Candidate) -> Candidate:
        """Append another piece of XPath, with its signals."""
        return combine(self.xpath + other.xpath, self, other)

    def at(self, xpath: str) -> Candidate:
        """Return the same signals for another XPath."""
        return Candidate(xpath, self.signals, self.score)

    def plus(self, weights: Mapping[str, float], *signals: Signal) -> Candidate:
        """Add signals from a table of weights."""
        xpath, known, score = self
        for signal in signals:
            name, strength = (signal, 1) if isinstance(signal, str) else signal
            if points := weights[name] * strength:
                known += ((name, points),)
                score += points
        return Candidate(xpath, known, score)

    def scaled(self, factor: float) -> Candidate:
        """Make every signal count `factor` times."""
        signals = tuple((name, points * factor) for name, points in self.signals)
        return Candidate(self.xpath, signals, self.score * factor)

    def at_least(self, floor: float) -> Candidate:
        """Scale the signals down where their sum is below a negative `floor`."""
        return self if self.score >= floor else self.scaled(floor / self.score)._replace(score=floor)

    def explain(self) -> str:
        """List the signals with their points, the largest first."""
        totals: defaultdict[str, float] = defaultdict(float)
        for name, points in self.signals:
            totals[name] += points
        ranked = sorted(totals, key=lambda name: -abs(totals[name]))
        return ", ".join(f"{name} {totals[name]:+.2f}" for name in ranked)


def rate(xpath: str, weights: Mapping[str, float], *signals: Signal) -> Candidate:
    """Make a candidate with signals from a table of weights."""
    return Candidate(xpath).plus(weights, *signals)


def combine(xpath: str, one: Candidate, other: Candidate) -> Candidate:
    """Make a candidate for an XPath that is built from two others, with the signals of both."""
    return Candidate(xpath, one.signals + other.signals, one.score + other.score)


def best_first(candidates: Iterable[Candidate]) -> list[Candidate]:
    """Sort by score. Equal ones keep their order."""
    return sorted(candidates, key=attrgetter("score"), reverse=True)
