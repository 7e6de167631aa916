"""``plot`` for the result of FactoMineR's HCPC."""

import pandas as pd
from matplotlib.axes import Axes

from furtado_py import plots
from furtado_py._display.language import translator
from furtado_py.errors import InputError, check_count
from furtado_py.plots._canvas import GREY
from furtado_py.plots._choices import AxisNumbers, axis_positions, axis_titles
from furtado_py.r._arguments import match_choice
from furtado_py.r._factominer.clusters import HCPCResult
from furtado_py.r._figures.semester.trees import plot_tree, rect_hclust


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
        if rect and count < len(tree.tree.order):
            rect_hclust(tree.tree, count, border=GREY, ax=ax)
        return ax
    kept = axis_positions(axes, coordinates.shape[1])
    regions = plots.Regions("convex", centres=centers_plot)
    points = plots.Points(
        coordinates.iloc[:, kept], groups=groups, regions=regions, labels=bool(ind_names)
    )
    names = axis_titles(kept, x._analysis.eig.iloc[:, 1], _)
    return plots.point_map([points], names, legend_title=_("Cluster"), lang=lang, ax=ax)
