"""R's ``qqnorm`` and ``qqline``."""

from collections.abc import Callable, Sequence
from itertools import compress
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from scipy import special

from furtado_py._core.types import Floats
from furtado_py._display.language import translator
from furtado_py._display.tables import SeriesOrArray
from furtado_py._inputs.kinds import VectorLike
from furtado_py._inputs.numeric import require_finite
from furtado_py.errors import InputError, check_count
from furtado_py.plots import scatter
from furtado_py.r._arrays import named
from furtado_py.r._figures.colors import Colors, r_color, r_colors
from furtado_py.r._figures.generic import plot
from furtado_py.r._figures.graphics import current_axes
from furtado_py.r._observations import named_rows
from furtado_py.r._results import RList

_DASHES = {1: "-", "solid": "-", 3: ":", "dotted": ":", 4: "-.", "dotdash": "-."}
_QUANTILE_TYPES = (
    "inverted_cdf", "averaged_inverted_cdf", "closest_observation", "interpolated_inverted_cdf",
    "hazen", "weibull", "linear", "median_unbiased", "normal_unbiased",
)  # fmt: skip


class Quantiles(RList):
    """The points of a Q-Q plot, in the order of the data."""

    x: SeriesOrArray
    y: SeriesOrArray
    _datax: bool

    def _plot(self, *, col: Colors = None, lang: str = "en", ax: Axes | None = None) -> Axes:
        _ = translator(lang)
        across, up = _("Theoretical Quantiles"), _("Sample Quantiles")
        if self._datax:
            across, up = up, across
        x, y = pd.Series(np.asarray(self.x), name=across), pd.Series(np.asarray(self.y), name=up)
        colors = None if col is None else list(compress(r_colors(col, len(x)), x.notna()))
        ax = scatter(x, y, lang=lang, ax=ax)
        if colors is not None:
            ax.collections[-1].set_color(colors)
        ax.set_title(_("Normal Q-Q Plot"))
        return ax


def qqnorm(
    y: VectorLike, *, plot_it: bool = True, datax: bool = False, **options: Any
) -> Quantiles:
    """Draw values against the quantiles of the normal distribution, and return both.

    Parameters
    ----------
    y : vector
        Missing values keep their places.
    plot_it : bool
    datax : bool
        Put the data on the horizontal axis.
    **options
        Those of `plot`, such as ``main``, ``xlab``, ``ylab``, ``ylim`` and ``ax``.

    References
    ----------
    Blom (1958), *Statistical Estimates and Transformed Beta-Variables*.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.qqnorm([7, 1, 4], plot_it=False).x.round(4).tolist()
    [0.8694, -0.8694, 0.0]
    """
    values, index = _values(y)
    count = int(np.isfinite(values).sum())
    offset = 3 / 8 if count <= 10 else 1 / 2
    normal = np.full(len(values), np.nan)
    chances = (np.arange(1, count + 1) - offset) / (count + 1 - 2 * offset)
    normal[np.argsort(values, kind="stable")[:count]] = special.ndtri(chances)
    sample = named(values, index)
    points = Quantiles(sample, normal, True) if datax else Quantiles(normal, sample, False)
    if datax:  # as in R, these three follow the data to the other axis
        other = {"xlab": "ylab", "ylab": "xlab", "ylim": "xlim"}
        options = {other.get(name, name): value for name, value in options.items()}
    if plot_it:
        plot(points, **options)
    return points


def qqline(
    y: VectorLike,
    datax: bool = False,
    distribution: Callable[[Floats], Floats] = special.ndtri,
    probs: Sequence[float] = (0.25, 0.75),
    qtype: int = 7,
    *,
    col: Colors = "#333333",
    lwd: float = 1,
    lty: int | str = 1,
    ax: Axes | None = None,
) -> Axes:
    """Add to a Q-Q plot the line through two quantiles, by default the quartiles.

    ``distribution`` is a quantile function, and ``qtype`` one of the nine definitions of Hyndman
    and Fan (1996). It draws on the current Axes, unless ``ax`` is given.

    Examples
    --------
    >>> import furtado_py as fp
    >>> calcium = fp.datasets.soils()["Ca"]
    >>> points = fp.r.qqnorm(calcium)
    >>> len(fp.r.qqline(calcium, col="red").lines)
    1
    """
    chances = np.ravel(probs).astype(np.float64)
    if len(chances) != 2 or chances[0] == chances[1] or not 0 < chances.min() <= chances.max() < 1:
        raise InputError(f"probs must be two probabilities; got {probs!r}.")
    method = _QUANTILE_TYPES[check_count("qtype", qtype, 1, 9) - 1]
    sample = np.nanquantile(_values(y)[0], chances, method=method)  # type: ignore[call-overload]
    theoretical = distribution(chances)
    ends = np.column_stack([sample, theoretical] if datax else [theoretical, sample])
    dashes = _DASHES.get(lty, "--")
    ax = current_axes(ax, "r.qqnorm(y)")
    ax.axline(tuple(ends[0]), tuple(ends[1]), color=r_color(col), lw=lwd, ls=dashes)
    return ax


def _values(y: VectorLike) -> tuple[Floats, pd.Index | None]:
    block = named_rows(y, "y")
    require_finite(block, "y", allow_missing=True)
    if np.isnan(block.values).all():
        raise InputError("y has no values.")
    return block.values.flatten("F"), block.index if block.values.shape[1] == 1 else None
