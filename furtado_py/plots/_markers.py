"""Markers for a few points or for a million."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from furtado_py._core.types import Floats

_AREA = 28.0
_CROWD = 2000
_LAYER = 500
_MAX_LAYERS = 60


def cloud_settings(count: int) -> dict[str, Any]:
    """The more markers, the smaller and fainter they are. Very many are stored as pixels."""
    thinning = min(1.0, 150 / max(count, 1))
    return {
        "s": max(_AREA * thinning**0.5, 2.0),
        "alpha": max(thinning**0.28, 0.15),
        "linewidths": 0,
        "rasterized": count > _CROWD,
    }


def add_markers(ax: Axes, xy: Floats, total: int, **settings: Any) -> None:
    """Draw one set among ``total`` points, so that no set hides another.

    Small sets lie over large ones. Several large sets are drawn in alternating slices, since the
    one drawn last would otherwise cover the rest.
    """
    layers = 1
    if len(xy) > _CROWD and total - len(xy) > _CROWD:
        layers = min(len(xy) // _LAYER, _MAX_LAYERS)
    depths = [3 - len(xy) / total] if layers == 1 else np.linspace(1, 1.9, layers)
    varying = [name for name, own in settings.items() if np.shape(own)[:1] == (len(xy),)]
    for layer, depth in enumerate(depths):
        own = {name: settings[name][layer::layers] for name in varying}
        ax.scatter(xy[layer::layers, 0], xy[layer::layers, 1], zorder=depth, **settings | own)
