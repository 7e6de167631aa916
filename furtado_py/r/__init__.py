"""R's functions, with R's names, arguments, defaults, fields, scaling and signs.

A dot in a name becomes ``_``, and a Python keyword gets ``_`` behind it. Positions count from 1.
A field is a pandas object where R's has names, and an array where it has none.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
