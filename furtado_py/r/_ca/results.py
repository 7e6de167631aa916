"""What ``ca`` and ``mjca`` return. An argument or a field that R sets to NA is None here."""

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.decomposition import squared_cosines
from furtado_py._core.types import Floats, Indices
from furtado_py.errors import warn_of_fault
from furtado_py.r._ca import layout
from furtado_py.r._ca.abbreviation import abbreviate
from furtado_py.r._ca.summaries import (
    CaSummary,
    MjcaSummary,
    axis_table,
    inertia_shares,
    permills,
    scree_table,
)
from furtado_py.r._conventions import rounded
from furtado_py.r._names import NameArray, row_numbers
from furtado_py.r._results import RList


class Ca(RList):
    """A simple correspondence analysis. Each ``row`` field has a ``col`` twin.

    Attributes
    ----------
    sv : array
        All singular values. Their squares are the principal inertias.
    rownames : array of str, or None
    rowmass, rowdist, rowinertia : array
        Masses, chi-square distances to the centroid, and mass × distance². A supplementary point
        has NaN for its mass and its inertia.
    rowcoord : DataFrame
        Standard coordinates on the first ``nd`` axes.
    rowsup : array of int
        The supplementary points' positions in these fields, from 1.
    N : array
        The table without its supplementary rows and columns.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.ca([[6, 2], [2, 6]]).rowdist.round(6).tolist()
    [0.5, 0.5]
    """

    sv: Floats
    nd: int | None
    rownames: NameArray | None
    rowmass: Floats
    rowdist: Floats
    rowinertia: Floats
    rowcoord: pd.DataFrame
    rowsup: Indices
    colnames: NameArray | None
    colmass: Floats
    coldist: Floats
    colinertia: Floats
    colcoord: pd.DataFrame
    colsup: Indices
    N: Floats
    # Squared distances within the space of all axes, out of which a supplementary point may lie.
    _rowspan: Floats
    _colspan: Floats

    def __repr__(self) -> str:
        shares = layout.printed_shares(self.sv**2)[0]
        blocks = [
            layout.eigenvalues("Principal inertias (eigenvalues)", self.sv**2, shares),
            layout.points(self, "row", self.rownames, " (*)"),
            layout.points(self, "col", self.colnames, " (*)"),
        ]
        return "\n\n".join(blocks)

    def _summary(self, scree: bool = True, rows: bool = True, columns: bool = True) -> CaSummary:
        inertias = self.sv**2
        total = inertias.sum()
        return CaSummary(
            scree_table(inertias, inertias / total, total) if scree else None,
            self._table("row") if rows else None,
            self._table("col") if columns else None,
        )

    def _table(self, prefix: str) -> pd.DataFrame:
        names, mass, inertia = (self[prefix + name] for name in ("names", "mass", "inertia"))
        standard = self[f"{prefix}coord"].to_numpy()[:, : self.nd or 2]
        principal = standard * self.sv[: standard.shape[1]]
        return axis_table(
            row_numbers(len(mass)) if names is None else abbreviate(names),
            mass,
            inertia,
            principal,
            squared_cosines(principal, getattr(self, f"_{prefix}span")),
            mass[:, None] * standard**2,
        )


