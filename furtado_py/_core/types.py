"""Type aliases of the core."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Advance = Callable[[int], object]
"""Called with the number of rounds just finished, so that a face can show progress."""
