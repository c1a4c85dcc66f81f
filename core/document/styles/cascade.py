"""Working out from a page's style sheets how an element appears."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from pagepluck.core.document.nodes import Element
from pagepluck.core.document.styles.colours import Colours
from pagepluck.core.document.styles.css_selectors import (
    Selector,
    attribute_values,
    names_of,
    tree_has,
    unescape,
)
from pagepluck.core.document.styles.sheets import (
    StyleRule,
    alters_text,
    has_no_size,
    is_cut_to_nothing,
    is_out_of_sight,
    parse_sheet,
    winning_values,
)

_CONTENT = re.compile(r""""((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|attr\(\s*([\w-]+)\s*\)|url\([^)]*\)|(/)""")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,\s*([\w-]+)\s*)?\)")
_BLOCK_DISPLAYS = ("block", "flex", "grid", "table", "list-item", "flow-root")
_FEW_RULES = 4
_MOST_CASCADES = 64
_MOST_CACHED = 20_000


class Appearance(NamedTuple):
    """How styles hide, cross out or add to an element's own text. Its ancestors may hide it too."""

    hidden: bool = False
    for_screen_readers: bool = False
    """It is clipped to nothing, placed off the screen, or written in letters of no size."""
    struck: bool = False
    before: str = ""
    after: str = ""
    """The text of `::before` and `::after`."""


PLAIN = Appearance()


class _Candidates(NamedTuple):
    rules: list[StyleRule]
    """Those whose own names an element has, the weakest first."""
    alters_text: bool
    blending: list[Selector]
    """The selectors of those that may give text the colour of its background."""


class _Asked(NamedTuple):
    classes: set[str]
    ids: set[str]
    other_keys: list[str]
    """The keys of a sheet's index that are neither."""


class SheetSet:
    """A page's sheets, parsed. The pages of a site share one."""

    def __init__(self, sheets: Sequence[str], is_complete: bool) -> None:
        self._colours = Colours(sheets, is_complete=is_complete)
        self._indexes = list(map(parse_sheet, sheets))
        self._asked = list(map(_asked_by_sheet, sheets))
        self._rules: dict[frozenset[str], tuple[list[StyleRule], set[str]]] = {}
        self._cascades: dict[tuple[frozenset[str], bool], Cascade] = {}

    def cascade_for(self, root: Element) -> Cascade:
        """The rules that may match in a tree, which are few. Pages of one template get the same object.

        Classes and ids leave few rules, so the tree is searched only for the tags and attributes of those.
        """
        if len(self._cascades) >= _MOST_CASCADES:
            self._rules, self._cascades = {}, {}
        names = self._classes_and_ids(root)
        if (found := self._rules.get(names)) is None:
            found = self._rules[names] = self._rules_for(names)
        rules, others = found
        names = names.union(name for name in others if tree_has(root, name))
        has_inline = tree_has(root, "[hidden") or any(map(alters_text, attribute_values(root, "style")))
        if (cascade := self._cascades.get((names, has_inline))) is None:
            rules = [rule for rule in rules if rule.selector.needed_names <= names]
            cascade = self._cascades[names, has_inline] = Cascade(self._colours, rules, has_inline=has_inline)
        return cascade

    def _classes_and_ids(self, root: Element) -> frozenset[str]:
        """Those of a tree's that some rule asks for."""
        names: list[str] = []
        if any(asked.classes for asked in self._asked):
            classes = set(" ".join(attribute_values(root, "class")).split())
            names += [f".{name}" for asked in self._asked for name in classes & asked.classes]
        if any(asked.ids for asked in self._asked):
            ids = attribute_values(root, "id")
            names += [f"#{name}" for asked in self._asked for name in ids & asked.ids]
        return frozenset(names)

    def _rules_for(self, names: frozenset[str]) -> tuple[list[StyleRule], set[str]]:
        """The rules that ask for no other classes and ids, and the tags and attributes that they ask for."""
        rules: list[StyleRule] = []
        for index, asked in zip(self._indexes, self._asked, strict=True):
            found = (rule for key in (*asked.other_keys, *names) for rule in index.get(key, ()))
            rules += sorted((rule for rule in found if rule.selector.classes_and_ids <= names), key=_by_order)
        return rules, set[str]().union(*(rule.selector.needed_names for rule in rules)) - names


@lru_cache(128)
def _asked_by_sheet(text: str) -> _Asked:
    """What a sheet's rules ask for. Pages whose own styles differ still share their linked ones."""
    index = parse_sheet(text)
    names = set[str]().union(*(rule.selector.classes_and_ids for rules in index.values() for rule in rules))
    classes, ids = ({name[1:] for name in names if name[0] == sign} for sign in ".#")
    return _Asked(classes, ids, [key for key in index if key not in names])


