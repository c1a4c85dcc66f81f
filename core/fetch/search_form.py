"""Filling in a site's search form with one search's inputs."""

import re
from collections.abc import Sequence
from urllib.parse import unquote_plus

from pagepluck.core.document import Element, Page
from pagepluck.core.errors import FetchError
from pagepluck.core.extract import FormField, Record, controls_of, fields_of_form, search_button, submit
from pagepluck.core.fetch.block_detection import no_rows_error
from pagepluck.core.i18n import tr
from pagepluck.core.recipe import Keyword, Request, Search, inputs_of

_CHOICES_NAMED = 8


def fill_search(page: Page, search: Search, keyword: Keyword) -> Request:
    """Return the request that a page's search form sends for these inputs."""
    form, boxes = _require_form(page, search)
    values: dict[str, str | None] = {pair.name: pair.value for pair in search.fields}
    given = {name: text for name, text in values.items() if name in boxes and boxes[name].options}
    for name, text in (given | dict(zip(search.inputs, inputs_of(keyword), strict=False))).items():
        box = boxes.get(name)
        if box is None or not box.options:
            values[name] = text
        elif text or "" in box.options:
            values[name] = box.options[_require_choice(box, text or "")]
    if (request := submit(page, form, search_button(form, search.inputs), values)) is None:
        raise FetchError(
            tr("The search form at {} is sent by JavaScript. Search in Browse mode instead.").format(page.url)
        )
    return request.but(keyword=keyword)


def dropdown_options(page: Page, search: Search) -> list[list[str]]:
    """Return the words of the options of each dropdown in `search.each`."""
    boxes = _require_form(page, search)[1]
    for name in search.each:
        if not (name in boxes and boxes[name].choices):
            text = tr('The field "{}" at {} has no options. If a script fills it, list its values yourself.')
            raise FetchError(text.format(name, page.url))
    return [boxes[name].choices for name in search.each]


def holds_search(request: Request, encoding: str) -> bool:
    """Whether the request itself says what is searched for, so that the site need not remember it."""
    inputs = inputs_of(request.keyword)
    sent = unquote_plus(f"{request.url}&{(request.body or b'').decode(encoding, 'replace')}", encoding)
    # A small number may as well be the page's.
    is_distinctive = any(not (text.isdecimal() and len(text) < 4) for text in inputs)
    return is_distinctive and all(
        text and re.search(rf'[/="]{re.escape(text)}[/&?"]', f"{sent}&") for text in inputs
    )


def is_no_results_row(records: Sequence[Record]) -> bool:
    """Whether a table's only row is one wide cell, as in "No results"."""
    if len(records) != 1:
        return False
    return bool(records[0].element.xpath("self::tr[count(td | th) = 1]/*[@colspan > 1][not(.//a)]"))


def find_form(page: Page, search: Search) -> Element | None:
    """Return the first form that has all of a search's input fields."""
    for form in page.root.iter("form"):
        if {control.get("name") for control in controls_of(form)}.issuperset(search.inputs):
            return form
    return None


def _require_form(page: Page, search: Search) -> tuple[Element, dict[str, FormField]]:
    if (form := find_form(page, search)) is None:
        text = tr('{} has no form with a field named "{}". Open the page, and fill in its search form again.')
        raise no_rows_error(page) or FetchError(text.format(page.url, tr('" and "').join(search.inputs)))
    return form, {box.name: box for box in fields_of_form(page, form)}


def _require_choice(box: FormField, text: str) -> str:
    if (choice := box.choice_for(text)) is None:
        from difflib import get_close_matches

        nearest = get_close_matches(text, box.choices, _CHOICES_NAMED, 0)
        message = tr('The form\'s "{}" has no option "{}". Use one of its own, such as: {}.')
        raise FetchError(message.format(box.label, text, ", ".join(nearest)))
    return choice
