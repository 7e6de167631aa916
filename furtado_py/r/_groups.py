"""Rows in groups: the groups' means, and the residuals within the groups."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from furtado_py._core.canonical.whitening import short_rows
from furtado_py._core.clustering.kmeans import group_means
from furtado_py._core.moments import Columns
from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.kinds import TableLike, VectorLike
from furtado_py._inputs.levels import as_factor
from furtado_py._inputs.numeric import numeric_parts
from furtado_py.errors import InputError, quoted, warn
from furtado_py.r._arguments import refuse_other_order
from furtado_py.r._formula.design import complete_factor
from furtado_py.r._formula.model import chosen_rows
from furtado_py.r._observations import Observations, full_rank, observations


@dataclass(frozen=True)
class Groups:
    """``levels`` are all the factor's levels, and ``names`` those in use, which ``codes`` index.

    The ``means`` are measured from the ``origin``, so that data far from zero lose no digits.
    """

    rows: Observations
    levels: pd.Index
    names: pd.Index
    codes: Indices
    counts: Indices
    origin: Floats
    means: Floats
    within: Floats

    def factors(self) -> Floats:
        """For each group, the triangular factor of its sums of products. None may be singular."""
        width, found = self.within.shape[1], []
        for k, name in enumerate(self.names):
            what = f"The covariance matrix of the group {quoted([name])}"
            if self.counts[k] <= width:
                raise InputError(
                    f"{what} is singular: {width} variables need more than {width} rows, and it "
                    f"has {self.counts[k]}."
                )
            short = short_rows(Columns([self.within[self.codes == k]]))[1]
            found.append(full_rank(short, self.rows.table.columns, what))
        return np.array(found)


def grouped(
    x: TableLike | str | None,
    grouping: TableLike | None,
    data: TableLike | None = None,
    subset: VectorLike | None = None,
    na_action: str | None = None,
) -> Groups:
    """From a table and its grouping, or from a formula, whose data may come second."""
    if x is None:
        raise InputError('Give x and grouping, or a formula such as "g ~ ." and data.')
    if isinstance(x, str) and data is None:
        data = grouping
    rows = observations(x, data, subset, na_action, response=True)
    if rows.model is not None:
        factor, name = as_factor(rows.model.response), str(x).partition("~")[0].strip()
    else:
        factor, name = _grouping(x, grouping, subset), "grouping"
    used = complete_factor(factor, name, rows.table.index)
    if len(used.categories) < 2:
        raise InputError(f"{name!r} has one group only.")
    if len(used.categories) == len(used):
        raise InputError(f"{name!r} puts every row in a group of its own.")
    if len(empty := factor.categories.difference(used.categories)):
        warn(f"The group {quoted(empty)} has no rows, and is left out.")
    codes, values = used.codes.astype(np.intp), rows.table.stacked()
    with np.errstate(invalid="ignore"):
        within = np.subtract(values, values[0], order="C")
    means = group_means(within, codes, len(used.categories))
    if not np.isfinite(means).all():
        rows.require_finite()
    within -= means.take(codes, axis=0)
    return Groups(
        rows, factor.categories, used.categories, codes, np.bincount(codes), values[0].copy(),
        means, within,
    )  # fmt: skip


def _grouping(
    x: TableLike, grouping: TableLike | None, subset: VectorLike | None
) -> pd.Categorical:
    if grouping is None or np.isscalar(grouping):
        raise InputError('Give grouping, a label for each row, or a formula such as "g ~ .".')
    factor, table = as_factor(grouping), numeric_parts(x, "x")
    count, index = table.shape[0], table.index
    if len(factor) != count:
        raise InputError(f"grouping has {len(factor):,} values, and the data {count:,} rows.")
    if isinstance(grouping, pd.Series):
        refuse_other_order(index, grouping.index, "x", "grouping")
    if subset is None:
        return factor
    return factor[chosen_rows(subset, pd.RangeIndex(count) if index is None else index)]
