"""``plot`` of `prcomp` and `princomp`."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from furtado_py._display.language import translator
from furtado_py.errors import check_count
from furtado_py.plots._canvas import COLORS, canvas, set_titles
from furtado_py.r._arguments import match_choice
from furtado_py.r._components.of_covariances import Princomp
from furtado_py.r._components.of_rows import Prcomp
from furtado_py.r._figures.colors import Colors, r_colors


def plot_variances(
    x: Prcomp | Princomp,
    npcs: int | None = None,
    type: str = "barplot",
    *,
    col: Colors = COLORS[0],
    lang: str = "en",
    ax: Axes | None = None,
) -> Axes:
    _ = translator(lang)
    variances = np.asarray(x.sdev) ** 2
    shown = variances[: 10 if npcs is None else check_count("npcs", npcs, 1, len(variances))]
    at, colors = np.arange(1, len(shown) + 1), r_colors(col, len(shown))
    type = match_choice("type", type, ["barplot", "lines"])
    ax = canvas(ax, 5.5, 3.8)
    if type == "barplot":
        ax.bar(at, shown, color=colors, width=0.7)
    else:
        ax.plot(at, shown, marker="o", color=colors[0])
    ax.set_ylim(bottom=0)
    ax.xaxis.set_major_locator(MaxNLocator(12, integer=True))
    set_titles(ax, _("Component"), _("Variances"))
    return ax
