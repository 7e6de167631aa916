"""R's ``factanal``."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from scipy import special

from furtado_py._core.factors import arrangement, first_guess, fit_factors
from furtado_py._core.resampling.r_stream import STREAM
from furtado_py._core.types import Floats
from furtado_py._display.tables import FrameOrArray, SeriesOrArray
from furtado_py._inputs.kinds import MatrixLike, TableLike, VectorLike
from furtado_py._inputs.matrices import sample_size
from furtado_py.errors import InputError, check_choice, check_count, check_fraction, warn_of_fault
from furtado_py.r._arguments import match_choice
from furtado_py.r._arrays import named
from furtado_py.r._components.pattern import Loadings
from furtado_py.r._conventions import rounded
from furtado_py.r._factors.rotations import oblique_rotation, orthogonal_rotation
from furtado_py.r._names import numbered
from furtado_py.r._observations import (
    Covariances,
    complete_rows,
    covariance_rows,
    full_rank,
    observations,
    spreads,
)
from furtado_py.r._printing.calls import call_text
from furtado_py.r._printing.values import format_matrix, format_number, format_vector
from furtado_py.r._results import SparseList

_CONTROLS: dict[str, Any] = {"nstart": 1, "lower": 0.005, "rotate": {}, "trace": False, "opt": None}
_ROTATIONS: dict[str, Callable[..., Floats]] = {
    "varimax": orthogonal_rotation,
    "promax": oblique_rotation,
}


class Factanal(SparseList):
    """The ``loadings`` and ``uniquenesses``, and the test that so many factors are enough."""

    converged: bool
    loadings: Loadings
    uniquenesses: SeriesOrArray
    correlation: FrameOrArray
    criteria: pd.Series
    factors: int
    dof: int
    method: str
    rotmat: Floats | None
    scores: pd.DataFrame | None
    STATISTIC: float | None
    PVAL: float | None
    n_obs: float
    call: str

    def _layout(self, digits: int, path: str) -> str:
        return self._print()

    def _print(self, digits: int = 3, cutoff: float = 0.1, sort: bool = False) -> str:
        uniquenesses = named(rounded(np.asarray(self.uniquenesses), digits), self.loadings.index)
        lines = [f"\nCall:\n{self.call}\n\nUniquenesses:", format_vector(uniquenesses)]
        lines.append(self.loadings._print(digits, cutoff, sort))
        if (between := _factor_correlations(self.rotmat)) is not None:
            names = self.loadings.columns
            lines += ["\nFactor Correlations:", format_matrix(named(between, names, names), digits)]
        if self.STATISTIC is None:
            fit = format_number(rounded(self.criteria["objective"], 4))
            lines.append(
                f"\nThe degrees of freedom for the model is {self.dof} and the fit was {fit} "
            )
        else:
            factors = "1 factor is" if self.factors == 1 else f"{self.factors} factors are"
            degrees = "1 degree" if self.dof == 1 else f"{self.dof} degrees"
            statistic = format_number(rounded(self.STATISTIC, 2))
            lines += [
                f"\nTest of the hypothesis that {factors} sufficient.",
                f"The chi square statistic is {statistic} on {degrees} of freedom.",
                f"The p-value is {format_number(float(f'{self.PVAL:.3g}'))} ",
            ]
        return "\n".join(lines)


def factanal(
    x: TableLike | str | None = None,
    factors: int | None = None,
    data: TableLike | None = None,
    covmat: Covariances | None = None,
    n_obs: float | None = None,
    subset: VectorLike | None = None,
    na_action: str | None = None,
    start: MatrixLike | None = None,
    scores: str = "none",
    rotation: str = "varimax",
    control: Mapping[str, Any] | None = None,
    **controls: Any,
) -> Factanal:
    """Maximum-likelihood factor analysis: correlations as ΛΛ' + Ψ, with Ψ diagonal.

    Parameters
    ----------
    x : table, or a formula such as "~ a + b + c" with ``data``, ``subset`` and ``na_action``
    factors : int
    covmat : matrix or mapping, optional
        Covariances or correlations instead of ``x``. A mapping has "cov" and "n.obs".
    n_obs : int, optional
        The number of rows behind ``covmat``, which the test needs.
    start : matrix, optional
        Uniquenesses to start from, a column for each try.
    scores : {"none", "regression", "Bartlett"}
    rotation : {"varimax", "promax", "none"}
    control, **controls
        ``nstart`` tries, the ``lower`` bound of a uniqueness (0.005), and in ``rotate`` the
        rotation's arguments. ``trace`` and ``opt`` are ignored.

    References
    ----------
    Lawley and Maxwell (1971), *Factor Analysis as a Statistical Method*.

    Examples
    --------
    >>> import furtado_py as fp
    >>> S = [[1, 0.72, 0.63], [0.72, 1, 0.56], [0.63, 0.56, 1]]
    >>> fp.r.factanal(covmat=S, factors=1).loadings["Factor1"].round(3).tolist()
    [0.9, 0.8, 0.7]
    """
    call = call_text(
        "factanal", x=(x, None), factors=(factors, None), data=(data, None), covmat=(covmat, None),
        n_obs=(n_obs, None), subset=(subset, None), na_action=(na_action, None),
        start=(start, None), scores=(scores, "none"), rotation=(rotation, "varimax"),
        control=(control, None), **{name: (value, None) for name, value in controls.items()},
    )  # fmt: skip
    scores = match_choice("scores", scores, ["none", "regression", "Bartlett"])
    check_choice("rotation", rotation, [*_ROTATIONS, "none"])
    settings = _settings(control, controls, rotation)
    if covmat is not None:
        if scores != "none":
            raise InputError("Scores need the data: give x, and no covmat.")
        short, columns, _, count = covariance_rows(covmat)
        if np.isnan(count) and not pd.isna(n_obs):
            count = sample_size(n_obs, "n_obs")
    elif x is None:
        raise InputError("Give x, the data, or covmat, their covariances.")
    else:
        rows = observations(x, data, subset, na_action)
        count, columns = rows.table.shape[0], rows.table.columns
        centre, short = rows.shortened()
    width = short.shape[1]
    factors = _checked_count(factors, width)
    norms = spreads(short, columns)
    full_rank(short, columns, "The correlation matrix")
    correlations = (short / norms).T @ (short / norms)
    np.fill_diagonal(correlations, 1.0)

    lower = check_fraction("lower", settings["lower"])
    starts = _starts(correlations, factors, start, settings["nstart"])
    fits = [fit_factors(correlations, factors, each, lower) for each in starts]
    best = min(fits, key=lambda fit: fit.objective)
    pattern, rotmat = best.loadings @ arrangement(best.loadings), None
    if rotation != "none" and factors > 1:
        rotmat = _ROTATIONS[rotation](pattern, **settings["rotate"])
        rotmat = rotmat @ arrangement(pattern @ rotmat)
        pattern = pattern @ rotmat

    names, dof = numbered(factors, "Factor"), _freedom(factors, width)
    estimated = statistic = None
    if scores != "none":
        weights = _score_weights(scores, correlations, pattern, best.uniquenesses, rotmat)
        estimated = rows.scores(centre, weights * np.sqrt(count - 1) / norms[:, None], names)
    if dof and not np.isnan(count):
        statistic = (count - 1 - (2 * width + 5) / 6 - 2 * factors / 3) * best.objective
    counts = dict.fromkeys(["counts.function", "counts.gradient"], best.evaluations)
    return Factanal(
        converged=True,
        loadings=Loadings(pattern, columns, names),
        uniquenesses=named(best.uniquenesses, columns),
        correlation=named(correlations, columns, columns),
        criteria=pd.Series({"objective": best.objective, **counts}),
        factors=factors,
        dof=dof,
        method="mle",
        rotmat=rotmat,
        scores=estimated,
        STATISTIC=statistic,
        PVAL=None if statistic is None else float(special.chdtrc(dof, statistic)),
        n_obs=count,
        call=call,
    )


def _settings(control: object, controls: dict[str, Any], rotation: str) -> dict[str, Any]:
    if not isinstance(control, Mapping | None):
        raise InputError(f'control must be a dict, such as {{"lower": 0.01}}; got {control!r}.')
    settings = {**_CONTROLS, **(control or {}), **controls}
    for name in settings:
        check_choice("A control", name, _CONTROLS)
    if not isinstance(rotate := settings["rotate"], Mapping):
        raise InputError(f'rotate must be a dict, such as {{"eps": 1e-6}}; got {rotate!r}.')
    for name in rotate:
        check_choice("rotate", name, ["m"] if rotation == "promax" else ["normalize", "eps"])
    return settings


def _freedom(factors: int, width: int) -> int:
    return ((width - factors) ** 2 - width - factors) // 2


def _checked_count(factors: object, width: int) -> int:
    count = check_count("factors", factors)
    most = sum(_freedom(each, width) >= 0 for each in range(1, width))
    if count > most:
        advice = f"Take {most} at most." if most else "Factor analysis needs three variables."
        raise InputError(
            f"{count} factors are too many for {width} variables: the model would have more "
            f"parameters than there are correlations. {advice}"
        )
    return count


def _starts(correlations: Floats, factors: int, start: MatrixLike | None, tries: int) -> Floats:
    if start is None:
        drawn = STREAM.uniforms(check_count("nstart", tries) - 1)
        equal = np.outer(drawn, np.ones(len(correlations)))
        return np.vstack([first_guess(correlations, factors), equal])
    given = complete_rows(start, "start").values
    if len(given) != len(correlations):
        raise InputError(f"start must have {len(correlations)} rows; it has {len(given)}.")
    return given.T


def _factor_correlations(rotmat: Floats | None) -> Floats | None:
    """The correlations between the factors after an oblique rotation, and otherwise None."""
    if rotmat is None or np.allclose(rotmat.T @ rotmat, np.eye(len(rotmat)), rtol=0, atol=1e-8):
        return None
    return np.linalg.inv(rotmat.T @ rotmat)


def _score_weights(
    kind: str, correlations: Floats, pattern: Floats, uniquenesses: Floats, rotmat: Floats | None
) -> Floats:
    if kind == "Bartlett":
        weighted = pattern / uniquenesses[:, None]
        return weighted @ np.linalg.pinv(pattern.T @ weighted)
    weights = np.linalg.solve(correlations, pattern)
    if (between := _factor_correlations(rotmat)) is None:
        return weights
    warn_of_fault(
        "factanal-oblique-scores",
        "R's regression scores leave out the correlations between the factors, so after an "
        "oblique rotation they do not estimate the factors. Ours are R's times those correlations.",
    )
    return weights @ between
