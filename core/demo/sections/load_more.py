"""A list whose rows arrive as JSON, which can be read with no browser."""

from pagepluck.core.demo.web_framework import SiteSection, render

SECTION = SiteSection(
    title="Just in",
    path="/new",
    summary="A list with a Load more button. Its rows arrive as JSON, which PagePluck can read directly.",
    routes={"/new": lambda request: render("more.html", request)},
)
