"""The practice site's small web framework: requests, responses, sections and templates."""

import json
import pkgutil
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import import_module
from importlib.resources import files

import jinja2

_SECTIONS = "pagepluck.core.demo.sections"
# A page's pictures are asked for all at once, and their threads would each compile the same template.
_COMPILING = threading.Lock()


@dataclass(frozen=True)
class SiteRequest:
    """A parsed request to the practice site."""

    method: str
    path: str
    query: Mapping[str, str]
    headers: Mapping[str, str]
    """By lower-case name."""
    cookies: Mapping[str, str]
    form: Mapping[str, str]
    parts: tuple[str, ...] = ()
    """The groups of the route's pattern."""

    def number(self, name: str, default: int) -> int:
        """Return a whole number from the query or the form."""
        text = self.query.get(name) or self.form.get(name) or ""
        return int(text) if text.isdecimal() and len(text) < 10 else default


@dataclass(frozen=True)
class SiteResponse:
    """The practice site's answer to a request."""

    body: bytes
    content_type: str = "text/html; charset=utf-8"
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)

    def with_cookie(self, name: str, value: str, path: str) -> "SiteResponse":
        return replace(self, headers={**self.headers, "Set-Cookie": f"{name}={value}; Path={path}; HttpOnly"})


@dataclass(frozen=True)
class SiteSection:
    """A part of the site, with its routes. Each module in `sections` has one, named `SECTION`."""

    title: str
    path: str
    """Where the menu leads."""
    summary: str
    """What can be practised here, in one sentence."""
    routes: Mapping[str, Callable[[SiteRequest], SiteResponse]]
    """By a regex for the whole path."""


@cache
def site_sections() -> tuple[SiteSection, ...]:
    """Return the site's sections: the shop first, then by title."""
    modules = pkgutil.iter_modules(import_module(_SECTIONS).__path__)
    found: list[SiteSection] = [import_module(f"{_SECTIONS}.{module.name}").SECTION for module in modules]
    return tuple(sorted(found, key=lambda section: (section.path != "/", section.title)))


def render(template: str, request: SiteRequest, **values: object) -> SiteResponse:
    """Fill in a file of `resources/site/templates`."""
    with _COMPILING:
        compiled = _templates().get_template(template)
    return SiteResponse(compiled.render(request=request, sections=site_sections(), **values).encode())


def json_response(value: object) -> SiteResponse:
    return SiteResponse(json.dumps(value, ensure_ascii=False).encode(), "application/json")


def redirect(path: str) -> SiteResponse:
    return SiteResponse(b"", status=303, headers={"Location": path})


def not_found(request: SiteRequest) -> SiteResponse:
    return SiteResponse(render("missing.html", request).body, status=404)


@cache
def _templates() -> jinja2.Environment:
    folder = files("pagepluck.resources").joinpath("site", "templates")
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(str(folder)),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
