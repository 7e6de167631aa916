"""The reasons not to trust a canonical fit."""

from collections.abc import Hashable, Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from furtado_py._core.canonical import diagnostics as core
from furtado_py._core.ties import tied_runs
from furtado_py._core.types import Floats, Mask
from furtado_py._display.cautions import Caution
from furtado_py._display.language import Translate, translator
from furtado_py._display.tables import pvalue_text
from furtado_py.analysis.canonical import diagnostics
from furtado_py.analysis.canonical.diagnostics import CanonicalRows
from furtado_py.analysis.canonical.tables import CanonicalGroupTables, CanonicalTables, largest_cell
from furtado_py.analysis.canonical.variables import kept_columns
from furtado_py.analysis.wording import listed

ROWS_PER_VARIABLE = 10
HIGH_INFLATION = 10
HIGH_SKEWNESS = 2
NEARLY_PERFECT = 0.999
LOW_REDUNDANCY = 0.02
MANY_INCOMPLETE = 0.05
CLEAR_CORRELATION = 0.1
NORMALITY_LEVEL = 0.002  # for each of four tests
BEND_LEVEL = 0.01
LEAST_BEND = 0.02  # of the variance that a line leaves
_MOST_BENT_PAIRS = 3
_MOST_COVARIATES = 0.1  # of the rows; past it, residuals are too dependent for Mardia's tests
_WIDEST_MATRIX = 1000
_SKEWNESS_ROWS = 50_000


def cautions_of(fit: CanonicalTables, lang: str = "en") -> tuple[Caution, ...]:
    """The reasons not to trust this fit, each with what to do next.

    They are computed on request: outlying and influential rows, Mardia's tests of normality,
    a bent relation, nearly tied pairs, and rules of thumb on the sample.

    Examples
    --------
    >>> import furtado_py as fp
    >>> iq = fp.datasets.iq()
    >>> fit = fp.canonical_correlation(iq.iloc[:, :3], iq.iloc[:, 3:])
    >>> [caution.key for caution in fit.cautions()]
    ['small_sample']
    """
    _ = translator(lang)
    return (*_of_the_rows(fit, _), *_of_the_pairs(fit, _), *_of_the_sample(fit, _))


def cautions_of_groups[T: CanonicalTables](
    groups: CanonicalGroupTables[T], lang: str = "en"
) -> tuple[Caution, ...]:
    """Simpson's paradox, small groups, each group's rows, and the pooled pairs and sample."""
    _ = translator(lang)
    within = _("In the group {group}: {notice}")
    of_rows = [
        replace(caution, text=within.format(group=group, notice=caution.text))
        for group, fit in groups.items()
        for caution in _of_the_rows(fit, _, 1 / len(groups))
    ]
    pooled = *_of_the_pairs(groups.pooled, _), *_of_the_sample(groups.pooled, _)
    return (*_of_the_groups(groups, _), *of_rows, *pooled)


def _is_small(fit: CanonicalTables) -> bool:
    return fit.n is not None and fit.n - fit.n_covariates < ROWS_PER_VARIABLE * len(fit.names)


def _significant(fit: CanonicalTables) -> int:
    return fit.pairs_to_keep() if fit.has_tests else 0


def _of_the_sample(fit: CanonicalTables, _: Translate) -> Iterator[Caution]:
    if fit.n is None:
        return
    if _is_small(fit):
        text = _(
            "Small sample: n = {n:.12g} for {count} variables, fewer than {least} rows for each. "
            "The correlations overstate those of the population, and the coefficients would "
            "change much in another sample."
        ).format(n=fit.n, count=len(fit.names), least=ROWS_PER_VARIABLE)
        advice = _("Use fewer variables, or see what holds with cross_validate and bootstrap.")
        yield Caution("small_sample", text, advice, values={"n": fit.n})
    if fit._fractional_weight is not None:
        text = _("Weights: some are not whole, so the estimates stand but there are no tests.")
        yield Caution("weights", text, _("For tests, fit again without the weights."))
    elif fit.is_weighted:
        text = _("Weights: the tests take them as counts, and do not hold for sampling weights.")
        yield Caution("weights", text, _("If they are not counts, test without them."))
    elif (share := fit.n_incomplete / (fit.n + fit.n_incomplete)) > MANY_INCOMPLETE:
        text = _(
            "Missing values: {share:.0%} of the rows were left out. The results are biased if "
            "those differ from the rest."
        ).format(share=share)
        advice = _("Compare them with the complete rows, or leave out the variable with most gaps.")
        yield Caution("missing_values", text, advice, values={"share": share})


