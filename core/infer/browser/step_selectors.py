"""Builds the selectors that find a step's button, link or field again on a later visit."""

import re
from collections.abc import Iterator

from pagepluck.core.document import Element, Page, literal, self_and_ancestors, tidy, visible_text
from pagepluck.core.fetch import find_banners
from pagepluck.core.infer.clicks.button_detection import is_tab
from pagepluck.core.infer.features.stable_class_names import stable_id
from pagepluck.core.infer.features.value_types import has_digit
from pagepluck.core.infer.selectors.absolute_paths import positional_path
from pagepluck.core.infer.selectors.xpath_steps import name_test, stable_steps, text_test
from pagepluck.core.recipe import Action, Level, Step

_CONSENT = re.compile(r"cookie|consent", re.IGNORECASE)
_LONGEST_BANNER = 1200
_FIELDS = ("input", "select", "textarea")
_NAMES = ("name", "aria-label", "placeholder", "title", "alt")
_LONGEST_LABEL = 40


def step_on(page: Page, element: Element, action: Action) -> Step:
    if action == "click-all":
        element = next(element.iterancestors("button", "a", "summary"), element)
        return Step(action, _xpath_of_similar(page, element), _label(page, element))
    return Step(action, _unique_xpath(page, element, by_words=action != "wait"), _label(page, element))


def press_step(page: Page, element: Element, level: Level) -> Step:
    """Build a step that presses a button. On a one-row page, a tab adds to what the first tab showed."""
    element = next((one for one in self_and_ancestors(element, 3) if is_tab(one)), element)
    in_banner = is_in_banner(page, element)
    adds = level.rows is None and bool(level.columns) and not in_banner
    return step_on(page, element, "tab" if adds else "click").but(optional=in_banner)


def is_in_banner(page: Page, element: Element) -> bool:
    """Whether an element is in a banner, which is not shown again once it is answered."""
    around, known = self_and_ancestors(element), find_banners(page)
    texts = (visible_text(holder) for holder in around[:4] if holder.tag not in ("body", "html"))
    return any(holder in known for holder in around) or any(
        len(text) < _LONGEST_BANNER and _CONSENT.search(text) for text in texts
    )


def _xpath_of_similar(page: Page, element: Element) -> str:
    """Return an XPath for every control like this one.

    It tests their words if others say the same, because an opened control changes its words.
    """
    named, words = f"//{stable_steps(page, element)[0]}", text_test(element)
    if not words:
        return named
    worded = f"{named}[{words}]"
    is_its_own_count = has_digit(words) and len(page.xpath(worded)) <= 1
    return named if is_its_own_count and "[" in named else worded


def _unique_xpath(page: Page, element: Element, by_words: bool) -> str:
    """Return the first plain XPath that matches only this element, from a named ancestor if need be."""
    own = list(_candidate_steps(page, element, by_words))
    above = [
        f"//{step}" for ancestor in element.iterancestors() for step in stable_steps(page, ancestor)[:-1]
    ]
    for xpath in (f"{start}//{step}" for start in ("", *above[:6]) for step in own):
        found = page.xpath(xpath)
        # What is waited for may be one of many, such as a row.
        if found == [element] or (not by_words and "[" in xpath):
            return xpath
    return positional_path(None, element).xpath


def _candidate_steps(page: Page, element: Element, by_words: bool) -> Iterator[str]:
    tag = name_test(element)
    if name := stable_id(element):
        yield f"{tag}[@id={literal(name)}]"
    if by_words and element.tag not in _FIELDS and (words := text_test(element)):
        yield f"{tag}[{words}]"
    is_pressed = element.get("type") in ("submit", "button", "radio", "checkbox")
    for attribute in (*_NAMES, *(["value"] if is_pressed else []), "type") if by_words else ():
        if value := element.get(attribute):
            yield f"{tag}[@{attribute}={literal(value)}]"
    yield from stable_steps(page, element)


def _label(page: Page, element: Element) -> str | None:
    labels = [*page.xpath(f"//label[@for={literal(element.get('id', ''))}]"), *element.iterancestors("label")]
    texts = [
        *("".join(label.xpath("text()")) or visible_text(label) for label in labels),
        "" if element.tag in _FIELDS else visible_text(element),
        element.get("value", "") if element.get("type") in ("submit", "button") else "",
        *(element.get(name, "") for name in (*_NAMES[1:], "name", "id")),
    ]
    return next(filter(None, map(tidy, texts)), "")[:_LONGEST_LABEL] or None
