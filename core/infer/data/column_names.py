"""Names columns after the keys of JSON and XML."""

import re
from collections.abc import Collection

from pagepluck.core.document import Element, Leaf, Node, holder, is_json, key_of, self_and_ancestors
from pagepluck.core.recipe import Take
from pagepluck.core.unique_names import free_name

_WORD_EDGE = re.compile(r"(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})|[\s_.:@$\[\]-]+")
_CAPITALS = frozenset(("id", "url", "uri", "isbn", "sku", "guid", "uuid", "ean", "gtin", "upc"))
# Keys that mean little without the key around them, as in {"title": {"rendered": "..."}}.
_WRAPPER_KEYS = frozenset(("rendered", "node", "attributes", "fields", "data", "source", "json", "href"))
_LABELS = ("name", "key")


def words_of(key: str) -> str:
    """Split a key into lower-case words: `nextPageToken` and `next_page_token` give "next page token"."""
    return " ".join(filter(None, _WORD_EDGE.split(key))).lower()


def data_name(node: Node, taken: Collection[str], take: str = Take.TEXT) -> str:
    """Name a column after a node's key. If that name is taken, the keys around it go in front."""
    keys = _keys(Leaf(node, "attribute", take[1:]) if take[0] == "@" and isinstance(node, Element) else node)
    names = [_title(" ".join(reversed(keys[:length]))) for length in range(1, min(len(keys), 3) + 1)]
    return next((name for name in names if free_name(name, taken) == name), free_name(names[0], taken))


def _keys(node: Node) -> list[str]:
    """Return the keys that lead to a node, as words, innermost first."""
    keys = [node.name.rpartition("}")[2]] if isinstance(node, Leaf) and node.kind == "attribute" else []
    keys += [_key(each) for each in self_and_ancestors(holder(node))]
    meaningful = [words for key in keys if (words := words_of(key)) and words not in _WRAPPER_KEYS]
    return meaningful or ["value"]


def _key(element: Element) -> str:
    if not is_json(element):
        if (relation := element.get("rel", "alternate")) != "alternate" and relation.isalpha():
            return f"{relation} link"
        label = next(filter(None, map(element.get, _LABELS)), None) if (element.text or "").strip() else None
        return label or key_of(element).rpartition(":")[2]
    parent = element.getparent()
    return "" if parent is not None and parent.get("type") == "array" else key_of(element)


def _title(words: str) -> str:
    name = " ".join(word.upper() if word in _CAPITALS else word for word in words.split())
    return name[0].upper() + name[1:]
