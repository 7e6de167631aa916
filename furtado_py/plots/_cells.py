"""The heat map of correlations."""

from typing import Any, cast

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import FuncFormatter, Locator

from furtado_py._display.language import translator
from furtado_py.errors import InputError
from furtado_py.plots._canvas import (
    SMALLEST_FONT,
    add_colorbar,
    canvas,
    inches,
    set_ticks,
    text_of,
)

_MAX_NAMES = 150
_MAX_NUMBERS = 14


def correlation_heat_map(
    correlations: pd.DataFrame,
    p: int | None = None,
    *,
    colorbar: bool = True,
    lang: str = "en",
    ax: Axes | None = None,
) -> Axes:
    """Draw a matrix of correlations, ruled after the first ``p`` variables.

    The rules set R₁₁ and R₂₂ apart from R₁₂, the block that canonical correlation summarises
    (González and others 2008, *Journal of Statistical Software* 23(12)). Red is positive, as in
    R's ``img.matcor``. Where the names do not all fit, every second or third is written.

    Examples
    --------
    >>> import furtado_py as fp, pandas as pd
    >>> ax = fp.plots.correlation_heat_map(pd.DataFrame([[1, -0.24], [-0.24, 1]]), p=1)
    >>> [text.get_text() for text in ax.texts]
    ['1.00', '-0.24', '-0.24', '1.00']
    """
    _ = translator(lang)
    values = correlations.to_numpy(dtype=float)
    count = max(values.shape)
    if not values.size or not (p is None or 0 < p < min(values.shape)):
        raise InputError(f"A matrix of shape {values.shape} cannot be ruled after {p} variables.")
    side = min(2.4 + 0.35 * count, 7.5)
    size = float(np.clip(55 * side / count, SMALLEST_FONT, 10))
    margin = inches(correlations.index, size)
    ax = canvas(ax, side + margin + 1.2, side + 0.75 * margin + 0.3)
    image = ax.imshow(values, cmap="RdBu_r", vmin=-1, vmax=1)
    slant: dict[str, Any] = {"rotation": 45 if count < 20 else 90, "rotation_mode": "anchor"}
    _name_cells(ax.xaxis, correlations.columns, size, ha="right", va="center", **slant)
    _name_cells(ax.yaxis, correlations.index, size)
    ax.tick_params(axis="x", pad=7)
    ax.spines[:].set_visible(False)
    ax.grid(False)
    if count <= _MAX_NUMBERS:
        for (i, j), r in np.ndenumerate(values):
            ink = "white" if abs(r) > 0.6 else "black"
            text = "" if np.isnan(r) else f"{r:z.2f}"
            ax.text(j, i, text, color=ink, ha="center", va="center", size=9)
    if p is not None:
        ax.axhline(p - 0.5, color="black", linewidth=2)
        ax.axvline(p - 0.5, color="black", linewidth=2)
    if colorbar:
        add_colorbar(ax, image, _("Correlation"), [-1, -0.5, 0, 0.5, 1])
    return ax


class _NamesThatFit(Locator):
    """A tick at every cell, or at every few, so that names of this size do not touch."""

    def __init__(self, count: int, size: float) -> None:
        self.count, self.size = count, size

    def __call__(self) -> list[float]:
        axis = cast(Axis, self.axis)
        ends = axis.axes.transData.transform([(0, 0), (1, 1)])
        cell = np.ptp(ends, axis=0)[int(axis is axis.axes.yaxis)] * 72 / axis.axes.figure.dpi
        step = max(1.2 * self.size / max(cell, 1e-3), self.count / _MAX_NAMES)
        return list(range(0, self.count, int(np.ceil(step))))


def _name_cells(axis: Axis, names: pd.Index, size: float, **font: Any) -> None:
    # The ticks made here are reused for whichever names fit, and keep their literal text.
    first = names[:_MAX_NAMES]
    set_ticks(axis, range(len(first)), first, size=size, **font)
    axis.set_major_locator(_NamesThatFit(len(names), size))
    texts = dict(enumerate(map(text_of, names)))
    axis.set_major_formatter(FuncFormatter(lambda at, _position: texts.get(round(at), "")))
