"""Infers the parts of a recipe from a page, with clicks or without."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
