"""One map of the individuals for each of several categorical variables, as ``plotellipses``."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from furtado_py import plots
from furtado_py._inputs.kinds import Labels
from furtado_py.errors import InputError, check_result
from furtado_py.plots._canvas import canvas, panel, set_heading
from furtado_py.plots._choices import AxisNumbers
from furtado_py.r._factominer.arguments import as_frequencies
from furtado_py.r._factominer.component_results import PCAResult
from furtado_py.r._factominer.results import MCAResult
from furtado_py.r._figures.cosmetics import accept_only_cosmetics
from furtado_py.r._figures.elements import Plane, plane_of
from furtado_py.r._figures.graphics import Limits, check_limits, finish, resize, size_of
from furtado_py.r._figures.selection import names_among

MAX_PANELS = 40


def plotellipses(
    model: MCAResult | PCAResult,
    keepvar: Labels = "all",
    axes: AxisNumbers = None,
    means: bool = True,
    level: float = 0.95,
    *,
    cex: float = 1,
    keepnames: bool = True,
    xlim: Limits = None,
    ylim: Limits = None,
    label: Labels = "all",
    title: str | None = None,
    lang: str = "en",
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """The individuals with an ellipse for each category, as FactoMineR's ``plotellipses``.

    ``keepvar`` picks the variables by name or position, or is "all", "quali" (the active ones) or
    "quali.sup". Several get a panel each: the ``child_axes`` of the result. An ellipse is a
    confidence region for a category's mean, or with ``means=False`` one for its individuals (Lê,
    Josse and Husson 2008). ``keepnames=False`` takes the variable's name off its categories.

    Examples
    --------
    >>> import furtado_py as fp
    >>> res = fp.r.MCA(fp.datasets.penguins().dropna()[["species", "island", "sex"]])
    >>> [panel.get_title() for panel in fp.r.plotellipses(res).child_axes]
    ['species', 'island', 'sex']
    """
    accept_only_cosmetics("plotellipses", options)
    check_result(model, MCAResult | PCAResult, "MCA or PCA")
    check_limits(xlim, ylim)
    plane, scale = plane_of(model, axes, lang), size_of("cex", cex)
    factors = _factors(plane, keepvar)
    weights = model.call.row_w_init if isinstance(model, PCAResult) else model.call.row_w
    named = "ind" in names_among("label", label, ("ind", "ind.sup")) and factors.shape[1] == 1
    individuals = plane.points(plane.elements["ind"])
    individuals = replace(
        individuals,
        marker="o",
        labels=individuals.labels if named else False,
        regions=plots.Regions("confidence" if means else "observations", level, named=True),
        weights=as_frequencies(weights),
        shades=np.full(len(factors), 0.6),
        size=1 if factors.shape[1] == 1 else 0.7,
        legend=False,
    )

    def draw(groups: pd.Series, ax: Axes | None) -> Axes:
        if not keepnames:
            groups = groups.map(lambda own: _without_prefix(str(own), str(groups.name)))
        return plane.draw([replace(individuals, groups=groups)], ax=ax)

    drawn = by_factor(factors, draw, ax)
    resize(drawn, cex=scale)
    return finish(drawn, title, xlim=xlim, ylim=ylim)


def by_factor(
    factors: pd.DataFrame, draw: Callable[[pd.Series, Axes | None], Axes], ax: Axes | None
) -> Axes:
    """Draw with each column as the groups: on the Axes itself, or in panels with one scale."""
    count = factors.shape[1]
    if count == 1:
        return draw(factors.iloc[:, 0], ax)
    if count > MAX_PANELS:
        raise InputError(f"A figure takes up to {MAX_PANELS} variables; got {count}.")
    across = math.ceil(count**0.5)
    down, side = math.ceil(count / across), 3.6 if count <= 4 else 2.7
    host = canvas(ax, 0.7 + side * across, 0.6 + side * down)
    cells = []
    for i, (name, groups) in enumerate(factors.items()):
        row, column = divmod(i, across)
        bounds = (column / across, 1 - (row + 1) / down, 0.94 / across, 0.87 / down)
        cell = draw(groups, panel(host, bounds))
        cells.append(cell)
        set_heading(cell, name)
        cell.title.set_fontsize(11)
        if column:
            cell.set_ylabel("")
        if i + across < count:
            cell.set_xlabel("")
        cell.tick_params(labelleft=not column, labelbottom=i + across >= count)
    views = np.array([cell.viewLim.get_points() for cell in cells])
    low, high = views[:, 0].min(axis=0), views[:, 1].max(axis=0)
    for cell in cells:
        cell.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    if cells[0].get_aspect() == 1:
        host.set_box_aspect((high - low)[1] / (high - low)[0] * down / across * 0.94 / 0.87)
    return host


def _factors(plane: Plane, keepvar: Labels) -> pd.DataFrame:
    data = plane.data()
    if isinstance(keepvar, str) and keepvar in ("all", "quali", "quali.sup"):
        factors = data.select_dtypes(exclude="number")
        active = data.columns[plane.result["call"].quali - 1] if plane.family == "mca" else []
        is_active = factors.columns.isin(active)
        if keepvar != "all":
            factors = factors.loc[:, is_active == (keepvar == "quali")]
    else:
        factors = plane.columns(keepvar, "keepvar").select_dtypes(exclude="number")
    if not factors.shape[1]:
        raise InputError(f"keepvar={keepvar!r} picks no categorical variable.")
    return factors


def _without_prefix(level: str, variable: str) -> str:
    return level.removeprefix(f"{variable}_").removeprefix(f"{variable}.")
