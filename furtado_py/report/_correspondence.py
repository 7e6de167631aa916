"""The decision and the figures of a correspondence analysis's page, simple or multiple."""

from collections.abc import Iterator, Sequence

import pandas as pd

from furtado_py._display.language import Translate, translator
from furtado_py._display.summary import Section
from furtado_py._display.tables import pvalue_text
from furtado_py.analysis.clusters import Clusters
from furtado_py.analysis.multiple.result import MultipleCorrespondenceFit
from furtado_py.analysis.point_tables import SHOWN_ROWS
from furtado_py.analysis.simple.figures import dense_table
from furtado_py.analysis.simple.inference import Ellipses, MonteCarloTest
from furtado_py.analysis.simple.result import CorrespondenceFit
from furtado_py.report._content import ALPHA, Content, Drawing

type _Fit = CorrespondenceFit | MultipleCorrespondenceFit
DESCRIBED_AXES = 3
_MAX_SHOWN_CELLS = 100_000
_MAX_TILED_CELLS = 600
_MAX_INDIVIDUALS = 2_000_000


def content_of(fit: _Fit, extras: Sequence[object], lang: str) -> Content:
    _ = translator(lang)
    content = _simple(fit, extras, _) if isinstance(fit, CorrespondenceFit) else _multiple(fit, _)
    described = min(max(fit.axes_to_keep(), 2), DESCRIBED_AXES, len(fit.inertias))
    content.decision += [" ".join(fit.describe(k).sentences(lang)) for k in range(1, described + 1)]
    for clusters in (extra for extra in extras if isinstance(extra, Clusters)):
        content.decision += clusters.summary(lang).notes
        if len(clusters.labels) <= _MAX_INDIVIDUALS:
            caption = _("The clusters, on the first two axes.")
            content.drawings.append(Drawing("clusters", caption, {"clusters": clusters}))
    return content


def _simple(fit: CorrespondenceFit, extras: Sequence[object], _: Translate) -> Content:
    simulated = next((extra for extra in extras if isinstance(extra, MonteCarloTest)), None)
    pvalue = (simulated or fit.chi2_test()).pvalue
    decision = []
    if fit.has_whole_counts and len(fit.inertias):
        verdict = _("By {test}, rows and columns are associated ({p}).")
        if pvalue > ALPHA:
            verdict = _(
                "By {test}, rows and columns may well be independent ({p}), so the map may show "
                "nothing but chance. The axes below only describe this sample."
            )
        test = _("the Monte Carlo test") if simulated else _("the chi-square test")
        decision.append(verdict.format(test=test, p=pvalue_text(pvalue)))
    reason = _("An axis is kept if its inertia reaches the mean of all axes, {mean:.4g}.")
    decision.append(_keep(fit, reason.format(mean=fit.mean_inertia), _))
    content = _content(fit, decision, _)
    cells = len(fit.rows) * len(fit.columns)
    if len(fit.inertias):
        content.drawings += _table_maps(fit, extras, _)
    if cells <= _MAX_SHOWN_CELLS:
        table = dense_table(fit, _MAX_SHOWN_CELLS)
        content.data = [Section("table", _("Contingency table"), table, "", ".10g", SHOWN_ROWS)]
        caption = _("The row profiles. Under independence each would equal the average profile.")
        content.drawings.append(Drawing("profiles", caption))
    if cells <= _MAX_TILED_CELLS:
        caption = _(
            "A tile's area is its count. Blue tiles hold more than independence predicts, and "
            "red ones fewer."
        )
        content.drawings.append(Drawing("mosaic", caption))
    return content


