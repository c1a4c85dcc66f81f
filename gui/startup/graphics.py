"""Choosing between OpenGL and software drawing."""

import os
import sys

from PySide6.QtGui import QOffscreenSurface, QOpenGLContext

_GL_RENDERER = 0x1F01


def choose_graphics_backend() -> None:
    """Draw in software if there is no graphics card. Call it after the application is made, before any view.

    Qt draws a window with a web view through OpenGL. With no card, Mesa imitates one, and then each change
    redraws the whole window, which takes twice as long as Qt's own drawing of what has changed.
    """
    if sys.platform == "linux" and _renderer().startswith("llvmpipe"):
        os.environ.setdefault("QT_QUICK_BACKEND", "software")


def _renderer() -> str:
    context, surface = QOpenGLContext(), QOffscreenSurface()
    surface.create()
    if not (context.create() and context.makeCurrent(surface)):
        return ""
    name = context.functions().glGetString(_GL_RENDERER)
    context.doneCurrent()
    return name or ""
