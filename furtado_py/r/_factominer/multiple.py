"""FactoMineR's MCA."""

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.contingency import ALL
from furtado_py._core.correspondence.decomposition import PointCloud, Projection
from furtado_py._core.correspondence.description import axis_correlations
from furtado_py._core.correspondence.multiple import MultipleAxes, nested_axes, rescaled, tabulate
from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.answers import Answers
from furtado_py._inputs.counts import refuse_dense
from furtado_py._inputs.kinds import Labels, TableLike, VectorLike
from furtado_py.errors import InputError, check_choice, quoted, warn_of_fault
from furtado_py.r._arguments import count_or_all, refuse_unless, row_weights
from furtado_py.r._axes import axis_frame, eigenvalue_table, padded
from furtado_py.r._conventions import warn_of_null_axes
from furtado_py.r._factominer.arguments import (
    are_shares,
    as_analysed,
    completed_numbers,
    from_one,
    read_frame,
    roles,
    weighted_size,
)
from furtado_py.r._factominer.categories import category_names, variable_names
from furtado_py.r._factominer.printing import echoed_call
from furtado_py.r._factominer.results import (
    Describers,
    MCACall,
    MCAResult,
    PointList,
    Triplet,
    point_list,
    supplementary_categories,
)
from furtado_py.r._factominer.simple import lone_axis_sign
from furtado_py.r._factominer.survey import check_categories, excluded_categories, factor_groups

MAX_CELLS_FOR_LAPACK_SIGN = 2**17


def MCA(
    X: TableLike,
    ncp: float = 5,
    ind_sup: Labels = None,
    quanti_sup: Labels = None,
    quali_sup: Labels = None,
    excl: Labels = None,
    graph: bool = True,
    level_ventil: float = 0,
    axes: Labels = (1, 2),
    row_w: VectorLike | None = None,
    method: str = "Indicator",
    na_method: str = "NA",
    tab_disj: None = None,
) -> MCAResult:
    """Multiple correspondence analysis, as FactoMineR's ``MCA``.

    It is the correspondence analysis of the indicator matrix, computed from the Burt matrix. A
    category chosen by n of N individuals has v_test = coord · sqrt(n (N − 1) / (N − n)), and a
    variable's eta2 is the share of an axis's variance that lies between its categories.

    Parameters
    ----------
    X : DataFrame
        A row for each individual, and at most 5,000 categories in all. Text, categoricals and
        numeric codes (up to 20 in a column) are factors. A missing answer to ``A`` is the category
        ``A.NA``, and a variable that shares a level with another has levels like ``A_yes``.
    ncp : int
        How many axes get coordinates.
    ind_sup : positions from 1, or labels
        Supplementary individuals.
    quanti_sup, quali_sup : positions from 1, or labels
        Supplementary variables. As in R, a missing number is replaced by its column's mean.
    excl : positions from 1 among the active categories, or their names
        Categories that do not shape the axes (specific MCA).
    graph, axes
        Accepted so that R's calls carry over. Nothing is drawn until `plot` is called.
    row_w : array
        How many times each active individual counts.
    method : {"Indicator", "Burt"}
        The table whose eigenvalues and category coordinates are reported.
    level_ventil, na_method, tab_disj
        Refused unless left at their defaults.

    Returns
    -------
    MCAResult
        ``eig``; ``ind`` (``coord``, ``contrib``, ``cos2``); ``var`` (also ``v_test``, ``eta2``);
        ``ind_sup``, ``quali_sup``, ``quanti_sup`` and ``excl``, or None; ``svd`` and ``call``.
        The indicator matrix ``call.Xtot`` is built on first use. A single axis or excluded
        category is a frame, where R drops to a vector.

    Notes
    -----
    Two conventions of R are kept. With ``method="Burt"`` the v-tests come from the Burt
    coordinates, which makes them too small by the factor ``svd.vs``: test with the default method.
    With ``excl``, ``var.eta2`` leaves out the excluded categories' part, which `dimdesc` counts.

    With ``ncp=1`` rounding can decide R's sign, so the axis may come out mirrored.

    References
    ----------
    Husson, Lê and Pagès (2010), Exploratory Multivariate Analysis by Example Using R.

    Examples
    --------
    >>> import furtado_py as fp
    >>> birds = fp.datasets.penguins()[["species", "island", "sex"]]
    >>> res = fp.r.MCA(birds, ncp=2, quali_sup="sex", graph=False)
    >>> res.var.eta2.round(3)
             Dim 1  Dim 2
    species  0.907  0.729
    island   0.907  0.729
    """
    refuse_unless("level_ventil", level_ventil, 0, "R reassigns rare answers at random")
    refuse_unless("na_method", na_method, "NA", "a missing answer is a category of its own")
    refuse_unless("tab_disj", tab_disj, None, "an imputed indicator matrix cannot be analysed")
    method = method.capitalize() if isinstance(method, str) else method
    check_choice("method", method, ("Indicator", "Burt"))
    frame, wanted = read_frame(X, "X"), count_or_all("ncp", ncp)
    rows, more_rows = roles(frame.index, "row", ind_sup=ind_sup)
    columns, quantities, factors = roles(
        frame.columns, "column", quanti_sup=quanti_sup, quali_sup=quali_sup
    )
    groups = factor_groups(frame, columns, factors)
    numbers = None
    if len(quantities):
        numbers = completed_numbers(frame.take(quantities, axis=1), "quanti_sup")
    active, passive = (group.take(rows) if len(more_rows) else group for group in groups)
    weights = row_weights(row_w, active.index)
    names = category_names(active)
    junk = excluded_categories(excl, names)
    burt = method == "Burt"
    if len(junk) and burt:
        raise InputError('excl cannot be combined with method="Burt", in R or here.')
    possible = min(len(rows) - 1, len(names) - len(columns))
    check_categories(active, names, junk, possible)
    wanted = min(wanted, possible)
    refuse_dense((len(frame), wanted), "ind.coord", "Lower ncp.")

    kept = np.delete(np.arange(len(names)), junk) if len(junk) else ALL
    table = tabulate(active.indicator, weights, kept)
    every = table.indicator_axes().oriented()
    if wanted == 1 and len(names) < len(rows) <= MAX_CELLS_FOR_LAPACK_SIGN / len(names):
        every = every.flipped(lone_axis_sign(active.indicator.weighted(weights), kept, every))
    fit = nested_axes(table, every, method.lower(), wanted)
    individuals = fit.individuals(active.indicator, weights)
    warn_of_null_axes(wanted, len(fit.deviations))
    counts = np.ones(len(rows)) if weights is None else weights
    n = weighted_size(counts)
    if are_shares(counts):
        warn_of_fault(
            "MCA-no-sample-size",
            f"row_w sums to 1 or less, so the v-tests take the {n:,} active individuals as the "
            "sample size. R's are those of a single individual.",
        )
    variables, excluded = _active_categories(fit, active, names, junk, n)
    column_masses = np.zeros(len(names))
    column_masses[kept] = every.masses
    more_individuals = more_categories = active_numbers = correlations = None
    if len(factors):
        crossed = passive.indicator.cross(active.indicator, weights)
        more_categories = _placed_categories(fit, passive, crossed, n)
    if len(more_rows):
        more = groups[0].take(more_rows)
        more_individuals = point_list(fit.place_individuals(more.indicator), more.index)
    if numbers is not None:
        active_numbers = numbers.take(rows)
        scores, masses = individuals.standard, individuals.masses
        values = axis_correlations(active_numbers.to_numpy(), scores, masses)
        correlations = PointList(axis_frame(values, active_numbers.columns, "Dim "))
    chosen = {
        "ind_sup": from_one(more_rows),
        "quanti_sup": from_one(quantities),
        "quali_sup": from_one(factors),
        "excl": from_one(junk),
    }
    every_factor = Answers(active.variables + passive.variables, active.index)
    in_column_order = every_factor.select(np.argsort(np.concatenate([columns, factors])))
    return MCAResult(
        eig=_eigenvalues(every, len(columns), possible, burt, len(junk) > 0),
        call=MCACall(
            X=as_analysed(frame, groups, numbers),
            marge_col=pd.Series(column_masses, names),
            marge_row=pd.Series(individuals.masses, active.index),
            ncp=len(fit.deviations),
            row_w=counts,
            N=float(fit.means.counts.sum()),
            row_sup=from_one(more_rows),
            col_sup=from_one(len(names) + np.arange(sum(passive.indicator.sizes))),
            **chosen,
            quali=columns + 1,
            _text=echoed_call("MCA", ncp=ncp, **chosen, graph=graph, row_w=weights, method=method),
            _groups=groups,
        ),
        ind=point_list(individuals, active.index),
        var=variables,
        svd=Triplet(
            padded(every.singular_values, min(len(rows) - 1, len(names))),
            individuals.standard,
            fit.means.means / fit.deviations,
        ),
        ind_sup=more_individuals,
        quali_sup=more_categories,
        quanti_sup=correlations,
        excl=excluded,
        _axes=fit,
        _describers=Describers(active_numbers, in_column_order),
    )


