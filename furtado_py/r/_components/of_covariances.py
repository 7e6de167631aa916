"""R's ``princomp``."""

from dataclasses import fields

import numpy as np
import pandas as pd

from furtado_py._core.moments import Centre
from furtado_py._core.r_signs.eigen import symmetric_eigen
from furtado_py._display.tables import SeriesOrArray
from furtado_py._inputs.kinds import TableLike, VectorLike
from furtado_py.errors import InputError, warn
from furtado_py.r._arrays import named
from furtado_py.r._components.of_rows import IMPORTANCE, new_scores, variance_shares
from furtado_py.r._components.pattern import Loadings, format_pattern
from furtado_py.r._names import numbered
from furtado_py.r._observations import Covariances, Layout, covariance_rows, observations, spreads
from furtado_py.r._printing.calls import call_text
from furtado_py.r._printing.values import format_matrix, format_number, format_vector
from furtado_py.r._results import RList


class Princomp(RList):
    """As `Prcomp`, under other names. ``n_obs`` and ``center`` are NaN where they are unknown."""

    sdev: pd.Series
    loadings: Loadings
    center: SeriesOrArray
    scale: SeriesOrArray
    n_obs: float
    scores: pd.DataFrame | None
    call: str
    _columns: Layout

    def _layout(self, digits: int, path: str) -> str:
        return (
            f"Call:\n{self.call}\n\nStandard deviations:\n{format_vector(self.sdev, digits)}\n\n"
            f" {len(self.sdev)}  variables and  {format_number(self.n_obs)} observations."
        )

    def _summary(self, loadings: bool = False, cutoff: float = 0.1) -> PrincompSummary:
        own = {each.name: getattr(self, each.name) for each in fields(Princomp)}
        return PrincompSummary(**own, cutoff=cutoff, print_loadings=loadings)

    def _predict(self, newdata: TableLike | None = None) -> pd.DataFrame:
        return new_scores(
            self._columns, newdata, self.center, self.scale, self.loadings, self.scores
        )


class PrincompSummary(Princomp):
    """The same, printed with each component's share of the variance."""

    cutoff: float
    print_loadings: bool

    def _layout(self, digits: int, path: str) -> str:
        return self._print()

    def _print(
        self, digits: int = 3, loadings: bool | None = None, cutoff: float | None = None
    ) -> str:
        shares = variance_shares(self.sdev.to_numpy())
        table = named(np.array([self.sdev, shares, shares.cumsum()]), IMPORTANCE, self.sdev.index)
        lines = ["Importance of components:", format_matrix(table)]
        if self.print_loadings if loadings is None else loadings:
            least = self.cutoff if cutoff is None else cutoff
            lines.append(format_pattern(self.loadings, digits, least))
        return "\n".join(lines)


def princomp(
    x: TableLike | str | None = None,
    cor: bool | TableLike = False,
    scores: bool = True,
    covmat: Covariances | None = None,
    subset: VectorLike | None = None,
    fix_sign: bool = True,
    *,
    data: TableLike | None = None,
    na_action: str | None = None,
) -> Princomp:
    """Principal components of the covariances, with divisor n, or of the correlations.

    Parameters
    ----------
    x : table, or a formula such as "~ a + b" followed by its ``data``
    cor : bool
        Whether to analyse the correlations.
    scores : bool
    covmat : matrix or mapping, optional
        The covariances to analyse instead of those of ``x``. A mapping has "cov", and may have
        "center" and "n.obs".
    fix_sign : bool
        Give each component's first loading a positive sign.
    data, subset, na_action
        A formula's data frame, the rows to take, and "na.omit" or "na.exclude".

    References
    ----------
    Mardia, Kent and Bibby (1979), *Multivariate Analysis*, chapter 8.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.princomp(covmat=[[5, 4], [4, 5]]).sdev.round(6).tolist()
    [3.0, 1.0]
    """
    if isinstance(x, str) and data is None and not np.isscalar(cor):
        cor, data = False, cor
    first = {"formula" if isinstance(x, str) else "x": (x, None)}
    call = call_text(
        "princomp", **first, data=(data, None), na_action=(na_action, None), cor=(cor, False),
        scores=(scores, True), covmat=(covmat, None), subset=(subset, None),
        fix_sign=(fix_sign, True),
    )  # fmt: skip
    rows = None if x is None else observations(x, data, subset, na_action)
    if covmat is not None:
        short, columns, mean, count = covariance_rows(covmat)
        width = short.shape[1]
        layout = Layout(width, columns)
        centre = Centre(np.full(width, np.nan) if mean is None else mean, np.zeros(width))
        if rows is not None and mean is None:
            warn("covmat has no center, so x is ignored and there are no scores.")
            rows = None
        elif rows is not None:  # The columns of x are matched to those of covmat by name.
            table = named(rows.table.stacked(), rows.table.index, rows.table.columns)
            values, _, index = layout.new_rows(table)
            rows = observations(named(values, index))
    elif rows is None:
        raise InputError("Give x, the data, or covmat, their covariances.")
    else:
        (count, width), columns, layout = rows.table.shape, rows.table.columns, rows.layout
        if count < width:
            raise InputError(f"princomp needs as many rows as its {width} columns. Use prcomp.")
        centre, short = rows.shortened()
        short /= np.sqrt(count)
    divisors = spreads(short, columns) if cor else np.ones(width)
    short /= divisors
    _, sdev, vectors = np.linalg.svd(short, full_matrices=False)
    if fix_sign:
        leading = vectors[:, 0]
    else:  # R's signs are then those of eigen.
        leading = np.einsum("ij,ji->i", vectors, symmetric_eigen(short.T @ short)[1])
    vectors, names = vectors.T * np.where(leading < 0, -1, 1), numbered(len(sdev), "Comp.")
    return Princomp(
        named(sdev, names),
        Loadings(vectors, columns, names),
        named(centre.mean, None if np.isnan(centre.mean).any() else columns),
        named(divisors, columns),
        count,
        rows.scores(centre, vectors / divisors[:, None], names) if rows and scores else None,
        call,
        layout,
    )
