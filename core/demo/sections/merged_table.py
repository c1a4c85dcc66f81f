"""An encyclopedia's table: merged cells, two header rows, footnotes, sort keys, edit links and totals."""

from typing import NamedTuple

from pagepluck.core.demo.web_framework import SiteSection, render


class Library(NamedTuple):
    """One row of the encyclopedia's table."""

    county: str
    name: str
    address: tuple[str, ...]
    printed: int
    manuscripts: int
    note: int | None = None


LIBRARIES = (
    Library("Aldermoor", "Quince Hall", ("1 Orchard Row", "Aldermoor"), 1234, 87, 5),
    Library("Aldermoor", "The Lantern Rooms", ("Ferry Steps", "Little Wick"), 48210, 1305),
    Library("Aldermoor", "St Orrin's", ("The Close",), 960, 12, 6),
    Library("Brackenshire", "Tolliwether Institute", ("14 Mill Lane", "Bracken"), 215400, 4420, 7),
    Library("Cold Harbour", "Pilots' Reading Room", ("North Quay", "Cold Harbour"), 7755, 301),
    Library("Cold Harbour", "The Salt Library", ("2 Pan Yard", "Saltings"), 19002, 64, 8),
)

SECTION = SiteSection(
    title="Encyclopedia",
    path="/encyclopedia",
    summary="A table with merged cells, two header rows, footnotes and a row of totals.",
    routes={"/encyclopedia": lambda request: render("encyclopedia.html", request, libraries=LIBRARIES)},
)
