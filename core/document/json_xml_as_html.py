"""JSON and XML as a readable HTML page, for the window's page view."""

from collections.abc import Iterator
from html import escape
from importlib.resources import files

from pagepluck.core.document.json_xml_nodes import key_of, name_of
from pagepluck.core.document.nodes import Element
from pagepluck.core.document.page import Page
from pagepluck.core.i18n import tr

# The view is for choosing values, so a long list's start is enough. Extraction and the tree have it all.
_MOST_CHILDREN = 200
_MOST_SHOWN = 20_000
_ALWAYS_SHOWN = 12
_MOST_LETTERS = 1000


def render_data_view(page: Page, attribute: str) -> str:
    """The HTML that shows a JSON or XML page.

    Each element shown has its number in `attribute`; each XML attribute its index in `ATTRIBUTE-place`.
    """
    style = files("pagepluck.resources").joinpath("data.css").read_text(encoding="utf-8")
    body = "".join(_View(page, attribute).element(page.root, page.kind.upper()))
    return f'<!doctype html><html><head><meta charset="utf-8"><style>{style}</style></head><body>{body}'


class _View:
    def __init__(self, page: Page, attribute: str) -> None:
        self._page = page
        self._attribute = attribute
        self._json = page.kind == "json"
        self._shown = 0

    def element(self, element: Element, label: str) -> Iterator[str]:
        self._shown += 1
        children = list(element.iterchildren("*"))
        written = not self._json and bool((element.text or "").strip())
        mixed = written or (not self._json and any((child.tail or "").strip() for child in element))
        group = bool(children) and not mixed
        number = f'{self._attribute}="{self._page.numbers[element]}"'
        yield f'<div class="{"group" if group else "line"}" {number}>'
        yield f'<span class="key">{escape(label)}</span>'
        if not group:
            yield self._value(element)
        if not self._json:
            yield from self._attributes(element)
        if group:
            yield from self._children(element, children)
        yield "</div>"

    def _children(self, element: Element, children: list[Element]) -> Iterator[str]:
        numbered = self._json and element.get("type") == "array"
        counts: dict[object, int] = {}
        left_out = 0
        for index, child in enumerate(children, 1):
            counts[child.tag] = count = counts.get(child.tag, 0) + 1
            full = self._shown > _MOST_SHOWN and (count > 1 or index - left_out > _ALWAYS_SHOWN)
            if count > _MOST_CHILDREN or full:
                left_out += 1
            else:
                yield from self.element(child, str(index) if numbered else key_of(child))
        if left_out:
            more = tr("and {:,} more").format(left_out)
            yield f'<p class="more">… {more}</p>'

    def _value(self, element: Element) -> str:
        kind = (element.get("type") if self._json else None) or "string"
        text = {"null": "null", "array": "[ ]", "object": "{ }"}.get(kind) or "".join(element.itertext())
        return f'<span class="value {kind}">{_shorten(text)}</span>'

    def _attributes(self, element: Element) -> Iterator[str]:
        for index, (name, value) in enumerate(element.items()):
            content = f'<span class="key">{escape(name_of(element, name))}</span>{_shorten(value)}'
            yield f'<span class="attribute" {self._attribute}-place="{index}">{content}</span>'


def _shorten(text: str) -> str:
    text = text.strip()
    return escape(text[:_MOST_LETTERS]) + ("…" if len(text) > _MOST_LETTERS else "")
