"""R's ``chisq.test``."""

import math
from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from furtado_py._core.correspondence.contingency import Margins, margins_of, standardized_residuals
from furtado_py._core.resampling.batches import (
    batch_sizes,
    check_resamples,
    generator,
    pvalue_among,
)
from furtado_py._core.resampling.patefield import patefield_statistics
from furtado_py._core.resampling.r_stream import STREAM
from furtado_py._core.resampling.r_weighted import with_replacement
from furtado_py._core.resampling.random_tables import check_total, null_statistics
from furtado_py._core.types import Floats
from furtado_py._display.progress import progress
from furtado_py._inputs.counts import Counts, as_counts, check_whole
from furtado_py._inputs.kinds import CountsLike, Seed, VectorLike
from furtado_py._inputs.numeric import label_at, refuse_cells
from furtado_py._inputs.roles.totals import margin_rows
from furtado_py.errors import InputError, warn
from furtado_py.r._arguments import (
    finite_block,
    refuse_other_order,
)
from furtado_py.r._arrays import Array, as_two_way, is_table, named
from furtado_py.r._conventions import EPSILON
from furtado_py.r._names import given_names
from furtado_py.r._printing.significance import format_test
from furtado_py.r._printing.values import format_number
from furtado_py.r._results import RList
from furtado_py.r._tables.counting import table


class Htest(RList):
    """What `chisq_test` returns. ``parameter`` is the degrees of freedom, or NaN if simulated."""

    statistic: float
    parameter: float
    p_value: float
    method: str
    data_name: str
    observed: Array
    expected: Array
    residuals: Array
    stdres: Array

    def _layout(self, digits: int, path: str) -> str:
        return format_test(self, {"X-squared": self.statistic, "df": self.parameter})


def chisq_test(
    x: CountsLike,
    y: VectorLike | None = None,
    correct: bool = True,
    p: VectorLike | None = None,
    rescale_p: bool = False,
    simulate_p_value: bool = False,
    B: int = 2000,
    *,
    rng: Seed = None,
    data_name: str | None = None,
) -> Htest:
    """Pearson's test of independence or of goodness of fit: X² = Σ (O − E)² / E.

    Parameters
    ----------
    x : table or vector
        A table of counts, a vector of counts, or a factor to cross with ``y``.
    y : vector, optional
        A second factor. Pairs with a missing value are left out.
    correct : bool
        Apply Yates's continuity correction to a 2×2 table.
    p : vector, optional
        The probabilities that a vector of counts is tested against. By default they are equal.
    rescale_p : bool
        Divide ``p`` by its sum.
    simulate_p_value : bool
        Take the p-value from ``B`` random tables with the same margins. After `set_seed` they
        are R's tables (Patefield 1981), and the p-value is R's.
    rng : int or Generator, optional
        Draw with numpy instead, which is quicker.
    data_name : str, optional
        What the printout calls the data, where R shows the expression that was typed.

    Returns
    -------
    Htest
        ``statistic``, ``parameter``, ``p_value``, ``observed``, ``expected``, ``residuals``,
        which are (O − E) / √E, and ``stdres``, which have variance 1.

    References
    ----------
    Agresti (2013), *Categorical Data Analysis*, sections 3.2 and 3.3.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.chisq_test(fp.datasets.streaming(), data_name="streaming")
    <BLANKLINE>
        Pearson's Chi-squared test
    <BLANKLINE>
    data:  streaming
    X-squared = 9.7778, df = 2, p-value = 0.00753
    <BLANKLINE>
    """
    name = "x"
    if y is not None:
        x = _cross(x, y)
        name = f"{x.index.name} and {x.columns.name}"
    if isinstance(x, pd.Series) and x.index.nlevels == 2:  # R takes more ways as one vector
        x = as_two_way(x, "x")
    counts = as_counts(x, "x")
    observed = counts.dense()
    if not observed.any():
        raise InputError("x has no positive count.")
    if min(observed.shape) > 1:
        if p is not None:
            raise InputError(f"p tests a vector of counts, but x has the shape {observed.shape}.")
        method, df = "Pearson's Chi-squared test", (observed.shape[0] - 1) * (observed.shape[1] - 1)
        expected, residuals, stdres = _against_independence(counts, observed)
        axes = [counts.index, counts.columns]
    else:
        axes = [counts.index if len(observed) > 1 else counts.columns]
        observed, shares = observed.ravel(), _probabilities(p, rescale_p, axes[0])
        method, df = "Chi-squared test for given probabilities", observed.size - 1
        expected = observed.sum() * shares
        residuals = (observed - expected) / np.sqrt(expected)
        stdres = residuals / np.sqrt(1 - shares)
    statistic = float(np.square(residuals).sum())
    if simulate_p_value:
        B = check_resamples("B", B)
        method += f" with simulated p-value\n\t (based on {format_number(float(B))} replicates)"
        p_value = _simulate(counts, expected, statistic, B, rng)
    else:
        if correct and observed.shape == (2, 2) and statistic:
            method += " with Yates' continuity correction"
            statistic = _yates_statistic(observed, expected)
        p_value = float(chdtrc(df, statistic))
        if expected.min() < 5:
            warn(
                "Chi-squared approximation may be incorrect: the smallest expected count is "
                f"{expected.min():.3g}. Try simulate_p_value=True."
            )
    names = [given_names(axis) for axis in axes]
    tables = [named(t, *names) for t in (observed.copy(), expected, residuals, stdres)]
    has_names = any(name is not None for name in names)
    if is_table(x) and observed.ndim == getattr(x, "ndim", 0) and has_names:
        for result in (tables[0], *tables[2:]):  # R's expected counts are a plain matrix.
            result.attrs["table"] = observed.ndim
    parameter = np.nan if simulate_p_value else df
    return Htest(statistic, parameter, p_value, method, data_name or name, *tables)