class Cascade:
    """Decides between style rules, which are given in their order. Like pages share one."""

    def __init__(self, colours: Colours, rules: Sequence[StyleRule] = (), *, has_inline: bool = True) -> None:
        self._colours = colours
        self._may_blend = any(rule.may_blend for rule in rules)
        self.alters_text = any(rule.alters_text for rule in rules)
        """Whether a rule may hide, cross out or add text."""
        self.is_plain = not (self.alters_text or has_inline)
        """Whether nothing at all may."""
        self._structural = [
            rule.selector
            for rule in rules
            if rule.selector.is_structural and (self.alters_text or _sets_display(rule))
        ]
        self._by_key: dict[str, list[tuple[int, StyleRule]]] = {}
        for order, rule in enumerate(rules):
            self._by_key.setdefault(rule.selector.key, []).append((order, rule))
        named = {name for rule in rules for name in rule.selector.own_names}
        self._ids = {name[1:] for name in named if name[0] == "#"}
        self._attributes = {name[1:] for name in named if name[0] == "["}
        self._known: dict[object, _Candidates] = {}
        self._asked_of_ancestors = frozenset[str]().union(*(rule.selector.ancestors_names for rule in rules))
        self._appearances: dict[Element, Appearance] | None = None
        self._names_from_root: dict[Element, frozenset[str]] | None = None

    def appearance(self, element: Element) -> Appearance:
        if self.is_plain or not isinstance(element.tag, str):
            return PLAIN
        style = element.get("style")
        is_marked = element.get("hidden") is not None or (style and alters_text(style))
        if not is_marked and not (self.alters_text and self._candidates(element).alters_text):
            return PLAIN
        if (known := self._appearances) is None:
            return self._compute_appearance(element, bool(is_marked))
        if element not in known:
            known[element] = self._compute_appearance(element, bool(is_marked))
        return known[element]

    def with_cache(self) -> Cascade:
        """A copy for one tree that caches each element's appearance. Each is asked about many times."""
        own = copy.copy(self)
        own._appearances, own._names_from_root = {}, {}
        return own

    def drop_cache(self) -> None:
        """Stop caching by element, which frees the tree: the caches and the tree refer to each other."""
        self._appearances = self._names_from_root = None

    def _compute_appearance(self, element: Element, is_marked: bool) -> Appearance:
        possible = self._possible_rules(element)
        if not is_marked and not any(
            rule.alters_text and rule.selector.matches(element) for rule in possible
        ):
            return PLAIN
        rules = [rule for rule in possible if rule.selector.matches(element)]
        values = winning_values(rules, "", element)
        for name in ("display", "visibility"):
            if found := _VARIABLE.fullmatch(values.get(name, "")):
                values[name] = self._custom_property(element, found[1]) or found[2] or ""
        is_floating = values.get("position") in ("absolute", "fixed")
        is_positioned = is_floating or "text-indent" in values
        return Appearance(
            values.get("display") == "none" or values.get("visibility") in ("hidden", "collapse"),
            # Children set their own size: a zero on their parent only closes the gaps between them.
            (is_positioned and is_out_of_sight(values))
            or (has_no_size(values) and not len(element))
            or is_cut_to_nothing(values)
            or (
                values.get("opacity") == "0"
                and (is_among_digits(element) or (is_floating and _is_tooltip(element)))
            ),
            "line-through" in values.get("text-decoration", ""),
            _generated_text(rules, "before", element),
            _generated_text(rules, "after", element),
        )

    def _custom_property(self, element: Element, name: str) -> str | None:
        """The value of a property such as `--shown` that an element has or inherits."""
        for each in (element, *element.iterancestors()):
            setting = (rule for rule in self._candidates(each).rules if name in rule.declarations)
            rules = [rule for rule in setting if rule.selector.matches(each)]
            if (rules or each.get("style")) and (value := winning_values(rules, "", each).get(name)):
                return value
        return None

    def is_hidden_by_colour(self, element: Element) -> bool:
        """Whether an element is only words, which vanish for their colour among others that show."""
        if len(element) or not element.text:
            return False
        is_suspect = (
            "color" in element.get("style", "").lower()
            or element.get("color")
            or (self._may_blend and any(each.matches(element) for each in self._candidates(element).blending))
        )
        return bool(is_suspect) and self._colours.hides(element)

    def is_block(self, element: Element) -> bool:
        """Whether a style puts an element on a line of its own."""
        return self._display(element) in _BLOCK_DISPLAYS

    def lays_out_children(self, element: Element) -> bool:
        """Whether a style gives each of an element's children a box of its own."""
        return self._display(element).endswith(("flex", "grid"))

    def _display(self, element: Element) -> str:
        rules = [rule for rule in self._possible_rules(element) if rule.selector.matches(element)]
        return winning_values(rules, "", element).get("display", "") if rules or element.get("style") else ""

    def depends_on_pruned(self, root: Element, cut: Iterable[set[str]]) -> bool:
        """Whether any text in a pruned tree may depend on what was left out.

        `cut` gives the names of each element that may have lost siblings or children.
        """
        if not self._structural:
            return False
        kinds = set(map(frozenset, cut))
        unsure = {
            selector
            for selector in self._structural
            if any(part <= names for part in selector.structural_parts for names in kinds)
        }
        for element in root.iter("*") if unsure else ():
            found = self._candidates(element)
            if not any(rule.selector in unsure for rule in found.rules):
                continue
            above = self._names_above(element)
            possible = [rule for rule in found.rules if rule.selector.ancestors_names <= above]
            if (doubtful := [rule for rule in possible if rule.selector in unsure]) and (
                any(rule.alters_text for rule in possible)
                or (any(map(_sets_display, doubtful)) and _may_part_words(element))
            ):
                return True
        return False

    def _names_above(self, element: Element) -> frozenset[str]:
        """The names of an element's ancestors that some rule asks for."""
        known = {} if self._names_from_root is None else self._names_from_root
        names, new = frozenset[str](), []
        for above in element.iterancestors():
            if above in known:
                names = known[above]
                break
            new.append(above)
        for above in reversed(new):
            own = self._asked_of_ancestors.intersection(names_of(above))
            names = known[above] = names if own <= names else names | own
        return names

    def _possible_rules(self, element: Element) -> list[StyleRule]:
        rules = self._candidates(element).rules
        if len(rules) > _FEW_RULES:
            above = self._names_above(element)
            return [rule for rule in rules if rule.selector.ancestors_names <= above]
        return rules

    def _candidates(self, element: Element) -> _Candidates:
        identifier = element.get("id")
        key = (
            element.tag,
            element.get("class"),
            identifier in self._ids and identifier,
            (self._attributes and frozenset(self._attributes.intersection(element.keys()))) or None,
        )
        if (found := self._known.get(key)) is None:
            if len(self._known) > _MOST_CACHED:
                self._known = {}
            found = self._known[key] = self._find_candidates(names_of(element))
        return found

    def _find_candidates(self, names: set[str]) -> _Candidates:
        found = sorted(pair for name in ("", *names) for pair in self._by_key.get(name, ()))
        rules = [rule for _, rule in found if rule.selector.own_names <= names]
        return _Candidates(
            rules, any(rule.alters_text for rule in rules), [r.selector for r in rules if r.may_blend]
        )


