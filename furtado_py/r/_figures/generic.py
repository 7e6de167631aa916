"""R's ``plot``, and the graphical arguments that all its methods share."""

import inspect
from collections.abc import Callable
from typing import Any

from matplotlib.axes import Axes

from furtado_py._display.language import LANGUAGES
from furtado_py.errors import InputError, check_choice
from furtado_py.plots._canvas import LITERAL
from furtado_py.r._abbreviations import full_names
from furtado_py.r._ca.results import Ca, Mjca
from furtado_py.r._clusters.trees import Hclust
from furtado_py.r._components.of_covariances import Princomp, PrincompSummary
from furtado_py.r._components.of_rows import Prcomp, PrcompSummary
from furtado_py.r._discriminants.linear import Lda
from furtado_py.r._factominer.clusters import HCPCResult
from furtado_py.r._factominer.component_results import PCAResult
from furtado_py.r._factominer.results import CAResult, MCAResult
from furtado_py.r._figures import ca, clusters, factominer
from furtado_py.r._figures.cosmetics import without_cosmetics
from furtado_py.r._figures.graphics import SIZES, Limits, check_limits, finish, resize, size_of
from furtado_py.r._figures.semester.discriminants import plot_discriminants
from furtado_py.r._figures.semester.trees import plot_tree
from furtado_py.r._figures.semester.variances import plot_variances
from furtado_py.r._results import RList

_METHODS: dict[type, Callable[..., Axes]] = {
    Ca: ca.plot_ca,
    Mjca: ca.plot_mjca,
    CAResult: factominer.plot_simple,
    MCAResult: factominer.plot_multiple,
    PCAResult: factominer.plot_components,
    HCPCResult: clusters.plot_clusters,
    **dict.fromkeys([Prcomp, PrcompSummary, Princomp, PrincompSummary], plot_variances),
    Lda: plot_discriminants,
    Hclust: plot_tree,
}


def plot(
    x: RList,
    *arguments: Any,
    main: str | None = None,
    title: str | None = None,
    sub: str | None = None,
    xlab: str = "_auto_",
    ylab: str = "_auto_",
    xlim: Limits = None,
    ylim: Limits = None,
    lang: str = "en",
    ax: Axes | None = None,
    **options: Any,
) -> Axes:
    """The figure of a result, as R's ``plot``.

    The points are R's (Nenadić and Greenacre 2007; Lê, Josse and Husson 2008); the colours are
    colour-blind-safe unless given, and labels keep clear of each other.

    Parameters
    ----------
    x : a result of ca, mjca, CA, MCA, PCA, HCPC, prcomp, princomp, lda, hclust or cancor
    main, title, sub, xlab, ylab, xlim, ylim
        As in R.
    lang : {"en", "pt"}
    ax : Axes, optional
    **options
        The arguments of R's method. cex, cex_main, cex_lab and cex_axis scale the text, and lwd
        the arrows and lines. Colours are R's names or palette numbers. Arguments that are only
        cosmetic are accepted and ignored, and any other that the method lacks is refused.

    Examples
    --------
    >>> import furtado_py as fp
    >>> ax = fp.r.plot(fp.r.ca(fp.datasets.commutes()), map="rowprincipal", arrows=[False, True])
    >>> len(ax.texts), len(ax.patches)
    (11, 5)
    """
    method = _METHODS.get(type(x), getattr(type(x), "_plot", None))
    if method is None:
        raise InputError(
            f"plot has no method for a {type(x).__name__}. "
            "For data use pairs or matplotlib, for cc plt_cc, for kmeans fviz_cluster, for ade4 "
            "the fviz_ functions, and for a labelled fit fit.plot."
        )
    check_choice("lang", lang, LANGUAGES)
    check_limits(xlim, ylim)
    known = list(inspect.signature(method).parameters)[1:]
    sizes = {name: size_of(name, options.pop(name, 1)) for name in SIZES}
    options = full_names(method, without_cosmetics("plot", options, known), "plot")
    drawn = method(x, *arguments, lang=lang, ax=ax, **options)
    across, up = (None if text == "_auto_" else text for text in (xlab, ylab))
    finish(drawn, title if main is None else main, across, up, xlim, ylim)
    if sub:
        drawn.set_xlabel(f"{drawn.get_xlabel()}\n{sub}", **LITERAL)
    resize(drawn, **sizes)
    return drawn
