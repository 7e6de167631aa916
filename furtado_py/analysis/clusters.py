"""Clusters of the points of a correspondence analysis, and what marks each."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import ndtri

from furtado_py._core.clustering import ward
from furtado_py._core.clustering.marks import count_marks, mean_marks
from furtado_py._core.correspondence.decomposition import PointCloud
from furtado_py._core.types import Floats, Indices
from furtado_py._display.language import Translate, translator
from furtado_py._display.summary import PrintsAsSummary, Section, Summary
from furtado_py.analysis.point_tables import headed_section
from furtado_py.analysis.points import on_axes
from furtado_py.analysis.wording import listed
from furtado_py.errors import InputError, check_count

DEFAULT_AXES = 5
MAX_CLUSTERS = 1000
SHOWN_MARKS = 8
NAMED_MARKS = 4
ALPHA = 0.05


@dataclass(frozen=True, eq=False, repr=False)
class Clusters(PrintsAsSummary):
    """Clusters, numbered from 1 along the first axis. It prints as its ``summary()``.

    Attributes
    ----------
    labels : Series
        The cluster of each active individual, row or column (the ``side``).
    side : str
    sizes, masses : Series
        How many of them each cluster has, and its share of their weight.
    centres : DataFrame
        Principal coordinates on the axes that were used.
    explained : float
        The share of those axes' inertia that lies between the clusters.
    gains : Series
        The inertia that Ward's tree adds between the clusters by its split into 2, 3, … of them.
    marks : DataFrame
        For each cluster and category (or column of a table), from the highest ``v_test``: the
        ``percent`` of the cluster that has it, the same ``overall``, the percentage
        ``of_category`` that is in the cluster, and a two-sided hypergeometric ``pvalue``.
    measurements : DataFrame
        For each cluster and measurement: the ``mean``, the same ``overall``, ``v_test`` and
        ``pvalue``.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.multiple_correspondence(fp.datasets.penguins()[["species", "island"]])
    >>> fit.cluster(3).marks.loc[1].index[0]
    ('species', 'Gentoo')
    """

    labels: pd.Series
    side: str
    sizes: pd.Series
    masses: pd.Series
    centres: pd.DataFrame
    explained: float
    gains: pd.Series
    marks: pd.DataFrame
    measurements: pd.DataFrame
    _categories: pd.Index

    def sentences(self, lang: str = "en") -> list[str]:
        """Each cluster in words, in English (``"en"``) or Portuguese (``"pt"``)."""
        _ = translator(lang)
        return [" ".join(self._words(cluster, _)) for cluster in self.sizes.index]

    def summary(self, lang: str = "en") -> Summary:
        """The clusters as tables, in English (``"en"``) or Portuguese (``"pt"``)."""
        _ = translator(lang)
        centres = self.centres.rename(columns=lambda k: _("Axis {k}").format(k=k)).iloc[:, :5]
        sizes = pd.DataFrame({_("Size"): self.sizes, "%": 100 * self.masses}).join(centres)
        formats = dict.fromkeys(centres, ".3f") | {_("Size"): ".0f", "%": ".1f"}
        sizes = sizes.rename_axis(index=_("Cluster"), columns=None)
        sections = [Section("clusters", _("Clusters"), sizes, "", formats)]
        note = _(
            "Each cluster's highest v-tests, with p ≤ 0.05. Active variables made the clusters, so "
            "their p-values only rank them."
        )
        if self.marks["pvalue"].isna().all():
            note = _("The cells are not whole counts, so this test does not apply to them.")
        marks = self._positive.groupby(level=0).head(SHOWN_MARKS)
        title = _("What marks each cluster")
        sections += headed_section("cluster_marks", title, marks, _, note, ".1f", None)
        title = _("Measurements by cluster")
        sections += headed_section("cluster_means", title, self.measurements, _, "", ".4g", None)
        about = _(
            "{count} clusters by Ward's method, with {share:.1f}% of the inertia on the axes used "
            "({axes})."
        ).format(count=len(self.sizes), share=100 * self.explained, axes=self.centres.shape[1])
        return Summary(_("Clusters"), tuple(sections), (about, *self.sentences(lang)))

    @property
    def _positive(self) -> pd.DataFrame:
        """The categories that a cluster has in excess: significantly, where there are tests."""
        is_above = self.marks["percent"] > self.marks["overall"] * (1 + 1e-9)
        return self.marks[is_above & ~(self.marks["pvalue"] > ALPHA)]

    def _words(self, cluster: int, _: Translate) -> Iterator[str]:
        about = {"k": cluster, "share": 100 * self.masses[cluster]}
        marked = self._positive
        is_marked = cluster in marked.index.get_level_values(0)
        own = tuple(marked.xs(cluster).index[:NAMED_MARKS]) if is_marked else ()
        if own:
            words = _("Cluster {k} ({share:.1f}%) is marked by {names}.")
            yield words.format(names=listed(own, self._categories), **about)
        else:
            yield _("Nothing marks cluster {k} ({share:.1f}%) clearly.").format(**about)
        if self.side != "individuals":
            members = tuple(self.labels.index[self.labels == cluster])
            yield _("It holds {names}.").format(names=listed(members, self.labels.index))


@dataclass(frozen=True, eq=False)
class Grouping:
    """The points of a cloud in clusters, before anything describes them."""

    cloud: PointCloud
    groups: Indices
    gains: Floats

    @property
    def numbers(self) -> pd.Index:
        return pd.RangeIndex(1, int(self.groups.max()) + 2, name="cluster")

    def described(
        self,
        labels: pd.Index,
        side: str,
        categories: pd.Index,
        marks: pd.DataFrame,
        means: pd.DataFrame | None = None,
    ) -> Clusters:
        points, masses, numbers = self.cloud.principal, self.cloud.masses, self.numbers
        total = float(masses @ np.square(points - masses @ points).sum(axis=1))
        splits = pd.RangeIndex(2, len(self.gains) + 2, name="clusters")
        if means is None:
            means = pd.DataFrame(columns=["mean", "overall", "v_test", "pvalue"], dtype=float)
        return Clusters(
            labels=pd.Series(self.groups + 1, labels, name="cluster"),
            side=side,
            sizes=pd.Series(np.bincount(self.groups), numbers, name="size"),
            masses=pd.Series(np.bincount(self.groups, masses), numbers, name="mass"),
            centres=on_axes(ward.group_centres(points, masses, self.groups), numbers),
            explained=ward.between_inertia(points, masses, self.groups) / total,
            gains=pd.Series(self.gains, splits, name="gain"),
            marks=marks,
            measurements=means,
            _categories=categories,
        )

    def count_table(
        self,
        counts: Floats,
        sizes: Floats,
        categories: pd.Index,
        *,
        mid_p: bool,
        tested: bool = True,
    ) -> pd.DataFrame:
        """The marks of ``counts``, which has a row for each cluster, of these ``sizes``.

        Unless ``tested``, they are only ranked, by an excess that does not depend on their unit.
        """
        marks = count_marks(counts, sizes[:, None], mid_p=mid_p)
        # Where the p-value is too small for a float, the normal approximation keeps the order.
        n, shares = sizes.sum(), marks.overall / 100
        variances = (sizes * (n - sizes) / n)[:, None] * shares * (1 - shares)
        deviates = np.abs(counts - sizes[:, None] * shares) / np.sqrt(np.maximum(variances, 1e-300))
        signs = np.sign(marks.of_group - marks.overall)
        beyond = signs * np.maximum(deviates, -ndtri(5e-324))
        fields = {
            "percent": marks.of_group,
            "overall": marks.overall,
            "of_category": marks.of_category,
            "v_test": np.where(np.isinf(marks.v_tests), beyond, marks.v_tests),
            "pvalue": marks.pvalues,
        }
        if tested:
            return self._stacked(fields, categories)
        ranked = self._stacked(fields | {"v_test": signs * deviates}, categories)
        return ranked.assign(v_test=np.nan, pvalue=np.nan)

    def mean_table(self, measured: pd.DataFrame, weights: Floats) -> pd.DataFrame:
        marks = mean_marks(measured.to_numpy(), self.groups, len(self.numbers), weights)
        fields = {
            "mean": marks.means,
            "overall": np.broadcast_to(marks.overall_means, marks.means.shape),
            "v_test": marks.v_tests,
            "pvalue": marks.pvalues,
        }
        return self._stacked(fields, measured.columns.rename("measurement"))

    def _stacked(self, fields: dict[str, Floats], labels: pd.Index) -> pd.DataFrame:
        orders = np.argsort(-fields["v_test"], axis=1, kind="stable")
        own = labels[orders.ravel()]
        levels = [own.get_level_values(level) for level in range(own.nlevels)]
        index = pd.MultiIndex.from_arrays([self.numbers.repeat(len(labels)), *levels])
        columns = {k: np.take_along_axis(v, orders, axis=1).ravel() for k, v in fields.items()}
        return pd.DataFrame(columns, index)


def axes_to_cluster(n_axes: int | None, held: int, is_cut: bool) -> int:
    """By default the axes that the fit was asked for (``is_cut``), or else the first five."""
    if not held:
        raise InputError("This fit has no axis, so there is nothing to cluster on.")
    if n_axes is not None:
        return check_count("n_axes", n_axes, most=held)
    return held if is_cut else min(held, DEFAULT_AXES)


def group(cloud: PointCloud, n_clusters: int | None, consolidate: bool) -> Grouping:
    points = cloud.principal
    leaves = ward.distinct(points, cloud.masses)
    if n_clusters is not None:
        n_clusters = check_count("n_clusters", n_clusters, least=2, most=MAX_CLUSTERS)
        if n_clusters > len(leaves.masses):
            raise InputError(
                f"n_clusters is {n_clusters}, but these axes have only {len(leaves.masses)} "
                "different points."
            )
    return Grouping(cloud, *ward.partition(points, cloud.masses, leaves, n_clusters, consolidate))
