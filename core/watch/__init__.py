"""Watching: a check runs a recipe, and compares its rows with those of the last check."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
