"""What a contingency table shows: its axes in words, clusters, a test and ellipses."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from furtado_py._core.clustering.ward import members
from furtado_py._core.correspondence.contingency import ChiSquareTest, densified
from furtado_py._core.resampling.batches import check_resamples, generator, pvalue_among
from furtado_py._core.resampling.ellipses import bootstrap_ellipses
from furtado_py._core.resampling.random_tables import check_total, null_statistics
from furtado_py._display.language import Translate, translator
from furtado_py._display.progress import progress
from furtado_py._display.summary import PVALUE, Section, Summary
from furtado_py._inputs.counts import check_whole, refuse_dense
from furtado_py._inputs.kinds import Seed
from furtado_py.analysis import axis_words, clusters
from furtado_py.analysis.point_tables import SHOWN_ROWS, headed_section
from furtado_py.analysis.simple.tables import CorrespondenceTables
from furtado_py.errors import InputError, check_choice, check_count, check_fraction


@dataclass(frozen=True)
class MonteCarloTest:
    """Pearson's ``statistic``, and its ``pvalue`` among ``n_resamples`` random tables.

    See `CorrespondenceFit.monte_carlo_test`.
    """

    statistic: float
    pvalue: float
    n_resamples: int

    def summary(self, lang: str = "en") -> Summary:
        """The test as a table, in English (``"en"``) or Portuguese (``"pt"``)."""
        _ = translator(lang)
        note = _("The random tables have the same margins, and no association.")
        count = {_("Random tables"): self.n_resamples}
        section = pearson_section("monte_carlo_test", self, count, note, _)
        return Summary(_("Monte Carlo test"), (section,))


def pearson_section(
    key: str, test: ChiSquareTest | MonteCarloTest, count: dict[str, int], note: str, _: Translate
) -> Section:
    cells = {_("Chi-square"): test.statistic, **count, _("p-value"): test.pvalue}
    formats = dict(zip(cells, [".4f", ".0f", PVALUE], strict=True))
    return Section(key, _("Test of independence"), pd.DataFrame(cells, ["Pearson"]), note, formats)


@dataclass(frozen=True, eq=False)
class Ellipses:
    """Confidence ellipses in principal coordinates. See `CorrespondenceFit.ellipses`.

    Attributes
    ----------
    rows, columns : DataFrame
        The centre ``x`` and ``y``, the full ``width`` and ``height``, and the ``angle`` of the
        width in degrees, as `matplotlib.patches.Ellipse` takes them.
    axes : tuple of int
    confidence : float
    n_resamples : int
    """

    rows: pd.DataFrame
    columns: pd.DataFrame
    axes: tuple[int, ...]
    confidence: float
    n_resamples: int

    def summary(self, lang: str = "en") -> Summary:
        """The ellipses as tables, in English (``"en"``) or Portuguese (``"pt"``)."""
        _ = translator(lang)
        names = {"width": _("Width"), "height": _("Height"), "angle": _("Angle")}
        names |= {
            name: _("Axis {k}").format(k=axis) for name, axis in zip("xy", self.axes, strict=False)
        }
        shown = ["x", "width"] if len(self.axes) == 1 else ["x", "y", "width", "height", "angle"]
        formats = {names[name]: ".1f" if name == "angle" else ".3f" for name in shown}
        sections = (
            Section(key, title, frame[shown].rename(columns=names), "", formats, SHOWN_ROWS)
            for key, title, frame in [
                ("row_ellipses", _("Ellipses of the rows"), self.rows),
                ("column_ellipses", _("Ellipses of the columns"), self.columns),
            ]
        )
        note = _(
            "{percent}% regions for each point's population profile on this map, from {count} "
            "resamples."
        ).format(percent=f"{100 * self.confidence:g}", count=self.n_resamples)
        return Summary(_("Confidence ellipses"), tuple(sections), (note,))


@dataclass(frozen=True, eq=False, repr=False)
class SimpleAxis(axis_words.AxisDescription):
    """One axis of a simple analysis. See `CorrespondenceFit.describe`.

    Attributes
    ----------
    axis : int
    percent : float
    rows, columns : DataFrame
        ``coordinate``, ``contribution`` and ``cos2``, from the positive end of the axis.
    """

    rows: pd.DataFrame
    columns: pd.DataFrame
    _labels: tuple[pd.Index, pd.Index]
    """In the table's order."""

    def _sentences(self, _: Translate) -> list[str]:
        rows, columns = (
            axis_words.opposition(axis_words.poles(points), _, labels)
            for points, labels in zip((self.rows, self.columns), self._labels, strict=True)
        )
        return [
            _("Among the rows it {opposes}").format(opposes=rows),
            _("Among the columns it {opposes}").format(opposes=columns),
        ]

    def _sections(self, _: Translate) -> list[Section]:
        return [
            *headed_section("rows", _("Rows"), self.rows, _),
            *headed_section("columns", _("Columns"), self.columns, _),
        ]


def describe(fit: CorrespondenceTables, axis: int = 1) -> SimpleAxis:
    """Which rows, and which columns, an axis opposes.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.correspondence(fp.datasets.commutes()).describe(1).columns.index.tolist()
    ['Walk', 'Bicycle', 'Bus', 'Car', 'Train']
    """
    axis = axis_words.checked_axis(axis, len(fit.inertias))
    rows, columns = (axis_words.on_one_axis(points, axis) for points in (fit.rows, fit.columns))
    labels = rows.index, columns.index
    rows, columns = (axis_words.descending(table, "coordinate") for table in (rows, columns))
    return SimpleAxis(axis, float(fit.percent[axis]), rows, columns, labels)


