"""Detects a click on one of several values of one field, such as tags, labels or authors."""

import re

from pagepluck.core.document import (
    BLOCKS,
    Element,
    Page,
    closest,
    parent_or_root,
    self_and_ancestors,
    visible_text,
)
from pagepluck.core.extract import is_in_site_frame
from pagepluck.core.infer.features.page_index import index_page
from pagepluck.core.infer.features.series import is_tag

_KINDS = r"tag|label|author|categor(?:y|ie)|cat|genre|topic|keyword|chip|badge|pill|skill|subject|term|artist"
_NAMED = re.compile(rf"(?<![a-z])(?:{_KINDS})s?(?:list|links?)?(?![a-z])", re.IGNORECASE)
_NAMED_AS_SEVERAL = re.compile(rf"(?<![a-z])(?:(?:{_KINDS})(?:s|[-_]?list)|taxonomy)(?![a-z])", re.IGNORECASE)
_TAG_FOLDER = re.compile(r"(?:^|/)(?:tags?|tagged|keywords?|genres?)/[^/]+/?$")
_SEPARATOR = re.compile(r"\s*(?:[,;、，&/]|and)\s*")
_LONGEST = 40
_MOST = 30
_WRAPPERS = 3
_COMPARED = 60


def series_item(page: Page, element: Element) -> tuple[Element, bool] | None:
    """Return the item of a series that an element is or is in, and whether other rows have such a series."""
    text = visible_text(element)
    if not 0 < len(text) <= _LONGEST or not any(map(str.isalpha, text)):
        return None
    if is_in_site_frame(element) and not (_is_tag_link(element) and closest(element, "article") is not None):
        return None
    for item in self_and_ancestors(element, _WRAPPERS):
        if (item.tag in BLOCKS and item.tag not in ("li", "div")) or item.tag in ("td", "th", "body"):
            return None
        if visible_text(item) != text:
            return None
        holders = index_page(page).cousins(parent_or_root(item))[:_COMPARED]
        if _is_series(item, element, holders):
            return item, len(holders) > 1
    return None


def _is_series(item: Element, clicked: Element, holders: list[Element]) -> bool:
    holder = parent_or_root(item)
    groups = [_like(item, each) for each in dict.fromkeys((holder, *holders))]
    longest = max(groups, key=len)
    texts = [visible_text(each) for each in longest[: _MOST + 1]]
    if len(texts) > _MOST or not all(0 < len(text) <= _LONGEST and not text.endswith(":") for text in texts):
        return False
    links = list(item.iter("a"))
    # A link that is alone in its `li` has its fellows one level up.
    is_wrapped = holder.tag == "li" and visible_text(holder) == visible_text(item)
    if not is_wrapped and any(map(_is_tag_link, links)):
        return True
    if len(longest) < 2:
        return bool(links) and _NAMED_AS_SEVERAL.search(holder.get("class", "")) is not None
    if len({_target_of(each) for each in longest}) > 1:
        return False
    names = [
        each.get(name, "")
        for each in (clicked, item, holder, *links)
        for name in ("class", "rel", "itemprop")
    ]
    if _NAMED.search(" ".join((*names, _target_of(item)))):
        return True
    if links and _is_headed_as_several(holder):
        return True
    varies = len({len(group) for group in groups}) > 1
    if varies and item.tag not in BLOCKS and all("rounded" in each.get("class", "") for each in longest):
        return True  # Utility classes call a pill only by its shape.
    if item.tag in BLOCKS or not links:
        return False
    return varies or all(_SEPARATOR.fullmatch(each.tail or "") for each in longest[:-1])


def _is_tag_link(element: Element) -> bool:
    """Tell whether an element is, or is in, a link to a tag: by its `rel`, its class or its folder."""
    link = closest(element, "a")
    return link is not None and bool(
        "tag" in link.get("rel", "").split() or is_tag(link) or _TAG_FOLDER.search(link.get("href", ""))
    )


def _is_headed_as_several(holder: Element) -> bool:
    """Tell whether a label such as "Tags:" stands just before a holder."""
    label = holder.getprevious()
    if label is None or label.tag not in ("div", "span", "strong", "b", "label"):
        return False
    return _NAMED_AS_SEVERAL.fullmatch(visible_text(label).rstrip(":")) is not None


def _like(item: Element, holder: Element) -> list[Element]:
    """Return a holder's children with the item's tag and first class. Further classes may be colours."""
    name = item.get("class", "").split()[:1]
    return [each for each in holder.iterchildren(str(item.tag)) if each.get("class", "").split()[:1] == name]


def _target_of(item: Element) -> str:
    """Return what an item's link leads to, without its own name: /tag/ for /tag/poetry/."""
    link = next(item.iter("a"), None)
    path, _, query = ("" if link is None else link.get("href", "")).partition("?")
    folder = re.sub(r"^(?:https?:)?//[^/]*", "", path).strip("/").split("/")[:-1]
    return "/".join(folder[:1]) + "?" + " ".join(re.findall(r"(\w+)=[^&]", query))
