"""Cross-validation: held-out correlations, and the ridge that makes the first one largest."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from furtado_py._core.refits import assign_folds, best_ridge, correlations_of_sums, held_out_sums
from furtado_py._core.resampling import check_count, generator
from furtado_py._core.ridge import Ridge
from furtado_py._core.significance import require_rows
from furtado_py._core.types import Advance, Floats
from furtado_py._display.progress import progress
from furtado_py._display.tables import pair_index
from furtado_py.analysis.canonical.state import State
from furtado_py.errors import InputError

if TYPE_CHECKING:
    from furtado_py.analysis.canonical.result import CanonicalFit

_SEARCH_FOLDS = 5
_SEARCH_ROWS = 6


def search_ridge(state: State) -> tuple[Ridge, pd.DataFrame]:
    """The chosen ridges, and the held-out first correlation over the grid."""
    rows = state.rows_to_resample()
    with progress(_SEARCH_FOLDS, "Choosing the ridge") as advance:
        ridge, grid, scores = _search(rows, len(state.names[0].kept), advance)
    index = pd.MultiIndex.from_tuples(grid, names=["x_ridge", "y_ridge"])
    return ridge, pd.Series(scores, index).unstack()


def cross_validate(fit: "CanonicalFit", folds: int, rng: Any) -> pd.DataFrame:
    """See `CanonicalFit.cross_validate`."""
    rows, solution = fit._state.rows_to_resample(), fit._solution
    n, p, pairs = len(rows), len(fit.x.names), len(solution.correlations)
    folds = check_count("folds", folds, 2, n)
    if fit.ridge is None:
        advice = " That n is what a fold leaves to fit on: use more folds, or ridge=."
        require_rows(n - -(-n // folds), p, rows.shape[1] - p, advice)
    assigned, sums = assign_folds(n, folds, generator(rng)), np.zeros((3, pairs))
    with progress(folds, "Cross-validating") as advance:
        for fold in range(folds):
            train, ridge = rows[assigned != fold], fit.ridge
            if fit.ridge_search is not None:  # the held-out rows must not help to choose it
                ridge = _search(train, p, lambda rounds: None)[0]
            ridges = None if ridge is None else [ridge]
            sums += held_out_sums(train, rows[assigned == fold], p, ridges, pairs)[0]
            advance(1)
    table = {"in_sample": fit.score_correlations, "held_out": correlations_of_sums(sums)}
    return pd.DataFrame(table, pair_index(pairs))


def _search(rows: Floats, p: int, advance: Advance) -> tuple[Ridge, list[Ridge], Floats]:
    if len(rows) < _SEARCH_ROWS:
        raise InputError(f"Too few rows: ridge='cv' needs {_SEARCH_ROWS}, and has {len(rows)}.")
    # Ranking the rows first gives the same folds, and so the same ridge, in any order of rows.
    ordered = rows[np.lexsort(rows[:, [0, p, p - 1, -1]].T)]
    folds = assign_folds(len(rows), _SEARCH_FOLDS, np.random.default_rng(0))
    grid, scores = best_ridge(ordered, p, folds, advance)
    scores = np.nan_to_num(scores, nan=-1.0)
    best = int(np.flatnonzero(scores >= scores.max() - 1e-10)[0])
    return grid[best], grid, scores
