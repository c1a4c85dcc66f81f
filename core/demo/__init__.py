"""The practice site: an invented bookshop, served on loopback, with a section for each kind of page."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
