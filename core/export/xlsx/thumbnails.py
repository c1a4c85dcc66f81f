"""Small copies of downloaded pictures, shown in a workbook's cells."""

from __future__ import annotations

from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from lxml import etree
from PIL import Image, ImageOps
from resvg_py import svg_to_bytes

from pagepluck.core.i18n import tr

if TYPE_CHECKING:
    from xlsxwriter.worksheet import Worksheet

    from pagepluck.core.export.xlsx.new_workbook import WorkbookDraft

MOST_PICTURES = 5000
_SIDE = 96
MARGIN = 2
_WEB_FORMATS = ("JPEG", "PNG", "GIF", "WEBP", "AVIF", "BMP", "ICO")
_MOVE_WITH_CELL = 1


def add_thumbnail(book: WorkbookDraft, sheet: Worksheet, cell: tuple[int, int], picture: Path) -> bool:
    """Show a picture in a cell, and return whether it could be."""
    if made := make_thumbnail(book, picture):
        book.count_drawing(sheet)
        sheet.set_row_pixels(cell[0], _SIDE + 2 * MARGIN)
        place = {"x_offset": MARGIN, "y_offset": MARGIN, "object_position": _MOVE_WITH_CELL}
        sheet.insert_image(*cell, str(made[0]), {**place, "description": picture.name})
    return made is not None


def make_thumbnail(book: WorkbookDraft, picture: Path) -> tuple[Path, tuple[int, int]] | None:
    """Return a small copy of a picture, and its size. If there can be none, that is counted."""
    small = book.scratch / f"{book.pictures}.jpg"
    if book.pictures >= MOST_PICTURES:
        book.remarks[tr("Pictures after the first {:,}, which have no thumbnail").format(MOST_PICTURES)] += 1
    elif size := _shrink(picture, small):
        book.pictures += 1
        return small, size
    else:
        book.remarks[tr("Files that cannot be read as pictures, and have no thumbnail")] += 1
    return None


def _shrink(picture: Path, small: Path) -> tuple[int, int] | None:
    try:
        source = _render_svg(picture) if picture.suffix.lower() == ".svg" else picture
        with Image.open(source, formats=_WEB_FORMATS) as image:
            image.thumbnail((_SIDE, _SIDE))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None
    Image.alpha_composite(Image.new("RGBA", upright.size, "white"), upright).convert("RGB").save(
        small, quality=85
    )
    return upright.size


def _render_svg(drawing: Path) -> BytesIO:
    root = etree.fromstring(drawing.read_bytes(), etree.XMLParser(resolve_entities="internal"))
    # A drawing from a page must not bring this computer's pictures into the workbook.
    for element in root.iter("{*}*"):
        for name, value in element.items():
            if name.endswith("href") and not value.startswith(("#", "data:image/")):
                del element.attrib[name]
    return BytesIO(svg_to_bytes(etree.tostring(root, encoding="unicode"), width=_SIDE, height=_SIDE))