def _of_the_pairs(fit: CanonicalTables, _: Translate) -> Iterator[Caution]:
    if fit.ridge is not None:
        text = _(
            "Ridge: the correlations of the scores are those of the rows that chose the "
            "coefficients, and overstate. The result also depends on the variables' units."
        )
        yield Caution("ridge", text, _("Report the held-out ones, and standardize mixed units."))
        return
    kept = _significant(fit)
    yield from _ties(fit, kept, _)
    inflation = pd.concat([fit.x.variance_inflation, fit.y.variance_inflation])
    if len(high := inflation[inflation > HIGH_INFLATION]):
        text = _(
            "Collinearity: the variance inflation factor exceeds {limit} for {names}, and "
            "reaches {largest:.1f}."
        ).format(limit=HIGH_INFLATION, names=listed(high.index), largest=high.max())
        advice = _("Their coefficients are unstable: read the loadings.")
        yield Caution("collinearity", text, advice, tuple(high.index), {"inflation": high.max()})
    if (first := float(fit.correlations[1])) > NEARLY_PERFECT:
        text = _("Nearly perfect correlation: the first exceeds {limit}.")
        advice = _("Check whether a variable of one set was computed from those of the other.")
        text = text.format(limit=NEARLY_PERFECT)
        yield Caution("nearly_perfect", text, advice, (1,), {"correlation": first})
    largest = pd.concat([fit.x.redundancy, fit.y.redundancy], axis=1).max(axis=1).iloc[:kept]
    if len(slight := largest.index[largest < LOW_REDUNDANCY]):
        text = _(
            "Significant but slight: these pairs explain under {share:.0%} of the variance of "
            "either set: {pairs}."
        ).format(share=LOW_REDUNDANCY, pairs=listed(slight))
        advice = _("Report their redundancy beside their correlation.")
        yield Caution("slight", text, advice, tuple(slight.tolist()))


def _ties(fit: CanonicalTables, kept: int, _: Translate) -> Iterator[Caution]:
    """Among the significant pairs. Only equal correlations count where there are no tests, and in
    a small sample, which can tell few pairs apart and has a caution of its own.
    """
    correlations, error = fit._pairs.spectrum()[0], 0.0
    if fit.n is not None and fit.has_tests:
        correlations = correlations[:kept]
        error = 0.0 if _is_small(fit) else (fit.n - fit.n_covariates - 3) ** -0.5
    for run in tied_runs(diagnostics.fisher(correlations), error):
        if run.start < len(fit.correlations):
            pairs = tuple(k + 1 for k in run)
            ends = {"largest": float(correlations[run[0]]), "least": float(correlations[run[-1]])}
            text = _(
                "Nearly tied: the correlations of the pairs {pairs}, from {largest:.3f} to "
                "{least:.3f}, cannot be told apart, so only the space that they span is defined."
            ).format(pairs=listed(pairs), **ends)
            advice = _(
                "Interpret them together, on the circle of correlations, and not one by one."
            )
            yield Caution("nearly_tied", text, advice, pairs, ends)


def _of_the_rows(fit: CanonicalTables, _: Translate, share: float = 1.0) -> Iterator[Caution]:
    """``share`` is the part of each test's level that this fit may use, as one of several."""
    if not fit.has_data:
        return
    rows = diagnostics.canonical_rows(fit)
    distances = diagnostics.squared_distances(rows)
    cutoff = core.distance_cutoff(rows.n, rows.joint.shape[1], share * diagnostics.OUTLIER_LEVEL)
    if (outlying := distances > cutoff).any():
        text = _("Outlying rows, far from the rest by Mahalanobis's distance: {labels}.")
        advice = _("Check them for slips. If they are real, report the fit with and without them.")
        blank = Caution("outlying_rows", text, advice)
        yield _about_rows(blank, fit, outlying, distances, _)
    level = share * diagnostics.INFLUENCE_LEVEL
    without, influential = diagnostics.influence(fit, rows, level, every_row=False)
    if influential.any():
        text = _(
            "Influential rows, each of which moves the first correlation by more than its "
            "standard error: {labels}."
        )
        advice = _("Check them, and draw no conclusion that rests on them alone.")
        blank = Caution("influential_rows", text, advice)
        yield _about_rows(blank, fit, influential, np.abs(without - rows.correlations[0]), _)
    if fit.has_tests:
        yield from _normality(fit, rows, share * NORMALITY_LEVEL, _)
        yield from _skewness(fit, rows.weights, _)
    if fit._fractional_weight is None:
        yield from _bends(fit, rows, ~outlying, share * BEND_LEVEL, _)


def _about_rows(
    blank: Caution, fit: CanonicalTables, found: Mask, sizes: Floats, _: Translate
) -> Caution:
    """Fill in the rows' labels, the worst first, and add the correlation without them."""
    labels = fit.index[np.flatnonzero(found)[np.argsort(-sizes[found], kind="stable")]].tolist()
    without = diagnostics.correlation_without(fit, found)
    values = {"correlation": float(fit.score_correlations[1]), "without": without}
    effect = _("Without them the first correlation would be {without:.4f}, not {correlation:.4f}.")
    if np.isnan(without):
        effect = _("Without them a set would not vary at all.")
    text = f"{blank.text.format(labels=listed(labels))} {effect.format(**values)}"
    return replace(blank, text=text, labels=tuple(labels), values=values)


