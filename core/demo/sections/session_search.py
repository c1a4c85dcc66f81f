"""A trade directory as old ones are: the search lives in the session, long results are cut off,
and a session that reads many pages is asked whether it is a person."""

import random
import secrets
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from pagepluck.core.demo.paginator import Paginator
from pagepluck.core.demo.web_framework import SiteRequest, SiteResponse, SiteSection, redirect, render

COUNTIES = {"17": "Cumbria", "04": "Devon", "31": "Kent", "22": "Norfolk", "40": "Rutland", "58": "Ynys Môn"}
TRADES = ("Bookbinder", "Bookseller", "Printer", "Pen & ink maker")
MOST_SHOWN = 60
_PER_PAGE = 8
_PAGES_UNASKED = 11
_FAMILIES = ("Abbott", "Brontë", "Catchpole", "Dunn", "Ellery", "Finch", "Gale", "Hughes", "Ivory", "O'Neil")
_ENDINGS = (
    "& Sons",
    "& Daughters",
    "Ltd",
    "Brothers",
    "Workshop",
    "& Co",
    "Partners",
    "of Old Street",
    "Studio",
)


class Firm(NamedTuple):
    """One entry of the trade directory."""

    name: str
    trade: str
    county: str
    phone: str | None
    staff: int


@dataclass
class _Session:
    token: str = field(default_factory=lambda: secrets.token_hex(8))
    found: list[Firm] | None = None
    pages: int = 0
    is_person: bool = False


_sessions: dict[str, _Session] = {}


@cache
def firms() -> tuple[Firm, ...]:
    """Return the invented firms, by name. Rutland has none."""
    chance = random.Random(7)
    counties = [county for county in COUNTIES.values() if county != "Rutland"]
    return tuple(
        Firm(
            name,
            chance.choices(TRADES, (3, 5, 2, 1))[0],
            chance.choice(counties),
            f"01632 960{number:03}" if number % 7 else None,
            chance.randint(1, 40),
        )
        for number, name in enumerate(sorted(f"{family} {end}" for family in _FAMILIES for end in _ENDINGS))
    )


def _form(request: SiteRequest) -> SiteResponse:
    if (key := request.cookies.get("directory", "")) not in _sessions:
        _sessions[key := secrets.token_hex(8)] = _Session()
    session = _sessions[key]
    if request.form.get("token") == session.token:
        words, county = request.form.get("txtWhat", "").lower(), COUNTIES.get(request.form.get("ddlArea", ""))
        session.found = [f for f in firms() if words in f.trade.lower() and county in (None, f.county)]
        session.token = secrets.token_hex(8)
        return redirect("/directory/results")
    page = render("directory.html", request, token=session.token, counties=COUNTIES, trades=TRADES)
    return page.with_cookie("directory", key, "/directory")


def _results(request: SiteRequest) -> SiteResponse:
    session = _sessions.get(request.cookies.get("directory", ""))
    if session is None or session.found is None:
        return redirect("/directory")
    session.is_person |= "person" in request.form
    session.pages += 1
    if session.pages > _PAGES_UNASKED and not session.is_person:
        return SiteResponse(render("directory_check.html", request).body, status=403)
    pages, page = Paginator(session.found[:MOST_SHOWN], _PER_PAGE), max(request.number("page", 1), 1)
    values = {"first": (page - 1) * _PER_PAGE, "total": len(session.found), "more": page < pages.last}
    return render("directory_results.html", request, firms=pages[page], page=page, **values)


SECTION = SiteSection(
    title="Directory",
    path="/directory",
    summary="A search form to fill in from a spreadsheet or with every county, and a check for robots.",
    routes={"/directory": _form, "/directory/results": _results},
)
