"""The application's icon as a picture, which PyInstaller converts for each system."""

from importlib.resources import files
from pathlib import Path

from resvg_py import svg_to_bytes


def draw_icon(path: Path) -> Path:
    drawing = (files("pagepluck.resources") / "window" / "pagepluck.svg").read_text(encoding="utf-8")
    path.write_bytes(svg_to_bytes(svg_string=drawing, width=1024, height=1024))
    return path
