"""Requests, and the recipe's settings for sending them."""

import re
from collections.abc import Callable
from typing import Annotated, Literal, Self

from msgspec import Meta

from pagepluck.core.i18n import tr
from pagepluck.core.recipe.frozen_struct import FrozenStruct

FORM = "application/x-www-form-urlencoded"
KEYWORD = re.compile(r"(?:\{|%7B)keyword([1-9]\d?)?(?:\}|%7D)", re.IGNORECASE)
"""In an address, a field or a body, `{keyword}` is a search's first input and `{keyword2}` its second."""

Keyword = str | tuple[str, ...]
"""One search: a single input, or several."""


def inputs_of(keyword: Keyword | None) -> tuple[str, ...]:
    """Return a search's inputs."""
    return () if keyword is None else (keyword,) if isinstance(keyword, str) else keyword


def keyword_of(inputs: tuple[str, ...]) -> Keyword:
    """Return inputs as a recipe holds them: a single one is plain text."""
    return inputs[0] if len(inputs) == 1 else inputs


def with_inputs(text: str, keyword: Keyword | None, spell: Callable[[str], str] = str) -> str:
    """Fill each `{keyword}` in a text, with the input as `spell` writes it."""
    inputs = inputs_of(keyword)
    return KEYWORD.sub(lambda found: spell(inputs[int(found[1] or 1) - 1]), text) if inputs else text


class Request(FrozenStruct, frozen=True):
    """One request. It is stored with a run, so it names secrets as `{secret:name}` and never holds them."""

    url: str
    method: str = "GET"
    body: bytes | None = None
    content_type: str | None = None
    referer: str | None = None
    keyword: Keyword | None = None
    """The search whose results this request is for."""
    search: bool = False
    """`url` is the page with the search form, which is filled in when the request is sent."""
    upload: bool = False
    """The body is made when the request is sent, from the recipe's fields and files."""
    once: bool = False
    """It may change something on the site, so it is not sent again unasked."""
    composed: bool = False
    """A selector made up this address: the referring page does not hold it."""
    unsafe: bool = False
    """Its link seems to delete or change something, or to sign out."""
    etag: str | None = None
    modified: str | None = None
    """With either of these from an earlier answer, the site may answer 304 Not Modified."""


class Pair(FrozenStruct, frozen=True):
    """A header or a field. Names may repeat, so these are listed rather than mapped."""

    name: str
    value: str = ""


class Send(FrozenStruct, frozen=True):
    """`[fetch.send]`: the method and body with which start addresses are requested."""

    method: Literal["GET", "POST", "PUT", "PATCH"] = "POST"
    fields: tuple[Pair, ...] = ()
    files: tuple[Pair, ...] = ()
    """Each value names a secret that holds the file's path, so that a recipe cannot choose a file."""
    multipart: bool = False
    body: str | None = None
    """JSON or other text, in place of fields."""
    content_type: str | None = None
    repeat: bool = False
    """It only searches or lists, so it may be sent again after a fault."""

    def fields_for(self, keyword: Keyword | None) -> list[tuple[str, str]]:
        return [(pair.name, with_inputs(pair.value, keyword)) for pair in self.fields]


class Search(FrozenStruct, frozen=True):
    """`[fetch.search]`: the form on the start page that is filled in with each keyword."""

    field: str | tuple[str, ...] = ()
    """The name of the field for each of a keyword's inputs."""
    fields: tuple[Pair, ...] = ()
    """Other fields that should differ from what the page offers."""
    each: tuple[str, ...] = ()
    """Dropdowns whose every option is searched for. They are a search's last inputs."""

    @property
    def inputs(self) -> tuple[str, ...]:
        return (*inputs_of(self.field), *self.each)


class Login(FrozenStruct, frozen=True):
    """`[fetch.login]`: a form that is filled in before the first page, and again when the session ends."""

    url: str
    user: str = ""
    secret: str = "password"
    fields: tuple[Pair, ...] = ()
    success: str | None = None
    """Words that a page shows only after signing in."""


class Fetch(FrozenStruct, frozen=True):
    """A recipe's `[fetch]` table."""

    delay: Annotated[float, Meta(ge=0, le=86_400)] = 0.25
    connections: Annotated[int, Meta(ge=1, le=256)] = 2
    timeout: Annotated[float, Meta(gt=0, le=86_400)] = 30
    retries: Annotated[int, Meta(ge=0, le=100)] = 5
    robots: bool = True
    unsafe_links: bool = False
    """Follow a row's link even if it seems to delete or change something."""
    render: bool = False
    render_if_needed: bool = False
    """Render the pages of only those sites whose values come from scripts."""
    encoding: str | None = None
    request_encoding: str | None = None
    """That of keywords and fields in start requests. A form on a page needs none: the page says it."""
    user_agent: str | None = None
    referer: str | None = None
    proxy: str | None = None
    headers: tuple[Pair, ...] = ()
    cookies: str | None = None
    """As in a Cookie header; usually `{secret:cookies}`."""
    basic_user: str | None = None
    """For basic authentication, with the secret named `password`."""
    sitemap: bool | None = None
    """Whether start addresses are sitemaps. If absent, their names decide."""
    keywords: tuple[Keyword, ...] = ()
    send: Send | None = None
    search: Search | None = None
    login: Login | None = None

    @property
    def searches(self) -> bool:
        return bool(self.keywords or self.search)

    def for_plain_starts(self) -> Self:
        """Return a copy without the searches, the body and the sitemap that went with the start addresses."""
        return self.but(send=None, search=None, keywords=(), sitemap=None)

    def for_another_site(self) -> Self:
        """Return a copy without the headers that were meant for the start addresses' site."""
        return self.but(headers=(), cookies=None, basic_user=None, referer=None)

    def __post_init__(self) -> None:
        for name in filter(None, (self.encoding, self.request_encoding)):
            from w3lib.encoding import resolve_encoding

            # An unknown name would be passed over in silence when a page is decoded.
            if resolve_encoding(name) is None:
                raise ValueError(
                    tr('"{}" is not an encoding such as utf-8, gbk or windows-1252').format(name)
                )


def inputs_wanted(fetch: Fetch, start: str) -> int:
    """Count the inputs that each keyword must have for this start address."""
    if fetch.search:
        return len(inputs_of(fetch.search.field))
    send = fetch.send
    texts = (start, send.body or "", *(pair.value for pair in send.fields)) if send else (start,)
    return max((int(number or 1) for text in texts for number in KEYWORD.findall(text)), default=0)