class Mjca(RList):
    """A multiple or joint correspondence analysis: rows are individuals, columns categories.

    Attributes
    ----------
    sv : array
        The square roots of the principal inertias.
    inertia_e, inertia_t, inertia_et
        Each axis's share of the total inertia (NaN for JCA); that total; and the share of all
        axes together (NaN for "adjusted", and that of the ``nd`` fitted axes for JCA).
    levelnames, factors, levels_n, colnames
        The categories as "variable:level" and as two columns; each variable's number of levels;
        and the variables.
    nd, nd_max : int
        The number of axes to print, and the number there are.
    rowmass, rowdist, rowinertia, colmass, coldist, colinertia : array
        Masses, chi-square distances and inertias: of rows in the indicator matrix, and of
        columns in the Burt matrix, whatever ``lambda_`` is. Supplementary columns have NaN.
    rowcoord, rowpcoord, colcoord, colpcoord : array
        Standard and principal coordinates.
    rowctr, rowcor, colctr, colcor : array or None
        Contributions and squared correlations. Rows have them for "indicator" only. JCA gives
        one number for each column, over its ``nd`` axes.
    colsup, subsetcol : array of int, or None
        Positions, from 1, of the supplementary categories and of those in ``subsetcat``.
    Burt, Burt_upd, subinertia
        The Burt matrix; the same with JCA's diagonal blocks; and the inertia of each block.
    JCA_iter : array or None
        The number of iterations, and the largest change of a count in the last.
    indmat : DataFrame or None
        The indicator matrix, with ``reti=True``.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.r.mjca({"a": list("xxyyy"), "b": list("uvuvv")}, lambda_="indicator")
    >>> fit.levelnames.tolist(), round(fit.inertia_t, 6)
    (['a:x', 'a:y', 'b:u', 'b:v'], 1.0)
    """

    sv: Floats
    lambda_: str
    inertia_e: Floats
    inertia_t: float
    inertia_et: float
    levelnames: NameArray
    factors: pd.DataFrame
    levels_n: pd.Series
    nd: int | None
    nd_max: int
    rownames: NameArray
    rowmass: Floats
    rowdist: Floats
    rowinertia: Floats
    rowcoord: Floats
    rowpcoord: Floats
    rowctr: Floats | None
    rowcor: Floats | None
    colnames: NameArray
    colmass: Floats
    coldist: Floats
    colinertia: Floats
    colcoord: Floats
    colpcoord: Floats
    colctr: Floats
    colcor: Floats
    colsup: Indices | None
    subsetcol: Indices | None
    Burt: pd.DataFrame
    Burt_upd: Floats | None
    subinertia: pd.DataFrame
    JCA_iter: Floats | None
    indmat: pd.DataFrame | None

    def __repr__(self) -> str:
        eigenvalues = layout.eigenvalues("Eigenvalues", self.sv**2, self.inertia_e)
        return f"{eigenvalues}\n\n{layout.points(self, 'col', self.levelnames, '(*)')}"

    def _summary(self, scree: bool = True, rows: bool = False, columns: bool = True) -> MjcaSummary:
        rounds, change = (None, None) if self.JCA_iter is None else self.JCA_iter.tolist()
        return MjcaSummary(
            scree_table(self.sv**2, self.inertia_e, self.inertia_t, True) if scree else None,
            self._row_table() if rows else None,
            self._column_table() if columns else None,
            sev=float(rounded(100 * self.inertia_et, 1)),
            JCA=self.JCA_iter,
            tin=self.inertia_t,
            JCA_nd=self.nd,
            JCA_ind=float(np.trace(self.subinertia)),
            JCA_nit=rounds,
            JCA_eps=change,
            _lambda=self.lambda_,
        )

    def _row_table(self) -> pd.DataFrame:
        warn_of_fault(
            "mjca-summary-rows",
            "R's table of rows uses distances that are not chi-square distances, so that its "
            "squared correlations exceed 1000. Here qlt, inr, cor and ctr are the right ones.",
        )
        principal = self.rowpcoord[:, : self.nd or 2]
        # R centres the rows of a subset analysis for lambda = "indicator" only.
        centred = principal - self.rowmass @ principal
        cosines = squared_cosines(centred, self.rowdist**2)
        shares = centred**2 / (centred**2).sum(axis=0)
        return axis_table(self.rownames, self.rowmass, self.rowinertia, principal, cosines, shares)

    def _column_table(self) -> pd.DataFrame:
        shown = np.s_[:, : self.nd or 2]
        names, mass, inertia = self.levelnames, self.colmass, self.colinertia
        if self.lambda_ != "JCA":
            cosines, shares = self.colcor[shown], self.colctr[shown]
            return axis_table(names, mass, inertia, self.colpcoord[shown], cosines, shares)
        axes = {f" k={k}": values for k, values in enumerate(self.colpcoord[shown].T, 1)}
        columns = {" inr": inertia_shares(inertia), **axes, "cor": self.colcor, "ctr": self.colctr}
        return permills(names, mass, list(columns.items()))
