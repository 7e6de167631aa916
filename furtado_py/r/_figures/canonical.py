"""The figures of R's CCA package (González and others 2008)."""

from functools import partial

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from furtado_py import plots
from furtado_py._core.types import Floats
from furtado_py._display.language import translator
from furtado_py._inputs.kinds import VectorLike
from furtado_py.errors import InputError, check_choice, check_result
from furtado_py.plots._canvas import MAX_LEGEND_ENTRIES, canvas, panel
from furtado_py.plots._choices import axis_positions
from furtado_py.r._cca.fits import CC, Matcor
from furtado_py.r._figures.graphics import finish, point_names


def plt_var(
    res: CC,
    d1: int = 1,
    d2: int | None = None,
    int: float = 0.5,
    var_label: bool = False,
    Xnames: VectorLike | None = None,
    Ynames: VectorLike | None = None,
    *,
    title: str | None = None,
    lang: str = "en",
    ax: Axes | None = None,
) -> Axes:
    """The circle of correlations of a ``cc`` or ``rcc``, as the CCA package's ``plt.var``.

    Both sets' variables stand at their correlations with the X variates ``d1`` and ``d2`` (by
    default the second, if there is one). ``int`` is the inner circle's radius, and ``var_label``
    writes the names. A constant variable has no correlation, and is left out.
    See González and others (2008), *Journal of Statistical Software* 23(12).

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> ax = fp.r.plt_var(fp.r.cc(soils[["Ca", "Mg"]], soils[["SB", "t"]]), var_label=True)
    >>> [text.get_text() for text in ax.texts]
    ['Ca', 'Mg', 'SB', 't']
    """
    kept = _dimensions(res, d1, d2)
    x = _named(res.scores.corr_X_xscores, Xnames, "Xnames", "X").iloc[:, kept]
    y = _named(res.scores.corr_Y_xscores, Ynames, "Ynames", "Y").iloc[:, kept]
    x, y, titles = x.dropna(), y.dropna(), _titles(kept, lang)
    ax = plots.correlation_circle(x, y, titles, inner=int, labels=var_label, lang=lang, ax=ax)
    return finish(ax, title)


def plt_indiv(
    res: CC,
    d1: int = 1,
    d2: int | None = None,
    ind_names: VectorLike | None = None,
    *,
    title: str | None = None,
    lang: str = "en",
    ax: Axes | None = None,
) -> Axes:
    """The individuals at their scores on two X variates, as the CCA package's ``plt.indiv``.

    Names that repeat, such as each individual's species, are shown as groups with a legend. The
    other arguments and the reference are those of `plt_var`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> len(fp.r.plt_indiv(fp.r.cc(soils[["Ca", "Mg"]], soils[["SB", "t"]]), 1, 2).texts)
    13
    """
    kept = _dimensions(res, d1, d2)
    scores = _named(res.scores.xscores, ind_names, "ind_names", "").iloc[:, kept].dropna()
    names = scores.index
    is_grouped = 1 < names.nunique() <= min(len(names) / 2, MAX_LEGEND_ENTRIES)
    points = plots.Points(scores, groups=names if is_grouped else None, labels=not is_grouped)
    return finish(plots.point_map([points], _titles(kept, lang), lang=lang, ax=ax), title)


def plt_cc(
    res: CC,
    d1: int = 1,
    d2: int | None = None,
    int: float = 0.5,
    type: str = "b",
    ind_names: VectorLike | None = None,
    var_label: bool = False,
    Xnames: VectorLike | None = None,
    Ynames: VectorLike | None = None,
    *,
    title: str | None = None,
    lang: str = "en",
    ax: Axes | None = None,
) -> Axes:
    """`plt_var` (``type="v"``), `plt_indiv` (``"i"``) or both, as the CCA package's ``plt.cc``.

    With both, the two panels are the ``child_axes`` of the result.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> len(fp.r.plt_cc(fp.r.cc(soils[["Ca", "Mg"]], soils[["SB", "t"]])).child_axes)
    2
    """
    check_choice("type", type, ("v", "i", "b"))
    _dimensions(res, d1, d2)
    variables = partial(plt_var, res, d1, d2, int, var_label, Xnames, Ynames, lang=lang)
    individuals = partial(plt_indiv, res, d1, d2, ind_names, lang=lang)
    if type != "b":
        return (variables if type == "v" else individuals)(title=title, ax=ax)
    host = canvas(ax, 13.5, 6.0)
    variables(ax=panel(host, (0, 0, 0.38, 1)))
    individuals(ax=panel(host, (0.51, 0, 0.49, 1)))
    return finish(host, title)


def img_matcor(
    correl: Matcor,
    type: int = 1,
    *,
    title: str | None = None,
    lang: str = "en",
    ax: Axes | None = None,
) -> Axes:
    """The correlations of a ``matcor`` as colours, as the CCA package's ``img.matcor``.

    ``type=1`` draws the whole matrix, ruled between the sets. ``type=2`` draws the correlations
    within X, within Y and between them apart, as the ``child_axes`` of the result. The reference
    is that of `plt_var`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> soils = fp.datasets.soils()
    >>> correl = fp.r.matcor(soils[["Ca", "Mg"]], soils[["SB", "t"]])
    >>> fp.r.img_matcor(correl).images[0].get_array().shape
    (4, 4)
    """
    check_result(correl, Matcor, "matcor")
    if type not in (1, 2):
        raise InputError(f"type must be 1 or 2; got {type!r}.")
    whole, p = _named(correl.XYcor, None, "", ""), len(correl.Xcor)
    whole = whole.set_axis(whole.index, axis=1)
    if type == 1:
        return finish(plots.correlation_heat_map(whole, p, lang=lang, ax=ax), title)
    host = canvas(ax, 11.0, 10.0)
    across = whole.iloc[:p, p:]
    # As in R, the block between the sets lies under the others, with its long side across.
    blocks = [
        ("X", whole.iloc[:p, :p], (0, 0.55, 0.42, 0.42)),
        ("Y", whole.iloc[p:, p:], (0.55, 0.55, 0.42, 0.42)),
        ("X × Y", across.T if p > across.shape[1] else across, (0, 0, 0.97, 0.38)),
    ]
    for name, block, bounds in blocks:
        is_last = name == blocks[-1][0]
        own = plots.correlation_heat_map(block, colorbar=is_last, lang=lang, ax=panel(host, bounds))
        own.set(title=name, aspect="auto" if is_last else "equal")
    return finish(host, title)


def _dimensions(res: CC, d1: int, d2: int | None) -> list[int]:
    check_result(res, CC, "cc or rcc")
    if d2 is None and len(res.cor) > 1:
        d2 = 1 if d1 == 2 else 2
    return axis_positions([d1] if d2 is None else [d1, d2], len(res.cor), "dimension")


def _titles(kept: list[int], lang: str) -> list[str]:
    _ = translator(lang)
    return [_("Dimension {k}").format(k=k + 1) for k in kept]


def _named(
    values: pd.DataFrame | Floats, names: VectorLike | None, argument: str, prefix: str
) -> pd.DataFrame:
    own = values.index if isinstance(values, pd.DataFrame) else None
    return pd.DataFrame(np.asarray(values), point_names(argument, names, own, len(values), prefix))
