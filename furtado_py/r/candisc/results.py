"""What candisc returns, and what R prints of it."""

from dataclasses import field

import numpy as np
import pandas as pd
lazy from matplotlib.axes import Axes

from furtado_py._core.types import Floats
from furtado_py.errors import check_count
from furtado_py.r._arguments import match_choice
from furtado_py.r._names import NameArray, r_names
from furtado_py.r._pairs import rao_tests
from furtado_py.r._printing.significance import format_tests
from furtado_py.r._printing.values import format_data_frame, format_matrix, format_vector
from furtado_py.r._results import Printout, RList
lazy from furtado_py import plots

_SCREE_STARS = 30


class BothSets(RList):
    """A table for each set, with a column for each pair."""

    X: pd.DataFrame
    Y: pd.DataFrame

    def _side(self, side: str) -> pd.DataFrame | BothSets:
        return self[side.upper()] if side in ("x", "y") else self


class SetNames(RList):
    """The names of the variables, of the rows and of the two sets."""

    X: pd.Index | None
    Y: pd.Index | None
    row_names: pd.Index | None
    set_names: NameArray


class Sizes(RList):
    """The numbers of variables, p and q, and of rows."""

    p: int
    q: int
    n: int


class Structure(RList):
    """The correlations of each set's variables with each set's scores."""

    X_xscores: pd.DataFrame
    Y_xscores: pd.DataFrame
    X_yscores: pd.DataFrame
    Y_yscores: pd.DataFrame


class WilksTable(RList):
    """From `Wilks`: each pair's correlation, Wilks' lambda, Rao's F, and its p-value ``Pr``."""

    CanR: Floats
    LR_test_stat: Floats = field(metadata={"r": "LR test stat"})
    approx_F: Floats = field(metadata={"r": "approx F"})
    numDF: Floats
    denDF: Floats
    Pr: Floats = field(metadata={"r": "Pr(> F)"})

    def __repr__(self) -> str:
        table = pd.DataFrame(self._items(), np.arange(1, len(self.CanR) + 1))
        return (
            "\nTest of H0: The canonical correlations in the \n"
            f"current row and all that follow are zero\n\n{format_tests(table, na='NaN')}"
        )


class Redundancy(RList):
    """From `redundancy`: the share of each set's variance that the other's variates explain."""

    Xcan_redun: pd.Series
    Ycan_redun: pd.Series
    X_redun: float
    Y_redun: float
    set_names: NameArray

    def __repr__(self) -> str:
        blocks = []
        for name, side, other in zip(self.set_names, "XY", "YX", strict=True):
            total = pd.Series({f"total {side}|{other}": self[f"{side}.redun"]})
            shares = format_vector(pd.concat([self[f"{side}can.redun"], total]), 4)
            title = f"Redundancies for the {name} variables & total {side} canonical redundancy"
            blocks.append(f"\n{title}\n\n{shares}")
        return "\n".join(blocks)


class Candisc(RList):
    """From `cancor`: all correlations, and the first ``ndim`` pairs, with variates of variance 1.

    ``X`` and ``Y`` are the data as they were analysed.
    """

    cancor: Floats
    names: SetNames
    ndim: int
    dim: Sizes
    coef: BothSets
    scores: BothSets
    X: pd.DataFrame
    Y: pd.DataFrame
    structure: Structure

    def __repr__(self) -> str:
        squares = self.cancor**2
        with np.errstate(divide="ignore", invalid="ignore"):
            roots = squares / (1 - squares)
            percent = 100 * roots / roots.sum()
            stars = np.rint(_SCREE_STARS * np.nan_to_num(roots / roots[0], nan=1.0)).astype(int)
        table = pd.DataFrame(
            {"CanR": self.cancor, "CanRSQ": squares, "Eigen": roots, "percent": percent}
            | {"cum": percent.cumsum(), "scree": [("*" * k).ljust(_SCREE_STARS) for k in stars]}
        )
        x, y = (
            f"\t {data.shape[1]}   {name}  variables:  {', '.join(r_names(data.columns))} "
            for name, data in zip(self.names.set_names, (self.X, self.Y), strict=True)
        )
        return (
            f"\nCanonical correlation analysis of:\n{x}\n  with{y}\n\n"
            f"{format_data_frame(table, 4)}\n{self._wilks()!r}"
        )

    def _wilks(self) -> WilksTable:
        steps = rao_tests(self.cancor, self.dim.n, self.dim.p, self.dim.q)
        return WilksTable(self.cancor, *steps)

    def _summary(self) -> Printout:
        tables = (
            f"   {name}  variables: \n{format_matrix(self.coef[side], 5)}"
            for name, side in zip(self.names.set_names, "XY", strict=True)
        )
        return Printout("\n\n".join([repr(self), "Raw canonical coefficients", *tables]))

    def _coef(self, type: str = "x", standardize: bool = False) -> pd.DataFrame | BothSets:
        both = self.coef
        if standardize:
            both = BothSets(both.X.mul(self.X.std(), axis=0), both.Y.mul(self.Y.std(), axis=0))
        side = match_choice("type", type, ("x", "y", "both", "list"))
        return both._side(side)

    def _plot(self, which: int = 1, *, ax: Axes | None = None, lang: str = "en") -> Axes:
        pair = check_count("which", which, 1, self.ndim) - 1
        x, y = (
            self.scores[side].iloc[:, pair].rename(f"{name} dimension {pair + 1}")
            for name, side in zip(self.names.set_names, "XY", strict=True)
        )
        drawn = plots.scatter(x, y, lines=True, equal_scales=True, lang=lang, ax=ax)
        drawn.text(0.04, 0.94, f"CanR = {self.cancor[pair]:.2f}", transform=drawn.transAxes)
        return drawn
