"""The maps of R's factoextra package (Kassambara and Mundt), under its names and arguments."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes

from furtado_py._inputs.kinds import Labels
from furtado_py.plots._choices import AxisNumbers
from furtado_py.r._ade4.results import DudiAcm
from furtado_py.r._factominer.results import MCAResult
from furtado_py.r._figures.colors import Colors
from furtado_py.r._figures.factoextra.drawing import draw
from furtado_py.r._figures.factoextra.options import Habillage, PointSelection
from furtado_py.r._results import RList


def fviz_ca_biplot(
    X: RList,
    axes: AxisNumbers = None,
    geom: Labels = None,
    geom_row: Labels = None,
    geom_col: Labels = None,
    label: Labels = "all",
    invisible: Labels = "none",
    arrows: Sequence[bool] = (False, False),
    repel: bool = False,
    title: str | None = None,
    *,
    lang: str = "en",
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """The rows and columns of a result of `CA`, `ca` or `dudi_coa`.

    Every ``fviz_`` map takes these, as in R, and ``lang`` and ``ax``. SIDE is row, col, ind or var.

    Parameters
    ----------
    geom, geom_SIDE : "point", "text", "arrow", or several
    col_SIDE, fill_SIDE
        A colour; a group, a number or a colour for each point; or one of "cos2", "contrib",
        "coord", "x" and "y". ``palette`` colours groups, and ``gradient_cols`` numbers.
    alpha_SIDE, pointsize : a number, or one of those words
    select_SIDE : dict
        ``name``; ``cos2``, a limit up to 1 or else a count; ``contrib``, a count.
    habillage
        Each point's group, or variables of a FactoMineR result. Several get a panel each.
    addEllipses, ellipse_type, ellipse_level, ellipse_alpha, mean_point
        See :class:`furtado_py.plots.Regions`.
    label, invisible
        Sets of points, such as "row" and "col.sup".
    repel
        Ignored: labels always keep clear of each other.

    Examples
    --------
    >>> import furtado_py as fp
    >>> res = fp.r.CA(fp.datasets.commutes())
    >>> len(fp.r.fviz_ca_biplot(res, map="rowprincipal", arrows=[False, True]).patches)
    5
    """
    return draw("ca", ("row", "col"), **locals())


def fviz_ca_row(
    X: RList,
    axes: AxisNumbers = None,
    geom: Labels = None,
    geom_row: Labels = None,
    shape_row: int | None = None,
    col_row: Colors = None,
    alpha_row: float | str = 1,
    col_row_sup: Colors = None,
    select_row: PointSelection = None,
    map: str = "symmetric",
    repel: bool = False,
    *,
    lang: str = "en",
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """The rows of a simple correspondence analysis.

    The arguments are described at `fviz_ca_biplot`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> res = fp.r.CA(fp.datasets.commutes())
    >>> [text.get_text() for text in fp.r.fviz_ca_row(res, select_row={"contrib": 2}).texts]
    ['Campus', 'Village']
    """
    return draw("ca", ("row",), **locals())


def fviz_ca_col(
    X: RList,
    axes: AxisNumbers = None,
    shape_col: int | None = None,
    geom: Labels = None,
    geom_col: Labels = None,
    col_col: Colors = None,
    col_col_sup: Colors = None,
    alpha_col: float | str = 1,
    select_col: PointSelection = None,
    map: str = "symmetric",
    repel: bool = False,
    *,
    lang: str = "en",
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """The columns of a simple correspondence analysis.

    The arguments are described at `fviz_ca_biplot`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> res = fp.r.CA(fp.datasets.commutes())
    >>> fp.r.fviz_ca_col(res, col_col="cos2").child_axes[0].get_ylabel()
    'cos2'
    """
    return draw("ca", ("col",), **locals())


def fviz_mca_ind(
    X: RList,
    axes: AxisNumbers = None,
    geom: Labels = None,
    geom_ind: Labels = None,
    repel: bool = False,
    habillage: Habillage = "none",
    palette: Colors = None,
    addEllipses: bool = False,
    col_ind: Colors = None,
    col_ind_sup: Colors = None,
    alpha_ind: float | str = 1,
    shape_ind: int | None = None,
    map: str = "symmetric",
    select_ind: PointSelection = None,
    *,
    lang: str = "en",
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """The individuals of a result of `MCA` or `dudi_acm`.

    The arguments are described at `fviz_ca_biplot`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> res = fp.r.MCA(fp.datasets.penguins().dropna()[["species", "island", "sex"]])
    >>> len(fp.r.fviz_mca_ind(res, habillage="species", addEllipses=True).patches)
    3
    """
    return draw("mca", ("ind",), **locals())


def fviz_mca_var(
    X: RList,
    choice: str = "var.cat",
    axes: AxisNumbers = None,
    geom: Labels = None,
    geom_var: Labels = None,
    repel: bool = False,
    col_var: Colors = None,
    alpha_var: float | str = 1,
    shape_var: int | None = None,
    col_quanti_sup: Colors = None,
    col_quali_sup: Colors = None,
    map: str = "symmetric",
    select_var: PointSelection = None,
    *,
    lang: str = "en",
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """The categories of a result of `MCA` or `dudi_acm`.

    ``choice="mca.cor"`` or ``"var"`` draws the variables at their correlation ratios, and
    ``"quanti.sup"`` the circle of the supplementary numbers. See `fviz_ca_biplot` for the rest.

    Examples
    --------
    >>> import furtado_py as fp
    >>> res = fp.r.MCA(fp.datasets.penguins().dropna()[["species", "island", "sex"]])
    >>> [text.get_text() for text in fp.r.fviz_mca_var(res, "mca.cor").texts]
    ['species', 'island', 'sex']
    """
    return draw("mca", ("var",), **locals())


def fviz_mca_biplot(
    X: RList,
    axes: AxisNumbers = None,
    geom: Labels = None,
    geom_ind: Labels = None,
    geom_var: Labels = None,
    repel: bool = False,
    label: Labels = "all",
    invisible: Labels = "none",
    habillage: Habillage = "none",
    addEllipses: bool = False,
    palette: Colors = None,
    arrows: Sequence[bool] = (False, False),
    map: str = "symmetric",
    title: str | None = None,
    *,
    lang: str = "en",
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """The individuals and the categories of a result of `MCA` or `dudi_acm`.

    The arguments are described at `fviz_ca_biplot`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> res = fp.r.MCA(fp.datasets.penguins().dropna()[["species", "island", "sex"]])
    >>> len(fp.r.fviz_mca_biplot(res, label="var").texts)
    8
    """
    return draw("mca", ("ind", "var"), **locals())


def fviz_pca_ind(
    X: RList,
    axes: AxisNumbers = None,
    geom: Labels = None,
    geom_ind: Labels = None,
    repel: bool = False,
    habillage: Habillage = "none",
    palette: Colors = None,
    addEllipses: bool = False,
    col_ind: Colors = None,
    fill_ind: Colors = None,
    col_ind_sup: Colors = None,
    alpha_ind: float | str = 1,
    select_ind: PointSelection = None,
    *,
    lang: str = "en",
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """The individuals of a result of `PCA`, `prcomp` or `princomp`.

    The arguments are described at `fviz_ca_biplot`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> res = fp.r.PCA(fp.datasets.soils())
    >>> fp.r.fviz_pca_ind(res).get_xlabel()
    'Axis 1 (82.5%)'
    """
    return draw("pca", ("ind",), **locals())


def fviz_pca_var(
    X: RList,
    axes: AxisNumbers = None,
    geom: Labels = None,
    geom_var: Labels = None,
    repel: bool = False,
    col_var: Colors = None,
    fill_var: Colors = None,
    alpha_var: float | str = 1,
    col_quanti_sup: Colors = None,
    col_circle: Colors = "grey70",
    select_var: PointSelection = None,
    *,
    lang: str = "en",
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """The variables of a principal component analysis, in a circle if they were scaled.

    The arguments are described at `fviz_ca_biplot`.

    Examples
    --------
    >>> import furtado_py as fp
    >>> res = fp.r.PCA(fp.datasets.soils())
    >>> [text.get_text() for text in fp.r.fviz_pca_var(res).texts]
    ['Ca', 'Mg', 'SB', 't']
    """
    return draw("pca", ("var",), **locals())


def fviz_pca_biplot(
    X: RList,
    axes: AxisNumbers = None,
    geom: Labels = None,
    geom_ind: Labels = None,
    geom_var: Labels = None,
    col_ind: Colors = None,
    fill_ind: Colors = None,
    col_var: Colors = None,
    fill_var: Colors = None,
    gradient_cols: Colors = None,
    label: Labels = "all",
    invisible: Labels = "none",
    repel: bool = False,
    habillage: Habillage = "none",
    palette: Colors = None,
    addEllipses: bool = False,
    title: str | None = None,
    biplot_type: str = "auto",
    *,
    lang: str = "en",
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """The individuals of a principal component analysis, and an arrow for each variable.

    The arrows share one factor that fits them among the individuals. ``biplot_type="form"`` draws
    the eigenvectors, and ``"covariance"`` scores of variance 1 (Gabriel 1971). See
    `fviz_ca_biplot` for the rest.

    Examples
    --------
    >>> import furtado_py as fp
    >>> res = fp.r.PCA(fp.datasets.soils())
    >>> len(fp.r.fviz_pca_biplot(res, label="var").texts)
    4
    """
    return draw("pca", ("ind", "var"), **locals())


fviz_ca, fviz_mca, fviz_pca = fviz_ca_biplot, fviz_mca_biplot, fviz_pca_biplot


def fviz_ellipses(
    X: RList,
    habillage: Habillage,
    axes: AxisNumbers = None,
    addEllipses: bool = True,
    ellipse_type: str = "confidence",
    palette: Colors = None,
    pointsize: float | str = 1,
    geom: Labels = None,
    *,
    lang: str = "en",
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """The individuals of an `MCA` or a `PCA`, with an ellipse for each category of ``habillage``.

    See `fviz_ca_biplot` for the arguments.

    Examples
    --------
    >>> import furtado_py as fp
    >>> res = fp.r.MCA(fp.datasets.penguins().dropna()[["species", "island", "sex"]])
    >>> [panel.get_title() for panel in fp.r.fviz_ellipses(res, [1, 3], geom="point").child_axes]
    ['species', 'sex']
    """
    return draw("mca" if isinstance(X, MCAResult | DudiAcm) else "pca", ("ind",), **locals())
