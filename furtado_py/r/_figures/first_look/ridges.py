"""The CCA package's ``img.estim.regul``."""

import numpy as np
from matplotlib.axes import Axes

from furtado_py.errors import not_the_result
from furtado_py.plots._canvas import add_colorbar, canvas, set_ticks, set_titles
from furtado_py.r._results import RList

_MOST_TICKS = 10


def img_estim_regul(estim: RList, *, ax: Axes | None = None) -> Axes:
    """The leave-one-out score of `estim_regul` over its two grids, with a star at the best.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> X, Y = fp.r.scale(soils[["Ca", "Mg"]]), fp.r.scale(soils[["SB", "t"]])
    >>> fp.r.img_estim_regul(fp.r.estim_regul(X, Y)).images[0].get_array().shape
    (5, 5)
    """
    if not (isinstance(estim, RList) and "grid1" in estim):
        raise not_the_result(estim, "estim_regul")
    scores = np.asarray(estim["mat"])
    ax = canvas(ax, 6.4, 5.0)
    image = ax.imshow(scores.T, origin="lower", aspect="auto", cmap="viridis")
    for axis, grid in ((ax.xaxis, estim["grid1"]), (ax.yaxis, estim["grid2"])):
        places = range(0, len(grid), -(-len(grid) // _MOST_TICKS))
        set_ticks(axis, places, [f"{grid[place]:.3g}" for place in places])
    across, up = np.unravel_index(np.nanargmax(scores), scores.shape)
    ax.scatter(across, up, s=200, marker="*", color="white", edgecolors="black")
    set_titles(ax, "λ₁", "λ₂")
    add_colorbar(ax, image, "CV score")
    return ax
