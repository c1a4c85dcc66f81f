"""Whether a reader sees an element, by its markup and the page's style sheets."""

from collections import Counter

from pagepluck.core.document.html_parser import HtmlTreeParser
from pagepluck.core.document.nodes import Element
from pagepluck.core.document.styles.cascade import INLINE_ONLY, Appearance, Cascade

NEVER_SHOWN = frozenset(("script", "style", "template", "noscript", "head", "title", "noframes", "noembed"))
_AROUND_THE_CONTENT = ("nav", "header", "footer", "aside", "dialog")
_COLLAPSIBLE_NAMES = ("tabpanel", "tab-pane", "tabs-panel", "collaps", "accordion")


def cascade_for(element: Element) -> Cascade:
    """The style rules of an element's page."""
    parser = element.getroottree().parser
    return parser.cascade if isinstance(parser, HtmlTreeParser) else INLINE_ONLY


def lacks_sheets(root: Element) -> bool:
    """Whether a tree's page links to a style sheet that it was not given."""
    parser = root.getroottree().parser
    return isinstance(parser, HtmlTreeParser) and parser.lacks_sheets


def appearance_of(element: Element) -> Appearance:
    return cascade_for(element).appearance(element)


def is_never_shown(element: Element) -> bool:
    return element.tag in NEVER_SHOWN and element.get("shadowrootmode") is None


def is_hidden(element: Element) -> bool:
    """Whether an element itself is hidden, and not just waiting for a script to show the page's content."""
    if element.tag in NEVER_SHOWN:
        return is_never_shown(element)
    return appearance_of(element).hidden and not is_cloaked(element)


def is_hidden_by_markup(element: Element) -> bool:
    """Whether an element's own attributes hide it, whatever the style sheets say."""
    return is_never_shown(element) or INLINE_ONLY.appearance(element).hidden


def is_shown(element: Element, within: Element | None = None) -> bool:
    """Whether nothing hides an element, up to but not including `within`. A closed tab counts as shown."""
    cascade = cascade_for(element)
    for each in () if cascade.is_plain else (element, *element.iterancestors()):
        if each is within:
            break
        if cascade.appearance(each).hidden and each.tag not in ("html", "body") and not _is_collapsed(each):
            return False
    return True


def is_cloaked(element: Element) -> bool:
    """Whether a hidden element only waits for a script to show it, as with `v-cloak`.

    That is assumed when it and those like it hold far more text than is shown.
    """
    tree = element.getroottree()
    parser = tree.parser
    if not isinstance(parser, HtmlTreeParser):
        return False
    if parser.cloaked is None:
        parser.cloaked = _find_cloaked(tree.getroot(), parser.cascade)
    return _kind(element) in parser.cloaked


def _is_collapsed(element: Element) -> bool:
    names = f"{element.get('role', '')} {element.get('class', '')}".lower()
    return any(word in names for word in _COLLAPSIBLE_NAMES)


def _kind(element: Element) -> object:
    return element.tag, element.get("class")


def _find_cloaked(root: Element, cascade: Cascade) -> set[object]:
    hidden: Counter[object] = Counter()
    shown, waiting = 0, [root]
    while waiting:
        element = waiting.pop()
        if is_never_shown(element) or element.tag in _AROUND_THE_CONTENT:
            continue
        if cascade.appearance(element).hidden:
            hidden[_kind(element)] += int(element.xpath("string-length(normalize-space())"))
        else:
            shown += len((element.text or "").strip()) + sum(len((c.tail or "").strip()) for c in element)
            waiting += element.iterchildren("*")
    return {kind for kind, length in hidden.items() if length > 2 * shown}
