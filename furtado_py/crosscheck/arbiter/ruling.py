"""Which side is right: both results against the exact values of the stored doubles."""

import math
import warnings
from collections.abc import Sequence

import mpmath
import numpy as np
import pandas as pd
from scipy import special

from furtado_py import canonical_correlation
from furtado_py.crosscheck.agreement import digits
from furtado_py.crosscheck.analyses.cases import Case
from furtado_py.crosscheck.arbiter import truth
from furtado_py.crosscheck.arbiter.exact import mp
from furtado_py.crosscheck.arbiter.truth import OutOfReach, Truth
from furtado_py.crosscheck.comparison.fields import Fields
from furtado_py.crosscheck.result import Ruling
from furtado_py.crosscheck.table import axes_of
from furtado_py.crosscheck.wording import remark

type Doubles = Sequence[float] | np.ndarray
type Disputed = tuple[list[mpmath.mpf], Doubles, Doubles, float]
"""The exact values, ours, R's, and the relative error that the data's conditioning allows."""


def arbitrate(
    case: Case, ours: Fields, theirs: Fields, tolerance: float, is_same_input: bool
) -> Ruling:
    """Count each side's correct digits. Raises ``OutOfReach`` where there is no ruling.

    Unless R is known to have had the same input, it is not blamed for more than rounding can do.
    """
    name = axes_of(case.twin).spectrum
    if name not in theirs or theirs[name].has_text:
        raise OutOfReach(f"The arbiter needs the numbers of {name}, and R's result lacks them.")
    spectra = [np.nan_to_num(side[name].values.ravel()) for side in (ours, theirs)]
    solve = _canonical if case.twin.analysis == "cca" else _inertias
    quantities = solve(case, *spectra)
    rows = {
        name: [correct_digits(mine, exact), correct_digits(other, exact), digits(allowed)]
        for name, (exact, mine, other, allowed) in quantities.items()
    }
    table = pd.DataFrame(list(rows.values()), list(rows), ["ours", "R", "allowed"])
    values = {
        name: [mpmath.mpf(value, dps=50) for value in quantity[0]]
        for name, quantity in quantities.items()
    }
    quantity, (mine, other, allowed) = next(iter(rows.items()))
    kind, kept = _who_is_right(mine, other, allowed, digits(tolerance)), 0
    if kind == "ours right" and not is_same_input:
        # cc works on covariances, which doubles the digits lost. Two more are a margin.
        fewest = (2 * allowed - 16 if case.twin.name == "cc" else allowed) - 2
        if kept := _rounded_to(*spectra):
            kind = "rounded"
        elif other < fewest:
            kind = "gross gap"
    return Ruling(table, values, remark(kind, quantity=remark(quantity), digits=kept))


def correct_digits(values: Doubles, exact: Sequence[mpmath.mpf]) -> float:
    """The correct digits of the worst value, relative to the largest. Absent values count as 0."""
    if not np.isfinite(values).all():
        return 0.0
    count = max(len(values), len(exact))
    given, right = ([*side, *[0] * (count - len(side))] for side in (values, exact))
    error = max((abs(mp.mpf(float(a)) - b) for a, b in zip(given, right, strict=True)), default=0)
    return digits(float(error / (max(map(abs, right), default=0) or 1)))


def _who_is_right(ours: float, theirs: float, allowed: float, needed: float) -> str:
    if ours >= needed:
        return "both right" if theirs >= needed else "ours right"
    if theirs >= needed:
        return "theirs right"
    return "ill-conditioned" if allowed < needed else "neither right"


def _rounded_to(ours: np.ndarray, theirs: np.ndarray) -> int:
    """The digits to which theirs are ours rounded, as decimals or as significant ones; or 0."""
    for count in range(2, 13):
        for style in (f".{count}f", f".{count}g"):
            if [float(format(value, style)) for value in ours] == theirs.tolist():
                return count
    return 0


