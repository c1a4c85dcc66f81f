"""What the window shows while a recipe is built: the preview table and explanations, from a sandbox."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
