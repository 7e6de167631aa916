"""The few kinds of input that the public functions take, for annotations."""

from collections.abc import Hashable, Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

if TYPE_CHECKING:
    from narwhals.typing import IntoDataFrame
    from scipy.sparse import sparray, spmatrix
else:  # Annotations are evaluated, and must not load these libraries.
    IntoDataFrame = sparray = spmatrix = object

Label: TypeAlias = Hashable
Labels: TypeAlias = Label | Iterable[Label]
"""One label or several."""
VectorLike: TypeAlias = pd.Series | ArrayLike
MatrixLike: TypeAlias = pd.DataFrame | ArrayLike
TableLike: TypeAlias = MatrixLike | IntoDataFrame | Mapping[Label, VectorLike]
"""Rows and columns: an array, any data frame, or columns by name."""
CountsLike: TypeAlias = TableLike | sparray | spmatrix
Seed: TypeAlias = int | np.random.Generator | None
FilePath: TypeAlias = str | PathLike[str]
