"""Running a recipe: what to fetch next, who fetches it, and where the rows are kept."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
