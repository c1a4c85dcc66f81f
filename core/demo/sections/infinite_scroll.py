"""A list that grows as it is scrolled."""

from pagepluck.core.demo.web_framework import SiteSection, render

SECTION = SiteSection(
    title="Endless",
    path="/endless",
    summary="A list that grows as you scroll down.",
    routes={"/endless": lambda request: render("endless.html", request)},
)
