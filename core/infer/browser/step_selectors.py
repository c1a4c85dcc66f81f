"""Selectors that find a step's button, link or field again on a later visit."""

from collections.abc import Iterator

from pagepluck.core.document import Element, Page, literal, tidy, visible_text
from pagepluck.core.infer.features.class_names import stable_id
from pagepluck.core.infer.features.value_types import has_digit
from pagepluck.core.infer.selectors.absolute_paths import positional_path
from pagepluck.core.infer.selectors.steps import name_test, stable_steps, text_test
from pagepluck.core.recipe import Action, Step

_FIELDS = ("input", "select", "textarea")
_NAMES = ("name", "aria-label", "placeholder", "title", "alt")
_LONGEST_LABEL = 40


def step_on(page: Page, element: Element, action: Action) -> Step:
    if action == "click-all":
        element = next(element.iterancestors("button", "a", "summary"), element)
        return Step(action, _all_like(page, element), _label(page, element))
    return Step(action, _xpath(page, element, by_words=action != "wait"), _label(page, element))


def _all_like(page: Page, element: Element) -> str:
    """An XPath for every control like this one, by its words if others say the same: an opened one changes
    them.
    """
    named, words = f"//{stable_steps(page, element)[0]}", text_test(element)
    if not words:
        return named
    worded = f"{named}[{words}]"
    is_its_own_count = has_digit(words) and len(page.xpath(worded)) <= 1
    return named if is_its_own_count and "[" in named else worded


def _xpath(page: Page, element: Element, by_words: bool) -> str:
    """The first plain XPath that matches this element alone, if need be from the nearest named ancestor."""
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
