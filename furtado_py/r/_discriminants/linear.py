"""MASS's ``lda``."""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from furtado_py._core.canonical.whitening import column_norms, short_rows
from furtado_py._core.discriminants import discriminant_axes, linear_left_out, sphering
from furtado_py._core.moments import Columns
from furtado_py._core.types import Floats
from furtado_py._inputs.kinds import TableLike, VectorLike
from furtado_py._inputs.numeric import label_at
from furtado_py.errors import InputError, check_count, check_fraction, quoted, warn, warn_of_fault
from furtado_py.r._arguments import match_choice
from furtado_py.r._arrays import named
from furtado_py.r._conventions import rounded
from furtado_py.r._discriminants.classes import (
    Classes,
    Rule,
    classified,
    cross_validated,
    rule_call,
    shared_fields,
)
from furtado_py.r._groups import Groups, grouped
from furtado_py.r._names import numbered, r_names
from furtado_py.r._printing.values import format_matrix, format_vector

_ROUNDING = 1e-11  # a spread below this share of the range of the groups' means is rounding


class Lda(Rule):
    """``scaling`` gives scores of variance 1 within groups, and ``svd`` their ratios of spreads."""

    scaling: pd.DataFrame
    lev: np.ndarray
    svd: Floats
    N: int
    call: str

    def _layout(self, digits: int, path: str) -> str:
        lines = [super()._layout(digits, path), "\nCoefficients of linear discriminants:"]
        lines.append(format_matrix(self.scaling, digits))
        if len(self.svd) > 1:
            shares = named(rounded(self.svd**2 / np.sum(self.svd**2), 4), self.scaling.columns)
            lines += ["\nProportion of trace:", format_vector(shares, digits)]
        return "\n".join(lines)

    def _coef(self) -> pd.DataFrame:
        return self.scaling

    def _predict(
        self,
        newdata: TableLike | None = None,
        prior: VectorLike | None = None,
        dimen: int | None = None,
        method: str = "plug-in",
    ) -> Classes:
        match_choice("method", method, ["plug-in"])
        values, _, index = self._cases(newdata)
        chances, means = self._priors(prior), self.means.to_numpy()
        centre = means[0] + chances.to_numpy() @ (means - means[0])
        scaling = self.scaling.to_numpy()
        scores, centroids = (values - centre) @ scaling, (means - centre) @ scaling
        kept = slice(None if dimen is None else check_count("dimen", dimen))
        deviances = cdist(scores[:, kept], centroids[:, kept], "sqeuclidean")
        classes = classified(deviances, chances, self._levels, index)
        return replace(classes, x=named(scores[:, kept], index, self.scaling.columns[kept]))

    def scores(self, dimen: int | None = None) -> pd.DataFrame:
        """The discriminant scores of the rows that were fitted."""
        return self._predict(dimen=dimen)["x"]

    def groups(self) -> pd.Categorical:
        """The group of each row that was fitted."""
        return pd.Categorical.from_codes(self._codes, self.prior.index)


def lda(
    x: TableLike | str | None = None,
    grouping: TableLike | None = None,
    prior: VectorLike | None = None,
    tol: float = 1e-4,
    method: str = "moment",
    CV: bool = False,
    *,
    formula: str | None = None,
    data: TableLike | None = None,
    subset: VectorLike | None = None,
    na_action: str | None = None,
) -> Lda | Classes:
    """Fisher's linear discriminants: the combinations that best separate the groups' means.

    ``r.predict`` takes ``newdata``, ``prior`` and ``dimen``.

    Parameters
    ----------
    x, grouping, formula
        A table and a label for each row, or a formula such as "g ~ ." and its ``data``.
    prior : vector, optional
        The groups' probabilities, by default their shares. They also weight the discriminants.
    tol : float
        Combinations of standardized variables with a smaller spread within groups are left out.
    method : {"moment", "mle"}
        Whether the covariances have the divisor n − g or n.
    CV : bool
        Return each row's ``class_`` and ``posterior`` under the fit without it.
    subset, na_action
        The rows to take, and for a formula "na.omit" to leave out the incomplete ones.

    References
    ----------
    Venables and Ripley (2002), *Modern Applied Statistics with S*, section 12.1.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.r.lda([1, 2, 3, 7, 8, 9], list("aaabbb"))
    >>> fp.r.predict(fit, [4, 6]).class_.tolist()
    ['a', 'b']
    """
    x = x if formula is None else formula
    call = rule_call(
        "lda", x, prior=(prior, None), tol=(tol, 1e-4), method=(method, "moment"), CV=(CV, False),
        subset=(subset, None), na_action=(na_action, None),
    )  # fmt: skip
    unbiased = match_choice("method", method, ["moment", "mle"]) == "moment"
    groups = grouped(x, grouping, data, subset, na_action)
    rule, total, count = shared_fields(groups, prior), len(groups.codes), len(groups.counts)
    df = total - count if unbiased else total
    sphere = _sphering(groups, df, check_fraction("tol", tol))
    if CV:
        if groups.counts.min() < 2:
            name = quoted([groups.names[int(groups.counts.argmin())]])
            raise InputError(f"The group {name} has one row, which cannot be left out.")
        deviances = linear_left_out(groups.within @ sphere, groups.means @ sphere, groups.codes, df)
        return cross_validated(deviances, rule, call)
    chances = rule.prior.to_numpy()
    weights = np.sqrt(total * chances / (count - 1 if unbiased else count))
    between = weights[:, None] * (groups.means - chances @ groups.means) @ sphere
    ratios, directions = discriminant_axes(between, tol)
    if not len(ratios) or ratios[0] < _ROUNDING:
        raise InputError("The groups have the same means, so there is no discriminant.")
    return Lda(
        **vars(rule),
        scaling=named(sphere @ directions, groups.rows.table.columns, numbered(len(ratios), "LD")),
        lev=r_names(groups.levels),
        svd=ratios,
        N=total,
        call=call,
    )


def _sphering(groups: Groups, df: int, tol: float) -> Floats:
    short, columns = short_rows(Columns([groups.within]))[1], groups.rows.table.columns
    spreads = column_norms(short) / np.sqrt(len(groups.codes) - 1)
    if (constant := spreads <= _ROUNDING * np.ptp(groups.means, axis=0)).any():
        name = label_at(columns, constant.argmax())
        raise InputError(f"Column {name} is constant within every group. Leave it out.")
    if spreads.min() < tol:
        warn_of_fault(
            "lda-small-units",
            f"R's lda refuses column {label_at(columns, spreads.argmin())} as constant, but only "
            "its units are small.",
        )
    sphere = sphering(short / np.sqrt(df), spreads, tol)
    if sphere.shape[1] < len(sphere):
        warn(
            f"The variables are collinear: within the groups, the {len(sphere)} of them span "
            f"{sphere.shape[1]} dimensions."
        )
    return sphere
