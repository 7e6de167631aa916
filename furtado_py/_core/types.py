"""Type aliases of the core."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

type Floats = NDArray[np.float64]
type Indices = NDArray[np.intp]
type Mask = NDArray[np.bool_]
type Advance = Callable[[int], object]
"""Called with the number of rounds just finished, so that a face can show progress."""
