"""The arguments that factoextra's figures take."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd
from matplotlib.axes import Axes

from furtado_py._inputs.kinds import Labels, VectorLike
from furtado_py.plots._canvas import CIRCLE_GREY
from furtado_py.plots._choices import AxisNumbers
from furtado_py.r._figures.colors import Colors
from furtado_py.r._figures.graphics import Limits

type PointSelection = Mapping[str, object] | None
type Habillage = Labels | VectorLike | pd.DataFrame


@dataclass(frozen=True)
class MapOptions:
    """The arguments that belong to no one side."""

    axes: AxisNumbers = None
    geom: Labels = None
    label: Labels = "all"
    invisible: Labels = "none"
    labelsize: float = 4
    pointsize: float | str = 1.5
    pointshape: int | None = None
    arrowsize: float = 0.5
    habillage: Habillage = "none"
    addEllipses: bool = False
    ellipse_level: float = 0.95
    ellipse_type: str = "norm"
    ellipse_alpha: float = 0.1
    mean_point: bool = True
    palette: Colors = None
    gradient_cols: Colors = None
    col_circle: Colors = CIRCLE_GREY
    map: str = "symmetric"
    arrows: tuple[bool, bool] | bool = False
    choice: str = "var.cat"
    biplot_type: str = "auto"
    legend: str = "right"
    legend_title: str | Mapping[str, str] | None = None
    title: str | None = None
    main: str | None = None
    subtitle: str | None = None
    xlab: str | None = None
    ylab: str | None = None
    xlim: Limits = None
    ylim: Limits = None
    lang: str = "en"
    ax: Axes | None = None


class SideOptions(NamedTuple):
    """The arguments that end in a side's name, such as ``col_row``."""

    geom: Labels
    col: Colors
    fill: Colors
    alpha: float | str | None
    shape: int | None
    select: PointSelection
