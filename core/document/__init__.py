"""Bytes to a `Page`: its tree, its source, and the text that a reader sees."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
