"""The result of a canonical correlation analysis, and that of one for each group."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
lazy from matplotlib.axes import Axes

from furtado_py._core.canonical.pairs import TIED
from furtado_py._core.threads import entry_point, entry_points
from furtado_py._inputs.sets import locate
from furtado_py.analysis.canonical import inference, new_rows
from furtado_py.analysis.canonical.cautions import cautions_of, cautions_of_groups
from furtado_py.analysis.canonical.diagnostics import diagnose
from furtado_py.analysis.canonical.summary import left_out_of, notes_of, summarize, summarize_groups
from furtado_py.analysis.canonical.tables import CanonicalGroupTables, CanonicalTables, size_of
from furtado_py.errors import quoted
lazy from furtado_py.analysis.canonical.figures import KINDS, draw_groups
lazy from furtado_py.analysis.figure_options import draw_kind


@entry_points(size_of)
@dataclass(frozen=True, eq=False, repr=False)
class CanonicalFit(CanonicalTables):
    """The canonical pairs of two sets of variables. See `canonical_correlation`.

    ``n`` counts the complete rows, each by its weight, and ``n_incomplete`` those left out.
    ``n`` is None for a matrix given without it. ``ridge`` is the pair of ridges, or None.
    ``is_weighted`` says whether weights were given. ``x`` and ``y`` hold each set's tables.
    """

    summary = summarize
    notes = notes_of
    cautions = cautions_of
    transform = new_rows.transform
    permutation_test = inference.permutation_test
    bootstrap = inference.bootstrap
    cross_validate = inference.cross_validate
    diagnostics = diagnose

    @property
    def held_out_correlations(self) -> pd.Series | None:
        """`cross_validate`'s ``held_out`` on five fixed folds; None where that is refused."""
        return entry_point(inference.held_out_correlations, size_of)(self)

    def orient(self, variable: Hashable) -> CanonicalFit:
        """A new fit in which ``variable``, of either set, loads positively on every pair.

        Both variates of a pair flip together, so the correlations stay.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
        >>> fit.orient("t").y.loadings.loc["t"].round(4).tolist()
        [0.8407, 0.5416]
        """
        (row,) = locate([variable], self.names, "orient")
        loadings = np.vstack([self._pairs.loadings(), self._pairs.swapped().loadings()])
        return replace(self, _pairs=self._pairs.signed(np.where(loadings[row] < -TIED, -1.0, 1.0)))

    def plot(
        self, kind: str = "scores", *, ax: Axes | None = None, lang: str = "en", **options: Any
    ) -> Axes:
        """Draw scores, pairs, circle, loadings, heatmap, scree, lines, distances or influence.

        Examples
        --------
        >>> import furtado_py as fp
        >>> fit = fp.canonical_correlation(["Ca", "Mg"], ["SB", "t"], data=fp.datasets.soils())
        >>> ax = fit.plot("circle")
        """
        return draw_kind(KINDS, self, kind, ax=ax, lang=lang, **options)

    def __repr__(self) -> str:
        shown = quoted(self._pairs.correlations.round(6))
        sets = f"x=[{quoted(self.x.names)}], y=[{quoted(self.y.names)}]"
        return f"CanonicalFit({sets}, n={self.n}, correlations=[{shown}])"


@entry_points(lambda groups: size_of(groups.pooled))
@dataclass(frozen=True, eq=False, repr=False)
class CanonicalGroups(CanonicalGroupTables[CanonicalFit]):
    """The result of ``canonical_correlation(..., by=...)``: a mapping from each group to its fit.

    ``pooled`` is the fit of all rows together, and ``groups`` the group of each of its rows (None
    with ``keep_data=False``). Where the groups' means differ, the pooled pairs may describe that
    difference and reverse what holds within every group: Simpson's paradox (Simpson 1951).

    Examples
    --------
    >>> import furtado_py as fp
    >>> penguins = fp.datasets.penguins().dropna(subset="body_mass_g")
    >>> bill, body = ["bill_length_mm", "bill_depth_mm"], ["flipper_length_mm", "body_mass_g"]
    >>> fits = fp.canonical_correlation(bill, body, data=penguins, by="species")
    >>> fits.correlations[1].round(2).to_dict()
    {'Adelie': 0.68, 'Chinstrap': 0.67, 'Gentoo': 0.83}
    """

    summary = summarize_groups
    notes = notes_of
    cautions = cautions_of_groups
    left_out = left_out_of

    def orient(self, variable: Hashable) -> CanonicalGroups:
        """New fits in which ``variable`` loads positively, as `CanonicalFit.orient`."""
        pooled = self.pooled.orient(variable)
        fits = {
            group: fit.orient(variable) if variable in fit.names else fit
            for group, fit in self.items()
        }
        return replace(self, pooled=pooled, _fits=fits)

    def plot(
        self, kind: str = "scores", *, ax: Axes | None = None, lang: str = "en", **options: Any
    ) -> Axes:
        """The figures of `CanonicalFit.plot` for the pooled fit, with the groups told apart."""
        return draw_groups(self, kind, ax=ax, lang=lang, **options)

    def __repr__(self) -> str:
        return f"CanonicalGroups, with the correlations\n{self.correlations}"
