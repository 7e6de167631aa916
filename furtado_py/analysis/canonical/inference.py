"""Inference by resampling: permutation test, bootstrap, cross-validation and choice of ridge."""

from dataclasses import dataclass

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
from furtado_py._core.resampling import bootstrap as core
from furtado_py._core.resampling.batches import check_resamples, generator
from furtado_py._core.resampling.permutation import stepwise_pvalues
from furtado_py._core.resampling.refits import (
    assign_folds,
    correlations_of_sums,
    held_out_sums,
)
from furtado_py._core.resampling.ridge_search import held_out_over_grid, ridge_grid
from furtado_py._core.types import Advance, Floats, Indices
from furtado_py._display.language import translator
from furtado_py._display.progress import progress
from furtado_py._display.summary import PVALUE, PrintsAsSummary, Section, Summary
from furtado_py._display.tables import pair_index, steps_table
from furtado_py._inputs.kinds import MatrixLike, Seed
from furtado_py._inputs.options import permutation_matrix
from furtado_py._inputs.sample import Sample
from furtado_py.analysis.canonical.tables import CanonicalTables, Partial
from furtado_py.analysis.canonical.variables import SetColumns, kept_columns
from furtado_py.errors import InputError, check_count, check_fraction

MAX_REPEATED_CELLS = 200_000_000
_SEARCH_FOLDS = 5
_SEARCH_ROWS = 6
MAX_DRAWN_STATISTICS = 200_000_000
_PLAIN = ["estimate", "low", "high"]
_DEBIASED = ["estimate", "debiased", "low", "high"]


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
    fit: CanonicalTables,
    *,
    n_resamples: int = 999,
    rng: Seed = None,
    permutations: MatrixLike | None = None,
) -> PermutationTest:
    """A test table of Wilks' lambda that needs no normality and is valid at every step.

    Each step removes the earlier pairs and permutes the rows of Y. Its p-value is
    (b + 1) / (n_resamples + 1), and never less than the step's before; ``statistic`` is
    -log(lambda). ``permutations`` replaces the random ones, one in each row, counted from 0 or
    from 1. A fit with a fixed ridge gets the global row alone.

    References
    ----------
    Winkler, Renaud, Smith and Nichols (2020), Permutation inference for canonical correlation
    analysis, NeuroImage 220.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
    >>> (fit.permutation_test(rng=1).pvalue < 0.05).tolist()
    [True, False]
    """
    if fit.ridge_search is not None:
        raise InputError(
            "This ridge was chosen to make the sets correlate, which would bias a permutation "
            "test. Fix a ridge beforehand, or use cross_validate."
        )
    rows, centred = _rows_of(fit)[0], fit._partial is None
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


def cross_validate(fit: CanonicalTables, folds: int = 5, *, rng: Seed = None) -> CrossValidation:
    """Each pair's correlation on rows that the fit has not seen, beside the in-sample one.

    ``held_out`` is sum(uv) / sqrt(sum(u²) sum(v²)) over all rows, each scored by the fit to the
    other folds. A ridge chosen by ``"cv"`` is chosen afresh within each fold.
    Reference: Stone (1974), Cross-validatory choice and assessment of statistical predictions.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
    >>> fit.cross_validate(folds=13).round(3)
          in_sample  held_out
    pair
    1          1.00     0.999
    2          0.22     0.212
    """
    rows, origins = _rows_of(fit, ranked=True)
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
    """`cross_validate`'s ``held_out`` on five fixed folds; None where that is refused."""
    folds = min(_SEARCH_FOLDS, len(fit.index))
    if folds not in fit._held_out:
        try:
            fit._held_out[folds] = cross_validate(fit, folds, rng=0).held_out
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


def _rows_of(fit: CanonicalTables, *, ranked: bool = False) -> tuple[Floats, Indices]:
    """`rows_to_resample` of a fit."""
    sample, analysed = fit._rows("Resampling methods")
    return rows_to_resample(sample, analysed, fit._names, fit._partial, ranked=ranked)


