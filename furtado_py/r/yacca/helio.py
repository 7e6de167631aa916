"""yacca's ``helio.plot``."""

import numpy as np
import pandas as pd
lazy from matplotlib.axes import Axes

from furtado_py._inputs.kinds import Labels
from furtado_py.errors import InputError, check_count, check_result
from furtado_py.r._arguments import match_choice
from furtado_py.r.yacca.results import Yacca
lazy from furtado_py.plots._helio import helio


def helio_plot(
    c: Yacca,
    cv: int = 1,
    xvlab: Labels = None,
    yvlab: Labels = None,
    x_name: str = "X Variables",
    y_name: str = "Y Variables",
    lab_cex: float = 1,
    wid_fact: float = 0.75,
    main: str = "Helio Plot",
    sub: str | None = None,
    type: str = "correlation",
    *,
    ax: Axes | None = None,
) -> Axes:
    """One pair's loadings as bars around a circle, as yacca's ``helio.plot``.

    The variables of ``x`` are on the left and those of ``y`` on the right. A positive loading
    points outwards and is filled; a negative one points inwards and is hollow.

    Parameters
    ----------
    c : a result of `cca`
    cv : int
        The pair, from 1.
    xvlab, yvlab, x_name, y_name, main, sub
        The names of the variables and of the sets, and the titles.
    lab_cex, wid_fact : float
        The size of the names, and the share of its room that a bar fills.
    type : {"correlation", "variance"}
        The loadings, or their squares.
    ax : Axes, optional

    References
    ----------
    Degani, Shafto and Olson (2006), Canonical correlation analysis: use of composite heliographs
    for representing multiple patterns, *Diagrams 2006*.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> res = fp.r.yacca.cca(soils[["Ca", "Mg"]], soils[["SB", "t"]])
    >>> fp.r.yacca.helio_plot(res).get_xlabel()
    'Canonical Variate 1'
    """
    check_result(c, Yacca, "yacca.cca")
    pair = check_count("cv", cv, 1, len(c.corr)) - 1
    power = 1 if match_choice("type", type, ("correlation", "variance")) == "correlation" else 2

    def side(loadings: pd.DataFrame, labels: Labels, name: str) -> pd.Series:
        names = loadings.index if labels is None else np.atleast_1d(np.array(labels, dtype=object))
        if len(names) != len(loadings):
            raise InputError(f"{name} are {len(loadings)}, but {len(names)} names were given.")
        return pd.Series(loadings.to_numpy()[:, pair] ** power, names, name=name)

    left, right = side(c.xstructcorr, xvlab, x_name), side(c.ystructcorr, yvlab, y_name)
    below = f"Canonical Variate {pair + 1}" if sub is None else sub
    return helio(left, right, main, below, fill=wid_fact, size=10 * lab_cex, ax=ax)
