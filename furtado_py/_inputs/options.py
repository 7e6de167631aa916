"""Options of the canonical methods: ridges, pairs and permutations."""

from typing import Literal

import numpy as np

from furtado_py._core.canonical.ridge import Ridge
from furtado_py._core.types import Indices
from furtado_py._inputs.kinds import MatrixLike
from furtado_py._inputs.numeric import numeric_block
from furtado_py.errors import InputError, check_count, check_number


def pair_count(n_pairs: object) -> int | None:
    """The most pairs to find, or None for all."""
    return None if n_pairs is None else check_count("n_pairs", n_pairs)


def permutation_matrix(permutations: MatrixLike, n: int, *, first: int | None = None) -> Indices:
    """One permutation in each row, from 0. The caller counts from ``first``, or from 0 or 1."""
    values = numeric_block(permutations, "permutations").values
    if values.shape == (n, 1):
        values = values.T
    if values.shape[1] != n:
        raise InputError(
            f"permutations must have one column for each of the {n:,} rows of data; "
            f"got shape {values.shape}."
        )
    start = int(values[0].min() == 1) if first is None else first
    wrong = (np.sort(values, axis=1) != np.arange(start, n + start)).any(axis=1)
    if wrong.any():
        raise InputError(
            f"Row {wrong.argmax() + 1} of permutations is not a permutation of "
            f"{start} to {n + start - 1}."
        )
    return values.astype(np.intp) - start


def ridge_option(ridge: object) -> Ridge | Literal["cv"] | None:
    """None for no ridge, ``"cv"``, or one ridge for each set."""
    if ridge is None or (isinstance(ridge, str) and ridge == "cv"):
        return None if ridge is None else "cv"
    values = list(ridge) if isinstance(ridge, list | tuple | np.ndarray) else [ridge, ridge]
    if len(values) != 2 or isinstance(ridge, str):
        raise InputError(f"ridge must be a number, two numbers or 'cv'; got {ridge!r}.")
    pair = check_number("ridge", values[0]), check_number("ridge", values[1])
    return pair if any(pair) else None
