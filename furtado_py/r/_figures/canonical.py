"""The figures of R's CCA package (González and others 2008)."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from furtado_py import plots
from furtado_py.errors import InputError, check_choice
from furtado_py.plots._canvas import canvas, panel
from furtado_py.plots._choices import positions
from furtado_py.r._cca.fits import CC, Matcor


def plt_var(
    res: CC,
    d1: int = 1,
    d2: int | None = None,
    int: float = 0.5,
    var_label: bool = False,
    Xnames: Any = None,
    Ynames: Any = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """The circle of correlations of a ``cc`` or ``rcc``, as the CCA package's ``plt.var``.

    Both sets' variables stand at their correlations with the X variates ``d1`` and ``d2`` (by
    default the second, if there is one). ``int`` is the inner circle's radius, and ``var_label``
    writes the names. See González and others (2008), *Journal of Statistical Software* 23(12).

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> ax = fp.r.plt_var(fp.r.cc(soils[["Ca", "Mg"]], soils[["SB", "t"]]), var_label=True)
    >>> [text.get_text() for text in ax.texts]
    ['Ca', 'Mg', 'SB', 't']
    """
    kept = _dimensions(res, d1, d2)
    x = _named(res.scores.corr_X_xscores, Xnames, "Xnames", "X").iloc[:, kept]
    y = _named(res.scores.corr_Y_xscores, Ynames, "Ynames", "Y").iloc[:, kept]
    return plots.correlation_circle(x, y, _titles(kept), inner=int, labels=var_label, ax=ax)


def plt_indiv(
    res: CC, d1: int = 1, d2: int | None = None, ind_names: Any = None, *, ax: Axes | None = None
) -> Axes:
    """The individuals at their scores on two X variates, as the CCA package's ``plt.indiv``.

    The arguments and the reference are those of `plt_var`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> len(fp.r.plt_indiv(fp.r.cc(soils[["Ca", "Mg"]], soils[["SB", "t"]]), 1, 2).texts)
    13
    """
    kept = _dimensions(res, d1, d2)
    scores = _named(res.scores.xscores, ind_names, "ind_names", "").iloc[:, kept]
    return plots.point_map([plots.Points(scores)], _titles(kept), ax=ax)


def plt_cc(
    res: CC,
    d1: int = 1,
    d2: int | None = None,
    int: float = 0.5,
    type: str = "b",
    ind_names: Any = None,
    var_label: bool = False,
    Xnames: Any = None,
    Ynames: Any = None,
    *,
    ax: Axes | None = None,
) -> Axes:
    """`plt_var` (``type="v"``), `plt_indiv` (``"i"``) or both, as the CCA package's ``plt.cc``.

    With both, the two panels are the ``child_axes`` of the result.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> len(fp.r.plt_cc(fp.r.cc(soils[["Ca", "Mg"]], soils[["SB", "t"]])).child_axes)
    2
    """
    check_choice("type", type, ("v", "i", "b"))
    _dimensions(res, d1, d2)
    left = right = ax
    if type == "b":
        ax = canvas(ax, 11.5, 5.0)
        left, right = panel(ax, (0, 0, 0.42, 1)), panel(ax, (0.57, 0, 0.43, 1))
    if type != "i":
        left = plt_var(res, d1, d2, int, var_label, Xnames, Ynames, ax=left)
    if type != "v":
        right = plt_indiv(res, d1, d2, ind_names, ax=right)
    drawn = ax or left or right
    assert drawn is not None
    return drawn


def img_matcor(correl: Matcor, type: int = 1, *, ax: Axes | None = None) -> Axes:
    """The correlations of a ``matcor`` as colours, as the CCA package's ``img.matcor``.

    ``type=1`` draws the whole matrix, ruled between the sets. ``type=2`` draws the correlations
    within X, within Y and between them apart, as the ``child_axes`` of the result. The reference
    is that of `plt_var`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> correl = fp.r.matcor(soils[["Ca", "Mg"]], soils[["SB", "t"]])
    >>> fp.r.img_matcor(correl).images[0].get_array().shape
    (4, 4)
    """
    if not isinstance(correl, Matcor):
        raise InputError(f"correl must be a result of matcor; got a {correl.__class__.__name__}.")
    if type not in (1, 2):
        raise InputError(f"type must be 1 or 2; got {type!r}.")
    whole, p = _named(correl.XYcor, None, "", ""), len(correl.Xcor)
    whole = whole.set_axis(whole.index, axis=1)
    if type == 1:
        return plots.correlation_heat_map(whole, p, ax=ax)
    host = canvas(ax, 13.0, 4.6)
    blocks = {"X": whole.iloc[:p, :p], "Y": whole.iloc[p:, p:], "X × Y": whole.iloc[:p, p:]}
    for i, (name, block) in enumerate(blocks.items()):
        own = panel(host, (0.38 * i, 0, 0.24, 1))
        plots.correlation_heat_map(block, colorbar=i == 2, ax=own).set_title(name)
    return host


def _dimensions(res: CC, d1: int, d2: int | None) -> list[int]:
    if not isinstance(res, CC):
        raise InputError(f"res must be a result of cc or rcc; got a {type(res).__name__}.")
    if d2 is None and len(res.cor) > 1:
        d2 = 1 if d1 == 2 else 2
    return positions([d1] if d2 is None else [d1, d2], len(res.cor), "dimension")


def _titles(kept: list[int]) -> list[str]:
    return [f"Dimension {k + 1}" for k in kept]


def _named(values: Any, names: Any, argument: str, prefix: str) -> pd.DataFrame:
    """The rows under the names given, or their own, or else numbered from 1."""
    if names is None:
        numbered = [f"{prefix}{i + 1}" for i in range(len(values))]
        names = values.index if isinstance(values, pd.DataFrame) else numbered
    elif np.shape(names) != (len(values),):
        raise InputError(f"{argument} needs {len(values):,} names; got {np.size(names):,}.")
    return pd.DataFrame(np.asarray(values), names)
