"""Computes key paths: the steps from the top of a JSON or XML tree to a value, with the lists among them.

Data has none of a page's noise, so values of one kind are simply those with the same key path.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from pagepluck.core.document import (
    Element,
    Leaf,
    Node,
    Page,
    chain,
    evaluate,
    holder,
    holder_of,
    is_json,
    key_of,
    literal,
    locate_embedded_json,
    name_of,
)
from pagepluck.core.extract import in_feed
from pagepluck.core.infer.data.thresholds import Fields, Maps
from pagepluck.core.infer.features.stable_class_names import is_stable, stable_id
from pagepluck.core.infer.features.value_types import has_digit
from pagepluck.core.infer.selectors.absolute_paths import bare_step, nodes_at
from pagepluck.core.infer.selectors.xpath_steps import name_test

# Attributes by which same-named XML siblings are fields of one record, as in <str name="title">.
_LABELS = ("rel", "name", "key", "type", "xml:lang")
_FEED_ROWS = ("item", "entry")
_TYPE = "*[@key='@type']"
_SAMPLE = 30


class KeyStep(NamedTuple):
    test: str
    repeats: bool = False


KeyPath = tuple[KeyStep, ...]


class KeyPaths:
    """Works out and caches the key paths of one page's data."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self._paths: dict[Node, KeyPath] = {}
        self._maps: dict[Element, bool] = {}
        self._mixed: dict[Element, bool] = {}
        self._xml: dict[tuple[KeyPath, str], tuple[bool, str | None]] = {}

    def to(self, node: Node) -> KeyPath:
        """Return the key path that matches a node and its peers in every list."""
        if (path := self._paths.get(node)) is None:
            if (element := holder(node)) is node:
                parent = element.getparent()
                above = () if parent is None else self.to(parent)
                path = (*above, self._step(element, parent, above))
            else:
                path = (*self.to(element), *_inner_step(node))
            self._paths[node] = path
        return path

    def only(self, node: Node, below: int = 0) -> KeyPath:
        """Return the key path to this one node, with no list left open from step number `below` on."""
        elements = chain(None, holder(node))
        route = list(self.to(node))
        for place, (step, reached) in enumerate(zip(route, elements, strict=False)):
            if step.repeats and place >= below:
                route[place] = KeyStep(self._pin_to_item(step.test, reached))
        return tuple(route)

    def _step(self, element: Element, parent: Element | None, above: KeyPath) -> KeyStep:
        if parent is None:
            return _top_step(self.page, element)
        if not is_json(element):
            return self._xml_step(element, above)
        if parent.get("type") == "array":
            return self._item_step(element, parent)
        if parent not in self._maps:
            self._maps[parent] = _is_map(parent, in_list=any(step.repeats for step in above))
        if self._maps[parent]:
            return KeyStep("*", repeats=True)
        return KeyStep(member_test(element))

    def _item_step(self, item: Element, array: Element) -> KeyStep:
        outer = array.getparent()
        if array not in self._mixed:
            kinds = {child.get("type") for child in array} - {"null"}
            in_array = outer is not None and outer.get("type") == "array"
            self._mixed[array] = kinds != {"array"} and (
                "array" in kinds or (in_array and kinds != {"object"})
            )
        # In [["Oslo", 59.9], ["Rome", 41.9]], a place in the inner list says what the value is.
        if self._mixed[array]:
            return KeyStep(f"item[{array.index(item) + 1}]")
        if (outer is None or key_of(array) == "@graph") and (test := _type_test(item)):
            return KeyStep(f"item{test}", evaluate(f"boolean(item{test}[2])", array))
        return KeyStep("item", repeats=True)

    def _xml_step(self, element: Element, above: KeyPath) -> KeyStep:
        name = name_of(element)
        if (above, name) not in self._xml:
            self._xml[above, name] = _xml_repetition(element, f"{xpath_of(above)}/{name}")
        repeats, label = self._xml[above, name]
        if label is None:
            return KeyStep(name, repeats)
        value = evaluate(f"string(@{label})", element)
        return KeyStep(f"{name}[@{label}={literal(value)}]" if value else f"{name}[not(@{label})]")

    def _pin_to_item(self, test: str, element: Element) -> str:
        parent = element.getparent()
        if parent is None:
            place = self.page.xpath(test).index(element)
            return test if place == 0 else f"json((//script)[{_script_place(self.page, element)}])"
        if test == "*":
            return member_test(element)
        # A fact in a list of {"name": ..., "value": ...} follows its name.
        label = (
            element.find("name")
            if len(element) <= Fields.MOST_IN_A_NAME_VALUE_PAIR and element.find("value") is not None
            else None
        )
        if label is not None and label.text:
            return f"{test}[name={literal(label.text)}]"
        return f"{test}[{evaluate(test, parent).index(element) + 1}]"


def xpath_of(route: Sequence[KeyStep]) -> str:
    return "/".join(step.test for step in route)


