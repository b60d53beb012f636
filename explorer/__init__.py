"""Learn distances from a graph's links, and cut graphs at their pinches.

The public names are listed in ``__init__.pyi``. Each is imported on first use, so a notebook
pays only for the libraries that it needs.
"""

import lazy_loader

__version__ = "2.0.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
