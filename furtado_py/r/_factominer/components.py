"""FactoMineR's PCA."""

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.decomposition import PointCloud, Projection
from furtado_py._core.correspondence.description import axis_correlations, category_means
from furtado_py._core.duality import place_rows, weighted_axes
from furtado_py._core.moments import Columns, centred_rows
from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.answers import Answers
from furtado_py._inputs.kinds import Labels, TableLike, VectorLike
from furtado_py._inputs.numeric import numeric_block
from furtado_py._inputs.sets import require_squarable
from furtado_py.errors import InputError, quoted, warn
from furtado_py.r._arguments import count_or_all, row_weights
from furtado_py.r._axes import axis_frame, axis_frames, eigenvalue_table, padded
from furtado_py.r._conventions import warn_of_null_axes
from furtado_py.r._factominer.arguments import (
    as_analysed,
    completed_numbers,
    from_one,
    read_frame,
    roles,
    weighted_size,
)
from furtado_py.r._factominer.categories import (
    category_names,
    complete_factors,
    distinct_levels,
    variable_names,
)
from furtado_py.r._factominer.component_results import (
    CategoryCall,
    ComponentPoints,
    PCACall,
    PCAResult,
    row_points,
)
from furtado_py.r._factominer.printing import echoed_call
from furtado_py.r._factominer.results import Describers, Triplet


