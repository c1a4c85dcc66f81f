"""Reads a page's structured data: JSON-LD, microdata, RDFa, meta tags and the state in its scripts."""

from __future__ import annotations

import html
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import Literal, NamedTuple

from turbohtml.extract import MicrodataItem, RdfaItem

from pagepluck.core.document import Element, markup_text, parse_html, tidy

Syntax = Literal["JSON-LD", "microdata"]

_MAX_ITEMS = 3000
_DEEPEST = 12
_MOST_STATE_VALUES = 40
_NAMESPACE = re.compile(r".*[/#:]")
_MARKED_UP = (
    "/descendant::script[contains(@type, 'ld+json')] or /descendant::*/@itemscope or /descendant::*/@typeof"
)


class SchemaItem(NamedTuple):
    """One schema.org item. Its types and property names are in lower case, with no namespace."""

    types: frozenset[str]
    properties: dict[str, list[SchemaItem | str]]
    syntax: Syntax
    parent_property: str
    """The property of another item that holds this one; empty at the top."""

    def texts(self, *names: str) -> list[str]:
        """Return the values of these properties. An item stands for its name, or else its address."""
        values = (value for name in names for value in self.properties.get(name, ()))
        texts = (v if isinstance(v, str) else v.text("name", "url", "contenturl") for v in values)
        return [text for text in texts if text]

    def text(self, *names: str) -> str:
        return next(iter(self.texts(*names)), "")

    def children(self, *names: str) -> list[SchemaItem]:
        return [v for name in names for v in self.properties.get(name, ()) if not isinstance(v, str)]


class StructuredData:
    """The machine-readable parts of one page."""

    def __init__(self, root: Element, source: str) -> None:
        self._root = root
        self.items: list[SchemaItem] = []
        self._by_id: dict[str, SchemaItem] = {}
        self.meta: dict[str, str] = {}
        for tag in root.iter("meta"):
            name, content = tag.get("property") or tag.get("name"), clean_text(tag.get("content", ""))
            if name and content:
                self.meta.setdefault(name.lower(), content)
        if root.xpath(_MARKED_UP):
            # The library refuses items that nest hundreds deep or refer to each other in a circle.
            with suppress(RecursionError):
                data = parse_html(source).structured_data()
                self._read(data.json_ld, "JSON-LD", "", 0)
                self._read([*data.microdata, *data.rdfa], "microdata", "", 0)

    def of_type(self, pattern: re.Pattern[str]) -> list[SchemaItem]:
        return [item for item in self.items if any(map(pattern.search, item.types))]

    def resolve(self, item: SchemaItem) -> SchemaItem:
        """Return the full item that a reference by `@id` stands for."""
        return item if "name" in item.properties else self._by_id.get(item.text("@id"), item)

    def meta_values(self, names: Iterable[str]) -> list[str]:
        return [self.meta[name] for name in names if name in self.meta]

    def state_values(self, keys: str) -> list[str]:
        """Return the first values that scripts give to the keys that match a pattern."""
        value = r"""(?:"((?:[^"\\]|\\.){1,80})"|'([^'\\]{1,80})'|(\d[\d.]{0,18}))"""
        pattern = re.compile(rf"""["'](?:{keys})["']\s{{0,3}}:\s{{0,3}}{value}""", re.IGNORECASE)
        found = islice(pattern.finditer(self._state), _MOST_STATE_VALUES)
        return [clean_text(_unescape(match[1] or match[2] or match[3])) for match in found]

    @cached_property
    def _state(self) -> str:
        scripts = (
            each.text or "" for each in self._root.iter("script") if "ld+json" not in each.get("type", "")
        )
        return "\n".join(scripts).replace('\\"', '"')

    def _read(self, value: object, syntax: Syntax, parent: str, depth: int) -> list[SchemaItem | str]:
        if isinstance(value, list):
            return [found for each in value for found in self._read(each, syntax, parent, depth)]
        if isinstance(value, MicrodataItem | RdfaItem):
            value = {"@type": value.type, **value.properties}
        if not isinstance(value, dict):
            return [text] if value is not None and (text := clean_text(str(value))) else []
        if depth > _DEEPEST or len(self.items) >= _MAX_ITEMS:
            return []
        if "@value" in value:
            return self._read(value["@value"], syntax, parent, depth + 1)
        item = SchemaItem(frozenset(_type_names(value.get("@type"))), {}, syntax, parent)
        self.items.append(item)
        for key, inner in value.items():
            name = _local_name(key)
            found = self._read(inner, syntax, "" if name == "@graph" else name, depth + 1)
            item.properties.setdefault(name, []).extend(found)
        if "name" in item.properties and (identifier := item.text("@id")):
            self._by_id.setdefault(identifier, item)
        return [item]


def clean_text(text: str) -> str:
    """Strip the tags and decode the entities that sites leave in structured data."""
    return markup_text(html.unescape(text)) if "<" in text or "&" in text else tidy(text)


def _unescape(text: str) -> str:
    with suppress(ValueError):
        return str(json.loads(f'"{text}"')).encode(errors="replace").decode()
    return text


def _type_names(value: object) -> Iterator[str]:
    for each in value if isinstance(value, list) else [value]:
        yield from map(_local_name, each.split()) if isinstance(each, str) else ()


def _local_name(name: str) -> str:
    return _NAMESPACE.sub("", name.rstrip("/")).lower()
