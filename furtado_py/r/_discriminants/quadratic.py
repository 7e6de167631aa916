"""MASS's ``qda``."""

import numpy as np

from furtado_py._core.discriminants import quadratic_left_out
from furtado_py._core.types import Floats, Indices
from furtado_py._inputs.kinds import TableLike, VectorLike
from furtado_py.errors import InputError
from furtado_py.r._arguments import match_choice
from furtado_py.r._discriminants.classes import (
    Classes,
    Rule,
    classified,
    cross_validated,
    rule_call,
    shared_fields,
)
from furtado_py.r._groups import grouped
from furtado_py.r._names import r_names


class Qda(Rule):
    """``scaling[:, :, k]`` spheres group k, whose covariances have log determinant ``ldet[k]``."""

    scaling: Floats
    ldet: Floats
    lev: np.ndarray
    N: int
    call: str
    _divisors: Indices

    def _predict(
        self,
        newdata: TableLike | None = None,
        prior: VectorLike | None = None,
        method: str = "plug-in",
    ) -> Classes:
        method = match_choice("method", method, ["plug-in", "looCV"])
        if method == "looCV" and newdata is not None:
            raise InputError('method="looCV" leaves out the fitted rows, and takes no newdata.')
        values, _, index = self._cases(newdata)
        return classified(self._deviances(values, method), self._priors(prior), self._levels, index)

    def _deviances(self, values: Floats, method: str) -> Floats:
        counts, width = self.counts.to_numpy(), values.shape[1]
        distances = np.empty((len(values), len(counts)))
        for k, mean in enumerate(self.means.to_numpy()):
            sphered = (values - mean) @ self.scaling[:, :, k]
            distances[:, k] = np.einsum("ij,ij->i", sphered, sphered)
        if method == "looCV":
            codes, own = self._codes, (np.arange(len(values)), self._codes)
            distances[own] = quadratic_left_out(
                distances[own], counts[codes], self._divisors[codes], width
            )
        return distances + self.ldet


def qda(
    x: TableLike | str | None = None,
    grouping: TableLike | None = None,
    prior: VectorLike | None = None,
    method: str = "moment",
    CV: bool = False,
    *,
    formula: str | None = None,
    data: TableLike | None = None,
    subset: VectorLike | None = None,
    na_action: str | None = None,
) -> Qda | Classes:
    """Quadratic discriminant analysis: normal groups, each with covariances of its own.

    The arguments are those of `lda`. ``r.predict`` takes ``newdata``, ``prior`` and ``method``.

    References
    ----------
    Ripley (1996), *Pattern Recognition and Neural Networks*, chapter 2.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fit = fp.r.qda([4, 5, 6, 0, 5, 10], list("aaabbb"))
    >>> fp.r.predict(fit, [0, 5, 9]).class_.tolist()
    ['b', 'a', 'b']
    """
    x = x if formula is None else formula
    call = rule_call(
        "qda", x, prior=(prior, None), method=(method, "moment"), CV=(CV, False),
        subset=(subset, None), na_action=(na_action, None),
    )  # fmt: skip
    unbiased = match_choice("method", method, ["moment", "mle"]) == "moment"
    groups = grouped(x, grouping, data, subset, na_action)
    divisors = groups.counts - 1 if unbiased else groups.counts
    factors = groups.factors() / np.sqrt(divisors)[:, None, None]
    fit = Qda(
        **vars(shared_fields(groups, prior)),
        scaling=np.linalg.inv(factors).transpose(1, 2, 0),
        ldet=2 * np.linalg.slogdet(factors)[1],
        lev=r_names(groups.levels),
        N=len(groups.codes),
        call=call,
        _divisors=divisors,
    )
    if CV:
        return cross_validated(fit._deviances(fit._cases(None).values, "looCV"), fit, call)
    return fit