def PCA(
    X: TableLike,
    scale_unit: bool = True,
    ncp: float = 5,
    ind_sup: Labels = None,
    quanti_sup: Labels = None,
    quali_sup: Labels = None,
    row_w: VectorLike | None = None,
    col_w: VectorLike | None = None,
    graph: bool = True,
    axes: VectorLike = (1, 2),
) -> PCAResult:
    """Principal component analysis, as FactoMineR's ``PCA``.

    With Z the centred data, m the rows' masses and w the columns' weights, √m Z √w = U D V' gives
    the eigenvalues D², the individuals' coordinates U D / √m and the variables' V D / √w.
    Variances have the divisor n.

    Parameters
    ----------
    X : table
        A row for each individual. As in R, a missing number is replaced by its column's mean,
        with a warning.
    scale_unit : bool
        Whether each variable is scaled to variance 1.
    ncp : int
        How many axes get coordinates.
    ind_sup, quanti_sup, quali_sup : positions from 1, or labels
        Supplementary individuals, numeric variables and categorical variables.
    row_w, col_w : array
        A positive weight for each active row, and for each active column.
    graph, axes
        Accepted so that R's calls carry over. Nothing is drawn until `plot` is called.

    Returns
    -------
    PCAResult

    References
    ----------
    Husson, Lê and Pagès (2010), Exploratory Multivariate Analysis by Example Using R.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.PCA(fp.datasets.soils()).eig["eigenvalue"].round(3).tolist()
    [3.3, 0.493, 0.207, 0.0]
    """
    frame = read_frame(X, "X")
    rows, more_rows = roles(frame.index, "row", ind_sup=ind_sup)
    columns, quantities, factors = roles(
        frame.columns, "column", quanti_sup=quanti_sup, quali_sup=quali_sup
    )
    if len(rows) < 2:
        raise InputError("PCA needs two active rows; X has one.")
    numbers = _numbers(frame, np.concatenate([columns, quantities]))
    individuals, variables = frame.index[rows], frame.columns[columns]
    given_weights = row_weights(row_w, individuals)
    counts = np.ones(len(rows)) if given_weights is None else given_weights
    masses, weights = counts / counts.sum(), _column_weights(col_w, variables)

    values = numbers.to_numpy()
    require_squarable(np.abs(values[:: max(len(values) // 64, 1)]).max(axis=0), numbers.columns)
    active = values[rows] if len(more_rows) else values
    means, spreads, centred = _centred(active, masses, numbers.columns, scale_unit)
    own, others = np.hsplit(centred, [len(columns)])
    means, spreads = means[: len(columns)], spreads[: len(columns)]
    if not own.any():
        raise InputError("Every active variable of X is constant: there is no axis.")
    whole = weighted_axes(own, masses, weights)
    possible = min(len(rows) - 1, len(columns))
    wanted = min(count_or_all("ncp", ncp), possible)
    warn_of_null_axes(wanted, len(whole.singular_values))
    fit = whole.first(wanted).oriented()
    cloud, loadings = fit.rows, fit.columns

    more_individuals = more_variables = active_factors = categories = category_call = None
    if len(more_rows):
        more = (values[more_rows, : len(columns)] - means) / spreads
        more_individuals = row_points(place_rows(more, loadings), frame.index[more_rows])
    if len(quantities):
        more_variables = _variables(others, cloud, frame.columns[quantities])
    groups = []
    if len(factors):
        given_factors = complete_factors(frame.iloc[:, factors], "quali_sup", "leave it out")
        groups = [distinct_levels(given_factors)]
        active_factors = groups[0].take(rows).without_unused()
        centres = active_factors.indicator.category_means(own, masses)
        categories = _categories(active_factors, place_rows(centres, loadings), cloud, counts)
        category_call = CategoryCall(
            quali_sup=active_factors.frame(),
            modalite=np.array(active_factors.indicator.sizes),
            nombre=active_factors.indicator.counts(counts),
            barycentre=pd.DataFrame(centres * spreads + means, categories.coord.index, variables),
            numero=factors + 1,
        )
    given = {
        "scale_unit": scale_unit,
        "ncp": ncp,
        "ind_sup": from_one(more_rows),
        "quanti_sup": from_one(quantities),
        "quali_sup": from_one(factors),
        "row_w": given_weights,
        "col_w": None if col_w is None else weights,
        "graph": graph,
    }
    active_numbers = numbers.take(rows)
    return PCAResult(
        eig=eigenvalue_table(whole.singular_values**2, possible, "comp "),
        var=_variables(own, cloud, variables, contrib=100 * loadings.contributions),
        ind=row_points(cloud, individuals),
        svd=Triplet(padded(whole.singular_values, possible), cloud.standard, loadings.standard),
        ind_sup=more_individuals,
        quanti_sup=more_variables,
        quali_sup=categories,
        call=PCACall(
            row_w=masses,
            col_w=weights,
            scale_unit=bool(scale_unit),
            ncp=len(cloud.singular_values),
            centre=means,
            ecart_type=spreads,
            X=as_analysed(frame, groups, numbers),
            row_w_init=counts,
            ind_sup=from_one(more_rows),
            quanti_sup=active_numbers.iloc[:, len(columns) :] if len(quantities) else None,
            quali_sup=category_call,
            _text=echoed_call("PCA", **given),
        ),
        _columns=loadings,
        _describers=Describers(active_numbers, active_factors),
    )


def _numbers(frame: pd.DataFrame, columns: Indices) -> pd.DataFrame:
    chosen = frame.iloc[:, columns]
    if text := [name for name, column in chosen.items() if _holds_no_number(column)]:
        raise InputError(f"{quoted(text)} is not numeric. List it in quali_sup, or leave it out.")
    block = numeric_block(chosen, "X")
    if np.isfinite(block.values).all():
        return pd.DataFrame(block.values, chosen.index, chosen.columns)
    completed = completed_numbers(chosen, "X")
    warn(
        f"The missing values of {quoted(chosen.columns[chosen.isna().any()])} are replaced by "
        "their column's mean, as in R. That shrinks their variances and correlations."
    )
    return completed


def _holds_no_number(column: pd.Series) -> bool:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return True
    return column.dtype.kind == "O" and bool(pd.to_numeric(column, errors="coerce").isna().all())


def _column_weights(col_w: VectorLike | None, variables: pd.Index) -> Floats:
    if col_w is None:
        return np.ones(len(variables))
    weights = numeric_block(col_w, "col_w").values.ravel().copy()
    if len(weights) != len(variables) or not (np.isfinite(weights) & (weights > 0)).all():
        raise InputError(
            f"col_w needs {len(variables):,} positive weights, one for each active column; got "
            f"{quoted(weights.tolist())}."
        )
    return weights


def _centred(
    values: Floats, masses: Floats, names: pd.Index, scale_unit: bool
) -> tuple[Floats, Floats, Floats]:
    """The means, the divisors, and the standardized data."""
    centre, weighted = centred_rows(Columns([values], masses))
    spreads = np.ones(len(names))
    if scale_unit:
        spreads = np.sqrt(np.einsum("ij,ij->j", weighted, weighted))
        if not spreads.all():
            raise InputError(
                f"{quoted(names[spreads == 0])} is constant, so it cannot be scaled to variance 1. "
                "Leave it out, or pass scale_unit=False."
            )
    weighted /= np.sqrt(masses)[:, None]
    weighted /= spreads
    return centre.mean, spreads, weighted


def _variables(
    centred: Floats, individuals: PointCloud, names: pd.Index, **more: Floats
) -> ComponentPoints:
    """A variable's coordinate is its covariance with the axis's standardized scores."""
    coord = centred.T @ (individuals.standard * individuals.masses[:, None])
    cor = axis_correlations(centred, individuals.standard, individuals.masses)
    return ComponentPoints(**axis_frames(names, "Dim.", coord=coord, cor=cor, cos2=cor**2, **more))


def _categories(
    factors: Answers, placed: Projection, individuals: PointCloud, counts: Floats
) -> ComponentPoints:
    names = category_names(factors)
    means = category_means(factors.indicator, individuals.standard, counts)
    v_test = axis_frame(means.v_tests(means.means, weighted_size(counts)), names, "Dim.")
    eta2 = axis_frame(means.eta2(), variable_names(factors), "Dim.")
    return row_points(placed, names, v_test=v_test, eta2=eta2)