def rows_to_resample(
    sample: Sample,
    analysed: Floats,
    sets: tuple[SetColumns, SetColumns],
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


@dataclass(frozen=True, eq=False, repr=False)
class Bootstrap(PrintsAsSummary):
    """The result of `CanonicalFit.bootstrap`: tables of ``estimate``, ``low`` and ``high``.

    ``coefficients``, ``standardized_coefficients`` and ``loadings`` have a row for each set,
    variable and pair, and percentile intervals. ``correlations`` and ``redundancy`` overstate, so
    their intervals are moved down by the bootstrap's bias, and they add a ``debiased`` estimate.

    No such correction is enough for a ridge fit, so there ``is_held_out`` is true: those two tables
    are of the rows that each resample left out, and both estimates are the median over resamples.
    """

    n_resamples: int
    confidence: float
    correlations: pd.DataFrame
    coefficients: pd.DataFrame
    standardized_coefficients: pd.DataFrame
    loadings: pd.DataFrame
    redundancy: pd.DataFrame
    is_held_out: bool

    def summary(self, lang: str = "en") -> Summary:
        """The intervals as titled tables."""
        _ = translator(lang)
        words = {
            "estimate": _("Estimate"),
            "debiased": _("Less the bias"),
            "low": _("Low"),
            "high": _("High"),
        }
        levels = {"set": _("Set"), "variable": _("Variable"), "pair": _("Pair")}
        titles = {
            "correlations": _("Intervals for the canonical correlations"),
            "standardized_coefficients": _("Intervals for the standardized coefficients"),
            "loadings": _("Intervals for the loadings"),
            "redundancy": _("Intervals for the redundancy"),
        }
        sections = []
        for key, title in titles.items():
            table = getattr(self, key)
            table = (table[_PLAIN] if self.is_held_out else table).rename(columns=words)
            if "set" in table.index.names:
                table = table.rename(index=str.upper, level="set")
            table = table.rename_axis([levels[name] for name in table.index.names])
            sections.append(Section(f"bootstrap_{key}", title, table, formats=".4f"))
        note = _("{confidence:.4g}% intervals from {count} resamples of the rows.")
        note = note.format(confidence=100 * self.confidence, count=self.n_resamples)
        if self.is_held_out:
            note += " " + _("Correlations and redundancy are those of the rows that each left out.")
        return Summary(_("Bootstrap"), tuple(sections), (note,))


def bootstrap(
    fit: CanonicalTables, *, n_resamples: int = 999, rng: Seed = None, confidence: float = 0.95
) -> Bootstrap:
    """Intervals for the correlations, coefficients, loadings and redundancy.

    Rows are drawn with replacement, and each resample's pairs are matched to the fit's in order
    and sign. A ridge stays as it is. See `Bootstrap` for the inference.

    References
    ----------
    Efron and Tibshirani (1993), An Introduction to the Bootstrap, chapters 10 and 13.

    Examples
    --------
    >>> import furtado_py as fp
    >>> iq = fp.datasets.iq()
    >>> fit = fp.canonical_correlation(iq.iloc[:, :3], iq.iloc[:, 3:])
    >>> (fit.bootstrap(rng=1).correlations.low > 0).tolist()
    [True, False, False]
    """
    count = check_resamples("n_resamples", n_resamples, 2)
    level = check_fraction("confidence", confidence)
    rows, origins = _rows_of(fit)
    # A resample holds about 63% of the rows, too few for the last pairs of a wide ridge fit.
    distinct = len(rows) if fit.ridge is None else len(np.unique(origins))
    kept = fit._pairs.first(max(distinct // 2, 1))
    fitted = core.statistics_of(kept)
    if count * sum(own.size for own in fitted) > MAX_DRAWN_STATISTICS:
        raise InputError(
            f"{count:,} resamples of {fitted.loadings.size:,} loadings would keep more than the "
            f"limit of {MAX_DRAWN_STATISTICS:,} numbers."
        )
    with progress(count, "Resampling") as advance:
        draws = core.bootstrap(rows, origins, kept, fit.ridge, count, generator(rng), advance)
    pairs = pair_index(len(fitted.correlations))
    variables = [("x", name) for name in fit.x.names] + [("y", name) for name in fit.y.names]
    cells = [(*variable, pair) for variable in variables for pair in pairs]
    by_variable = pd.MultiIndex.from_tuples(cells, names=["set", "variable", "pair"])
    by_set = pd.MultiIndex.from_product([["x", "y"], pairs], names=["set", "pair"])

    def percentiles(name: str) -> pd.DataFrame:
        ends = core.percentile_interval(getattr(draws, name), level)
        return _table(getattr(fitted, name), ends, by_variable, _PLAIN)

    if fit.ridge is None:
        rho = core.correlation_interval(fitted.correlations, draws.correlations, level)
        redundancy = core.redundancy_interval(fitted.redundancy, draws.redundancy, level)
    else:
        rho = core.held_out_interval(draws.correlations, level)
        redundancy = np.maximum(core.held_out_interval(draws.redundancy, level), 0.0)
        fitted = fitted._replace(correlations=rho[0], redundancy=redundancy[0])
    return Bootstrap(
        count,
        level,
        _table(fitted.correlations, rho, pairs, _DEBIASED),
        percentiles("coefficients"),
        percentiles("standardized_coefficients"),
        percentiles("loadings"),
        _table(fitted.redundancy, redundancy, by_set, _DEBIASED),
        is_held_out=fit.ridge is not None,
    )


def _table(estimate: Floats, others: Floats, index: pd.Index, columns: list[str]) -> pd.DataFrame:
    return pd.DataFrame(
        np.column_stack([own.ravel() for own in (estimate, *others)]), index, columns
    )
