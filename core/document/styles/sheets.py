"""Parsing a style sheet to its rules for a desktop screen, with only the properties that a reader notices.

turbohtml parses the declarations. It skips at-rules and nested rules, so the blocks are found here.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from turbohtml.cssom import StyleDeclaration

from pagepluck.core.document.nodes import Element
from pagepluck.core.document.styles.css_colours import CLEAR, WHITE, look_alike, parse_colour
from pagepluck.core.document.styles.css_selectors import Selector
from pagepluck.core.document.styles.media_queries import matches_desktop, pixels

_PROPERTIES = frozenset(
    "display visibility position clip clip-path left top right width height overflow text-indent "  # noqa: SIM905
    "text-decoration text-decoration-line content font font-family font-size opacity max-height "
    "color background background-color background-image text-shadow box-shadow animation "
    "-webkit-text-stroke -webkit-text-fill-color".split()
)
_ALIASES = {"text-decoration-line": "text-decoration", "font": "font-size", "background": "background-color"}
"""Properties that overrule another."""
_DISPLAYS = r"(?:none|hidden|visible|block|inline|flex|grid|table|contents|list-item|initial|unset|revert)\b"
"""The values for which a custom property is kept, as `display` or `visibility` may refer to it."""
_AFFECTS_TEXT = re.compile(
    r"(?:display|visibility|position|clip|clip-path|content|font|font-size|opacity|text-(?:in|de)[\w-]+)\s*:|:\s*-\d{3}"
    rf"|max-height|--[\w-]++\s*:\s*{_DISPLAYS}"
)
_AFFECTS_COLOUR = re.compile(r"(?<![\w-])(?:color|background|animation)|-shadow|-text-[fs]|absolute|fixed")
_COLOUR = re.compile(r"color(?<![\w-]color)\s*:\s*([^;}!]+)")
_BACKGROUND = re.compile(r"background(?:-color)?\s*:\s*([^;}!]+)")
_STATE = re.compile(r":(?:hover|focus|active|visited|checked|disabled|:)")
_STRINGS = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_COMMENT = re.compile(rf"(\\.|{_STRINGS})|/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_UP_TO_BRACE = re.compile(rf"""((?:[^{{}}"'\\]++|{_STRINGS}|\\.?|["'])*+)([{{}}]|\Z)""", re.DOTALL)
_COMMAS = re.compile(rf"\\.|{_STRINGS}|[(),]")
_GENERATED = re.compile(r"attr\(|^[^\"']*+[\"'].*[\w$£€¥%+−(),.✓✔✗✘★☆\\-]")
_UNLAYERED = 1_000_000
_DEEPEST = 20
_LONGEST_SELECTOR = 2000
OFF_SCREEN = -999
"""In pixels."""

_BlockTest = Callable[[str, str], bool]
"""Takes a block's declarations and its selector."""
Declarations = dict[str, tuple[str, bool]]
"""Each property's value, and whether it is `!important`."""


class StyleRule(NamedTuple):
    """One selector of a CSS rule, with the rule's declarations and its rank in the cascade."""

    selector: Selector
    declarations: Declarations
    layer: int
    order: int
    alters_text: bool
    """Whether it may hide, cross out or add text. Other rules matter only where they overrule such a one."""
    may_blend: bool = False
    """Whether it may give text the colour of its background."""


class _Block(NamedTuple):
    selectors: tuple[str, ...] = ()
    layer: int = _UNLAYERED
    applies: bool = True


_SKIPPED = _Block(applies=False)


@lru_cache(128)
def parse_sheet(text: str) -> dict[str, list[StyleRule]]:
    """A sheet's rules that affect text, by the `key` of their selectors. Pages share their sheets."""
    may_blend = _blend_test(text)
    index: dict[str, list[StyleRule]] = {}
    for rule, body in _rules(
        text, lambda body, selector: _may_affect_text(body, selector) or may_blend(body)
    ):
        selector = rule.selector
        is_plain = not (selector.is_structural or selector.pseudo_element or _STATE.search(selector.text))
        if is_plain and may_blend(body):
            rule = rule._replace(may_blend=True)
        elif not _may_affect_text(body, ":" if selector.pseudo_element else selector.text):
            continue
        index.setdefault(selector.key, []).append(rule)
    return index


@lru_cache(128)
def parse_colour_rules(text: str) -> dict[str, list[StyleRule]]:
    """A sheet's rules that affect the colour of text and of what lies behind it, indexed likewise."""
    index: dict[str, list[StyleRule]] = {}
    for rule, _ in _rules(text, lambda body, selector: _AFFECTS_COLOUR.search(body.lower()) is not None):
        index.setdefault(rule.selector.key, []).append(rule)
    return index


def _rules(text: str, is_wanted: _BlockTest) -> Iterator[tuple[StyleRule, str]]:
    """Yield a rule for each selector of the wanted blocks, with the text of its declarations."""
    for order, (block, body) in enumerate(_blocks(text, is_wanted)):
        declarations = parse_declarations(body)
        for selector in map(Selector, block.selectors):
            alters = alters_text(body, bool(selector.pseudo_element))
            yield StyleRule(selector, declarations, block.layer, order, alters), body


def _blend_test(sheet: str) -> Callable[[str], bool]:
    """Return a test for declarations that make text transparent, white, or the colour of some background."""
    backgrounds = {CLEAR, *map(parse_colour, set(_BACKGROUND.findall(sheet)))}
    colours = ((written, parse_colour(written)) for written in set(_COLOUR.findall(sheet)))
    suspect = {written: c for written, c in colours if c and (c in backgrounds or look_alike(c, WHITE))}

    def may_blend(body: str) -> bool:
        if not (suspect and (found := _COLOUR.search(body)) and found[1] in suspect):
            return False
        own = _BACKGROUND.search(body)
        return own is None or parse_colour(own[1]) in (CLEAR, suspect[found[1]])

    return may_blend


@lru_cache(4096)
def parse_declarations(text: str) -> Declarations:
    """Those declarations of a rule or a `style` attribute that a reader may notice."""
    parsed = StyleDeclaration.parse(text)
    names = (
        name
        for name in parsed.properties()
        if name.lower() in _PROPERTIES or (name.startswith("--") and re.match(_DISPLAYS, parsed[name]))
    )
    return {
        _longhand(name.lower(), parsed[name]): (
            parsed[name] if name == "content" else parsed[name].lower(),
            parsed.important(name),
        )
        for name in names
    }


def _longhand(name: str, value: str) -> str:
    has_picture = name == "background" and ("url(" in value or "gradient(" in value)
    return "background-image" if has_picture else _ALIASES.get(name, name)


@lru_cache(4096)
def alters_text(text: str, is_generated: bool = False) -> bool:
    """Whether these declarations may hide, cross out or add text."""
    values = {name: value for name, (value, _) in parse_declarations(text).items()}
    if is_generated:
        return _GENERATED.search(values.get("content", "")) is not None
    return (
        values.get("display") == "none"
        or values.get("visibility") in ("hidden", "collapse")
        or any(values.get(name, "").startswith("var(") for name in ("display", "visibility"))
        or "line-through" in values.get("text-decoration", "")
        or is_out_of_sight(values)
        or has_no_size(values)
        or is_cut_to_nothing(values)
        or values.get("opacity") == "0"
    )


def winning_values(rules: list[StyleRule], pseudo_element: str, element: Element) -> dict[str, str]:
    """The value that wins for each property, by importance, origin, layer, specificity and order."""
    own = [rule for rule in rules if rule.selector.pseudo_element == pseudo_element]
    inline = {} if pseudo_element else parse_declarations(element.get("style", ""))
    values = {} if pseudo_element or element.get("hidden") is None else {"display": "none"}
    # `!important` turns the order of the layers round.
    for important, sign in ((False, 1), (True, -1)):
        ranked = sorted(own, key=lambda rule: (sign * rule.layer, rule.selector.specificity))
        blocks = [*(rule.declarations for rule in ranked), inline]
        values |= {name: value for block in blocks for name, (value, i) in block.items() if i == important}
    return values


def has_no_size(values: dict[str, str]) -> bool:
    """Whether these values set a font size of zero, also as in `font: 0/0 a`."""
    return re.match(r"0[a-z%]*(?:[/ ]|$)", values.get("font-size", "")) is not None


def is_cut_to_nothing(values: dict[str, str]) -> bool:
    """Whether these values leave a box no height, or no width in a line. A flex item may still grow."""
    if values.get("overflow") != "hidden":
        return False
    has_no_width = values.get("display") == "inline-block" and pixels(values.get("width", "")) == 0
    return has_no_width or pixels(values.get("max-height", "")) == 0


def is_out_of_sight(values: dict[str, str]) -> bool:
    """Whether these values clip a positioned element to nothing, or move it off the screen."""
    offsets = (pixels(values.get(side, "")) for side in ("left", "top", "right", "text-indent"))
    sizes = [pixels(values.get(name, "")) for name in ("width", "height")]
    return (
        any(offset is not None and offset <= OFF_SCREEN for offset in offsets)
        or re.fullmatch(r"rect\((?:\s*[01](?:px)?\s*,?){4}\)", values.get("clip", "")) is not None
        or values.get("clip-path") in ("inset(50%)", "inset(100%)")
        or (values.get("overflow") == "hidden" and all(size is not None and size <= 1 for size in sizes))
    )


def _blocks(text: str, is_wanted: _BlockTest) -> Iterator[tuple[_Block, str]]:
    """Yield each wanted run of declarations that applies on a desktop, with its block."""
    text = _COMMENT.sub(lambda found: found[1] or "", text) if "/*" in text or "<!--" in text else text
    layers: dict[str, int] = {}
    stack = [_Block()]
    for (body, brace), (inside, following) in pairwise([*_UP_TO_BRACE.findall(text), ("", "")]):
        block = stack[-1]
        if brace == "{":
            body, _, prelude = body.rpartition(";")
            for listed in re.findall(r"@layer\s([^;]+)", body) if body else ():
                for name in listed.split(","):
                    layers.setdefault(name.strip(), len(layers))
            is_read = block.applies and len(stack) < _DEEPEST and len(prelude) < 50 * _LONGEST_SELECTOR
            is_entered = following == "{" or is_wanted(inside, prelude)
            stack.append(_enter(block, prelude.strip(), layers) if is_read and is_entered else _SKIPPED)
        elif len(stack) > 1:
            stack.pop()
        if block.applies and block.selectors and is_wanted(body, block.selectors[0]):
            yield block, body


def _may_affect_text(body: str, selector: str) -> bool:
    """Whether declarations may change the text. The font of `::before` tells an icon from a letter."""
    return _AFFECTS_TEXT.search(body.lower()) is not None or ("font-family" in body and ":" in selector)


def _enter(outer: _Block, prelude: str, layers: dict[str, int]) -> _Block:
    if not prelude.startswith("@"):
        own = _split_selectors(prelude.replace(":scope", "&") if outer.selectors else prelude)
        nested = (
            each.replace("&", parent) if "&" in each else f"{parent} {each}"
            for parent in outer.selectors[:50]
            for each in own[:50]
        )
        found = (each for each in (nested if outer.selectors else own) if 0 < len(each) < _LONGEST_SELECTOR)
        return _Block(selectors := tuple(found), outer.layer, bool(selectors))
    name = re.split(r"[\s(]", prelude, maxsplit=1)[0].lower()
    rest = prelude[len(name) :].strip()
    if name == "@layer":
        return outer._replace(layer=min(outer.layer, layers.setdefault(rest, len(layers))))
    if name == "@scope" and (root := re.fullmatch(r"\(([^()]+)\)", rest)):
        return _enter(outer, root[1], layers)
    if name == "@supports":
        return outer._replace(applies=not rest.startswith("not") and "-ms-" not in rest)
    return outer._replace(applies=name == "@media" and matches_desktop(rest))


def _split_selectors(prelude: str) -> list[str]:
    if "," not in prelude:
        return [prelude]
    pieces, start, depth = [], 0, 0
    for token in _COMMAS.finditer(prelude):
        depth += (token[0] == "(") - (token[0] == ")")
        if token[0] == "," and depth == 0:
            pieces.append(prelude[start : token.start()].strip())
            start = token.end()
    return [*pieces, prelude[start:].strip()]