INLINE_ONLY = Cascade(Colours((), is_complete=True))
"""For a tree whose sheets are unknown or do not count."""


def cascade_of(root: Element, sheets: tuple[str, ...], *, is_complete: bool) -> Cascade:
    """The cascade of some sheets' text, for one tree. `is_complete`: the page has no other sheets."""
    return _sheet_set(sheets, is_complete).cascade_for(root)


_sheet_set = lru_cache(32)(SheetSet)
_by_order = attrgetter("order")


def is_among_digits(element: Element) -> bool:
    """Whether an element is digits that touch other digits. Other transparent text may fade in."""
    parent = element.getparent()
    if len(element) or parent is None or not (element.text or "").isdecimal():
        return False
    before, after = element.getprevious(), element.getnext()
    left = parent.text if before is None else before.tail or before.text
    right = element.tail or (None if after is None else after.text)
    return (left or "")[-1:].isdecimal() or (right or "")[:1].isdecimal()


def _sets_display(rule: StyleRule) -> bool:
    return "display" in rule.declarations


def _may_part_words(element: Element) -> bool:
    """Whether an element may stand between two words or figures that touch, or hold two such."""
    text = "".join(element.itertext())
    return not text or text[0].isalnum() or text[-1].isalnum() or len(element) > 1


def _is_tooltip(element: Element) -> bool:
    """Whether a transparent box is only words. One with parts may be a caption or a slide that fades in."""
    return not len(element) and any(map(str.isalpha, element.text or ""))


def _generated_text(rules: list[StyleRule], side: str, element: Element) -> str:
    """The text of a pseudo-element that stands in the line. Icons, tooltips and separators give none."""
    own = [rule for rule in rules if rule.selector.pseudo_element == side and "content" in rule.declarations]
    if not any(rule.alters_text for rule in own):
        return ""
    values = winning_values(rules, side, element)
    is_apart = values.get("position") in ("absolute", "fixed") or "font-family" in values
    if is_apart or values.get("opacity") == "0" or values.get("display") == "none":
        return ""
    text = ""
    for double, single, attribute, slash in _CONTENT.findall(values["content"]):
        if slash:
            break  # What follows is for screen readers.
        text += element.get(attribute, "") if attribute else unescape(double or single)
    is_separator = any(rule.selector.is_structural for rule in own) and not any(map(str.isalnum, text))
    return "" if is_separator or values.get("visibility") == "hidden" else text