def _canonical(case: Case, ours: np.ndarray, theirs: np.ndarray) -> dict[str, Disputed]:
    x, y = (frame.to_numpy() for frame in case.data)
    centres = [case.options.get(name, True) for name in ("xcenter", "ycenter")]
    found = truth.canonical_correlations(x, y, *centres)
    rho, moved = found.values, found.uncertainty
    allowed = moved / float(max(rho, default=0) or 1)
    quantities: dict[str, Disputed] = {"correlations": (rho, ours, theirs, allowed)}
    n, (p, q) = len(x), found.ranks
    wilks = mp.fprod(1 - value**2 for value in rho)
    if any(centre is not True for centre in centres) or n <= p + q + 1 or wilks < 1e-40:
        return quantities
    test = _our_test(x, y)
    # As the book's script and CCP do, R's tests are taken from its correlations.
    their_wilks = float(np.prod(1 - theirs**2))
    slope = moved * float(mp.fsum(2 * value / (1 - value**2) for value in rho))
    quantities["Wilks' lambda"] = ([wilks], [test["value"]], [their_wilks], slope)
    factor, df = n - 1 - (p + q + 1) / 2, p * q
    statistic = -factor * mp.log(wilks)
    if statistic > 0 and their_wilks > 0:
        their_statistic = -factor * math.log(their_wilks)
        allowed = slope * factor / float(statistic)
        sides = [test["statistic"]], [their_statistic]
        quantities["Bartlett's chi-square"] = ([statistic], *sides, allowed)
        if test["pvalue"] > 1e-300:
            pvalue = mp.gammainc(mp.mpf(df) / 2, statistic / 2, regularized=True)
            sides = [test["pvalue"]], [float(special.chdtrc(df, their_statistic))]
            quantities["its p-value"] = ([pvalue], *sides, slope * factor / 2)
    return quantities


def _our_test(x: np.ndarray, y: np.ndarray) -> pd.Series:
    with warnings.catch_warnings(action="ignore"):
        return canonical_correlation(x, y, keep_data=False).test("bartlett").iloc[0]


def _inertias(case: Case, ours: np.ndarray, theirs: np.ndarray) -> dict[str, Disputed]:
    found = _simple(case) if case.twin.analysis == "ca" else _multiple(case)
    exact = [value**2 for value in found.values]
    # A result may hold the leading axes only; an axis that it holds in excess counts against it.
    exact = exact[: max(len(ours), len(theirs))]
    allowed = 2 * found.uncertainty / float(max(found.values, default=0) or 1)
    return {"inertias": (exact, ours**2, theirs**2, allowed)}


def _simple(case: Case) -> Truth:
    (frame,) = case.data
    rows, columns = case.active()
    table = frame.iloc[rows, columns].to_numpy(dtype=float)
    if "row_w" in case.options:
        table = table * case.options["row_w"][:, None]
    kept = [
        np.flatnonzero(np.isin(active, case.picked(name)) | (name not in case.options))
        for active, name in ((rows, "subsetrow"), (columns, "subsetcol"))
    ]
    return truth.table_singular_values(table, kept[0], np.setdiff1d(kept[1], case.picked("excl")))


def _multiple(case: Case) -> Truth:
    (frame,), options = case.data, case.options
    is_mjca = case.twin.name == "mjca"
    # MCA's singular values are the indicator matrix's, whatever its method.
    method = options.get("lambda_", "adjusted")[0] if is_mjca else "i"
    if method == "J":
        raise OutOfReach("The arbiter has no exact value for joint analysis, which is iterative.")
    if (
        options.get("level_ventil")
        or "tab_disj" in options
        or options.get("na_method", "NA") != "NA"
    ):
        raise OutOfReach("The arbiter does not rule on ventilated or imputed answers.")
    rows, columns = case.active()
    factors = [column.array for _name, column in frame.iloc[:, columns].items()]
    if is_mjca and any(factor.isna().any() for factor in factors):
        raise OutOfReach("The arbiter needs complete rows, and these have missing values.")
    sizes = [len(factor.categories) + factor.isna().any() for factor in factors]
    codes = np.column_stack([f.codes % size for f, size in zip(factors, sizes, strict=True)])
    codes = codes[rows] + np.cumsum([0, *sizes[:-1]])
    kept = case.picked("subsetcat") if "subsetcat" in options else np.arange(sum(sizes))
    kept = np.setdiff1d(kept, case.picked("excl"))
    found = truth.burt_eigenvalues(codes, options.get("row_w"), kept, between=method == "a")
    values = [value for value in found.values if value > 0]
    return Truth([mp.sqrt(v) for v in values] if method == "i" else values, found.uncertainty)
