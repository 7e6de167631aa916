"""Room for legends, colour bars and long names in a figure that has no layout engine."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.transforms import Bbox

# What ticks and titles usually take around a subplot, in points: left, bottom, right, top.
_USUAL_MARGINS = np.array([[45, 40], [6, 25]])
_MAX_GIVEN_UP = 0.7


class KeepInCell:
    """An Axes locator that shrinks a subplot by what would reach into its neighbours.

    It acts at each drawing, so it follows a resize, ``subplots_adjust`` or ``tight_layout``.
    """

    def __init__(self, ax: Axes) -> None:
        self.get_subplotspec = ax.get_subplotspec  # tight_layout asks the locator for it

    def __call__(self, ax: Any, renderer: RendererBase) -> Bbox:
        cell, spec = ax.get_position(original=True), ax.get_subplotspec()
        if sum(other.get_subplotspec() == spec for other in ax.figure.axes) > 1:
            return Bbox(cell.get_points())  # a twin would not follow, and its data would shift
        ax.set_axes_locator(None)  # measuring would otherwise call this again
        try:
            whole = ax.get_tightbbox(renderer) or ax.bbox
        finally:
            ax.set_axes_locator(self)
        # A shorter Axes would not make a tall legend fit, so only the x axis counts upright.
        tall = Bbox.union([ax.bbox, ax.xaxis.get_tightbbox(renderer) or ax.bbox])
        outward = np.array([[-1], [1]])
        beyond = outward * ([[whole.x0, tall.y0], [whole.x1, tall.y1]] - ax.bbox.get_points())
        margins = _USUAL_MARGINS * ax.figure.dpi / 72
        if not spec.is_first_col():
            gap = spec.get_gridspec().get_subplot_params(ax.figure).wspace * cell.width
            margins[0, 0] = np.clip(gap * ax.figure.bbox.width - margins[1, 0], 0, margins[0, 0])
        excess = (beyond - margins).clip(0) / ax.figure.bbox.size
        excess /= np.maximum(excess.sum(axis=0) / (_MAX_GIVEN_UP * np.array(cell.size)), 1)
        return Bbox(cell.get_points() - outward * excess)