def _normality(
    fit: CanonicalTables, rows: CanonicalRows, level: float, _: Translate
) -> Iterator[Caution]:
    """Of all the variables and, since many would dilute a mixture there, of the first pair."""
    if fit.n_covariates > _MOST_COVARIATES * rows.weights.sum():
        return
    for subject, joint in (_("the variables"), rows.joint), (_("U1 and V1"), rows.joint[:, :2]):
        distances = diagnostics.squared_distances(rows._replace(joint=joint))
        skewness, skewness_p = core.mardia_skewness(joint, rows.weights)
        kurtosis, kurtosis_p = core.mardia_kurtosis(distances, rows.weights, rows.n, joint.shape[1])
        if min(skewness_p, kurtosis_p) < level:
            text = _(
                "Not normal: for {subject}, Mardia's tests give {skewness} for the skewness and "
                "{kurtosis} for the kurtosis. Outlying rows can cause that, and so can a mix of "
                "groups, whose differences the pairs would then describe."
            ).format(
                subject=subject, skewness=pvalue_text(skewness_p), kurtosis=pvalue_text(kurtosis_p)
            )
            advice = _(
                "If there are groups, use by= or partial=. Otherwise prefer permutation_test, "
                "which does not assume normal data."
            )
            values = {"skewness": skewness, "skewness_pvalue": skewness_p}
            values |= {"kurtosis": kurtosis, "kurtosis_pvalue": kurtosis_p}
            yield Caution("not_normal", text, advice, values=values)
            return


def _skewness(fit: CanonicalTables, weights: Floats, _: Translate) -> Iterator[Caution]:
    # The tests see the residuals of a partial fit. An even sample of rows shows a clear skew.
    some = slice(None, None, 1 + len(weights) // _SKEWNESS_ROWS)
    deviations = np.concatenate([fit.x.standard_deviations, fit.y.standard_deviations])
    values = kept_columns(fit._rows("Cautions")[1][some], fit._names) / deviations
    values -= np.average(values, axis=0, weights=weights[some])
    squares, shares = values**2, weights[some] / weights[some].sum()
    second, third = shares @ squares, shares @ (squares * values)
    if len(skewed := fit.names[np.abs(third) > HIGH_SKEWNESS * second**1.5]):
        text = _("Skewed data: the skewness of {names} exceeds {limit} in size.")
        text = text.format(names=listed(skewed), limit=HIGH_SKEWNESS)
        advice = _("Try their logarithms or roots, or use permutation_test.")
        yield Caution("skewed", text, advice, tuple(skewed))


def _bends(
    fit: CanonicalTables, rows: CanonicalRows, usual: Mask, level: float, _: Translate
) -> Iterator[Caution]:
    """In the first pair and the next significant ones, leaving out the outlying rows."""
    count = min(max(_significant(fit), 1), _MOST_BENT_PAIRS, len(fit.correlations))
    weights = rows.weights[usual]
    for k in range(count):
        n = weights.sum() - fit.n_covariates
        share, pvalue = core.bend(rows.u[usual, k], rows.v[usual, k], weights, n)
        if pvalue < level / count and share > LEAST_BEND:
            text = _(
                "Bent relation: between U{k} and V{k}, a curve explains {share:.0%} of what a "
                "straight line leaves ({p}). A correlation measures only the straight part."
            ).format(k=k + 1, share=share, p=pvalue_text(pvalue))
            advice = _(
                "Plot the scores. Look for groups, or transform the variables that load most."
            )
            yield Caution("bent", text, advice, (k + 1,), {"share": share, "pvalue": pvalue})


def _cell(table: pd.DataFrame, row: Hashable, column: Hashable) -> float:
    return table.loc[[row], [column]].to_numpy().item()


def _of_the_groups[T: CanonicalTables](
    groups: CanonicalGroupTables[T], _: Translate
) -> Iterator[Caution]:
    if len(groups.pooled.names) <= _WIDEST_MATRIX:
        pooled, within = groups.pooled.between_sets, groups.within_groups
        clear = (pooled.abs() > CLEAR_CORRELATION) & (within.abs() > CLEAR_CORRELATION)
        reversed_by = (pooled - within).where(clear & (pooled * within < 0), 0)
        if reversed_by.to_numpy().any():
            x, y = largest_cell(reversed_by)
            values = {"pooled": _cell(pooled, x, y), "within": _cell(within, x, y)}
            text = _(
                "Simpson's paradox: {x} and {y} have a correlation of {pooled:.2f} in all rows "
                "together, and of {within:.2f} on average within the groups. The pooled pairs "
                "partly describe how the groups differ."
            ).format(x=listed([x]), y=listed([y]), **values)
            advice = _("Read the groups' own fits, or pool them with partial=.")
            yield Caution("simpsons_paradox", text, advice, (x, y), values)
    if small := tuple(name for name, fit in groups.items() if _is_small(fit)):
        text = _(
            "Small groups: fewer than {least} rows for each variable in {names}, whose "
            "correlations overstate."
        ).format(least=ROWS_PER_VARIABLE, names=listed(small))
        yield Caution("small_groups", text, _("Pool the groups with partial=."), small)
