"""R's ``screeplot`` and ``biplot``."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from furtado_py._inputs.kinds import VectorLike
from furtado_py.errors import InputError, check_result
from furtado_py.plots import Points, point_map
from furtado_py.plots._canvas import COLORS, GREY
from furtado_py.r._components.of_covariances import Princomp
from furtado_py.r._components.of_rows import Prcomp
from furtado_py.r._figures.colors import Colors, r_colors
from furtado_py.r._figures.generic import plot
from furtado_py.r._figures.graphics import point_names
from furtado_py.r._names import given_names
from furtado_py.r._positions import positions
from furtado_py.r._results import RList


def screeplot(
    x: Prcomp | Princomp, npcs: int | None = None, type: str = "barplot", **options: Any
) -> Axes:
    """Draw the variances of the first ``npcs`` components, by default 10, as bars or "lines".

    The other options are those of `plot`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> ax = fp.r.screeplot(fp.r.princomp(covmat=[[5, 4], [4, 5]]))
    >>> [round(float(bar.get_height()), 6) for bar in ax.patches]
    [9.0, 1.0]
    """
    return plot(check_result(x, Prcomp | Princomp, "prcomp or princomp"), npcs, type, **options)


def biplot(
    x: Prcomp | Princomp,
    choices: Sequence[int] = (1, 2),
    scale: float = 1,
    pc_biplot: bool = False,
    **options: Any,
) -> Axes:
    """Draw the rows as points and the variables as arrows, whose scale is at the top and right.

    Parameters
    ----------
    x : a result of `prcomp` or `princomp`
    choices : two components, from 1
    scale : float
        With λ a component's singular value, the rows are over λ to this power, and the variables
        times it.
    pc_biplot : bool
        Give the rows variance 1, so that the arrows' products approximate the covariances.
    **options
        ``col`` for the rows and the variables, their labels ``xlabs`` and ``ylabs``, ``var_axes``
        for the arrows, ``expand`` to lengthen them, and the options of `plot`.

    References
    ----------
    Gabriel (1971), Biometrika 58.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.biplot(fp.r.prcomp(fp.datasets.soils(), scale_=True)).get_xlabel()
    'PC1'
    """
    x = check_result(x, Prcomp | Princomp, "prcomp or princomp")
    scores, vectors = (x.x, x.rotation) if isinstance(x, Prcomp) else (x.scores, x.loadings)
    if scores is None:
        raise InputError("The analysis kept no scores, so it has no biplot.")
    axes = positions(choices, vectors.shape[1], "choices")
    if len(axes) != 2 or not np.asarray(x.sdev)[axes].all():
        raise InputError(f"choices must be two components with variance; got {choices!r}.")
    scores = scores.iloc[:, axes].dropna()
    root = np.sqrt(len(scores))
    sizes = (np.asarray(x.sdev)[axes] * root) ** scale / (root if pc_biplot else 1)
    return plot(_Biplot(scores / sizes, vectors.iloc[:, axes] * sizes), **options)


class _Biplot(RList):
    rows: pd.DataFrame
    variables: pd.DataFrame

    def _plot(
        self,
        *,
        col: Colors = (GREY, COLORS[1]),
        xlabs: VectorLike | None = None,
        ylabs: VectorLike | None = None,
        var_axes: bool = True,
        expand: float = 1,
        lang: str = "en",
        ax: Axes | None = None,
    ) -> Axes:
        rows = _named(self.rows, xlabs, "xlabs")
        variables = _named(self.variables, ylabs, "ylabs", "Var ")
        ratio = np.abs(variables.to_numpy()).max() / np.abs(rows.to_numpy()).max() / expand
        first, second = r_colors(col, 2)
        sets = [
            Points(rows, color=first),
            Points(variables / ratio, color=second, arrows=var_axes, symbols=not var_axes),
        ]
        ax = point_map(sets, list(rows.columns), lang=lang, ax=ax)
        scales = (lambda shown: shown * ratio, lambda own: own / ratio)
        for side in (
            ax.secondary_xaxis("top", functions=scales),
            ax.secondary_yaxis("right", functions=scales),
        ):
            side.tick_params(colors=second)
        return ax


def _named(
    points: pd.DataFrame, names: VectorLike | None, argument: str, prefix: str = ""
) -> pd.DataFrame:
    own = given_names(points.index)
    return points.set_axis(point_names(argument, names, own, len(points), prefix))
