"""Cross-validation: held-out correlations, and the ridge that makes the first one largest."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from furtado_py._core.canonical.ridge import Ridge
from furtado_py._core.canonical.significance import require_rows
from furtado_py._core.resampling.batches import generator
from furtado_py._core.resampling.refits import (
    assign_folds,
    best_ridge,
    correlations_of_sums,
    held_out_sums,
)
from furtado_py._core.types import Advance, Floats, Indices
from furtado_py._display.progress import progress
from furtado_py._display.tables import pair_index
from furtado_py.analysis.canonical.state import State
from furtado_py.errors import InputError, check_count

if TYPE_CHECKING:
    from furtado_py.analysis.canonical.result import CanonicalFit

_SEARCH_FOLDS = 5
_SEARCH_ROWS = 6


def search_ridge(state: State) -> tuple[Ridge, pd.DataFrame]:
    """The chosen ridges, and the held-out first correlation over the grid."""
    rows, origins = state.rows_to_resample(ranked=True)
    with progress(_SEARCH_FOLDS, "Choosing the ridge") as advance:
        ridge, grid, scores = _search(rows, origins, len(state.names[0].kept), advance)
    index = pd.MultiIndex.from_tuples(grid, names=["x_ridge", "y_ridge"])
    return ridge, pd.Series(scores, index).unstack()


def cross_validate(fit: "CanonicalFit", folds: int, rng: Any) -> pd.DataFrame:
    """See `CanonicalFit.cross_validate`."""
    rows, origins = fit._state.rows_to_resample(ranked=True)
    p, pairs = len(fit.x.names), len(fit.correlations)
    assigned = assign_folds(origins, check_count("folds", folds, 2, int(fit.n)), generator(rng))
    sizes, sums = np.bincount(assigned), np.zeros((3, pairs))
    if fit.ridge is None:
        advice = " That n is what a fold leaves to fit on: use more folds, or ridge=."
        require_rows(len(rows) - int(sizes.max()), p, rows.shape[1] - p, advice)
    with progress(len(sizes), "Cross-validating") as advance:
        for fold in range(len(sizes)):
            seen, ridge = assigned != fold, fit.ridge
            if fit._search is not None:  # the held-out rows must not help to choose it
                ridge = _search(rows[seen], origins[seen], p, lambda rounds: None)[0]
            ridges = None if ridge is None else [ridge]
            sums += held_out_sums(rows[seen], rows[~seen], p, ridges, pairs)[0]
            advance(1)
    table = {"in_sample": fit.score_correlations, "held_out": correlations_of_sums(sums)}
    return pd.DataFrame(table, pair_index(pairs))


def _search(
    rows: Floats, origins: Indices, p: int, advance: Advance
) -> tuple[Ridge, list[Ridge], Floats]:
    distinct = len(np.unique(origins))
    if distinct < _SEARCH_ROWS:
        raise InputError(f"Too few rows: ridge='cv' needs {_SEARCH_ROWS}, and has {distinct}.")
    folds = assign_folds(origins, _SEARCH_FOLDS, np.random.default_rng(0))
    grid, scores = best_ridge(rows, p, folds, advance)
    scores = np.nan_to_num(scores, nan=-1.0)
    best = int(np.flatnonzero(scores >= scores.max() - 1e-10)[0])
    return grid[best], grid, scores
