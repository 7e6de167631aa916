"""Inference by resampling: the permutation test, cross-validation, and the search for a ridge."""

import numpy as np
import pandas as pd

from furtado_py._core.canonical.partial import exchangeable_rows
from furtado_py._core.canonical.ridge import Ridge, components
from furtado_py._core.canonical.significance import (
    Steps,
    from_each_step,
    log_wilks_terms,
    require_rows,
)
from furtado_py._core.canonical.whitening import orthonormalize
from furtado_py._core.moments import Columns, centred_rows
from furtado_py._core.resampling.batches import check_resamples, generator
from furtado_py._core.resampling.permutation import stepwise_pvalues
from furtado_py._core.resampling.refits import (
    assign_folds,
    correlations_of_sums,
    held_out_sums,
)
from furtado_py._core.resampling.ridge_search import held_out_over_grid, ridge_grid
from furtado_py._core.threads import entry_point
from furtado_py._core.types import Advance, Floats, Indices
from furtado_py._display.language import translator
from furtado_py._display.progress import progress
from furtado_py._display.summary import PVALUE, Section, Summary
from furtado_py._display.tables import pair_index, steps_table
from furtado_py._inputs.kinds import MatrixLike, Seed
from furtado_py._inputs.options import permutation_matrix
from furtado_py._inputs.sample import Sample
from furtado_py.analysis.canonical.tables import CanonicalTables, Partial, size_of
from furtado_py.analysis.canonical.variables import Names, kept_columns
from furtado_py.errors import InputError, check_count

MAX_REPEATED_CELLS = 200_000_000
_SEARCH_FOLDS = 5
_SEARCH_ROWS = 6


class PermutationTest(pd.DataFrame):
    """The result of `CanonicalFit.permutation_test`: a frame with the columns of a test table."""

    def summary(self, lang: str = "en") -> Summary:
        """The test as a titled table."""
        _ = translator(lang)
        names = {"value": _("Wilks' lambda"), "pvalue": _("p-value")}
        note = _(
            "Each row tests that its correlation and all later ones are zero, without assuming "
            "normal data."
        )
        table = self[list(names)].rename(columns=names).rename_axis(_("Pair"))
        title, formats = _("Permutation test"), {_("p-value"): PVALUE}
        return Summary(title, (Section("permutation_test", title, table, note, formats),))


class CrossValidation(pd.DataFrame):
    """The result of `CanonicalFit.cross_validate`: a frame of ``in_sample`` and ``held_out``."""

    def summary(self, lang: str = "en") -> Summary:
        """The correlations as a titled table."""
        _ = translator(lang)
        names = {"in_sample": _("In the sample"), "held_out": _("Held out")}
        note = _("Held out: on rows that took no part in finding the coefficients.")
        table = self.rename(columns=names).rename_axis(_("Pair"))
        title = _("Cross-validated correlations")
        return Summary(title, (Section("cross_validation", title, table, note),))


def permutation_test(
    fit: CanonicalTables, n_resamples: int, rng: Seed, permutations: MatrixLike | None
) -> PermutationTest:
    """See `CanonicalFit.permutation_test`."""
    if fit.ridge_search is not None:
        raise InputError(
            "This ridge was chosen to make the sets correlate, which would bias a permutation "
            "test. Fix a ridge beforehand, or use cross_validate."
        )
    rows, centred = rows_of(fit)[0], fit._partial is None
    n, p = len(rows) + (0 if centred else fit.n_covariates + 1), len(fit.x.names)
    if centred:
        rows = centred_rows(Columns([rows]))[1]
    sets = np.hsplit(rows / np.sqrt(n - 1), [p])
    if fit.ridge is None:
        x, y = (orthonormalize(own)[1] for own in sets)
        steps = len(fit.correlations)
    else:
        x, y = (
            parts.vectors * parts.shrinkage(ridge)
            for parts, ridge in zip(map(components, sets), fit.ridge, strict=True)
        )
        steps = 1
    given: Indices | int
    if permutations is None:
        given = count = check_resamples("n_resamples", n_resamples)
    else:
        given = permutation_matrix(permutations, n)
        count = len(given)
    with progress(count, "Permuting") as advance:
        pvalues = stepwise_pvalues(x, y, steps, given, generator(rng), advance, centred=centred)
    correlations, complements = fit._pairs.spectrum()
    statistics = from_each_step(log_wilks_terms(correlations**2, complements))[:steps]
    blank = np.full(steps, np.nan)
    return PermutationTest(
        steps_table(Steps(np.exp(-statistics), statistics, blank, blank, pvalues))
    )