def relative_xpath(row: KeyPath, route: KeyPath) -> str:
    """Return the XPath from a row to a value in it, around it, or anywhere else."""
    shared = next((n for n, pair in enumerate(zip(row, route, strict=False)) if pair[0] != pair[1]), None)
    shared = min(len(row), len(route)) if shared is None else shared
    if shared == 0:
        return xpath_of(route)
    down = [step.test for step in route[shared:]]
    if shared == len(row) - 1 and down and not route[shared].repeats and not down[0].startswith("@"):
        # The value stands among the rows, and without this each row would look through all the others.
        down[0] += "[1]"
    return "/".join([*[".."] * (len(row) - shared), *down]) or "."


def list_of(route: KeyPath) -> KeyPath:
    """Return the key path to the items of the innermost list on a path; empty if there is none."""
    return route[: max((place for place, step in enumerate(route, 1) if step.repeats), default=0)]


def member_test(element: Element) -> str:
    keyed = element.tag == "field" and is_json(element)
    return f"*[@key={literal(key_of(element))}]" if keyed else name_of(element)


def holder_test(root: Element) -> str:
    """Return a step that finds the script or attribute with this JSON on any page of the same site."""
    element, attribute = locate_embedded_json(root)
    if attribute:
        return f"{name_test(element)}/@{attribute}"
    if name := stable_id(element):
        return f"script[@id={literal(name)}]"
    if "json" in (kind := element.get("type", "")):
        return f"script[@type={literal(kind)}]"
    keys = map(key_of, root if root.get("type") == "object" else ())
    name = next((key for key in keys if is_stable(key) and key in (element.text or "")), None)
    return f"script[contains(., {literal(name)})]" if name else "script"


def _top_step(page: Page, root: Element) -> KeyStep:
    if root is page.root:
        return KeyStep(f"/{name_of(root)}")
    test = f"json(//{holder_test(root)})"
    roots = nodes_at(page, test)
    if by_type := _type_test(root):
        test += by_type
    elif len(roots) > 1 and root.get("type") == "object" and len(root):
        test += f"[{member_test(root[0])}]"
    return KeyStep(test, repeats=len(nodes_at(page, test)) > 1)


def _script_place(page: Page, root: Element) -> int:
    own = holder_of(root)
    return next((place for place, script in enumerate(page.root.iter("script"), 1) if script is own), 1)


def _type_test(element: Element) -> str:
    """Return a predicate on an element's JSON-LD `@type`, or nothing."""
    kind = element.findtext("field[@key='@type']")
    return f"[{_TYPE}={literal(kind)}]" if kind else ""


def _inner_step(node: Node) -> KeyPath:
    """Return the last step, for a node that is no element. An element's only text counts as the element."""
    if not isinstance(node, Leaf):
        kind = bare_step(node)
        return _nth(kind, len(evaluate(f"preceding-sibling::{kind}", node)))
    if node.kind == "attribute":
        return (KeyStep(f"@{name_of(node.owner, node.name)}"),)
    if node.kind == "text":
        return _nth("text()", 0) if len(node.owner) and node.value.strip() else ()
    parent = node.owner.getparent()
    before = [
        None if parent is None else parent.text,
        *(one.tail for one in node.owner.itersiblings(preceding=True)),
    ]
    return _nth("text()", sum(map(bool, before)))


def _nth(test: str, before: int) -> KeyPath:
    return (KeyStep(f"{test}[{before + 1}]"),)


def _is_map(parent: Element, in_list: bool) -> bool:
    """Whether an object is really a list whose keys are names or numbers: {"a17": {...}, "a18": {...}}."""
    members = list(islice(parent, _SAMPLE))
    if len(members) < 2 or len({member.get("type") for member in members}) > 1:
        return False
    numbered = all(has_digit(key_of(member)) for member in members)
    if members[0].get("type") != "object":
        coded = all(key_of(member).isupper() for member in members)
        return (numbered or coded) and len(members) >= Maps.LEAST_PLAIN_VALUES and not in_list
    keys = Counter(key_of(field) for member in members for field in member)
    common = sum(count for count in keys.values() if count > len(members) * Maps.COMMON_KEY_SHARE)
    alike = common > keys.total() * Maps.ALIKE_SHARE
    return alike and (numbered or (len(members) >= Maps.LEAST_NAMED_OBJECTS and not in_list))


def _xml_repetition(element: Element, path: str) -> tuple[bool, str | None]:
    """Return whether the elements at a path are a list, or else the attribute that names each as a field."""
    feed = in_feed(element)
    depth = sum(1 for _ in element.iterancestors())
    if feed and element.tag in _FEED_ROWS and depth <= 2:
        return True, None
    seconds = evaluate(f"({path}[2])[position() <= {_SAMPLE}]", element)
    if feed and element.tag == "link" and element.get("href"):
        return False, "rel" if seconds else None
    if len(seconds) > 1 and len(element) == 0:
        for label in _LABELS:
            groups = [evaluate(f"../{name_of(element)}/@{label}", second) for second in seconds]
            values = Counter(value for group in groups for value in group)
            tells_apart = all(len(set(group)) == len(group) > 1 for group in groups)
            if tells_apart and values.total() > Fields.LABEL_REPEATS * len(values):
                return False, label
    return bool(seconds), None