def _eigenvalues(every: PointCloud, q: int, size: int, burt: bool, specific: bool) -> pd.DataFrame:
    table = eigenvalue_table(every.singular_values ** (4 if burt else 2), size)
    if specific:
        corrected = padded(rescaled(every, "benzecri", q).singular_values ** 2, size)
        rates = np.round(100 * (corrected / (corrected.sum() or np.nan)), 2)
        table["modified rates"], table["cumulative modified rates"] = rates, rates.cumsum()
    return table


def _active_categories(
    fit: MultipleAxes, active: Answers, names: pd.Index, junk: Indices, n: float
) -> tuple[PointList, PointList | None]:
    """The categories that shape the axes, and the excluded ones."""
    is_kept = ~np.isin(np.arange(len(names)), junk)
    coordinates = fit.means.means if fit.of_indicator else fit.categories.principal
    v_tests = fit.means.v_tests(coordinates, n)
    v_test = axis_frame(v_tests[is_kept], names[is_kept], "Dim ")
    eta2 = axis_frame(fit.means.eta2(is_kept), variable_names(active), "Dim ")
    kept = point_list(fit.categories, names[is_kept], v_test=v_test, eta2=eta2)
    if not len(junk):
        return kept, None
    as_given = np.argsort(np.argsort(junk))
    placed = Projection(fit.excluded.principal[as_given], fit.excluded.squared_distances[as_given])
    v_test = axis_frame(v_tests[junk], names[junk], "Dim ")
    return kept, point_list(placed, names[junk], v_test=v_test)


def _placed_categories(fit: MultipleAxes, factors: Answers, crossed: Floats, n: float) -> PointList:
    names = category_names(factors)
    means, placed = fit.place_categories(crossed, factors.indicator.variable_of)
    if not means.counts.all():
        warn_of_fault(
            "MCA-unused-quali-sup",
            f"Only supplementary individuals chose {quoted(names[means.counts == 0])}. R then "
            "gives NaN for the variable's eta2; here it is that of the active individuals.",
        )
    return supplementary_categories(placed, means, n, factors, names)
