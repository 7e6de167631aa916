"""``plot`` for the result of FactoMineR's HCPC."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from furtado_py import plots
from furtado_py._display.language import translator
from furtado_py.errors import InputError, check_count
from furtado_py.plots._canvas import GREY
from furtado_py.plots._choices import AxisNumbers, axis_titles, positions
from furtado_py.r._clusters import cutree
from furtado_py.r._conventions import match_choice
from furtado_py.r._factominer import HCPCResult
from furtado_py.r._figures.semester import plot_tree


def plot_clusters(
    x: HCPCResult,
    axes: AxisNumbers = None,
    choice: str = "map",
    rect: bool = True,
    draw_tree: bool = False,
    ind_names: bool = True,
    *,
    max_plot: int = 15,
    centers_plot: bool = False,
    lang: str,
    ax: Axes | None,
) -> Axes:
    _, tree = translator(lang), x.call.t
    choice = match_choice("choice", choice, ("map", "tree", "bar", "3D.map"))
    if choice == "3D.map" or (choice == "map" and draw_tree):
        raise InputError("The tree is not drawn over the map. Use choice='map' and choice='tree'.")
    coordinates, groups = x.call.X.iloc[:, :-1], x.call.X.iloc[:, -1].astype("category")
    count = groups.nunique()
    if choice == "bar":
        gains = pd.Series(tree.inert_gain, range(2, len(tree.inert_gain) + 2))
        titles, most = (_("Clusters"), _("Gain in inertia")), check_count("max_plot", max_plot)
        return plots.scree(gains, titles, keep=count - 1, most=most, lang=lang, ax=ax)
    if choice == "tree":
        ax = plot_tree(tree.tree, hang=-1, lang=lang, ax=ax)
        if rect:
            leaves = np.asarray(cutree(tree.tree, count))[tree.tree.order - 1]
            edges = np.flatnonzero(np.diff(leaves, prepend=0, append=0)) + 0.5
            cut = tree.tree.height[-count:][:2].mean()
            for left, width in zip(edges, np.diff(edges), strict=False):
                ax.add_patch(Rectangle((left + 0.1, 0), width - 0.2, cut, fill=False, color=GREY))
        return ax
    kept = positions(axes, coordinates.shape[1])
    regions = plots.Regions("convex", centres=centers_plot)
    points = plots.Points(
        coordinates.iloc[:, kept], groups=groups, regions=regions, labels=bool(ind_names)
    )
    names = axis_titles(kept, x._analysis.eig.iloc[:, 1], _)
    return plots.point_map([points], names, legend_title=_("Cluster"), lang=lang, ax=ax)
