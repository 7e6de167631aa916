"""Multiple and joint correspondence analysis: R's ``mjca``."""

from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.burt import Burt
from furtado_py._core.correspondence.contingency import ALL
from furtado_py._core.correspondence.decomposition import PointCloud, squared_cosines
from furtado_py._core.correspondence.placing import place_categories, place_individuals
from furtado_py._core.types import Floats
from furtado_py._inputs.counts import refuse_dense
from furtado_py._inputs.kinds import Labels, TableLike
from furtado_py.errors import InputError, check_count, check_number
from furtado_py.r._arguments import match_choice
from furtado_py.r._ca import scalings
from furtado_py.r._ca.common import checked_nd, summed_shares
from furtado_py.r._ca.design import MjcaDesign, arrange
from furtado_py.r._ca.faults import warn_of_faults
from furtado_py.r._ca.responses import indicator_frame
from furtado_py.r._ca.results import Mjca
from furtado_py.r._ca.scalings import ScaledAxes
from furtado_py.r._names import row_numbers

LAMBDAS = ("adjusted", "indicator", "Burt", "JCA")


def mjca(
    obj: TableLike,
    nd: int | None = 2,
    lambda_: str = "adjusted",
    supcol: Labels = None,
    subsetcat: Labels = None,
    ps: str = ":",
    maxit: int = 50,
    epsilon: float = 0.0001,
    reti: bool = False,
) -> Mjca:
    """Multiple or joint correspondence analysis, as R's ``ca::mjca``.

    The axes are the eigenvectors of ``(P − c c') / √(c c')``, where P is the Burt matrix of the Q
    active variables over its total and c its margin. With λ the eigenvalues, the principal
    inertias are λ for "indicator", λ² for "Burt", and ``(Q / (Q − 1))² (λ − 1/Q)²`` over the λ
    above 1/Q for "adjusted". "JCA" first replaces the diagonal blocks of the Burt matrix, again
    and again, by their fit on `nd` axes.

    Parameters
    ----------
    obj : DataFrame, Series or array
        A frame has a row for each individual and a column for each variable. A table of counts
        is a Series with one index level for each variable (``crosstab.stack()``) or, as in R, an
        array of whole numbers.
    nd : int or None
        The number of axes that are printed, and that JCA fits.
    lambda_ : {"adjusted", "indicator", "Burt", "JCA"}
    supcol : positions from 1, or labels
        Supplementary variables. They come last in the result.
    subsetcat : positions from 1, or labels such as ``"A:1"``
        The categories to analyse. They keep the masses and the centre of the whole.
    ps : str
        What joins a variable's name to a level.
    maxit, epsilon
        JCA stops after `maxit` iterations, or once no count changes by `epsilon`.
    reti : bool
        Whether to return the indicator matrix.

    Returns
    -------
    Mjca
        R's fields. ``print`` and `summary` give R's printouts. ``rowdist`` and ``rowinertia`` are
        the chi-square distances and inertias, which R's are not.

    Warns
    -----
    DiffersFromR
        Where R's printout is wrong: null axes, and some uses of `supcol` and `subsetcat`.
    FurtadoWarning
        If answers are missing, or JCA stops before it converges.

    References
    ----------
    Nenadić and Greenacre (2007), Journal of Statistical Software 20(3).

    Examples
    --------
    >>> import furtado_py as fp
    >>> penguins = fp.datasets.penguins()[["species", "island", "sex"]].dropna()
    >>> fit = fp.r.mjca(penguins, lambda_="indicator")
    >>> (100 * fit.inertia_e).round(1).tolist()
    [36.2, 28.9, 20.0, 11.1, 3.8]
    """
    nd = checked_nd(nd)
    lambda_ = match_choice("lambda_", lambda_, LAMBDAS)
    maxit, epsilon = check_count("maxit", maxit), check_number("epsilon", epsilon)
    if not isinstance(ps, str):
        raise InputError(f"ps must be text; got {ps!r}.")
    design = arrange(obj, supcol, subsetcat, ps)
    indicator, size, shown = design.answers.indicator, design.n_active_categories, design.shown
    indmat = indicator_frame(design.answers, design.names) if reti else None
    counts = indicator.burt()[np.ix_(design.columns, design.columns)]
    active = counts[:size, :size]
    masses = summed_shares(active, active.sum())  # whose last bits decide the signs
    kept = ALL if design.subset is None else design.subset
    burt = Burt(active, masses, design.variable_of[:size], kept)
    if lambda_ == "JCA":
        solution = scalings.joint(burt, nd, maxit, epsilon)
        nd = min(nd or len(solution.sv), len(solution.sv))
    elif lambda_ == "adjusted":
        solution = scalings.adjusted(burt)
    else:
        solution = scalings.plain(burt, of_indicator=lambda_ == "indicator")
    rows = _rows(design, solution.categories, lambda_)
    warn_of_faults(design, solution, lambda_)
    names, variables = design.names[shown], design.variables
    active_names = list(variables[: burt.n_variables])
    return Mjca(
        sv=solution.sv,
        lambda_=lambda_,
        inertia_e=solution.sv**2 / (np.nan if lambda_ == "JCA" else solution.total),
        inertia_t=solution.total,
        inertia_et=solution.explained,
        levelnames=names,
        factors=design.factors,
        levels_n=pd.Series(np.bincount(design.variable_of), variables.copy()),
        nd=nd,
        nd_max=len(solution.sv),
        **rows,
        colnames=variables,
        **_columns(burt, solution, counts[size:], indicator.n, lambda_, nd),
        colsup=design.supplementary_positions(),
        subsetcol=None if design.subset is None else design.subset + 1,
        Burt=pd.DataFrame(counts[np.ix_(shown, shown)], list(names), list(names)),
        Burt_upd=solution.updated,
        subinertia=pd.DataFrame(solution.subinertia, active_names, active_names),
        JCA_iter=solution.iterations,
        indmat=indmat,
    )