def cluster(
    fit: CorrespondenceTables,
    n_clusters: int | None = None,
    *,
    side: str = "rows",
    n_axes: int | None = None,
    consolidate: bool = True,
) -> clusters.Clusters:
    """Clusters of the rows, or of the columns, by their coordinates, and what marks each.

    Ward's tree is cut into ``n_clusters``, and k-means then moves points that lie nearer
    to another centre, unless ``consolidate`` is false. By default the number is the one from 3
    to 10 whose last split removes the largest share of the inertia within the clusters.
    ``n_axes`` is by default that of the fit, or five if it holds all its axes. See Husson, Lê
    and Pagès (2010), chapter 4.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.correspondence(fp.datasets.commutes()).cluster(2).sizes.tolist()
    [4, 2]
    """
    check_choice("side", side, ("rows", "columns"))
    table, cloud = fit._roles.active, fit._axes.rows
    if side == "columns":
        table, cloud = table.transposed, fit._axes.columns
    held = len(cloud.singular_values)
    n_axes = clusters.axes_to_cluster(n_axes, held, held < min(table.values.shape) - 1)
    grouping = clusters.group(cloud.first(n_axes), n_clusters, consolidate)
    refuse_dense((len(grouping.numbers), 5 * len(table.columns)), "Describing the clusters")
    counts = densified(members(np.ones(len(table.index)), grouping.groups) @ table.values)
    marks = grouping.count_table(
        counts, counts.sum(axis=1), table.columns, mid_p=False, tested=fit.has_whole_counts
    )
    return grouping.described(table.index, side, table.columns, marks)


def monte_carlo_test(
    fit: CorrespondenceTables, *, n_resamples: int = 9999, rng: Seed = None
) -> MonteCarloTest:
    """A test of independence that holds however small the expected counts are.

    Of B random tables with the same margins, b reach the observed χ², and the p-value is
    (b + 1) / (B + 1) (Hope 1968). ``rng`` is a seed or a generator.

    Examples
    --------
    >>> import furtado_py as fp
    >>> round(fp.correspondence([[3, 1], [1, 3]]).monte_carlo_test(rng=1).pvalue, 1)
    0.5
    """
    roles, statistic = fit._roles, fit.chi2_test().statistic
    n_resamples, rng = check_resamples("n_resamples", n_resamples), generator(rng)
    check_whole(roles.active)
    with progress(n_resamples, "Random tables") as advance:
        pvalue = pvalue_among(null_statistics(roles.margins, n_resamples, rng), statistic, advance)
    return MonteCarloTest(statistic, pvalue, n_resamples)


def ellipses(
    fit: CorrespondenceTables,
    axes: int | Sequence[int] = (1, 2),
    *,
    confidence: float = 0.95,
    n_resamples: int = 999,
    rng: Seed = None,
) -> Ellipses:
    """Bootstrap regions for where each point's population profile lies on this map.

    Each multinomial resample is analysed afresh, and its profiles' errors are taken on its own
    axes (Ringrose 2012). With M their second moments, steadied by four counts of the mean
    profile, the region is e' M⁻¹ e ≤ Hotelling's quantile. On a single axis it is an
    interval: an ellipse of height zero.

    Examples
    --------
    >>> import furtado_py as fp
    >>> regions = fp.correspondence(fp.datasets.streaming()).ellipses(rng=1)
    >>> regions.rows["width"].round(1).tolist()
    [0.3, 0.3]
    """
    confidence = check_fraction("confidence", confidence)
    n_resamples, rng = check_resamples("n_resamples", n_resamples, least=20), generator(rng)
    axes = _checked_axes(axes, len(fit.inertias))
    check_whole(fit._roles.active)
    check_total(fit._roles.margins)
    table, positions = fit._roles.active, np.array(axes) - 1
    with progress(n_resamples, "Bootstrap") as advance:
        shapes = bootstrap_ellipses(
            table.values, fit._axes, positions, confidence, n_resamples, rng, advance
        )
    centres = np.vstack([own.principal.iloc[:, positions] for own in (fit.rows, fit.columns)])
    values = np.hstack([np.pad(centres, [(0, 0), (0, 2 - len(axes))]), shapes])
    names = ["x", "y", "width", "height", "angle"]
    rows = pd.DataFrame(values[: len(table.index)], table.index, names)
    columns = pd.DataFrame(values[len(table.index) :], table.columns, names)
    return Ellipses(rows, columns, axes, confidence, n_resamples)


def _checked_axes(axes: int | Sequence[int], available: int) -> tuple[int, ...]:
    if not available:
        raise InputError("The table has no axis, so there is no map to draw ellipses on.")
    chosen = np.ravel(axes).tolist()
    if available == 1 and chosen == [1, 2]:
        return (1,)
    checked = tuple(check_count("Each of axes", axis, most=available) for axis in chosen)
    if len(checked) not in (1, 2) or len(set(checked)) < len(checked):
        raise InputError(f"axes must be one axis, or two different ones; got {axes!r}.")
    return checked
