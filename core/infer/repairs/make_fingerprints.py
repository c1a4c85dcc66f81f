"""Makes the fingerprints of a page's nodes: their values, and where and how each stands."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from lxml import etree

from pagepluck.core.document import Element, Leaf, Node, Page, holder, self_and_ancestors, tidy
from pagepluck.core.extract import extract_value
from pagepluck.core.infer.features.label_finder import find_labels
from pagepluck.core.infer.features.page_index import HEADINGS, UNREAD, index_page
from pagepluck.core.infer.features.stable_class_names import words_in
from pagepluck.core.infer.features.value_types import value_type
from pagepluck.core.infer.lists.rows.table_headers import header_over
from pagepluck.core.infer.repairs.fingerprints import (
    COMPARED_LENGTH,
    Fingerprint,
    TokenWeights,
    fingerprint_value,
    mask_digits,
    token_set,
    word_tokens,
)
from pagepluck.core.infer.repairs.weights import SAMPLE_SIZES
from pagepluck.core.recipe import Take

_NEAR = SAMPLE_SIZES["neighbours"]
_FIGURE_AND_UNIT = re.compile(r"\d[\d.,]* ?[^\W\d_]{2,}\.?")
_LARGE = 60
_NAMING = ("class", "id")
_DESCRIBING = ("alt", "title", "aria-label", "placeholder", "name")
_ADDRESSES = ("href", "src", "action")


class Fingerprinter:
    """Fingerprints the nodes of one page, for comparison with those of another."""

    def __init__(self, page: Page, other: Page) -> None:
        self.page, self.index = page, index_page(page)
        own = _vocabulary(page)
        self._shared = own & _vocabulary(other)
        # When every name has been replaced, a name that is missing tells nothing.
        self._unshared = (len(self._shared) / (len(own) or 1)) ** 2
        self._texts: list[str] = []
        self._edges: dict[tuple[str, Element], int] = {}
        self._steps: dict[Element, int] = {}
        self._headers: dict[object, str] = {}
        self._known: dict[tuple[Node, Element, str], Fingerprint] = {}
        self._read_texts()

    def value(self, node: Node, take: str) -> str:
        if isinstance(node, Leaf):
            return tidy(node.value)
        # Markup and main text are known by their words, which are much quicker to read.
        take = Take.TEXT if take in (Take.HTML, Take.MAIN) else take
        if take != Take.TEXT or node not in self.index.place or node.tag in ("input", "meta"):
            return extract_value(self.page, node, take) or ""
        if len(self.index.span(node)) > _LARGE:
            start, end = self._extent(node)
            return " ".join(self._texts[start : min(end, start + _LARGE)])
        return self.index.text(node)

    def of(self, node: Node, top: Element, take: str) -> Fingerprint:
        """Return a node's fingerprint. `top` is the node's row, or the root."""
        if (node, top, take) not in self._known:
            self._known[node, top, take] = fingerprint_value(self.value(node, take)) | self._context_tokens(
                node, top
            )
        return self._known[node, top, take]

    def texts_in(self, tops: Sequence[Element]) -> list[str]:
        return self._texts[self._edges["start", tops[0]] : self._edges["end", tops[-1]]]

    def names(self, elements: Iterable[Element]) -> TokenWeights:
        names = (name for element in elements for name in _names_of(element))
        return {name: 1.0 if name in self._shared else self._unshared for name in names}

    def _context_tokens(self, node: Node, top: Element) -> Fingerprint:
        element = holder(node)
        above = list(islice(element.iterancestors(), _NEAR))
        inside = (
            []
            if isinstance(node, Leaf)
            else list(islice(element.iterdescendants("*"), SAMPLE_SIZES["elements inside a value"]))
        )
        start, end = self._extent(node)
        line = self._line(element, top)
        return {
            "label": token_set(self._labels(node, top)),
            "text before": _neighbour(self._texts[max(start - 1, 0) : start]),
            "text after": _neighbour(self._texts[end : end + 1]),
            "words around": token_set(word_tokens(" ".join(t[:40] for t in self._around(start, end)))),
            "described as": token_set(
                word_tokens(" ".join(_descriptions([element, *inside]))[:COMPARED_LENGTH])
            ),
            "tag": token_set(["text()"] if isinstance(node, Leaf) else [str(node.tag), _kind(node)]),
            "names": self.names([element]),
            "attributes": token_set(_attributes(element)),
            "inside": token_set(t for e in inside for t in (_kind(e), *_attributes(e))) | self.names(inside),
            "above": self.names(above)
            | token_set(_kind(e) for e in above if _kind(e) not in ("div", "span")),
            "place": token_set(self._place(node, line)),
            "route": token_set(_prefixes([str(e.tag) for e in (element, *above)])),
        }

    def _around(self, start: int, end: int) -> list[str]:
        return [*self._texts[max(start - _NEAR, 0) : start], *self._texts[end : end + _NEAR]]

    def _labels(self, node: Node, top: Element) -> Iterator[str]:
        cues = find_labels(self.index, node, top)
        said = [cue.words for cue in cues if cue.certain or cue.where == "after"]
        # The unit of "2 beds" tells it from "40 years" in the same place.
        said += [cue.words for cue in cues if cue.where == "inside" and _FIGURE_AND_UNIT.fullmatch(cue.text)]
        element = holder(node)
        cell = next((e for e in self_and_ancestors(element, _NEAR) if e.tag == "td"), None)
        if cell is not None and (row := cell.getparent()) is not None:
            key = row.getparent(), len(row), row.index(cell)
            if key not in self._headers:
                self._headers[key] = header_over(self.index, cell)
            said.append(self._headers[key])
        for words in filter(None, (list(word_tokens(label)) for label in said)):
            yield from (*words, f"={' '.join(words)}")

    def _line(self, element: Element, top: Element) -> list[Element]:
        """Return the element and its ancestors in its row, less those that are an only child."""
        line: list[Element] = []
        while element is not top and (parent := element.getparent()) is not None:
            if parent is top.getparent():
                return [*line, element]
            if len(parent) > 1:
                line.append(element)
            element = parent
        return line

    def _place(self, node: Node, line: list[Element]) -> Iterator[str]:
        steps = [str(self._step(element)) for element in line]
        if isinstance(node, Leaf):
            steps.insert(0, f"{node.kind}{self._step(node.owner) if node.kind == 'tail' else ''}")
        yield "/".join(steps)
        yield from (f"up {path}" for path in _prefixes(steps[:_NEAR]))
        yield from (f"down {path}" for path in _prefixes(steps[::-1][:_NEAR]))
        yield from (f"last {depth}" for depth, e in enumerate(line[:2]) if e.getnext() is None)

    def _step(self, element: Element) -> int:
        if element not in self._steps and (parent := element.getparent()) is not None:
            self._steps.update((child, place) for place, child in enumerate(parent.iterchildren("*")))
        return self._steps.get(element, 0)

    def _extent(self, node: Node) -> tuple[int, int]:
        if isinstance(node, Leaf) and node.kind != "attribute":
            start = self._edges.get(("start" if node.kind == "text" else "end", node.owner), 0)
            return start, start + 1
        return self._edges["start", holder(node)], self._edges["end", holder(node)]

    def _read_texts(self) -> None:
        for event, element in etree.iterwalk(self.page.root, ("start", "end", "comment")):
            self._edges["start" if event == "start" else "end", element] = len(self._texts)
            text = (element.tag not in UNREAD and element.text) if event == "start" else element.tail
            if text and not text.isspace():
                self._texts.append(tidy(text[:COMPARED_LENGTH]))


def _neighbour(texts: list[str]) -> TokenWeights:
    return token_set(
        token for text in texts for token in (mask_digits(text.casefold()), value_type(text).upper())
    )


def _prefixes(steps: list[str]) -> Iterator[str]:
    return ("/".join(steps[: n + 1]) for n in range(len(steps)))


def _kind(element: Element) -> str:
    return "heading" if element.tag in HEADINGS else str(element.tag)


def _names_of(element: Element) -> Iterator[str]:
    for attribute in _NAMING:
        for name in element.get(attribute, "").split()[:8]:
            yield f"{attribute}={name}"
            yield from (word for word in words_in(name) if len(word) > 2)


def _descriptions(elements: list[Element]) -> Iterator[str]:
    """Yield what is said of an icon or a field, in its text or for those who cannot see it."""
    for element in elements:
        yield from (element.get(name, "") for name in _DESCRIBING)
        yield "" if element.tag in UNREAD else (element.text or "").strip()


def _attributes(element: Element) -> Iterator[str]:
    for name, value in element.items()[:12]:
        if name in _ADDRESSES:
            yield from (f"{name}={word}" for word in islice(word_tokens(value[-80:]), 12))
            yield f"{name}={value.rstrip('/').rpartition('/')[2]}"
        elif name not in _NAMING:
            yield from (name, f"{name}={mask_digits(value[:40].casefold())}")


def _vocabulary(page: Page) -> set[str]:
    return {name for element in index_page(page).elements for name in _names_of(element)}
