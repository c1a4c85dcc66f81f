"""The recipe: its parts as immutable values, its TOML file, its checks and its edits."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
