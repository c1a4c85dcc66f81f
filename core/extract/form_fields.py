"""The fields of a search form, as a person sees them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from pagepluck.core.document import Element, Page, is_hidden, tidy, visible_text
from pagepluck.core.extract.element_roles import is_in_site_frame
from pagepluck.core.extract.form_submission import controls_of, is_typed, kind_of

_MOST_FORMS = 30
_MOST_FIELDS = 40
_FEW_WORDS = 3000
_LITTLE_ELSE = 600
_SEARCH_WORDS = re.compile(
    r"^(?:q|s|k|wd|kw)$|search|query|keyword|term|find|such|busca|recherch", re.IGNORECASE
)
_NO_VALUE = ("", "-1", "*", "%", "all", "any", "none", "null")
_NO_CHOICE = re.compile(
    r"[-–—(\[]|(?:all|any|select|choose|please|alle|bitte|tou(?:te)?s|tod[oa]s)\b|全部|请选择|不限",
    re.IGNORECASE,
)


class FormField(NamedTuple):
    """A field that a person fills in or chooses from."""

    name: str
    label: str
    options: Mapping[str, str | None] = {}
    """What each choice sends, by its words, with "" for "Any" or "Choose…". Empty if text is typed here."""

    @property
    def choices(self) -> list[str]:
        return list(filter(None, self.options))

    def choice_for(self, text: str) -> str | None:
        """The option that a person means by these words, or by the code that it sends."""
        if text in self.options:
            return text
        spellings = [*((words, words) for words in self.options), *((v, w) for w, v in self.options.items())]
        wanted = tidy(text).casefold()
        return next((words for spelled, words in spellings if spelled and spelled.casefold() == wanted), None)


def search_forms(page: Page) -> list[list[FormField]]:
    """The fields of each form, the likeliest search first. Login forms are left out."""
    return [fields for _, fields in _rank_forms(page)]


def is_search_page(page: Page) -> bool:
    """Whether a search form is what the page is for. Most pages have a box and a dropdown somewhere."""
    best, fields = next(iter(_rank_forms(page)), (0, []))
    most = _FEW_WORDS if len(fields) > 2 else _LITTLE_ELSE
    return best > 1 and len(visible_text(page.root)) < most


def find_password_field(page: Page) -> Element | None:
    """The field for a password, on a page that has little else."""
    fields = (
        field
        for field in page.html_elements("input")
        if kind_of(field) == "password" and not is_in_site_frame(field)
    )
    found = next(fields, None)
    return found if found is not None and len(visible_text(page.root)) < _LITTLE_ELSE else None


def asks_password(form: Element) -> bool:
    return any(kind_of(control) == "password" for control in controls_of(form))


def _rank_forms(page: Page) -> list[tuple[int, list[FormField]]]:
    found = []
    for form in list(page.html_elements("form"))[:_MOST_FORMS]:
        fields = fields_of_form(page, form)
        # One form may be wrapped around a whole page, with the search and the login both in it.
        is_login = asks_password(form)
        if fields and not (is_login and sum(len(field.options) != 2 for field in fields) < 2):
            found.append((_search_score(fields, form) - 3 * is_login, fields))
    return sorted(found, key=lambda pair: -pair[0])


def fields_of_form(page: Page, form: Element) -> list[FormField]:
    """The fields of one form that a person fills in or chooses from."""
    named: dict[str, list[Element]] = {}
    for control in controls_of(form):
        is_choice = kind_of(control) in ("select", "radio", "checkbox") and control.get("name")
        if is_choice or is_typed(control):
            named.setdefault(control.get("name", ""), []).append(control)
    labels = {label.get("for", "\0"): label for label in page.root.iter("label")}
    return [_make_field(name, controls, labels) for name, controls in list(named.items())[:_MOST_FIELDS]]


def _search_score(fields: list[FormField], form: Element) -> int:
    names = (
        *(field.name for field in fields),
        *(form.get(key, "") for key in ("action", "id", "class", "role")),
    )
    is_search = any(map(_SEARCH_WORDS.search, names)) or bool(form.xpath(".//input[@type='search']"))
    is_letter = bool(form.xpath(".//textarea | .//input[@type='email']"))
    return (
        min(len(fields), 4) + 2 * is_search - 5 * is_letter - 2 * is_in_site_frame(form) - 3 * is_hidden(form)
    )


def _make_field(name: str, controls: list[Element], labels: Mapping[str, Element]) -> FormField:
    first, kind = controls[0], kind_of(controls[0])
    if kind == "radio" or (kind == "checkbox" and len(controls) > 1):
        legend = first.xpath("string(ancestor::fieldset[1]/legend)")
        offered = [(_label(each, labels), each.get("value", "on")) for each in controls]
        return FormField(name, tidy(legend).rstrip(":") or name, dict(_options(offered)))
    label = _label(first, labels) or name
    if kind == "checkbox":
        return FormField(name, label, {"yes": first.get("value", "on"), "no": None})
    usable = first.xpath(".//option[not(@disabled or parent::*/@disabled)]")
    shown = [(tidy(option.get("label") or "".join(option.itertext())), option) for option in usable]
    return FormField(
        name, label, dict(_options([(words, option.get("value", words)) for words, option in shown]))
    )


def _options(offered: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    counts = Counter(words for words, _ in set(offered))
    for index, (words, value) in enumerate(offered):
        is_prompt = index == 0 and value in ("0", words) and _NO_CHOICE.match(words)
        if is_prompt or not value or (index == 0 and value.lower() in _NO_VALUE):
            yield "", value
        else:
            # Two towns may have one name, and each needs its search.
            yield f"{words} ({value})" if counts[words] > 1 else words or value, value


def _label(field: Element, labels: Mapping[str, Element]) -> str:
    label = labels.get(field.get("id", ""), next(field.iterancestors("label"), None))
    own = [] if label is None else label.xpath(".//text()[not(ancestor::select or ancestor::textarea)]")
    hints = (field.get(key) for key in ("placeholder", "aria-label", "title"))
    before = field.xpath("parent::td/preceding-sibling::*[1][not(.//input or .//select)]")
    is_tick = kind_of(field) in ("radio", "checkbox")
    cell = visible_text(before[0]) if before else None
    texts = ("".join(own), *hints, field.tail if is_tick else cell)
    return next(filter(None, (tidy(text or "").strip(":：* ") for text in texts)), "")
