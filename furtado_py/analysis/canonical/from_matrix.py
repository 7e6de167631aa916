"""The analysis of a covariance or correlation matrix."""

from collections.abc import Hashable, Sequence

import numpy as np
import pandas as pd

from furtado_py._core.canonical.pairs import solve_matrix, with_sign_rule
from furtado_py._core.roots import Indefinite
from furtado_py._inputs.kinds import Labels, MatrixLike
from furtado_py._inputs.matrices import (
    not_semidefinite,
    sample_size,
    square_matrix,
    symmetric_values,
)
from furtado_py._inputs.numeric import Block
from furtado_py._inputs.options import pair_count
from furtado_py._inputs.sets import (
    as_names,
    locate,
    require_distinct,
)
from furtado_py.analysis.canonical.fitting import checked_names
from furtado_py.analysis.canonical.result import CanonicalFit
from furtado_py.analysis.canonical.summary import left_out
from furtado_py.errors import InputError, check_count, warn


def canonical_correlation_from_matrix(
    s: MatrixLike,
    x: Labels = None,
    y: Labels = None,
    *,
    n: int | None = None,
    p: int | None = None,
    names: Sequence[Hashable] | None = None,
    n_pairs: int | None = None,
) -> CanonicalFit:
    """As `canonical_correlation`, from a covariance or correlation matrix.

    The fit has no means and no scores. The formula and reference are those of that function.

    Parameters
    ----------
    s
        The matrix, or one triangle of it: rows of growing length, or a square with NaN or zeros.
    x, y
        The names of each set's variables.
    n
        The number of observations. Without it the fit has everything but the tests.
    p
        In place of ``x`` and ``y``: the first ``p`` variables are X, and the rest Y.
    names
        The variables' names, for a matrix that has none.
    n_pairs
        Find at most this many pairs.

    Examples
    --------
    >>> import furtado_py as fp
    >>> lower = [[1], [0.60, 1], [0.65, 0.55, 1], [0.55, 0.65, 0.60, 1]]
    >>> fp.canonical_correlation_from_matrix(lower, p=2, n=25).correlations.round(6).tolist()
    [0.75, 0.25]
    """
    values, labels, _ = square_matrix(s, "s")
    if names is not None:
        names = as_names(names)
        if len(names) != len(values):
            raise InputError(f"names has {len(names)} entries for {len(values)} variables.")
        labels = pd.Index(names)
    if labels is None and p is None and isinstance(s, pd.DataFrame):
        labels = s.columns
    labels, first, second = _matrix_sets(labels, len(values), x, y, p)
    chosen = [*first, *second]
    block = Block(values[np.ix_(chosen, chosen)], labels[chosen], labels[chosen])
    try:
        matrix = symmetric_values(block, "s")
        whitening, solution = solve_matrix(matrix, len(first), pair_count(n_pairs))
    except Indefinite as error:
        raise not_semidefinite(error, block, "s") from None
    size = None if n is None else sample_size(n)
    sets = checked_names(whitening, labels[first], labels[second], size)
    assert solution is not None  # each set has a variable that varies
    fit = CanonicalFit(size, 0, None, False, with_sign_rule(solution), sets)
    for notice in left_out(fit):
        warn(notice)
    return fit


def _matrix_sets(
    labels: pd.Index | None, order: int, x: Labels, y: Labels, p: int | None
) -> tuple[pd.Index, list[int], list[int]]:
    if p is not None and x is None and y is None:
        p = check_count("p", p, 1, order - 1)
        if labels is None:
            made = [f"X{j + 1}" for j in range(p)] + [f"Y{j + 1}" for j in range(order - p)]
            labels = pd.Index(made)
        first, second = list(range(p)), list(range(p, order))
    elif p is not None or x is None or y is None:
        raise InputError("Name the sets with both x= and y=, or give p= alone.")
    elif labels is None:
        raise InputError("s has no names to choose x and y by: pass names=, or p= in their place.")
    else:
        first, second = locate(as_names(x), labels, "x"), locate(as_names(y), labels, "y")
    require_distinct(x=labels[first], y=labels[second])
    return labels, first, second
