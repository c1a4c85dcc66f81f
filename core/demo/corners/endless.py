"""A list that grows as it is scrolled."""

from pagepluck.core.demo.web import Corner, render

CORNER = Corner(
    title="Endless",
    path="/endless",
    summary="A list that grows as you scroll down.",
    routes={"/endless": lambda visit: render("endless.html", visit)},
)
