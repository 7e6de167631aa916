"""What ``summary`` makes of ``ca`` and ``mjca``: a scree table, and the points in thousandths."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from furtado_py._core.types import Floats
from furtado_py.errors import warn_of_fault
from furtado_py.r._ca import layout
from furtado_py.r._conventions import rounded
from furtado_py.r._results import RList


class CaSummary(RList):
    """The summary of a `ca`. A table that was not asked for is None.

    Attributes
    ----------
    scree : DataFrame
        Each axis's number, inertia, percentage and cumulative percentage.
    rows, columns : DataFrame
        In thousandths: mass, quality of display and share of the inertia; then for each axis the
        principal coordinate, the squared correlation and the contribution.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.summary(fp.r.ca([[6, 2], [2, 6]])).rows["mass"].tolist()
    [500.0, 500.0]
    """

    scree: pd.DataFrame | None
    rows: pd.DataFrame | None
    columns: pd.DataFrame | None

    def __repr__(self) -> str:
        lines = []
        if self.scree is not None:
            axes = self._scree_lines(self.scree.to_numpy()) if len(self.scree) else [layout.NO_AXES]
            lines += ["", "Principal inertias (eigenvalues):", "", *axes, ""]
        for title, table in (("Rows", self.rows), ("Columns", self.columns)):
            if table is not None:
                lines += ["", f"{title}:", layout.ruled(table)]
        return "\n".join(lines + self._ending())

    def _scree_lines(self, scree: Floats) -> list[str]:
        return layout.scree(scree, scree[:, 1].sum())

    def _ending(self) -> list[str]:
        return []


class MjcaSummary(CaSummary):
    """The summary of an `mjca`: the three tables of `CaSummary`, and more.

    Attributes
    ----------
    sev, tin : float
        The percentage explained by the whole solution, and the total inertia.
    JCA_nd, JCA_ind, JCA_nit, JCA_eps, JCA
        The number of axes, the inertia of the diagonal blocks, the number of iterations, the last
        change, and those last two together.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.r.mjca({"a": list("xxyyy"), "b": list("uvuvv")}, lambda_="indicator")
    >>> round(fp.r.summary(fit).tin, 6)
    1.0
    """

    sev: float
    JCA: Floats | None
    tin: float
    JCA_nd: int | None
    JCA_ind: float
    JCA_nit: float | None
    JCA_eps: float | None
    _lambda: str

    def _scree_lines(self, scree: Floats) -> list[str]:
        if self.JCA is None:
            return layout.scree(scree, self.tin, adds_up=self._lambda != "adjusted")
        (rounds, change), text = self.JCA, layout.rounded_text
        return [
            " dim    value   ",
            *(f" {axis:<6.0f} {layout.inertia_text(value)}" for axis, value in scree[:, :2]),
            "        --------",
            f" Total: {layout.inertia_text(self.tin)}",
            "",
            f" Diagonal inertia discounted from eigenvalues: {text(self.JCA_ind, 7)}",
            f" Percentage explained by JCA in {self.JCA_nd} dimensions: {text(self.sev, 1)}%",
            " (Eigenvalues are not nested)",
            f" [Iterations in JCA: {rounds:.0f} , epsilon = {text(change, 7)}]",
        ]

    def _ending(self) -> list[str]:
        return [] if self.columns is None else [""]


def scree_table(
    inertias: Floats, shares: Floats, total: float, is_mjca: bool = False
) -> pd.DataFrame:
    garbled = [value for value in inertias if layout.is_garbled_in_r(value)]
    # mjca alone gets a total of 4 right.
    if layout.is_garbled_in_r(total) and not (is_mjca and 0.5 < total < 9.5):
        garbled.append(total)
    if garbled and len(inertias):
        warn_of_fault(
            "ca-garbled-inertia",
            f"R's summary pads the text of an inertia with zeros, and so garbles "
            f"{layout.inertia_text(garbled[0])} (7e-06 becomes 7e-06000). Here it is in decimals.",
        )
    columns = [np.arange(1.0, len(inertias) + 1), inertias, 100 * shares, np.cumsum(100 * shares)]
    if is_mjca:
        columns = list(map(rounded, columns, (0, 6, 1, 1), strict=True))
    heads = ["", "" if is_mjca else "values", "values2", "values3"]
    return pd.DataFrame(np.transpose(columns), columns=heads)


def axis_table(
    names: Iterable[str],
    mass: Floats,
    inertia: Floats,
    principal: Floats,
    cosines: Floats,
    contributions: Floats,
) -> pd.DataFrame:
    columns = [(" qlt", cosines.sum(axis=1)), (" inr", inertia_shares(inertia))]
    for k in range(principal.shape[1]):
        columns += [(f" k={k + 1}", principal[:, k])]
        columns += [("cor", cosines[:, k]), ("ctr", contributions[:, k])]
    return permills(names, mass, columns)


def inertia_shares(inertia: Floats) -> Floats:
    return inertia / (np.nansum(inertia) or np.nan)


def permills(names: Iterable[str], mass: Floats, columns: list[tuple[str, Floats]]) -> pd.DataFrame:
    """The names, masses and other columns. Supplementary points, which have no mass, get a mark."""
    heads, values = zip(("mass", mass), *columns, strict=True)
    table = pd.DataFrame(np.round(1000 * np.transpose(values)) + 0.0, columns=heads)
    passive = zip(names, np.isnan(mass).tolist(), strict=True)
    table.insert(0, "name", [f"(*){name}" if marked else str(name) for name, marked in passive])
    return table
