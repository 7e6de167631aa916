"""Which variables, categories and measurements are tied to an axis, or to a cluster."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtr

from furtado_py._core.correspondence.description import r2_pvalues
from furtado_py._core.correspondence.indicator import Indicator
from furtado_py._display.language import Translate
from furtado_py._display.summary import Section
from furtado_py._inputs.answers import Answers
from furtado_py._inputs.kinds import Label
from furtado_py.analysis import axis_words, clusters
from furtado_py.analysis.axis_words import NAMED_POINTS, AxisDescription, descending
from furtado_py.analysis.multiple.tables import MultipleTables
from furtado_py.analysis.point_tables import headed_section
from furtado_py.analysis.wording import listed

ALPHA = 0.05


@dataclass(frozen=True, eq=False, repr=False)
class MultipleAxis(AxisDescription):
    """One axis of a multiple analysis. See `MultipleCorrespondenceFit.describe`.

    Attributes
    ----------
    axis : int
    percent : float
    negative, positive : tuple
        The categories of each side that contribute more than the average, the largest first.
    variables : DataFrame
        ``eta2`` and the ``pvalue`` of its F test, for active and supplementary variables, by eta².
    categories : DataFrame
        ``coordinate``, ``contribution`` (NaN if supplementary), ``cos2``, ``v_test`` and its
        two-sided ``pvalue``, from the most positive v-test to the most negative.
    measurements : DataFrame
        ``correlation`` and the ``pvalue`` of its t test, by correlation.
    """

    negative: tuple[Label, ...]
    positive: tuple[Label, ...]
    variables: pd.DataFrame
    categories: pd.DataFrame
    measurements: pd.DataFrame

    def _sentences(self, _: Translate) -> list[str]:
        opposed = axis_words.opposition((self.negative, self.positive), _)
        sentences = [_("It {opposes}").format(opposes=opposed)]
        placed = self.categories[self.categories["contribution"].isna()]
        # Some of many categories pass by chance, so name only those that pass Bonferroni's test.
        tied = placed["v_test"][placed["pvalue"] <= ALPHA / max(len(placed), 1)]
        sides = {
            _("Supplementary categories on the negative side: {names}."): tied[tied < 0][::-1],
            _("Supplementary categories on the positive side: {names}."): tied[tied > 0],
        }
        for words, side in sides.items():
            if len(side):
                sentences.append(words.format(names=listed(side.index[:NAMED_POINTS])))
        significant = self.measurements["pvalue"] <= ALPHA / max(len(self.measurements), 1)
        correlations = self.measurements["correlation"][significant]
        strongest = correlations.sort_values(key=np.abs, ascending=False).head(NAMED_POINTS)
        if len(strongest):
            names = ", ".join(f"{listed((name,))} (r = {r:.2f})" for name, r in strongest.items())
            sentences.append(_("It correlates with {names}.").format(names=names))
        return sentences

    def _sections(self, _: Translate) -> list[Section]:
        variables, categories = (
            table[~(table["pvalue"] > ALPHA)] for table in (self.variables, self.categories)
        )
        note = _(
            "Those with p ≤ 0.05. Active variables shaped the axis, so their p-values only rank "
            "them."
        )
        return [
            *headed_section("variables", _("Variables"), variables, _, note),
            *headed_section("categories", _("Categories"), categories, _, note),
            *headed_section("measurements", _("Measurements"), self.measurements, _),
        ]


def describe(fit: MultipleTables, axis: int = 1) -> MultipleAxis:
    """What an axis opposes, and which variables, categories and measurements are tied to it.

    Active variables shaped the axis, so their p-values only rank them. See Husson, Lê and
    Pagès (2010), chapter 3.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.multiple_correspondence(fp.datasets.penguins()[["species", "island"]])
    >>> fit.describe(1).positive
    (('island', 'Dream'), ('species', 'Chinstrap'))
    """
    axis = axis_words.checked_axis(axis, len(fit.inertias))
    active = axis_words.on_one_axis(fit.categories, axis)
    tables = _variables(fit, axis), _categories(fit, active, axis), _measurements(fit, axis)
    return MultipleAxis(axis, float(fit.percent[axis]), *axis_words.poles(active), *tables)


def cluster(
    fit: MultipleTables,
    n_clusters: int | None = None,
    *,
    n_axes: int | None = None,
    consolidate: bool = True,
) -> clusters.Clusters:
    """Clusters of the active individuals by their coordinates, and what marks each.

    The method and its options are those of `CorrespondenceFit.cluster`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.multiple_correspondence(fp.datasets.penguins()[["species", "island"]])
    >>> fit.cluster(3).sizes.tolist()
    [124, 152, 68]
    """
    survey, solution = fit._data, fit._method_fit
    n_axes = clusters.axes_to_cluster(n_axes, len(fit.inertias), solution.is_cut)
    active, given = survey.active, survey.active_weights
    cloud = solution.axes.individuals(active.indicator, given, n_axes)
    grouping = clusters.group(cloud, n_clusters, consolidate)
    weights = np.ones(len(active.index)) if given is None else given * (fit.effective_n / fit.n)
    answers = Answers(active.variables + survey.extra_variables.variables, active.index)
    membership = Indicator((grouping.groups,), (len(grouping.numbers),))
    counts, sizes = membership.cross(answers.indicator, weights), membership.counts(weights)
    marks, means = grouping.count_table(counts, sizes, answers.categories, mid_p=True), None
    if survey.measured is not None:
        means = grouping.mean_table(survey.measured[~survey.extra_individuals], weights)
    return grouping.described(active.index, "individuals", answers.categories, marks, means)


def _variables(fit: MultipleTables, axis: int) -> pd.DataFrame:
    eta2 = np.concatenate([fit.eta2[axis], fit.supplementary_eta2[axis]])
    sizes = np.array([*fit._levels.indicator.sizes, *fit._extra_levels.indicator.sizes], float)
    names = pd.Index(
        [*fit.variables, *fit.supplementary_eta2.index], name="variable", tupleize_cols=False
    )
    pvalues = r2_pvalues(eta2, sizes - 1, fit.effective_n)
    return descending(pd.DataFrame({"eta2": eta2, "pvalue": pvalues}, names), "eta2")


def _categories(fit: MultipleTables, active: pd.DataFrame, axis: int) -> pd.DataFrame:
    table, extra = active.assign(v_test=fit.categories.v_tests[axis]), fit.categories.supplementary
    if len(extra):
        fields = {"coordinate": extra.principal, "cos2": extra.cos2, "v_test": extra.v_tests}
        table = pd.concat([table, pd.DataFrame({k: v[axis] for k, v in fields.items()})])
    return descending(table.assign(pvalue=2 * ndtr(-table["v_test"].abs())), "v_test")


def _measurements(fit: MultipleTables, axis: int) -> pd.DataFrame:
    correlations = fit.measurements[axis]
    sizes = np.empty(0) if fit._measured is None else fit._measured[1]
    pvalues = r2_pvalues(correlations.to_numpy() ** 2, 1, sizes)
    return descending(pd.DataFrame({"correlation": correlations, "pvalue": pvalues}), "correlation")
