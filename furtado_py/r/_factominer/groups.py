"""FactoMineR's catdes and descfreq: what marks each group."""

import numpy as np
import pandas as pd

from furtado_py._core.clustering.marks import count_marks, mean_marks
from furtado_py._core.correspondence.contingency import pearson_test
from furtado_py._core.correspondence.description import r2_pvalues
from furtado_py._core.correspondence.indicator import Indicator
from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.answers import Answers
from furtado_py._inputs.counts import as_counts, check_whole, refuse_dense
from furtado_py._inputs.kinds import CountsLike, Label, TableLike, VectorLike
from furtado_py._inputs.levels import as_factor
from furtado_py._inputs.numeric import numeric_block, require_finite
from furtado_py.errors import InputError, check_choice, check_number, quoted, warn_of_fault
from furtado_py.r._arguments import row_weights
from furtado_py.r._arrays import as_two_way
from furtado_py.r._ca.responses import given_categories
from furtado_py.r._factominer.arguments import read_frame
from furtado_py.r._factominer.categories import joined_names, read_factors, variable_names
from furtado_py.r._names import r_names, unique_names, with_r_labels
from furtado_py.r._positions import positions
from furtado_py.r._printing.values import format_value
from furtado_py.r._results import NumberedList, SparseList

_HEADINGS = {
    "test.chi2": (
        "Link between the cluster variable and the categorical variables (chi-square test)"
    ),
    "category": "Description of each cluster by the categories",
    "quanti.var": "Link between the cluster variable and the quantitative variables",
    "quanti": "Description of each cluster by quantitative variables",
}


class GroupTables(NumberedList):
    """A table for each group. One without a line is None."""


class Frequencies(GroupTables):
    """What `descfreq` returns."""

    def _layout(self, digits: int, path: str) -> str:
        return f'{super()._layout(digits, path)}\nattr(,"class")\n[1] "descfreq" "list"    '


class GroupDescription(SparseList):
    """What `catdes` returns. A part without a significant line is None."""

    test_chi2: pd.DataFrame | None = None
    category: GroupTables | None = None
    quanti_var: pd.DataFrame | None = None
    quanti: GroupTables | None = None

    def _layout(self, digits: int, path: str) -> str:
        return "\n".join(
            f"\n{heading}\n{'=' * len(heading)}\n{format_value(self[name], digits, '')}"
            for name, heading in _HEADINGS.items()
            if name in self
        )


def catdes(
    donnee: TableLike,
    num_var: Label,
    proba: float = 0.05,
    row_w: VectorLike | None = None,
    na_method: str = "NA",
) -> GroupDescription:
    """The variables and categories that mark each level of a factor, as FactoMineR's ``catdes``.

    A category's p-value is twice the smaller tail of the hypergeometric distribution, in which the
    observed count has half its weight. The mean of n rows out of N, with the overall standard
    deviation s, has v.test = (mean − overall mean) / (s √((N − n) / (n (N − 1)))).

    Parameters
    ----------
    donnee : DataFrame
        Columns of numbers are quantitative, and all others categorical.
    num_var : position from 1, or label
        The factor to describe.
    proba : float
        The largest p-value that is listed.
    row_w : array
        How many times each row counts.
    na_method : {"NA", "na.omit"}
        Whether a missing answer is a category, or its row is left out for that variable.

    Returns
    -------
    GroupDescription
        ``test_chi2`` and ``quanti_var`` test whole variables. ``category`` and ``quanti`` hold a
        table for each level.

    References
    ----------
    Lebart, Morineau and Piron (1995), Statistique exploratoire multidimensionnelle.

    Examples
    --------
    >>> import furtado_py as fp
    >>> described = fp.r.catdes(fp.datasets.penguins()[["species", "island"]], 1)
    >>> described.category["Gentoo"].index[0]
    'island=Biscoe'
    """
    check_number("proba", proba, 0, 1)
    check_choice("na_method", na_method, ("NA", "na.omit"))
    frame = read_frame(donnee, "donnee")
    chosen = positions(num_var, frame.columns, "num_var")
    if len(chosen) != 1:
        raise InputError(f"num_var must pick one column; got {num_var!r}.")
    weights = row_weights(row_w, frame.index)
    weights = np.ones(len(frame)) if weights is None else weights
    if na_method == "na.omit":
        has_group = frame.iloc[:, chosen[0]].notna().to_numpy()
        if not has_group.any():
            raise InputError(f"{quoted(frame.columns[chosen])} has no values, so no groups.")
        frame, weights = frame[has_group], weights[has_group]
    (factor,) = read_factors(frame.iloc[:, chosen]).variables
    if len(factor.levels) < 2:
        raise InputError(f"{quoted([factor.name])} has a single level: nothing tells groups apart.")
    others = frame.drop(columns=frame.columns[chosen])
    names = r_names(factor.levels.tolist()).tolist()
    return describe_groups(others, factor.codes.astype(np.intp), names, proba, weights, na_method)


def describe_groups(
    frame: pd.DataFrame,
    groups: Indices,
    names: list[str],
    proba: float,
    weights: Floats,
    na_method: str = "NA",
) -> GroupDescription:
    is_number = np.array([dtype.kind in "iuf" for dtype in frame.dtypes], dtype=bool)
    test_chi2 = category = quanti_var = quanti = None
    if not is_number.all():
        factors = read_factors(frame.loc[:, ~is_number])
        counts = Indicator((groups,), (len(names),)).cross(factors.indicator, weights)
        test_chi2, category = _by_categories(factors, counts, names, proba, na_method == "na.omit")
    if is_number.any():
        quanti_var, quanti = _by_numbers(frame.loc[:, is_number], groups, names, proba, weights)
    return GroupDescription(test_chi2, category, quanti_var, quanti)


