"""The few kinds of input that the public functions take, for annotations."""

from collections.abc import Hashable, Iterable, Mapping
from os import PathLike

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
lazy from narwhals.typing import IntoDataFrame
lazy from scipy.sparse import sparray, spmatrix

type Label = Hashable
type Labels = Label | Iterable[Label]
"""One label or several."""
type VectorLike = pd.Series | ArrayLike
type MatrixLike = pd.DataFrame | ArrayLike
type TableLike = MatrixLike | IntoDataFrame | Mapping[Label, VectorLike]
"""Rows and columns: an array, any data frame, or columns by name."""
type CountsLike = TableLike | sparray | spmatrix
type Seed = int | np.random.Generator | None
type FilePath = str | PathLike[str]