def _rows(design: MjcaDesign, cloud: PointCloud, lambda_: str) -> dict[str, Any]:
    """Each individual is at the mean of its analysed categories."""
    active, columns = design.active.indicator, design.columns[design.shown[: len(cloud.masses)]]
    n = active.n
    advice = "multiple_correspondence(answers, n_axes=2) keeps the first axes only."
    refuse_dense((2 * n, cloud.standard.shape[1]), "mjca, which keeps every axis,", advice)
    placed = place_individuals(active, cloud, columns)
    principal, squares = placed.principal, placed.squared_distances
    contributions = cosines = None
    if lambda_ == "indicator":
        cosines = placed.cos2
        contributions = np.square(principal)
        contributions /= n * cloud.singular_values**2
    else:
        principal += cloud.masses @ cloud.standard  # R does not centre the rows of a subset
    return {
        "rownames": row_numbers(n),
        "rowmass": np.full(n, 1 / n),
        "rowdist": np.sqrt(squares),
        "rowinertia": squares / n,
        "rowcoord": principal / cloud.singular_values,
        "rowpcoord": principal,
        "rowctr": contributions,
        "rowcor": cosines,
    }


def _columns(
    burt: Burt, solution: ScaledAxes, passive: Floats, n: int, lambda_: str, nd: int | None
) -> dict[str, Floats]:
    """The analysed categories, then the supplementary ones, whose Burt rows are ``passive``."""
    cloud, size = solution.categories, len(burt.masses)
    shares = np.diag(passive, size) / n if lambda_ == "indicator" else None
    placed = place_categories(passive[:, :size], cloud, burt.kept, shares)
    principal, cosines = placed.principal, placed.cos2
    if lambda_ == "adjusted":
        cosines = squared_cosines(principal, (principal**2).sum(axis=1))
    elif lambda_ == "JCA":
        cosines = cosines[:, :nd].sum(axis=1)

    def padded(values: Floats) -> Floats:
        return np.concatenate([values, np.full((len(passive), *values.shape[1:]), np.nan)])

    inertias = burt.cut((burt.residuals**2).sum(axis=1))
    return {
        "colmass": padded(cloud.masses),
        "coldist": padded(np.sqrt(inertias / cloud.masses)),
        "colinertia": padded(inertias),
        "colcoord": np.concatenate([cloud.standard, principal / cloud.singular_values]),
        "colpcoord": np.concatenate([cloud.principal, principal]),
        "colctr": padded(solution.contributions),
        "colcor": np.concatenate([solution.cosines, cosines]),
    }