def descfreq(
    donnee: CountsLike, by_quali: VectorLike | None = None, proba: float = 0.05
) -> Frequencies:
    """The columns that mark each row of a table of counts, as FactoMineR's ``descfreq``.

    A p-value is twice the tail of the hypergeometric distribution.

    Parameters
    ----------
    donnee : DataFrame or array
        Whole counts.
    by_quali : array, optional
        A group for each row. The groups' sums are then described.
    proba : float
        The largest p-value that is listed.

    Returns
    -------
    Frequencies
        A table for each row or group. A repeated label gains a number: "a", "a.1".

    References
    ----------
    Lebart, Morineau and Piron (1995), Statistique exploratoire multidimensionnelle.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.descfreq(fp.datasets.commutes())["Campus"].index[0]
    'Bicycle'
    """
    check_number("proba", proba, 0, 1)
    table = as_counts(as_two_way(donnee, "donnee"), "donnee")
    check_whole(table, "donnee", "descfreq")
    refuse_dense(table.values.shape, "descfreq")
    frame = with_r_labels(table.frame(table.dense()))
    if by_quali is not None:
        factor = as_factor(by_quali)
        if len(factor) != len(frame):
            raise InputError(f"by_quali has {len(factor):,} values for {len(frame):,} rows.")
        frame = frame.groupby(pd.Index(factor), observed=True).sum()
    return describe_rows(frame, proba)


def describe_rows(table: pd.DataFrame, proba: float) -> Frequencies:
    counts = table.to_numpy(dtype=float)
    marks = count_marks(counts, counts.sum(axis=1, keepdims=True), mid_p=False, reflect=True)
    columns = {
        "Intern %": marks.of_group,
        "glob %": marks.overall,
        "Intern freq": counts,
        "Glob freq ": counts.sum(axis=0),
        "p.value": marks.pvalues,
        "v.test": marks.v_tests,
    }
    return Frequencies(_tables(columns, r_names(table.index).tolist(), table.columns, proba))


def _by_categories(
    factors: Answers, counts: Floats, names: list[str], proba: float, omit: bool
) -> tuple[pd.DataFrame | None, GroupTables | None]:
    kept = given_categories(factors) if omit else np.arange(counts.shape[1])
    counts, variable_of = counts[:, kept], factors.indicator.variable_of[kept]
    tables = [counts[:, variable_of == q] for q in range(len(factors.variables))]
    sizes = np.column_stack([table.sum(axis=1) for table in tables])
    tests = [pearson_test(table[table.any(axis=1)]) for table in tables]
    linked = {"p.value": [test.pvalue for test in tests], "df": [float(test.df) for test in tests]}
    marks = count_marks(counts, sizes[:, variable_of], mid_p=True)
    columns = {
        "Cla/Mod": marks.of_category,
        "Mod/Cla": marks.of_group,
        "Global": marks.overall,
        "p.value": marks.pvalues,
        "v.test": marks.v_tests,
    }
    return (
        _significant(pd.DataFrame(linked, variable_names(factors)), "p.value", proba),
        _unless_empty(_tables(columns, names, joined_names(factors, "=")[kept], proba)),
    )


def _by_numbers(
    frame: pd.DataFrame, groups: Indices, names: list[str], proba: float, weights: Floats
) -> tuple[pd.DataFrame | None, GroupTables | None]:
    block = numeric_block(frame, "donnee")
    require_finite(block, "donnee", allow_missing=True)
    present = ~np.isnan(block.values)
    if not present.all():
        warn_of_fault(
            "catdes-missing-numbers",
            f"{quoted(frame.columns[~present.all(axis=0)])} has missing values, which R's v-tests "
            "count in the sizes of the groups. Here only the rows that have a value count.",
        )
    marks = mean_marks(block.values, groups, len(names), weights)
    filled = np.isfinite(marks.means).sum(axis=0)
    linked = {
        "Eta2": marks.eta2,
        "P-value": r2_pvalues(marks.eta2, filled - 1, present.sum(axis=0)),
    }
    columns = {
        "v.test": marks.v_tests,
        "Mean in category": marks.means,
        "Overall mean": marks.overall_means,
        "sd in category": marks.deviations,
        "Overall sd": marks.overall_deviations,
        "p.value": marks.pvalues,
    }
    if (tied := _significant(pd.DataFrame(linked, frame.columns), "P-value", proba)) is None:
        return None, None  # R then describes no group either
    return tied, _unless_empty(_tables(columns, names, frame.columns, proba))


def _significant(table: pd.DataFrame, head: str, proba: float) -> pd.DataFrame | None:
    table = table[table[head] <= proba].sort_values(head, kind="stable")
    return table if len(table) else None


def _tables(
    columns: dict[str, Floats], names: list[str], labels: pd.Index, proba: float
) -> dict[str, pd.DataFrame | None]:
    """For each group, its significant lines from the highest v-test."""
    cells, heads = np.stack(np.broadcast_arrays(*columns.values()), axis=2), pd.Index(list(columns))
    tables: dict[str, pd.DataFrame | None] = {}
    for group, name in enumerate(unique_names(names)):
        order = np.argsort(columns["v.test"][group], kind="stable")[::-1]
        order = order[columns["p.value"][group, order] <= proba]
        tables[name] = (
            pd.DataFrame(cells[group, order], labels[order], heads) if len(order) else None
        )
    return tables


def _unless_empty(tables: dict[str, pd.DataFrame | None]) -> GroupTables | None:
    return GroupTables(tables) if any(table is not None for table in tables.values()) else None
