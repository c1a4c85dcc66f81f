"""A page and a level of a recipe to rows of text. The preview and every run go through here."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
