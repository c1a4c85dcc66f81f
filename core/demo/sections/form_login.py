"""A price list behind a plain login form with a hidden token. A session lasts for three pages."""

import secrets

from pagepluck.core.demo.book_data import shelves
from pagepluck.core.demo.web_framework import SiteRequest, SiteResponse, SiteSection, redirect, render

USER, PASSWORD = "trader", "quince"
_PAGES_A_SESSION = 3
_TOKEN = secrets.token_hex(8)
_pages_left: dict[str, int] = {}


def _list(request: SiteRequest) -> SiteResponse:
    session = request.cookies.get("trade", "")
    if (left := _pages_left.pop(session, 0)) == 0:
        return redirect("/trade/login")
    if left > 1:
        _pages_left[session] = left - 1
    page = request.number("page", 1)
    return render("trade.html", request, books=shelves()[page], page=page, last=shelves().last)


def _login(request: SiteRequest) -> SiteResponse:
    if [request.form.get(name) for name in ("token", "user", "password")] == [_TOKEN, USER, PASSWORD]:
        _pages_left[session := secrets.token_hex(8)] = _PAGES_A_SESSION
        return redirect("/trade").with_cookie("trade", session, "/trade")
    return render("trade_login.html", request, token=_TOKEN, user=USER, password=PASSWORD)


SECTION = SiteSection(
    title="Trade",
    path="/trade",
    summary="A list behind a login form, whose session ends every three pages: choose Recipe, then Login.",
    routes={"/trade": _list, "/trade/login": _login},
)
