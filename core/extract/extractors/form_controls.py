"""The values of form controls, and of icons that say yes or no."""

import re
from itertools import islice

from pagepluck.core.document import Element, Page, is_shown, tidy, visible_text

YES, NO = "Yes", "No"
"""They are stored and compared, so they are the same in every language."""

_ANSWERS = {
    **dict.fromkeys("yes true ja oui sí si sim да 是 はい ✓ ✔ ✅ ☑ ☒ √ check done".split(), YES),  # noqa: SIM905
    **dict.fromkeys("no false nein non não нет 否 いいえ ✗ ✘ ✕ ✖ × ❌ ☐ close".split(), NO),  # noqa: SIM905
}
_PLAIN_ANSWERS = ("yes", "no", "true", "false")
_NAMES = {
    NO: re.compile(
        r"\b(?:no|false|cross|times|x|xmark|close|ban|unchecked|uncheck|minus"
        r"|toggle off|box outline|cancel)\b"
    ),
    YES: re.compile(r"\b(?:yes|true|check\d?|checked|checkmark|tick|ok|toggle on)\b"),
}
_EMPTY_BOX = re.compile(r"\b(?:square|circle)\b")
_ICON_TAGS = ("img", "svg", "i")
_LABELS = ("alt", "aria-label", "title")
_NOT_SHOWN_AS_TEXT = ("hidden", "password", "submit", "button", "reset", "image", "file")
_MOST_ELEMENTS = 12
_MOST_CHOICES = 40


def extract_yes_no(page: Page, element: Element) -> str | None:
    """Yes or No for a tick box, an icon or a sign in the element; else whatever it says."""
    return yes_or_no(element) or visible_text(element) or (NO if _has_empty_box(element) else "")


def _has_empty_box(element: Element) -> bool:
    """Whether it draws a plain square or circle, which means No only in a column of ticks."""
    return any(_EMPTY_BOX.search(icon.get("class", "")) for icon in islice(element.iter(*_ICON_TAGS), 2))


def yes_or_no(element: Element) -> str | None:
    """The answer of the one tick box, icon or sign that an element is or holds."""
    parts = list(islice(element.iter("*"), _MOST_ELEMENTS))
    if boxes := [answer for part in parts if (answer := _checkbox_answer(part))]:
        return boxes[0] if len(boxes) == 1 else None
    if (text := visible_text(element)) and text != _ligature(element):
        return _ANSWERS.get(text.casefold().rstrip("\ufe0f"))
    answers = {_icon_answer(part) for part in parts if is_shown(part, element)} - {None}
    return answers.pop() if len(answers) == 1 else None


def control_value(element: Element) -> str | None:
    """The value of the text boxes in an element, or else the answer of its tick box or icon."""
    boxes = [box for box in islice(element.iter("input"), 3) if _is_text_box(box) and is_shown(box, element)]
    return " ".join(tidy(box.get("value", "")) for box in boxes).strip() if boxes else yes_or_no(element)


def chosen_labels(element: Element, text: str) -> str | None:
    """The labels of the ticked ones, if an element's text is only a group of radio buttons or tick boxes."""
    boxes = [box for box in islice(element.iter("input"), _MOST_CHOICES) if is_tick_box(box)]
    # Markdown gives this class to the items of a checklist, which are text whether or not they are done.
    if len(boxes) < 2 or any(
        "task-list" in item.get("class", "") for item in boxes[0].iterancestors("li", "ul")
    ):
        return None
    labels = [_label_of(box, element) for box in boxes]
    legend = "".join(map(visible_text, element.iter("legend")))
    if not all(labels) or "".join((legend + "".join(labels)).split()) != "".join(text.split()):
        return None
    return ", ".join(label for box, label in zip(boxes, labels, strict=True) if _checkbox_answer(box) == YES)


def _label_of(box: Element, group: Element) -> str:
    """The words of the `label` around a box, or else those that follow it, or else of its own `label`."""
    if (around := next(box.iterancestors("label"), None)) is not None:
        return visible_text(around)
    named = (label for label in group.iter("label") if label.get("for", "") == box.get("id"))
    label = next(named, box.getnext())
    return tidy(box.tail or "") or ("" if label is None else visible_text(label))


def is_tick_box(element: Element) -> bool:
    return _checkbox_answer(element) is not None


def _is_text_box(box: Element) -> bool:
    return box.get("type", "").lower() not in _NOT_SHOWN_AS_TEXT and not is_tick_box(box)


def _checkbox_answer(element: Element) -> str | None:
    if element.tag == "input" and element.get("type", "").lower() in ("checkbox", "radio"):
        return NO if element.get("checked") is None else YES
    return {"true": YES, "false": NO}.get(element.get("aria-checked", ""))


def _icon_answer(icon: Element) -> str | None:
    for label in (*map(icon.get, _LABELS), icon.text):
        if (word := tidy(label or "").casefold()) in _ANSWERS:
            return _ANSWERS[word] if word in _PLAIN_ANSWERS or not _is_in_button(icon) else None
    names = " ".join(
        (*(icon.get(name, "") for name in ("class", "data-icon", "data-testid")), _ligature(icon))
    )
    if icon.tag in _ICON_TAGS or icon.tag == "use" or "icon" in names or _ligature(icon):
        files = (icon.get(name, "").rpartition("/")[2] for name in ("src", "href"))
        words = re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", " ".join((names, *files))).lower()
        # Utility classes such as no-repeat and translate-x-1 name no icon.
        words = re.sub(r"\bno (?!svg|png|gif)\w+|\bx \d+\b|\b(?:space|gap|translate|overflow) x\b", "", words)
        if not _is_in_button(icon) and len(words.split()) < 14:
            return next((answer for answer, pattern in _NAMES.items() if pattern.search(words)), None)
    return None


def _ligature(icon: Element) -> str:
    """The name that an icon font draws as a picture, such as "check_box"."""
    return tidy(icon.text or "") if re.search("material-(?:icons|symbols)", icon.get("class", "")) else ""


def _is_in_button(icon: Element) -> bool:
    """Whether an icon is something to press, as a cross that deletes its row is."""
    return icon.tag in ("a", "button") or next(icon.iterancestors("a", "button"), None) is not None
