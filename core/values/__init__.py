"""A column of text to numbers and dates, for the preview and the saved file alike."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