def _cross(x: CountsLike, y: VectorLike) -> pd.DataFrame:
    """The table of two factors, with the levels that occur."""
    if np.ndim(x) > 1:  # type: ignore[arg-type]
        raise InputError("x is a table already, so there is nothing to cross y with.")
    own = {"x": getattr(x, "name", None), "y": getattr(y, "name", None)}
    names = [argument if name is None else name for argument, name in own.items()]
    crossed = pd.DataFrame(table(x, y, dnn=names))  # type: ignore[arg-type]
    crossed.attrs = {"table": 2}
    cells = crossed.to_numpy()
    crossed = crossed.iloc[cells.any(axis=1), cells.any(axis=0)]
    for name, size in zip(names, crossed.shape, strict=True):
        if size < 2:
            raise InputError(f"{name} needs two levels or more in complete pairs; it has {size}.")
    return crossed


def _against_independence(counts: Counts, observed: Floats) -> tuple[Floats, Floats, Floats]:
    margins = margins_of(observed)
    sides = ("row", counts, margins.row_sums), ("column", counts.transposed, margins.column_sums)
    for side, lines, sums in sides:
        if not sums.all():
            raise InputError(f"x, {side} {label_at(lines.index, int(sums.argmin()))} is empty.")
        for total in margin_rows(lines, sums):
            warn(f"x, {side} {label_at(lines.index, total)} holds totals, and is tested as data.")
    residuals = standardized_residuals(observed, margins) * np.sqrt(margins.total)
    spreads = np.outer(np.sqrt(1 - margins.row_masses), np.sqrt(1 - margins.column_masses))
    return margins.expected, residuals, residuals / spreads


def _yates_statistic(observed: Floats, expected: Floats) -> float:
    """Every cell has |O − E| = |ad − bc| / n. For whole counts a half is exact, and so gives 0."""
    a, b, c, d = observed.ravel().tolist()
    fraction, exponent = math.frexp(a + b + c + d)  # A power of two prevents overflow exactly.
    gap = abs(math.ldexp(a, -exponent) * d - math.ldexp(b, -exponent) * c) / fraction
    corrected = max(gap - 0.5, 0.0)
    return float(corrected * (corrected / expected).sum())


def _probabilities(p: VectorLike | None, rescale: bool, labels: pd.Index) -> Floats:
    if len(labels) < 2:
        raise InputError("x needs at least two counts.")
    if p is None:
        return np.full(len(labels), 1 / len(labels))
    block = finite_block(p, "p")
    refuse_cells(block, "p", lambda values: values <= 0, "Each probability must be above zero.")
    shares = block.values.ravel()
    if len(shares) != len(labels):
        raise InputError(f"x has {len(labels)} counts, but p has {len(shares)} probabilities.")
    refuse_other_order(labels, block.index, "x", "p")
    if abs(shares.sum() - 1) <= np.sqrt(EPSILON):
        return shares
    if not rescale:
        raise InputError(f"p sums to {shares.sum():.10g}, not 1. Or pass rescale_p=True.")
    return shares / shares.sum()


def _simulate(counts: Counts, expected: Floats, statistic: float, count: int, rng: Seed) -> float:
    check_whole(counts, "x")
    margins = margins_of(counts.dense())
    check_total(margins)
    as_r = rng is None and STREAM.is_seeded
    if expected.ndim == 1:
        batches = _fit_statistics(margins, expected, count, None if as_r else generator(rng))
    elif as_r:
        batches = patefield_statistics(margins, count, STREAM)
    else:
        batches = null_statistics(margins, count, generator(rng))
    with progress(count, "Random tables") as advance:
        return pvalue_among(batches, statistic, advance)


def _fit_statistics(
    margins: Margins, expected: Floats, count: int, rng: np.random.Generator | None
) -> Iterator[Floats]:
    """Statistics of multinomial samples. Without ``rng``, each individual is drawn, as in R."""
    n, k = int(margins.total), len(expected)
    for size in batch_sizes(count, k if rng else max(n, k)):
        if rng:
            drawn = rng.multinomial(n, expected / expected.sum(), size)
        else:
            cells = with_replacement(STREAM, expected, size * n).reshape(size, n)
            cells += k * np.arange(size)[:, None]
            drawn = np.bincount(cells.ravel(), minlength=size * k).reshape(size, k)
        yield ((drawn - expected) ** 2 / expected).sum(axis=1)
