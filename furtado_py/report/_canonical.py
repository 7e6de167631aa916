"""The advice and the figures of a canonical analysis's page."""

from collections.abc import Iterator

from furtado_py._core.canonical.significance import leading_rejections
from furtado_py._display.language import Translate
from furtado_py._display.tables import pvalue_text
from furtado_py.analysis.canonical.inference import PermutationTest
from furtado_py.analysis.canonical.result import CanonicalFit, CanonicalGroups
from furtado_py.analysis.canonical.summary import held_out_lead
from furtado_py.errors import quoted
from furtado_py.report._content import ALPHA, Content, Drawing

_MAX_DESCRIBED = 5
_MAX_IN_MATRIX = 1000
_MAX_IN_GRID = 100_000


def content_of(
    result: CanonicalFit | CanonicalGroups, extras: list[object], _: Translate
) -> Content:
    groups = result if isinstance(result, CanonicalGroups) else None
    fit = result.pooled if isinstance(result, CanonicalGroups) else result
    permutation = next((extra for extra in extras if isinstance(extra, PermutationTest)), None)
    decision = [*held_out_lead(fit, _), *_decision(fit, permutation, _)]
    if groups is not None:
        decision[0] = _("All rows together") + ". " + decision[0]
        if fit.has_tests:
            counts = ", ".join(
                f"{name}: {own.pairs_to_keep(ALPHA)}" for name, own in groups.items()
            )
            decision.append(_("Pairs to keep within each group: {counts}.").format(counts=counts))
    scree = Drawing("scree", _("The canonical correlations."))
    if fit.has_tests:
        caption = _("The canonical correlations, with the p-values by {test}.")
        test = fit.test("exact") if permutation is None else permutation
        scree = Drawing("scree", caption.format(test=_test_name(permutation, _)), {"test": test})
    drawings = list(_drawings(fit, groups is not None, _))
    return Content(_("Which pairs to keep"), decision, scree, drawings)


def _test_name(permutation: PermutationTest | None, _: Translate) -> str:
    return _("Wilks' exact test") if permutation is None else _("the permutation test")


def _decision(fit: CanonicalFit, permutation: PermutationTest | None, _: Translate) -> list[str]:
    """The permutation test decides where there is one, since it assumes less."""
    if permutation is None and fit.ridge is not None:
        return [
            _(
                "The classical tests do not hold with a ridge. Keep the pairs whose correlation "
                "survives cross-validation."
            )
        ]
    if permutation is None and not fit.has_tests:
        untested = _("This fit has no tests, so judge each pair by its correlation and redundancy.")
        return [untested, *_described(fit, len(fit.correlations), _)]
    pvalues = (fit.test("exact") if permutation is None else permutation)["pvalue"].to_numpy()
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
    exact = fit.pairs_to_keep(ALPHA) if fit.has_tests else kept
    if exact > kept == len(fit.correlations):
        more = _("This fit holds no further pair, and {k} are significant in all.")
        sentences[0] += " " + more.format(k=exact)
    elif exact != kept:
        other = _("The exact test, which assumes normal data, would keep {k}.")
        sentences[0] += " " + other.format(k=exact)
    return [*sentences, *_described(fit, kept, _)]


def _described(fit: CanonicalFit, count: int, _: Translate) -> Iterator[str]:
    described = _(
        "Pair {k} has a correlation of {rho:.4f}. The largest loadings are those of {x} on U{k} "
        "({a:.2f}) and of {y} on V{k} ({b:.2f}). V{k} explains {of_x:.1%} of the variance of X, "
        "and U{k} explains {of_y:.1%} of that of Y."
    )
    rho = fit.score_correlations
    for k in range(1, min(count, _MAX_DESCRIBED) + 1):
        a, b = fit.x.loadings[k], fit.y.loadings[k]
        x, y = int(a.abs().argmax()), int(b.abs().argmax())
        shares = {"of_x": fit.x.redundancy[k], "of_y": fit.y.redundancy[k]}
        names = {"x": quoted([a.index[x]]), "y": quoted([b.index[y]])}
        yield described.format(k=k, rho=rho[k], a=a.iloc[x], b=b.iloc[y], **names, **shares)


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
    if fit.has_data:
        caption = _(
            "Each row's squared Mahalanobis distance against its chi-square quantile. Normal data "
            "follow the line."
        )
        yield Drawing("distances", caption)
        yield Drawing("influence", _("The first canonical correlation without each row in turn."))
