"""The permutation test of a canonical fit."""

from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from furtado_py._core.canonical.ridge import components
from furtado_py._core.canonical.significance import Steps, from_each_step, log_wilks_terms
from furtado_py._core.canonical.whitening import orthonormalize
from furtado_py._core.moments import Columns, centred_rows
from furtado_py._core.resampling.batches import check_resamples, generator
from furtado_py._core.resampling.permutation import permutation_pvalues, stepwise_bases
from furtado_py._display.progress import progress
from furtado_py._display.tables import steps_table
from furtado_py._inputs.options import permutation_matrix
from furtado_py.errors import InputError

if TYPE_CHECKING:
    from furtado_py.analysis.canonical.result import CanonicalFit


def permutation_test(
    fit: "CanonicalFit", n_resamples: int, rng: Any, permutations: Any
) -> pd.DataFrame:
    """See `CanonicalFit.permutation_test`."""
    if fit.ridge_search is not None:
        raise InputError(
            "This ridge was chosen to make the sets correlate, which would bias a permutation "
            "test. Fix a ridge beforehand, or use cross_validate."
        )
    rows, centred = fit._state.rows_to_resample()[0], fit._state.partial is None
    if centred:
        rows = centred_rows(Columns([rows]))[1]
    sets, solution = np.hsplit(rows / np.sqrt(fit.n - 1), [len(fit.x.names)]), fit._solution
    if fit.ridge is None:
        x, y = (orthonormalize(own)[1] for own in sets)
        steps, count = stepwise_bases(x, y, centred=centred), len(solution.correlations)
    else:
        x, y = (
            parts.vectors * parts.shrinkage(ridge)
            for parts, ridge in zip(map(components, sets), fit.ridge, strict=True)
        )
        steps, count = iter([(x, y)]), 1
    given: Any
    if permutations is None:
        given = each = check_resamples("n_resamples", n_resamples)
    else:
        # Rotating the covariates out leaves fewer rows than the caller's permutations have.
        given = permutation_matrix(permutations, int(fit.n))
        each = len(given)
    with progress(each * count, "Permuting") as advance:
        pvalues = permutation_pvalues(steps, given, generator(rng), advance)
    terms = log_wilks_terms(solution.correlations**2, solution.complements)
    statistics, blank = from_each_step(terms)[:count], np.full(count, np.nan)
    return steps_table(Steps(np.exp(-statistics), statistics, blank, blank, pvalues))
