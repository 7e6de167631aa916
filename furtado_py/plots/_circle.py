"""The circle of correlations."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Circle
from matplotlib.typing import ColorType

from furtado_py.errors import InputError
from furtado_py.plots._canvas import CIRCLE_GREY
from furtado_py.plots._layers import Points
from furtado_py.plots._points import point_map


def correlation_circle(
    first: pd.DataFrame,
    second: pd.DataFrame | None = None,
    titles: Sequence[str] = ("", ""),
    *,
    names: Sequence[object] = ("X", "Y"),
    inner: float = 0.5,
    labels: bool = True,
    arrows: bool = False,
    lang: str = "en",
    ax: Axes | None = None,
) -> Axes:
    """Draw two sets of variables at their correlations with two uncorrelated variates.

    A variable's squared distance from the centre, r₁² + r₂², is the share of its variance that
    the two variates hold (González and others 2008, *Journal of Statistical Software* 23(12)).
    ``inner`` is the radius of the inner circle. With one column, the correlations lie on a line.
    ``arrows`` draws an arrow from the centre to each variable, in place of its marker.

    Examples
    --------
    >>> import furtado_py as fp, pandas as pd
    >>> x = pd.DataFrame([[0.9, 0.4], [0.9, -0.4]], index=["length", "breadth"])
    >>> [circle.get_radius() for circle in fp.plots.correlation_circle(x).patches]
    [1.0, 0.5]
    """
    if not 0 <= inner <= 1:
        raise InputError(f"The inner circle's radius must lie between 0 and 1; got {inner}.")
    frames = [first] if second is None else [first, second]
    sets = [
        Points(frame, name, labels=bool(labels), arrows=arrows, symbols=not arrows)
        for frame, name in zip(frames, names, strict=False)
    ]
    return circle_map(sets, titles, inner=inner, lang=lang, ax=ax)


def circle_map(
    sets: Sequence[Points],
    titles: Sequence[str],
    inner: float = 0.0,
    color: ColorType = CIRCLE_GREY,
    **options: Any,
) -> Axes:
    """A ``point_map`` of correlations, with the unit circle and a dotted one inside it."""
    ax = point_map(sets, titles, limits=(-1.15, 1.15), **options)
    n_axes = sets[0].coordinates.shape[1]
    for axis in (ax.xaxis, ax.yaxis)[:n_axes]:
        axis.set_ticks([-1, -0.5, 0, 0.5, 1])
    if n_axes == 2:
        ax.add_artist(Circle((0, 0), 1.0, fill=False, color=color))
        if inner:
            ax.add_artist(Circle((0, 0), inner, fill=False, color=color, linestyle=":"))
    return ax
