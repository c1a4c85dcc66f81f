"""Replacing a sheet's thumbnails. The user's charts and pictures share their drawing, and stay."""

from pathlib import Path
from xml.sax.saxutils import quoteattr

from lxml import etree

from pagepluck.core.export.xlsx.merge.hyperlink_moving import AFTER_DRAWING
from pagepluck.core.export.xlsx.merge.zip_package import (
    MAIN,
    R_ID,
    RELATIONSHIPS,
    Element,
    WorkbookPackage,
    insert_in_order,
    parse_xml,
)
from pagepluck.core.export.xlsx.new_workbook import WorkbookDraft
from pagepluck.core.export.xlsx.thumbnails import MARGIN, make_thumbnail

_DRAWING = "http://schemas.openxmlformats.org/drawingml/2006/spreadsheetDrawing"
_SHAPES = "http://schemas.openxmlformats.org/drawingml/2006/main"
_UNITS_PER_PIXEL = 9525
_ANCHOR = f"""<oneCellAnchor xmlns="{_DRAWING}" xmlns:a="{_SHAPES}" xmlns:r="{RELATIONSHIPS}">\
<from><col>{{column}}</col><colOff>{{margin}}</colOff><row>{{row}}</row><rowOff>{{margin}}</rowOff></from>\
<ext cx="{{width}}" cy="{{height}}"/><pic><nvPicPr><cNvPr id="{{id}}" name="Picture {{id}}" descr={{name}}/>\
<cNvPicPr/></nvPicPr><blipFill><a:blip r:embed="{{image}}"/><a:stretch><a:fillRect/></a:stretch></blipFill>\
<spPr><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></spPr></pic><clientData/></oneCellAnchor>"""


def replace_thumbnails(
    package: WorkbookPackage,
    part: str,
    shell: Element,
    book: WorkbookDraft,
    columns: set[int],
    pictures: list[tuple[int, int, Path]],
) -> None:
    """Take every picture out of the columns, and put in `pictures`, each given with its row and column."""
    drawing = next(iter(package.related(part, "drawing")), None) or _add_drawing(package, part, shell)
    root, unused = package.tree(drawing), set()
    for anchor in list(root):
        column = anchor.findtext(f"{{{_DRAWING}}}from/{{{_DRAWING}}}col")
        if column and int(column) in columns and anchor.find(f"{{{_DRAWING}}}pic") is not None:
            unused |= _images_in(anchor)
            root.remove(anchor)
    package.unrelate(drawing, unused - _images_in(root))
    first_id = max((int(each.get("id", 0)) for each in root.iter(f"{{{_DRAWING}}}cNvPr")), default=0) + 1
    for number, (row, place, picture) in enumerate(pictures, first_id):
        if made := make_thumbnail(book, picture):
            image = package.free_part("xl/media/image1.jpeg")
            package.put(image, made[0], "image/jpeg")
            width, height, margin = (pixels * _UNITS_PER_PIXEL for pixels in (*made[1], MARGIN))
            names = {
                "id": number,
                "name": quoteattr(picture.name),
                "image": package.relate(drawing, "image", image),
            }
            xml = _ANCHOR.format(
                row=row - 1, column=place, width=width, height=height, margin=margin, **names
            )
            root.append(parse_xml(xml.encode()))


def _images_in(element: Element) -> set[str]:
    return {blip.get(f"{{{RELATIONSHIPS}}}embed", "") for blip in element.iter(f"{{{_SHAPES}}}blip")}


def _add_drawing(package: WorkbookPackage, part: str, shell: Element) -> str:
    drawing = package.free_part("xl/drawings/drawing1.xml")
    root = etree.Element(f"{{{_DRAWING}}}wsDr", nsmap={"xdr": _DRAWING, "a": _SHAPES})
    package.put(drawing, root, "application/vnd.openxmlformats-officedocument.drawing+xml")
    reference = etree.Element(f"{MAIN}drawing", {R_ID: package.relate(part, "drawing", drawing)})
    insert_in_order(shell, reference, AFTER_DRAWING)
    return drawing