def _multiple(fit: MultipleCorrespondenceFit, _: Translate) -> Content:
    reason = _(
        "By Benzécri's criterion, an axis is kept if its inertia in the indicator matrix exceeds "
        "the mean, 1/Q = {mean:.4g}."
    ).format(mean=1 / len(fit.variables))
    counts = fit.frequencies
    content = _content(fit, [_keep(fit, reason, _)], _)
    formats = {_("Count"): ".10g", "%": ".1f"}
    table = pd.DataFrame(dict(zip(formats, [counts, 100 * counts / fit.n], strict=True)))
    table = table.rename_axis([_("Variable"), _("Category")])
    content.data = [Section("frequencies", _("Frequencies"), table, "", formats, 2 * SHOWN_ROWS)]
    if len(fit.inertias):
        caption = _("The categories. Those near each other are chosen by similar individuals.")
        content.drawings.append(Drawing("map", caption))
        if len(fit.categories.supplementary):
            caption = _("The supplementary categories, each at the mean of those who chose it.")
            content.drawings.append(Drawing("supplementary", caption))
        if len(fit.measurements):
            caption = _("The measurements' correlations with the axes.")
            content.drawings.append(Drawing("measurements", caption))
        if fit.has_individuals and len(fit.is_supplementary) <= _MAX_INDIVIDUALS:
            caption = _("The individuals. A marker's area is the number of rows at that place.")
            content.drawings.append(Drawing("individuals", caption))
        caption = _("The share of each axis's variance that each variable explains.")
        content.drawings.append(Drawing("variables", caption))
        for k in fit.inertias.index[:2]:
            caption = _("The categories' contributions to axis {k}.").format(k=k)
            content.drawings.append(Drawing("contributions", caption, {"axis": k}))
    return content


def _content(fit: _Fit, decision: list[str], _: Translate) -> Content:
    scree = None
    if len(fit.inertias) > 1:
        scree = Drawing("scree", _("The inertia of each axis, and its share."))
        shown = _("The map of the first two axes shows {share:.1f}% of the inertia.")
        decision.append(shown.format(share=fit.percent.iloc[:2].sum()))
    return Content(_("Which axes to keep"), decision, scree, [])


def _keep(fit: _Fit, reason: str, _: Translate) -> str:
    count, computed = fit.axes_to_keep(), len(fit.inertias)
    if not computed:
        return _("There is no axis to keep, since the data show no association.")
    if not count:
        return f"{_('Keep no axis.')} {reason}"
    if count > computed:
        verdict = _("Keep the first {k} axes, of which this fit holds only {computed}.")
    elif count == 1:
        verdict = _("Keep the first axis, with {share:.1f}% of the inertia.")
    else:
        verdict = _("Keep the first {k} axes, with {share:.1f}% of the inertia.")
    verdict = verdict.format(k=count, computed=computed, share=fit.percent.iloc[:count].sum())
    uncomputed = fit.total_inertia - fit.inertias.sum()
    if isinstance(fit, CorrespondenceFit) and count == computed and uncomputed > fit.mean_inertia:
        verdict += " " + _("Later axes were not computed, and may qualify too.")
    return f"{verdict} {reason}"


def _table_maps(
    fit: CorrespondenceFit, extras: Sequence[object], _: Translate
) -> Iterator[Drawing]:
    caption = _(
        "The symmetric map. Rows near each other have similar profiles, and so have columns. "
        "Between a row and a column, read the direction from the origin, not the distance."
    )
    yield Drawing("map", caption)
    for ellipses in (extra for extra in extras if isinstance(extra, Ellipses)):
        caption = _("The {percent:g}% confidence regions of the points.")
        percent = 100 * ellipses.confidence
        yield Drawing("map", caption.format(percent=percent), {"ellipses": ellipses})
    if len(fit.inertias) > 1 and len(fit.columns) <= SHOWN_ROWS:
        caption = _(
            "The contribution biplot. The longer a column's arrow along an axis, the more it "
            "contributes to that axis. The rows' areas are their masses."
        )
        options = {"map": "rowgreen", "arrows": (False, True), "mass": (True, False)}
        yield Drawing("map", caption, options)
    for side, caption in (
        ("rows", _("The rows' contributions to the first axis.")),
        ("columns", _("The columns' contributions to the first axis.")),
    ):
        yield Drawing("contributions", caption, {"side": side})
