"""FactoMineR's MCA."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from furtado_py._core.correspondence.description import axis_correlations, modified_rates
from furtado_py._core.correspondence.specific import MultipleAxes, multiple_axes
from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.answers import Answers, answers_frame
from furtado_py._inputs.counts import refuse_dense
from furtado_py.errors import InputError, check_choice, quoted, warn_of_fault
from furtado_py.r._conventions import warn_of_null_axes
from furtado_py.r._factominer.arguments import (
    count_or_all,
    from_one,
    refuse_unless,
    roles,
    row_weights,
    with_r_labels,
)
from furtado_py.r._factominer.axes import (
    active_points,
    by_axis,
    eigenvalue_table,
    padded,
    placed_points,
)
from furtado_py.r._factominer.categories import (
    category_names,
    variable_names,
)
from furtado_py.r._factominer.printing import call_text
from furtado_py.r._factominer.results import Describers, MCACall, MCAResult, PointList, Triplet
from furtado_py.r._factominer.survey import (
    as_analysed,
    check_categories,
    completed_numbers,
    excluded_categories,
    factor_groups,
)


def MCA(
    X: Any,
    ncp: float = 5,
    ind_sup: Any = None,
    quanti_sup: Any = None,
    quali_sup: Any = None,
    excl: Any = None,
    graph: bool = True,
    level_ventil: float = 0,
    axes: Any = (1, 2),
    row_w: Any = None,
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
    frame, wanted = with_r_labels(answers_frame(X, "X")), count_or_all("ncp", ncp)
    rows, more_rows = roles(frame.index, "row", ind_sup=ind_sup)
    columns, quantities, factors = roles(
        frame.columns, "column", quanti_sup=quanti_sup, quali_sup=quali_sup
    )
    groups = factor_groups(frame, columns, factors)
    numbers = completed_numbers(frame.take(quantities, axis=1)) if len(quantities) else None
    active, *supplementary = (g.take(rows) if len(more_rows) else g for g in groups)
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

    fit = multiple_axes(active.indicator, weights, junk, wanted)
    warn_of_null_axes(wanted, len(fit.individuals.singular_values))
    n = _sample_size(len(rows), weights)
    variables, excluded = _active_categories(fit, active, junk, n, burt)
    more_individuals = correlations = None
    if len(more_rows):
        more = groups[0].take(more_rows)
        more_individuals = placed_points(fit.place_individuals(more.indicator), more.index)
    active_numbers = None if numbers is None else numbers.take(rows)
    if active_numbers is not None:
        scores, masses = fit.individuals.standard, fit.individuals.masses
        values = axis_correlations(active_numbers.to_numpy(), scores, masses)
        correlations = PointList(by_axis(values, active_numbers.columns))
    chosen = {
        "ind_sup": from_one(more_rows),
        "quanti_sup": from_one(quantities),
        "quali_sup": from_one(factors),
        "excl": from_one(junk),
    }
    given = {"ncp": ncp, **chosen, "graph": graph, "row_w": weights, "method": method}
    every_factor = Answers(
        sum((g.variables for g in supplementary), active.variables), active.index
    )
    in_column_order = every_factor.select(np.argsort(np.concatenate([columns, factors])))
    return MCAResult(
        eig=_eigenvalues(fit, possible, burt),
        call=MCACall(
            X=as_analysed(frame, groups, numbers),
            marge_col=pd.Series(fit.categories.masses * fit.kept, names),
            marge_row=pd.Series(fit.individuals.masses, active.index),
            ncp=len(fit.individuals.singular_values),
            row_w=np.ones(len(rows)) if weights is None else weights,
            N=float(fit.means.counts.sum()),
            row_sup=from_one(more_rows),
            col_sup=from_one(len(names) + np.arange(sum(map(_n_categories, supplementary)))),
            **chosen,
            quali=columns + 1,
            _text=call_text("MCA", given),
            _groups=groups,
        ),
        ind=active_points(fit.individuals, active.index),
        var=variables,
        svd=Triplet(
            padded(fit.shaping.singular_values, min(len(rows) - 1, len(names))),
            fit.individuals.standard,
            fit.categories.standard,
        ),
        ind_sup=more_individuals,
        quali_sup=_placed_categories(fit, supplementary[0], n, burt) if supplementary else None,
        quanti_sup=correlations,
        excl=excluded,
        _describers=Describers(active_numbers, in_column_order),
    )


def _n_categories(answers: Answers) -> int:
    return sum(answers.indicator.sizes)


def _sample_size(n_rows: int, weights: Floats | None) -> float:
    """The N of the v-tests."""
    if weights is None:
        return n_rows
    if weights.sum() > 1 + 1e-9:
        return float(weights.sum())
    warn_of_fault(
        "MCA-no-sample-size",
        f"row_w sums to 1 or less, so the v-tests take the {n_rows:,} active individuals as the "
        "sample size. R's are those of a single individual.",
    )
    return n_rows


def _eigenvalues(fit: MultipleAxes, size: int, burt: bool) -> pd.DataFrame:
    table = eigenvalue_table(fit.shaping.singular_values ** (4 if burt else 2), size)
    if not fit.kept.all():
        rates = modified_rates(table["eigenvalue"].to_numpy(), len(fit.answers.sizes))
        rates = np.round(100 * rates, 2)
        table["modified rates"], table["cumulative modified rates"] = rates, rates.cumsum()
    return table


def _active_categories(
    fit: MultipleAxes, active: Answers, junk: Indices, n: float, burt: bool
) -> tuple[PointList, PointList | None]:
    """The categories that shape the axes, and the excluded ones."""
    cloud, names = fit.burt_categories if burt else fit.categories, category_names(active)
    tables = {
        "coord": cloud.principal,
        "cos2": cloud.cos2,
        "v_test": fit.means.v_tests(cloud.principal, n),
    }

    def points(chosen: Indices, **more: Floats) -> PointList:
        labels = names[chosen]
        return PointList(
            **{name: by_axis(v[chosen], labels) for name, v in (tables | more).items()}
        )

    kept = points(np.flatnonzero(fit.kept), contrib=100 * cloud.contributions)
    eta2 = by_axis(fit.means.eta2(fit.kept), variable_names(active))
    return replace(kept, eta2=eta2), points(junk) if len(junk) else None


def _placed_categories(fit: MultipleAxes, factors: Answers, n: float, burt: bool) -> PointList:
    names = category_names(factors)
    means, placed = fit.place_categories(factors.indicator, burt)
    if not means.counts.all():
        warn_of_fault(
            "MCA-unused-quali-sup",
            f"Only supplementary individuals chose {quoted(names[means.counts == 0])}. R then "
            "gives NaN for the variable's eta2; here it is that of the active individuals.",
        )
    return replace(
        placed_points(placed, names),
        v_test=by_axis(means.v_tests(placed.principal, n), names),
        eta2=by_axis(means.eta2(), variable_names(factors)),
    )