def cross_validate(fit: CanonicalTables, folds: int, rng: Seed) -> CrossValidation:
    """See `CanonicalFit.cross_validate`."""
    rows, origins = rows_of(fit, ranked=True)
    p, pairs = len(fit.x.names), len(fit.correlations)
    folds = check_count("folds", folds, 2, fit.n or 0)
    assigned = assign_folds(origins, folds, generator(rng))
    sizes, sums = np.bincount(assigned), np.zeros((3, pairs))
    if fit.ridge is None:
        advice = " That n is what a fold leaves to fit on: use more folds, or ridge=."
        require_rows(len(rows) - int(sizes.max()), p, rows.shape[1] - p, advice)
    with progress(len(sizes), "Cross-validating") as advance:
        for fold in range(len(sizes)):
            seen, ridge = assigned != fold, fit.ridge
            if fit._search is not None:  # the held-out rows must not help to choose it
                ridge = _search(rows[seen], origins[seen], p, lambda rounds: None)[0]
            sums += held_out_sums(rows[seen], rows[~seen], p, ridge, pairs)
            advance(1)
    table = {"in_sample": fit.score_correlations, "held_out": correlations_of_sums(sums)}
    return CrossValidation(table, pair_index(pairs))


def held_out_correlations(fit: CanonicalTables) -> pd.Series | None:
    """See `CanonicalFit.held_out_correlations`."""
    folds = min(_SEARCH_FOLDS, len(fit.index))
    if folds not in fit._held_out:
        try:
            fit._held_out[folds] = entry_point(cross_validate, lambda *_: size_of(fit))(
                fit, folds, 0
            ).held_out
        except InputError:  # no rows, too few of them, or weights that are not whole
            return None
    return fit._held_out[folds].copy()


def search_ridge(rows: Floats, origins: Indices, p: int) -> tuple[Ridge, pd.DataFrame]:
    """The chosen ridges, and the held-out first correlation over the grid."""
    with progress(_SEARCH_FOLDS, "Choosing the ridge") as advance:
        return _search(rows, origins, p, advance)


def _search(rows: Floats, origins: Indices, p: int, advance: Advance) -> tuple[Ridge, pd.DataFrame]:
    distinct = len(np.unique(origins))
    if distinct < _SEARCH_ROWS:
        raise InputError(f"Too few rows: ridge='cv' needs {_SEARCH_ROWS}, and has {distinct}.")
    folds = assign_folds(origins, _SEARCH_FOLDS, np.random.default_rng(0))
    x_ridges, y_ridges = ridge_grid(rows[:, :p]), ridge_grid(rows[:, p:])
    scores = held_out_over_grid(rows, p, folds, x_ridges, y_ridges, advance)
    scores = np.nan_to_num(scores, nan=-1.0)
    i, j = np.argwhere(scores >= scores.max() - 1e-10)[0]
    table = pd.DataFrame(
        scores, pd.Index(x_ridges, name="x_ridge"), pd.Index(y_ridges, name="y_ridge")
    )
    return (float(x_ridges[i]), float(y_ridges[j])), table


def rows_of(fit: CanonicalTables, *, ranked: bool = False) -> tuple[Floats, Indices]:
    """`rows_to_resample` of a fit."""
    sample, analysed = fit._rows("Resampling methods")
    return rows_to_resample(sample, analysed, fit._names, fit._partial, ranked=ranked)


def rows_to_resample(
    sample: Sample,
    analysed: Floats,
    sets: tuple[Names, Names],
    partial: Partial | None,
    *,
    ranked: bool,
) -> tuple[Floats, Indices]:
    """Rows repeated by weight and rotated out of the covariates, and the row that each is of.

    ``ranked`` sorts them first, so that the order in which they were given does not matter.
    """
    order = origins = np.arange(len(analysed))
    if ranked:
        order = np.lexsort(kept_columns(sample.parts[0], sets)[:, [0, 1, -2, -1]].T)
    if (weight := sample.fractional_weight) is not None:
        raise InputError(f"Resampling repeats each row by its weight, and {weight} is not whole.")
    if sample.weights is not None:
        origins = np.repeat(origins, _repeats(sample.weights, analysed.shape[1])[order])
    rows = kept_columns(analysed, sets)[order[origins]]
    if partial is None or sample.covariates is None:
        return rows, origins
    covariates = partial.design.encode(sample.covariates.iloc[order[origins]])
    rows, kept = exchangeable_rows(rows, covariates)
    return rows, origins[kept]


def _repeats(weights: Floats, width: int) -> Indices:
    if weights.sum() * width > MAX_REPEATED_CELLS:
        raise InputError(
            f"Resampling repeats each row by its weight, and {weights.sum():,.0f} rows of {width} "
            f"variables are more than the limit of {MAX_REPEATED_CELLS:,} cells."
        )
    return weights.astype(np.intp)
