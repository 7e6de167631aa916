"""R's CCP package: ``p.asym`` and ``p.perm``."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from furtado_py._core.canonical.pairs import complements_of
from furtado_py._core.canonical.significance import require_rows, sequential_test
from furtado_py._core.canonical.whitening import orthonormalize
from furtado_py._core.moments import Columns, centred_rows
from furtado_py._core.resampling.batches import (
    batch_sizes,
    check_resamples,
    count_extreme,
    generator,
    monte_carlo_pvalue,
)
from furtado_py._core.resampling.permutation import permutation_batches, permuted_statistics
from furtado_py._core.resampling.r_stream import STREAM
from furtado_py._core.types import Floats, Indices
from furtado_py._display.progress import progress
from furtado_py._inputs.kinds import MatrixLike, Seed, TableLike, VectorLike
from furtado_py._inputs.matrices import canonical_correlations, sample_size
from furtado_py._inputs.numeric import Parts, require_finite
from furtado_py._inputs.options import permutation_matrix
from furtado_py._inputs.sets import paired_sets, report_set_aside, require_width
from furtado_py.errors import check_choice, check_count, warn_of_fault
from furtado_py.r._printing.values import format_matrix
from furtado_py.r._results import RList

_TITLES = {
    "Wilks": "Wilks' Lambda, using F-approximation (Rao's F):",
    "Hotelling": " Hotelling-Lawley Trace, using F-approximation:",
    "Pillai": " Pillai-Bartlett Trace, using F-approximation:",
    "Roy": " Roy's Largest Root, using F-approximation:",
}


class Asymptotic(RList):
    """For each step of `p_asym`: the statistic, its F (``approx``), the df and the p-value."""

    id: str
    stat: Floats
    approx: Floats
    df1: Floats
    df2: Floats
    p_value: Floats

    def __repr__(self) -> str:
        columns = self._items()
        title, last = _TITLES[columns.pop("id")], len(self.stat)
        table = pd.DataFrame(columns, index=[f"{k} to {last}: " for k in range(1, last + 1)])
        bound = "\n\n F statistic for Roy's Greatest Root is an upper bound." * (self.id == "Roy")
        return f"{title}\n{format_matrix(table)}{bound}"


class Permutation(RList):
    """From `p_perm`: the observed statistic, the permuted ones, and how many are as extreme."""

    id: str
    type: str
    stat0: float
    stat: Floats
    nexcess: int
    p_value: float

    def __repr__(self) -> str:
        row = [self.stat0, self.stat.mean(), len(self.stat), self.nexcess, self.p_value]
        table = pd.DataFrame([row], [""], ["stat0", "mstat", "nboot", "nexcess", "p"])
        return f" Permutation resampling using {self.type} 's statistic:\n{format_matrix(table)}"


def p_asym(rho: VectorLike, N: int, p: int, q: int, tstat: str = "Wilks") -> Asymptotic:
    """F tests that the canonical correlations from each step on are zero, as CCP's ``p.asym``.

    ``tstat`` is ``"Wilks"``, prod(1 - rho²), with Rao's F; ``"Hotelling"``, sum(rho² / (1 - rho²));
    ``"Pillai"``, sum(rho²); or ``"Roy"``, the largest rho², whose F is an upper bound. The later
    steps of Pillai and Hotelling are CCP's, which reject true nulls too often in small samples:
    prefer Wilks for those. P-values come from the upper tail, so they keep their digits.

    References
    ----------
    Rao (1973), Linear Statistical Inference and Its Applications, section 8c.5.

    Examples
    --------
    >>> import furtado_py as fp
    >>> fp.r.p_asym([0.5, 0.2], N=50, p=2, q=3)
    Wilks' Lambda, using F-approximation (Rao's F):
             stat    approx df1 df2    p.value
    1 to 2:  0.72 2.6776695   6  90 0.01946074
    2 to 2:  0.96 0.9583333   2  46 0.39105547
    """
    check_choice("tstat", tstat, _TITLES)
    p, q = check_count("p", p), check_count("q", q)
    values = canonical_correlations(rho, p, q)
    n = sample_size(N, "N")
    steps = sequential_test(tstat.lower(), values, complements_of(values), n, p, q)
    if tstat == "Roy" and p > q:
        warn_of_fault(
            "ccp-roy-df", f"CCP gives Roy's F {q} numerator degrees of freedom; max(p, q) is {p}."
        )
    lost = steps.pvalue[(steps.pvalue > 0) & (steps.pvalue < 1e-10)]
    if len(lost):
        message = f"CCP takes p-values as 1 minus the lower tail, which spoils {lost[0]:.7g}."
        warn_of_fault("ccp-lower-tail", message)
    return Asymptotic(tstat, *steps)


def p_perm(
    X: TableLike,
    Y: TableLike,
    nboot: int = 999,
    rhostart: int = 1,
    type: str = "Wilks",
    *,
    rng: Seed = None,
    permutations: MatrixLike | None = None,
) -> Permutation:
    """A permutation test of canonical correlations, as CCP's ``p.perm``.

    The rows of Y are permuted ``nboot`` times, and the statistic of `p_asym` is taken from
    correlation ``rhostart`` on. The p-value is (nexcess + 1) / (nboot + 1), where CCP's
    nexcess / nboot can be an impossible 0. Past ``rhostart=1`` the earlier pairs stay in the data,
    as in CCP, so the test does not hold its level; ``fit.permutation_test()`` does.

    Parameters
    ----------
    rng
        A seed or a numpy generator. Without one, after `set_seed`, the permutations are R's.
    permutations
        In place of random ones: a permutation of 1..n in each row.

    References
    ----------
    Phipson and Smyth (2010), Permutation p-values should never be zero, SAGMB 9.

    Examples
    --------
    >>> import furtado_py as fp
    >>> iq = fp.datasets.iq()
    >>> test = fp.r.p_perm(iq.iloc[:, :3], iq.iloc[:, 3:], nboot=99, rhostart=2, rng=1)
    >>> round(test.stat0, 6), test.stat.shape
    (0.776503, (99,))
    """
    check_choice("type", type, _TITLES)
    first, second = paired_sets(X, Y, ("X", "Y"))
    require_width(first.shape[1] + second.shape[1])
    x, y = np.asfortranarray(_basis(first, "X")), np.ascontiguousarray(_basis(second, "Y"))
    n, name = len(x), type.lower()
    require_rows(n, x.shape[1], y.shape[1])
    last = 1 if type == "Roy" else min(x.shape[1], y.shape[1])
    skip = check_count("rhostart", rhostart, 1, last) - 1
    given = None if permutations is None else permutation_matrix(permutations, n, first=1)
    count = check_resamples("nboot", nboot) if given is None else len(given)
    observed = float(permuted_statistics(name, x, y, np.arange(n)[None], skip)[0])
    found = []
    with progress(count, "Permuting") as advance:
        for orders in _orders(n, y.shape[1], count, given, rng):
            found.append(permuted_statistics(name, x, y, orders, skip))
            advance(len(orders))
    statistics = np.concatenate(found)
    extreme = count_extreme(statistics, observed)
    if not extreme:
        warn_of_fault(
            "ccp-zero-pvalue", "CCP would give the p-value 0, which no permutation test can show."
        )
    if type == "Wilks":
        observed, statistics = float(np.exp(-observed)), np.exp(-statistics)
    pvalue = monte_carlo_pvalue(extreme, count)
    return Permutation("Permutation", type, observed, statistics, extreme, pvalue)


def _orders(n: int, width: int, count: int, given: Indices | None, rng: Seed) -> Iterator[Indices]:
    if given is None and rng is None and STREAM.is_seeded:
        for size in batch_sizes(count, n * width):
            yield np.array([STREAM.sample(n, n) for _ in range(size)])
    else:
        yield from permutation_batches(n, width, count if given is None else given, generator(rng))


def _basis(table: Parts, name: str) -> Floats:
    require_finite(table, name)
    basis, vectors = orthonormalize(centred_rows(Columns(table.parts))[1])
    report_set_aside(basis, table.columns, name)
    return vectors
