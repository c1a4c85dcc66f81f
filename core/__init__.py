"""PagePluck's Python API.

Here and in each package below, `__init__.pyi` lists the public names. Each is imported on first use, so that
a command starts quickly.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
