"""The advice and the figures of a canonical analysis's page."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.canonical.significance import leading_rejections
from furtado_py._display.language import Translate
from furtado_py.analysis.canonical import CanonicalFit, CanonicalGroups, PermutationTest
from furtado_py.analysis.canonical.figures import pvalue_text
from furtado_py.analysis.canonical.tables import largest_cell
from furtado_py.errors import quoted
from furtado_py.report._content import ALPHA, Content, Drawing

ROWS_PER_VARIABLE = 10
HIGH_INFLATION = 10
HIGH_SKEWNESS = 2
NEARLY_PERFECT = 0.999
LOW_REDUNDANCY = 0.02
MANY_INCOMPLETE = 0.05
CLEAR_CORRELATION = 0.1
_MAX_DESCRIBED = 5
_MAX_IN_MATRIX = 1000
_MAX_IN_GRID = 100_000


def content_of(
    result: CanonicalFit | CanonicalGroups, extras: list[object], _: Translate
) -> Content:
    groups = result if isinstance(result, CanonicalGroups) else None
    fit = result.pooled if isinstance(result, CanonicalGroups) else result
    permutation = next((extra for extra in extras if isinstance(extra, PermutationTest)), None)
    kept, decision = _decision(fit, permutation, _)
    cautions = list(_cautions(fit, kept, _))
    if groups is not None:
        decision = [_("All rows together") + ". " + decision[0], *decision[1:]]
        cautions = [*_group_cautions(groups, _), *cautions]
        if fit.ridge is None:
            counts = ", ".join(
                f"{name}: {own.pairs_to_keep(ALPHA)}" for name, own in groups.items()
            )
            decision.append(_("Pairs to keep within each group: {counts}.").format(counts=counts))
    scree = Drawing("scree", _("The canonical correlations."))
    if fit.ridge is None:
        caption = _("The canonical correlations, with the p-values by {test}.")
        scree = Drawing(
            "scree", caption.format(test=_test_name(permutation, _)), {"test": permutation}
        )
    drawings = list(_drawings(fit, groups is not None, _))
    return Content(_("Which pairs to keep"), decision, cautions, scree, drawings)


def _test_name(permutation: pd.DataFrame | None, _: Translate) -> str:
    return _("Rao's sequential F") if permutation is None else _("the permutation test")


def _decision(
    fit: CanonicalFit, permutation: pd.DataFrame | None, _: Translate
) -> tuple[int, list[str]]:
    """The permutation test decides where there is one, since it assumes less."""
    if permutation is None and fit.ridge is not None:
        return 0, [
            _(
                "The classical tests do not hold with a ridge. Keep the pairs whose correlation "
                "survives cross-validation."
            )
        ]
    pvalues = (fit.test("wilks") if permutation is None else permutation)["pvalue"].to_numpy()
    kept = leading_rejections(pvalues, ALPHA)
    test = _test_name(permutation, _)
    if kept == 0:
        verdict = _("Keep no pair: by {test}, the sets may well be unrelated ({p}).")
    elif kept == 1:
        verdict = _("Keep the first pair: by {test}, it is significant at the 5% level ({p}).")
    else:
        verdict = _(
            "Keep the first {k} pairs: by {test}, each is significant at the 5% level ({p} for "
            "the last)."
        )
    sentences = [verdict.format(k=kept, test=test, p=pvalue_text(pvalues[max(kept - 1, 0)]))]
    if 0 < kept < len(pvalues):
        rest = _("From pair {k} on, the correlations cannot be told from zero ({p}).")
        sentences[0] += " " + rest.format(k=kept + 1, p=pvalue_text(pvalues[kept]))
    if len(pvalues) < len(fit.correlations):
        sentences[0] += " " + _("With a ridge, later pairs are not tested: cross-validate them.")
    if permutation is not None and fit.ridge is None and fit.pairs_to_keep(ALPHA) != kept:
        other = _("Rao's F, which assumes normal data, would keep {k}.")
        sentences[0] += " " + other.format(k=fit.pairs_to_keep(ALPHA))
    described = _(
        "Pair {k} has a correlation of {rho:.4f}. The largest loadings are those of {x} on U{k} "
        "({a:.2f}) and of {y} on V{k} ({b:.2f}). V{k} explains {of_x:.1%} of the variance of X, "
        "and U{k} explains {of_y:.1%} of that of Y."
    )
    for k in range(1, min(kept, _MAX_DESCRIBED) + 1):
        a, b = fit.x.loadings[k], fit.y.loadings[k]
        x, y = a.abs().idxmax(), b.abs().idxmax()
        shares = {"of_x": fit.x.redundancy[k], "of_y": fit.y.redundancy[k]}
        leading = {"x": quoted([x]), "y": quoted([y]), "a": a[x], "b": b[y]}
        sentences.append(described.format(k=k, rho=fit.score_correlations[k], **leading, **shares))
    return kept, sentences


def _is_small(fit: CanonicalFit) -> bool:
    return fit.n - fit.n_covariates < ROWS_PER_VARIABLE * len(fit.names)


def _cautions(fit: CanonicalFit, kept: int, _: Translate) -> Iterator[str]:
    if _is_small(fit):
        yield _(
            "Small sample: n = {n:.12g} for {count} variables, fewer than {least} rows for each. "
            "The correlations overstate those of the population, and the coefficients would "
            "change much in another sample."
        ).format(n=fit.n, count=len(fit.names), least=ROWS_PER_VARIABLE)
    if fit.ridge is not None:
        yield _(
            "Ridge: the correlations of the scores are those of the rows that chose the "
            "coefficients, and overstate. The result also depends on the variables' units."
        )
    else:
        inflation = pd.concat([fit.x.variance_inflation, fit.y.variance_inflation])
        if len(high := inflation[inflation > HIGH_INFLATION]):
            yield _(
                "Collinearity: the variance inflation factor exceeds {limit} for {names}, and "
                "reaches {largest:.1f}. Their coefficients are unstable: read the loadings."
            ).format(limit=HIGH_INFLATION, names=quoted(high.index), largest=high.max())
        if fit.correlations[1] > NEARLY_PERFECT:
            yield _(
                "Nearly perfect correlation: check whether a variable of one set was computed "
                "from those of the other."
            )
    largest = np.maximum(fit.x.redundancy, fit.y.redundancy).iloc[:kept]
    if len(slight := largest.index[largest < LOW_REDUNDANCY]):
        yield _(
            "Significant but slight: these pairs explain under {share:.0%} of the variance of "
            "either set: {pairs}."
        ).format(share=LOW_REDUNDANCY, pairs=quoted(slight))
    if fit.ridge is None and len(skewed := _skewed(fit)):
        yield _(
            "Skewed data: the skewness of {names} exceeds {limit} in size. The classical tests "
            "assume normal data, and the permutation test does not."
        ).format(names=quoted(skewed), limit=HIGH_SKEWNESS)
    if fit.is_weighted:
        yield _("Weights: the tests take them as counts, and do not hold for sampling weights.")
    elif (share := fit.n_incomplete / (fit.n + fit.n_incomplete)) > MANY_INCOMPLETE:
        yield _(
            "Missing values: {share:.0%} of the rows were left out. The results are biased if "
            "those differ from the rest."
        ).format(share=share)


def _skewed(fit: CanonicalFit) -> list[Any]:
    if fit._analysed is None:
        return []
    # The tests see the residuals of a partial fit. An even sample of rows shows a clear skew.
    rows = fit._analysed[:: 1 + len(fit._analysed) // 50_000]
    values = pd.DataFrame(fit._kept(rows))
    skewness = ((values - values.mean()) / values.std()).skew()
    return list(fit.names[skewness.abs().to_numpy() > HIGH_SKEWNESS])


def _group_cautions(groups: CanonicalGroups, _: Translate) -> Iterator[str]:
    if len(groups.pooled.names) <= _MAX_IN_MATRIX:
        pooled, within = groups.pooled.between_sets, groups.within_groups
        clear = np.minimum(pooled.abs(), within.abs()) > CLEAR_CORRELATION
        reversed_by = (pooled - within).where(clear & (pooled * within < 0), 0)
        if reversed_by.to_numpy().any():
            x, y = largest_cell(reversed_by)
            yield _(
                "Simpson's paradox: {x} and {y} have a correlation of {pooled:.2f} in all rows "
                "together, and of {within:.2f} on average within the groups. The pooled pairs "
                "partly describe how the groups differ."
            ).format(x=quoted([x]), y=quoted([y]), pooled=pooled.at[x, y], within=within.at[x, y])
    if small := [name for name, fit in groups.items() if _is_small(fit)]:
        yield _(
            "Small groups: fewer than {least} rows for each variable in {names}, whose "
            "correlations overstate."
        ).format(least=ROWS_PER_VARIABLE, names=quoted(small))


def _drawings(fit: CanonicalFit, grouped: bool, _: Translate) -> Iterator[Drawing]:
    pairs = len(fit.correlations)
    narrow = len(fit.names) <= _MAX_IN_MATRIX
    if fit.has_data:
        yield Drawing("scores", _("The scores of the first pair of canonical variates."))
        if grouped and narrow:
            caption = _("Least-squares lines within each group and, dashed, for all rows together.")
            yield Drawing("lines", caption)
    yield Drawing(
        "loadings", _("Loadings: each variable's correlation with its own set's variate.")
    )
    if pairs > 1:
        caption = _(
            "The circle of correlations. Variables near the rim and near each other are "
            "positively correlated."
        )
        yield Drawing("circle", caption)
    if fit.has_data and pairs > 1 and len(fit.index) <= _MAX_IN_GRID:
        caption = _("Each V against each U. The shaded panels are the canonical pairs.")
        yield Drawing("pairs", caption, {"pairs": range(1, min(pairs, 3) + 1)})
    if narrow:
        yield Drawing("heatmap", _("The correlations within each set and between the sets."))
