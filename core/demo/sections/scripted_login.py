"""A login with no form to post: a script sends it, and then builds the members' list."""

import secrets
from dataclasses import replace

from pagepluck.core.demo.book_data import books
from pagepluck.core.demo.web_framework import SiteRequest, SiteResponse, SiteSection, json_response, render

MEMBER, PASSWORD = "reader", "marmalade"
PICKS = 12
_SESSION = secrets.token_hex(16)


def _sign_in(request: SiteRequest) -> SiteResponse:
    if (request.form.get("member"), request.form.get("password")) != (MEMBER, PASSWORD):
        return replace(json_response({"error": "That name or password is wrong."}), status=400)
    return json_response({}).with_cookie("club", _SESSION, "/")


def _picks(request: SiteRequest) -> SiteResponse:
    is_member = request.cookies.get("club") == _SESSION
    return json_response({"books": [book.as_json() for book in books()[:PICKS]] if is_member else None})


SECTION = SiteSection(
    title="Club",
    path="/club",
    summary="A sign-in that needs JavaScript. Do it in Browse mode, and a run repeats it.",
    routes={
        "/club": lambda request: render("club.html", request, member=MEMBER, password=PASSWORD),
        "/club/session": _sign_in,
        "/club/picks": _picks,
    },
)
