"""Filling in and submitting a page's forms as a browser does."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple
from urllib.parse import unquote

from pagepluck.core.document import Element, Page, is_hidden_by_markup, selected_options, tidy, visible_text
from pagepluck.core.extract.links import link_request
from pagepluck.core.extract.request_parameters import encode_fields, encode_multipart
from pagepluck.core.recipe import FORM, Request

_CONTROLS = ("input", "select", "textarea", "button")
_CLEARS = re.compile(r"\b(?:clear|reset|cancel)\b|重置|清空", re.IGNORECASE)
_TYPED = ("text", "search", "email", "tel", "url", "number", "date", "month", "textarea")
_POSTBACK = re.compile(
    r"""(?:__doPostBack|WebForm_PostBackOptions)\(\s*\\?['"](.*?)\\?['"]\s*,\s*\\?['"](.*?)\\?['"]"""
)


class _Submission(NamedTuple):
    form: Element
    button: Element | None = None
    values: Mapping[str, str] | None = None


def form_of(control: Element) -> Element | None:
    """The form that owns a control, which need not be around it."""
    if owner := control.get("form"):
        return next((form for form in control.getroottree().iter("form") if form.get("id") == owner), None)
    around = next(control.iterancestors("form"), None)
    if around is not None:
        return around
    # A form that was opened between a table's rows is left empty by the parser, but keeps its fields.
    if next(control.iterancestors("table"), None) is None:
        return None
    before: list[Element] = control.xpath(
        "preceding::form[1][not(*)][parent::table or parent::tbody or parent::tr]"
    )
    return before[0] if before else None


def controls_of(form: Element) -> list[Element]:
    """A form's controls in the page's order. A form with an id, or left empty, may own some outside it."""
    scope = form if len(form) and not form.get("id") else form.getroottree()
    return [control for control in scope.iter(*_CONTROLS) if form_of(control) is form]


def kind_of(control: Element) -> str:
    """A control's type, such as "checkbox", or its tag if it has no types."""
    if control.tag == "input":
        return control.get("type", "").strip().lower() or "text"
    return control.get("type", "submit").lower() if control.tag == "button" else str(control.tag)


def default_button(form: Element) -> Element | None:
    """The button that the Enter key presses."""
    return next((control for control in controls_of(form) if kind_of(control) in ("submit", "image")), None)


def typed_fields(form: Element) -> list[Element]:
    return list(filter(is_typed, controls_of(form)))


def search_button(form: Element, names: Collection[str]) -> Element | None:
    """The first button after the named fields: a form around a whole page has others before them."""
    controls = controls_of(form)
    last = max((index for index, control in enumerate(controls) if control.get("name") in names), default=0)
    after = (control for control in controls[last:] if kind_of(control) in ("submit", "image"))
    wanted = (c for c in after if not _CLEARS.search(c.get("value", "") + " " + visible_text(c)))
    return next(wanted, default_button(form))


def request_for_click(page: Page, element: Element) -> Request | None:
    """The request that a click submits, by a button's form or an ASP.NET postback; or None."""
    found = _submission(page, element)
    return found and submit(page, *found)


def submits(page: Page, element: Element) -> bool:
    """Whether a click submits a form. It does not read the form's fields, which may be thousands."""
    found = _submission(page, element)
    return found is not None and _action(page, found.form, found.button) is not None


def _submission(page: Page, element: Element) -> _Submission | None:
    around = (element, *element.iterancestors("a", "button"), *element.iter("a", "button", "input"))
    for control in around:
        if control.get("disabled") is not None:
            return None
        is_button = control.tag in _CONTROLS and kind_of(control) in ("submit", "image")
        if is_button and (form := form_of(control)) is not None:
            return _Submission(form, control)
        if postback := _POSTBACK.search(unquote(control.get("href", "")) + control.get("onclick", "")):
            form = next(control.iterancestors("form"), next(page.root.iter("form"), None))
            event = {"__EVENTTARGET": postback[1], "__EVENTARGUMENT": postback[2]}
            return None if form is None else _Submission(form, None, event)
    return _Submission(element) if element.tag == "form" else None


def submit(
    page: Page, form: Element, button: Element | None = None, values: Mapping[str, str | None] | None = None
) -> Request | None:
    """The form's request, with `values` typed in (None unticks). None if its action is no address."""
    if (request := _action(page, form, button)) is None:
        return None
    fields = _fill_in(
        [pair for control in controls_of(form) for pair in _submitted_values(control, button)], values or {}
    )
    encoding = _encoding(page, form)
    if _setting(form, button, "method").lower() != "post":
        return request.but(url=f"{request.url.partition('?')[0]}?{encode_fields(fields, encoding)}")
    if "multipart" in _setting(form, button, "enctype").lower():
        body, kind = encode_multipart(fields, encoding)
        return request.but(method="POST", body=body, content_type=kind)
    return request.but(method="POST", body=encode_fields(fields, encoding).encode(), content_type=FORM)


def _setting(form: Element, button: Element | None, name: str) -> str:
    return ((button is not None and button.get(f"form{name}")) or form.get(name) or "").strip()


def _action(page: Page, form: Element, button: Element | None) -> Request | None:
    written = _setting(form, button, "action")
    address = page.absolute(written) if written else page.url
    return link_request(page, address.partition("#")[0]) if address else None


def _fill_in(fields: list[tuple[str, str]], values: Mapping[str, str | None]) -> list[tuple[str, str]]:
    left = dict(values)
    kept = [(name, left.pop(name, value)) for name, value in fields if name in left or name not in values]
    return [(name, value) for name, value in (*kept, *left.items()) if value is not None]


def _submitted_values(control: Element, button: Element | None) -> Iterator[tuple[str, str]]:
    name, kind = control.get("name", ""), kind_of(control)
    if control.xpath("ancestor-or-self::*[@disabled][self::fieldset or @name]"):
        return
    if kind == "image" and control is button:
        yield from ((f"{name}.{axis}".lstrip("."), "1") for axis in "xy")
    elif (
        not name
        or kind in ("image", "reset", "button", "file")
        or (kind == "submit" and control is not button)
    ):
        return
    elif kind == "select":
        yield from (
            (name, option.get("value", tidy(option.text or "")))
            for option in selected_options(control)
            if option.get("disabled") is None
        )
    elif kind == "textarea":
        yield name, (control.text or "").replace("\n", "\r\n")
    elif kind not in ("checkbox", "radio"):
        yield name, control.get("value", "")
    elif control.get("checked") is not None:
        yield name, control.get("value", "on")


def _encoding(page: Page, form: Element) -> str:
    from w3lib.encoding import resolve_encoding

    named = (resolve_encoding(label) for label in form.get("accept-charset", "").replace(",", " ").split())
    return next(filter(None, named), page.encoding)


def is_typed(control: Element) -> bool:
    """Whether a control is a visible, named field to type in."""
    return bool(control.get("name")) and kind_of(control) in _TYPED and not is_hidden_by_markup(control)


def is_empty_box(element: Element) -> bool:
    """Whether an element is a text field with nothing in it."""
    return kind_of(element) in (*_TYPED, "password") and not (
        element.get("value") or tidy(element.text or "")
    )
